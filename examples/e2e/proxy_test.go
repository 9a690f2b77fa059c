//go:build e2e

package e2e

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/ack-ignore/ackignore/examples/internal/stack"
)

var readAction = regexp.MustCompile(`^(Get|List|Describe)`)

// proxy stands before moto. It records the controller's mutating calls, and answers for a rule's
// actions as real ELBv2 does.
type proxy struct {
	*httptest.Server
	mutex  sync.Mutex
	writes []string
	rules  ruleActions
	// stalled, if set, receives the next CreateRole once moto has it. The caller never gets an answer.
	stalled chan struct{}
	// refusals holds, by action, the error code to answer with.
	refusals sync.Map
}

func newProxy(t *testing.T) *proxy {
	p := &proxy{rules: ruleActions{}}
	p.Server = httptest.NewServer(p)
	t.Cleanup(p.Close)
	return p
}

func (p *proxy) takeWrites() (writes []string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	writes, p.writes = p.writes, nil
	return writes
}

func (p *proxy) stallCreateRole() <-chan struct{} {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.stalled = make(chan struct{})
	return p.stalled
}

func (p *proxy) refuse(action, code string) { p.refusals.Store(action, code) }

func (p *proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	_ = r.ParseForm() // A bad form has no action, which moto refuses.
	action := r.PostForm.Get("Action")
	answer, code, err := "", http.StatusBadRequest, error(nil)
	if refusal, refused := p.refusals.Load(action); refused {
		answer = "<ErrorResponse><Error><Code>" + refusal.(string) + "</Code></Error></ErrorResponse>"
	} else if answer, code, err = forward(r, r.PostForm); err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}

	p.mutex.Lock()
	if strings.Contains(r.Header.Get("Authorization"), "Credential="+stack.ControllerKey) && !readAction.MatchString(action) {
		p.writes = append(p.writes, action)
	}
	if code == http.StatusOK {
		answer = p.rules.answer(r.PostForm, answer)
	}
	var stalled chan struct{}
	if action == "CreateRole" {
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

func forward(r *http.Request, form url.Values) (answer string, code int, err error) {
	request, err := http.NewRequestWithContext(r.Context(), http.MethodPost, motoURL, strings.NewReader(form.Encode()))
	if err != nil {
		return "", 0, err
	}
	// Moto finds the service in the signature, which it does not check.
	request.Header.Set("Authorization", r.Header.Get("Authorization"))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", 0, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return string(body), response.StatusCode, err
}
