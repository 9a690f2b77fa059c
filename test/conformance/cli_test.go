package conformance

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/internal/check"
	"github.com/ack-ignore/ackignore/internal/cli"
	"github.com/ack-ignore/ackignore/pkg/ignore"
	"github.com/ack-ignore/ackignore/test/internal/modules"
	"github.com/ack-ignore/ackignore/test/internal/released"
)

// crdFlags points a command at the released controllers' CRDs.
func crdFlags(t *testing.T, services ...string) (flags []string) {
	folders, err := modules.CRDs(t.Context(), services...)
	require.NoError(t, err)
	for _, folder := range folders {
		flags = append(flags, "--crds", folder)
	}
	return flags
}

func run(t *testing.T, stdin string, args ...string) (status int, output string) {
	var stdout, stderr bytes.Buffer
	status = cli.Run(t.Context(), args, strings.NewReader(stdin), &stdout, &stderr)
	if status > 1 {
		return status, stderr.String()
	}
	return status, stdout.String()
}

func manifestOf(kind string, o client.Object) string {
	o.GetObjectKind().SetGroupVersionKind(released.Factories[kind].ResourceDescriptor().GroupVersionKind())
	return encode(o) + "\n---\n"
}

func TestCheckAgreesWithTheController(t *testing.T) {
	var manifests strings.Builder
	want := []check.Problem{}
	add := func(kind, rules string) {
		o := build(t, kind, rules, nil)
		_, err := ignore.Compile(o, rules)
		errs, _ := errors.AsType[ignore.Errors](err)
		for _, e := range errs {
			message := kind + " default/subject: rule `" + e.Rule + "`: " + e.Reason
			want = append(want, check.Problem{File: "<stdin>", Line: strings.Count(manifests.String(), "\n") + 1, Message: message})
		}
		manifests.WriteString(manifestOf(kind, o))
	}
	for _, c := range loadCases(t) {
		add(c.Kind, c.Rules)
	}
	for kind := range released.Factories {
		for _, p := range placesOf(specType(kind)) {
			add(kind, strings.ReplaceAll("@, order(@), case(@), default(@, 1)", "@", p.String()))
		}
	}

	status, output := run(t, manifests.String(), append([]string{"check", "-o", "json", "-"}, crdFlags(t, released.Services...)...)...)
	require.Equal(t, 1, status, output)
	var report check.Report
	require.NoError(t, json.Unmarshal([]byte(output), &report))
	require.Len(t, report.Problems, len(want))
	for i, problem := range report.Problems {
		// What follows is the JSON library's own word for the Go type.
		got, _, _ := strings.Cut(problem.Message, " (cannot unmarshal")
		assert.Equal(t, want[i].Line, problem.Line)
		assert.True(t, strings.HasPrefix(want[i].Message, got), "%s\n%s", want[i].Message, got)
	}
}

func TestDiffAgreesWithTheCases(t *testing.T) {
	var declared, live strings.Builder
	var cases []testCase
	for _, c := range loadCases(t) {
		// The Bucket's own comparison is more lenient about an empty object than diff is.
		if c.Refused == "" && !strings.Contains(string(c.Live), `"tagging":{}`) {
			a, b := c.objects(t)
			a.SetName(c.Name)
			b.SetName(c.Name)
			declared.WriteString(manifestOf(c.Kind, a))
			live.WriteString(manifestOf(c.Kind, b))
			cases = append(cases, c)
		}
	}
	path := filepath.Join(t.TempDir(), "live.json")
	require.NoError(t, os.WriteFile(path, []byte(live.String()), 0o600))
	status, output := run(t, declared.String(), append([]string{"diff", "-", path}, crdFlags(t, released.Services...)...)...)
	require.Equal(t, 1, status, output)
	results := strings.Split(output, " default/")[1:]
	require.Len(t, results, len(cases))
	for i, c := range cases {
		assert.Equal(t, c.Sent != nil, strings.Contains(results[i], "Would be sent:"), results[i])
	}
}

func TestReleasedControllersAreRecognised(t *testing.T) {
	for _, service := range released.Services {
		dir, err := modules.Dir(t.Context(), service)
		require.NoError(t, err)
		status, diff := run(t, "", "wire", "--dry-run", dir)
		require.Zero(t, status, diff)
		deltas, err := filepath.Glob(filepath.Join(dir, "pkg/resource/*/delta.go"))
		require.NoError(t, err)
		assert.Equal(t, len(deltas), strings.Count(diff, "+\tignoredelta.Filter(delta, a, b, newResourceDelta)\n"))
		assert.Equal(t, 2, strings.Count(diff, "\n-\t"), "only the two uses of the factories change:\n%s", diff)
	}
}
