package reconcile

import (
	ackrt "github.com/aws-controllers-k8s/runtime/pkg/runtime"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"

	"github.com/ack-ignore/ackignore/internal/merge"
	"github.com/ack-ignore/ackignore/internal/record"
	"github.com/ack-ignore/ackignore/internal/value"
)

// adopt starts the record afresh. Only the adopt policy fills the spec.
func (m *manager) adopt(live acktypes.AWSResource) {
	p := &m.pass
	filled := p.declared
	if policy, _ := ackrt.GetAdoptionPolicy(p.base); policy == ackrt.AdoptionPolicy_Adopt { // The runtime has checked it.
		filled = m.withoutSystemTags(live)
	}
	m.report(record.Adopted{Declared: m.spec(p.declared), Filled: m.spec(filled)})
	p.fingerprint = 0 // The spec that it stands for is about to be replaced.
}

// keepAdopted reports the adopted fields that the user has edited. The controller's own tags are no such edit.
func (m *manager) keepAdopted(live acktypes.AWSResource) {
	p := &m.pass
	var edited []string
	for name, f := range p.record.Fields {
		if !f.Adopted || f.Pending == nil {
			continue
		}
		spec := m.spec(p.declared)
		k := spec.KeyOf(name)
		applied := p.rules.kind.resource(p.declared, p.rules.WithSpec(value.Of(p.declared.RuntimeObject()), spec.With(value.Change{Key: k, Value: f.Applied})))
		if !value.Alike(m.spec(m.withoutSystemTags(applied)).Get(k), m.spec(m.withoutSystemTags(p.declared)).Get(k)) {
			edited = append(edited, name)
		}
	}
	if edited != nil {
		m.report(record.Kept{Reading: merge.Edits(p.rules.input(p.declared, live, p.record)), Names: edited})
	}
}

// withoutSystemTags returns a copy of a resource without the tags that ACK never stores.
func (m *manager) withoutSystemTags(res acktypes.AWSResource) acktypes.AWSResource {
	res = res.DeepCopy()
	m.FilterSystemTags(res, m.factory.systemTags)
	return res
}
