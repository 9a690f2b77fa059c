package drift

import (
	ackrt "github.com/aws-controllers-k8s/runtime/pkg/runtime"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
)

// CreationMarker is the annotation that stays on a resource until all its declared values have
// reached AWS. Its value is the resource's UID, so that a copy of the manifest does not inherit it.
const CreationMarker = "services.k8s.aws/ignore-fields-creating"

// IsBeingCreated reports whether declared values still win over ignored live ones.
func IsBeingCreated(res acktypes.AWSResource) bool {
	meta := res.MetaObject()
	uid, marked := meta.GetAnnotations()[CreationMarker]
	return marked && uid == string(meta.GetUID()) && !res.IsBeingDeleted() && !ackrt.IsAdopted(res)
}
