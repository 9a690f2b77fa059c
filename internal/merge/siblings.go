package merge

import (
	"slices"

	"github.com/ack-ignore/ackignore/internal/align"
	"github.com/ack-ignore/ackignore/internal/value"
)

// refuseClashes fails where an element would take a value that has to be unique and that someone else's has. Which
// of the two should yield is for their owners to say.
func (w *walker) refuseClashes(at align.Place, l *lists) {
	for _, member := range at.Facts.Unique {
		// origins holds, for each value that is sent, the sides on which all its elements have it.
		type origin struct{ declared, live bool }
		origins := map[string]origin{}
		l.eachSent(func(s *slot, declared, live value.Value) {
			sent := member.In(s.sent)
			if !sent.Exists() {
				return
			}
			own := origin{value.Equal(sent, member.In(declared)), value.Equal(sent, member.In(live))}
			if other, isShared := origins[sent.Text()]; isShared {
				// A clash that the spec has by itself is for AWS to judge, and one that AWS has is none.
				if own = (origin{own.declared && other.declared, own.live && other.live}); own == (origin{}) {
					w.fail(at, "two elements would be sent with the same %s, and one of them has it from someone else; "+
						"give yours another", member)
				}
			}
			origins[sent.Text()] = own
		})
	}
}

// separate leaves each value of a member, which is a list, only in the element that declares it. It reports whether
// there was any to take out.
func (l *lists) separate(member value.Key) (changed bool) {
	holders := map[string]*slot{}
	l.eachSent(func(s *slot, declared, _ value.Value) {
		own := map[string]bool{}
		for _, v := range declared.Get(member).Elements() {
			own[v.Text()] = true
		}
		for _, v := range s.sent.Get(member).Elements() {
			if holders[v.Text()] == nil && own[v.Text()] {
				holders[v.Text()] = s
			}
		}
	})
	l.eachSent(func(s *slot, declared, _ value.Value) {
		values := s.sent.Get(member)
		kept := slices.DeleteFunc(values.Elements(), func(v value.Value) bool { return holders[v.Text()] != nil && holders[v.Text()] != s })
		if len(kept) < values.Len() {
			s.sent, changed = s.sent.With(value.Change{Key: member, Value: values.ListOf(kept)}), true
			s.inSent = len(kept) > 0 || declared.Exists()
		}
	})
	return changed
}

// eachSent visits the slots that are sent, the declared ones first, each with the two elements that it stands for.
func (l *lists) eachSent(visit func(s *slot, declared, live value.Value)) {
	for i, at := range l.slotOf {
		var live value.Value
		if !l.isNew(at) {
			live = l.live[at].Value
		}
		if l.slots[at].inSent {
			visit(&l.slots[at], l.declared[i].Value, live)
		}
	}
	for j := range l.live {
		if l.live[j].Partner == align.Unpaired && l.slots[j].inSent {
			visit(&l.slots[j], value.Value{}, l.live[j].Value)
		}
	}
}
