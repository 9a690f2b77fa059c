package reconcile

import (
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ack-ignore/ackignore/internal/merge"
	"github.com/ack-ignore/ackignore/internal/report"
	"github.com/ack-ignore/ackignore/internal/ruleset"
)

// Explain says what a reconcile would make of a resource, for the plan and for diff. The rules may be nil, and so
// may live if AWS lacks the resource.
func Explain(rules *ruleset.Set, meta metav1.Object, declared, live any) (e report.Explanation, err error) {
	if rules == nil {
		rules = ruleset.Blank(declared)
	}
	e.Coverage = report.Coverage{Rules: rules.Texts(), Matched: rules.Matched(declared, live), Overruled: rules.Overruled}
	known, err := RecordOf(meta)
	if err != nil && !rules.Empty() {
		return e, fmt.Errorf("nothing would be written: %w", err)
	}
	if live == nil {
		return e, nil
	}
	merged := merge.Merge(merge.Input{Rules: rules, Declared: declared, Live: live, Record: known, Now: time.Now(), Detail: merge.Explaining})
	if merged.Err != nil {
		return e, fmt.Errorf("nothing would be written: %w", merged.Err)
	}
	for _, d := range merged.Differences {
		e.Differences = append(e.Differences, report.Difference{
			Path: d.Path, Declared: d.Declared, Live: d.Live, Rules: d.Rules, Learnt: d.Learnt, Suggested: d.Suggested,
		})
	}
	e.Sent = merged.Sent()
	return e, nil
}
