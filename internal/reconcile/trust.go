package reconcile

import (
	"bytes"
	"context"
	"slices"

	ackcondition "github.com/aws-controllers-k8s/runtime/pkg/condition"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/internal/record"
)

// trusted mends what `kubectl replace`, or applying a saved copy, has done to the stored record, which may be nil.
func (m *manager) trusted(ctx context.Context, stored *record.Record) (known *record.Record, err error) {
	switch {
	case stored == nil:
		if last := m.lastWritten(); last.Creating() {
			known = last
		}
	case isOverwritten(stored, m.pass.declared.MetaObject()):
		if known, err = m.reclaim(ctx); err != nil {
			return nil, err
		}
	default:
		known = stored
	}
	return m.checkCreation(ctx, known)
}

// lastWritten is nil if this process remembers no record of the resource.
func (m *manager) lastWritten() *record.Record {
	text := m.factory.written.get(m.pass.declared)
	if text == "" {
		return nil
	}
	last, _ := record.Parse(text, string(m.pass.declared.MetaObject().GetUID())) // It is of this version.
	return last
}

// reclaim puts the last record that was written in the place of an old one, by which edits that have landed would
// be applied again. It removes the old one first, since a write that changes nothing leaves its owner as it is.
func (m *manager) reclaim(ctx context.Context) (*record.Record, error) {
	last := m.lastWritten()
	m.pass.reclaimed = true
	for _, m.pass.record = range []*record.Record{record.Blank(""), last} {
		if err := m.save(ctx, m.pass.declared); err != nil {
			return nil, err
		}
	}
	return last, nil
}

var (
	recordField = []byte(`"f:` + record.Annotation + `"`)
	// forgottenManagers are the API server's names for writers that it no longer tells apart.
	forgottenManagers = []string{"ancient-changes", "before-first-apply"}
)

// isOverwritten reports whether the stored record is intact, and Kubernetes says that it was last changed by someone
// who does not write the status.
func isOverwritten(stored *record.Record, meta metav1.Object) bool {
	if stored == nil || !stored.ParsedFrom(meta.GetAnnotations()[record.Annotation]) {
		return false
	}
	entries := meta.GetManagedFields()
	isStatus := func(e metav1.ManagedFieldsEntry) bool { return e.Subresource == "status" }
	var isOwned bool
	for _, owner := range entries {
		if owner.FieldsV1 == nil || !bytes.Contains(owner.FieldsV1.Raw, recordField) {
			continue
		}
		if slices.Contains(forgottenManagers, owner.Manager) ||
			slices.ContainsFunc(entries, func(e metav1.ManagedFieldsEntry) bool { return isStatus(e) && e.Manager == owner.Manager }) {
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
	if known, _ := RecordOf(res.MetaObject()); isOverwritten(known, res.MetaObject()) {
		annotate(res, map[string]string{record.Annotation: ""})
	}
}

// checkCreation ends a creation that the status shows to be over.
func (m *manager) checkCreation(ctx context.Context, known *record.Record) (*record.Record, error) {
	res := m.pass.declared
	if !known.Creating() || m.reader == nil {
		return known, nil
	}
	// A resource is not synced until its creation has ended, and no manifest carries the status.
	stored := m.factory.descriptor.EmptyRuntimeObject()
	if err := m.reader.Get(ctx, client.ObjectKeyFromObject(res.RuntimeObject()), stored); err != nil {
		return nil, transient{err}
	}
	synced := ackcondition.Synced(m.factory.descriptor.ResourceFromRuntimeObject(stored))
	if synced != nil && synced.Status == corev1.ConditionTrue && synced.LastTransitionTime != nil && known.BeganBy(synced.LastTransitionTime.Time) {
		// It is stored at once, since a failure of this reconcile would take the proof away.
		m.pass.record = known.AtRest()
		return m.pass.record, m.save(ctx, res)
	}
	return known, nil
}
