package explain

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/ack-ignore/ackignore/internal/catalogue"
	"github.com/ack-ignore/ackignore/internal/suggest"
	"github.com/ack-ignore/ackignore/internal/value"
)

// selector is what a path that was copied from a rule has for the elements of a list.
var selector = regexp.MustCompile(`\[[^\]]*\]`)

// Find reads KIND[.PATH]. The kind may have its service in front, as in dynamodb/Table, or behind, as kubectl has it.
func Find(text string) (Topic, error) {
	text = strings.ReplaceAll(selector.ReplaceAllString(strings.TrimSpace(text), ""), catalogue.GroupSuffix, "")
	service, rest, hasService := strings.Cut(text, "/")
	if !hasService {
		service, rest = "", text
	}
	names := slices.DeleteFunc(strings.Split(rest, "."), func(name string) bool { return name == "" || name == catalogue.Document })
	if len(names) == 0 {
		return Topic{}, fmt.Errorf("%q names no kind; write one such as dynamodb/Table", text)
	}

	all := catalogue.Kinds()
	kinds := named(all, names[0], service)
	if kinds == nil {
		return Topic{}, unknownKind(all, names[0], service)
	}
	if names = names[1:]; len(names) > 0 && !hasService {
		if ofService := named(kinds, kinds[0].Name, names[0]); ofService != nil {
			kinds, names = ofService, names[1:]
		}
	}
	if len(kinds) > 1 {
		return Topic{}, fmt.Errorf("several services have the kind %s; write %s", kinds[0].Name, oneOf(titles(kinds)))
	}
	if len(names) > 0 && strings.EqualFold(names[0], "spec") {
		names = names[1:]
	}
	if len(names) == 0 {
		names = nil
	}
	return Topic{kinds[0], names}, nil
}

// named takes a kind's name or its plural, and "" for any service.
func named(kinds []*catalogue.Kind, name, service string) (found []*catalogue.Kind) {
	for _, kind := range kinds {
		plural, _ := meta.UnsafeGuessKindToResource(schema.GroupVersionKind{Kind: kind.Name})
		isNamed := strings.EqualFold(name, kind.Name) || strings.EqualFold(name, plural.Resource)
		if isNamed && (service == "" || strings.EqualFold(service, kind.Service)) {
			found = append(found, kind)
		}
	}
	return found
}

func unknownKind(all []*catalogue.Kind, name, service string) error {
	var names []string
	for _, kind := range all {
		names = append(names, kind.Name)
	}
	typed := strings.TrimPrefix(service+"/"+name, "/")
	if near, found := suggest.Nearest(name, names); found {
		return fmt.Errorf("the catalogue has no kind %q; did you mean %s?", typed, oneOf(titles(named(all, near, ""))))
	}
	return fmt.Errorf("the catalogue has no kind %q", typed)
}

func titles(kinds []*catalogue.Kind) (titles []string) {
	for _, kind := range kinds {
		titles = append(titles, kind.String())
	}
	return titles
}

// Check fails unless the spec has the field. What lies in a map or a document cannot be checked.
func (t Topic) Check(shape *value.Shape) error {
	for i, name := range t.Names {
		for shape.Kind == value.List {
			shape = shape.Element
		}
		if shape.Kind == value.Map || shape.Kind == value.Text || shape.Kind == value.Any {
			return nil
		}
		k, found := shape.Find(name)
		if !found {
			parent := Topic{Names: t.Names[:i]}.Path()
			if near, found := suggest.Nearest(name, shape.Names()); found {
				return fmt.Errorf("%s has no field %q; did you mean %s?", parent, name, near)
			}
			return fmt.Errorf("%s has no field %q", parent, name)
		}
		shape = k.Field.Shape
	}
	return nil
}
