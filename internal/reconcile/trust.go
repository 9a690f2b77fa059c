package reconcile

import (
	"bytes"
	"context"
	"slices"
	"strings"

	ackcondition "github.com/aws-controllers-k8s/runtime/pkg/condition"
	ackrtlog "github.com/aws-controllers-k8s/runtime/pkg/runtime/log"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/internal/record"
)

// remembered is the last record of a resource.
type remembered struct {
	count int64
	data  string
	// stored is set if Kubernetes is known to have taken it.
	stored bool
	// settled is the fingerprint of the spec of a resource without rules, once nothing waits for a read.
	settled uint64
}

func (m *manager) remember(stored bool) {
	p := &m.pass
	last := remembered{count: p.store.sealed.Count, data: p.store.sealed.Data, stored: stored}
	if p.rules.Empty() && p.record.Settled() && !p.store.dirty {
		last.settled = p.fingerprint
	}
	if m.factory.records.get(p.base) != last {
		m.factory.records.set(p.base, last)
	}
}

// recall finds the record to go on from: the stored one, or the remembered one where a first rule, a replace or an
// exported manifest has left a worse one. Live is nil if AWS lacks the resource. It reports whether the record is
// one of this version, which has had its chance to take AWS's forms.
func (m *manager) recall(ctx context.Context, live acktypes.AWSResource) (isCurrent bool, err error) {
	p := &m.pass
	s, meta, in := &p.store, p.base.MetaObject(), p.rules.input(p.declared, live, nil)
	uid := string(meta.GetUID())
	stored, err := Open(p.rules.Set, meta, in.Declared, in.Live)
	if err != nil && !p.rules.Empty() {
		return false, err
	}
	_, isMarked := s.annotations[record.Marker]
	s.sealed, s.dirty = record.Split(s.text, uid), isMarked || s.text == "" && hasRecord(meta)

	last := m.factory.records.get(p.base)
	isForeign, isOld := isOverwritten(meta), last.count > s.sealed.Count
	p.reclaimed = stored != nil && (isForeign || isOld && last.stored && s.text != "")
	known := stored
	if isForeign {
		known, s.dirty = nil, true
	}
	if last.data != "" && (known == nil || isOld) {
		s.sealed = record.Sealed{UID: uid, Count: max(last.count, s.sealed.Count), Data: last.data}
		known = unseal(s.sealed, p.rules.Set, in.Declared, in.Live)
	} else if known != nil && s.sealed.Data != "" && !p.rules.Empty() {
		s.opened = known
	}

	isCurrent = known != nil && s.sealed.Data != ""
	if known == nil {
		known = record.Of(uid, m.spec(p.declared))
		if live != nil && !p.rules.Empty() && m.factory.descriptor.IsManaged(p.base) {
			ackrtlog.FromContext(ctx).Info("there is no record of earlier specs, so the present one is the starting point")
		}
	}
	if p.record = known; s.opened != nil {
		m.remember(true)
	}
	return isCurrent, m.checkCreation(ctx)
}

var (
	recordField = []byte(`"f:` + record.Annotation + `"`)
	// trustedManagers are this library's, and the API server's names for writers that it no longer tells apart.
	trustedManagers = []string{fieldManager, "ancient-changes", "before-first-apply"}
)

// isOverwritten reports whether Kubernetes says that this resource's record was last changed by someone else.
// Version 1 wrote it under the name that also writes the status.
func isOverwritten(meta metav1.Object) bool {
	entries, text := meta.GetManagedFields(), meta.GetAnnotations()[record.Annotation]
	if text == "" || record.IsNewer(text) || !strings.Contains(text, string(meta.GetUID())) {
		return false
	}
	isStatus := func(e metav1.ManagedFieldsEntry) bool { return e.Subresource == "status" }
	var isOwned bool
	for _, owner := range entries {
		if owner.FieldsV1 == nil || !bytes.Contains(owner.FieldsV1.Raw, recordField) {
			continue
		}
		writesStatus := slices.ContainsFunc(entries, func(e metav1.ManagedFieldsEntry) bool { return isStatus(e) && e.Manager == owner.Manager })
		if writesStatus || slices.Contains(trustedManagers, owner.Manager) {
			return false
		}
		isOwned = true
	}
	return isOwned && slices.ContainsFunc(entries, isStatus)
}

// Preview does to a resource, in memory, what a reconcile does before it reads AWS.
func (k *Kind) Preview(res acktypes.AWSResource) {
	rules, _ := k.RulesFor(res) // Under invalid rules nothing is written.
	rules.overruleACK(res)
	if isOverwritten(res.MetaObject()) {
		annotate(res, map[string]string{record.Annotation: ""})
	}
}

// checkCreation ends a creation that the status shows to be over: a resource with rules is not synced until then,
// and no manifest carries the status.
func (m *manager) checkCreation(ctx context.Context) error {
	p := &m.pass
	if !p.record.Creating() || p.rules.Empty() || m.reader == nil {
		return nil
	}
	stored := m.factory.descriptor.EmptyRuntimeObject()
	if err := m.reader.Get(ctx, client.ObjectKeyFromObject(p.base.RuntimeObject()), stored); err != nil {
		return transient{err}
	}
	synced := ackcondition.Synced(m.factory.descriptor.ResourceFromRuntimeObject(stored))
	if synced == nil || synced.Status != corev1.ConditionTrue || synced.LastTransitionTime == nil {
		return nil
	}
	// Conditions have whole seconds. One from the second in which the creation began may be of the resource that
	// was deleted just before.
	if synced.LastTransitionTime.Unix() > p.record.Began.Unix() {
		m.report(record.CreationOver{})
	}
	return nil
}
