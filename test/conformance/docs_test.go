package conformance

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ack-ignore/ackignore/pkg/ignore"
	"github.com/ack-ignore/ackignore/test/internal/released"
)

var (
	// A block of rules names its kind in a first line such as "# iam/Role", and a table row in a cell.
	ruleBlock = regexp.MustCompile("(?s)```text\n(# \\w+/(\\w+)\n.*?)```")
	ruleRow   = regexp.MustCompile("(?m)^\\| `(.*?)` \\| \\w+/(\\w+) \\|")
	yamlBlock = regexp.MustCompile("(?s)```yaml\n((?:apiVersion: \\w+\\.services|entries:).*?)```")
)

func TestRulesInTheDocsFitTheirKinds(t *testing.T) {
	pages, err := filepath.Glob("../../docs/*.md")
	require.NoError(t, err)
	checked, scratch := 0, t.TempDir()
	for _, page := range append(pages, "../../README.md") {
		text, err := os.ReadFile(page)
		require.NoError(t, err)
		for _, shown := range append(ruleBlock.FindAllStringSubmatch(string(text), -1), ruleRow.FindAllStringSubmatch(string(text), -1)...) {
			var err error
			if factory := released.Factories[shown[2]]; factory != nil {
				_, err = ignore.Compile(factory.ResourceDescriptor().EmptyRuntimeObject(), shown[1])
				checked++
			} else {
				_, err = ignore.Parse(shown[1])
			}
			require.NoError(t, err, page)
		}
		for i, block := range yamlBlock.FindAllStringSubmatch(string(text), -1) {
			name := strings.Repeat("x", i) + filepath.Base(page) + ".yaml"
			require.NoError(t, os.WriteFile(filepath.Join(scratch, name), []byte(block[1]), 0o600))
		}
	}
	assert.Greater(t, checked, 20)

	status, output := run(t, "", append([]string{"check", scratch, "../../examples/manifests"}, crdFlags(t, released.Services...)...)...)
	assert.Zero(t, status, output)
}
