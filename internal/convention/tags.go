package convention

import (
	"strings"

	"github.com/ack-ignore/ackignore/internal/catalogue"
	"github.com/ack-ignore/ackignore/internal/value"
)

const tagKeys = "key tagKey"

// Tags is a place where a kind keeps its own tags.
type Tags struct {
	Path value.Path
	// Key is the member that holds a tag's key, unless the tags are a map.
	Key *value.Key
}

// notOwn are tags that select other resources, or that go to others which this one starts.
var notOwn = []string{"target", "resource", "exclude", "include", "filter", "cost", "propagate", "instance", "volume"}

// TagsOf finds a kind's tags: at tags or tagging.tagSet, or in a field such as Cognito's userPoolTags.
func TagsOf(spec *value.Shape) (found []Tags) {
	add := func(path ...value.Key) {
		switch s := path[len(path)-1].Field.Shape; {
		case s.Kind == value.Map:
			found = append(found, Tags{Path: path})
		case s.Kind == value.List && len(keys(s.Element, tagKeys)) > 0:
			found = append(found, Tags{path, &keys(s.Element, tagKeys)[0]})
		}
	}
	for _, k := range spec.Keys {
		switch name := strings.ToLower(k.Name); {
		case name == "tags" || name == "taglist" || name == "tagset":
			add(k)
		case name == "tagging":
			for _, set := range keys(k.Field.Shape, "tagSet") {
				add(k, set)
			}
		case strings.HasSuffix(k.Name, "Tags") && (name == "userpooltags" || !spec.Has("tags") && !hasPrefix(name, notOwn)):
			add(k)
		}
	}
	return found
}

func hasPrefix(name string, prefixes []string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return false
}

// tagPlaces gives the tags of a kind that is newer than the catalogue the row that all others have.
func tagPlaces(spec *value.Shape) (places []catalogue.Place) {
	for _, tags := range TagsOf(spec) {
		if tags.Key != nil {
			identity := &catalogue.Identity{Members: []string{tags.Key.Name}}
			places = append(places, catalogue.Place{Path: "spec." + tags.Path.String(), Row: catalogue.Row{Identity: identity}})
		}
	}
	return places
}
