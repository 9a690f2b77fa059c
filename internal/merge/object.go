package merge

import (
	"slices"

	"github.com/ack-ignore/ackignore/internal/align"
	"github.com/ack-ignore/ackignore/internal/convention"
	"github.com/ack-ignore/ackignore/internal/record"
	"github.com/ack-ignore/ackignore/internal/ruleset"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

// member is the outcome at a member of an object.
type member struct {
	key value.Key
	outcome
}

// object walks a struct or a map. Way is set for the spec and the structs between it and its touched fields.
func (w *walker) object(at align.Place, way *ruleset.Field, declared, live value.Value) outcome {
	var verdicts []verdict
	if (at.Facts.Exclusive != nil || at.Facts.OneOf || at.Facts.Pivot != "") && declared.Exists() && live.Exists() {
		at, verdicts = w.exclude(at, declared, live)
	}
	start, all, keys := len(w.members), allTraits, value.Keys(declared, live)
	if way == w.in.Rules.Top && w.in.Detail < Judging {
		all, keys = sentDeclared|observedLive, way.Touched
	}
	// An edit may be due, or a value have to be left out, though the two sides are equal.
	mindsEqual := len(w.Past.Edits) > 0 || way != nil && trims(at)
	for _, k := range keys {
		d, l := declared.Get(k), live.Get(k)
		if !d.Exists() && !l.Exists() || d.Kind().IsLeaf() && !mindsEqual && value.Equal(d, l) {
			continue
		}
		since := len(w.notes)
		w.enterMember(at, declared.Or(live), k)
		out := w.member(at, way, pair{k, declared, live, d, l}, verdicts)
		w.leavePath()
		if verdicts != nil && (at.Facts.OneOf || at.Facts.Rivals(k.Name) != nil) {
			w.suggestHere(at, since) // Its rival would overrule a rule on one member.
		}
		if all &= out.traits; out.traits != allTraits {
			w.members = append(w.members, member{k, out})
		}
	}
	out := assemble(at, declared, live, w.members[start:], all)
	if w.members = w.members[:start]; at.Facts.Bounds != nil && !out.is(agreed) {
		return w.bound(at, way, live, out)
	}
	return out
}

// pair is a member of the two objects.
type pair struct {
	key                        value.Key
	declaredParent, liveParent value.Value
	declared, live             value.Value
}

func (w *walker) member(parent align.Place, way *ruleset.Field, p pair, verdicts []verdict) outcome {
	at := w.Member(parent, p.key)
	if at.Facts.DependsOn != nil && !at.Omitted && w.dependencyChanges(parent, at, p) {
		at = at.AsDeclared()
	}
	if way == nil {
		return w.touchedMember(parent, at, p, verdicts)
	}
	switch field := way.Members[p.key.Field.Number]; {
	case field == nil:
		return w.untouched(at, p.declared, p.live)
	case field.Members != nil:
		return w.allOrNothing(at, p.declared, p.live, func(at align.Place) outcome { return w.object(at, field, p.declared, p.live) })
	default:
		at.Field = field
		return w.inField(at, p.declared, p.live, func() outcome { return w.touchedMember(parent, at, p, verdicts) })
	}
}

func (w *walker) touchedMember(parent, at align.Place, p pair, verdicts []verdict) outcome {
	if i := slices.IndexFunc(verdicts, func(v verdict) bool { return v.name == p.key.Name }); i >= 0 {
		return w.carryOut(verdicts[i], at, p.declared, p.live)
	}
	like := p.declared.Or(p.live)
	switch {
	case p.key.Field != nil && p.key.Field.IsReference:
		// References are never drift, and never lost.
		if value.Equal(p.declared, p.live) {
			return outcome{p.declared, p.live, allTraits}
		} else if !p.liveParent.Exists() && w.mode(at)&(syntax.Bare|syntax.OnChange) != 0 {
			return takeLive(p.live)
		}
		return keepDeclared(p.declared)
	case p.key.Field != nil && w.comesWithParent(parent, at, p):
		at.Mode = 0
		return w.walk(at, p.declared, p.live)
	case p.key.Field != nil && at.InElement && !at.FilledIn && p.declared.Absent() && (like.Kind() == value.Struct || at.Node == ruleset.None):
		at.FilledIn = true
		return w.walk(at, p.declared, p.live)
	case p.key.Field != nil || p.declared.Exists() == p.live.Exists():
		return w.walk(at, p.declared, p.live)
	case isEntry(parent, at, p.key, like):
		return w.entry(at, p.declared, p.live)
	}
	start := len(w.notes)
	out := w.walk(at, p.declared, p.live)
	if !p.declared.Exists() && (!like.InDocument() || parent.Facts.Element() != convention.None) {
		w.markStrangers(at, start)
	}
	return out
}

// comesWithParent reports whether an edit puts back an object that AWS lacks. Like a new element it starts from its
// declared members, since the edited one alone would be no valid request. Lists and maps in it are still shared.
func (w *walker) comesWithParent(parent, at align.Place, p pair) bool {
	if p.liveParent.Exists() || at.Mode != syntax.OnChange || parent.Mode != syntax.OnChange || p.declared.Kind() > value.Struct {
		return false
	}
	return slices.ContainsFunc(w.Past.Edits[parent.Recorded()], func(e *record.Edit) bool { return e.Declared != record.Absent })
}

// isEntry reports whether a map's member is an object under a key that users choose, which comes and goes like an
// element of a list.
func isEntry(parent, at align.Place, k value.Key, v value.Value) bool {
	if v.Kind() != value.Map {
		return v.Kind() == value.Struct
	}
	return at.Mode == 0 && !parent.Node.NamesKey(k.Name) && parent.Facts.Member(k) == parent.Facts.Element()
}

// untouched compares a member that no rule reaches.
func (w *walker) untouched(at align.Place, declared, live value.Value) outcome {
	out := leave(declared, live)
	switch {
	case value.Equal(declared, live) || at.Lacks(declared) && at.Lacks(live):
		out.traits |= agreed
	case w.in.Detail != Explaining:
		w.noteEdits(at, declared, live)
	case w.walk(at, declared, live).is(agreed):
		// Conventions hold only where a rule does, and for a list order is the rule that gives up least.
		if declared.Kind() == value.List && live.Kind() == value.List {
			w.noteDifference(at, declared, live, reordered)
		} else {
			w.noteDifference(at, declared, live, changed)
		}
	}
	return out
}

// assemble builds the two objects from the members that are not simply equal.
func assemble(at align.Place, declared, live value.Value, members []member, all traits) outcome {
	if all.is(sentLive|observedLive) && (live.Exists() || !at.Facts.Choice) {
		return takeLive(live)
	}
	with := func(object, other value.Value, unless traits, pick func(member) value.Value) value.Value {
		changes := make([]value.Change, 0, 8)
		for _, m := range members {
			if !m.is(unless) {
				changes = append(changes, value.Change{Key: m.key, Value: pick(m)})
			}
		}
		if !object.Exists() {
			object = other.Emptied()
		}
		// A parent that the rules emptied goes too, unless both sides have it.
		if object = object.With(changes...); (!declared.Exists() || !live.Exists()) && !at.Facts.Choice && object.IsEmpty() {
			return value.Value{}
		}
		return object
	}
	out := outcome{declared, live, all &^ sentLive}
	if !all.is(sentDeclared) {
		out.sent = with(declared, live, sentDeclared, func(m member) value.Value { return m.sent })
	}
	if !all.is(observedLive) {
		out.observed = with(live, declared, observedLive, func(m member) value.Value { return m.observed })
	}
	if out.sent.Exists() != out.observed.Exists() {
		out.traits &^= agreed
	}
	return out
}

// bound keeps a size that is not the user's within the limits that are sent with it.
func (w *walker) bound(at align.Place, way *ruleset.Field, live value.Value, out outcome) outcome {
	key := at.Facts.Bounds.Size
	size, ok := out.sent.Get(key).Float()
	if !ok || w.Member(at, key).Mode == 0 || !value.Equal(out.sent.Get(key), live.Get(key)) {
		return out
	}
	for k, sign := range map[value.Key]float64{at.Facts.Bounds.Least: -1, at.Facts.Bounds.Most: 1} {
		limit := out.sent.Get(k)
		if edge, ok := limit.Float(); ok && sign*size > sign*edge {
			out.sent, out.traits = out.sent.With(value.Change{Key: key, Value: limit}), out.traits&^sentDeclared
			if way != nil {
				w.fields = append(w.fields, Field{Field: way.Members[key.Field.Number], Differs: true})
			}
		}
	}
	return out
}
