package explain

import (
	"fmt"
	"maps"
	"slices"

	"github.com/ack-ignore/ackignore/internal/catalogue"
)

// sentences collects what is said of one place.
type sentences []string

func (s *sentences) say(when bool, format string, args ...any) {
	if when {
		*s = append(*s, fmt.Sprintf(format, args...))
	}
}

func sentencesOfKind(kind *catalogue.Kind) (s sentences) {
	s.say(kind.Costly, "Updates are costly: each makes a revision or a deployment, so no form is tested daily.")
	s.say(kind.NeedsAll, "An Update needs every member, so what AWS has filled in goes with an edited element.")
	return s
}

func sentencesOf(place catalogue.Place) sentences {
	s := slices.Concat(sentencesOfList(place.Row), sentencesOfObject(place.Row), sentencesOfValue(place.Row))
	s.say(place.Repeats != "", "The rest is as at %s.", place.Repeats)
	if len(s) == 0 {
		return nil
	}
	return s
}

// sentencesOnMember keeps what a row further up says of the member that these names lead to.
func sentencesOnMember(above catalogue.Place, names []string) (s sentences) {
	mentions := func(members []string) bool {
		return slices.ContainsFunc(members, func(member string) bool { return hasPrefix(namesOf("spec."+member), names) })
	}
	kept := catalogue.Row{Traits: catalogue.Traits{Sensitive: above.Sensitive, Whole: above.Whole, OneOf: above.OneOf && len(names) == 1}}
	if len(names) == 1 {
		kept.Pivot = above.Pivot
	}
	for _, group := range above.Exclusive {
		if mentions(group) {
			kept.Exclusive = append(kept.Exclusive, group)
		}
	}
	s = sentencesOf(catalogue.Place{Row: kept, Repeats: above.Repeats})
	s.say(above.Identity != nil && mentions(above.Identity.Members), "An element is known by %s.", allOf(membersOf(above.Identity)))
	s.say(mentions(above.Unique), "No two elements may have the same %s.", oneOf(above.Unique))
	s.say(mentions([]string{above.Disjoint}), "A value may stand in the %s of only one element.", above.Disjoint)
	return s
}

func membersOf(identity *catalogue.Identity) []string {
	if identity == nil {
		return nil
	}
	return identity.Members
}

var customs = map[string]string{
	"permissions": "Each grant, with its source, is an element of its own, however the entries bundle them.",
	"routes":      "A gatewayID of vpce-… is a vpcEndpointID.",
	"targets":     "A target without a port has the group's.",
	"actions":     "The final action (forward, redirect or fixed-response) is one element, whatever its type.",
	"conditions":  "Conditions on headers and query strings are known by their content.",
	"byMembers":   "An element is known by which members it has, whatever their values.",
}

func sentencesOfList(r catalogue.Row) (s sentences) {
	members := membersOf(r.Identity)
	s.say(members != nil, "Identity: an element is known by %s.", allOf(members))
	s.say(r.Identity != nil && members == nil && r.IdentityPart == "" && r.Custom == "", "Identity: an element is known by its content.")
	s.say(r.IdentityPart != "", "Identity: an element is known by the first group of %s. The rest of it can be edited.", r.IdentityPart)
	s.say(r.Custom != "", "%s", customs[r.Custom])
	s.say(r.Ordered, "Order matters: every element keeps its live place, and a new one goes next to its declared neighbour, or last.")
	s.say(r.Identity != nil && !r.Ordered && !r.Whole, "Order does not matter.")
	s.say(r.Single, "It takes one element.")
	for _, field := range slices.Sorted(maps.Keys(r.SingleWhen)) {
		s.say(true, "It takes one element while %s is %s.", field, oneOf(r.SingleWhen[field]))
	}
	s.say(r.Whole, "It is one value, and never a blend of two writers' parts.")
	s.say(r.Unique != nil, "Unique: no two elements may have the same %s. A clash with someone else's is refused.", oneOf(r.Unique))
	s.say(r.Disjoint != "", "A value may stand in the %s of only one element. The declared element keeps it.", r.Disjoint)
	s.say(r.NamedBy != nil, "An element stays for as long as %s names it.", oneOf(r.NamedBy))
	for member, text := range r.Implicit {
		s.say(true, "AWS always has an element whose %s is %s. It is no drift.", member, text)
	}
	return s
}

func sentencesOfObject(r catalogue.Row) (s sentences) {
	for _, group := range r.Exclusive {
		s.say(true, "These exclude each other: %s.", allOf(group))
	}
	s.say(r.OneOf, "All its members exclude each other, and an empty one is a choice too.")
	s.say(r.Echoes, "AWS adds the others as mere names for the one that was given.")
	s.say(r.Together, "A request may have them side by side while they agree.")
	s.say(r.Choice, "It means something even when it is empty.")
	s.say(r.Pivot != "", "Its other members depend on %s. When that changes, what others added goes with the old value.", r.Pivot)
	for member, text := range r.AbsentWhen {
		s.say(true, "One whose %s is %s means absent, and is never sent.", member, text)
	}
	return s
}

var spellings = map[string]string{
	"anyCase":  "Letter case does not count.",
	"cidr":     "A block equals its masked form.",
	"protocol": "A protocol's number equals its name.",
}

func sentencesOfValue(r catalogue.Row) (s sentences) {
	s.say(r.DependsOn != nil, "It depends on %s. When that changes, it is sent as declared.", oneOf(r.DependsOn))
	if r.Absent != nil {
		s.say(true, "A value of %q means absent, and is never sent.", *r.Absent)
	}
	if r.Default != nil {
		s.say(true, "Where none is given, AWS takes %q.", *r.Default)
	}
	s.say(r.MadeUp, "AWS makes it up where none is given. A live element that adds only this is yours.")
	s.say(r.Filled, "AWS works it out from the other members, so it is no difference if one side lacks it.")
	s.say(r.Spelling != "", "%s", spellings[r.Spelling])
	s.say(r.Between != nil, "A size that is not yours is sent between %s.", allOf(r.Between))
	s.say(r.ShortFor != "", "It is short for %s with one element. The two exclude each other, so only one is sent.", r.ShortFor)
	s.say(r.Grows, "It only grows. A size that has grown past an edit has landed it.")
	s.say(r.Steps, "It moves towards the declared value in steps.")
	s.say(r.AnyCase, "It holds a document in YAML or JSON, whose keys are read in any letter case.")
	s.say(r.URLDecoded, "The controller URL-decodes it before it sends it.")
	s.say(r.Unmanaged, "Without a declared value the controller leaves AWS's alone.")
	if r.Withheld != nil {
		s.say(*r.Withheld, "Each Update would send this Secret again, so under a bare path or onchange its reference is withheld.")
		s.say(!*r.Withheld, "This reference to a Secret is always given to the controller.")
	}
	s.say(r.Sensitive, "It is sensitive: never printed, and recorded only as a digest.")
	s.say(r.WrongComparison, "The controller's comparison finds differences here that are none.")
	return s
}
