//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// publishRules changes a mounted ConfigMap as the kubelet does: it swaps a link to a folder.
func publishRules(t *testing.T, mount, text string) {
	folder, err := os.MkdirTemp(mount, "..version")
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(folder, "rules.yaml"), []byte(text), 0o600))
	require.NoError(t, os.Symlink(folder, filepath.Join(mount, "..new")))
	require.NoError(t, os.Rename(filepath.Join(mount, "..new"), filepath.Join(mount, "..data")))
}

// mountRules returns the folder of a mounted ConfigMap, and the rule file in it.
func mountRules(t *testing.T, text string) (mount, path string) {
	mount = t.TempDir()
	path = filepath.Join(mount, "rules.yaml")
	publishRules(t, mount, text)
	require.NoError(t, os.Symlink("..data/rules.yaml", path))
	return mount, path
}

func TestRuleFileIsReloaded(t *testing.T) {
	mount, path := mountRules(t, "entries: []")
	w := newRoleWorldUnder(t, ruleFileVariable+"="+path, nil, gateOn, everySecond)
	w.role.Annotations = nil
	w.create(w.role)
	logged := func(text string) int { return strings.Count(w.controller.Log(), text) }
	stale := func() float64 { return w.controller.Metric("ack_ignore_rule_file_stale") }

	publishRules(t, mount, "entries: [{rules: 'tag(org:*)'}]")
	w.eventually("the rule is in force", func() bool { return logged("the rule file is reloaded") == 1 })
	w.resync(w.role, 1)
	w.outsiderTags("org:owner")
	w.resync(w.role, 2)
	w.assertWrites("CreateRole")

	publishRules(t, mount, "entries: [{rules: spec.descripton}]")
	w.eventually("the gauge shows the broken file", func() bool { return stale() == 1 })
	w.resync(w.role, 3)
	w.assertWrites()
	assert.Equal(t, 1, logged("its last good rules stay in force"))
	assert.Equal(t, 1, logged("did you mean spec.description?"))

	publishRules(t, mount, "entries: []")
	w.eventually("the gauge shows the mended file", func() bool { return stale() == 0 })
	w.resync(w.role, 2)
	w.assertWrites("UntagRole")
}
