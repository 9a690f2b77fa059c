// Package explain prints what the catalogue knows of a kind or a field.
package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ack-ignore/ackignore/internal/catalogue"
	"github.com/ack-ignore/ackignore/internal/report"
	"github.com/ack-ignore/ackignore/internal/suggest"
)

// Topic is a kind, or a place in it.
type Topic struct {
	Kind *catalogue.Kind
	// Names lead from the spec to the place. Lists and documents take none, as in kubectl explain.
	Names []string
}

// Path writes the names as a path.
func (t Topic) Path() string { return strings.Join(slices.Concat([]string{"spec"}, t.Names), ".") }

// Text returns what is known at and beneath the place. It is false if no row is there, or above it.
func (t Topic) Text() (_ string, isKnown bool) {
	var out strings.Builder
	fmt.Fprintf(&out, "KIND:  %s\n", t.Kind)
	if t.Names != nil {
		fmt.Fprintf(&out, "FIELD: %s\n", report.Plain(t.Path()))
	} else {
		writeSection(&out, "", sentencesOfKind(t.Kind))
	}

	shown := firstUses{map[string]bool{}, map[string]string{}}
	for _, place := range t.Kind.Places() {
		var sentences []string
		switch names := namesOf(place.Path); {
		case hasPrefix(names, t.Names):
			sentences = shown.sentencesOf(place)
		case hasPrefix(t.Names, names):
			sentences = sentencesOnMember(place, t.Names[len(names):])
		case slices.ContainsFunc(place.DependsOn, func(on string) bool { return t.is(on, names[:len(names)-1]) }):
			sentences = sentencesOfValue(catalogue.Row{DependsOn: place.DependsOn})
		}
		writeSection(&out, place.Path, sentences)
		isKnown = isKnown || sentences != nil
	}
	if !isKnown {
		writeSection(&out, "", []string{
			"The catalogue has no row here. A list without one is paired by key, name, id or arn where that is unique, or else by content.",
		})
	}
	return out.String(), isKnown
}

// is reports whether a name that a row gives is the topic's place. Parent leads to the row's object.
func (t Topic) is(name string, parent []string) bool {
	names := slices.Concat(parent, strings.Split(name, "."))
	if strings.HasPrefix(name, "spec.") {
		names = namesOf(name)
	}
	return slices.EqualFunc(names, t.Names, isSameName)
}

// firstUses lets the rows of a type be shown once.
type firstUses struct {
	// rows holds the sources that were shown, and types the path at which each type was.
	rows  map[string]bool
	types map[string]string
}

func (f firstUses) sentencesOf(place catalogue.Place) []string {
	if !slices.ContainsFunc(place.Sources, func(source string) bool { return !f.rows[source] }) {
		return nil
	}
	for _, source := range place.Sources {
		f.rows[source] = true
	}
	if first := f.types[place.Type]; first != "" {
		place.Repeats = cmp.Or(place.Repeats, first)
	} else if place.Type != "" {
		f.types[place.Type] = place.Path
	}
	return sentencesOf(place)
}

func writeSection(out *strings.Builder, path string, sentences []string) {
	if sentences == nil {
		return
	}
	indent := ""
	if out.WriteString("\n"); path != "" {
		indent = "  "
		out.WriteString(path + "\n")
	}
	for _, sentence := range sentences {
		out.WriteString(indent + sentence + "\n")
	}
}

// Slip returns the path with a row that this one is most likely a slip for.
func (t Topic) Slip() (string, bool) {
	var paths []string
	for _, place := range t.Kind.Places() {
		if names := namesOf(place.Path); len(names) >= len(t.Names) && hasPrefix(names, t.Names[:len(t.Names)-1]) {
			paths = append(paths, names[len(t.Names)-1])
		}
	}
	near, found := suggest.Nearest(t.Names[len(t.Names)-1], paths)
	return Topic{Names: slices.Concat(t.Names[:len(t.Names)-1], []string{near})}.Path(), found
}

func hasPrefix(names, prefix []string) bool {
	return len(names) >= len(prefix) && slices.EqualFunc(names[:len(prefix)], prefix, isSameName)
}

// isSameName passes over the underscore with which ACK writes reserved words.
func isSameName(a, b string) bool {
	return strings.EqualFold(strings.TrimSuffix(a, "_"), strings.TrimSuffix(b, "_"))
}

func namesOf(path string) []string {
	return slices.DeleteFunc(catalogue.Steps(path)[1:], func(step string) bool { return step == catalogue.Each || step == catalogue.Document })
}

func oneOf(names []string) string { return joined(names, " or ") }

func allOf(names []string) string { return joined(names, " and ") }

func joined(names []string, last string) string {
	if len(names) < 2 {
		return cmp.Or(names...)
	}
	return strings.Join(names[:len(names)-1], ", ") + last + names[len(names)-1]
}
