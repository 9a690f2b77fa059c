package conformance

import (
	"fmt"
	"maps"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/internal/acktest"
	"github.com/ack-ignore/ackignore/pkg/ignore"
)

// life is one story: a resource, and what happens to it.
type life struct {
	Name, From, Kind, Rules string
	Found                   object
	habits
	Steps []storyStep
}

type storyStep struct {
	Declare, Outsider                object
	Rules                            *string
	Forget, Save, Restore, Interrupt bool
	Fails                            string

	AWS, Sent object
	Updates   *int
}

func TestStories(t *testing.T) {
	acktest.SetGate(t, true)
	for _, s := range load[life](t, "stories.yaml", "more-stories.yaml") {
		for name, restarts := range map[string]bool{"one controller": false, "restarts": true} {
			for way, id := range map[string]bool{"every reconcile": false, "echoes skipped": true} {
				t.Run(s.Name+"/"+name+"/"+way, func(t *testing.T) {
					synctest.Test(t, func(t *testing.T) { s.play(t, restarts, acktest.Options{Account: account, ReconcileID: id}) })
				})
			}
		}
	}
}

// telling is a story under way.
type telling struct {
	*acktest.Queue
	t        *testing.T
	aws      *service
	declared client.Object
	saved    map[string]string
}

func (s life) play(t *testing.T, restarts bool, options acktest.Options) {
	aws := newService(t, s.Kind, s.habits)
	declared := acktest.Object(t, aws, s.Rules, "{}")
	if s.Found != nil {
		aws.set(s.Found)
		identified(declared)
	}
	run := telling{Queue: acktest.NewQueue(t, aws.Memory, declared, options), t: t, aws: aws, declared: declared}

	creates := 0
	for i, step := range s.Steps {
		where := fmt.Sprint("after step ", i+1)
		run.act(step)
		if restarts {
			run.Restart()
		}
		cost := run.reconcile(step, where)
		creates += cost.Creates
		run.check(step, cost, where)
		if t.Failed() {
			t.Log("annotations: ", run.Stored.GetAnnotations(), "\nconditions: ", encode(run.Resource().Conditions()))
			return
		}
	}
	assert.Equal(t, map[bool]int{true: 1, false: 0}[s.Found == nil], creates, "Creates")
}

func (r *telling) act(step storyStep) {
	if step.Outsider != nil {
		r.aws.set(step.Outsider)
	}
	r.aws.fails = step.Fails
	change(r.t, r.aws, r.declared, step.Declare)
	r.Edit(func(stored client.Object) {
		change(r.t, r.aws, stored, step.Declare)
		switch {
		case step.Save:
			r.saved = maps.Clone(stored.GetAnnotations())
		case step.Restore:
			stored.SetAnnotations(r.saved)
		case step.Forget:
			maps.DeleteFunc(stored.GetAnnotations(), func(key, _ string) bool { return key != ignore.Annotation })
		}
	})
	if step.Rules != nil {
		r.Annotate(ignore.Annotation, *step.Rules)
	}
}

func (r *telling) reconcile(step storyStep, where string) acktest.Cost {
	switch {
	case step.Fails != "":
		return r.RunUntil(func() bool { return r.aws.fails == "" })
	case step.Interrupt:
		reads := r.aws.Reads
		return r.RunUntil(func() bool { return r.aws.Reads > reads })
	}
	cost := r.RunUntilRest()
	assert.True(r.t, r.Synced(), "Synced %s", where)
	change(r.t, r.aws, r.declared, r.aws.Generates)
	assert.JSONEq(r.t, acktest.SpecJSON(r.t, r.declared), acktest.SpecJSON(r.t, r.Stored), "the stored spec %s", where)
	return cost
}

func (r *telling) check(step storyStep, cost acktest.Cost, where string) {
	require.NotNil(r.t, r.aws.Live, "the resource in AWS %s", where)
	assertFields(r.t, step.AWS, r.aws.Live, "in AWS "+where)
	if step.Sent != nil {
		require.Positive(r.t, cost.Updates, "Updates %s", where)
		assertFields(r.t, step.Sent, r.aws.Writes[len(r.aws.Writes)-1].Sent, "as sent "+where)
	}
	if step.Updates != nil {
		assert.LessOrEqual(r.t, cost.Updates, *step.Updates, "Updates %s", where)
	}
}
