package merge

import (
	"slices"

	"github.com/ack-ignore/ackignore/internal/align"
	"github.com/ack-ignore/ackignore/internal/record"
	"github.com/ack-ignore/ackignore/internal/ruleset"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

// Field is what the walk found at a touched field.
type Field struct {
	*ruleset.Field
	// Differs is set if sent and observed do, and Learnt if they would but for a learnt form.
	Differs, Learnt bool
	// Due is set if an edit or a removal has not landed.
	Due bool
	// Forced is set if a value has to be sent although the controller may see no difference.
	Forced bool
	// Strangers is set if someone else's element is among the differences, and no learn rule covers it.
	Strangers bool

	at             align.Place
	declared, live value.Value
	learnable      bool
	form           record.Form
	// notes are those of the walk through it.
	from, to int
}

// inField walks a touched field, and takes it as equal if the record knows its differences as AWS's form.
func (w *walker) inField(at align.Place, touched *ruleset.Field, declared, live value.Value, walk func() outcome) outcome {
	f := Field{Field: touched, from: len(w.notes), to: len(w.notes)}
	learnt, isKnown := w.Record.Form(at.Recorded())
	unchanged := learnt.Sides != 0 && learnt.Sides == sides(at, declared, live)
	// Only what is sent or shown needs the elements paired.
	if unchanged && !w.waiting && w.in.Detail != Silent && w.in.Detail != Explaining {
		f.form, f.Learnt = learnt, true
		w.fields = append(w.fields, f)
		return w.leaveOut(at, touched, takeLive(live))
	}
	w.field = touched
	out := walk()
	w.field, w.surveyed, f.to, f.Differs = nil, false, len(w.notes), !out.is(agreed)

	notes := w.notes[f.from:]
	if !f.Differs && !isKnown && !slices.ContainsFunc(notes, func(n note) bool { return n.kind != covered }) {
		return w.leaveOut(at, touched, out)
	}
	f.at, f.declared, f.live = at, declared, live
	if lasting := f.assess(notes); unchanged || isKnown && f.learnable && learnt.Differences == w.formOf(f).Differences &&
		(lasting || learnt.Absorbed || w.in.Now.Sub(learnt.Learnt).Abs() < record.FormLife) {
		f.form, f.Learnt, f.Differs = learnt, true, false
		if out.observed, out.traits = out.sent, out.traits&sentDeclared|agreed; learnt.Absorbed {
			out = takeLive(live) // Sending the declared element again would only add another copy.
		}
		w.showLearnt(touched, notes)
	}
	isOpen := f.Differs || slices.ContainsFunc(notes, func(n note) bool { return n.kind == unseen })
	if isOpen || f.Learnt || !touched.Decisive {
		w.fields = append(w.fields, f)
	}
	if f.Differs && w.in.Turn != 0 && w.in.Turn != at.Recorded() {
		return outcome{out.sent, out.sent, out.traits&sentDeclared | agreed}
	}
	if isOpen {
		return out
	}
	return w.leaveOut(at, touched, out)
}

// leaveOut spares the controller the comparison of a list whose verdict would be dropped. That costs it more than
// the merge does, and for routes grows with the square.
func (w *walker) leaveOut(at align.Place, f *ruleset.Field, agreedOn outcome) outcome {
	if w.in.Detail == Comparing && len(f.Keys) == 1 && at.Facts.Identity != nil && f.Decisive {
		return outcome{traits: agreed}
	}
	return agreedOn
}

// formOf adds the declared value to the hash of a field's differences.
func (w *walker) formOf(f Field) record.Form {
	f.form.Place = f.at.Recorded()
	f.form.Differences += value.Mix(f.at.Hash, w.Hash(f.at, f.declared, align.Exact))
	return f.form
}

// sides is 0 where another rule has a say, since the same two values may then differ in other ways.
func sides(at align.Place, declared, live value.Value) uint64 {
	if !at.Learn || at.Mode != 0 || at.Zero || at.Node.Reaches(^syntax.Learn) {
		return 0
	}
	return value.Mix(value.Mix(at.Hash, value.Fingerprint(declared, true)), value.Fingerprint(live, false))
}

// assess sums up a field's notes, and reports whether a learn rule covers each difference.
func (f *Field) assess(notes []note) (lasting bool) {
	lasting, f.learnable = true, true
	for _, n := range notes {
		f.Due, f.Forced, f.form.Absorbed = f.Due || n.kind == unmet, f.Forced || n.kind == forced, f.form.Absorbed || n.kind == missing
		if n.isDifference() {
			f.form.Differences += n.hash
			f.Strangers, lasting = f.Strangers || n.stranger && !n.learn && !n.enforced, lasting && n.learn
			f.learnable = f.learnable && !n.enforced && n.kind != forced
		}
	}
	f.learnable = f.learnable && !f.Strangers
	return lasting && (f.at.Learn || f.at.Node.Reaches(syntax.Learn))
}

// Reading returns what the merge tells the record. Minds reports whether the controller would update a
// field of the spec, which it is given by its path in a delta.
func (r Result) Reading(minds func(goPath string) bool) record.Reading {
	w := r.walker
	defer w.borrow()()
	read := record.Reading{
		Unmet: map[record.Place]record.Digest{}, Filled: map[record.Place]record.Place{}, Forms: r.Forms(),
		Overlooked: map[record.Place]bool{}, Disowned: map[record.Place]bool{}, Nameless: map[record.Place]bool{},
	}
	for _, n := range w.notes {
		switch n.kind {
		case filled:
			read.Filled[n.place] = n.other
		case disowned:
			read.Disowned[n.place] = true
		default:
		}
	}
	for _, f := range r.Fields {
		minded := minds(f.GoPath)
		for _, n := range w.notes[f.from:f.to] {
			switch {
			case n.kind == unmet, n.kind == missing, n.kind == unseen && minded:
				read.Unmet[n.place], read.Overlooked[n.place] = max(n.digest, read.Unmet[n.place]), !minded && !f.Learnt
				read.Nameless[n.place] = read.Nameless[n.place] || n.kind == missing
			case n.kind == beside:
				read.Strangers += n.count
			}
		}
		if f.Differs && minded {
			form := w.formOf(f)
			form.Sides = sides(f.at, f.declared, f.live)
			read.Open = append(read.Open, record.Open{Form: form, Learnable: f.learnable, Due: f.Due})
			read.Differences += form.Differences
		}
	}
	read.Differences += w.hashUntouched(w.Root(w.in.Rules), w.in.Rules.Top, w.Resource.Spec, w.in.Rules.Spec(w.Resource.Live), minds)
	return read
}

// hashUntouched covers the rest of what an Update is for, since some controllers apply one change at a time.
func (w *walker) hashUntouched(at align.Place, way *ruleset.Field, declared, live value.Value, minds func(string) bool) (sum uint64) {
	for _, k := range value.Keys(declared, live) {
		inner, d, l := w.Member(at, k), declared.Get(k), live.Get(k)
		switch field := way.Members[k.Field.Number]; {
		case field == nil && minds(way.GoPath+"."+k.Field.GoName):
			sum += value.Mix(value.Mix(inner.Hash, w.Hash(inner, d, align.Unordered)), w.Hash(inner, l, align.Unordered))
		case field != nil && field.Members != nil:
			sum += w.hashUntouched(inner, field, d, l, minds)
		}
	}
	return sum
}
