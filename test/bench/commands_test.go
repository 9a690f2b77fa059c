//go:build linux

package bench

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/ack-ignore/ackignore/test/internal/modules"
	"github.com/ack-ignore/ackignore/test/internal/stack"
)

func roleManifest(number int, spec string) string {
	return fmt.Sprintf(`apiVersion: iam.services.k8s.aws/v1alpha1
kind: Role
metadata:
  name: role-%d
  labels: {team: payments}
  annotations:
    services.k8s.aws/ignore-fields: |
      spec.description
      spec.tags[key=org:*]
      spec.policies["arn:*:policy/team-%[1]d-*"]
spec: %s
`, number, spec)
}

// BenchmarkCommands runs the command as a process. No two of its manifests have the same rules.
func BenchmarkCommands(b *testing.B) {
	ctx, dir := b.Context(), b.TempDir()
	require.NoError(b, stack.Go(ctx, "", "build", "-o", dir, "github.com/ack-ignore/ackignore/cmd/ackignore"))
	crds, err := modules.CRDs(ctx, "iam")
	require.NoError(b, err)
	released, err := modules.CRDs(ctx, "ec2", "elbv2", "iam", "kms", "s3", "sqs")
	require.NoError(b, err)
	controller, err := modules.Dir(ctx, "elbv2")
	require.NoError(b, err)
	write := func(name, text string) string {
		path := filepath.Join(dir, name)
		require.NoError(b, os.MkdirAll(filepath.Dir(path), 0o750))
		require.NoError(b, os.WriteFile(path, []byte(text), 0o600))
		return path
	}
	var stream, list strings.Builder
	list.WriteString("apiVersion: v1\nkind: List\nitems:\n")
	for i := range 10_000 {
		manifest := roleManifest(i, role(5, false).declared)
		write(fmt.Sprintf("folder/%d/%d.yaml", i%100, i), manifest)
		stream.WriteString("---\n" + manifest)
		list.WriteString("- " + strings.ReplaceAll(manifest, "\n", "\n  ") + "\n")
	}
	diff := func(tags int) []string {
		s := role(tags, false)
		return []string{"diff", "--crds", crds[0], write(fmt.Sprint(tags, "a"), roleManifest(0, s.declared)), write(fmt.Sprint(tags, "b"), roleManifest(0, s.live))}
	}

	for _, c := range []struct {
		name string
		args []string
	}{
		{"check/folder", []string{"check", "--crds", crds[0], filepath.Join(dir, "folder")}},
		{"check/stream", []string{"check", "--crds", crds[0], write("stream.yaml", stream.String())}},
		{"check/list", []string{"check", "--crds", crds[0], write("list.yaml", list.String())}},
		{"diff/5", diff(5)},
		{"diff/10000", diff(10_000)},
		{"explain", []string{"explain", "WebACL"}},
		{"audit", append([]string{"audit"}, released...)},
		{"wire", []string{"wire", "--dry-run", controller}},
	} {
		b.Run(c.name, func(b *testing.B) {
			peak := 0
			for b.Loop() {
				peak = max(peak, runForPeakKiB(b, exec.CommandContext(ctx, filepath.Join(dir, "ackignore"), c.args...)))
			}
			b.ReportMetric(float64(peak)/1024, "peak-MiB")
		})
	}
}

// runForPeakKiB watches the process's own high-water mark. Its resource usage would count this
// process's memory too, which it shares until it executes.
func runForPeakKiB(b *testing.B, command *exec.Cmd) (peak int) {
	require.NoError(b, command.Start())
	for ; ; time.Sleep(2 * time.Millisecond) {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", command.Process.Pid))
		_, mark, running := strings.Cut(string(status), "VmHWM:")
		if !running {
			_ = command.Wait() // The status is checked next: diff exits with 1 if something differs.
			require.Contains(b, []int{0, map[string]int{"diff": 1}[command.Args[1]]}, command.ProcessState.ExitCode())
			return peak
		}
		_, _ = fmt.Sscan(mark, &peak)
	}
}
