package convention

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/ack-ignore/ackignore/internal/value"
)

func (b *binder) bindList() {
	row := b.place.Row
	isForList := row.Identity != nil || row.Single || row.Ordered || row.Unique != nil || row.Custom != "" || row.Names != nil
	if !isForList || !b.need(b.is(value.List), "it is no list") {
		return
	}
	element := b.each()
	b.Set = row.DescribesList() && !row.Ordered && !row.Whole
	if row.Identity != nil {
		b.identify(element, b.findAll(element, row.Identity.Members))
	}
	if row.Names != nil {
		b.Names = leafKeys(element.shape, strings.Join(row.Names, " "))
	}
	b.bindSingle()
	if row.IdentityPart != "" {
		b.IdentityPart = regexp.MustCompile(row.IdentityPart) // A test compiles each of these.
	}
	for _, member := range b.findAll(element, row.Unique) {
		b.Unique = append(b.Unique, member.pathFrom(element))
	}
	if row.Disjoint != "" && b.find(element, row.Disjoint) != nil {
		// Such an element only groups values, so it stays for those of others when the user's have gone.
		b.Disjoint = &element.member(row.Disjoint).key
		element.Audience = b.Disjoint.Name
	}
	for _, path := range row.NamedBy {
		if other := b.find(b.root(), strings.TrimPrefix(path, "spec.")); other != nil && b.need(b.Identity != nil, "it has no identity") {
			b.NamedBy = append(b.NamedBy, other.pathFrom(b.root()))
			b.link(b.spot, other)
		}
	}
	b.Implicit = b.having(element, row.Implicit)
	if row.Custom != "" && b.need(customs[row.Custom] != nil, "there is no custom %s", row.Custom) {
		b.need(customs[row.Custom](b.spot, element), "its elements are no %s", row.Custom)
	}
}

func (b *binder) identify(element *spot, members []*spot) {
	b.Names = nil
	switch {
	case len(members) == 0:
	case len(members) == 1 && members[0].MadeUp:
		// As a mere name, it lets a declared element that lacks it find its partner in other ways.
		b.Names = []value.Key{members[0].key}
	default:
		b.Identity = &Identity{}
		for _, member := range members {
			b.Identity.Members = append(b.Identity.Members, member.pathFrom(element))
			// In a lone element the member can be edited, and so can the order of a list.
			member.Identifies = !b.place.Single && b.place.SingleWhen == nil && member.shape.Kind != value.List
		}
	}
}

func (b *binder) bindSingle() {
	if b.place.Single {
		b.TakesOne = func(Resource) bool { return true }
	}
	for _, name := range slices.Sorted(maps.Keys(b.place.SingleWhen)) {
		if field := b.find(b.root(), name); field != nil {
			path, values := field.pathFrom(b.root()), b.place.SingleWhen[name]
			b.TakesOne = func(of Resource) bool {
				return slices.ContainsFunc(values, func(v string) bool { return strings.EqualFold(v, path.In(of.Spec).Text()) })
			}
		}
	}
}
