//go:build e2e

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ack-ignore/ackignore/examples/internal/modules"
	"github.com/ack-ignore/ackignore/examples/internal/stack"
	"github.com/ack-ignore/ackignore/internal/wire"
)

// wireAndBuild wires a copy of a released controller, runs its own tests, and returns its binary.
func wireAndBuild(t *testing.T, service string, goModEdits ...string) string {
	ctx, checkout := t.Context(), t.TempDir()
	released, err := modules.Dir(ctx, service)
	require.NoError(t, err)
	require.NoError(t, os.CopyFS(checkout, os.DirFS(released)))
	for _, args := range [][]string{{"wire", checkout}, {"wire", "--check", checkout}} {
		out, err := exec.CommandContext(ctx, filepath.Join(shared.Dir, "ackignore"), args...).CombinedOutput()
		require.NoError(t, err, string(out))
	}

	library, err := filepath.Abs("../..")
	require.NoError(t, err)
	binary := filepath.Join(checkout, "wired-controller")
	for _, args := range [][]string{
		append([]string{"mod", "edit", "-replace", wire.Module + "=" + library}, goModEdits...),
		{"mod", "tidy"},
		{"test", "./..."},
		{"build", "-o", binary, "./cmd/controller"},
	} {
		require.NoError(t, stack.Go(ctx, checkout, args...))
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
