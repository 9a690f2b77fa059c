package stack

import (
	"context"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// ControllerKey is the access key of controllers, by which a proxy tells their calls from an outsider's.
const ControllerKey = "controller"

// Controller is a controller's process, which can be killed and started again.
type Controller struct {
	t       testing.TB
	command func() *exec.Cmd
	running *exec.Cmd
	metrics string
	logPath string
}

// ControllerCommand prepares a controller for one namespace that reaches only the API server and an AWS endpoint.
func (s *Stack) ControllerCommand(ctx context.Context, binary, namespace, endpoint string, flags ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, binary, append([]string{
		"--aws-region", Region, "--aws-endpoint-url", endpoint, "--aws-identity-endpoint-url", endpoint,
		"--allow-unsafe-aws-endpoint-urls", "--enable-carm=false", "--watch-namespace", namespace,
		"--metrics-addr", "127.0.0.1:0", "--healthz-addr", "127.0.0.1:0",
	}, flags...)...)
	command.Env = s.sealedEnvironment(endpoint, ControllerKey)
	return command
}

// StartController runs a ControllerCommand until the test ends.
func (s *Stack) StartController(t testing.TB, binary, namespace, endpoint string, flags ...string) *Controller {
	c := &Controller{t: t, logPath: filepath.Join(t.TempDir(), "controller.log")}
	log, err := os.Create(c.logPath)
	require.NoError(t, err)
	c.command = func() *exec.Cmd {
		c.metrics, err = freeAddress(t.Context())
		require.NoError(t, err)
		command := s.ControllerCommand(context.WithoutCancel(t.Context()), binary, namespace, endpoint, append([]string{"--metrics-addr", c.metrics}, flags...)...)
		command.Stdout, command.Stderr = log, log
		return command
	}
	t.Cleanup(func() {
		c.Kill()
		assert.NoError(t, log.Close())
		if text := c.Log(); t.Failed() {
			t.Log("the end of the controller's log:\n", text[max(0, len(text)-6000):])
		}
	})
	c.Start()
	return c
}

// Start starts the process again.
func (c *Controller) Start() {
	c.running = c.command()
	require.NoError(c.t, c.running.Start())
}

// Kill ends the process without warning.
func (c *Controller) Kill() {
	if c.running != nil {
		assert.NoError(c.t, kill(c.running))
		c.running = nil
	}
}

// Log returns the output of all its runs.
func (c *Controller) Log() string {
	text, err := os.ReadFile(c.logPath)
	require.NoError(c.t, err)
	return string(text)
}

// Metric adds up the series that start with a prefix. It is 0 until the process serves them.
func (c *Controller) Metric(prefix string) (sum float64) {
	request, err := http.NewRequestWithContext(c.t.Context(), http.MethodGet, "http://"+c.metrics+"/metrics", nil)
	require.NoError(c.t, err)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	for line := range strings.Lines(string(text)) {
		if fields := strings.Fields(line); strings.HasPrefix(line, prefix) {
			value, _ := strconv.ParseFloat(fields[len(fields)-1], 64)
			sum += value
		}
	}
	return sum
}
