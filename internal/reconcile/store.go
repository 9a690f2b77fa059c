package reconcile

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"

	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/internal/record"
)

// RecordOf returns the record by which a resource is merged. It is nil if there is none, and for a resource that is
// read-only or being deleted. The only error is record.ErrNewer.
func RecordOf(meta metav1.Object) (*record.Record, error) {
	annotations, uid := meta.GetAnnotations(), string(meta.GetUID())
	isSet := func(key string) bool { return strings.EqualFold(annotations[key], "true") }
	switch text, found := annotations[record.Annotation]; {
	case !hasRecord(meta) || meta.GetDeletionTimestamp() != nil || isSet(ackv1alpha1.AnnotationReadOnly):
		return nil, nil
	case !found && annotations[record.Marker] == uid && !isSet(ackv1alpha1.AnnotationAdopted):
		return record.Marked(uid), nil
	default:
		return record.Parse(text, uid)
	}
}

func hasRecord(meta metav1.Object) bool {
	_, recorded := meta.GetAnnotations()[record.Annotation]
	_, marked := meta.GetAnnotations()[record.Marker]
	return recorded || marked
}

// store is what Kubernetes holds of a resource's record.
type store struct {
	// annotations are those that the reconcile began with.
	annotations   map[string]string
	text, version string
	// stray is set while there is a marker, or an empty annotation, to take away.
	stray  bool
	writes int
	// parsed is the record that text is known to stand for.
	parsed *record.Record
}

func newStore(meta metav1.Object) store {
	text := meta.GetAnnotations()[record.Annotation]
	_, marked := meta.GetAnnotations()[record.Marker]
	return store{annotations: meta.GetAnnotations(), text: text, version: meta.GetResourceVersion(), stray: marked || text == "" && hasRecord(meta)}
}

// holds spares a settled resource the encoding of its record.
func (s *store) holds(known *record.Record) {
	if known != nil && known.ParsedFrom(s.text) {
		s.parsed = known
	}
}

// transient is a failure to reach Kubernetes, which is retried with a backoff.
type transient struct{ error }

func (t transient) Unwrap() error { return t.error }

func isTransient(err error) bool {
	_, is := errors.AsType[transient](err)
	return is
}

var errRecordChanged = errors.New("someone changed it meanwhile")

// save stores the record if it has changed, and then shows it on the resources that the runtime goes on with.
func (m *manager) save(ctx context.Context, shown ...acktypes.AWSResource) error {
	s, next := &m.pass.store, m.pass.record
	if next == nil || next == s.parsed && !s.stray {
		return nil
	}
	text, err := next.Text()
	if err != nil {
		return err
	}
	if text != s.text || s.stray {
		m.factory.written.forget(m.pass.declared) // A write that seems to fail may have been made.
		if err := m.write(ctx, text); err != nil {
			return transient{fmt.Errorf("cannot store the %s annotation: %w", record.Annotation, err)}
		}
		s.text, s.parsed, s.stray, s.writes = text, next, false, s.writes+1
		for _, res := range shown {
			if ackcompare.IsNotNil(res) {
				annotate(res, map[string]string{record.Annotation: text, record.Marker: ""})
			}
		}
	}
	if text != "" {
		m.factory.written.set(m.pass.declared, text)
	}
	return nil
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
		if err := m.reader.Get(ctx, client.ObjectKeyFromObject(m.pass.declared.RuntimeObject()), now); err != nil {
			return err
		}
		if now.GetUID() != m.pass.declared.MetaObject().GetUID() || now.GetAnnotations()[record.Annotation] != s.text {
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
	meta, stored := m.pass.declared.MetaObject(), m.factory.descriptor.EmptyRuntimeObject()
	stored.SetNamespace(meta.GetNamespace())
	stored.SetName(meta.GetName())
	if err := writer.Patch(ctx, stored, client.RawPatch(types.MergePatchType, encoded)); err != nil {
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
