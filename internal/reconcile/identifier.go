package reconcile

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"k8s.io/client-go/util/retry"

	"github.com/ack-ignore/ackignore/internal/value"
)

var identifierName = regexp.MustCompile(`^(.*?)(?:id|identifier|arn|name)$`)

// keepIdentifiers stores what Create has put into the spec for finding the resource again, where a rule took it out
// of the result. It writes by itself, because under that rule the runtime would find nothing to store.
func (m *manager) keepIdentifiers(ctx context.Context, answer, result acktypes.AWSResource) (acktypes.AWSResource, error) {
	if ackcompare.IsNil(answer) || answer == result {
		return result, nil
	}
	spec := func(res acktypes.AWSResource) value.Value { return m.pass.rules.Spec(value.Of(res.RuntimeObject())) }
	generated := map[string]string{}
	for _, k := range spec(answer).Keys() {
		if v := spec(answer).Get(k); v.Kind() == value.Text && !spec(result).Get(k).Exists() && m.isIdentifier(k) {
			generated[k.Name] = v.Text()
			for _, res := range []acktypes.AWSResource{result, m.pass.base, m.pass.declared} {
				copyField(k.Field.GoName, answer, res)
			}
		}
	}
	if len(generated) == 0 {
		return result, nil
	}
	// No later reconcile can make up for this write.
	err := retry.OnError(retry.DefaultBackoff, func(error) bool { return true }, func() error { return m.patch(ctx, map[string]any{"spec": generated}) })
	if err != nil {
		return result, fmt.Errorf("the resource was created, but its identifier cannot be stored: %w", err)
	}
	return result, nil
}

// isIdentifier goes by the name, as in id or workspaceID of a Workspace, and by what adoption fills in.
func (m *manager) isIdentifier(k value.Key) bool {
	descriptor := m.factory.descriptor
	if name := identifierName.FindStringSubmatch(strings.ToLower(k.Name)); name != nil &&
		strings.HasSuffix(strings.ToLower(descriptor.GroupVersionKind().Kind), name[1]) {
		return true
	}
	probe, fields := descriptor.EmptyRuntimeObject(), map[string]string{"arn": "?"}
	for _, part := range value.Of(probe).Shape().Keys {
		if slices.Contains([]string{"spec", "status"}, part.Name) {
			for _, name := range part.Field.Shape.Names() {
				fields[name] = "?"
			}
		}
	}
	_ = descriptor.ResourceFromRuntimeObject(probe).PopulateResourceFromAnnotation(fields) // What it could not fill is no identifier.
	return m.pass.rules.Spec(value.Of(probe)).Get(k).Exists()
}
