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
	// started is set once the runtime has asked for the base, and so will ask for the target next.
	started bool
	// standIn is the object last handed out for both.
	standIn acktypes.AWSResource
}

// expect takes two resources whose specs are equal.
func (p *emptyPatch) expect(base, target acktypes.AWSResource) {
	if reflect.DeepEqual(base.MetaObject(), target.MetaObject()) {
		*p = emptyPatch{base: base, target: target}
	}
}

func (m *manager) ClearResolvedReferences(res acktypes.AWSResource) acktypes.AWSResource {
	switch p := &m.pass.emptyPatch; {
	case p.started:
		p.started = false
		return p.standIn
	case p.base != nil && res == p.base:
		*p = emptyPatch{started: true, standIn: p.target}
		return p.standIn
	default:
		*p = emptyPatch{}
		return m.AWSResourceManager.ClearResolvedReferences(res)
	}
}

func (m *manager) FilterSystemTags(res acktypes.AWSResource, systemTags []string) {
	if standIn := m.pass.emptyPatch.standIn; standIn == nil || res != standIn {
		m.AWSResourceManager.FilterSystemTags(res, systemTags)
	}
}
