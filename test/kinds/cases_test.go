package kinds

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ack-ignore/ackignore/internal/report"
)

type serviceCase struct {
	Name, From, Kind, Rules        string
	Previous, Declared, Live, Sent object
	Ordered                        bool
	Refused, Suggest, Hides        string
}

func TestCases(t *testing.T) {
	crds := standIns(t)
	for _, c := range slices.Concat(load[[]serviceCase](t, "services.yaml"), load[[]serviceCase](t, "more-services.yaml")) {
		t.Run(c.Name, func(t *testing.T) {
			if *crdFolder != "" {
				crds = filepath.Join(*crdFolder, filepath.Dir(c.Kind))
			}
			c.run(t, crds)
		})
	}
}

func (c serviceCase) run(t *testing.T, crds string) {
	args := []string{"diff", "--crds", crds, write(t, manifestOf(c.Kind, c.Rules, c.Declared)), write(t, manifestOf(c.Kind, "", c.Live))}
	if c.Previous != nil {
		args = append(args, "--previous", write(t, manifestOf(c.Kind, c.Rules, c.Previous)))
	}
	_, text, _ := run(t, args...)
	status, output, problem := run(t, append(args, "-o", "json")...)
	if c.Refused != "" {
		assert.Equal(t, 2, status)
		assert.Contains(t, problem, c.Refused)
		return
	}

	var result report.Report
	require.NoError(t, json.Unmarshal([]byte(output), &result), problem)
	resource := result.Resources[0]
	require.Equal(t, c.Sent != nil, resource.Action == report.Update, text)
	for name, want := range c.Sent {
		sent := resource.Sent.(object)["spec"].(object)[name]
		assert.Equal(t, encode(normalForm(want, c.Ordered)), encode(normalForm(sent, c.Ordered)), name)
	}
	if c.Hides != "" {
		assert.NotContains(t, text+output, c.Hides)
	}
	if c.Suggest != "" {
		require.Len(t, resource.Updated, 1)
		assert.Equal(t, c.Suggest, resource.Updated[0].Suggested)
	}
}

// normalForm reads documents, and sorts lists unless their order counts.
func normalForm(v any, ordered bool) any {
	switch v := v.(type) {
	case string:
		var document object
		if json.Unmarshal([]byte(v), &document) == nil {
			return object{"@json": normalForm(document, ordered)}
		}
	case object:
		members := object{}
		for name, member := range v {
			members[name] = normalForm(member, ordered)
		}
		return members
	case []any:
		elements := []any{}
		for _, element := range v {
			elements = append(elements, normalForm(element, ordered))
		}
		if !ordered {
			slices.SortFunc(elements, func(a, b any) int { return strings.Compare(encode(a), encode(b)) })
		}
		return elements
	}
	return v
}
