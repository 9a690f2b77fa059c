package ruleset

import (
	"slices"
	"strings"

	"github.com/ack-ignore/ackignore/internal/convention"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

// bindForm checks that the rule's form fits the place reached, and resolves its arguments.
func (b *binder) bindForm() fault {
	here, at := b.pathBefore(len(b.Path)), b.Path[len(b.Path)-1]
	inDocument := b.shape.Kind == value.Any
	switch b.Form {
	case syntax.Order, syntax.Key:
		if b.shape.Kind != value.List && !inDocument {
			return b.Fault(at.From, "this rule needs a list, and %s is %s", here, b.shape.Noun())
		}
		for _, steps := range b.Members {
			member, err := b.bindMember(steps, here)
			if err != nil {
				return err
			}
			b.Identity = append(b.Identity, member.path)
		}
		slices.SortFunc(b.Identity, func(x, y value.Path) int { return strings.Compare(x.String(), y.String()) })
	case syntax.Case, syntax.Format:
		if b.shape.Kind != value.Text && !inDocument {
			return b.Fault(at.From, "this rule needs a string, and %s is %s%s", here, b.shape.Noun(), b.eachHint(at.To))
		}
	case syntax.Default:
		return b.bindDefault(here)
	case syntax.Omit:
		b.Form |= syntax.Bare
	default:
	}
	return nil
}

// eachHint offers [*] where a rule for strings was given a list or map of them.
func (b *binder) eachHint(offset int) string {
	if b.shape.Element == nil || b.shape.Element.Kind != value.Text {
		return ""
	}
	return "; did you mean " + b.With(span{From: offset, To: offset}, "[*]") + "?"
}

func (b *binder) bindDefault(here string) fault {
	literal, at := b.Slice(b.Literal), b.Literal.From
	if literal == "null" {
		return b.Fault(at, "null is the same as absent; give the value that AWS fills in")
	}
	_, err := value.ParseJSON(literal)
	if err != nil {
		return b.Fault(at, "the default %s", err.Error())
	}
	switch b.Fallback, err = b.shape.Decode(literal); {
	case err == nil:
		return nil
	case b.shape.Kind.IsLeaf():
		return b.Fault(at, "the default does not fit: %s is %s", here, b.shape.Noun())
	}
	return b.Fault(at, "the default does not fit %s, which is %s (%s)", here, b.shape.Noun(), strings.TrimPrefix(err.Error(), "json: "))
}

// bindTag makes tag(GLOB) the bare paths that fit the way this kind keeps its tags.
func (b *binder) bindTag() (rules []*Rule, err fault) {
	if b.Form == syntax.Tag {
		b.Form = syntax.Bare
	}
	for _, tags := range convention.TagsOf(b.shape) {
		each := binder{Rule: new(*b.Rule), shape: b.shape}
		for _, k := range tags.Path {
			each.enterField(k)
		}
		if tags.Key == nil {
			each.enterMatches(syntax.StepPattern, b.TagKey)
		} else {
			each.enterWhere([]condition{{member: value.Path{*tags.Key}, operator: syntax.Equal, pattern: b.TagKey, facts: convention.None}})
		}
		rules = append(rules, each.Rule)
	}
	if rules == nil {
		return nil, b.Fault(0, "this kind has no tags: not at spec.tags, spec.tagging.tagSet or a field such as spec.userPoolTags")
	}
	return rules, nil
}
