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

// note is something that the walk met.
type note struct {
	kind noteKind
	// stranger is set for an element, key or statement that the spec never declared. learn and enforced
	// are those of its place.
	stranger, learn, enforced bool
	digest                    record.Digest
	place, other              record.Place
	// hash is that of a difference, order aside.
	hash  uint64
	count int
	// shown is set only while explaining.
	shown *Difference
}

type noteKind uint8

const (
	// changed, reordered and forced are differences that no rule covers.
	changed noteKind = iota
	reordered
	forced
	covered
	// unmet is a recorded place where AWS has not followed the spec, and unseen one where only the controller can tell.
	unmet
	unseen
	// missing is a declared element without a name that AWS lacks, and beside counts the others in its list.
	missing
	beside
	// filled and disowned are as in record.Reading.
	filled
	disowned
)

func (n note) isDifference() bool { return n.kind < covered }

// position is a moment of the walk, to which a second try goes back.
type position struct {
	notes, fields, drifted int
	surveyed               bool
}

func (w *walker) mark() position {
	return position{len(w.notes), len(w.fields), len(w.drifted), w.surveyed}
}

func (w *walker) rewind(to position) {
	w.notes, w.fields, w.drifted, w.surveyed = w.notes[:to.notes], w.fields[:to.fields], w.drifted[:to.drifted], to.surveyed
}

// rewindNotes forgets all notes since a position but those of one kind.
func (w *walker) rewindNotes(to position, keep noteKind) {
	kept := slices.DeleteFunc(w.notes[to.notes:], func(n note) bool { return n.kind != keep })
	w.notes = w.notes[:to.notes+len(kept)]
}

func (w *walker) noteDifference(at align.Place, declared, live value.Value, kind noteKind) {
	n := note{kind: kind, learn: at.Learn, enforced: at.Enforced, shown: w.show(declared, live, kind)}
	if w.Record != nil && kind != reordered {
		n.hash = value.Mix(at.Hash, w.Hash(at.Unruled(), live, align.Unordered))
		n.stranger = !declared.Exists() && !w.inElement && !w.Record.Owns(at.Recorded()) && convention.MayHoldPolicy(live.Text())
	}
	w.notes = append(w.notes, n)
}

// markStrangers says that what was found since a position is someone else's, unless the spec declared it.
func (w *walker) markStrangers(since int) {
	if notes := w.notes[since:]; !slices.ContainsFunc(notes, func(n note) bool { return n.kind == unmet }) && !w.filledIn {
		for i := range notes {
			notes[i].stranger = true
		}
	}
}

func (w *walker) noteUnmet(at record.Place, live record.Digest) {
	w.notes = append(w.notes, note{kind: unmet, place: at, digest: live})
}

func (w *walker) noteUnseen(at align.Place, live value.Value) {
	w.notes = append(w.notes, note{kind: unseen, place: at.Recorded(), digest: w.digest(at, live)})
}

// noteCeded notes a difference that a ceding rule leaves. One of form alone, such as tags in another order, is
// no other writer's doing.
func (w *walker) noteCeded(at align.Place, declared, live value.Value) {
	if w.in.Detail < Surveying || at.By == nil {
		return
	}
	if w.in.Detail == Explaining {
		w.noteRules(declared, live, at.By.Texts(at.Mode))
	}
	if slices.Contains(w.drifted, at.By) {
		return
	}
	if w.Differs(at, declared, live) {
		w.drifted = append(w.drifted, at.By)
		w.surveyed = w.field != nil && w.field.Ceding == 1
	}
}

// noteCovered notes a difference that the rules of these forms make none.
func (w *walker) noteCovered(at align.Place, forms syntax.Form, declared, live value.Value) {
	if w.in.Detail != Explaining {
		return
	}
	rules := at.Node.Texts(forms)
	if rules == nil && (at.Zero || at.Facts.Unmanaged) {
		rules = w.in.Rules.Touching(w.field, forms)
	}
	if rules != nil {
		w.noteRules(declared, live, rules)
	}
}

func (w *walker) noteRules(declared, live value.Value, rules []string) {
	shown := w.show(declared, live, covered)
	shown.Rules = rules
	w.notes = append(w.notes, note{kind: covered, shown: shown})
}

// ruleTexts lists the nodes' ceding rules, sorted and each once.
func ruleTexts(nodes []*ruleset.Node) (texts []string) {
	for _, n := range nodes {
		texts = append(texts, n.Texts(syntax.Ceding)...)
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}
