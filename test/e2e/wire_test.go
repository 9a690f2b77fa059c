//go:build e2e

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	sqs "github.com/aws-controllers-k8s/sqs-controller/apis/v1alpha1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ack-ignore/ackignore/internal/report"
	"github.com/ack-ignore/ackignore/internal/wire"
	"github.com/ack-ignore/ackignore/test/internal/modules"
	"github.com/ack-ignore/ackignore/test/internal/stack"
)

// wireAndBuild wires a copy of a released controller, runs its own tests, and returns its binary.
func wireAndBuild(t *testing.T, service string, goModEdits ...string) string {
	checkout := copyReleased(t, service)
	runWire(t, checkout)
	binary := buildWithLibrary(t, checkout, goModEdits...)
	require.NoError(t, stack.Go(t.Context(), checkout, "test", "./..."))
	return binary
}

func copyReleased(t *testing.T, service string) string {
	checkout := t.TempDir()
	released, err := modules.Dir(t.Context(), service)
	require.NoError(t, err)
	require.NoError(t, os.CopyFS(checkout, os.DirFS(released)))
	return checkout
}

func runWire(t *testing.T, checkout string) {
	for _, args := range [][]string{{"wire", checkout}, {"wire", "--check", checkout}} {
		out, err := exec.CommandContext(t.Context(), filepath.Join(shared.Dir, "ackignore"), args...).CombinedOutput()
		require.NoError(t, err, string(out))
	}
}

func buildWithLibrary(t *testing.T, checkout string, goModEdits ...string) string {
	library, err := filepath.Abs("../..")
	require.NoError(t, err)
	binary := filepath.Join(checkout, "wired-controller")
	for _, args := range [][]string{
		append([]string{"mod", "edit", "-replace", wire.Module + "=" + library}, goModEdits...),
		{"mod", "tidy"},
		{"build", "-o", binary, "./cmd/controller"},
	} {
		require.NoError(t, stack.Go(t.Context(), checkout, args...))
	}
	return binary
}

func TestWiredELBv2Controller(t *testing.T) {
	binary := wireAndBuild(t, "elbv2")
	t.Run("listener weights survive", func(t *testing.T) { listenerWeightsSurvive(t, binary) })
}

func TestWiredS3Controller(t *testing.T) {
	require.FileExists(t, wireAndBuild(t, "s3", "-require", "github.com/aws-controllers-k8s/iam-controller@v1.13.0"))
}

// twoCalls makes the edits to a main that wire made before there was a plan.
var twoCalls = strings.NewReplacer(
	"/pkg/version\"\n", "/pkg/version\"\n\n\t\""+wire.Module+"/pkg/selective\"\n",
	"\tflag.Parse()\n", "\tselective.BindFlags(flag.CommandLine)\n\tflag.Parse()\n",
	"managerFactories := svcresource.GetManagerFactories()", `managerFactories, wrapErr := selective.Wrap(svcresource.GetManagerFactories())
	if wrapErr != nil {
		setupLog.Error(wrapErr, "Unable to set up selective reconciliation")
		os.Exit(1)
	}`,
	"svcresource.GetManagerFactories(),", "managerFactories,",
)

func TestWireAddsThePlanToAWiredController(t *testing.T) {
	const namespace = "plan-rewired"
	checkout := copyReleased(t, "sqs")
	main := filepath.Join(checkout, "cmd/controller/main.go")
	text, err := os.ReadFile(main)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(main, []byte(twoCalls.Replace(string(text))), 0o600))
	binary := buildWithLibrary(t, checkout,
		"-require", "github.com/aws-controllers-k8s/iam-controller@v1.13.0", "-require", "github.com/aws-controllers-k8s/kms-controller@v1.8.0")
	require.NoError(t, shared.Client.Create(t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace}}))
	queue := &sqs.Queue{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "jobs"}, Spec: sqs.QueueSpec{QueueName: new(namespace)}}
	require.NoError(t, shared.Client.Create(t.Context(), queue))

	p := newPlanner(t, binary, namespace, forwardTo(t, motoURL, nil))
	refused := p.run(planFlag)
	assert.Equal(t, 2, refused.status)
	assert.Contains(t, refused.stderr, "run `ackignore wire` on it again")
	assert.Empty(t, refused.awsCalls)

	runWire(t, checkout)
	buildWithLibrary(t, checkout)
	_, queues := p.plan(1)
	assert.Equal(t, report.Create, queues["jobs"].Action)
}
