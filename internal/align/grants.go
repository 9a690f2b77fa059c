package align

import (
	"slices"

	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

func countElements(at Place, list value.Value) (count int) {
	if at.Facts.Grants == nil {
		return list.Len()
	}
	for i := range list.Len() {
		count += max(1, countGrants(at, list.Index(i)))
	}
	return count
}

func countGrants(at Place, permission value.Value) (count int) {
	for _, k := range at.Facts.Grants {
		count += permission.Get(k).Len()
	}
	return count
}

// addGrants makes a permission of each grant. A rule on the grant then decides for that whole permission.
func (a *Aligner) addGrants(s *Side, at Place, permission value.Value) {
	count, lists := countGrants(at, permission), at.Facts.Grants
	if count == 0 {
		// One without grants may only stand there for those that are ignored.
		if e := a.element(at, permission); e.node.Below&syntax.Ceding == 0 {
			s.Elements = append(s.Elements, e)
		} else {
			s.Split = true
		}
		return
	}
	s.Split = s.Split || count > 1
	for _, k := range lists {
		grants := permission.Get(k)
		for i := range grants.Len() {
			single := permission
			if count > 1 {
				var changes [4]value.Change
				for n, other := range lists {
					if changes[n].Key = other; other == k {
						changes[n].Value = grants.One(i)
					}
				}
				single = permission.With(changes[:len(lists)]...)
			}
			e := a.element(at, single)
			list := a.unions.Member(e.node, k)
			e.node = a.unions.Lift(a.unions.Lift(e.node, list), a.unions.Element(list, grants.Index(i)))
			s.Elements = append(s.Elements, e)
		}
	}
}

// distinct keeps each grant once, as EC2 does.
func (a *Aligner) distinct(at Place, list value.Value, grants []Element) value.Value {
	seen := map[string]bool{}
	grants = slices.DeleteFunc(slices.Clone(grants), func(e Element) bool {
		content := e.id + a.canonical(a.Element(at, &e, nil).Unruled(), e.Value, identifying)
		repeated := seen[content]
		seen[content] = true
		return repeated
	})
	return list.WithElements(len(grants), func(i int) value.Value { return grants[i].Written() })
}
