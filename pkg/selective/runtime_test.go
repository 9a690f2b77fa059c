package selective_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	ackcondition "github.com/aws-controllers-k8s/runtime/pkg/condition"
	ackcfg "github.com/aws-controllers-k8s/runtime/pkg/config"
	ackerr "github.com/aws-controllers-k8s/runtime/pkg/errors"
	ackmetrics "github.com/aws-controllers-k8s/runtime/pkg/metrics"
	"github.com/aws-controllers-k8s/runtime/pkg/requeue"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/smithy-go"
	"github.com/go-logr/logr"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/cluster"

	"github.com/ack-ignore/ackignore/internal/acktest"
)

// spy stands where the library does, and notes what the runtime calls.
type spy struct {
	*acktest.Memory
	acktypes.AWSResourceManager
	acktypes.AWSResourceDescriptor
	calls  []string
	reader client.Reader
	// beforeRead is given ReadOne's argument, and compared the two sides of each Delta.
	beforeRead func(acktypes.AWSResource)
	compared   func(a, b acktypes.AWSResource)
}

func (s *spy) ResourceDescriptor() acktypes.AWSResourceDescriptor { return s }

func (s *spy) ManagerFor(
	cfg ackcfg.Config, clientConfig aws.Config, log logr.Logger, metrics *ackmetrics.Metrics, reconciler acktypes.Reconciler,
	account ackv1alpha1.AWSAccountID, region ackv1alpha1.AWSRegion, role ackv1alpha1.AWSResourceName,
) (_ acktypes.AWSResourceManager, err error) {
	s.calls = append(s.calls, "ManagerFor")
	s.AWSResourceManager, err = s.Memory.ManagerFor(cfg, clientConfig, log, metrics, reconciler, account, region, role)
	return s, err
}

func (s *spy) ResolveReferences(_ context.Context, reader client.Reader, res acktypes.AWSResource) (acktypes.AWSResource, bool, error) {
	s.calls, s.reader = append(s.calls, "ResolveReferences"), reader
	return res, false, nil
}

func (s *spy) ReadOne(ctx context.Context, res acktypes.AWSResource) (acktypes.AWSResource, error) {
	if s.calls = append(s.calls, "ReadOne"); s.beforeRead != nil {
		s.beforeRead(res)
	}
	return s.AWSResourceManager.ReadOne(ctx, res)
}

func (s *spy) Create(ctx context.Context, res acktypes.AWSResource) (acktypes.AWSResource, error) {
	s.calls = append(s.calls, "Create")
	return s.AWSResourceManager.Create(ctx, res)
}

func (s *spy) Update(ctx context.Context, desired, latest acktypes.AWSResource, delta *ackcompare.Delta) (acktypes.AWSResource, error) {
	s.calls = append(s.calls, "Update")
	return s.AWSResourceManager.Update(ctx, desired, latest, delta)
}

func (s *spy) LateInitialize(_ context.Context, latest acktypes.AWSResource) (acktypes.AWSResource, error) {
	s.calls = append(s.calls, "LateInitialize")
	return latest, nil
}

func (s *spy) Delta(a, b acktypes.AWSResource) *ackcompare.Delta {
	if s.compared != nil {
		s.compared(a, b)
	}
	return s.AWSResourceDescriptor.Delta(a, b)
}

// spyOn stores a Widget, and returns what reconciles it and gives the calls that were made.
func spyOn(t *testing.T, live string) (*spy, *acktest.Controller, *acktest.Widget, func() []string) {
	s := &spy{Memory: &acktest.Memory{AWSResourceManagerFactory: acktest.Widgets{}}, AWSResourceDescriptor: acktest.Widgets{}}
	stored := acktest.Object(t, s, "", "description: ours").(*acktest.Widget)
	if live != "" {
		s.Live = acktest.Object(t, s, "", live)
		s.MarkManaged(s.ResourceFromRuntimeObject(stored))
	}
	c, err := acktest.NewController(s, acktest.Options{})
	require.NoError(t, err)
	require.NoError(t, c.Client.Create(t.Context(), stored))
	return s, c, stored, func() []string {
		s.calls = nil
		_, _ = c.ReconcileObject(t.Context(), stored)
		require.Equal(t, []string{"ManagerFor", "ResolveReferences"}, s.calls[:2])
		return s.calls[2:]
	}
}

// TestTheRuntimesHabits checks the list in internal/reconcile/doc.go.
func TestTheRuntimesHabits(t *testing.T) {
	failure := errors.New("throttled")

	t.Run("the order of calls", func(t *testing.T) {
		s, c, stored, reconcile := spyOn(t, "")
		assert.Equal(t, []string{"ReadOne", "Create", "ReadOne", "LateInitialize"}, reconcile())
		assert.Equal(t, []string{"ReadOne", "LateInitialize"}, reconcile())
		s.Live = &acktest.Widget{}
		assert.Equal(t, []string{"ReadOne", "Update", "LateInitialize"}, reconcile())

		for err, want := range map[error][]string{
			failure:                 {"ReadOne", "Create"},
			requeue.Needed(failure): {"ReadOne", "Create"},
			ackerr.WrapPostCreateError(&smithy.GenericAPIError{}): {"ReadOne", "Create", "ReadOne"},
		} {
			s.Live, s.OnCreate = nil, func(desired acktypes.AWSResource) (acktypes.AWSResource, error) {
				s.Live = &acktest.Widget{}
				return desired, err
			}
			assert.Equal(t, want, reconcile())
		}

		stored.Annotations = map[string]string{ackv1alpha1.AnnotationReadOnly: "true"}
		require.NoError(t, c.Client.Update(t.Context(), stored))
		assert.Equal(t, []string{"ReadOne"}, reconcile())
	})

	t.Run("the reader can write", func(t *testing.T) {
		s, c, _, reconcile := spyOn(t, "{}")
		reconcile()
		assert.Same(t, c.Client, s.reader, "it is the manager's API reader")

		server := httptest.NewServer(http.NotFoundHandler())
		defer server.Close()
		ofManager, err := cluster.New(&rest.Config{Host: server.URL})
		require.NoError(t, err)
		assert.Implements(t, (*client.Writer)(nil), ofManager.GetAPIReader())
	})

	t.Run("ReadOne's argument is the base of the patch", func(t *testing.T) {
		for _, live := range []string{"", "description: theirs"} {
			s, _, stored, reconcile := spyOn(t, live)
			s.beforeRead = func(res acktypes.AWSResource) {
				res.MetaObject().SetAnnotations(map[string]string{"in": "memory"})
				res.RuntimeObject().(*acktest.Widget).Spec.Version = new("in memory")
			}
			s.compared = func(a, b acktypes.AWSResource) {
				assert.Contains(t, a.MetaObject().GetAnnotations(), "in")
				assert.Contains(t, b.MetaObject().GetAnnotations(), "in")
			}
			s.OnCreate = func(desired acktypes.AWSResource) (acktypes.AWSResource, error) {
				desired.RuntimeObject().(*acktest.Widget).Spec.Policies = []string{"answered"}
				s.Live, s.compared = acktest.Clone(desired.RuntimeObject()), nil
				return desired, nil
			}
			s.OnUpdate = func(desired, _ acktypes.AWSResource, _ *ackcompare.Delta) (acktypes.AWSResource, error) {
				return s.OnCreate(desired)
			}
			reconcile()
			assert.Equal(t, acktest.WidgetSpec{Description: new("ours"), Policies: []string{"answered"}}, stored.Spec)
			assert.Empty(t, stored.Annotations)
		}
	})

	t.Run("after a requeue only the status is stored", func(t *testing.T) {
		s, _, stored, reconcile := spyOn(t, "{}")
		s.OnUpdate = func(desired, _ acktypes.AWSResource, _ *ackcompare.Delta) (acktypes.AWSResource, error) {
			desired.MetaObject().SetAnnotations(map[string]string{"in": "memory"})
			ackcondition.SetSynced(desired, corev1.ConditionTrue, nil, nil)
			return desired, requeue.NeededAfter(nil, time.Second)
		}
		assert.Equal(t, []string{"ReadOne", "Update"}, reconcile())
		assert.Empty(t, stored.Annotations)
		assert.Equal(t, corev1.ConditionTrue, ackcondition.Synced(s.ResourceFromRuntimeObject(stored)).Status)
	})

	t.Run("an error beside a nil resource leaves the status alone", func(t *testing.T) {
		s, _, stored, reconcile := spyOn(t, "description: ours")
		reconcile()
		before := acktest.Clone(stored)
		require.NotEmpty(t, before.Status.Conditions)
		s.beforeRead = func(res acktypes.AWSResource) {
			assert.Empty(t, res.Conditions(), "ReadOne is not shown the conditions")
		}
		s.OnRead = func(acktypes.AWSResource) (acktypes.AWSResource, error) {
			return nil, requeue.NeededAfter(nil, time.Second)
		}
		assert.Equal(t, []string{"ReadOne"}, reconcile())
		assert.Equal(t, before, stored)
	})
}
