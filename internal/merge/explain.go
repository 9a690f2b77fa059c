package merge

import (
	"regexp"
	"strings"

	"github.com/ack-ignore/ackignore/internal/align"
	"github.com/ack-ignore/ackignore/internal/ruleset"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

// Difference is one place where a declared and a live value differ.
type Difference struct {
	// Path is written as a rule would name the place.
	Path string
	// Declared and Live are nil where the value is absent.
	Declared, Live any
	// Rules cover the difference. Without any it is drift.
	Rules []string
	// Learnt is set if the record knows the live value as AWS's form of the declared one.
	Learnt bool
	// Suggested is a rule that would cover drift, and give up as little as it can. It is empty where none can.
	Suggested string
}

// path is where an explaining walk stands.
type path []step

type step struct {
	text    string
	isField bool
}

func (p path) String() string {
	text := "spec"
	for _, s := range p {
		text += s.text
	}
	return text
}

// show returns nil unless the walk explains.
func (w *walker) show(at align.Place, declared, live value.Value, kind noteKind) *Difference {
	if w.in.Detail != Explaining {
		return nil
	}
	d := &Difference{Path: w.path.String(), Declared: declared.Plain(), Live: live.Plain()}
	if w.in.ForPrint {
		d.Declared, d.Live = w.forPrint(at, declared), w.forPrint(at, live)
	}
	switch kind {
	case changed:
		d.Suggested = w.suggest(at, declared, live)
	case reordered:
		d.Suggested = "order(" + d.Path + ")"
	default:
	}
	return d
}

// showLearnt takes edited to say that the field has an edit, which is never learnt.
func (w *walker) showLearnt(field *ruleset.Field, notes []note, edited bool) {
	for _, n := range notes {
		if n.isDifference() && n.shown != nil {
			forms := syntax.AnyForm
			if n.learn {
				forms = syntax.Learn
			}
			n.shown.Learnt, n.shown.Suggested, n.shown.Rules = !edited, "", w.in.Rules.Touching(field, forms)
		}
	}
}

func (w *walker) differences() (all []Difference) {
	for _, n := range w.notes {
		if n.shown == nil {
			continue
		}
		if all = append(all, *n.shown); n.enforced {
			all[len(all)-1].Suggested = ""
		}
	}
	return all
}

var plainText = regexp.MustCompile(`^[\w:/-]+$`)

func (w *walker) enterMember(at align.Place, object value.Value, k value.Key) {
	switch {
	case w.in.Detail != Explaining:
	case at.Hidden && object.InDocument():
		w.path = append(w.path, step{text: ".*"}) // The keys of a document are a part of its string's value.
	case k.Field != nil || plainText.MatchString(k.Name):
		w.path = append(w.path, step{"." + k.Name, k.Field != nil})
	default:
		w.path = append(w.path, step{text: "[" + syntax.Quote(k.Name) + "]"})
	}
}

func (w *walker) enterDocument() {
	if w.in.Detail == Explaining {
		w.path = append(w.path, step{text: ".@json"})
	}
}

// enterElement takes the element's partner, or nil.
func (w *walker) enterElement(list align.Place, e, partner *align.Element) {
	if w.in.Detail == Explaining {
		w.path = append(w.path, step{text: "[" + w.selectorOf(list, e, partner) + "]"})
	}
}

func (w *walker) leavePath() {
	if w.in.Detail == Explaining {
		w.path = w.path[:len(w.path)-1]
	}
}

// selectorOf names an element by what it is known by, or else by its single values, as far as its partner shares them.
func (w *walker) selectorOf(list align.Place, e, partner *align.Element) string {
	v, at := e.Written(), w.Element(list, e, partner)
	switch {
	case at.Hidden:
		return "*"
	case v.Kind().IsLeaf():
		return syntax.Quote(v.Text())
	}
	var terms []string
	for _, member := range w.identifyingMembers(list, e) {
		if isGuess(e, partner) && !value.Equal(e.Value.Get(member[0]), partner.Value.Get(member[0])) {
			continue
		}
		if w.isHidden(at, member) {
			continue
		}
		member.Any(v, func(found value.Value) bool {
			text := found.Text()
			if !plainValue.MatchString(text) {
				text = syntax.Quote(text)
			}
			if found.Kind().IsLeaf() {
				terms = append(terms, member.String()+"="+text)
			}
			return true
		})
	}
	if terms == nil {
		return "*"
	}
	return strings.Join(terms, ",")
}

// isHidden reports whether a member may hold a value that is not printed.
func (w *walker) isHidden(at align.Place, member value.Path) bool {
	for _, k := range member {
		if at = w.Member(at, k); at.Hidden || at.Facts.HoldsSensitive || at.Node.Below&syntax.WriteOnly != 0 {
			return true
		}
	}
	return false
}

// isGuess reports whether two elements are a pair by no key or name.
func isGuess(e, partner *align.Element) bool {
	return partner != nil && (e.Nameless() || partner.Nameless())
}

var plainValue = regexp.MustCompile(`^[\w:/.-]+$`)

func (w *walker) identifyingMembers(list align.Place, e *align.Element) (members []value.Path) {
	name, named := e.Name(list)
	switch identity := list.Facts.Identity; {
	case list.Facts.Part:
		return nil
	case list.HasKey():
		return list.Node.First(syntax.Key).Identity
	case named && !e.Nameless():
		return []value.Path{{name}}
	case identity != nil && identity.Members != nil && (e.Keyed() || identity.Variant != nil):
		return identity.Members
	case identity != nil && list.Facts.Element().Pivot != "":
		return []value.Path{{e.Value.KeyOf(list.Facts.Element().Pivot)}}
	}
	at := w.Element(list, e, nil)
	for _, k := range e.Value.Keys() {
		if plainText.MatchString(k.Name) && !w.Member(at, k).Node.Has(syntax.Ceding|syntax.WriteOnly) {
			members = append(members, value.Path{k})
		}
	}
	return members
}
