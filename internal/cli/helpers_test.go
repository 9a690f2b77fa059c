package cli_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ack-ignore/ackignore/internal/cli"
)

const crds = "--crds=testdata/crd.yaml"

type result struct {
	status         int
	stdout, stderr string
}

func run(t *testing.T, stdin string, args ...string) result {
	var stdout, stderr bytes.Buffer
	status := cli.Run(t.Context(), args, strings.NewReader(stdin), &stdout, &stderr)
	return result{status, stdout.String(), stderr.String()}
}

func read(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func write(t *testing.T, dir, name, text string) string {
	path := filepath.Join(dir, name)
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o750))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func TestHelpVersionAndCompletion(t *testing.T) {
	for args, want := range map[string]string{
		"--help":          "Examples:",
		"check --help":    "helm template",
		"diff --help":     "more lenient",
		"wire --help":     "--dry-run",
		"--version":       "ackignore version",
		"completion bash": "__start_ackignore",
	} {
		got := run(t, "", strings.Fields(args)...)
		assert.Zero(t, got.status, args)
		assert.Contains(t, got.stdout, want, args)
	}
}

func TestMisuseExitsWith2(t *testing.T) {
	t.Setenv("KUBECONFIG", filepath.Join(t.TempDir(), "none"))
	t.Setenv("KUBERNETES_SERVICE_HOST", "")
	for args, want := range map[string]string{
		"check":                           "usage: ackignore check PATH...",
		"check missing.yaml":              "no such file",
		"check -o xml testdata":           "text or json",
		"check testdata/declared.yaml":    "give them with --crds",
		"diff - - " + crds:                "must each hold a resource",
		"chekc":                           "Did you mean this?",
		"wire testdata/no-such-directory": "not a generated ACK controller",
	} {
		got := run(t, "", strings.Fields(args)...)
		assert.Equal(t, 2, got.status, args)
		assert.Contains(t, got.stderr, want, args)
	}
}
