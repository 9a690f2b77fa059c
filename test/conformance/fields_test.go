package conformance

import (
	"reflect"
	"slices"
	"testing"

	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/internal/acktest"
	"github.com/ack-ignore/ackignore/pkg/ignore"
	"github.com/ack-ignore/ackignore/pkg/selective"
	"github.com/ack-ignore/ackignore/test/internal/released"
)

func wrappedDescriptor(t acktest.T, kind string) acktypes.AWSResourceDescriptor {
	wrapped, err := selective.Wrap([]acktypes.AWSResourceManagerFactory{released.Factories[kind]})
	require.NoError(t, err)
	return wrapped[0].ResourceDescriptor()
}

// paths returns where a descriptor finds two objects to differ. Hooks get copies to work on.
func paths(descriptor acktypes.AWSResourceDescriptor, a, b client.Object) (found []string) {
	delta := descriptor.Delta(descriptor.ResourceFromRuntimeObject(acktest.Clone(a)), descriptor.ResourceFromRuntimeObject(acktest.Clone(b)))
	for _, difference := range delta.Differences {
		found = append(found, encode(difference.Path))
	}
	return found
}

func TestEveryFieldCanBeIgnoredAndHidesNothingElse(t *testing.T) {
	acktest.SetGate(t, true)
	for kind := range released.Factories {
		t.Run(kind, func(t *testing.T) {
			m := maker{choose: func(int) int { return 0 }, skip: func(string) bool { return false }}
			full, places := m.make(specType(kind)).(object), placesOf(specType(kind))
			declared, descriptor := build(t, kind, "", full), wrappedDescriptor(t, kind)

			// Each of these differs from the declared spec in one leaf.
			var leaves []place
			var drifted []client.Object
			for _, p := range places {
				isParent := slices.ContainsFunc(places, func(other place) bool { return p.contains(other) && !other.contains(p) })
				if !isParent && (!p.isReference() || !slices.Contains(p.steps, "*")) {
					spec := decode(encode(full))
					parent := p.parents(spec)[0]
					parent[p.name()] = m.other(p, parent[p.name()])
					leaves, drifted = append(leaves, p), append(drifted, build(t, kind, "", spec))
				}
			}

			for _, p := range places {
				rules, err := ignore.Compile(declared, p.String())
				require.NoError(t, err)
				annotated := build(t, kind, p.String(), full)
				for i, leaf := range leaves {
					equal, err := rules.Equal(declared, drifted[i])
					if err != nil || equal != p.contains(leaf) {
						require.Fail(t, "wrong verdict", "ignoring %s with drift at %s: equal is %t, error %v", p, leaf, equal, err)
					}
					// The controller's own verdict is checked near the field, where a mistake would show.
					switch near := reflect.DeepEqual(p.steps[:len(p.steps)-1], leaf.steps[:len(leaf.steps)-1]); {
					case equal:
						assert.Empty(t, paths(descriptor, annotated, drifted[i]), "ignoring %s with drift at %s", p, leaf)
					case near:
						assert.Equal(t, paths(descriptor, declared, drifted[i]), paths(descriptor, annotated, drifted[i]), "ignoring %s with drift at %s", p, leaf)
					}
				}
			}
			t.Logf("%d fields", len(places))
		})
	}
}
