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
	// Suggested is the narrowest rule that would cover drift. It is empty where none can.
	Suggested string
}

// show returns nil unless the walk explains.
func (w *walker) show(declared, live value.Value, kind noteKind) *Difference {
	if w.in.Detail != Explaining {
		return nil
	}
	d := &Difference{Path: "spec" + strings.Join(w.path, "")}
	if declared.Exists() {
		d.Declared = declared.Plain()
	}
	if live.Exists() {
		d.Live = live.Plain()
	}
	switch kind {
	case changed:
		d.Suggested = d.Path
	case reordered:
		d.Suggested = "order(" + d.Path + ")"
	default:
	}
	return d
}

// suggestHere makes the present path the rule for what was found since a position, where no narrower one would hold.
func (w *walker) suggestHere(since int) {
	for _, n := range w.notes[since:] {
		if n.kind == changed && n.shown != nil {
			n.shown.Suggested = "spec" + strings.Join(w.path, "")
		}
	}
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

func (w *walker) enterMember(k value.Key) {
	switch {
	case w.in.Detail != Explaining:
	case k.Field != nil || plainText.MatchString(k.Name):
		w.path = append(w.path, "."+k.Name)
	default:
		w.path = append(w.path, "["+syntax.Quote(k.Name)+"]")
	}
}

func (w *walker) enterDocument() {
	if w.in.Detail == Explaining {
		w.path = append(w.path, ".@json")
	}
}

// enterElement takes the element's partner, or nil.
func (w *walker) enterElement(list align.Place, e, partner *align.Element) {
	if w.in.Detail == Explaining {
		w.path = append(w.path, "["+w.selectorOf(list, e, partner)+"]")
	}
}

func (w *walker) leavePath() {
	if w.in.Detail == Explaining {
		w.path = w.path[:len(w.path)-1]
	}
}

// selectorOf names an element by what it is known by, or else by its single values, as far as its partner shares them.
func (w *walker) selectorOf(list align.Place, e, partner *align.Element) string {
	v := e.Written()
	if v.Kind().IsLeaf() {
		return syntax.Quote(v.Text())
	}
	var terms []string
	for _, member := range w.identifyingMembers(list, e) {
		if isGuess(e, partner) && !value.Equal(e.Value.Get(member[0]), partner.Value.Get(member[0])) {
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
	case list.Node.Has(syntax.Key) && list.Facts.Grants == nil:
		return list.Node.First(syntax.Key).Identity
	case named && !e.Nameless():
		return []value.Path{{name}}
	case identity != nil && identity.Members != nil:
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
