package reconcile

import (
	"context"
	"slices"
	"strings"
	"time"

	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	"github.com/aws-controllers-k8s/runtime/pkg/requeue"
	ackrt "github.com/aws-controllers-k8s/runtime/pkg/runtime"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"

	"github.com/ack-ignore/ackignore/internal/merge"
	"github.com/ack-ignore/ackignore/internal/record"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/pkg/featuregate"
)

// ReadOne precedes every write, so this is where bad rules stop a reconcile and where the record is written ahead.
func (m *manager) ReadOne(ctx context.Context, res acktypes.AWSResource) (acktypes.AWSResource, error) {
	switch {
	case res.IsBeingDeleted():
		return m.AWSResourceManager.ReadOne(ctx, res)
	case m.pass.created:
		return m.readCreated(ctx, res)
	}
	invalid := m.begin(res)
	if wait, isEcho := m.takeEcho(ctx); isEcho {
		return nil, requeue.NeededAfter(nil, wait)
	}
	if invalid != nil {
		return m.reject(ctx, res, invalid)
	}
	m.pass.rules.overruleACK(res)
	if m.pass.rules.Empty() {
		return m.readUnruled(ctx, res)
	}
	// The spec is taken before the read, which may change its argument.
	if err := m.declare(ctx); err != nil {
		return refuse(res, err)
	}

	latest, err := m.AWSResourceManager.ReadOne(ctx, res)
	if err != nil || ackcompare.IsNil(latest) {
		return latest, err
	}
	if !m.factory.descriptor.IsManaged(res) && m.pass.record != nil {
		if m.pass.record = nil; !ackrt.NeedAdoption(res) {
			return latest, nil
		}
		m.adopt(latest)
	}
	m.observe(ctx, latest, false)
	if err := m.save(ctx, res, latest); err != nil {
		return refuse(latest, err)
	}
	m.pass.latest = m.finish(latest)
	return m.pass.latest, nil
}

// adopt starts the record afresh. What is adopted was not created here, whatever a failed Create has left behind.
func (m *manager) adopt(live acktypes.AWSResource) {
	p := &m.pass
	p.record = record.Blank(string(p.declared.MetaObject().GetUID()))
	if policy, _ := ackrt.GetAdoptionPolicy(p.declared); policy == ackrt.AdoptionPolicy_Adopt { // The runtime has checked it.
		claims := func(res acktypes.AWSResource) []record.Claim {
			return merge.Claims(p.rules.Set, p.record, res.RuntimeObject())
		}
		p.record = p.record.Adopt(claims(p.declared), claims(live), time.Now())
	}
}

// readUnruled takes away a record that has outlived the last rule.
func (m *manager) readUnruled(ctx context.Context, res acktypes.AWSResource) (acktypes.AWSResource, error) {
	m.factory.written.forget(res)
	if hasRecord(res.MetaObject()) && featuregate.Enabled() {
		if known, _ := RecordOf(res.MetaObject()); known != nil { // A newer one is left as it is.
			m.pass.record = record.Blank("")
			if err := m.save(ctx, res); err != nil {
				return refuse(res, err)
			}
		}
	}
	latest, err := m.AWSResourceManager.ReadOne(ctx, res)
	m.pass.record, m.pass.latest = nil, m.finish(latest)
	return m.pass.latest, err
}

// declare sets the record to the stored one, advanced to the present spec.
func (m *manager) declare(ctx context.Context) error {
	res := m.pass.declared
	known, err := RecordOf(res.MetaObject())
	if err != nil || ackrt.IsReadOnly(res) {
		return err
	}
	if known, err = m.trusted(ctx, known); err != nil {
		return err
	}
	m.pass.store.holds(known)
	if known == nil {
		known = record.Blank(string(res.MetaObject().GetUID()))
	}
	m.pass.record = known.Declare(merge.Claims(m.pass.rules.Set, known, res.RuntimeObject()), time.Now())
	return nil
}

// observe lets the record learn from a read, and prepares the advisory. After a write it always looks.
func (m *manager) observe(ctx context.Context, live acktypes.AWSResource, written bool) {
	p := &m.pass
	detail := merge.Surveying
	if p.record != nil && (written || p.record.InFlight() || p.record.Forms() > 0) {
		detail = merge.Advising
	}
	merged := p.rules.merge(p.declared, live, p.record, detail)
	if merged.Err != nil {
		return
	}
	if p.record != nil && (written || p.record.InFlight() || p.record.Forms() != len(merged.Forms())) && m.isSynced(ctx, live) {
		now, before := time.Now(), p.record
		read := m.reading(merged, live)
		// Fewer differences are open once a form is learnt or an edit has moved its place, and that may end a creation.
		if p.record = before.Observe(read, now); p.record.Outruns(before) {
			merged = p.rules.merge(p.declared, live, p.record, merge.Advising)
			read = m.reading(merged, live)
			p.record = p.record.Observe(read, now)
		}
		p.unfinished = written && p.record.Watching(read, now)
	}
	m.advise(ctx, merged)
}

// reading asks the controller which differences it minds. Its comparison may change what it is given.
func (m *manager) reading(merged merge.Result, live acktypes.AWSResource) record.Reading {
	p := &m.pass
	declared := p.declared.DeepCopy()
	declared.SetStatus(live.DeepCopy())
	delta := p.rules.compare(p.rules.prepareToCompare(declared, live.DeepCopy(), p.record), m.factory.Kind.Descriptor.Delta)
	return merged.Reading(func(goPath string) bool { return minds(delta, goPath) })
}

// overruleACK takes the enforced paths out of ACK's own annotation, in memory, since the runtime applies that itself.
func (r Rules) overruleACK(res acktypes.AWSResource) {
	if r.Set == nil || !r.Root.Reaches(syntax.Enforce) || !ackrt.HasIgnoreFieldDrift(res) {
		return
	}
	allowed := slices.DeleteFunc(ackrt.IgnoreFieldDriftPaths(res), r.Enforces)
	annotate(res, map[string]string{ackv1alpha1.AnnotationIgnoreFieldDrift: strings.Join(allowed, ",")})
}
