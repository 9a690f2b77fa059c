//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/internal/acktest"
)

// A rule keeps AWS's defaults out of the spec. Once it has gone they must be stored, as ACK alone would have done at
// creation, or the controller finds them to differ and sends an Update.
func TestTakingARuleAwayCausesNoWrite(t *testing.T) {
	t.Parallel()
	submitters := map[string]func(w *world, rules string) client.Object{
		"sqs": func(w *world, rules string) client.Object {
			return withQueue(w, "jobs", rules, "visibilityTimeout: '45'").queue
		},
		"iam": func(w *world, rules string) client.Object {
			role := withRole(w).role
			role.Spec.Path, role.Spec.MaxSessionDuration = nil, nil
			setRules[client.Object](rules)(role)
			w.submit(role)
			return role
		},
	}
	stories := map[string]func(*testing.T){}
	for service, submit := range submitters {
		for _, rules := range []string{"learn(spec)", "undeclared(spec)"} {
			stories[service+"/"+rules] = func(t *testing.T) {
				alone := startWorld(t, example("released"), "--service", service)
				ruled := startWorld(t, example("released"), "--service", service, gateOn)
				baseline, subject := submit(alone, ""), submit(ruled, rules)
				ruled.awaitRest(subject)
				ruled.assertAsDeclared(subject, 0)

				edit(ruled, subject, setRules[client.Object](""))
				ruled.awaitRest(subject)
				// A restart stands for the next resync.
				ruled.restart(subject)
				alone.restart(baseline)
				allowed, made := alone.proxy.takeWrites(), ruled.proxy.takeWrites()
				assert.Subset(t, allowed, made)
				assert.LessOrEqual(t, len(made), len(allowed), "%v, against %v with the gate off", made, allowed)
				assert.JSONEq(t, alone.namelessSpec(baseline), ruled.namelessSpec(subject))
				assert.Empty(t, ruled.written(subject))
			}
		}
	}
	sideBySide(t, stories)
}

// namelessSpec is the stored spec without the world's name, so that two worlds can be compared.
func (w *world) namelessSpec(declared client.Object) string {
	return strings.ReplaceAll(acktest.SpecJSON(w.t, w.stored(declared)), w.name, "")
}
