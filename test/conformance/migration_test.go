package conformance

import (
	"maps"
	"os"
	"slices"
	"testing"
	"testing/synctest"

	"github.com/aws-controllers-k8s/iam-controller/apis/v1alpha1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"github.com/ack-ignore/ackignore/internal/acktest"
	"github.com/ack-ignore/ackignore/pkg/ignore"
)

func TestAMarkedResourceIsMigrated(t *testing.T) {
	acktest.SetGate(t, true)
	stored, err := os.ReadFile("testdata/marked-role.yaml")
	require.NoError(t, err)

	for name, c := range map[string]struct {
		copied   bool
		updates  int
		policies []string
	}{
		"it finishes its creation":          {updates: 1, policies: []string{"own", "theirs"}},
		"a copy has no creation of its own": {copied: true, policies: []string{"theirs"}},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				role := &v1alpha1.Role{}
				require.NoError(t, yaml.UnmarshalStrict(stored, role))
				if role.ResourceVersion = ""; c.copied {
					role.UID = "another"
				}
				aws := newService(t, "Role", habits{})
				aws.set(fieldsOf(t, role))
				aws.set(object{"inlinePolicies": object{"theirs": *role.Spec.InlinePolicies["own"]}})
				q := acktest.NewQueue(t, aws.Memory, role, acktest.Options{Account: string(*role.Status.ACKResourceMetadata.OwnerAccountID)})

				assert.Equal(t, c.updates, q.RunUntilRest().Updates)
				assert.Equal(t, c.policies, slices.Sorted(maps.Keys(aws.Live.(*v1alpha1.Role).Spec.InlinePolicies)))
				assert.ElementsMatch(t, []string{ignore.Annotation, applied}, slices.Collect(maps.Keys(q.Stored.GetAnnotations())), "the marker is gone")

				aws.set(object{"inlinePolicies": nil, "description": "theirs"})
				assert.Zero(t, q.RunUntilRest().Updates, "the ignored fields are now anyone's")
				assert.True(t, q.Synced())
				assert.Equal(t, role.Spec, q.Stored.(*v1alpha1.Role).Spec)
			})
		})
	}
}
