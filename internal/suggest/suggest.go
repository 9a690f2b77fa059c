// Package suggest finds the name that a user probably meant.
package suggest

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the candidate that typed is most likely a slip for, and false if none is close.
func Nearest(typed string, candidates []string) (string, bool) {
	typed = strings.ToLower(typed)
	best, bestDistance := "", max(2, len(typed)/3)+1
	for _, candidate := range candidates {
		lower := strings.ToLower(candidate)
		if len(typed) > 2*len(lower)+2 {
			continue
		}
		if distance := levenshtein.ComputeDistance(typed, lower); distance < bestDistance {
			best, bestDistance = candidate, distance
		}
	}
	if best != "" || len(typed) < 4 {
		return best, best != ""
	}
	// People also stop early: "maxSession" for "maxSessionDuration".
	for _, candidate := range candidates {
		if strings.HasPrefix(strings.ToLower(candidate), typed[:len(typed)-1]) {
			return candidate, true
		}
	}
	return "", false
}
