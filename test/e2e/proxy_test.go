//go:build e2e

package e2e

import (
	"bytes"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/ack-ignore/ackignore/test/internal/realelb"
	"github.com/ack-ignore/ackignore/test/internal/stack"
)

// proxy stands before moto. It records the controller's mutating calls, and answers for a rule's
// actions as real ELBv2 does.
type proxy struct {
	*httptest.Server
	mutex  sync.Mutex
	writes []call
	// taken is how many of the writes the test has seen.
	taken int
	rules realelb.Actions
	// stalled, if set, receives the next CreateRole once moto has it. The caller never gets an answer.
	stalled chan struct{}
	// refusals holds a refusal by action.
	refusals sync.Map
}

// refusal is an error to answer with, in place of moto.
type refusal struct {
	code string
	once bool
}

// body is in the caller's protocol, so that its SDK finds the code.
func (r refusal) body(header http.Header) string {
	switch {
	case header.Get("X-Amz-Target") != "":
		return `{"__type":"` + r.code + `"}`
	case strings.Contains(header.Get("Authorization"), "/ec2/"):
		return "<Response><Errors><Error><Code>" + r.code + "</Code></Error></Errors></Response>"
	default:
		return "<ErrorResponse><Error><Code>" + r.code + "</Code></Error></ErrorResponse>"
	}
}

func newProxy(t *testing.T) *proxy {
	p := &proxy{rules: realelb.Actions{}}
	p.Server = httptest.NewServer(p)
	t.Cleanup(p.Close)
	return p
}

// takeCalls returns the mutating calls since they were last taken.
func (p *proxy) takeCalls() (calls []call) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	calls, p.taken = p.writes[p.taken:], len(p.writes)
	return calls
}

// takeWrites is takeCalls for the actions alone.
func (p *proxy) takeWrites() (actions []string) {
	for _, c := range p.takeCalls() {
		actions = append(actions, c.action)
	}
	return actions
}

// takeAccepted describes the calls of takeCalls that were not refused.
func (p *proxy) takeAccepted(parameters ...string) (calls []string) {
	for _, c := range p.takeCalls() {
		if !c.refused {
			calls = append(calls, c.describe(parameters...))
		}
	}
	return calls
}

// hasRefused reports whether a call was ever refused that names this resource.
func (p *proxy) hasRefused(id string) bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return slices.ContainsFunc(p.writes, func(c call) bool { return c.refused && c.names(id) })
}

func (p *proxy) countWrites() int {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return len(p.writes)
}

func (p *proxy) stallCreateRole() <-chan struct{} {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.stalled = make(chan struct{})
	return p.stalled
}

func (p *proxy) refuse(action, code string) { p.refusals.Store(action, refusal{code: code}) }

func (p *proxy) refuseOnce(action, code string) {
	p.refusals.Store(action, refusal{code: code, once: true})
}

func (p *proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body) // A call that is cut short is one that moto refuses.
	c := parseCall(r.Header, body)
	answer, code, err := "", http.StatusBadRequest, error(nil)
	if found, refused := p.refusals.Load(c.action); refused {
		answer, c.refused = found.(refusal).body(r.Header), true
		if found.(refusal).once {
			p.refusals.Delete(c.action)
		}
	} else if answer, code, err = forward(r, body, w.Header()); err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}

	p.mutex.Lock()
	if strings.Contains(r.Header.Get("Authorization"), "Credential="+stack.ControllerKey) && c.mutates() {
		p.writes = append(p.writes, c)
	}
	if code == http.StatusOK {
		answer = p.rules.Answer(c.parameters, answer)
	}
	var stalled chan struct{}
	if c.action == "CreateRole" {
		stalled, p.stalled = p.stalled, nil
	}
	p.mutex.Unlock()

	if stalled != nil {
		close(stalled)
		<-r.Context().Done()
		return
	}
	w.WriteHeader(code)
	_, _ = io.WriteString(w, answer)
}

// forward passes a call to moto, and copies the headers of its answer, where the JSON protocols name errors.
func forward(r *http.Request, body []byte, headers http.Header) (answer string, code int, err error) {
	request, err := http.NewRequestWithContext(r.Context(), http.MethodPost, motoURL, bytes.NewReader(body))
	if err != nil {
		return "", 0, err
	}
	// Moto finds the service in the signature, which it does not check.
	request.Header = r.Header.Clone()
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", 0, err
	}
	defer response.Body.Close()
	maps.Copy(headers, response.Header)
	headers.Del("Content-Length")
	text, err := io.ReadAll(response.Body)
	return string(text), response.StatusCode, err
}
