package selective_test

import (
	"testing"
	"testing/synctest"

	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	ackcondition "github.com/aws-controllers-k8s/runtime/pkg/condition"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/stretchr/testify/assert"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/internal/acktest"
	"github.com/ack-ignore/ackignore/pkg/selective"
)

// scenario is a Widget under an open gate.
type scenario struct {
	*acktest.Scenario
	t *testing.T
}

// start takes an empty live spec to mean that AWS does not have the resource.
func start(t *testing.T, rules, declared, live string, options ...selective.Option) scenario {
	acktest.SetGate(t, true)
	return startWith(t, acktest.Options{}, rules, declared, live, options...)
}

func startWith(t *testing.T, controller acktest.Options, rules, declared, live string, options ...selective.Option) scenario {
	aws := memoryWith(t, live)
	return scenario{acktest.NewScenario(t, aws, acktest.Object(t, aws, rules, declared), controller, options...), t}
}

func memoryWith(t *testing.T, live string) *acktest.Memory {
	aws := &acktest.Memory{AWSResourceManagerFactory: acktest.Widgets{Wired: true}}
	if live != "" {
		aws.Live = acktest.Object(t, aws, "", live)
	}
	return aws
}

// queued is a scenario under a work queue, in which time passes at no cost.
type queued struct {
	scenario
	queue *acktest.Queue
}

// inQueue runs a test twice: with every reconcile, and with echoes skipped as in a real controller.
func inQueue(t *testing.T, rules, declared, live string, test func(*testing.T, queued), options ...selective.Option) {
	acktest.SetGate(t, true)
	for name, id := range map[string]bool{"every reconcile": false, "echoes skipped": true} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				aws := memoryWith(t, live)
				q := acktest.NewQueue(t, aws, acktest.Object(t, aws, rules, declared), acktest.Options{ReconcileID: id}, options...)
				test(t, queued{scenario{q.Scenario, t}, q})
			})
		})
	}
}

// rest returns how many Updates it took.
func (q queued) rest() int {
	q.t.Helper()
	return q.queue.RunUntilRest().Updates
}

func (s scenario) declare(yaml string) {
	s.Edit(func(o client.Object) { o.(*acktest.Widget).Spec = s.spec(yaml) })
}

// keep makes AWS store what it is sent in a form of its own.
func (s scenario) keep(form func(*acktest.Widget)) {
	s.AWS.OnCreate = func(desired acktypes.AWSResource) (acktypes.AWSResource, error) {
		s.AWS.Live = acktest.Clone(desired.RuntimeObject())
		form(s.AWS.Live.(*acktest.Widget))
		return desired, nil
	}
	s.AWS.OnUpdate = func(desired, _ acktypes.AWSResource, _ *ackcompare.Delta) (acktypes.AWSResource, error) {
		return s.AWS.OnCreate(desired)
	}
}

func (s scenario) record() string { return s.Stored.GetAnnotations()[applied] }

// advisory returns the reason and the message.
func (s scenario) advisory() string {
	if condition := ackcondition.FirstOfType(s.Resource(), ackv1alpha1.ConditionTypeAdvisory); condition != nil {
		return *condition.Reason + ": " + *condition.Message
	}
	return ""
}

func (s scenario) spec(yaml string) acktest.WidgetSpec {
	return acktest.Object(s.t, s.AWS, "", yaml).(*acktest.Widget).Spec
}

func (s scenario) live() *acktest.WidgetSpec { return &s.AWS.Live.(*acktest.Widget).Spec }

func (s scenario) assertLive(want string) {
	s.t.Helper()
	assert.Equal(s.t, s.spec(want), *s.live(), "in AWS")
}

func (s scenario) assertStored(want string) {
	s.t.Helper()
	assert.Equal(s.t, s.spec(want), s.Stored.(*acktest.Widget).Spec, "stored")
}
