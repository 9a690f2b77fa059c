package conformance

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/ack-ignore/ackignore/examples/internal/released"
	"github.com/ack-ignore/ackignore/internal/acktest"
	"github.com/ack-ignore/ackignore/pkg/delta"
)

type testCase struct {
	Name, From, Kind, Rules, Refused string
	Declared, Live                   json.RawMessage
	Sent                             map[string]any
}

func loadCases(t *testing.T) (cases []testCase) {
	for _, file := range []string{"cases.yaml", "edges.yaml"} {
		data, err := os.ReadFile("testdata/" + file)
		require.NoError(t, err)
		var more []testCase
		require.NoError(t, yaml.UnmarshalStrict(data, &more))
		cases = append(cases, more...)
	}
	return cases
}

func (c testCase) objects(t *testing.T) (declared, live client.Object) {
	factory := released.Factories[c.Kind]
	return acktest.Object(t, factory, c.Rules, string(c.Declared)), acktest.Object(t, factory, c.Rules, string(c.Live))
}

// sortLists makes the order of lists free.
func sortLists(value any) any {
	switch value := value.(type) {
	case []any:
		for _, element := range value {
			sortLists(element)
		}
		slices.SortFunc(value, func(a, b any) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
	case map[string]any:
		for _, member := range value {
			sortLists(member)
		}
	}
	return value
}

func TestCases(t *testing.T) {
	acktest.SetGate(t, true)
	for _, c := range loadCases(t) {
		t.Run(c.Name, func(t *testing.T) {
			declared, live := c.objects(t)
			s := acktest.NewScenario(t, &acktest.Memory{AWSResourceManagerFactory: released.Factories[c.Kind], Live: live}, declared, acktest.Options{})
			s.Step()

			message, terminal := s.Condition(ackv1alpha1.ConditionTypeTerminal)
			assert.Equal(t, c.Refused != "", terminal, message)
			assert.Contains(t, message, c.Refused)
			assert.Equal(t, c.Refused == "", s.Synced())
			if c.Sent == nil {
				assert.Empty(t, s.AWS.Writes)
			} else {
				require.Len(t, s.AWS.Writes, 1)
				var sent map[string]any
				require.NoError(t, json.Unmarshal([]byte(acktest.SpecJSON(t, s.AWS.Writes[0].Sent)), &sent))
				for field, want := range c.Sent {
					assert.Equal(t, sortLists(want), sortLists(sent[field]), field)
				}
				s.Step()
				assert.Len(t, s.AWS.Writes, 1, "the resource converges")
			}
			assert.JSONEq(t, acktest.SpecJSON(t, declared), acktest.SpecJSON(t, s.Stored))
		})
	}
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
