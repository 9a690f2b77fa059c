package reconcile

import (
	"fmt"
	"slices"
	"time"

	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"

	"github.com/ack-ignore/ackignore/internal/merge"
	"github.com/ack-ignore/ackignore/internal/record"
	"github.com/ack-ignore/ackignore/internal/report"
	"github.com/ack-ignore/ackignore/internal/ruleset"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

// Explain says what a reconcile would make of a resource, for the plan and for diff. The record may be nil, and so
// may live if AWS lacks the resource.
func Explain(rules *ruleset.Set, known *record.Record, declared, live any) (e report.Explanation, err error) {
	e.Coverage = report.Coverage{Rules: rules.Texts(), Matched: rules.Matched(declared, live), Overruled: rules.Overruled}
	if live == nil {
		return e, nil
	}
	merged := merge.Merge(merge.Input{
		Rules: rules, Declared: declared, Live: live, Record: known, Now: time.Now(), Detail: merge.Explaining, ForPrint: true,
	})
	if merged.Err != nil {
		return e, fmt.Errorf("nothing would be written: %w", merged.Err)
	}
	for _, d := range merged.Differences {
		e.Differences = append(e.Differences, report.Difference{
			Path: d.Path, Declared: d.Declared, Live: d.Live, Rules: d.Rules, Learnt: d.Learnt, Suggested: d.Suggested,
		})
	}
	for _, f := range merged.Fields {
		if f.Rests && f.Edited {
			e.Unapplied = append(e.Unapplied, "spec."+f.Name())
		}
	}
	e.Sent = map[string]any{"spec": merged.SentForPrint()}
	return e, nil
}

// Explain is the plan's view of the engine. Unlike diff, it can ask the controller which edits it holds back.
func (k *Kind) Explain(declared, live acktypes.AWSResource) (report.Explanation, error) {
	rules, err := k.RulesFor(declared)
	if err != nil {
		return report.Explanation{}, fmt.Errorf("invalid %s: %w", syntax.Annotation, err)
	}
	if rules.Set == nil {
		rules = Rules{ruleset.Blank(declared.RuntimeObject()), k}
	}
	var known *record.Record
	if !rules.Empty() {
		if known, err = rules.open(declared, live); err != nil {
			return report.Explanation{}, fmt.Errorf("nothing would be written: %w", err)
		}
	}
	in := rules.input(declared, live, known)
	e, err := Explain(rules.Set, known, in.Declared, in.Live)
	if err != nil || known == nil || live == nil {
		return e, err
	}
	known, _ = record.Step(known, record.Declared{Spec: rules.Spec(value.Of(in.Declared))}, in.Now)
	if reading, ok := rules.reading(declared, declared, live, known); ok {
		_, action := record.Step(known, record.Read{Reading: reading, Synced: true}, in.Now)
		e.Unapplied = specPaths(slices.Sorted(slices.Values(slices.Concat(action.NotFollowed, action.HeldBack))))
	}
	return e, nil
}
