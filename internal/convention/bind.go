package convention

import (
	"fmt"
	"maps"
	"regexp"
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

func (b *binder) bindList() {
	row := b.place.Row
	isForList := row.Identity != nil || row.Single || row.Ordered || row.Unique != nil || row.Custom != "" || row.Names != nil
	if !isForList || !b.need(b.is(value.List), "it is no list") {
		return
	}
	element := b.each()
	b.Set = row.DescribesList() && !row.Ordered && !row.Whole
	if row.Identity != nil {
		b.identify(element, b.findAll(element, row.Identity.Members))
	}
	if row.Names != nil {
		b.Names = leafKeys(element.shape, strings.Join(row.Names, " "))
	}
	b.bindSingle()
	if row.IdentityPart != "" {
		b.IdentityPart = regexp.MustCompile(row.IdentityPart) // A test binds every row.
	}
	for _, member := range b.findAll(element, row.Unique) {
		b.Unique = append(b.Unique, member.pathFrom(element))
	}
	if row.Disjoint != "" && b.find(element, row.Disjoint) != nil {
		// Such an element only groups values, so it stays for those of others when the user's have gone.
		b.Disjoint = &element.member(row.Disjoint).key
		element.Audience = b.Disjoint.Name
	}
	for _, path := range row.NamedBy {
		if other := b.find(b.root(), strings.TrimPrefix(path, "spec.")); other != nil && b.need(b.Identity != nil, "it has no identity") {
			b.NamedBy = append(b.NamedBy, other.pathFrom(b.root()))
			b.link(b.spot, other)
		}
	}
	b.Implicit = b.having(element, row.Implicit)
	if row.Custom != "" && b.need(customs[row.Custom] != nil, "there is no custom %s", row.Custom) {
		b.need(customs[row.Custom](b.spot, element), "its elements are no %s", row.Custom)
	}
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

// customs hold the ways of lists that take code. Each reports whether the elements have the members that it needs.
var customs = map[string]func(list, element *spot) bool{
	"permissions": permissions, "routes": routes, "targets": targets, "actions": actions, "conditions": conditions,
	"byMembers": byMembers,
}

// byMembers knows an element by which members it has, whatever their values.
func byMembers(list, element *spot) bool {
	list.Identity = &Identity{Variant: func(v value.Value) (names string, _ bool) {
		for _, k := range v.Keys() {
			if member := v.Get(k); member.Exists() && !element.Member(k).MeansAbsent(member) {
				names += k.Name + " "
			}
		}
		return names, names != ""
	}}
	return true
}

func (b *binder) identify(element *spot, members []*spot) {
	b.Names = nil
	switch {
	case len(members) == 0:
	case len(members) == 1 && members[0].MadeUp:
		// As a mere name, it lets a declared element that lacks it find its partner in other ways.
		b.Names = []value.Key{members[0].key}
	default:
		b.Identity = &Identity{}
		for _, member := range members {
			b.Identity.Members = append(b.Identity.Members, member.pathFrom(element))
			// In a lone element the member can be edited, and so can the order of a list.
			member.Identifies = !b.place.Single && b.place.SingleWhen == nil && member.shape.Kind != value.List
		}
	}
}

func (b *binder) bindSingle() {
	if b.place.Single {
		b.TakesOne = func(Resource) bool { return true }
	}
	for _, name := range slices.Sorted(maps.Keys(b.place.SingleWhen)) {
		if field := b.find(b.root(), name); field != nil {
			path, values := field.pathFrom(b.root()), b.place.SingleWhen[name]
			b.TakesOne = func(of Resource) bool {
				return slices.ContainsFunc(values, func(v string) bool { return strings.EqualFold(v, path.In(of.Spec).Text()) })
			}
		}
	}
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
		default:
			b.DependsOn = append(b.DependsOn, Dependency{other.pathFrom(from), false})
		}
	}
	if limits := b.findAll(b.parent, row.Between); len(limits) == 2 {
		b.parent.Bounds = &Bounds{b.key, limits[0].key, limits[1].key}
		b.link(b.spot, limits[0], limits[1])
	}
	if row.ShortFor != "" && b.find(b.parent, row.ShortFor) != nil {
		list := b.parent.member(row.ShortFor)
		if b.need(b.parent.parent == nil && list.shape.Element == b.shape, "shortFor names a list of its like at the top of the spec") {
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
