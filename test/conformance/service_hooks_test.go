package conformance

import (
	"reflect"
	"slices"
	"strings"

	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/internal/acktest"
	"github.com/ack-ignore/ackignore/test/internal/released"
)

// factoryOf knows the released kinds, and a stand-in for an EKS cluster, whose version moves in steps.
func factoryOf(kind string) acktypes.AWSResourceManagerFactory {
	if kind == "Cluster" {
		return acktest.Widgets{Kind: schema.GroupVersionKind{Group: "eks.services.k8s.aws", Version: "v1alpha1", Kind: kind}}
	}
	return released.Factories[kind]
}

// hooked is a factory whose comparison has the hooks of a service's habits.
type hooked struct {
	acktypes.AWSResourceManagerFactory
	acktypes.AWSResourceDescriptor
	s *service
}

func (h hooked) ResourceDescriptor() acktypes.AWSResourceDescriptor { return h }

func (h hooked) Delta(a, b acktypes.AWSResource) *ackcompare.Delta {
	delta, desired := h.AWSResourceDescriptor.Delta(a, b), fieldsOf(h.s.t, a.RuntimeObject())
	if held := heldInStatus(b.RuntimeObject()); held != nil {
		for _, name := range h.s.habits.Unread {
			if meaning(desired[name]) != meaning(held[name]) && !h.s.differsAt(delta, name) {
				delta.Add("Spec."+h.s.goName(name), desired[name], held[name])
			}
		}
	}
	if name := h.s.overlooked(desired); name != "" {
		delta.Differences = slices.DeleteFunc(delta.Differences, func(d *ackcompare.Difference) bool {
			return d.Path.Contains("Spec." + h.s.goName(name))
		})
	}
	return delta
}

// overlooked returns the field that is neither compared nor sent under a spec, if there is one.
func (s *service) overlooked(spec object) string {
	for name, value := range s.Overlooks.While {
		if meaning(spec[name]) != meaning(value) {
			return ""
		}
	}
	return s.Overlooks.Field
}

// report tells the hooks what AWS holds. Like real ones they have it from the status, so it is as old as the read.
func (s *service) report(latest client.Object, live object) {
	if widget, is := latest.(*acktest.Widget); is {
		widget.Status.RunningVersion, _ = live["version"].(string)
	}
	if s.habits.Unread == nil {
		return
	}
	held := object{}
	for _, name := range s.habits.Unread {
		held[name] = live[name]
	}
	// The ARN is the one string that every kind's status has.
	metadataOf(latest).Set(reflect.ValueOf(&ackv1alpha1.ResourceMetadata{
		ARN: new(ackv1alpha1.AWSResourceName(encode(held))), OwnerAccountID: new(ackv1alpha1.AWSAccountID(account)),
	}))
}

func heldInStatus(o client.Object) object {
	if metadata := metadataOf(o).Interface().(*ackv1alpha1.ResourceMetadata); metadata != nil && metadata.ARN != nil {
		return decode(string(*metadata.ARN))
	}
	return nil
}

func metadataOf(o client.Object) reflect.Value {
	return reflect.ValueOf(o).Elem().FieldByName("Status").FieldByName("ACKResourceMetadata")
}

func (s *service) specFields() []reflect.StructField {
	return slices.Collect(acktest.Spec(s.ResourceDescriptor().EmptyRuntimeObject()).Type().Fields())
}

func jsonNameOf(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return name
}

func (s *service) goName(name string) string {
	fields := s.specFields()
	return fields[slices.IndexFunc(fields, func(f reflect.StructField) bool { return jsonNameOf(f) == name })].Name
}

func (s *service) differsAt(delta *ackcompare.Delta, name string) bool {
	return delta.DifferentAt("Spec." + s.goName(name))
}

// different returns the JSON names of the fields that a delta holds, in the spec's order.
func (s *service) different(delta *ackcompare.Delta) (names []string) {
	for _, field := range s.specFields() {
		if delta.DifferentAt("Spec." + field.Name) {
			names = append(names, jsonNameOf(field))
		}
	}
	return names
}
