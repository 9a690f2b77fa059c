package merge

import (
	"github.com/ack-ignore/ackignore/internal/align"
	"github.com/ack-ignore/ackignore/internal/convention"
	"github.com/ack-ignore/ackignore/internal/record"
	"github.com/ack-ignore/ackignore/internal/ruleset"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

// claim is a place that a value has.
type claim struct {
	place record.Place
	// digest is Absent for a place that only holds others.
	digest record.Digest
	// parent is the index of the claim above, or -1.
	parent int
	// mode is the ceding form that decides there.
	mode syntax.Form
	// hash is set for an element, and content for one whose name may come to be shared.
	hash, content uint64
	// order is set for the order of a list, and holds the hashes of its elements.
	order []uint64
	// body is as in record.Edit.
	body record.Digest
	// blind, steps and nameless are as in record.Edit. inElement is set for a plain member of an element.
	blind, steps, nameless, inElement bool
}

// claims is a value taken apart into the places at which it can be edited. Parents come before what they hold.
type claims struct {
	w       *walker
	all     []claim
	byPlace map[record.Place]int
}

// claim takes a value apart. It leaves out what a bare path ignores, since that is never an edit.
func (w *walker) claim(at align.Place, v value.Value) *claims {
	c := &claims{w: w, byPlace: map[record.Place]int{}}
	c.visit(at, v, -1)
	return c
}

func (c *claims) digestAt(at record.Place) record.Digest {
	if i, found := c.byPlace[at]; found {
		return c.all[i].digest
	}
	return record.Absent
}

func (c *claims) orderAt(at record.Place) []uint64 {
	if i, found := c.byPlace[at]; found {
		return c.all[i].order
	}
	return nil
}

func (c *claims) has(at record.Place) bool {
	_, found := c.byPlace[at]
	return found
}

// add returns the claim's index. A document has the place of its string, and a grant that of its list.
func (c *claims) add(at align.Place, parent int, digest record.Digest) int {
	i, found := c.byPlace[at.Recorded()]
	if !found {
		i = len(c.all)
		next := claim{place: at.Recorded(), parent: parent, mode: c.w.mode(at), steps: at.Facts.Steps}
		if parent >= 0 {
			next.nameless = c.all[parent].nameless
		}
		c.all, c.byPlace[next.place] = append(c.all, next), i
	}
	if digest != record.Absent && c.all[i].mode != syntax.Bare {
		c.all[i].digest = digest
	}
	return i
}

// isBlind reports whether only the record can tell that a value was edited, since AWS never gives it back.
func isBlind(at align.Place) bool {
	return at.Node.Has(syntax.WriteOnly) || at.Mode == syntax.OnChange && at.Facts.Withheld
}

// digest takes no rule into account, so that a change of the rules is never taken for an edit.
func (w *walker) digest(at align.Place, v value.Value) record.Digest {
	if at.Lacks(v) {
		return record.Absent
	}
	return record.DigestOf(at.Recorded(), w.Hash(at.Unruled(), v, align.Unspaced))
}

func (c *claims) visit(at align.Place, v value.Value, parent int) {
	switch {
	case at.Lacks(v) || at.Facts.Filled || at.Facts.Identifies && at.Node == ruleset.None && !at.Rekeyed:
	case isBlind(at):
		i := c.add(at, parent, record.Absent)
		c.all[i].digest, c.all[i].blind = c.w.digest(at, v), true
	case at.Facts.Withheld && at.Mode == syntax.Bare:
	case c.w.mode(at) == syntax.Bare && at.Node.Below&(syntax.WriteOnly|syntax.Enforce) == 0:
	case at.IsWhole():
		c.add(at, parent, c.w.digest(at, v))
	case at.IsList(v):
		c.visitList(at, v, c.add(at, parent, record.Absent))
	case v.Kind().IsObject():
		presence := record.Absent
		if at.Facts.Choice || v.IsEmpty() {
			presence = record.Present
		}
		c.visitMembers(at, v, value.Key{}, c.add(at, parent, presence))
	default:
		if inside, document, ok := openDeclared(at, v); ok {
			c.visit(inside, document, c.add(at, parent, record.Absent))
			return
		}
		i := c.add(at, parent, c.w.digest(at, v))
		c.all[i].inElement = at.InElement && !v.InDocument()
	}
}

// openDeclared opens each policy, whatever the rules, since a statement is edited by itself.
func openDeclared(at align.Place, v value.Value) (inside align.Place, document value.Value, ok bool) {
	if v.Kind() != value.Text || !at.MayOpen(v) && (at.Facts.Whole || !convention.MayHoldPolicy(v.Text())) {
		return at, v, false
	}
	document, err := at.ParseDeclared(v)
	inside, ok = at.Open(document, document)
	return inside, document, ok && err == nil
}

// visitMembers passes over the member that names the object.
func (c *claims) visitMembers(at align.Place, object value.Value, name value.Key, parent int) {
	for _, k := range object.Keys() {
		v := object.Get(k)
		if !v.Exists() || k == name || k.Field != nil && k.Field.IsReference {
			continue
		}
		inner := c.w.Member(at, k)
		if k.Field == nil && v.Kind().IsObject() && isEntry(at, inner, k, v) {
			c.add(inner, parent, record.Present)
		}
		c.visit(inner, v, parent)
	}
}

func (c *claims) visitList(at align.Place, list value.Value, parent int) {
	elements := c.w.Read(at, list).Elements
	if at.Mode == syntax.OnChange && len(elements) > 1 && !at.Facts.Set && !at.Node.Has(syntax.Order) {
		place := orderPlace(at)
		c.byPlace[place] = len(c.all)
		order := make([]uint64, len(elements))
		for i := range elements {
			order[i] = elements[i].Hash()
		}
		c.all = append(c.all, claim{place: place, digest: orderDigest(place, elements), parent: parent, mode: at.Mode, order: order})
	}
	for i := range elements {
		c.visitElement(at, &elements[i], parent)
	}
}

func (c *claims) visitElement(list align.Place, e *align.Element, parent int) {
	at := c.w.Element(list, e, nil)
	at.InElement, at.Rekeyed = true, list.HasKey()
	if at.Node.Has(syntax.WriteOnly) {
		c.visit(at, e.Written(), parent)
		return
	}
	if !list.Facts.Part {
		parent = c.add(at, parent, record.Present)
		own := &c.all[parent]
		own.hash, own.content, own.nameless = at.Hash, c.w.ContentHash(list, e), own.nameless || e.Nameless()
		own.body = c.w.Body(list, e)
	}
	switch rest, hasRest := align.Rest(list, at, e.Value); {
	case hasRest:
		c.visit(rest, e.Value, parent)
	case e.Value.Kind().IsObject():
		name, _ := e.Name(list)
		if e.Nameless() {
			name = value.Key{}
		}
		c.visitMembers(at, e.Value, name, parent)
	case !e.Value.Kind().IsLeaf() || at.Node.Document != nil:
		c.visit(at, e.Value, parent)
	}
}
