package cli_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	mainPath  = "cmd/controller/main.go"
	deltaPath = "pkg/resource/queue/delta.go"

	// In these two, lines that start with + or - are those that wiring adds or removes.
	mainChange = `package main

import (
	"os"

	svcresource "example.com/controller/pkg/resource"
	flag "github.com/spf13/pflag"
+
+	"github.com/ack-ignore/ackignore/pkg/selective"
)

func main() {
	ackCfg.BindFlags() // Comments stay.
+	selective.BindFlags(flag.CommandLine)
	flag.Parse()

	// So does this one.
-	all := svcresource.GetManagerFactories()
+	all, wrapErr := selective.Wrap(svcresource.GetManagerFactories())
+	if wrapErr != nil {
+		setupLog.Error(wrapErr, "Unable to set up selective reconciliation")
+		os.Exit(1)
+	}
	run(setupLog, all,
-		svcresource.GetManagerFactories(), // And this.
+		all, // And this.
	)
}
`
	deltaChange = `package queue

import (
	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
+
+	ignoredelta "github.com/ack-ignore/ackignore/pkg/delta"
)

func newResourceDelta(a *resource, b *resource) *ackcompare.Delta {
	delta := ackcompare.NewDelta()
	if a == nil {
		return delta
	}
+
+	ignoredelta.Filter(delta, a, b, newResourceDelta)

	// The end.
	return delta
}
`
)

func side(change, drop, keep string) string {
	var text strings.Builder
	for line := range strings.Lines(change) {
		if !strings.HasPrefix(line, drop) {
			text.WriteString(strings.TrimPrefix(line, keep))
		}
	}
	return text.String()
}

func unwired(change string) string { return side(change, "+", "-") }
func wired(change string) string   { return side(change, "-", "+") }

func checkout(t *testing.T, main, delta string) string {
	dir := t.TempDir()
	write(t, dir, mainPath, main)
	write(t, dir, deltaPath, delta)
	write(t, dir, "pkg/resource/queue/descriptor.go", "package queue")
	return dir
}

func TestWire(t *testing.T) {
	for name, saved := range map[string]func(string) string{
		"clean":   func(text string) string { return text },
		"Windows": func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
	} {
		t.Run(name, func(t *testing.T) {
			dir := checkout(t, saved(unwired(mainChange)), saved(unwired(deltaChange)))
			assert.Equal(t, result{1, mainPath + ": not wired\n" + deltaPath + ": not wired\n", ""}, run(t, "", "wire", "--check", dir))
			assert.Contains(t, run(t, "", "wire", "--dry-run", dir).stdout, "+\tselective.BindFlags(flag.CommandLine)")
			assert.Equal(t, saved(unwired(mainChange)), read(t, filepath.Join(dir, mainPath)), "neither changes a file")

			// The last round follows a regeneration of one file.
			for _, wantEdits := range []int{2, 0, 1} {
				if wantEdits == 1 {
					write(t, dir, deltaPath, saved(unwired(deltaChange)))
				}
				got := run(t, "", "wire", dir)
				require.Zero(t, got.status, got.stderr)
				assert.Equal(t, wantEdits, strings.Count(got.stdout, ": wired"))
				assert.Equal(t, saved(wired(mainChange)), read(t, filepath.Join(dir, mainPath)))
				assert.Equal(t, saved(wired(deltaChange)), read(t, filepath.Join(dir, deltaPath)))
				assert.Zero(t, run(t, "", "wire", "--check", dir).status)
			}
		})
	}
}

func TestWireFinishesAHalfWiredMain(t *testing.T) {
	dir := checkout(t, strings.Replace(wired(mainChange), "all, // And", "svcresource.GetManagerFactories(), // And", 1), wired(deltaChange))
	assert.Equal(t, mainPath+": wired\n", run(t, "", "wire", dir).stdout)
	assert.Equal(t, wired(mainChange), read(t, filepath.Join(dir, mainPath)))
}

func TestWireAcceptsTheHookRoute(t *testing.T) {
	dir := checkout(t, wired(mainChange), strings.Replace(unwired(deltaChange), "\t// The end.", "\tfilterIgnored(delta, a, b)", 1))
	write(t, dir, "pkg/resource/queue/ignore.go", strings.Replace(wired(deltaChange), "func newResourceDelta", "func filterIgnored", 1))
	assert.Zero(t, run(t, "", "wire", "--check", dir).status)
}

func TestWireChangesNothingIfAFileIsUnknown(t *testing.T) {
	main, delta := unwired(mainChange), unwired(deltaChange)
	for _, c := range []struct{ main, delta, named string }{
		{main, strings.Replace(delta, "newResourceDelta", "compare", 1), deltaPath},
		{main, strings.Replace(delta, "\treturn delta\n}", "\treturn finish(delta)\n}", 1), deltaPath},
		{main, "not Go", deltaPath},
		{main, "", deltaPath},
		{strings.Replace(main, "flag.Parse()", "parse()", 1), delta, mainPath},
		{main + "func other() { svcresource.GetManagerFactories() }", delta, mainPath},
	} {
		dir := checkout(t, c.main, c.delta)
		got := run(t, "", "wire", dir)
		assert.Equal(t, 2, got.status)
		assert.Contains(t, got.stderr, c.named+": not recognised")
		assert.Equal(t, c.main, read(t, filepath.Join(dir, mainPath)))
		assert.Equal(t, c.delta, read(t, filepath.Join(dir, deltaPath)))
	}
}

func TestWireAddsThePlan(t *testing.T) {
	const start = "\tsc := ackrt.NewServiceController(alias, group, version).WithLogger(log)\n\tnewManager(Options{Scheme: scheme})\n\trun("
	change := strings.Replace(mainChange, "\trun(", start, 1)
	want := strings.NewReplacer(
		"\tflag.Parse()", "\tignorePlan := selective.NewPlan(flag.CommandLine)\n\tflag.Parse()",
		"\tif wrapErr", "\tignorePlan.RunIfAsked(ackCfg, scheme, ackrt.NewServiceController(alias, group, version), all, wrapErr)\n\tif wrapErr",
	).Replace(wired(change))
	for _, main := range []string{unwired(change), wired(change), want} {
		dir := checkout(t, main, wired(deltaChange))
		assert.Equal(t, main != want, run(t, "", "wire", "--check", dir).status == 1)
		require.Zero(t, run(t, "", "wire", dir).status)
		assert.Equal(t, want, read(t, filepath.Join(dir, mainPath)))
	}

	late := strings.Replace(wired(change), "\tsc :=", "\tversion := find()\n\tsc :=", 1)
	dir := checkout(t, late, wired(deltaChange))
	assert.Contains(t, run(t, "", "wire", dir).stderr, "--ignore-fields-plan is not wired")
	assert.Equal(t, late, read(t, filepath.Join(dir, mainPath)))
}

func TestWireRefusesAnOldRuntime(t *testing.T) {
	for _, c := range []struct{ runtime, references, want string }{
		{"v0.64.0", "", "go.mod requires v0.64.0"},
		{"v0.9.2", "", "go.mod requires v0.9.2"},
		{"v0.69.0", "ackrt.ResolveCrossNamespaceReference(ctx)", "references.go was generated for a release before"},
		{"v0.65.0", "", ""},
	} {
		dir := checkout(t, unwired(mainChange), unwired(deltaChange))
		write(t, dir, "go.mod", "\ufeffmodule m\r\nrequire github.com/aws-controllers-k8s/runtime "+c.runtime+"\r\n")
		write(t, dir, "pkg/resource/queue/references.go", c.references)
		got := run(t, "", "wire", dir)
		if c.want == "" {
			assert.Zero(t, got.status, got.stderr)
			continue
		}
		assert.Equal(t, 2, got.status)
		assert.Contains(t, got.stderr, c.want)
		assert.Contains(t, got.stderr, "regenerate it")
		assert.Equal(t, unwired(mainChange), read(t, filepath.Join(dir, mainPath)))
	}
}
