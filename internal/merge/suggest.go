package merge

import (
	"github.com/ack-ignore/ackignore/internal/align"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

// suggest returns a rule for a difference: one that leaves the user's later edits in force, wherever one would do.
func (w *walker) suggest(at align.Place, declared, live value.Value) string {
	switch {
	case w.Past.Edited(at):
		return w.path.String() // Nothing less holds an edit back.
	case at.Lacks(declared):
		return "undeclared(" + w.path.toField().String() + ")"
	case declared.Kind() == value.Text && !declared.InDocument() && w.Same(at.Unruled(), declared, live, align.Unspaced):
		return "format(" + w.path.String() + ")"
	case at.Mode == 0 && declared.Kind() == value.Text && w.onlyAdds(at, declared, live):
		return "undeclared(" + w.path.String() + ")"
	}
	return "onchange(" + w.path.String() + ")"
}

// onlyAdds reports whether a live document has all that the declared one has.
func (w *walker) onlyAdds(at align.Place, declared, live value.Value) bool {
	defer w.rewind(w.mark())
	at.Mode, at.Field = syntax.Undeclared, nil
	return at.MayOpen(declared) && w.document(at, declared, live).is(agreed)
}

// toField leaves out the elements, keys and parts of a document that a path ends in.
func (p path) toField() path {
	for len(p) > 0 && !p[len(p)-1].isField {
		p = p[:len(p)-1]
	}
	return p
}

// suggestHere names the present place for what was found since a position, where no narrower rule would hold.
func (w *walker) suggestHere(at align.Place, since int) {
	for _, n := range w.notes[since:] {
		if n.kind != changed || n.shown == nil {
			continue
		}
		if n.shown.Suggested = w.path.String(); !w.Past.Edited(at) && !at.InGuess {
			n.shown.Suggested = "onchange(" + w.path.String() + ")"
		}
	}
}
