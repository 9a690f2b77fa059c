// Package diff explains, offline, what rules make of a declared and a live manifest.
package diff

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ack-ignore/ackignore/internal/crd"
	"github.com/ack-ignore/ackignore/internal/manifest"
	"github.com/ack-ignore/ackignore/internal/rulefile"
	"github.com/ack-ignore/ackignore/pkg/ignore"
)

// Result is the comparison of one resource.
type Result struct {
	Resource string
	// Ignored are the differences that rules cover, and Updated the others.
	Ignored, Updated []ignore.Difference
	// Sent is an object with the spec that an Update would carry.
	Sent any
}

// Differ compares manifests. RuleFile is the path of one, or empty.
type Differ struct {
	Catalog  *crd.Catalog
	RuleFile string
}

// Compare compares each live object with the declared one of its kind and name. One on each side are
// a pair whatever their names.
func (d Differ) Compare(ctx context.Context, declared, live []manifest.Object) (results []Result, err error) {
	if len(declared) == 0 || len(live) == 0 {
		return nil, errors.New("DECLARED and LIVE must each hold a resource")
	}
	sets, kinds, err := d.loadRuleFile(ctx)
	if err != nil {
		return nil, err
	}
	byName := map[string][]manifest.Object{}
	for _, o := range declared {
		byName[o.String()] = append(byName[o.String()], o)
	}
	for _, liveObject := range live {
		candidates := byName[liveObject.String()]
		if len(declared) == 1 && len(live) == 1 {
			candidates = declared
		}
		if len(candidates) != 1 {
			return nil, fmt.Errorf("DECLARED must hold %s once, and holds it %d times", liveObject, len(candidates))
		}
		var set *rulefile.Set
		if i := slices.IndexFunc(kinds, func(k rulefile.Kind) bool { return k.GroupKind == candidates[0].Kind().GroupKind() }); i >= 0 {
			set = sets[i]
		}
		result, err := d.compareOne(ctx, set, candidates[0], liveObject)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", candidates[0], err)
		}
		results = append(results, result)
	}
	return results, nil
}

func (d Differ) loadRuleFile(ctx context.Context) (sets []*rulefile.Set, kinds []rulefile.Kind, err error) {
	if d.RuleFile == "" {
		return nil, nil, nil
	}
	if kinds, err = d.Catalog.ACKKinds(ctx); err == nil {
		sets, err = rulefile.Load(d.RuleFile, kinds)
	}
	return sets, kinds, err
}

func (d Differ) compareOne(ctx context.Context, set *rulefile.Set, declaredObject, liveObject manifest.Object) (Result, error) {
	kind := declaredObject.Kind()
	if other := liveObject.Kind(); other.Kind != "" && other.GroupKind() != kind.GroupKind() {
		return Result{}, fmt.Errorf("LIVE is a %s, not a %s", other.GroupKind(), kind.GroupKind())
	}
	declared, err := d.Catalog.New(ctx, kind)
	if declared == nil {
		return Result{}, cmp.Or(err, errors.New(d.Catalog.Missing(kind)))
	}
	live := reflect.New(reflect.TypeOf(declared).Elem()).Interface()
	meta, err := decode(declaredObject, declared)
	if err != nil {
		return Result{}, fmt.Errorf("in DECLARED: %w", err)
	}
	if _, err := decode(liveObject, live); err != nil {
		return Result{}, fmt.Errorf("in LIVE: %w", err)
	}

	meta.Namespace = cmp.Or(meta.Namespace, metav1.NamespaceDefault)
	rules, err := set.RulesFor(declared, meta)
	if err != nil {
		return Result{}, err
	}
	differences, err := rules.Explain(declared, live)
	if err != nil {
		return Result{}, fmt.Errorf("nothing would be written: %w", err)
	}
	merged, err := rules.Merge(declared, live)
	result := Result{Resource: declaredObject.String(), Sent: merged.Desired}
	for _, difference := range differences {
		if len(difference.Rules) > 0 {
			result.Ignored = append(result.Ignored, difference)
		} else {
			result.Updated = append(result.Updated, difference)
		}
	}
	return result, err
}

// decode fills the spec of a value from the catalog, strictly: a dropped field would be a hidden difference.
func decode(o manifest.Object, into any) (*metav1.ObjectMeta, error) {
	var parts struct {
		Metadata metav1.ObjectMeta `json:"metadata"`
		Spec     json.RawMessage   `json:"spec"`
	}
	encoded, err := o.JSON()
	if err == nil {
		err = json.Unmarshal(encoded, &parts)
	}
	if err != nil || parts.Spec == nil {
		return nil, cmp.Or(err, errors.New("there is no spec"))
	}
	decoder := json.NewDecoder(bytes.NewReader(slices.Concat([]byte(`{"spec":`), parts.Spec, []byte("}"))))
	decoder.DisallowUnknownFields()
	decoder.UseNumber()
	return &parts.Metadata, decoder.Decode(into)
}
