package convention

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/ack-ignore/ackignore/internal/catalogue"
	"github.com/ack-ignore/ackignore/internal/value"
)

type boundKey struct {
	spec *value.Shape
	kind *catalogue.Kind
}

var bound sync.Map // boundKey to *Facts

// Of returns the facts of a kind's spec. A row that the type has no field for is for another version of the controller.
func Of(spec *value.Shape, kind *catalogue.Kind) *Facts {
	key := boundKey{spec, kind}
	facts, found := bound.Load(key)
	if !found {
		built, _ := Bind(spec, slices.Concat(kind.Places(), tagPlaces(spec)))
		facts, _ = bound.LoadOrStore(key, built)
	}
	return facts.(*Facts)
}

// Bind returns the facts that the places give a spec, and by path what is wrong with those that do not fit it.
// Of two places for one list, the first counts.
func Bind(spec *value.Shape, places []catalogue.Place) (_ *Facts, misfits map[string]string) {
	root, misfits := newTree(spec), map[string]string{}
	find := func(path string) *spot { return root.follow(catalogue.Steps(path)[1:]...) }
	var binders []*binder
	for _, place := range places {
		switch at := find(place.Path); {
		case at == nil:
			misfits[place.Path] = "there is no such field"
		case !at.Described:
			b := &binder{spot: at, place: place}
			b.bindTraits()
			binders = append(binders, b)
		}
	}
	// A list's facts depend on those of its members, so the deepest place goes first.
	for _, b := range slices.Backward(binders) {
		b.bindList()
		b.bindObject()
		b.bindValue()
		if b.misfit != "" {
			misfits[b.place.Path] = b.misfit
		}
	}
	for _, b := range binders {
		if b.place.Repeats != "" && b.shape.Kind == value.Any {
			above := find(b.place.Repeats)
			b.members, b.elements = above.members, above.elements
		}
	}
	return root.Facts, misfits
}

// binder gives one spot the facts of its row, as far as they fit.
type binder struct {
	*spot
	place  catalogue.Place
	misfit string
}

// need notes a misfit unless the condition holds, and returns the condition.
func (b *binder) need(holds bool, format string, args ...any) bool {
	if !holds && b.misfit == "" {
		b.misfit = fmt.Sprintf(format, args...)
	}
	return holds
}

func (b *binder) is(kinds ...value.Kind) bool {
	return b.shape.Kind == value.Any || slices.Contains(kinds, b.shape.Kind)
}

// find follows dotted names from a spot. It passes through lists.
func (b *binder) find(from *spot, names string) *spot {
	for name := range strings.SplitSeq(names, ".") {
		if from != nil && from.shape.Kind == value.List {
			from = from.each()
		}
		from = from.follow(name)
	}
	b.need(from != nil, "there is no member %s", names)
	return from
}

// findAll leaves out the members that the type lacks.
func (b *binder) findAll(from *spot, names []string) (found []*spot) {
	for _, name := range names {
		if member := b.find(from, name); member != nil {
			found = append(found, member)
		}
	}
	return found
}

func (b *binder) bindTraits() {
	row := b.place.Row
	b.Traits = row.Traits
	b.Described = row.DescribesList() || row.Withheld != nil
	b.Withheld = row.Withheld != nil && *row.Withheld
	b.HoldsSensitive = b.HoldsSensitive || row.Sensitive
	b.HoldsAbsent = b.HoldsAbsent || row.Absent != nil || row.AbsentWhen != nil
	b.markAbove(func(above *Facts) {
		above.HoldsWithheld = above.HoldsWithheld || b.Withheld
		above.HoldsSensitive = above.HoldsSensitive || b.HoldsSensitive
		above.HoldsAbsent = above.HoldsAbsent || b.HoldsAbsent
	})
	b.need(row.Withheld == nil || IsSecretReference(b.shape), "it is no reference to a Secret")
	b.need(!row.AnyCase || b.shape.Kind == value.Text, "anyCase is for a string")
	// Only the whole string can be hidden, since it may not parse.
	b.need(!row.Sensitive || !strings.Contains(b.place.Path, catalogue.Document), "sensitive is for the string that holds a document")
}

// having returns a test for objects that have one member's value, or nil if none is given.
func (b *binder) having(object *spot, values map[string]catalogue.Scalar) func(value.Value) bool {
	for name, text := range values {
		if member := b.find(object, name); member != nil && b.need(len(values) == 1, "give one member") {
			return func(v value.Value) bool { return v.Get(member.key).Text() == string(text) }
		}
	}
	return nil
}

func (b *binder) bindObject() {
	row := b.place.Row
	isForObject := row.Exclusive != nil || row.OneOf || row.Pivot != "" || row.Choice || row.AbsentWhen != nil
	if !isForObject || !b.need(b.is(value.Struct, value.Map), "it is no object") {
		return
	}
	b.absentWhen = b.having(b.spot, row.AbsentWhen)
	for _, names := range row.Exclusive {
		var group []string
		for _, member := range b.findAll(b.spot, names) {
			group = append(group, member.key.Name)
			b.need(member.parent.Facts == b.Facts, "members that exclude each other are siblings")
		}
		b.Exclusive = append(b.Exclusive, group)
	}
	if row.OneOf && b.shape.Kind == value.Struct {
		b.bindOneOf()
	}
	if row.Pivot != "" && b.find(b.spot, row.Pivot) != nil {
		b.Pivot = b.member(row.Pivot).key.Name
	}
}

func (b *binder) bindOneOf() {
	var group []string
	for _, k := range b.shape.Keys {
		if !k.Field.IsReference {
			group = append(group, k.Name)
			b.member(k.Name).Choice = k.Field.Shape.Kind.IsObject()
		}
	}
	b.Exclusive = append(b.Exclusive, group)
}

func (b *binder) bindValue() {
	row := b.place.Row
	if row.Spelling != "" && b.need(spellings[row.Spelling] != nil, "there is no spelling %s", row.Spelling) {
		b.Canonical = spellings[row.Spelling]
	}
	isForMember := row.DependsOn != nil || row.Between != nil || row.ShortFor != "" || row.MadeUp
	if !isForMember || !b.need(b.key.Name != "", "it is no member of an object") {
		return
	}
	for _, name := range row.DependsOn {
		from := b.parent
		rest, fromSpec := strings.CutPrefix(name, "spec.")
		if fromSpec {
			from = b.root()
		}
		switch other := b.find(from, rest); {
		case other == nil:
		case other.isInStructs():
			path := other.pathFrom(b.root())
			b.DependsOn = append(b.DependsOn, Dependency{path, true})
			b.markAbove(func(above *Facts) { above.HoldsDependentsOn = append(above.HoldsDependentsOn, path) })
			b.link(b.spot, other)
		case b.need(!fromSpec, "a path from the spec leads through objects alone"):
			b.DependsOn = append(b.DependsOn, Dependency{other.pathFrom(from), false})
		}
	}
	if limits := b.findAll(b.parent, row.Between); len(limits) == 2 {
		b.parent.Bounds = &Bounds{b.key, limits[0].key, limits[1].key}
		b.link(b.spot, limits[0], limits[1])
	}
	if row.ShortFor != "" && b.find(b.parent, row.ShortFor) != nil {
		list := b.parent.member(row.ShortFor)
		fits := b.parent.parent == nil && list.shape.Element == b.shape && list.Identity != nil
		if b.need(fits, "shortFor names a list of its like, with an identity, at the top of the spec") {
			b.parent.Shorthand = &Shorthand{b.key, list.key}
			b.link(b.spot, list)
		}
	}
	if row.MadeUp {
		b.parent.MadeUpMembers = append(b.parent.MadeUpMembers, b.key)
	}
}

// link notes that the members of the spec which hold these places have to fit each other.
func (b *binder) link(places ...*spot) {
	root := b.root()
	var names []string
	for _, place := range places {
		names = append(names, place.pathFrom(root)[0].Name)
	}
	root.linked = append(root.linked, names)
}

// IsSecretReference reports whether a shape is ACK's reference to a key in a Secret.
func IsSecretReference(s *value.Shape) bool {
	return len(s.Keys) == 3 && s.Has("name", "namespace", "key")
}
