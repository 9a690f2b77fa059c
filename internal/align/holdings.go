package align

import (
	"github.com/ack-ignore/ackignore/internal/ruleset"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

// Holdings is what would go, or move, with a value.
type Holdings struct {
	// Members is a hash of the ignored members, or 0 if there are none.
	Members uint64
	// Ignored is set if a selector covers some element, and Strangers if the spec never declared one.
	Ignored, Strangers bool
	// Enforced is set if some value stands where no rule applies.
	Enforced bool

	// above is the node of the rule that decides at the value itself, or nil.
	above *ruleset.Node
}

// HasElements reports whether there are elements that must neither go nor move with their parent.
func (h Holdings) HasElements() bool { return h.Ignored || h.Strangers }

// Holdings looks through a value.
func (a *Aligner) Holdings(at Place, v value.Value) (h Holdings) {
	h.above = at.By
	a.gather(&h, at, v, false)
	return h
}

// gather takes audience to say that any ignored value counts as an element.
func (a *Aligner) gather(h *Holdings, at Place, v value.Value, audience bool) {
	if at.Lacks(v) {
		return
	}
	h.Enforced = h.Enforced || at.Enforced
	if at.Mode == 0 && at.Node.Below&(syntax.Ceding|syntax.Enforce) == 0 {
		return
	}
	switch {
	case at.Mode&syntax.Sharing != 0 && a.fillsIn(at, v):
	case at.IsWhole():
		h.Members += value.Fingerprint(v) | 1
	case at.IsList(v):
		a.gatherList(h, at, v, audience)
	case v.Kind().IsObject():
		for _, k := range v.Keys() {
			inner := a.Member(at, k)
			a.gather(h, inner, v.Get(k), audience || k.Name == at.Facts.Audience && !inner.Node.Has(syntax.Bare))
		}
	case at.MayOpen(v):
		document, _ := at.Parse(v) // What does not parse holds nothing.
		if inside, ok := at.Open(document, document); ok {
			a.gather(h, inside, document, audience)
			return
		}
		fallthrough
	case at.Mode != 0:
		h.Members += value.Hash(v.Text()) | 1
		h.Strangers = h.Strangers || audience && (at.Mode == syntax.Bare || !a.Past.owned(at.Recorded()))
	}
}

func (a *Aligner) gatherList(h *Holdings, at Place, list value.Value, audience bool) {
	var own, unknown bool
	elements := a.Read(at, list).Elements
	for i := range elements {
		e := &elements[i]
		inner := a.Element(at, e, nil)
		_, owned := a.OwnerOf(at, e)
		switch {
		case inner.Mode == syntax.Bare && (audience || at.Mode != syntax.Bare):
			h.Ignored = true
		case inner.Mode&syntax.Sharing == 0:
		case owned:
			own = true
		default:
			// A list that the spec never had may be one of AWS's defaults, unless a rule names it or a part around it.
			unknown, own = true, own || audience || at.Node.Reaches(syntax.Sharing) || inner.By != h.above
		}
		if e.Nameless() && inner.Mode&syntax.Sharing != 0 {
			inner.Mode = 0
		}
		a.gather(h, inner, e.Value, false)
	}
	h.Strangers = h.Strangers || own && unknown
}
