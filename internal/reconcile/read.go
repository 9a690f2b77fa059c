package reconcile

import (
	"context"
	"slices"
	"strings"

	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	"github.com/aws-controllers-k8s/runtime/pkg/requeue"
	ackrt "github.com/aws-controllers-k8s/runtime/pkg/runtime"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"

	"github.com/ack-ignore/ackignore/internal/merge"
	"github.com/ack-ignore/ackignore/internal/record"
	"github.com/ack-ignore/ackignore/internal/ruleset"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
	"github.com/ack-ignore/ackignore/internal/witness"
	"github.com/ack-ignore/ackignore/pkg/featuregate"
)

// ReadOne precedes every write, so this is where bad rules stop a reconcile and where the record meets the spec.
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
	p := &m.pass
	if !featuregate.Enabled() || m.isIdle() {
		latest, err := m.AWSResourceManager.ReadOne(ctx, res)
		return m.finish(latest), err
	}

	p.declared = res.DeepCopy()
	watched, calls := witness.Watch(ctx)
	latest, err := m.AWSResourceManager.ReadOne(watched, res)
	p.witnessed = calls.Any()
	if err != nil || ackcompare.IsNil(latest) {
		return latest, err
	}
	if err := m.follow(ctx, latest); err != nil {
		return refuse(latest, err)
	}
	return m.finish(latest), nil
}

// begin takes the one version of the rules that the reconcile goes by.
func (m *manager) begin(res acktypes.AWSResource) error {
	rules, err := m.factory.Kind.RulesFor(res)
	m.pass = pass{base: res, rules: rules, store: newStore(res.MetaObject())}
	if rules.Set == nil {
		m.pass.advisory = closedGateAdvisory(res)
	}
	// Under adopt, what is changed on the argument gets stored.
	if rules.Set != nil && !m.isAdopting() {
		rules.overruleACK(res)
	}
	if rules.Empty() {
		m.pass.rules = m.factory.unruled
	}
	return err
}

func (m *manager) isAdopting() bool {
	return ackrt.NeedAdoption(m.pass.base) && !m.factory.descriptor.IsManaged(m.pass.base)
}

// isIdle reports whether a resource has no rules, and its memory nothing to learn from a read.
func (m *manager) isIdle() bool {
	p := &m.pass
	if !p.rules.Empty() {
		return false
	}
	p.fingerprint = value.Fingerprint(m.spec(p.base)) | 1
	return !hasRecord(p.base.MetaObject()) && m.factory.records.get(p.base).settled == p.fingerprint
}

// follow brings the record up to the spec and to a read.
func (m *manager) follow(ctx context.Context, live acktypes.AWSResource) error {
	p := &m.pass
	isUnmanaged := !m.factory.descriptor.IsManaged(p.base) && !m.isAdopting()
	if ackrt.IsReadOnly(p.base) || isUnmanaged || m.goesWithoutRecord() {
		m.survey(ctx, live)
		return nil
	}
	hadRecord := hasRecord(p.base.MetaObject())
	isCurrent, err := m.recall(ctx, live)
	if err != nil {
		return err
	}
	if m.isAdopting() {
		m.adopt(live)
		m.survey(ctx, live)
		return m.save(ctx, live)
	}

	m.report(record.Declared{Spec: m.spec(p.declared)})
	m.keepAdopted(live)
	// The read of a busy resource may only repeat the spec. What it lacks would be lost to a migration or a release.
	p.store.putOff = hadRecord && (!isCurrent || p.rules.Empty()) && !m.isSynced(ctx, live)
	// A resource that has had no rule has its defaults in the spec.
	if !p.rules.Empty() || hadRecord {
		if !isCurrent {
			m.offerLateInitialize(ctx, live, true)
		}
		if err := m.release(ctx, live); err != nil {
			return err
		}
	}
	m.observe(ctx, live)
	return m.save(ctx, live)
}

// goesWithoutRecord is for a program that calls Sync itself, on an object that Kubernetes does not hold. There is
// nowhere to keep a record then, which only the rules that mean nothing without one have to refuse.
func (m *manager) goesWithoutRecord() bool {
	meta := m.pass.base.MetaObject()
	if m.reader != nil || meta.GetResourceVersion() != "" || hasRecord(meta) {
		return false
	}
	return !m.pass.rules.Root.Reaches(syntax.Sharing | syntax.WriteOnly | syntax.Learn)
}

// observe lets the record judge a read, unless it is settled, and prepares the advisory.
func (m *manager) observe(ctx context.Context, live acktypes.AWSResource) {
	p := &m.pass
	if p.record.Settled() {
		m.survey(ctx, live)
		if !m.hasStirred() {
			return
		}
	}
	m.judge(ctx, p.base, live)
	m.survey(ctx, live)
}

// hasStirred reports whether a field no longer rests whose trial is over.
func (m *manager) hasStirred() bool {
	for name, f := range m.pass.record.Fields {
		rests := func(found merge.Field) bool { return found.Rests && found.Name() == name }
		if f.Trial.IsOver() && !slices.ContainsFunc(m.pass.merged.Fields, rests) {
			return true
		}
	}
	return false
}

// survey finds what the advisory has to say.
func (m *manager) survey(ctx context.Context, live acktypes.AWSResource) {
	p := &m.pass
	if p.rules.Empty() {
		m.factory.reporter.unapplied.set(p.base, 0)
		return
	}
	if p.merged = p.rules.merge(p.base, live, p.record, merge.Advising); p.merged.Err == nil {
		m.advise(ctx)
	}
}

// judge reports a read, which was made for the query. A merge that fails shows nothing.
func (m *manager) judge(ctx context.Context, query, live acktypes.AWSResource) {
	// The creation can end once an edit has landed, and the ignored places then follow the spec.
	const passes = 3
	p, synced := &m.pass, m.isSynced(ctx, live)
	if synced {
		for _, forms := range merge.FormsInRead(p.rules.input(p.declared, live, p.record)) {
			m.report(record.Answered{Forms: forms})
		}
	}
	for range passes {
		reading, ok := p.rules.reading(p.declared, query, live, p.record)
		p.read = &record.Read{Reading: reading, Synced: synced && ok}
		if p.action = m.report(*p.read); !p.action.Again {
			return
		}
	}
}

// reading measures a read against the record. The controller is asked which differences it minds, on copies of
// what the runtime would give it, because its comparison may change them.
func (r Rules) reading(declared, base, live acktypes.AWSResource, known *record.Record) (read record.Reading, ok bool) {
	merged := r.merge(declared, live, known, merge.Judging)
	if merged.Err != nil {
		return read, false
	}
	desired := base.DeepCopy()
	desired.SetStatus(live.DeepCopy())
	p := r.prepareToCompare(desired, live.DeepCopy(), known)
	delta := p.compare(r.kind.Descriptor.Delta)
	if delta != nil {
		// Of an edit that rests and that no read shows, only a hook can tell when it has landed.
		r.drop(delta, func(f *ruleset.Field) bool { return p.Agrees(f) && !p.Field(f).Rests })
		// The runtime takes the paths of its own annotation out of the delta, so no Update comes for them.
		ignoredByACK := ackrt.IgnoreFieldDriftPaths(base)
		delta.Differences = slices.DeleteFunc(delta.Differences, func(d *ackcompare.Difference) bool {
			return slices.ContainsFunc(ignoredByACK, d.Path.ContainsFold)
		})
	}
	read = merged.Reading(func(goPath string) bool { return minds(delta, goPath) })
	if r.kind.Normalize != nil {
		for _, found := range read.Fields {
			for i, e := range found.Edits {
				found.Edits[i].Slight = e.Slight || !e.Ceding // The normaliser may know that AWS shows it.
			}
		}
	}
	return read, true
}

// overruleACK takes the enforced paths out of ACK's own annotation, in memory, since the runtime applies that itself.
func (r Rules) overruleACK(res acktypes.AWSResource) {
	if r.Set == nil || !r.Root.Reaches(syntax.Enforce) || !ackrt.HasIgnoreFieldDrift(res) {
		return
	}
	allowed := slices.DeleteFunc(ackrt.IgnoreFieldDriftPaths(res), r.Enforces)
	annotate(res, map[string]string{ackv1alpha1.AnnotationIgnoreFieldDrift: strings.Join(allowed, ",")})
}
