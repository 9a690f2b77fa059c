package conformance

import (
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/internal/acktest"
	"github.com/ack-ignore/ackignore/test/internal/released"
)

// These tests model a spec as decoded JSON, so that they share no code with the merge.
type object = map[string]any

// place is a field of a kind. A step "*" enters each element of a list.
type place struct {
	steps []string
	typ   reflect.Type
}

func (p place) String() string {
	return strings.ReplaceAll("spec."+strings.Join(p.steps, "."), ".*", "[*]")
}

func (p place) name() string { return p.steps[len(p.steps)-1] }

func (p place) contains(other place) bool {
	return len(other.steps) >= len(p.steps) && slices.Equal(other.steps[:len(p.steps)], p.steps)
}

var referenceName = regexp.MustCompile(`Refs?$`)

func (p place) isReference() bool { return slices.ContainsFunc(p.steps, referenceName.MatchString) }

func direct(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

func isObject(t reflect.Type) bool { return t.Kind() == reflect.Struct && t.Name() != "Time" }

func jsonName(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return name
}

func specType(kind string) reflect.Type {
	return acktest.Spec(released.Factories[kind].ResourceDescriptor().EmptyRuntimeObject()).Type()
}

func placesOf(t reflect.Type, above ...string) (places []place) {
	for field := range t.Fields() {
		p := place{append(slices.Clone(above), jsonName(field)), direct(field.Type)}
		places = append(places, p)
		if isObject(p.typ) {
			places = append(places, placesOf(p.typ, p.steps...)...)
		} else if p.typ.Kind() == reflect.Slice && isObject(direct(p.typ.Elem())) {
			places = append(places, placesOf(direct(p.typ.Elem()), append(slices.Clone(p.steps), "*")...)...)
		}
	}
	return places
}

// parents returns each object of a spec that has, or could have, the place as a member.
func (p place) parents(value any) (found []object) {
	if list, ok := value.([]any); ok {
		for _, element := range list {
			found = append(found, place{steps: p.steps[1:]}.parents(element)...)
		}
	} else if parent, ok := value.(object); ok && len(p.steps) == 1 {
		found = []object{parent}
	} else if ok {
		found = place{steps: p.steps[1:]}.parents(parent[p.steps[0]])
	}
	return found
}

// anchor names the member that every element of a list has, unique, and that no test touches.
func anchor(element reflect.Type) (name string) {
	for field := range element.Fields() {
		if direct(field.Type).Kind() == reflect.String && (name == "" || slices.Contains([]string{"key", "id", "type", "field"}, jsonName(field))) {
			name = jsonName(field)
		}
	}
	return name
}

// maker makes values in which no two strings or numbers are equal.
type maker struct {
	// choose returns a number below n. Always 0 makes every member, and lists of one.
	choose func(n int) int
	skip   func(name string) bool
	count  int
}

func (m *maker) make(t reflect.Type) any {
	m.count++
	switch t = direct(t); {
	case isObject(t):
		value := object{}
		for field := range t.Fields() {
			// Controllers fill these in when they are absent.
			always := slices.Contains([]string{"value", "tagging", "tagSet"}, jsonName(field))
			if !m.skip(jsonName(field)) && (always || m.choose(3) < 2) {
				value[jsonName(field)] = m.make(field.Type)
			}
		}
		return value
	case t.Kind() == reflect.Slice:
		list := []any{m.element(t)}
		for range m.choose(3) {
			if m.canGrow(t) {
				list = append(list, m.element(t))
			}
		}
		return list
	case t.Kind() == reflect.Map:
		return object{fmt.Sprint("key", m.count): m.make(t.Elem())}
	case t.Kind() == reflect.Struct:
		return fmt.Sprintf("%d-01-01T00:00:00Z", 2000+m.count)
	case t.Kind() == reflect.Bool:
		return true
	case t.Kind() == reflect.String:
		return fmt.Sprintf(`{"Id":"text%d"}`, m.count)
	}
	return float64(m.count)
}

func (*maker) canGrow(list reflect.Type) bool {
	element := direct(list.Elem())
	return !isObject(element) || anchor(element) != ""
}

func (m *maker) element(list reflect.Type) any {
	value := m.make(list.Elem())
	if element := direct(list.Elem()); isObject(element) && anchor(element) != "" {
		m.count++
		value.(object)[anchor(element)] = fmt.Sprint("anchor", m.count)
		if anchor(element) == "ipProtocol" {
			value.(object)["ipProtocol"] = "tcp" // EC2 drops the ports of most others.
		}
	}
	return value
}

// other returns a different value for a leaf.
func (m *maker) other(p place, value any) any {
	if flag, ok := value.(bool); ok {
		return !flag
	}
	if p.name() == "ipProtocol" {
		return "udp"
	}
	return m.make(p.typ)
}

func encode(value any) string {
	encoded, _ := json.Marshal(value) // It is made of JSON's own types.
	return string(encoded)
}

func decode(text string) (value object) {
	_ = json.Unmarshal([]byte(text), &value) // It was just encoded.
	return value
}

func build(t acktest.T, kind, rules string, spec object) client.Object {
	t.Helper()
	built := acktest.Object(t, released.Factories[kind], rules, "{}")
	require.NoError(t, json.Unmarshal([]byte(encode(spec)), acktest.Spec(built).Addr().Interface()))
	return built
}
