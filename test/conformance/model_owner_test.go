package conformance

import (
	"slices"
)

// field is the model of who owns what in one field. It is told what the user, the outsider and the controller do,
// and knows nothing of the record.
//
// It excuses these, and nothing else:
//   - A lost record, or a change of the field's rules, excuses the edits that are under way. They need not be applied
//     once, and after a lost record they must not be, unless the resource is being created.
//   - Either also excuses the removal of an element that AWS gave an ID, since only the record tied it to the spec.
//     So does removing it before the controller has rested with it.
//   - An outside write to a key while its edit is under way excuses that edit, which may have landed just before.
//   - A lagging read excuses sending back what it showed: an Update is judged against the read before it.
//     It never excuses an edit that does not land.
type field struct {
	subject
	ruling   ruling
	declared contents
	// known holds, for each key, the declared values that the controller is sure to have met since it last rested.
	// It has met one when it has written to AWS or come to rest under it.
	known map[string][]string
	// edited holds the keys that were edited since it last rested, and untied those whose ID it may not know.
	edited, untied map[string]bool
	// unseen holds the keys that were sent without an ID since it last rested.
	unseen   map[string]bool
	creating bool
}

func newField(s subject) *field {
	return &field{
		subject: s, declared: contents{}, known: map[string][]string{},
		edited: map[string]bool{}, untied: map[string]bool{}, unseen: map[string]bool{},
	}
}

func (c contents) set(key, value string) {
	if c[key] = value; value == "" {
		delete(c, key)
	}
}

func (f *field) edit(key, value string) {
	f.declared.set(key, value)
	f.edited[key], f.untied[key] = true, f.untied[key] || f.unseen[key]
	if f.ruling.modeOf(key) == bare { // The creation may have ended.
		delete(f.known, key)
	}
}

func (f *field) outsiderWrote(key string) {
	if f.edited[key] {
		delete(f.known, key)
	}
}

func (f *field) ruleChanged(to ruling) {
	f.ruling = to
	clear(f.known)
	for key := range f.values {
		f.untied[key] = true
	}
}

func (f *field) recordLost() {
	if f.ruleChanged(f.ruling); !f.creating {
		clear(f.edited)
	}
}

// created is an edit from nothing.
func (f *field) created() {
	f.creating = true
	clear(f.known)
	clear(f.untied)
	for key := range f.declared {
		f.edited[key], f.known[key] = true, []string{""}
	}
	f.sent(f.declared)
}

func (f *field) sent(c contents) {
	for key, value := range c {
		f.unseen[key] = f.unseen[key] || value == present
	}
	f.met()
}

func (f *field) met() {
	for key := range f.values {
		if f.ruling.modeOf(key) != bare {
			f.known[key] = append(f.known[key], f.declared[key])
		}
	}
}

// maySend judges one key of an Update.
func (f *field) maySend(key, read, sent string) bool {
	declared := f.declared[key]
	switch m := f.ruling.modeOf(key); {
	case m == enforced, m == writeonly, m == undeclared && declared != "":
		return sent == declared || f.filled && sent == read && f.shows(read, declared)
	case m == bare && !f.creating:
		return sent == read
	}
	return sent == read || sent == declared && f.edited[key]
}

// mayRestAt judges one key of what AWS has in the end.
func (f *field) mayRestAt(key, live string) bool {
	declared := f.declared[key]
	switch m := f.ruling.modeOf(key); {
	case f.shows(live, declared):
		return true
	case m == enforced, m == undeclared && declared != "":
		return false
	case m == bare && !f.creating, f.filled && declared == "" && f.untied[key]:
		return true
	}
	return !slices.ContainsFunc(f.known[key], func(value string) bool { return value != declared })
}

func (f *field) rested(live contents) {
	f.creating = false
	clear(f.known)
	clear(f.unseen)
	f.met()
	for key := range f.values {
		// An edit that changed nothing in AWS's form has not landed, and stays the user's.
		f.edited[key] = f.edited[key] && f.respelt && live[key] == f.declared[key]+suffix
		f.untied[key] = f.untied[key] && live[key] != ""
	}
}
