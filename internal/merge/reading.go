package merge

import (
	"slices"

	"github.com/ack-ignore/ackignore/internal/align"
	"github.com/ack-ignore/ackignore/internal/record"
	"github.com/ack-ignore/ackignore/internal/ruleset"
	"github.com/ack-ignore/ackignore/internal/value"
)

// Minds reports whether the controller would update a field of the spec, which it is given by its path in a delta.
type Minds func(goPath string) bool

// Reading returns what a merge with Judging tells the record.
func (r Result) Reading(minds Minds) record.Reading {
	w := r.walker
	defer w.borrow()()
	read := w.findings()
	for name, found := range read.Fields {
		found.Minded = minds("Spec." + w.Resource.Spec.KeyOf(name).Field.GoName)
		read.Fields[name] = found
	}
	for _, f := range r.Fields {
		// The differences of a field that rests are hidden from the controller, which did mind them before.
		isOpen := f.Rests && f.visible || (f.visible || f.Edited) && minds(f.GoPath)
		if !isOpen {
			continue
		}
		found, known := read.Fields[f.Name()]
		if !known {
			found = w.finding(f.Keys[0])
		}
		read.Fields[f.Name()] = w.addOpen(found, f)
	}
	read.Others = w.hashUntouched(w.Root(w.in.Rules), w.in.Rules.Top, w.Resource.Spec, w.liveSpec(), minds)
	return read
}

// Edits returns a reading that has only the edits, and says nothing of AWS.
func Edits(in Input) record.Reading {
	in.Detail = Judging
	w := newWalker(in)
	defer w.borrow()()
	w.recall()
	return w.findings()
}

// findings has one for each field whose record is not at rest.
func (w *walker) findings() record.Reading {
	unmetAt := map[record.Place]note{}
	for _, n := range w.notes {
		if n.kind == unmet {
			unmetAt[n.place] = n
		}
	}
	read := record.Reading{Fields: map[string]record.Finding{}}
	for _, k := range w.Resource.Spec.Keys() {
		if f := w.in.Record.Fields[k.Name]; f.Pending == nil && f.Forms == nil && w.edits[k.Name] == nil {
			continue
		}
		found := w.finding(k)
		for _, each := range w.edits[k.Name] {
			e := *each
			e.Live, e.Shown = e.Declared, true
			if n, isUnmet := unmetAt[e.Place]; isUnmet {
				e.Live, e.LiveBody, e.Shown, e.Slight = n.digest, n.body, false, n.slight
			}
			found.Edits = append(found.Edits, e)
		}
		read.Fields[k.Name] = found
	}
	return read
}

func (w *walker) finding(k value.Key) record.Finding {
	declared := w.Resource.Spec.Get(k)
	return record.Finding{
		Touched:  w.in.Rules.Touches(k),
		Outdated: w.outdated[k.Name],
		Advance: func(earlier value.Value, due map[record.Place]bool) value.Value {
			defer w.borrow()()
			return advancer{w, due}.advance(w.fieldPlace(k), earlier, declared)
		},
		Forms: func() []record.Form {
			defer w.borrow()()
			if form, found := w.newFormer().field(k, call{}); found {
				return []record.Form{form}
			}
			return nil
		},
	}
}

func (w *walker) addOpen(found record.Finding, f Field) record.Finding {
	if found.Open == nil {
		found.Rests, found.Learnable = true, true
	}
	found.Open, found.Minded = append(found.Open, f.hash), true
	slices.Sort(found.Open)
	found.Visible = found.Visible || f.visible
	found.Rests = found.Rests && f.Rests
	found.Learnable = found.Learnable && f.learnable
	for _, n := range w.notes[f.from:f.to] {
		switch n.kind {
		case missing:
			found.Nameless = append(found.Nameless, n.place)
		case beside:
			found.Strangers += n.count
		default:
		}
	}
	return found
}

// hashUntouched covers the rest of what an Update is for.
func (w *walker) hashUntouched(at align.Place, way *ruleset.Field, declared, live value.Value, minds Minds) (hashes []uint64) {
	for _, k := range value.Keys(declared, live) {
		inner, d, l := w.Member(at, k), declared.Get(k), live.Get(k)
		switch field := way.Members[k.Field.Number]; {
		case field == nil && minds(way.GoPath+"."+k.Field.GoName):
			hashes = append(hashes, value.Mix(value.Mix(inner.Hash, w.Hash(inner, d, align.Unordered)), w.Hash(inner, l, align.Unordered)))
		case field != nil && field.Members != nil:
			hashes = append(hashes, w.hashUntouched(inner, field, d, l, minds)...)
		}
	}
	return hashes
}
