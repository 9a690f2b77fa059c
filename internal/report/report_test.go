package report_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ack-ignore/ackignore/internal/report"
)

func TestText(t *testing.T) {
	ignored, _ := report.Explanation{Differences: []report.Difference{{Path: "spec.a", Declared: "x", Live: "X", Learnt: true, Suggested: "spec.a"}}}.Split()
	var text strings.Builder
	require.NoError(t, new(report.Format).Write(&text, report.New([]report.Resource{
		{
			Kind: "Role", Namespace: "team", Name: "a", Action: report.Update, Ignored: ignored,
			Updated:  []report.Difference{{Path: "spec.b", Opaque: true}},
			Coverage: report.Coverage{Rules: []string{"spec.c", "spec.d", "spec.e"}, Overruled: []string{"spec.c"}},
		},
		{Kind: "Role", Name: "b", Action: report.None, Coverage: report.Coverage{Rules: []string{"spec.d"}, Matched: []string{"spec.d"}}},
		{Kind: "Policy", Action: report.Failed, Error: "denied\n\x1b[2J"},
	}, "spec.d", "tag(unused)")))
	assert.Equal(t, `Role team/a

Ignored:
  spec.a
    declared: "x"
    live:     "X"
    learnt:   the live value is AWS's form of the declared one

Overruled by enforce:
  spec.c

Would be updated:
  spec.b
    the controller's own comparison finds a difference here

Role b
Nothing would be updated.

Policy
Error: denied `+"\ufffd"+`[2J

Total: 0 to create, 1 to update, 0 to delete, 1 unchanged, 1 failed; 1 with ignored differences

Rules that matched nothing:
  spec.e
  tag(unused)
`, text.String())
}
