package delta_test

import (
	"testing"

	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ack-ignore/ackignore/internal/acktest"
	"github.com/ack-ignore/ackignore/pkg/delta"
	"github.com/ack-ignore/ackignore/pkg/selective"
)

var plain, wired = acktest.Widgets{}, acktest.Widgets{Wired: true}

func widget(t *testing.T, rules, spec string) acktypes.AWSResource {
	return plain.ResourceFromRuntimeObject(acktest.Object(t, plain, rules, spec))
}

func wrap(t *testing.T, widgets acktest.Widgets) acktypes.AWSResourceDescriptor {
	wrapped, err := selective.Wrap([]acktypes.AWSResourceManagerFactory{widgets})
	require.NoError(t, err)
	return wrapped[0].ResourceDescriptor()
}

func TestFilterAndWrapAgree(t *testing.T) {
	acktest.SetGate(t, true)
	for _, c := range []struct {
		why, rules, declared, live string
		status                     acktest.WidgetStatus
		want                       []string
	}{
		{why: "a whole field", rules: "spec.description", declared: "{description: a, policies: [a]}", live: "description: b", want: []string{"Spec.Policies"}},
		{why: "all of the difference in a list", rules: `spec.policies["org*"]`, declared: "policies: [a]", live: "policies: [org, a]"},
		{why: "part of it", rules: `spec.policies["org*"]`, declared: "{policies: [a], parts: [{}]}", live: "policies: [org, b]", want: []string{"Spec.Policies", "Spec.Parts"}},
		{why: "a hook that reads the status", rules: "spec.version", declared: "version: '1'", live: "version: '1'", status: acktest.WidgetStatus{RunningVersion: "2"}},
		{why: "an invented path", rules: "spec", declared: "description: a", live: "{}", status: acktest.WidgetStatus{Broken: true}, want: []string{"Spec.ForceRecovery"}},
		{why: "invalid rules hide nothing", rules: "spec.description, typo", declared: "description: a", live: "{}", want: []string{"Spec.Description"}},
		{why: "an ambiguous list", rules: "spec.description, spec.parts[*].weight", declared: "{description: a, parts: [{zone: a}, {zone: b}]}", live: "parts: [{zone: c}, {zone: d}]", want: []string{"Spec.Parts"}},
	} {
		t.Run(c.why, func(t *testing.T) {
			var want, first []*ackcompare.Difference
			for _, path := range c.want {
				want = append(want, &ackcompare.Difference{Path: ackcompare.NewPath(path)})
			}
			for _, descriptor := range []func() acktypes.AWSResourceDescriptor{
				wired.ResourceDescriptor,
				func() acktypes.AWSResourceDescriptor { return wrap(t, plain) },
				func() acktypes.AWSResourceDescriptor { return wrap(t, wired) },
			} {
				a, b := widget(t, c.rules, c.declared), widget(t, c.rules, c.live)
				b.RuntimeObject().(*acktest.Widget).Status = c.status
				got := descriptor().Delta(a, b).Differences
				require.Len(t, got, len(want))
				for i := range want {
					assert.Equal(t, want[i].Path, got[i].Path)
				}
				if first == nil {
					first = got
				}
				assert.Equal(t, first, got)
				assert.Equal(t, widget(t, c.rules, c.declared), a, "the argument is not changed")
			}
		})
	}
}

func TestFilterLeavesOtherEntriesIntact(t *testing.T) {
	acktest.SetGate(t, true)
	a, b := widget(t, `spec.policies["org"]`, "description: a"), widget(t, "", "policies: [org]")
	d := plain.Delta(a, b)
	d.Add("Spec.AddedByHand", 1, 2)
	description, byHand := d.Differences[0], d.Differences[2]

	delta.Filter(d, a, b, plain.Delta)
	require.Len(t, d.Differences, 2)
	assert.Same(t, description, d.Differences[0])
	assert.Same(t, byHand, d.Differences[1])
}

func TestFilterCostsNothingWhenIdle(t *testing.T) {
	for rules, gate := range map[string]bool{"spec.description": false, "": true} {
		acktest.SetGate(t, gate)
		a, b := widget(t, rules, "description: a"), widget(t, rules, "{}")
		d, compare := plain.Delta(a, b), plain.Delta
		assert.Zero(t, testing.AllocsPerRun(100, func() { delta.Filter(d, a, b, compare) }))
		assert.True(t, d.DifferentAt("Spec.Description"))
	}
}

func TestFilterTakesNil(t *testing.T) {
	acktest.SetGate(t, true)
	d := ackcompare.NewDelta()
	d.Add("", nil, nil)
	delta.Filter(nil, widget(t, "spec", "{}"), widget(t, "spec", "{}"), plain.Delta)
	delta.Filter(d, widget(t, "spec", "{}"), nil, plain.Delta)
	assert.Len(t, d.Differences, 1)
}
