package merge

import (
	"slices"
	"strings"

	"github.com/ack-ignore/ackignore/internal/align"
	"github.com/ack-ignore/ackignore/internal/value"
)

// maxRespelt bounds the search for likenesses, which takes time with the square.
const maxRespelt = 200

// pairRespelt pairs the elements that a call was sent, and that its answer lacks, with those that are new in the
// answer. It does so only if there are as many of each, and never by position: AWS reorders lists.
func pairRespelt(sent, answer []align.Element, isNew func(j int) bool) {
	var lost, found []int
	for i := range sent {
		if sent[i].Partner == align.Unpaired {
			lost = append(lost, i)
		}
	}
	for j := range answer {
		if answer[j].Partner == align.Unpaired && isNew(j) {
			found = append(found, j)
		}
	}
	for len(lost) == len(found) && len(lost) > 0 && len(lost) <= maxRespelt {
		before := len(lost)
		lost = slices.DeleteFunc(lost, func(i int) bool {
			like := slices.Clone(found)
			if len(found) > 1 {
				like = slices.DeleteFunc(like, func(j int) bool { return !resembles(sent[i].Value, answer[j].Value) })
			}
			if len(like) != 1 {
				return false
			}
			sent[i].Partner, answer[like[0]].Partner = int32(like[0]), int32(i)
			found = slices.DeleteFunc(found, func(j int) bool { return j == like[0] })
			return true
		})
		if len(lost) == before {
			return
		}
	}
}

// resembles reports whether each text that was sent holds the answered one or is part of it, as a name is of its ARN.
func resembles(sent, answer value.Value) bool {
	switch {
	case sent.Kind().IsLeaf():
		a, b := strings.ToLower(sent.Text()), strings.ToLower(answer.Text())
		return answer.Kind().IsLeaf() && (strings.Contains(a, b) || strings.Contains(b, a))
	case sent.Kind().IsObject():
		return !slices.ContainsFunc(sent.Keys(), func(k value.Key) bool {
			return answer.Get(k).Exists() && !resembles(sent.Get(k), answer.Get(k))
		})
	}
	return true
}
