//go:build e2e

package e2e

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/ack-ignore/ackignore/internal/report"
	"github.com/ack-ignore/ackignore/test/internal/stack"
)

const planFlag = "--ignore-fields-plan"

// tap stands before a server, and notes every request: by its AWS action, or else by its method and path.
type tap struct {
	*httptest.Server
	mutex sync.Mutex
	calls []string
	// denied holds the calls to answer with 403.
	denied sync.Map
}

func newTap(t testing.TB, next http.Handler) *tap {
	p := &tap{}
	p.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		form, _ := url.ParseQuery(string(body))
		_, target, _ := strings.Cut(r.Header.Get("X-Amz-Target"), ".")
		call := cmp.Or(target, form.Get("Action"), r.Method+" "+r.URL.Path)
		p.mutex.Lock()
		p.calls = append(p.calls, call)
		p.mutex.Unlock()
		if _, denied := p.denied.Load(call); denied {
			w.WriteHeader(http.StatusForbidden)
		} else {
			next.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(p.Close)
	return p
}

func (p *tap) take() (calls []string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	calls, p.calls = p.calls, nil
	return calls
}

func forwardTo(t testing.TB, address string, transport http.RoundTripper) http.Handler {
	target, err := url.Parse(address)
	require.NoError(t, err)
	return &httputil.ReverseProxy{Transport: transport, Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(target) }, ErrorLog: log.New(io.Discard, "", 0)}
}

// planner runs a controller's binary with taps before AWS and Kubernetes.
type planner struct {
	t                 testing.TB
	binary, namespace string
	aws, kubernetes   *tap
	// tapped is the shared stack, with a kubeconfig that leads through the tap.
	tapped stack.Stack
}

func newPlanner(t testing.TB, binary, namespace string, aws http.Handler) *planner {
	config, err := clientcmd.BuildConfigFromFlags("", shared.Kubeconfig)
	require.NoError(t, err)
	transport, err := rest.TransportFor(config)
	require.NoError(t, err)
	p := &planner{t, binary, namespace, newTap(t, aws), newTap(t, forwardTo(t, config.Host, transport)), shared}
	p.tapped.Kubeconfig = filepath.Join(t.TempDir(), "kubeconfig")
	require.NoError(t, os.WriteFile(p.tapped.Kubeconfig, []byte(
		`{current-context: c, contexts: [{name: c, context: {cluster: c}}], clusters: [{name: c, cluster: {server: "`+p.kubernetes.URL+`"}}]}`), 0o600))
	return p
}

// start runs the binary as a controller, and returns once it serves metrics.
func (p *planner) start(flags ...string) *stack.Controller {
	controller := p.tapped.StartController(p.t, p.binary, p.namespace, p.aws.URL, append(flags, gateOn)...)
	require.Eventually(p.t, func() bool { return controller.Metric("go_goroutines") > 0 }, 2*time.Minute, 50*time.Millisecond)
	return controller
}

func (p *planner) command(ctx context.Context, flags ...string) *exec.Cmd {
	return p.tapped.ControllerCommand(ctx, p.binary, p.namespace, p.aws.URL, append([]string{gateOn}, flags...)...)
}

type planRun struct {
	status         int
	stdout, stderr string
	awsCalls       []string
}

// run asserts that the process only read. It asks for a lease, and for ports that are taken.
func (p *planner) run(flags ...string) planRun {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.t.Context(), 5*time.Minute)
	defer cancel()
	taken := p.aws.Listener.Addr().String()
	command := p.command(ctx, slices.Concat([]string{
		"--enable-leader-election", "--leader-election-namespace=default", "--enable-webhook-server",
		"--metrics-addr", taken, "--healthz-addr", taken, "--webhook-server-addr", taken,
	}, flags)...)
	var stdout, stderr strings.Builder
	command.Stdout, command.Stderr = &stdout, &stderr
	require.NoError(p.t, command.Start())
	_ = command.Wait() // The status is the result.

	run := planRun{command.ProcessState.ExitCode(), stdout.String(), stderr.String(), p.aws.take()}
	for _, call := range run.awsCalls {
		assert.Regexp(p.t, `^(Get|List|Describe|AssumeRole$)`, call)
	}
	for _, call := range p.kubernetes.take() {
		assert.Regexp(p.t, `^GET `, call)
	}
	return run
}

// plan returns the report, and its resources by name.
func (p *planner) plan(wantStatus int, flags ...string) (result report.Report, byName map[string]report.Resource) {
	p.t.Helper()
	run := p.run(append(flags, planFlag, planFlag+"-output=json")...)
	require.Equal(p.t, wantStatus, run.status, run.stdout+run.stderr)
	require.NoError(p.t, json.Unmarshal([]byte(run.stdout), &result), run.stderr)
	byName = map[string]report.Resource{}
	for _, resource := range result.Resources {
		byName[resource.Name] = resource
	}
	return result, byName
}
