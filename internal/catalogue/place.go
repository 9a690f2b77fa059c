package catalogue

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// The steps of a path that are no names.
const (
	Each     = "[*]"
	Document = "@json"
)

// Place is a path with all that its rows say.
type Place struct {
	Path string
	Row
	// Sources names those rows as their files have them.
	Sources []string
	// Repeats is the path further up whose type this place has again. What lies beneath is as it is there.
	Repeats string
}

// Steps splits a path.
func Steps(path string) []string { return strings.Split(strings.ReplaceAll(path, Each, "."+Each), ".") }

// Places returns the kind's rows with their types written out, each after those above it.
func (k *Kind) Places() []Place {
	e := expansion{kind: k, places: map[string]*Place{}, inUse: map[string]string{}}
	for _, path := range slices.Sorted(maps.Keys(k.Fields)) {
		e.add(path, path, k.Fields[path])
	}
	places := make([]Place, 0, len(e.places))
	for _, path := range slices.Sorted(maps.Keys(e.places)) {
		places = append(places, *e.places[path])
	}
	return places
}

type expansion struct {
	kind   *Kind
	places map[string]*Place
	// inUse holds the path of each type that is being written out.
	inUse map[string]string
}

func (e expansion) add(path, source string, encoded json.RawMessage) {
	place := e.places[path]
	if place == nil {
		place = &Place{Path: path}
		e.places[path] = place
	}
	place.Sources = append(place.Sources, source)

	// The type goes first, so that the row's own facts win.
	var named struct{ Type string }
	_ = json.Unmarshal(encoded, &named) // The strict reading below reports any fault.
	if named.Type != "" {
		e.addType(place, named.Type)
	}
	decoder := json.NewDecoder(bytes.NewReader(encoded))
	decoder.DisallowUnknownFields()
	must(e.kind.String()+" "+source, decoder.Decode(&place.Row))
}

func (e expansion) addType(place *Place, name string) {
	rows, found := e.kind.types[name]
	if !found {
		must(e.kind.String()+" "+place.Path, fmt.Errorf("there is no type %s", name))
	}
	if above, isInUse := e.inUse[name]; isInUse {
		if place.Repeats = above; rows["."] != nil {
			e.add(place.Path, "type "+name+": .", rows["."])
		}
		return
	}
	e.inUse[name] = place.Path
	defer delete(e.inUse, name)
	for _, relative := range slices.Sorted(maps.Keys(rows)) {
		e.add(join(place.Path, relative), "type "+name+": "+relative, rows[relative])
	}
}

func join(path, relative string) string {
	switch {
	case relative == ".":
		return path
	case strings.HasPrefix(relative, Each):
		return path + relative
	}
	return path + "." + strings.TrimPrefix(relative, ".")
}
