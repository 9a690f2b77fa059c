package selective

import (
	"reflect"

	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
)

// emptyPatch spares the runtime the search for a patch where the manager knows that there is none.
//
// After Update and LateInitialize the runtime copies the base and the target, strips both of
// references and system tags, and compares them: in a settled resource, half of a reconcile's work.
// If the two are equal it is handed one object for both, untouched, and finds no difference at once.
type emptyPatch struct {
	base, target acktypes.AWSResource
	// handedOut counts the sides that the runtime has asked for. It asks for the base, then the target.
	handedOut int
}

// expectEmptyPatch takes two resources whose specs are equal.
func (m *manager) expectEmptyPatch(base, target acktypes.AWSResource) {
	if reflect.DeepEqual(base.MetaObject(), target.MetaObject()) {
		m.pass.emptyPatch = &emptyPatch{base: base, target: target}
	}
}

func (m *manager) ClearResolvedReferences(res acktypes.AWSResource) acktypes.AWSResource {
	if p := m.pass.emptyPatch; p != nil {
		if p.handedOut == 0 && res == p.base || p.handedOut == 1 {
			p.handedOut++
			return p.target
		}
		m.pass.emptyPatch = nil
	}
	return m.AWSResourceManager.ClearResolvedReferences(res)
}

func (m *manager) FilterSystemTags(res acktypes.AWSResource, systemTags []string) {
	if p := m.pass.emptyPatch; p == nil || p.handedOut == 0 || res != p.target {
		m.AWSResourceManager.FilterSystemTags(res, systemTags)
	}
}
