package selective_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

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
	aws := &acktest.Memory{AWSResourceManagerFactory: acktest.Widgets{Wired: true}}
	if live != "" {
		aws.Live = acktest.Object(t, aws, "", live)
	}
	return scenario{acktest.NewScenario(t, aws, acktest.Object(t, aws, rules, declared), controller, options...), t}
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
