package reconcile

import (
	"strings"
	"time"

	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	lru "github.com/hashicorp/golang-lru/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ack-ignore/ackignore/internal/merge"
	"github.com/ack-ignore/ackignore/internal/migrate"
	"github.com/ack-ignore/ackignore/internal/record"
	"github.com/ack-ignore/ackignore/internal/ruleset"
	"github.com/ack-ignore/ackignore/internal/value"
)

// decodedRecords has room for the reconciles that run at once, each of which opens its record several times.
const decodedRecords = 64

type decodedKey struct {
	record.Sealed
	spec *value.Shape
}

var decoded, _ = lru.New[decodedKey, *record.Record](decodedRecords) // It fails only for a size below 1.

// Open returns the record by which a resource is merged, for the controller, the plan and diff alike. It is nil if
// there is none that can be used, and for a resource that is read-only or being deleted. The only error is
// record.ErrNewer. Live is nil if AWS lacks the resource.
func Open(rules *ruleset.Set, meta metav1.Object, declared, live any) (*record.Record, error) {
	annotations, uid := meta.GetAnnotations(), string(meta.GetUID())
	isSet := func(key string) bool { return strings.EqualFold(annotations[key], "true") }
	text, isRecorded := annotations[record.Annotation]
	earlier := migrate.Resource{UID: uid, Rules: rules, Declared: declared, Live: live}
	switch {
	case !hasRecord(meta) || meta.GetDeletionTimestamp() != nil || isSet(ackv1alpha1.AnnotationReadOnly):
		return nil, nil
	case record.IsNewer(text):
		return nil, record.ErrNewer
	case !isRecorded && annotations[record.Marker] == uid && !isSet(ackv1alpha1.AnnotationAdopted):
		return migrate.Marker(earlier, time.Now()), nil
	}
	if sealed := record.Split(text, uid); sealed.Data != "" {
		return unseal(sealed, rules, declared, live), nil
	}
	return migrate.Version1(text, earlier, time.Now()), nil
}

func (r Rules) open(declared, live acktypes.AWSResource) (*record.Record, error) {
	in := r.input(declared, live, nil)
	return Open(r.Set, declared.MetaObject(), in.Declared, in.Live)
}

func unseal(sealed record.Sealed, rules *ruleset.Set, declared, live any) *record.Record {
	key := decodedKey{sealed, rules.Shape}
	known, found := decoded.Get(key)
	if !found {
		known = sealed.Decode(rules.Shape)
		decoded.Add(key, known)
	}
	return merge.Reveal(rules, known, declared, live)
}

func hasRecord(meta metav1.Object) bool {
	_, recorded := meta.GetAnnotations()[record.Annotation]
	_, marked := meta.GetAnnotations()[record.Marker]
	return recorded || marked
}
