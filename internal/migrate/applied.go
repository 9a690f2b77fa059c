package migrate

import (
	"slices"

	"github.com/ack-ignore/ackignore/internal/align"
	"github.com/ack-ignore/ackignore/internal/convention"
	"github.com/ack-ignore/ackignore/internal/record"
	"github.com/ack-ignore/ackignore/internal/ruleset"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

// builder makes the applied value of one field: the declared one without its edits, and with what AWS still has
// of its removals.
type builder struct {
	*old
	*align.Aligner
	// tracked is set if the record would hold each place that the spec declared when it was written.
	tracked bool
	// ownOnly also leaves out what adoption filled in, and metAdopted is set if there is any.
	ownOnly, metAdopted bool
	// nameless holds the elements that AWS is known to fill in.
	nameless []record.Mark
}

func (b *builder) field(at align.Place, declared, live value.Value) (f record.Field) {
	f.Applied = b.applied(at, declared, live)
	if !value.Alike(f.Applied, declared) {
		if declared.Absent() {
			declared = value.Value{}
		}
		f.Pending = []record.Version{{Value: declared, Sent: true}}
	}
	if b.metAdopted {
		b.ownOnly = true
		f.Adopted, f.Own = true, b.applied(at, declared, live)
	}
	f.Trial.Nameless = record.Sorted(b.nameless)
	return f
}

func (b *builder) isCreating() bool { return !b.began.IsZero() }

func (b *builder) isRecorded(at align.Place) bool {
	return at.Mode&syntax.Sharing != 0 || at.Mode == syntax.Bare && b.isCreating()
}

// isEdit takes the digest of the declared value, or Absent where only its presence counted.
func (b *builder) isEdit(at record.Place, digest record.Digest) bool {
	e, found := b.entries[at]
	switch {
	case !found || e.state >= gone || e.role == alias:
		return b.tracked || b.isCreating()
	case e.role == adopted:
		b.metAdopted = true
		return b.ownOnly || e.value != record.Absent && e.value != digest
	case e.role == owned:
		return false
	}
	return e.state != landed || e.value != digest
}

func (b *builder) owns(at record.Place) bool {
	e, found := b.entries[at]
	return found && e.role != adopted && e.role != scope
}

func (b *builder) digest(at align.Place, v value.Value) record.Digest {
	return record.DigestOf(at.Recorded(), b.Hash(at.Unruled(), v, align.Exact))
}

func isSecret(v value.Value) bool {
	return v.Kind() == value.Struct && len(v.Keys()) == 3 && v.Shape().Has("name", "namespace", "key")
}

func (b *builder) applied(at align.Place, declared, live value.Value) value.Value {
	if at.Lacks(declared) {
		declared = value.Value{}
	}
	if at.Lacks(live) || declared.Exists() && declared.Kind() != live.Kind() && !at.IsList(declared) {
		live = value.Value{}
	}
	like := declared.Or(live)
	switch {
	case !like.Exists():
		return declared
	case at.Facts.Filled || at.Facts.Identifies && at.Node == ruleset.None:
		return like
	case at.Node.Has(syntax.WriteOnly) || at.Mode == syntax.OnChange && isSecret(like):
		return b.single(at, declared, value.Value{})
	case at.Mode == syntax.Bare && isSecret(like):
		return declared
	case !b.isRecorded(at) && at.Node.Below&(syntax.Ceding|syntax.WriteOnly) == 0:
		return declared
	case at.IsList(like):
		return b.list(at, declared, live)
	case like.Kind().IsObject():
		return b.object(at, declared, live)
	}
	if document, isDocument := b.document(at, declared, live); isDocument {
		return document
	}
	if !b.isRecorded(at) {
		return declared
	}
	return b.single(at, declared, live)
}

func (b *builder) single(at align.Place, declared, live value.Value) value.Value {
	switch {
	case !declared.Exists() && b.owns(at.Recorded()):
		return live
	case !declared.Exists() || b.isEdit(at.Recorded(), b.digest(at, declared)):
		return value.Value{}
	}
	return declared
}

func (b *builder) document(at align.Place, declared, live value.Value) (value.Value, bool) {
	like := declared.Or(live)
	if !at.MayOpen(like) {
		return declared, false
	}
	declaredDocument, err := at.ParseDeclared(declared)
	liveDocument, _ := value.ParseJSON(live.Text()) // What does not parse holds nothing to remove.
	inside, ok := at.Open(declaredDocument, liveDocument)
	switch {
	case !ok || err != nil:
		return declared, false
	case inside.Facts == convention.Policy:
	case at.Node.Document != nil:
		inside.Facts = inDocuments
	default:
		// Version 1 took such a string for one value. An edit of it was to replace all that AWS has.
		if whole := b.single(at, declared, live); whole.Exists() || !declared.Exists() {
			return whole, true
		}
		return live, true
	}
	switch document := b.applied(inside, declaredDocument, liveDocument); {
	case value.Equal(document, declaredDocument):
		return declared, true
	case !document.Exists():
		return document, true
	case at.Facts.URLDecoded:
		return like.WithText(convention.SurviveURLDecoding(document.JSON())), true
	default:
		return like.WithText(document.JSON()), true
	}
}

func (b *builder) object(at align.Place, declared, live value.Value) value.Value {
	like := declared.Or(live)
	if b.isRecorded(at) && (at.Facts.Choice || like.IsEmpty()) {
		if declared.Exists() && b.isEdit(at.Recorded(), record.Absent) || !declared.Exists() && !b.owns(at.Recorded()) {
			return value.Value{}
		}
		return b.members(at, declared, live, value.Key{})
	}
	object := b.members(at, declared, live, value.Key{})
	if !declared.Exists() && !b.holdsRemoval(at, object) || declared.Exists() && object.IsEmpty() {
		return value.Value{}
	}
	return object
}

// holdsRemoval is false for an object that has only the members which come with any other.
func (b *builder) holdsRemoval(at align.Place, object value.Value) bool {
	return slices.ContainsFunc(object.Keys(), func(k value.Key) bool {
		facts := at.Facts.Member(k)
		return !object.Get(k).Absent() && !facts.Filled && !facts.Identifies
	})
}

// members keeps the one that names the object as it is.
func (b *builder) members(at align.Place, declared, live value.Value, name value.Key) value.Value {
	var changes []value.Change
	for _, k := range value.Keys(declared, live) {
		d, l := declared.Get(k), live.Get(k)
		inner := b.Member(at, k)
		member := d
		switch {
		case k == name:
			member = d.Or(l)
		case k.Field != nil && k.Field.IsReference:
		case declared.Exists() && (inner.Facts.Filled || inner.Facts.Identifies && inner.Node == ruleset.None):
		default:
			member = b.applied(inner, d, l)
		}
		if !value.Alike(member, d) {
			changes = append(changes, value.Change{Key: k, Value: member})
		}
	}
	if !declared.Exists() {
		return live.Emptied().With(changes...)
	}
	return declared.With(changes...)
}

func (b *builder) list(at align.Place, declaredList, liveList value.Value) value.Value {
	declared, live := b.Read(at, declaredList).Elements, b.Read(at, liveList).Elements
	liveByHash, declaredAt := map[uint64]value.Value{}, map[record.Place]bool{}
	for j := range live {
		liveByHash[live[j].Hash()] = live[j].Value
	}
	var kept []value.Value
	isChanged := false
	for i := range declared {
		d := &declared[i]
		declaredAt[record.PlaceOf(d.Hash())] = true
		element := b.declaredElement(at, d, liveByHash[d.Hash()])
		if isChanged = isChanged || !value.Equal(element, d.Value); element.Exists() {
			kept = append(kept, element)
		}
	}
	if b.isReordered(at, declared) {
		slices.Reverse(kept)
		isChanged = true
	}
	for j := range live {
		if element := b.removedElement(at, &live[j], declaredAt); element.Exists() {
			kept, isChanged = append(kept, element), true
		}
	}
	switch {
	case !isChanged:
		return declaredList
	case kept == nil:
		return value.Value{}
	}
	return declaredList.Or(liveList).ListOf(kept)
}

func (b *builder) declaredElement(list align.Place, d *align.Element, live value.Value) value.Value {
	at := b.Element(list, d, nil)
	if at.Node.Has(syntax.WriteOnly) {
		return b.single(at, d.Written(), value.Value{})
	}
	if b.entries[at.Recorded()].sent || b.aliased[at.Recorded()] {
		b.nameless = append(b.nameless, record.Mark{Place: at.Recorded()})
	}
	if b.isRecorded(at) && !list.Facts.Part && b.isEdit(at.Recorded(), record.Absent) {
		return value.Value{}
	}
	// What lies in an element that is known by its content had no entry, unless a rule of its own said so.
	if d.Nameless() || !d.Value.Kind().IsObject() {
		at.Mode = 0
	}
	if !d.Value.Kind().IsObject() {
		return b.applied(at, d.Value, live).Or(d.Value)
	}
	name, _ := d.Name(list)
	return b.members(at, d.Value, live, name)
}

// removedElement returns the user's part of a live element that has left the spec, or nothing.
func (b *builder) removedElement(list align.Place, l *align.Element, declaredAt map[record.Place]bool) value.Value {
	at := b.Element(list, l, nil)
	own := b.entries[at.Recorded()]
	switch {
	case declaredAt[at.Recorded()] || !b.isRecorded(at):
		return value.Value{}
	case list.Facts.Part:
		return value.Value{} // Its permission is the element.
	case own.role == alias && declaredAt[own.owner]:
		return value.Value{}
	case own.role == alias || b.ContentHash(list, l) != 0 && b.owns(record.PlaceOf(b.ContentHash(list, l))):
		return l.Written()
	case !b.owns(at.Recorded()):
		return value.Value{}
	case l.Nameless() || !l.Value.Kind().IsObject() || list.Facts.Grants != nil || list.Node.Has(syntax.Key):
		return l.Written()
	}
	name, _ := l.Name(list)
	return b.members(at, value.Value{}, l.Value, name)
}

func (b *builder) isReordered(at align.Place, declared []align.Element) bool {
	var hash uint64
	for i := range declared {
		hash = value.Mix(hash, declared[i].Hash())
	}
	place := record.PlaceOf(value.Mix(at.Hash, value.Hash("order")))
	_, found := b.entries[place]
	return found && len(declared) > 1 && b.isEdit(place, record.DigestOf(place, hash))
}
