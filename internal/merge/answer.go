package merge

import (
	"slices"

	"github.com/ack-ignore/ackignore/internal/align"
	"github.com/ack-ignore/ackignore/internal/record"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

// Call is a call of Create, Update or LateInitialize that has ended well. Its objects have the type of the Input's.
type Call struct {
	// Sent is its argument as it was before the call, and Answer its result.
	Sent, Answer any
	// EmptiesOnly is set if the answer counts only where the spec has nothing, and no form is known.
	EmptiesOnly bool
}

// Forms returns what a call has changed in its own argument, for the fields in which that is something new.
// The Input's Live is what AWS had before the call, or nil.
func Forms(in Input, c Call) map[string]record.Form {
	w := newWalker(in)
	defer w.borrow()()
	sent, answer := in.Rules.Spec(value.Of(c.Sent)), in.Rules.Spec(value.Of(c.Answer))
	var changed []value.Key
	for _, k := range sent.Keys() {
		// Where a rule touches other fields, ACK itself stores the form of this one.
		if !answer.Get(k).Absent() && !value.Equal(sent.Get(k), answer.Get(k)) && (in.Rules.Empty() || in.Rules.Touches(k)) {
			changed = append(changed, k)
		}
	}
	if changed == nil {
		return nil
	}
	w.in.Detail = Judging
	w.recall()
	forms := map[string]record.Form{}
	for _, k := range changed {
		f := w.newFormer()
		f.emptiesOnly = c.EmptiesOnly
		if form, _ := f.field(k, call{sent: sent.Get(k), before: w.liveSpec().Get(k), answer: answer.Get(k), counts: true}); f.isNew {
			forms[k.Name] = form
		}
	}
	return forms
}

// FormsInRead returns what AWS has filled in for the elements without a name that the controller has sent.
// They are known by their content, so without that they could not be removed.
func FormsInRead(in Input) (forms []map[string]record.Form) {
	var w *walker
	for _, k := range in.Rules.Shape.Keys {
		field := in.Record.Fields[k.Name]
		if !field.Trial.Created && field.Trial.Nameless == nil {
			continue
		}
		if w == nil {
			in.Detail = Judging
			w = newWalker(in)
			defer w.borrow()()
			w.recall()
		}
		for _, sent := range sentValues(field) {
			f := w.newFormer()
			f.trial = &field.Trial
			if is := f.form(w.fieldPlace(k), sent, call{sent: sent, answer: w.liveSpec().Get(k)}); f.isNew {
				forms = append(forms, map[string]record.Form{k.Name: {Of: sent, Is: is, Orders: record.Sorted(f.orders)}})
			}
		}
	}
	return forms
}

func sentValues(f record.Field) (values []value.Value) {
	for _, v := range f.Pending {
		if v.Sent {
			values = append(values, v.Value)
		}
	}
	if f.Pending == nil {
		values = append(values, f.Applied)
	}
	return values
}

// call is one place of a call.
type call struct {
	sent, before, answer value.Value
	// counts is set if the answer may give a form here.
	counts bool
	// moved is set in an element that the call has changed in AWS, so that its answer is not stale.
	moved bool
	// edited is set in an element that differs from the one whose form is known.
	edited bool
}

// former makes the form of one field, from the answer and from the forms that are known.
type former struct {
	*walker
	emptiesOnly bool
	// trial is set if the answer is a mere read, which counts only for the nameless elements that were sent.
	trial  *record.Trial
	orders []record.Mark
	isNew  bool
}

func (w *walker) newFormer() *former { return &former{walker: w} }

func (f *former) field(k value.Key, c call) (form record.Form, found bool) {
	form.Of = f.Resource.Spec.Get(k)
	form.Is = f.form(f.fieldPlace(k), form.Of, c)
	form.Orders = record.Sorted(f.orders)
	return form, form.Orders != nil || !value.Alike(form.Of, form.Is)
}

// known returns the latest form of just this declared value.
func (f *former) known(at align.Place, declared value.Value) (value.Value, bool) {
	for _, form := range slices.Backward(f.Past.Forms[at.Recorded()]) {
		if value.Alike(form.Of, declared) {
			return form.Is, true
		}
	}
	return declared, false
}

func (f *former) form(at align.Place, declared value.Value, c call) value.Value {
	isEmpty := at.Lacks(declared)
	if c.answer.Exists() && !isEmpty && c.answer.Kind() != declared.Kind() {
		c = call{edited: c.edited}
	}
	switch {
	case !isEmpty && declared.Kind() == value.List:
		return f.list(at, declared, c)
	case !isEmpty && declared.Kind().IsObject():
		return f.object(at, declared, c)
	}
	old, isKnown := f.known(at, declared)
	if isEmpty && c.edited && !f.in.Rules.NeedsAll {
		old = declared
	}
	// A place that was sent with the live value gives no form.
	isOwn := value.Alike(c.sent, declared) || value.Alike(c.sent, old)
	if !isOwn || f.emptiesOnly && (!isEmpty || isKnown) || !f.gives(at, c) {
		return old
	}
	f.isNew = f.isNew || !value.Alike(old, c.answer)
	return c.answer
}

// gives reports whether the answer has a form for a single value, or for an empty place. Absence is none:
// many answers lack what a later call applies.
func (f *former) gives(at align.Place, c call) bool {
	if !c.counts || at.Lacks(c.answer) || at.Facts.Steps || value.Alike(c.sent, c.answer) {
		return false
	}
	if value.Alike(c.before, c.answer) && (!c.moved || f.Past.Edited(at)) {
		return false
	}
	if !at.Lacks(c.sent) && f.hidesStranger(at, c.sent, c.answer) {
		return false
	}
	// An answer that repeats an earlier value is stale, or has passed over the edit.
	for _, found := range f.claim(at, c.answer).all {
		edit := f.Past.Edit(found.place)
		isOld := edit != nil && found.digest != edit.Declared && slices.Contains(edit.Earlier, found.digest)
		if found.digest != record.Absent && (isOld || f.Past.IsStale(found.place, found.digest)) {
			return false
		}
	}
	return true
}

func (f *former) object(at align.Place, declared value.Value, c call) value.Value {
	keys := value.Keys(declared, c.answer)
	for _, form := range f.Past.Forms[at.Recorded()] {
		if form.Is.Kind() == value.Map {
			keys = slices.Concat(keys, form.Is.Keys())
		}
	}
	var changes []value.Change
	for _, k := range keys {
		if k.Field != nil && k.Field.IsReference {
			continue
		}
		inner := c
		inner.sent, inner.before, inner.answer = c.sent.Get(k), c.before.Get(k), c.answer.Get(k)
		if is := f.form(f.Member(at, k), declared.Get(k), inner); !value.Equal(is, declared.Get(k)) {
			changes = append(changes, value.Change{Key: k, Value: is})
		}
	}
	if changes == nil {
		return declared
	}
	return declared.With(changes...)
}

func (f *former) list(at align.Place, list value.Value, c call) value.Value {
	if at.Facts.Grants != nil {
		return list // EC2's ways with these are conventions.
	}
	declared := f.Read(at, list)
	sent := f.counterparts(at, declared, f.Read(at, c.sent))
	answered := f.answered(at, c)

	formed, positions := make([]value.Value, len(declared.Elements)), make([]int32, len(declared.Elements))
	for i := range declared.Elements {
		d := &declared.Elements[i]
		inner := f.Element(at, d, nil)
		_, isKnown := f.known(inner, d.Value)
		element := call{edited: !isKnown}
		if positions[i] = align.Unpaired; sent[i] != align.Unpaired {
			a := answered[sent[i]]
			positions[i] = a.position
			element = call{a.sent, a.before, a.answer, c.counts, c.moved || !value.Alike(a.before, a.answer), !isKnown}
			element.counts = c.counts || a.filled && f.wasSent(inner)
		}
		if formed[i] = f.form(inner, d.Value, element); value.Equal(formed[i], d.Value) {
			formed[i] = d.Written()
		}
	}
	f.addOrder(at, declared.Elements, positions, c)
	return list.ListOf(formed)
}

func (f *former) wasSent(element align.Place) bool {
	return f.trial != nil && (f.trial.Created || f.trial.Nameless.Has(element.Recorded()))
}

func (f *former) addOrder(at align.Place, declared []align.Element, positions []int32, c call) {
	if len(declared) < 2 || at.Facts.Set || at.Mode&(syntax.Bare|syntax.OnChange) != 0 {
		return
	}
	order := orderMark(at, declared, func(i int) int32 { return positions[i] })
	old, isKnown := f.Past.Orders[order.Place]
	isFresh := c.counts && !f.emptiesOnly && (c.moved || !value.Alike(c.before, c.answer))
	switch {
	case isFresh && !slices.Contains(positions, align.Unpaired) && !slices.IsSorted(positions):
		f.orders, f.isNew = append(f.orders, order), f.isNew || old != order.Digest
	case isKnown:
		f.orders = append(f.orders, record.Mark{Place: order.Place, Digest: old})
	}
}

// counterparts returns the partner of each element of one side. Where that would be a guess, there is none.
func (f *former) counterparts(at align.Place, from, to align.Side) []int32 {
	if at.Mode == 0 {
		at.Mode = syntax.Undeclared // What is left on each side is no pair.
	}
	_ = f.Pair(at, from, to)
	partners := make([]int32, len(from.Elements))
	for i := range from.Elements {
		partners[i] = from.Elements[i].Partner
	}
	return partners
}

// answeredElement is what became of an element that was sent.
type answeredElement struct {
	sent, before, answer value.Value
	position             int32
	// filled is set if the answer is the only element that adds members to it.
	filled bool
}

func (f *former) answered(at align.Place, c call) []answeredElement {
	before := f.Read(at, c.before)
	beforeOf := f.counterparts(at, f.Read(at, c.answer), before)
	sent, answer := f.Read(at, c.sent), f.Read(at, c.answer)
	f.counterparts(at, sent, answer)
	if c.counts && !f.emptiesOnly {
		pairRespelt(sent.Elements, answer.Elements, func(j int) bool {
			_, owned := f.OwnerOf(at, &answer.Elements[j])
			return beforeOf[j] == align.Unpaired && !owned
		})
	}
	all := make([]answeredElement, len(sent.Elements))
	for i := range sent.Elements {
		s := &sent.Elements[i]
		all[i] = answeredElement{sent: s.Value, position: s.Partner, filled: s.Filled && s.Nameless()}
		if s.Partner == align.Unpaired {
			continue
		}
		all[i].answer = answer.Elements[s.Partner].Value
		if j := beforeOf[s.Partner]; j != align.Unpaired {
			all[i].before = before.Elements[j].Value
		}
	}
	return all
}

// LacksForm reports whether AWS has a value at a touched place, outside any list, where the spec has none and no
// form is known. Ignored places count only if asked for, since an Update carries the live value there.
func LacksForm(in Input, ignoredToo bool) bool {
	w := newWalker(in)
	defer w.borrow()()
	w.recall()
	var lacks func(at align.Place, path value.Path, declared, live value.Value) bool
	lacks = func(at align.Place, path value.Path, declared, live value.Value) bool {
		switch {
		case at.Lacks(live) || at.Mode != 0 && !ignoredToo || !in.Rules.Empty() && !in.Rules.Touches(path...):
			return false
		case at.Lacks(declared):
			return w.Past.Forms[at.Recorded()] == nil && !w.Past.Edited(at)
		}
		return live.Kind() == value.Struct && slices.ContainsFunc(live.Keys(), func(k value.Key) bool {
			return lacks(w.Member(at, k), append(path, k), declared.Get(k), live.Get(k))
		})
	}
	return lacks(w.Root(in.Rules), nil, w.Resource.Spec, w.liveSpec())
}
