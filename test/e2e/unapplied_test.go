//go:build e2e

package e2e

import (
	"encoding/json"
	"testing"

	"github.com/aws-controllers-k8s/sqs-controller/apis/v1alpha1"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ack-ignore/ackignore/test/internal/stack"
)

const unappliedEdits = "ack_unapplied_edits"

// plannedUnapplied returns the fields of the one queue that the plan says have an unapplied edit.
func (w queueWorld) plannedUnapplied() []string {
	p := newPlanner(w.t, example("released"), w.name, forwardTo(w.t, motoURL, nil))
	run := p.run("--service", "sqs", planFlag, planFlag+"-output=json")
	require.Zero(w.t, run.status, run.stdout+run.stderr)
	var plan struct {
		Resources []struct {
			Unapplied []string `json:"unapplied"`
		} `json:"resources"`
	}
	require.NoError(w.t, json.Unmarshal([]byte(run.stdout), &plan))
	require.Len(w.t, plan.Resources, 1)
	return plan.Resources[0].Unapplied
}

// redrivePolicy names a dead-letter queue that an outsider has made.
func (w *world) redrivePolicy() string {
	name := w.name + "-dead"
	must(sqs.NewFromConfig(w.outsider).CreateQueue(w.t.Context(), &sqs.CreateQueueInput{QueueName: &name}))(w)
	return `{"deadLetterTargetArn":"arn:aws:sqs:` + stack.Region + `:123456789012:` + name + `","maxReceiveCount":5}`
}

// The SQS controller sends the attributes that the spec has, and so never the removal of one.
// It is not the access policy here, because moto, unlike SQS, drops a policy that is left out.
func TestAnEditThatAWSDoesNotFollowIsReported(t *testing.T) {
	t.Parallel()
	story := func(rules string) func(*testing.T) {
		return func(t *testing.T) {
			base := startWorld(t, example("released"), "--service", "sqs", gateOn)
			redrive := base.redrivePolicy()
			w := withQueue(base, "jobs", rules, "redrivePolicy: '"+redrive+"'")
			gauge := func() int {
				return int(w.controller.Metric(unappliedEdits + `{group="sqs.services.k8s.aws",kind="Queue"}`))
			}
			w.awaitRest(w.queue)
			w.proxy.takeCalls()
			assert.Zero(t, gauge())

			edit(w.world, w.queue, func(q *v1alpha1.Queue) { q.Spec.RedrivePolicy = nil })
			assert.Contains(t, w.awaitAdvisory(w.queue, "EditNotFollowed"), "spec.redrivePolicy")
			w.awaitRest(w.queue)
			w.assertWrites("SetQueueAttributes", "SetQueueAttributes")
			assert.JSONEq(t, redrive, w.live("RedrivePolicy"))
			assert.Equal(t, 1, gauge())
			assert.Equal(t, []string{"spec.redrivePolicy"}, w.plannedUnapplied())

			w.restart(w.queue)
			assert.Equal(t, 1, gauge(), "after a restart")

			w.outsiderSets("RedrivePolicy", "")
			w.restart(w.queue)
			w.awaitCondition(w.queue, advisory, false)
			assert.Zero(t, gauge(), "once AWS agrees")
			assert.Empty(t, w.plannedUnapplied())
			w.assertWrites()
			assert.Nil(t, w.stored(w.queue).(*v1alpha1.Queue).Spec.RedrivePolicy)
		}
	}
	sideBySide(t, map[string]func(*testing.T){
		"undeclared": story("undeclared(spec.redrivePolicy)"),
		"onchange":   story("onchange(spec.redrivePolicy)"),
		"learn":      story("learn(spec)"),
	})
}
