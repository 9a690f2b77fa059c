package merge

import (
	"slices"
	"strings"

	"github.com/ack-ignore/ackignore/internal/align"
	"github.com/ack-ignore/ackignore/internal/convention"
	"github.com/ack-ignore/ackignore/internal/value"
)

// dependencyChanges reports whether the Update gives a new value to a place that a member depends on. What AWS has
// for the member was meant for the old one.
func (w *walker) dependencyChanges(parent, member align.Place, p pair) bool {
	return slices.ContainsFunc(member.Facts.DependsOn, func(on convention.Dependency) bool {
		if on.FromSpec {
			return w.changesInSpec(on.Path)
		}
		return w.changes(parent, on.Path, p.declaredParent, p.liveParent, false)
	})
}

// changesInSpec takes a path from the spec.
func (w *walker) changesInSpec(path value.Path) bool {
	// A difference that lasts would set the dependent's rules aside for good.
	if w.in.Record != nil && w.in.Record.Fields[path[0].Name].Trial.IsOver() {
		return false
	}
	root := w.Root(w.in.Rules)
	root.Field = w.in.Rules.Top.Members[path[0].Field.Number]
	return w.changes(root, path, w.Resource.Spec, w.liveSpec(), w.isEditedAt(path))
}

// changes takes two objects and a path in them. That AWS lacks a value counts only beside an edit, since some are
// never read back.
func (w *walker) changes(at align.Place, path value.Path, declared, live value.Value, isEdited bool) bool {
	for _, k := range path {
		at, declared, live = w.Member(at, k), declared.Get(k), live.Get(k)
	}
	if at.Lacks(declared) || at.Lacks(live) && !isEdited || declared.Kind().IsLeaf() && strings.EqualFold(declared.Text(), live.Text()) {
		return false
	}
	defer w.rewind(w.mark())
	return !w.walk(at, declared, live).is(agreed)
}

// isNamedElsewhere reports whether a value that is sent in another field needs this element of a list.
func (w *walker) isNamedElsewhere(list align.Place, element value.Value) bool {
	name := list.Facts.Identity.Members[0].In(element).Text()
	return slices.ContainsFunc(list.Facts.NamedBy, func(path value.Path) bool {
		isName := func(v value.Value) bool { return v.Text() == name }
		// One that the spec itself names and lacks is the user's own mistake, for AWS to refuse.
		if !path.Any(w.liveSpec(), isName) || path.Any(w.Resource.Spec, isName) {
			return false
		}
		defer w.rewind(w.mark())
		sent := w.walk(w.fieldPlace(path[0]), w.Resource.Spec.Get(path[0]), w.liveSpec().Get(path[0])).sent
		return path[1:].Any(sent, isName)
	})
}

// isEditedAt goes by the record itself, since the edits of fields that no rule touches are not always worked out.
func (w *walker) isEditedAt(path value.Path) bool {
	if w.in.Record == nil || w.Past.Creating {
		return false
	}
	return !value.Alike(path[1:].In(w.in.Record.Fields[path[0].Name].Applied), path.In(w.Resource.Spec))
}

// isOutdated reports whether the form of a place in a field was made for another value of what the place depends on.
func (w *walker) isOutdated(at align.Place, field value.Key) bool {
	return slices.ContainsFunc(at.Facts.DependsOn, func(on convention.Dependency) bool {
		if !on.FromSpec || !w.isEditedAt(on.Path) {
			return false
		}
		// An answer to the edit itself has a form that holds.
		forms := w.in.Record.Fields[field.Name].Forms
		return on.Path[0] != field || !value.Alike(forms[len(forms)-1].Of, w.Resource.Spec.Get(field))
	})
}
