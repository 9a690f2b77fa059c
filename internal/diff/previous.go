package diff

import (
	"fmt"
	"reflect"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ack-ignore/ackignore/internal/manifest"
	"github.com/ack-ignore/ackignore/internal/reconcile"
	"github.com/ack-ignore/ackignore/internal/record"
	"github.com/ack-ignore/ackignore/internal/ruleset"
	"github.com/ack-ignore/ackignore/internal/value"
)

// addPrevious gives each pair the earlier manifest of its kind, namespace and name. A lone one belongs to a lone
// declared resource whatever its name.
func addPrevious(pairs []pair, previous []manifest.Object, isLone bool) error {
	if isLone && len(previous) == 1 {
		if want := pairs[0].declared; !sameKind(want, previous[0]) {
			return fmt.Errorf("--previous is a %s, not a %s", previous[0].Kind().GroupKind(), want.Kind().GroupKind())
		}
		pairs[0].previous = &previous[0]
		return nil
	}
	byIdentity := map[identity][]manifest.Object{}
	for _, o := range previous {
		byIdentity[identityOf(o)] = append(byIdentity[identityOf(o)], o)
	}
	for i, p := range pairs {
		found := slices.DeleteFunc(slices.Clone(byIdentity[identityOf(p.declared)]), func(o manifest.Object) bool { return !sameKind(p.declared, o) })
		if len(found) > 1 {
			return fmt.Errorf("--previous holds %s %d times", p.declared, len(found))
		}
		if len(found) == 1 {
			pairs[i].previous = &found[0]
		}
	}
	return nil
}

// record returns the one by which the pair is merged, or nil. Without rules it has no say.
func (p pair) record(rules *ruleset.Set, meta metav1.Object, declared, live any) (*record.Record, error) {
	if p.previous != nil {
		applied := reflect.New(reflect.TypeOf(declared).Elem()).Interface()
		if _, err := decode(*p.previous, applied); err != nil {
			return nil, fmt.Errorf("in --previous: %w", err)
		}
		return record.Of(string(meta.GetUID()), rules.Spec(value.Of(applied))), nil
	}
	if rules.Empty() {
		return nil, nil
	}
	known, err := reconcile.Open(rules, meta, declared, live)
	if err != nil {
		return nil, fmt.Errorf("nothing would be written: %w", err)
	}
	return known, nil
}
