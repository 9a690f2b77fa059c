package conformance

import (
	"encoding/json"
	"os"
	"testing"
	"testing/synctest"

	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/ack-ignore/ackignore/internal/acktest"
	"github.com/ack-ignore/ackignore/pkg/delta"
	"github.com/ack-ignore/ackignore/test/internal/released"
)

type testCase struct {
	Name, From, Kind, Rules, Refused string
	Declared, Live                   json.RawMessage
	Sent                             map[string]any
}

// load reads the lists in files of test data.
func load[T any](t *testing.T, files ...string) (all []T) {
	for _, file := range files {
		data, err := os.ReadFile("testdata/" + file)
		require.NoError(t, err)
		var more []T
		require.NoError(t, yaml.UnmarshalStrict(data, &more))
		all = append(all, more...)
	}
	return all
}

func loadCases(t *testing.T) []testCase { return load[testCase](t, "cases.yaml", "edges.yaml") }

func (c testCase) objects(t *testing.T) (declared, live client.Object) {
	factory := released.Factories[c.Kind]
	return identified(acktest.Object(t, factory, c.Rules, string(c.Declared))), identified(acktest.Object(t, factory, c.Rules, string(c.Live)))
}

func TestCases(t *testing.T) {
	acktest.SetGate(t, true)
	for _, c := range loadCases(t) {
		t.Run(c.Name, func(t *testing.T) { synctest.Test(t, c.run) })
	}
}

func (c testCase) run(t *testing.T) {
	declared, live := c.objects(t)
	aws := newService(t, c.Kind, habits{})
	aws.Live = live
	q := acktest.NewQueue(t, aws.Memory, declared, acktest.Options{Account: account})
	cost := q.RunUntilRest()

	message, terminal := q.Condition(ackv1alpha1.ConditionTypeTerminal)
	assert.Equal(t, c.Refused != "", terminal, message)
	assert.Contains(t, message, c.Refused)
	assert.Equal(t, c.Refused == "", q.Synced())
	if c.Sent == nil {
		assert.Empty(t, aws.Writes)
	} else {
		require.Equal(t, 1, cost.Updates)
		assertFields(t, c.Sent, aws.Writes[0].Sent, "as sent")
	}
	assert.JSONEq(t, acktest.SpecJSON(t, declared), acktest.SpecJSON(t, q.Stored))
}

// wired gives a released comparison the line that `ackignore wire` adds.
type wired struct{ acktypes.AWSResourceDescriptor }

func (w wired) Delta(a, b acktypes.AWSResource) *ackcompare.Delta {
	d := w.AWSResourceDescriptor.Delta(a, b)
	delta.Filter(d, a, b, w.Delta)
	return d
}

func TestCasesUnderFilterAlone(t *testing.T) {
	acktest.SetGate(t, true)
	for _, c := range loadCases(t) {
		t.Run(c.Name, func(t *testing.T) {
			descriptor := wired{released.Factories[c.Kind].ResourceDescriptor()}
			declared, live := c.objects(t)
			d := descriptor.Delta(descriptor.ResourceFromRuntimeObject(declared), descriptor.ResourceFromRuntimeObject(live))
			assert.Equal(t, c.Sent != nil || c.Refused != "", d.DifferentAt("Spec"))
		})
	}
}
