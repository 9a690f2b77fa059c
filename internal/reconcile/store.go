package reconcile

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"time"

	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/internal/merge"
	"github.com/ack-ignore/ackignore/internal/record"
)

// fieldManager owns the record, whatever the controller's binary is called.
const fieldManager = "ackignore"

// store is what Kubernetes holds of a resource's record.
type store struct {
	// annotations are those that the reconcile began with.
	annotations   map[string]string
	text, version string
	// sealed is the latest record that is stored or remembered, and opened what it stands for.
	sealed record.Sealed
	opened *record.Record
	// dirty is set while Kubernetes holds anything else: a marker, an old copy or an old version.
	dirty bool
	// putOff keeps what is stored as it is, until a read of a synced resource shows what to make of it.
	putOff bool
	writes int
}

func newStore(meta metav1.Object) store {
	return store{annotations: meta.GetAnnotations(), text: meta.GetAnnotations()[record.Annotation], version: meta.GetResourceVersion()}
}

// transient is a failure to reach Kubernetes, which is retried with a backoff.
type transient struct{ error }

func (t transient) Unwrap() error { return t.error }

func isTransient(err error) bool {
	_, is := errors.AsType[transient](err)
	return is
}

var errRecordChanged = errors.New("someone changed it meanwhile")

// save is the one place that stores the record. It then shows it on the resources that the runtime goes on with.
// The record of a resource without rules is only remembered.
func (m *manager) save(ctx context.Context, shown ...acktypes.AWSResource) error {
	p := &m.pass
	s := &p.store
	if isChanged := p.record != s.opened || s.dirty; isChanged && p.record != nil && !s.putOff {
		if err := m.store(ctx); err != nil {
			return err
		}
	}
	if s.writes == 0 {
		return nil
	}
	for _, res := range append(shown, p.base) {
		if ackcompare.IsNotNil(res) {
			annotate(res, map[string]string{record.Annotation: s.text, record.Marker: ""})
		}
	}
	return nil
}

func (m *manager) store(ctx context.Context) error {
	p := &m.pass
	s := &p.store
	data, err := m.encode()
	if err != nil {
		return err
	}
	if data != s.sealed.Data || s.dirty {
		// The count starts from the clock, so that it also rises past a record that was lost.
		s.sealed = record.Sealed{UID: p.record.UID, Count: max(s.sealed.Count+1, time.Now().UnixMilli()), Data: data}
	}
	text := s.sealed.String()
	if p.rules.Empty() {
		text = ""
	}
	// It is remembered first, because a write that seems to fail may have been made.
	m.remember(false)
	if text != s.text && !record.IsNewer(s.text) || s.dirty {
		if err := m.write(ctx, text); err != nil {
			return transient{fmt.Errorf("cannot store the %s annotation: %w", record.Annotation, err)}
		}
		s.text, s.dirty, s.writes = text, false, s.writes+1
	}
	s.opened = p.record
	m.remember(text != "")
	return nil
}

// encode shrinks a record only if it would not fit beside the other annotations.
func (m *manager) encode() (data string, err error) {
	const kubernetesLimit, least, head = 256 << 10, 4 << 10, 128
	p, others := &m.pass, 0
	for key, text := range p.store.annotations {
		if key != record.Annotation {
			others += len(key) + len(text)
		}
	}
	room := max(record.MaxBytes-others, min(least, kubernetesLimit-others)) - head
	for _, shrink := range []bool{false, true} {
		data, err = merge.Conceal(p.rules.Set, p.record, shrink).Encode()
		if err == nil && (len(data) <= room || p.rules.Empty()) {
			return data, nil
		}
	}
	return "", cmp.Or(err, record.ErrTooLarge)
}

// write changes nothing but the two annotations, and only while the record is the one that was read.
func (m *manager) write(ctx context.Context, text string) error {
	s, annotations := &m.pass.store, map[string]*string{record.Annotation: &text, record.Marker: nil}
	if text == "" {
		annotations[record.Annotation] = nil
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		err := m.patch(ctx, map[string]any{"metadata": map[string]any{"resourceVersion": s.version, "annotations": annotations}})
		if !apierrors.IsConflict(err) {
			return err
		}
		now := m.factory.descriptor.EmptyRuntimeObject()
		if err := m.reader.Get(ctx, client.ObjectKeyFromObject(m.pass.base.RuntimeObject()), now); err != nil {
			return err
		}
		if now.GetUID() != m.pass.base.MetaObject().GetUID() || now.GetAnnotations()[record.Annotation] != s.text {
			return errRecordChanged
		}
		s.version = now.GetResourceVersion()
		return err
	})
}

// patch writes through the reader, because the runtime stores only the status after a requeue.
func (m *manager) patch(ctx context.Context, changes map[string]any) error {
	writer, ok := m.reader.(client.Writer)
	if !ok {
		return errors.New("the reconciler's client cannot write")
	}
	encoded, err := json.Marshal(changes)
	if err != nil {
		return err
	}
	meta, stored := m.pass.base.MetaObject(), m.factory.descriptor.EmptyRuntimeObject()
	stored.SetNamespace(meta.GetNamespace())
	stored.SetName(meta.GetName())
	if err := writer.Patch(ctx, stored, client.RawPatch(types.MergePatchType, encoded), client.FieldOwner(fieldManager)); err != nil {
		return err
	}
	m.pass.store.version = stored.GetResourceVersion()
	return nil
}

// annotate sets annotations in memory, and removes those that are empty. It works on a copy of the map, which other
// resources may share.
func annotate(res acktypes.AWSResource, changes map[string]string) {
	annotations := map[string]string{}
	maps.Copy(annotations, res.MetaObject().GetAnnotations())
	for key, text := range changes {
		if annotations[key] = text; text == "" {
			delete(annotations, key)
		}
	}
	res.MetaObject().SetAnnotations(annotations)
}
