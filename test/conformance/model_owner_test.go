package conformance

import (
	"maps"
	"time"
)

// staleFor is how long after an edit a read that shows an earlier value may be taken for a stale one.
const staleFor = 2*time.Minute + time.Second

// field is the model of who owns what in one field. It is told what the user, the outsider and the controller do,
// and knows nothing of the record.
//
// AWS owes the user each declared value until one of these excuses it, and nothing else does:
//   - It was declared under a bare path, or a bare path came to cover it.
//   - The controller had no earlier spec to compare it with: it was down while the resource had no record, or no read
//     of a resource without rules had agreed with the spec yet.
//   - Someone else wrote to the key when the value may have landed, or so shortly before that reads could still hide it.
//     A value may have landed once a write applied it, a read showed it, or AWS took an Update of its field alone.
//     So it may after an Update that AWS took and did not follow: the other's value then looks like AWS's form.
//     The controller counts as someone else where it changes a key at which nothing is owed.
//   - An Update that was to finish a creation ended well and did nothing, or someone else wrote meanwhile to a key that
//     no rule cedes. What differs then counts as drift.
//   - No rule touches the field, and a lagging read showed the value. ACK alone is misled by that too.
//
// A lagging read excuses sending back what it showed. It never excuses an edit that is lost that way.
type field struct {
	subject
	ruling   ruling
	declared contents
	places   map[string]*ownership
	// lag is the longest time for which a read may hide a write.
	lag time.Duration
	// met is set while the controller is sure to know some earlier spec.
	met, creating bool
	// contested counts the outsider's writes since the last full rest.
	contested int
}

// ownership is what is known of one key. Its sets hold values without what AWS adds to them.
type ownership struct {
	// mayHaveLanded and excused hold declared values. They keep earlier ones, since the controller may not
	// have seen the edits that came after.
	mayHaveLanded, excused map[string]bool
	disturbed              time.Time
	// open is set from an edit until the controller has rested, and shown once a read has shown that edit.
	open, shown bool
	// earlier holds what was declared or read while the edit was open. Such a read may be stale until a time.
	earlier    map[string]bool
	staleUntil time.Time
	// misled is when the controller first said Synced over this edit.
	misled time.Time
	// held has each value that AWS ever had, as AWS spells it.
	held map[string]bool
}

func newField(s subject, lag time.Duration) *field {
	f := &field{subject: s, declared: contents{}, places: map[string]*ownership{}, lag: lag}
	for key := range s.values {
		f.places[key] = &ownership{mayHaveLanded: map[string]bool{}, excused: map[string]bool{}, earlier: map[string]bool{}, held: map[string]bool{}}
	}
	return f
}

func (c contents) set(key, value string) {
	if c[key] = value; value == "" {
		delete(c, key)
	}
}

func (f *field) touched() bool { return f.ruling.text != "" }

func (f *field) owed(key string) bool { return !f.places[key].excused[f.declared[key]] }

func (f *field) excuse(key string) { f.places[key].excused[f.declared[key]] = true }

func (f *field) edit(key, value string) {
	p := f.places[key]
	p.earlier[f.declared[key]] = true
	p.open, p.shown, p.misled = true, false, time.Time{}
	f.declared.set(key, value)
	if !f.met || f.ruling.modeOf(key) == bare {
		f.excuse(key)
	}
}

func (f *field) ruleChanged(to ruling) {
	for key := range f.places {
		if to.modeOf(key) == bare && f.ruling.modeOf(key) != bare {
			f.excuse(key)
		}
	}
	f.ruling = to
}

// forgotten leaves the controller without any earlier spec, and without knowledge of its writes that are under way.
func (f *field) forgotten() {
	f.met = false
	for key, p := range f.places {
		f.excuse(key)
		p.disturbed = time.Now()
	}
}

// created is an edit from nothing.
func (f *field) created() {
	f.creating, f.met = true, true
	for key, p := range f.places {
		clear(p.mayHaveLanded)
		clear(p.excused)
		p.open, p.shown, p.misled, p.earlier[""] = p.open || f.declared[key] != "", false, time.Time{}, true
	}
}

func (f *field) disturb(key string) {
	p := f.places[key]
	p.disturbed = time.Now()
	maps.Copy(p.excused, p.mayHaveLanded)
	if f.creating && f.enforces(key) {
		f.excuse(key)
	}
}

func (f *field) mayHaveLanded(key string) {
	p := f.places[key]
	p.mayHaveLanded[f.declared[key]] = true
	if f.lag > 0 && time.Since(p.disturbed) <= f.lag {
		f.excuse(key)
	}
}

// overtake drops the earlier declared values, once the controller is sure to have acted on the present one.
func (f *field) overtake(key string) {
	isEarlier := func(value string, _ bool) bool { return value != f.declared[key] }
	maps.DeleteFunc(f.places[key].mayHaveLanded, isEarlier)
	maps.DeleteFunc(f.places[key].excused, isEarlier)
}

// wrote follows a write of the controller's that reached a key.
func (f *field) wrote(key, before, after string) {
	changed := f.plain(before) != f.plain(after)
	if changed && !f.owed(key) {
		f.disturb(key)
	}
	if f.shows(after, f.declared[key]) {
		f.mayHaveLanded(key)
		if changed && f.met {
			f.overtake(key)
		}
	}
}

func (f *field) read(shown, live contents) {
	for key, p := range f.places {
		if p.open {
			p.earlier[f.plain(shown[key])] = true
		}
		if f.hidden || !f.shows(shown[key], f.declared[key]) {
			continue
		}
		p.shown = true
		f.mayHaveLanded(key)
		if !f.touched() && !f.shows(live[key], f.declared[key]) {
			f.excuse(key)
		}
	}
}

// enforces reports whether someone else's change at a key is to be reverted.
func (f *field) enforces(key string) bool {
	m := f.ruling.modeOf(key)
	if f.lateInit && f.declared[key] == "" {
		return false // Whatever late initialisation finds is the form.
	}
	return m == enforced || m == undeclared && f.declared[key] != ""
}

// maySend judges one key of an Update. Any key may go as it was read, since an Update may be for one field alone.
func (f *field) maySend(key, read, sent string) bool {
	p, m := f.places[key], f.ruling.modeOf(key)
	switch {
	case f.hidden:
		return sent == f.declared[key] || sent == ""
	case sent == read:
		return true
	case f.lateInit && f.declared[key] == "":
		return m == enforced && p.held[sent]
	case !f.shows(sent, f.declared[key]):
		return false
	case f.enforces(key), p.open && (m != bare || f.creating):
		return true
	}
	mayBeStale := p.open || time.Now().Before(p.staleUntil)
	return mayBeStale && p.earlier[f.plain(read)]
}

// rested ends the edits, unless the controller says that some have not been followed.
func (f *field) rested(followed bool) {
	f.met = true
	f.creating = f.creating && !followed
	for key, p := range f.places {
		f.overtake(key)
		if p.open && followed {
			p.open, p.staleUntil = false, time.Now().Add(staleFor)
		} else if !p.open && time.Now().After(p.staleUntil) {
			clear(p.earlier)
		}
	}
}
