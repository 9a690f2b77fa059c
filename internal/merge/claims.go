package merge

import (
	"github.com/ack-ignore/ackignore/internal/align"
	"github.com/ack-ignore/ackignore/internal/record"
	"github.com/ack-ignore/ackignore/internal/ruleset"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

// Remembered are the forms that need a record for as long as they are there.
const Remembered = syntax.Sharing | syntax.WriteOnly

// Claims lists what the record has to hold of a declared object.
func Claims(rules *ruleset.Set, r *record.Record, declared any) (claims []record.Claim) {
	if rules.Empty() || !rules.Root.Reaches(Remembered) && !r.Creating() {
		return nil
	}
	object := value.Of(declared)
	w := newWalker(Input{Rules: rules, Record: r}, object, object)
	defer w.borrow()()
	claims = make([]record.Claim, 0, r.Places())
	if rules.Root.Reaches(Remembered) {
		claims = append(claims, w.scope(""))
		for name := range rules.Scopes {
			claims = append(claims, w.scope(name))
		}
	}
	root := w.Root(rules)
	for _, w.field = range rules.Fields {
		at, v := root, w.Resource.Spec
		for _, k := range w.field.Keys {
			at, v = w.Member(at, k), v.Get(k)
		}
		claims = w.appendClaims(claims, at, v)
	}
	return claims
}

// scope claims the rules of a field of the spec, or those of the spec itself. A field may have none.
func (w *walker) scope(name string) record.Claim {
	c := record.Claim{Place: record.PlaceOf(value.Mix(value.Hash(name), w.Record.Salt())), Role: record.Scope}
	if hash, found := w.in.Rules.Scopes[name]; found || name == "" {
		c.Value = record.DigestOf(c.Place, hash)
	}
	return c
}

// isTracked reports whether the record was made under the rules that the present field has now.
func (w *walker) isTracked() bool {
	if w.field != w.tracked.field {
		spec, field := w.scope(""), w.scope(w.field.Keys[0].Name)
		w.tracked.field, w.tracked.is = w.field, w.Record.Holds(spec.Place, spec.Value) && w.Record.Holds(field.Place, field.Value)
	}
	return w.tracked.is
}

// isBlind reports whether only the record can tell that a value was edited, since AWS never gives it back.
func isBlind(at align.Place, v value.Value) bool {
	return at.Node.Has(syntax.WriteOnly) || at.Mode == syntax.OnChange && isSecret(v)
}

// claim is for a single value, or for the presence of any other.
func (w *walker) claim(at align.Place, v value.Value) record.Claim {
	c := record.Claim{Place: at.Recorded(), Role: record.Owned}
	switch {
	case w.Record == nil || w.field == nil:
		return c
	case isBlind(at, v):
		c.Role = record.Blind
	case at.Mode == syntax.OnChange:
		c.Role = record.Once
	case at.Mode == syntax.Bare:
		c.Role = record.Initial
	default:
		return c
	}
	if c.Tracked = w.isTracked(); c.Role == record.Blind || v.Kind().IsLeaf() {
		c.Value = w.digest(at, v)
	}
	return c
}

// digest takes no rule into account, so that a change of the rules is never taken for an edit.
func (w *walker) digest(at align.Place, v value.Value) record.Digest {
	if w.Record == nil || at.Lacks(v) {
		return 0
	}
	return record.DigestOf(at.Recorded(), w.Hash(at.Unruled(), v, align.Exact))
}

func (w *walker) due(c record.Claim) bool { return w.Record != nil && w.Record.Due(c) }

// noteDue notes the edits at or beneath a place that have not landed, and reports whether there are any.
func (w *walker) noteDue(at align.Place, declared, live value.Value) (found bool) {
	if w.Record == nil || w.field == nil {
		return false
	}
	w.claims = w.appendClaims(w.claims[:0], at, declared)
	return w.noteClaims(at, live)
}

func (w *walker) noteClaims(at align.Place, live value.Value) (found bool) {
	var digest record.Digest
	for _, c := range w.claims {
		if w.due(c) {
			if !found {
				digest = w.digest(at, live)
			}
			w.noteUnmet(c.Place, digest)
			found = true
		}
	}
	return found
}

func (w *walker) appendClaims(claims []record.Claim, at align.Place, v value.Value) []record.Claim {
	recorded := w.mode(at)&syntax.Sharing != 0
	switch {
	case at.Lacks(v) || at.Facts.Filled || at.Facts.Identifies && at.Node == ruleset.None:
		return claims
	case isSecret(v) && at.Mode == syntax.Bare && !at.Node.Has(syntax.WriteOnly):
		return claims
	case isBlind(at, v):
		return append(claims, w.claim(at, v))
	case !recorded && at.Node.Below&Remembered == 0 && (!w.Record.Creating() || at.Node.Below&syntax.Bare == 0):
		return claims
	case at.IsList(v):
		return w.appendListClaims(claims, at, v)
	case v.Kind().IsObject():
		if recorded && (at.Facts.Choice || v.IsEmpty()) {
			claims = append(claims, w.claim(at, v))
		}
		return w.appendMemberClaims(claims, at, v, value.Key{})
	case at.MayOpen(v):
		document, err := at.ParseDeclared(v)
		if inside, ok := at.Open(document, document); ok && err == nil {
			return w.appendClaims(claims, inside, document)
		}
	}
	if recorded {
		claims = append(claims, w.claim(at, v))
	}
	return claims
}

// appendMemberClaims passes over the member that names the object.
func (w *walker) appendMemberClaims(claims []record.Claim, at align.Place, object value.Value, name value.Key) []record.Claim {
	for _, k := range object.Keys() {
		v := object.Get(k)
		if !v.Exists() || k == name || k.Field != nil && k.Field.IsReference {
			continue
		}
		inner := w.Member(at, k)
		if k.Field == nil && v.Kind() == value.Struct && w.mode(inner)&syntax.Sharing != 0 {
			claims = append(claims, w.claim(inner, v))
		}
		claims = w.appendClaims(claims, inner, v)
	}
	return claims
}

func (w *walker) appendListClaims(claims []record.Claim, at align.Place, list value.Value) []record.Claim {
	elements := w.Read(at, list).Elements
	if at.Mode == syntax.OnChange && len(elements) > 1 && !at.Facts.Set && !at.Node.Has(syntax.Order) {
		claims = append(claims, w.orderClaim(at, elements))
	}
	for i := range elements {
		claims = w.appendElementClaims(claims, at, &elements[i])
	}
	return claims
}

func (w *walker) appendElementClaims(claims []record.Claim, list align.Place, e *align.Element) []record.Claim {
	at := w.Element(list, e, nil)
	if at.Node.Has(syntax.WriteOnly) {
		return append(claims, w.claim(at, e.Written()))
	}
	if w.mode(at)&syntax.Sharing != 0 && !list.Facts.Part {
		c := w.claim(at, value.Value{})
		c.Nameless = e.Nameless()
		claims = append(claims, c)
		if _, content := w.Places(list, e); content != 0 && at.Mode != syntax.Bare {
			claims = append(claims, record.Claim{Place: content, Role: record.Owned})
		}
	}
	// An element that is known by its content is another one after any edit.
	if e.Nameless() || !e.Value.Kind().IsObject() {
		at.Mode = 0
	}
	if !e.Value.Kind().IsObject() {
		return w.appendClaims(claims, at, e.Value)
	}
	name, _ := e.Name(list)
	return w.appendMemberClaims(claims, at, e.Value, name)
}
