package migrate

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/yaml"

	"github.com/ack-ignore/ackignore/internal/catalogue"
	"github.com/ack-ignore/ackignore/internal/convention"
	"github.com/ack-ignore/ackignore/internal/value"
)

// guess is how version 1 knew a place: by the members that its type has, whatever the kind.
type guess struct {
	// Object lists members of a struct, and List those of a list's elements. Named is the list's field, if that counts.
	Object, List []string
	Named        string
	// Rows holds each by the rest of its path.
	Rows map[string]catalogue.Row
}

var (
	//go:embed identities.yaml
	guessesText []byte
	guesses     = sync.OnceValue(func() (all []guess) {
		utilruntime.Must(yaml.UnmarshalStrict(guessesText, &all)) // The tests read it.
		return all
	})

	// inDocuments is what version 1 knew inside any document but a policy.
	inDocuments = convention.NamedBy("key Key Sid name Name id Id ID arn Arn ARN type Type")
	// pointers point elsewhere, and named an element only in these lists.
	pointers = map[string]string{"targetGroups": "targetGroupARN", "subnetMappings": "subnetID", "associations": "subnetID"}
)

// guessed holds the identities of each spec, since a reconcile opens its record several times.
var guessed sync.Map // *value.Shape to *convention.Facts

// identities returns the facts of a spec that version 1's digests depend on. They must never change.
func identities(spec *value.Shape) *convention.Facts {
	if facts, found := guessed.Load(spec); found {
		return facts.(*convention.Facts)
	}
	g := guesser{}
	g.visit("spec", "spec", spec, nil)
	var places []catalogue.Place
	for path, row := range g {
		places = append(places, catalogue.Place{Path: path, Row: row})
	}
	slices.SortFunc(places, func(a, b catalogue.Place) int { return strings.Compare(a.Path, b.Path) })
	facts, _ := convention.Bind(spec, places)
	guessed.Store(spec, facts)
	return facts
}

// guesser holds the rows by path.
type guesser map[string]catalogue.Row

func (g guesser) visit(path, name string, s *value.Shape, above []*value.Shape) {
	if slices.Contains(above, s) {
		return
	}
	above = append(above, s)
	for _, k := range s.Keys {
		g.visit(path+"."+k.Name, k.Name, k.Field.Shape, above)
	}
	if s.Element != nil {
		g.visit(path+catalogue.Each, name, s.Element, above)
	}
	isList := s.Kind == value.List && s.Element.Kind == value.Struct
	if isList {
		g[path] = catalogue.Row{Names: namesOf(name, s.Element)}
	}
	for _, each := range guesses() {
		fitsList := each.List != nil && isList && (each.Named == "" || each.Named == name) && s.Element.Has(each.List...)
		fitsObject := each.Object != nil && s.Has(each.Object...)
		for rest, row := range each.Rows {
			if fitsList || fitsObject {
				row.Names = g[path+rest].Names
				g[path+rest] = row
			}
		}
	}
	// WAF's choices: an object of objects, of which it has one.
	isChoice := s.Has("allow", "block") || s.Has("count", "none") || s.Has("queryString", "uriPath")
	if isChoice && !slices.ContainsFunc(s.Keys, func(k value.Key) bool { return k.Field.Shape.Kind.IsLeaf() }) {
		g[path] = catalogue.Row{Traits: catalogue.Traits{OneOf: true}}
	}
}

// namesOf lists the members that version 1 took for an element's own name, such as the indexName of one of the
// globalSecondaryIndexes.
func namesOf(list string, element *value.Shape) []string {
	names := []string{"key", "name", "id", "arn", pointers[list]}
	for _, k := range element.Keys {
		stem := strings.TrimSuffix(strings.TrimSuffix(k.Name, "Name"), "Key")
		if stem != k.Name && stem != "" && strings.Contains(strings.ToLower(list), strings.ToLower(stem)) {
			names = append(names, k.Name)
		}
	}
	return append(names, "type")
}
