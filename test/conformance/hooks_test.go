package conformance

import (
	"testing"

	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/aws-controllers-k8s/s3-controller/apis/v1alpha1"
	"github.com/aws-controllers-k8s/s3-controller/pkg/resource/bucket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ack-ignore/ackignore/internal/acktest"
	"github.com/ack-ignore/ackignore/pkg/selective"
	"github.com/ack-ignore/ackignore/test/internal/released"
)

// S3's comparison stores the address of a package variable, which its Update takes to mean "delete".
func TestUpdateGetsWhatTheComparisonLastSaw(t *testing.T) {
	acktest.SetGate(t, true)
	for name, options := range map[string][]selective.Option{
		"plain":             nil,
		"with a normaliser": {selective.WithNormalizer(func(*v1alpha1.Bucket) {})},
	} {
		t.Run(name, func(t *testing.T) {
			aws := &acktest.Memory{AWSResourceManagerFactory: released.Factories["Bucket"]}
			aws.Live = acktest.Object(t, aws, "", "{name: b, publicAccessBlock: {blockPublicACLs: true}, tagging: {tagSet: [{key: 'org:a', value: x}]}}")
			aws.OnUpdate = func(desired, _ acktypes.AWSResource, _ *ackcompare.Delta) (acktypes.AWSResource, error) {
				assert.Same(t, &bucket.DefaultPublicBlockAccess, desired.RuntimeObject().(*v1alpha1.Bucket).Spec.PublicAccessBlock)
				return desired.DeepCopy(), nil
			}
			s := acktest.NewScenario(t, aws, acktest.Object(t, aws, "tag(org:*)", "name: b"), acktest.Options{}, options...)
			s.Step()
			require.Len(t, aws.Writes, 1)
			assert.JSONEq(t, `{"name": "b"}`, acktest.SpecJSON(t, s.Stored))
		})
	}
}

func TestOptionalInterfacesAreForwardedWhereTheyExist(t *testing.T) {
	for kind, factory := range released.Factories {
		wrapped, err := selective.Wrap([]acktypes.AWSResourceManagerFactory{factory})
		require.NoError(t, err)
		controller, err := acktest.NewController(wrapped[0], acktest.Options{})
		require.NoError(t, err)
		manager, err := controller.Manager()
		require.NoError(t, err)

		_, ensures := manager.(acktypes.ReferenceEnsurer)
		_, preDeletes := wrapped[0].ResourceDescriptor().(acktypes.AWSResourceDescriptorWithPreDeleteDelta)
		assert.Equal(t, kind == "Bucket", ensures, kind)
		assert.False(t, preDeletes, kind)
	}
}
