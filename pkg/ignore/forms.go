package ignore

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
)

// bindForm checks that the rule's form fits the place reached, and resolves its arguments.
// A new form adds its check here, and its step to walker.settle or hasher.hash.
func (b *binder) bindForm() *RuleError {
	here, at := b.pathBefore(len(b.path)), b.path[len(b.path)-1]
	dynamic := b.shape.kind == dynamicKind
	switch b.form {
	case formOrder, formKey:
		if b.shape.kind != listKind && !dynamic {
			return b.fault(at.from, "this rule needs a list, and %s is %s", here, b.shape.noun())
		}
		for _, steps := range b.members {
			member, _, err := b.bindMember(steps, here)
			if err != nil {
				return err
			}
			b.identity = append(b.identity, member)
		}
		slices.SortFunc(b.identity, func(x, y accessor) int { return strings.Compare(x.String(), y.String()) })
	case formCase, formFormat:
		if !b.shape.isText() && !dynamic {
			return b.fault(at.from, "this rule needs a string, and %s is %s%s", here, b.shape.noun(), b.eachHint(at.to))
		}
	case formDefault:
		return b.bindDefault(here)
	default:
	}
	return nil
}

// eachHint offers [*] where a rule for strings was given a list or map of them.
func (b *binder) eachHint(offset int) string {
	if b.shape.elem == nil || !b.shape.elem.isText() {
		return ""
	}
	return "; did you mean " + b.with(span{offset, offset}, "[*]") + "?"
}

func (b *binder) bindDefault(here string) *RuleError {
	literal := b.slice(b.literal)
	if literal == "null" {
		return b.fault(b.literal.from, "null is the same as absent; give the value that AWS fills in")
	}
	value, err := parseJSON(literal)
	if err != nil {
		return b.fault(b.literal.from, "the default %s", err.Error())
	}
	if b.shape.kind == dynamicKind {
		b.fallback = value
		return nil
	}
	typed := reflect.New(b.shape.typ)
	decoder := json.NewDecoder(strings.NewReader(literal))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(typed.Interface()); err != nil {
		if b.shape.kind == leafKind {
			return b.fault(b.literal.from, "the default does not fit: %s is %s", here, b.shape.noun())
		}
		return b.fault(b.literal.from, "the default does not fit %s, which is %s (%s)", here, b.shape.noun(), strings.TrimPrefix(err.Error(), "json: "))
	}
	b.fallback = b.shape.wrap(typed.Elem())
	return nil
}

// bindTag makes tag(GLOB) the bare path that fits the way this kind keeps its tags.
func (b *binder) bindTag() *RuleError {
	b.form = formBare
	spec := b.shape
	for _, location := range [][]string{{"tags"}, {"tagging", "tagSet"}} {
		b.edges, b.shape = nil, spec
		for _, name := range location {
			if f := b.shape.field(name); f != nil {
				b.enterField(f)
			}
		}
		if len(b.edges) < len(location) {
			continue
		}
		if b.shape.kind == mapKind {
			b.enterMatches(stepPattern, b.tagKey)
			return nil
		}
		for _, name := range []string{"key", "tagKey"} {
			if b.shape.kind == listKind && b.shape.elem.field(name) != nil {
				b.enterWhere([]condition{{accessor{{field: b.shape.elem.field(name)}}, b.tagKey}})
				return nil
			}
		}
	}
	return b.fault(0, "this kind has no tags at spec.tags or spec.tagging.tagSet")
}

// contradicts reports whether two rules of one form give one place different defaults or keys.
func (b *binder) contradicts(other *binder) bool {
	return !equal(b.shape, b.fallback, other.fallback) || !slices.EqualFunc(b.identity, other.identity, slices.Equal)
}
