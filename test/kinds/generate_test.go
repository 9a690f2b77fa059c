package kinds

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/ack-ignore/ackignore/internal/catalogue"
	"github.com/ack-ignore/ackignore/internal/convention"
	"github.com/ack-ignore/ackignore/internal/ruleset"
	"github.com/ack-ignore/ackignore/internal/value"
)

// secret is in every sensitive value that is generated, and secretNumber starts every such number.
const secret, secretNumber = "hush", 77123400

// kind reads the rows as they are written, so that the properties do not lean on the engine's reading of them.
type kind struct {
	example any
	spec    *value.Shape
	rows    map[string]catalogue.Row
}

func kindOf(example any) kind {
	k := kind{example, ruleset.Blank(example).Shape, map[string]catalogue.Row{}}
	for _, place := range catalogue.For(reflect.TypeOf(example)).Places() {
		k.rows[place.Path] = place.Row
	}
	return k
}

// groups returns the members of an object that exclude each other.
func (k kind) groups(path string, o object) [][]string {
	if k.rows[path].OneOf {
		return [][]string{slices.Sorted(maps.Keys(o))}
	}
	groups := slices.Clone(k.rows[path].Exclusive)
	for name := range o {
		if list := k.rows[path+"."+name].ShortFor; list != "" {
			groups = append(groups, []string{name, list})
		}
	}
	return groups
}

// identity returns what makes an element the one that it is.
func (k kind) identity(list string, element any) string {
	row := k.rows[list]
	switch {
	case row.Single:
		return "the one"
	case row.IdentityPart != "":
		text, _ := element.(string)
		if found := regexp.MustCompile(row.IdentityPart).FindStringSubmatch(text); found != nil {
			return found[1]
		}
		return text
	case row.Identity == nil || row.Identity.Members == nil:
		return encode(normalForm(element, false))
	}
	var parts []any
	for _, member := range row.Identity.Members {
		parts = append(parts, normalForm(memberOf(element, member), false))
	}
	if !slices.ContainsFunc(parts, func(part any) bool { return part != nil }) {
		return encode(normalForm(element, false))
	}
	return encode(parts)
}

func memberOf(v any, dotted string) any {
	for name := range strings.SplitSeq(dotted, ".") {
		o, _ := v.(object)
		v = o[name]
	}
	return v
}

// generator makes specs that the catalogue calls valid. They always reach the focus, and have little else.
type generator struct {
	kind
	*rand.Rand
	focus string
}

func (g generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func isBeneath(path, above string) bool {
	rest, found := strings.CutPrefix(path, above)
	return found && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

func (g generator) isSensitive(path string) bool {
	for ; path != "spec"; path = path[:strings.LastIndexAny(path, ".[")] {
		if g.rows[path].Sensitive {
			return true
		}
	}
	return false
}

// wants says whether an object gets a member.
func (g generator) wants(path string) bool {
	if list, member, inElement := cutLast(path, "[*]."); inElement && g.rows[list].Identity != nil {
		if slices.ContainsFunc(g.rows[list].Identity.Members, func(id string) bool { return isBeneath(id, member) }) {
			return true
		}
	}
	// Lists with ways of their own have their own properties, on the released controllers.
	if row := g.rows[path]; row.Custom != "" || row.ShortFor != "" {
		return false
	}
	parent := path[:strings.LastIndex(path, ".")]
	isNear := isBeneath(parent, g.focus) && strings.Count(path[len(g.focus):], ".") < 3
	return isBeneath(g.focus, path) || isNear && g.oneIn(2) || isBeneath(g.focus, parent) && g.oneIn(8)
}

func cutLast(text, separator string) (before, after string, found bool) {
	if i := strings.LastIndex(text, separator); i >= 0 {
		return text[:i], text[i+len(separator):], true
	}
	return text, "", false
}

func (g generator) make(path string, shape *value.Shape) any {
	switch shape.Kind {
	case value.Struct:
		o := object{}
		for _, k := range shape.Keys {
			if inner := path + "." + k.Name; !k.Field.IsReference && g.wants(inner) {
				o[k.Name] = g.make(inner, k.Field.Shape)
			}
		}
		// An object with nothing in it is a choice only where a row says so.
		if first := slices.IndexFunc(shape.Keys, func(k value.Key) bool { return k.Field.Shape.Kind.IsLeaf() }); len(o) == 0 && first >= 0 {
			o[shape.Keys[first].Name] = g.make(path+"."+shape.Keys[first].Name, shape.Keys[first].Field.Shape)
		}
		return o
	case value.Map:
		return object{fmt.Sprint("key", g.IntN(3)): g.make(path+"[*]", shape.Element)}
	case value.List:
		elements := make([]any, 1+g.IntN(4))
		for i := range elements {
			elements[i] = g.make(path+"[*]", shape.Element)
		}
		return elements
	}
	return g.leaf(path, shape)
}

// leaf draws from few values, so that two writers often pick one identity.
func (g generator) leaf(path string, shape *value.Shape) any {
	n, isSensitive := 1+g.IntN(6), g.isSensitive(path)
	switch {
	case shape.Kind == value.Bool:
		return n%2 == 0
	case shape.Kind == value.Number && isSensitive:
		return secretNumber + n
	case shape.Kind == value.Number:
		return n
	case shape.Kind == value.Opaque:
		if _, err := shape.Decode(`"2027-01-01T00:00:00Z"`); err == nil {
			return fmt.Sprintf("2027-01-0%dT00:00:00Z", n)
		}
		return fmt.Sprint(map[bool]string{true: secret, false: "text"}[isSensitive], "AAA", n) // It is base64.
	case isSensitive && n > 3 && !g.rows[path].AnyCase:
		return fmt.Sprintf(`{"%s-key%d":"%s%d"}`, secret, n, secret, g.IntN(2))
	case isSensitive:
		return fmt.Sprint(secret, n)
	case g.rows[strings.TrimSuffix(path, "[*]")].IdentityPart != "":
		return fmt.Sprintf("%c:%d", 'a'+n, g.IntN(3))
	}
	return fmt.Sprint("text", n)
}

// change returns a copy as one writer might leave it.
func (g generator) change(path string, shape *value.Shape, v any, reorders bool) any {
	switch v := v.(type) {
	case object:
		changed := object{}
		for _, name := range slices.Sorted(maps.Keys(v)) {
			if inner, of := member(path, shape, name); !g.oneIn(10) || isBeneath(g.focus, inner) && inner != g.focus {
				changed[name] = g.change(inner, of, v[name], reorders)
			}
		}
		if g.oneIn(3) {
			for name, added := range g.make(path, shape).(object) {
				if _, has := v[name]; !has {
					changed[name] = added
				}
			}
		}
		return changed
	case []any:
		var changed []any
		for _, element := range v {
			if !g.oneIn(5) {
				changed = append(changed, g.change(path+"[*]", shape.Element, element, reorders))
			}
		}
		for g.oneIn(2) {
			changed = slices.Insert(changed, g.IntN(len(changed)+1), g.make(path+"[*]", shape.Element))
		}
		if reorders {
			g.Shuffle(len(changed), func(i, j int) { changed[i], changed[j] = changed[j], changed[i] })
		}
		return changed
	}
	if g.oneIn(6) {
		return g.leaf(path, shape)
	}
	return v
}

func member(path string, shape *value.Shape, name string) (string, *value.Shape) {
	if k, isField := shape.Find(name); isField {
		return path + "." + name, k.Field.Shape
	}
	return path + "[*]", shape.Element
}

// valid takes out what AWS would refuse, and what is left empty. It returns nil if that is all.
func (g generator) valid(path string, shape *value.Shape, v any) any {
	switch v := v.(type) {
	case object:
		kept := object{}
		for _, name := range slices.Sorted(maps.Keys(v)) {
			inner, of := member(path, shape, name)
			if m := g.valid(inner, of, v[name]); m != nil {
				kept[name] = m
			}
		}
		for _, group := range g.groups(path, kept) {
			present := slices.DeleteFunc(slices.Clone(group), func(name string) bool { return kept[name] == nil })
			for len(present) > 1 {
				i := g.IntN(len(present))
				delete(kept, present[i])
				present = slices.Delete(present, i, i+1)
			}
		}
		if len(kept) == 0 && path != "spec" || convention.IsSecretReference(shape) && kept["key"] == nil {
			return nil
		}
		return kept
	case []any:
		return g.validList(path, shape, v)
	}
	return v
}

func (g generator) validList(path string, shape *value.Shape, list []any) any {
	var kept []any
	taken := map[string]bool{}
	for _, element := range list {
		element = g.valid(path+"[*]", shape.Element, element)
		marks := g.marks(path, element)
		if element != nil && !slices.ContainsFunc(marks, func(mark string) bool { return taken[mark] }) {
			kept = append(kept, element)
			for _, mark := range marks {
				taken[mark] = true
			}
		}
	}
	if kept == nil {
		return nil
	}
	return kept
}

// marks lists what no other element of the list may have too.
func (k kind) marks(list string, element any) []string {
	marks, row := []string{"identity " + k.identity(list, element)}, k.rows[list]
	for _, name := range row.Unique {
		if v := memberOf(element, name); v != nil {
			marks = append(marks, name+" "+encode(v))
		}
	}
	values, _ := memberOf(element, row.Disjoint).([]any)
	for _, v := range values {
		marks = append(marks, row.Disjoint+" "+encode(v))
	}
	return marks
}
