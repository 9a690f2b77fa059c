package merge

import (
	"github.com/ack-ignore/ackignore/internal/align"
	"github.com/ack-ignore/ackignore/internal/record"
	"github.com/ack-ignore/ackignore/internal/ruleset"
	"github.com/ack-ignore/ackignore/internal/value"
)

// Field is what the walk found at a touched field.
type Field struct {
	*ruleset.Field
	// Differs is set if sent and observed do. Rests is set if Updates have changed nothing, and none is made for now.
	Differs, Rests bool
	// Edited is set if an edit or a removal has not landed, and Due if only the record makes an Update carry it.
	Edited, Due bool
	// Formed is set if a form that AWS has answered with explains a difference.
	Formed bool
	// Forced is set if a value has to be sent although the controller may see no difference.
	Forced bool
	// Strangers is set if someone else's element is among the differences, and no learn rule covers it.
	Strangers bool

	// visible is Differs before a rest is taken into account.
	visible, learnable, lacksNameless bool
	hash                              uint64
	// from and to bound the notes of the walk through it.
	from, to int
}

// Name is that of the member of the spec that the field is, or is a part of.
func (f Field) Name() string { return f.Keys[0].Name }

// Hash is that of the declared value and of how the live one differs, by which a trial knows a form.
func (f Field) Hash() uint64 { return f.hash }

// inField walks a touched field, and takes it as equal while it rests.
func (w *walker) inField(at align.Place, declared, live value.Value, walk func() outcome) outcome {
	f := Field{Field: at.Field, from: len(w.notes), Edited: w.Past.Edited(at)}
	out := w.trim(at, walk(), f.from)
	f.to, f.visible = len(w.notes), !out.is(agreed)
	f.Differs = f.visible
	notes := w.notes[f.from:]
	f.assess(notes)
	for _, e := range w.Past.Edits[at.Recorded()] {
		f.Due = f.Due || e.Ceding
	}
	if !f.visible && !f.Edited && !f.Formed {
		return out
	}

	if w.in.Record != nil {
		f.hash += value.Mix(at.Hash, w.Hash(at, declared, align.Exact))
		trial := w.in.Record.Fields[f.Name()].Trial
		absorbed := trial.Absorbed() && f.lacksNameless
		if f.learnable && trial.Refuted(f.hash) && (absorbed || w.mayRest(f, trial)) {
			f.Rests, f.Differs = true, false
			out = outcome{out.sent, out.sent, out.traits&sentDeclared | agreed}
			if absorbed {
				out = w.trim(at, takeLive(live), f.from) // Sending the declared element again would only add another copy.
			}
			w.showLearnt(at.Field, notes, f.Edited)
		}
	}
	w.fields = append(w.fields, f)
	return out
}

// mayRest is false once a day, so that a writer cannot win by being quick.
func (w *walker) mayRest(f Field, trial record.Trial) bool {
	if w.in.Rules.Costly && !f.Edited {
		return true
	}
	left := trial.Retry.Sub(w.in.Now)
	return left > 0 && left <= 2*record.RestTime // The clock may have been set back.
}

// assess sums up a field's notes.
func (f *Field) assess(notes []note) {
	f.learnable = true
	for _, n := range notes {
		switch n.kind {
		case forced:
			f.Forced, f.learnable = true, false
		case missing:
			f.lacksNameless = true
		case formed:
			f.Formed = true
		default:
		}
		if !n.isDifference() {
			continue
		}
		f.hash += n.hash
		if n.enforced {
			f.learnable = false
		} else if n.stranger && !n.learn {
			f.Strangers, f.learnable = true, false
		}
	}
}
