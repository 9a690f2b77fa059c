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
	"github.com/ack-ignore/ackignore/internal/reconcile"
	"github.com/ack-ignore/ackignore/internal/report"
	"github.com/ack-ignore/ackignore/internal/rulefile"
	"github.com/ack-ignore/ackignore/internal/ruleset"
)

// Differ compares manifests.
type Differ struct {
	Catalog *crd.Catalog
	// RuleFile is the path of one, or empty.
	RuleFile string
	// Previous holds the manifests that were applied before. Each takes the place of its resource's record.
	Previous []manifest.Object
}

// Compare compares each live object with the declared one of its kind, namespace and name. One on
// each side are a pair whatever their names. A declared ACK resource without a live one would be created.
func (d Differ) Compare(ctx context.Context, declared, live []manifest.Object) (results []report.Resource, err error) {
	pairs, err := pairUp(declared, live)
	if err == nil {
		err = addPrevious(pairs, d.Previous, len(declared) == 1)
	}
	if err != nil {
		return nil, err
	}
	sets, kinds, err := d.loadRuleFile(ctx)
	if err != nil {
		return nil, err
	}
	for _, p := range pairs {
		var set *rulefile.Set
		if i := slices.IndexFunc(kinds, func(k rulefile.Kind) bool { return k.GroupKind == p.declared.Kind().GroupKind() }); i >= 0 {
			set = sets[i]
		}
		result, err := d.compareOne(ctx, set, p)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", p.declared, err)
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

func (d Differ) compareOne(ctx context.Context, set *rulefile.Set, p pair) (result report.Resource, err error) {
	kind := p.declared.Kind()
	declared, err := d.Catalog.New(ctx, kind)
	if declared == nil {
		return result, cmp.Or(err, errors.New(d.Catalog.Missing(kind)))
	}
	meta, err := decode(p.declared, declared)
	if err != nil {
		return result, fmt.Errorf("in DECLARED: %w", err)
	}
	meta.Namespace = namespaceOf(p.declared)
	var live any
	if p.live != nil {
		if !sameKind(p.declared, *p.live) {
			return result, fmt.Errorf("LIVE is a %s, not a %s", p.live.Kind().GroupKind(), kind.GroupKind())
		}
		live = reflect.New(reflect.TypeOf(declared).Elem()).Interface()
		if _, err := decode(*p.live, live); err != nil {
			return result, fmt.Errorf("in LIVE: %w", err)
		}
		addStatus(live, p.declared, *p.live)
	}

	rules, err := set.RulesFor(declared, meta)
	if err != nil {
		return result, err
	}
	if rules == nil {
		rules = ruleset.Blank(declared)
	}
	known, err := p.record(rules, meta, declared, live)
	if err != nil {
		return result, err
	}
	explained, err := reconcile.Explain(rules, known, declared, live)
	result = report.Resource{
		Group: kind.Group, Kind: kind.Kind, Namespace: p.declared.Namespace(), Name: p.declared.Name(),
		Action: report.None, Unapplied: explained.Unapplied, Coverage: explained.Coverage,
	}
	switch result.Ignored, result.Updated = explained.Split(); {
	case p.live == nil:
		result.Action = report.Create
	case len(result.Updated) > 0:
		result.Action, result.Sent = report.Update, explained.Sent
	}
	return result, err
}

// addStatus takes the status from the last manifest that has one. Unlike a spec, it may hold what the type does not.
func addStatus(into any, manifests ...manifest.Object) {
	for _, o := range manifests {
		var parts struct {
			Status json.RawMessage `json:"status"`
		}
		if o.Members["status"] == nil {
			continue
		}
		if encoded, err := o.JSON(); err == nil && json.Unmarshal(encoded, &parts) == nil {
			_ = json.Unmarshal(slices.Concat([]byte(`{"status":`), parts.Status, []byte("}")), into) // A bad one only fails to help.
		}
	}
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
