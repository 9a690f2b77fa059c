package acktest

import (
	"context"
	"encoding/json"
	"reflect"
	"slices"

	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	ackcfg "github.com/aws-controllers-k8s/runtime/pkg/config"
	ackmetrics "github.com/aws-controllers-k8s/runtime/pkg/metrics"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/go-logr/logr"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	ignoredelta "github.com/ack-ignore/ackignore/pkg/delta"
)

// Widget is a made-up kind, for the habits of controllers that the released ones here do not have.
type Widget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              WidgetSpec   `json:"spec"`
	Status            WidgetStatus `json:"status"`
}

// WidgetSpec is compared exactly, except that Version is compared with the status, and references to Secrets are not.
type WidgetSpec struct {
	Description *string      `json:"description,omitempty"`
	Version     *string      `json:"version,omitempty"`
	Protected   *bool        `json:"protected,omitempty"`
	Policies    []string     `json:"policies,omitempty"`
	Parts       []WidgetPart `json:"parts,omitempty"`
	// These have the names of fields that the catalogue knows, for when Widget passes for their kinds.
	SecretString       *ackv1alpha1.SecretKeyReference `json:"secretString,omitempty"`
	MasterUserPassword *ackv1alpha1.SecretKeyReference `json:"masterUserPassword,omitempty"`
	AllocatedStorage   *int64                          `json:"allocatedStorage,omitempty"`
	ReleaseVersion     *string                         `json:"releaseVersion,omitempty"`
	Value              *string                         `json:"value,omitempty"`
	VPC                *WidgetVPC                      `json:"vpc,omitempty"`
	VPCs               []*WidgetVPC                    `json:"vpcs,omitempty"`
}

// WidgetVPC is compared as a hosted zone's is: a declared vpc with AWS's vpcs, and those only if they are declared.
type WidgetVPC struct {
	ID string `json:"vpcID,omitempty"`
}

// WidgetPart has no member that plainly identifies it, unless it is given a name.
type WidgetPart struct {
	Name   string `json:"name,omitempty"`
	Zone   string `json:"zone,omitempty"`
	Size   int    `json:"size,omitempty"`
	Weight int    `json:"weight,omitempty"`
}

// WidgetStatus makes the comparison invent the path Spec.ForceRecovery while Broken is set.
type WidgetStatus struct {
	Conditions     []*ackv1alpha1.Condition `json:"conditions"`
	RunningVersion string                   `json:"runningVersion,omitempty"`
	Broken         bool                     `json:"broken,omitempty"`
}

// LastPassword is the annotation with which MasterUserPassword is compared, if it is there, as RDS does.
const LastPassword = "test.services.k8s.aws/last-applied-secret-reference"

// PasswordName is that of the Secret that MasterUserPassword refers to, or empty.
func (w *Widget) PasswordName() string {
	if w.Spec.MasterUserPassword == nil {
		return ""
	}
	return w.Spec.MasterUserPassword.Name
}

// DeepCopyObject goes through JSON, to stay short.
func (w *Widget) DeepCopyObject() runtime.Object {
	var copied Widget
	encoded, err := json.Marshal(w)
	utilruntime.Must(err)
	utilruntime.Must(json.Unmarshal(encoded, &copied))
	return &copied
}

type resource struct {
	acktypes.AWSResource
	acktypes.AWSResourceIdentifiers
	ko *Widget
}

func (r *resource) Identifiers() acktypes.AWSResourceIdentifiers         { return r }
func (*resource) OwnerAccountID() *ackv1alpha1.AWSAccountID              { return nil }
func (*resource) Region() *ackv1alpha1.AWSRegion                         { return nil }
func (r *resource) IsBeingDeleted() bool                                 { return r.ko.DeletionTimestamp != nil }
func (r *resource) RuntimeObject() client.Object                         { return r.ko }
func (r *resource) MetaObject() metav1.Object                            { return &r.ko.ObjectMeta }
func (r *resource) Conditions() []*ackv1alpha1.Condition                 { return r.ko.Status.Conditions }
func (r *resource) ReplaceConditions(all []*ackv1alpha1.Condition)       { r.ko.Status.Conditions = all }
func (r *resource) SetStatus(from acktypes.AWSResource)                  { r.ko.Status = from.(*resource).ko.Status }
func (r *resource) DeepCopy() acktypes.AWSResource                       { return &resource{ko: Clone(r.ko)} }
func (*resource) PopulateResourceFromAnnotation(map[string]string) error { return nil }

func compareWidgets(a, b *resource) *ackcompare.Delta {
	delta := ackcompare.NewDelta()
	if b.ko.Status.Broken {
		delta.Add("Spec.ForceRecovery", false, true)
	}
	if running := b.ko.Status.RunningVersion; running != "" && a.ko.Spec.Version != nil && *a.ko.Spec.Version != running {
		delta.Add("Spec.Version", a.ko.Spec.Version, running)
	}
	for _, name := range []string{"Description", "AllocatedStorage", "ReleaseVersion", "Value", "VPC"} {
		if want, have := Spec(a.ko).FieldByName(name).Interface(), Spec(b.ko).FieldByName(name).Interface(); !reflect.DeepEqual(want, have) {
			delta.Add("Spec."+name, want, have)
		}
	}
	if vpc := a.ko.Spec.VPC; vpc != nil && !reflect.DeepEqual([]*WidgetVPC{vpc}, b.ko.Spec.VPCs) {
		delta.Add("Spec.VPC", vpc, b.ko.Spec.VPCs)
	}
	if a.ko.Spec.VPCs != nil && !reflect.DeepEqual(a.ko.Spec.VPCs, b.ko.Spec.VPCs) {
		delta.Add("Spec.VPCs", a.ko.Spec.VPCs, b.ko.Spec.VPCs)
	}
	if last, tracks := a.ko.Annotations[LastPassword]; tracks && last != a.ko.PasswordName() {
		delta.Add("Spec.MasterUserPassword", a.ko.PasswordName(), last)
	}
	if !slices.Equal(a.ko.Spec.Policies, b.ko.Spec.Policies) {
		delta.Add("Spec.Policies", a.ko.Spec.Policies, b.ko.Spec.Policies)
	}
	if !slices.Equal(a.ko.Spec.Parts, b.ko.Spec.Parts) {
		delta.Add("Spec.Parts", a.ko.Spec.Parts, b.ko.Spec.Parts)
	}
	return delta
}

// newResourceDelta has the shape of a generated function after `ackignore wire`.
func newResourceDelta(a, b *resource) *ackcompare.Delta {
	delta := compareWidgets(a, b)
	ignoredelta.Filter(delta, a, b, newResourceDelta)
	return delta
}

// Widgets is the factory and the descriptor of Widget. Put it in a Memory.
type Widgets struct {
	// Wired makes the comparison call Filter.
	Wired bool
	// Kind lets Widget pass for another kind. The last that was wrapped counts.
	Kind schema.GroupVersionKind
}

const widgetFinalizer = "finalizers.test.services.k8s.aws/Widget"

func (w Widgets) ResourceDescriptor() acktypes.AWSResourceDescriptor { return w }
func (Widgets) IsAdoptable() bool                                    { return true }
func (Widgets) RequeueOnSuccessSeconds() int                         { return 0 }
func (Widgets) EmptyRuntimeObject() client.Object                    { return &Widget{} }

func (w Widgets) GroupVersionKind() schema.GroupVersionKind {
	if !w.Kind.Empty() {
		return w.Kind
	}
	return schema.GroupVersionKind{Group: "test.services.k8s.aws", Version: "v1alpha1", Kind: "Widget"}
}

func (Widgets) ResourceFromRuntimeObject(object client.Object) acktypes.AWSResource {
	return &resource{ko: object.(*Widget)}
}

func (w Widgets) Delta(a, b acktypes.AWSResource) *ackcompare.Delta {
	if w.Wired {
		return newResourceDelta(a.(*resource), b.(*resource))
	}
	return compareWidgets(a.(*resource), b.(*resource))
}

// DeltaForPreDelete applies Protected and Description, and leaves the rest as observed.
func (Widgets) DeltaForPreDelete(a, b acktypes.AWSResource) (*ackcompare.Delta, acktypes.AWSResource) {
	delta, desired, merged := ackcompare.NewDelta(), a.(*resource).ko, Clone(b.(*resource).ko)
	for _, name := range []string{"Protected", "Description"} {
		if want, have := Spec(desired).FieldByName(name), Spec(merged).FieldByName(name); !reflect.DeepEqual(want.Interface(), have.Interface()) {
			delta.Add("Spec."+name, want.Interface(), have.Interface())
			have.Set(want)
		}
	}
	return delta, &resource{ko: merged}
}

func (Widgets) IsManaged(res acktypes.AWSResource) bool {
	return controllerutil.ContainsFinalizer(res.RuntimeObject(), widgetFinalizer)
}

func (Widgets) MarkManaged(res acktypes.AWSResource) {
	controllerutil.AddFinalizer(res.RuntimeObject(), widgetFinalizer)
}

func (Widgets) MarkUnmanaged(res acktypes.AWSResource) {
	controllerutil.RemoveFinalizer(res.RuntimeObject(), widgetFinalizer)
}

func (Widgets) MarkAdopted(res acktypes.AWSResource) {
	metav1.SetMetaDataAnnotation(&res.(*resource).ko.ObjectMeta, ackv1alpha1.AnnotationAdopted, "true")
}

func (Widgets) ManagerFor(
	ackcfg.Config, aws.Config, logr.Logger, *ackmetrics.Metrics, acktypes.Reconciler,
	ackv1alpha1.AWSAccountID, ackv1alpha1.AWSRegion, ackv1alpha1.AWSResourceName,
) (acktypes.AWSResourceManager, error) {
	return widgetManager{}, nil
}

// widgetManager has no tags and no references. Memory supplies the calls to AWS.
type widgetManager struct{ acktypes.AWSResourceManager }

func (widgetManager) ClearResolvedReferences(res acktypes.AWSResource) acktypes.AWSResource {
	return res.DeepCopy()
}

func (widgetManager) FilterSystemTags(acktypes.AWSResource, []string) {}

func (widgetManager) EnsureTags(context.Context, acktypes.AWSResource, acktypes.ServiceControllerMetadata) error {
	return nil
}
