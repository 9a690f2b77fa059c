package conformance

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	ackcondition "github.com/aws-controllers-k8s/runtime/pkg/condition"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/internal/acktest"
	"github.com/ack-ignore/ackignore/pkg/ignore"
)

const (
	ackAnnotation    = "services.k8s.aws/ignore-field-drift"
	recordAnnotation = "services.k8s.aws/ignore-fields-applied"
	notFollowed      = "EditNotFollowed"
	// aWhile outlasts every lag, and the time for which an earlier value counts as a stale read.
	aWhile = 5 * time.Minute
)

// life is one story: a resource, and what happens to it.
type life struct {
	Name, From, Like, Kind, Rules, AckIgnores string
	Running, Restarting, Answers, Restless    bool
	Found                                     object
	habits
	Steps []storyStep
}

type storyStep struct {
	Declare, Outsider                object
	Rules, Advisory                  *string
	Forget, Save, Restore, Interrupt bool
	Fails                            string
	Busy, Waits, Stale, For, Days    int

	AWS, Sent, Took object
	Updates         *int
	AtLeast         int
	Unsynced        bool
}

func TestStories(t *testing.T) {
	acktest.SetGate(t, true)
	for _, s := range load[life](t, "histories.yaml") {
		s.playEveryWay(t, s.Name)
	}
	for _, s := range load[life](t, "stories.yaml", "more-stories.yaml", "edit-stories.yaml") {
		s.playEveryWay(t, s.Name)
		if hasForms := s.Keeps != nil || s.Kind == "SecurityGroup"; hasForms && !s.Answers && !s.Quiet {
			s.Quiet = true
			s.playEveryWay(t, s.Name+"/quiet")
		}
	}
}

func (s life) playEveryWay(t *testing.T, name string) {
	for controller, restarts := range map[string]bool{"one controller": false, "restarts": true} {
		if restarts && s.Running || !restarts && s.Restarting {
			continue
		}
		for way, id := range map[string]bool{"every reconcile": false, "echoes skipped": true} {
			t.Run(name+"/"+controller+"/"+way, func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) { s.play(t, restarts, acktest.Options{Account: account, ReconcileID: id}) })
			})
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
	// restless lets each resync write.
	restless bool
	// where names the step, and taken is the number of writes that AWS took before it.
	where string
	taken int
}

func (s life) play(t *testing.T, restarts bool, options acktest.Options) {
	aws := newService(t, s.Kind, s.habits)
	declared := acktest.Object(t, aws, s.Rules, "{}")
	if s.Found != nil {
		aws.set(s.Found)
		identified(declared)
		if s.Kind == "Bucket" && s.Found["tagging"] == nil {
			aws.set(object{"tagging": object{}}) // Its controller reads no tags so.
		}
	}
	options.Resync = acktest.RealResync
	run := telling{Queue: acktest.NewQueue(t, aws.Memory, declared, options), t: t, aws: aws, declared: declared}
	// A list that is shuffled may have come in the declared order by chance, and is then still to be learnt.
	run.restless = s.Restless || s.Shuffle
	run.Annotate(ackAnnotation, s.AckIgnores)

	creates, start := 0, time.Now()
	for i, step := range s.Steps {
		run.where, run.taken = fmt.Sprint("after step ", i+1), len(aws.taken)
		run.act(step)
		if restarts {
			run.Restart()
		}
		cost := run.reconcile(step)
		creates += cost.Creates
		run.check(step, cost)
		if t.Failed() {
			for _, state := range aws.past {
				t.Logf("from %v AWS had %s", state.since.Sub(start), encode(state.fields))
			}
			t.Log("annotations: ", run.Stored.GetAnnotations(), "\nconditions: ", encode(run.Resource().Conditions()))
			return
		}
	}
	assert.Equal(t, map[bool]int{true: 1, false: 0}[s.Found == nil], creates, "Creates")
}

// act makes all of a step's changes to the resource in one commit.
func (r *telling) act(step storyStep) {
	if step.Outsider != nil {
		r.aws.set(step.Outsider)
		r.Wake()
	}
	r.aws.fails = step.Fails
	r.aws.busy += step.Busy
	r.aws.waits += step.Waits
	r.aws.stale += step.Stale
	change(r.t, r.aws, r.declared, step.Declare)
	r.Edit(func(stored client.Object) {
		change(r.t, r.aws, stored, step.Declare)
		switch {
		case step.Save:
			r.saved = maps.Clone(stored.GetAnnotations())
		case step.Restore:
			stored.SetAnnotations(maps.Clone(r.saved))
		case step.Forget:
			forgetRecord(stored)
		}
		if step.Rules != nil {
			setRules(stored, *step.Rules)
		}
	})
}

// forgetRecord removes the annotations that the controller wrote.
func forgetRecord(o client.Object) {
	maps.DeleteFunc(o.GetAnnotations(), func(key, _ string) bool { return key != ignore.Annotation && key != ackAnnotation })
}

func setRules(o client.Object, rules string) {
	annotations := map[string]string{}
	maps.Copy(annotations, o.GetAnnotations())
	if annotations[ignore.Annotation] = rules; rules == "" {
		delete(annotations, ignore.Annotation)
	}
	o.SetAnnotations(annotations)
}

func (r *telling) reconcile(step storyStep) acktest.Cost {
	r.OnReconciled = func() { assert.False(r.t, step.Unsynced && r.Synced(), "it says Synced %s", r.where) }
	switch {
	case step.Fails != "":
		return r.RunUntil(func() bool { return r.aws.fails == "" })
	case step.Interrupt:
		reads := r.aws.Reads
		return r.RunUntil(func() bool { return r.aws.Reads > reads })
	case step.For > 0:
		return r.RunFor(time.Duration(step.For) * time.Second)
	}
	cost := r.RunFor(time.Duration(step.Days) * 24 * time.Hour).Plus(r.RunUntilIdle())
	assert.True(r.t, r.Synced(), "Synced %s", r.where)
	assertFields(r.t, step.AWS, r.aws.Live, "in AWS, before any resync, "+r.where)

	cost = cost.Plus(r.RunFor(aWhile))
	r.Wake()
	resync := r.RunUntilIdle()
	if !r.restless {
		assert.Zero(r.t, resync.Updates, "Updates in a resync %s", r.where)
	}
	assert.True(r.t, r.Synced(), "Synced in a resync %s", r.where)
	r.checkStoredSpec()

	cost = cost.Plus(resync)
	if !r.restless {
		r.Wake()
		again := r.RunUntilIdle()
		assert.Zero(r.t, again.Updates+again.KubernetesWrites, "a settled resource writes nothing %s: %+v", r.where, again)
	}
	return cost
}

// checkStoredSpec lets AWS's form into a field that no rule touches, where ACK alone would store it too.
func (r *telling) checkStoredSpec() {
	change(r.t, r.aws, r.declared, r.aws.Generates)
	live := fieldsOf(r.t, r.aws.Live)
	for name, stored := range fieldsOf(r.t, r.Stored) {
		if !touches(r.Stored.GetAnnotations()[ignore.Annotation], name) && meaning(stored) == meaning(live[name]) {
			change(r.t, r.aws, r.declared, object{name: stored})
		}
	}
	assert.JSONEq(r.t, acktest.SpecJSON(r.t, r.declared), acktest.SpecJSON(r.t, r.Stored), "the stored spec %s", r.where)
}

// touches reports whether rules name a field, or the whole spec.
func touches(rules, field string) bool {
	pattern := `\bspec($|[^.]|\.` + field + `\b)`
	if field == "tags" || field == "tagging" {
		pattern += `|\btag\(`
	}
	return regexp.MustCompile(pattern).MatchString(rules)
}

func (r *telling) check(step storyStep, cost acktest.Cost) {
	require.NotNil(r.t, r.aws.Live, "the resource in AWS %s", r.where)
	assertFields(r.t, step.AWS, r.aws.Live, "in AWS "+r.where)
	if step.Sent != nil {
		require.Positive(r.t, cost.Updates, "Updates %s", r.where)
		assertFields(r.t, step.Sent, r.aws.Writes[len(r.aws.Writes)-1].Sent, "as sent "+r.where)
	}
	for name, value := range step.Took {
		carries := func(sent client.Object) bool { return meaning(fieldsOf(r.t, sent)[name]) == meaning(value) }
		assert.True(r.t, slices.ContainsFunc(r.aws.taken[r.taken:], carries), "AWS took no write of %s as %v %s", name, value, r.where)
	}
	if step.Updates != nil {
		assert.LessOrEqual(r.t, cost.Updates, *step.Updates, "Updates %s", r.where)
	}
	assert.GreaterOrEqual(r.t, cost.Updates, step.AtLeast, "Updates %s", r.where)
	if step.Advisory != nil {
		assert.Equal(r.t, *step.Advisory, advisoryReason(r.Scenario), "the advisory %s", r.where)
	}
}

func advisoryReason(s *acktest.Scenario) string {
	if advisory := ackcondition.FirstOfType(s.Resource(), ackv1alpha1.ConditionTypeAdvisory); advisory != nil {
		return ptr.Deref(advisory.Reason, "")
	}
	return ""
}
