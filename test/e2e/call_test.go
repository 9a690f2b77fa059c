//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

var readAction = regexp.MustCompile(`^(Get|List|Describe)`)

// call is one request to AWS. Whatever its protocol, parameters have dotted names, as in the query protocol.
type call struct {
	action     string
	parameters url.Values
	// refused is whether the proxy kept it from moto.
	refused bool
}

// parseCall gives a malformed request no parameters, and leaves it to moto to refuse.
func parseCall(header http.Header, body []byte) call {
	if _, action, isJSON := strings.Cut(header.Get("X-Amz-Target"), "."); isJSON {
		var document any
		_ = json.Unmarshal(body, &document)
		c := call{action: action, parameters: url.Values{}}
		c.add("", document)
		return c
	}
	form, _ := url.ParseQuery(string(body))
	return call{action: form.Get("Action"), parameters: form}
}

func (c call) add(prefix string, value any) {
	switch value := value.(type) {
	case map[string]any:
		for name, member := range value {
			c.add(prefix+name+".", member)
		}
	case []any:
		for i, element := range value {
			c.add(fmt.Sprint(prefix, i+1, "."), element)
		}
	default:
		c.parameters.Set(strings.TrimSuffix(prefix, "."), fmt.Sprint(value))
	}
}

func (c call) mutates() bool { return !readAction.MatchString(c.action) }

func (c call) names(id string) bool {
	for key := range c.parameters {
		if c.parameters.Get(key) == id {
			return true
		}
	}
	return false
}

// describe gives the action and, after it, the values of these parameters.
func (c call) describe(parameters ...string) string {
	words := []string{c.action}
	for _, parameter := range parameters {
		words = append(words, c.values(parameter)...)
	}
	return strings.Join(words, " ")
}

// values returns, sorted, the values of the parameters whose last name this is.
func (c call) values(name string) (values []string) {
	for key := range c.parameters {
		if strings.HasSuffix("."+key, "."+name) {
			values = append(values, c.parameters.Get(key))
		}
	}
	slices.Sort(values)
	return values
}
