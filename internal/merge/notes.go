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
	// stranger is set for an element, key or statement that the spec never declared. The others are those of its place.
	stranger, learn, enforced, omitted bool
	// slight is as in record.Edit.
	slight       bool
	digest, body record.Digest
	place        record.Place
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
	// formed is a difference that a form explains.
	formed
	// unmet is an edited place where AWS has not followed the spec.
	unmet
	// missing is a declared element without a name that AWS lacks, and beside counts the others in its list.
	missing
	beside
)

func (n note) isDifference() bool { return n.kind < covered }

// position is a moment of the walk, to which a second try goes back.
type position struct{ notes, fields, drifted int }

func (w *walker) mark() position { return position{len(w.notes), len(w.fields), len(w.drifted)} }

func (w *walker) rewind(to position) {
	w.notes, w.fields, w.drifted = w.notes[:to.notes], w.fields[:to.fields], w.drifted[:to.drifted]
}

// rewindNotes forgets all notes since a position but those of one kind.
func (w *walker) rewindNotes(to position, keep noteKind) {
	kept := slices.DeleteFunc(w.notes[to.notes:], func(n note) bool { return n.kind != keep })
	w.notes = w.notes[:to.notes+len(kept)]
}

func (w *walker) noteDifference(at align.Place, declared, live value.Value, kind noteKind) {
	n := note{kind: kind, learn: at.Learn, enforced: at.Enforced, omitted: at.Omitted, shown: w.show(at, declared, live, kind)}
	if w.in.Record != nil && kind != reordered {
		n.enforced = n.enforced || w.isEnforced(at, declared) || w.isEnforced(at, live)
		n.hash = value.Mix(at.Hash, w.Hash(at.Unruled(), live, align.Unordered))
		n.stranger = w.hidesStranger(at, declared, live)
	}
	w.notes = append(w.notes, n)
}

// hidesStranger looks into a policy that the rules compare as one text, for a statement of someone else's.
func (w *walker) hidesStranger(at align.Place, declared, live value.Value) bool {
	if live.Kind() != value.Text || !convention.MayHoldPolicy(live.Text()) {
		return false
	}
	if !declared.Exists() {
		return !at.InElement && !w.Past.Edited(at)
	}
	declaredDocument, declaredErr := at.ParseDeclared(declared)
	liveDocument, liveErr := value.ParseJSON(live.Text())
	inside, ok := at.Unruled().Open(declaredDocument, liveDocument)
	if !ok || declaredErr != nil || liveErr != nil {
		return false
	}
	start := w.mark()
	defer w.rewind(start)
	w.walk(inside, declaredDocument, liveDocument)
	return slices.ContainsFunc(w.notes[start.notes:], func(n note) bool { return n.stranger })
}

// markStrangers says that what was found since a position is someone else's, unless the spec declared it.
func (w *walker) markStrangers(at align.Place, since int) {
	if notes := w.notes[since:]; !slices.ContainsFunc(notes, func(n note) bool { return n.kind == unmet }) && !at.FilledIn {
		for i := range notes {
			notes[i].stranger = true
		}
	}
}

func (w *walker) noteUnmet(at record.Place, live record.Digest, slight bool) {
	w.notes = append(w.notes, note{kind: unmet, place: at, digest: live, slight: slight})
}

// noteEdits notes the edits at or beneath a place that the live value does not show.
func (w *walker) noteEdits(at align.Place, declared, live value.Value) {
	edits := w.Past.Edits[at.Recorded()]
	if len(edits) == 0 {
		return
	}
	found := w.claim(at, live)
	slight := !live.Exists() && declared.Kind().IsLeaf() && declared.IsZero() && !at.InElement
	for _, e := range edits {
		digest := found.digestAt(e.Place)
		isPresence := e.Declared == record.Present || slices.Contains(e.Earlier, record.Present)
		if isPresence && e.Place == at.Recorded() && live.Exists() {
			digest = record.Present
		}
		if digest != e.Declared {
			w.noteUnmet(e.Place, digest, slight)
		}
	}
}

// noteCeded notes a difference that a ceding rule leaves. One of form alone, such as tags in another order, is
// no other writer's doing.
func (w *walker) noteCeded(at align.Place, declared, live value.Value) {
	if w.in.Detail == Silent || at.By == nil {
		return
	}
	if w.in.Detail == Explaining {
		w.noteRules(at, declared, live, at.By.Texts(at.Mode))
	}
	if slices.Contains(w.drifted, at.By) {
		return
	}
	if w.Differs(at, declared, live) {
		w.drifted = append(w.drifted, at.By)
	}
}

// noteCovered notes a difference that the rules of these forms make none.
func (w *walker) noteCovered(at align.Place, forms syntax.Form, declared, live value.Value) {
	if w.in.Detail != Explaining {
		return
	}
	rules := at.Node.Texts(forms)
	if rules == nil && (at.Zero || at.Facts.Unmanaged) {
		rules = w.in.Rules.Touching(at.Field, forms)
	}
	if rules != nil {
		w.noteRules(at, declared, live, rules)
	}
}

func (w *walker) noteRules(at align.Place, declared, live value.Value, rules []string) {
	shown := w.show(at, declared, live, covered)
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
