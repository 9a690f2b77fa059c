package ruleset

import (
	"fmt"

	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

// Scopes returns the hashes by which a record of version 1 knows the rules that it was made under: those on the
// spec under "", and those within each of its fields under that field's name.
func (s *Set) Scopes() map[string]uint64 {
	scopes, seen := map[string]uint64{}, map[string]bool{}
	for _, r := range s.rules {
		claim := r.claim()
		if seen[claim] || r.Form&(syntax.Learn|syntax.Order) != 0 {
			continue
		}
		seen[claim] = true
		var field string
		if len(r.edges) > 0 && r.edges[0] != nil {
			field = r.edges[0].key.Name
		}
		scopes[field] += value.Hash(fmt.Sprint(claim, r.Identity, r.Slice(r.Literal)))
	}
	return scopes
}
