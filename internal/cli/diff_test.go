package cli_test

import (
	"strings"
	"testing"

	"github.com/fatih/color"
	"github.com/stretchr/testify/assert"
)

func TestDiff(t *testing.T) {
	assert.Equal(t, result{status: 1, stdout: `Queue jobs

Ignored:
  spec.delay
    declared: (absent)
    live:     0
    rule:     default(spec.delay, 0)
  spec.tags[key=org:owner]
    declared: (absent)
    live:     {"key":"org:owner","value":"<x>\u001b"}
    rule:     spec.tags[key=org:*]

Would be updated:
  spec.tags[key=team].value
    declared: "b"
    live:     "a"

Would be sent:
spec:
  delay: 0
  description: "2027-01-01"
  tags:
  - key: team
    value: b
  - key: org:owner
    value: "<x>\e"
`}, run(t, "", "diff", crds, "testdata/declared.yaml", "testdata/live.yaml"))
}

func TestDiffWithARuleFileInColour(t *testing.T) {
	before := color.NoColor
	t.Cleanup(func() { color.NoColor = before })
	color.NoColor = false
	t.Setenv("NO_COLOR", "")

	rules := write(t, t.TempDir(), "rules.yaml", "entries: [{namespaces: default, rules: tag(team)}]")
	got := run(t, read(t, "testdata/live.yaml"), "diff", crds, "--config", rules, "testdata/declared.yaml", "-")
	assert.Zero(t, got.status)
	assert.Contains(t, got.stdout, "\x1b[36mtag(team)")
	assert.Contains(t, got.stdout, "Nothing would be updated.")
}

func TestDiffRefusesWhatItCannotCompare(t *testing.T) {
	live := read(t, "testdata/live.yaml")
	for want, text := range map[string]string{
		`in LIVE: json: unknown field "dealy"`: strings.Replace(live, "delay", "dealy", 1),
		"LIVE is a Topic":                      strings.Replace(live, "Queue", "Topic", 1),
		"in LIVE: there is no spec":            "Description: as the AWS CLI prints it",
		"DECLARED must hold Queue other once":  live + "---\n" + strings.Replace(live, "jobs", "other", 1),
	} {
		got := run(t, text, "diff", crds, "testdata/declared.yaml", "-")
		assert.Equal(t, 2, got.status)
		assert.Contains(t, got.stderr, want)
	}
}
