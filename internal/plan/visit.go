package plan

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	ackcondition "github.com/aws-controllers-k8s/runtime/pkg/condition"
	ackerr "github.com/aws-controllers-k8s/runtime/pkg/errors"
	ackgates "github.com/aws-controllers-k8s/runtime/pkg/featuregate"
	ackrt "github.com/aws-controllers-k8s/runtime/pkg/runtime"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/ack-ignore/ackignore/internal/report"
)

// visit is what one reconcile has shown. It travels in the reconcile's context.
type visit struct {
	descriptor acktypes.AWSResourceDescriptor
	// adopted, if set, is what the reconcile before adopted, and would have stored the status of.
	adopted acktypes.AWSResource

	// found is the resource as Kubernetes has it, and stored the status that the reconciler would leave.
	found  acktypes.AWSResource
	stored client.Object
	// declared and live are copies from just after ReadOne. latest is the reconciler's own live resource.
	declared, live, latest acktypes.AWSResource
	delta                  *ackcompare.Delta
	// action is empty if the reconciler stopped by itself.
	action       report.Action
	readErr, err error
}

type visitKey struct{}

// visitOf returns a visit that no one reads for a call from outside a reconcile.
func visitOf(ctx context.Context) *visit {
	v, _ := ctx.Value(visitKey{}).(*visit)
	return cmp.Or(v, &visit{})
}

// fetched takes each object that is read from Kubernetes. A reconcile reads its resource first.
func (v *visit) fetched(object client.Object) {
	if v.found != nil || v.descriptor == nil {
		return
	}
	res := v.descriptor.ResourceFromRuntimeObject(object)
	if v.adopted != nil {
		res.SetStatus(v.adopted)
		v.descriptor.MarkManaged(res)
		v.descriptor.MarkAdopted(res)
	}
	ackcondition.Clear(res) // So that any condition is of this reconcile.
	v.found = res.DeepCopy()
}

func (b batch) visit(ctx context.Context, name types.NamespacedName, adopted acktypes.AWSResource) *visit {
	v := &visit{descriptor: b.Descriptor, adopted: adopted}
	_, v.err = b.reconciler.Reconcile(context.WithValue(ctx, visitKey{}, v), reconcile.Request{NamespacedName: name})
	return v
}

// plan returns false for a resource that has gone since it was listed.
func (b batch) plan(ctx context.Context, name types.NamespacedName) (result report.Resource, exists bool) {
	gvk := b.Descriptor.GroupVersionKind()
	result = report.Resource{Group: gvk.Group, Kind: gvk.Kind, Namespace: name.Namespace, Name: name.Name}
	defer func() {
		if cause := recover(); cause != nil {
			result.Action, result.Error, exists = report.Failed, fmt.Sprint("the controller panicked: ", cause), true
		}
	}()

	v := b.visit(ctx, name, nil)
	if v.found == nil && v.err == nil {
		return result, false
	}
	result.Adopt = v.latest != nil && ackrt.IsAdopted(v.latest) && !ackrt.IsAdopted(v.found)
	if result.Adopt && v.action == "" { // Under adopt-or-create the next reconcile is the one that compares.
		v = b.visit(ctx, name, v.live)
	}
	if err := b.judge(v, &result); err != nil {
		result.Action, result.Error = report.Failed, err.Error()
	}
	return result, true
}

func (b batch) judge(v *visit, result *report.Resource) error {
	if v.found == nil {
		return cmp.Or(v.err, errors.New("it has gone from Kubernetes"))
	}
	if v.found.IsBeingDeleted() { // Rules do not hold up a deletion.
		if result.Action = cmp.Or(v.action, report.Release); v.action == "" {
			return v.obstacle()
		}
		return nil
	}
	if _, err := b.Explain(v.found, nil); err != nil {
		return err
	}
	result.Action, result.ReadOnly = cmp.Or(v.action, report.None), v.action == "" && ackrt.IsReadOnly(v.found)
	if v.action == "" && (!result.ReadOnly || v.live == nil || v.terminal()) {
		return cmp.Or(v.obstacle(), errors.New("the reconciler stopped before it compared the resource"))
	}
	if v.live == nil || result.Adopt && v.adopted == nil { // Under adopt, the live spec replaces the declared one.
		return nil
	}

	explained, err := b.Explain(v.declared, v.live)
	if err != nil && v.action == report.Update {
		return fmt.Errorf("nothing would be written: %w", err)
	}
	if b.gates.IsEnabled(ackgates.IgnoreFieldDrift) {
		coverByACKAnnotation(&explained, v.declared)
	}
	ignored, uncovered := explained.Split()
	result.Ignored, result.Unapplied, result.Coverage = ignored, explained.Unapplied, explained.Coverage
	if v.action == report.Update {
		result.Updated = minded(uncovered, v.delta, v.declared.RuntimeObject())
	}
	return nil
}

func (v *visit) conditions() []*ackv1alpha1.Condition {
	if v.stored == nil {
		return nil
	}
	return v.descriptor.ResourceFromRuntimeObject(v.stored).Conditions()
}

func (v *visit) terminal() bool {
	return v.explanationOf(ackv1alpha1.ConditionTypeTerminal, corev1.ConditionTrue) != ""
}

// obstacle says why the reconciler stopped. It keeps terminal errors and requeues to its conditions.
func (v *visit) obstacle() error {
	if v.err != nil {
		return v.err
	}
	if v.readErr != nil && !errors.Is(v.readErr, ackerr.NotFound) && !errors.Is(v.readErr, ackerr.Terminal) && v.readErr.Error() != "" {
		return v.readErr
	}
	text := cmp.Or(
		v.explanationOf(ackv1alpha1.ConditionTypeTerminal, corev1.ConditionTrue),
		v.explanationOf(ackv1alpha1.ConditionTypeRecoverable, corev1.ConditionTrue),
		v.explanationOf(ackv1alpha1.ConditionTypeResourceSynced, corev1.ConditionFalse),
		v.explanationOf(ackv1alpha1.ConditionTypeResourceSynced, corev1.ConditionUnknown),
	)
	if text == "" {
		return nil
	}
	return errors.New(text)
}

func (v *visit) explanationOf(conditionType ackv1alpha1.ConditionType, status corev1.ConditionStatus) string {
	for _, c := range v.conditions() {
		if c.Type == conditionType && c.Status == status {
			return strings.Trim(ptr.Deref(c.Message, "")+": "+ptr.Deref(c.Reason, ""), ": ")
		}
	}
	return ""
}
