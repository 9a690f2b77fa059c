package align

import (
	"cmp"
	"net/url"

	"github.com/ack-ignore/ackignore/internal/convention"
	"github.com/ack-ignore/ackignore/internal/ruleset"
	"github.com/ack-ignore/ackignore/internal/syntax"
	"github.com/ack-ignore/ackignore/internal/value"
)

// MayOpen is a cheap test for a string that the rules may reach into.
func (p Place) MayOpen(v value.Value) bool {
	switch {
	case v.Kind() != value.Text:
		return false
	case p.Node.Document != nil:
		return true
	case p.Mode == 0 || p.Facts.Whole:
		return false
	}
	return convention.MayHoldPolicy(v.Text()) || p.entersObjects() && (p.Facts.AnyCase || value.MayHoldObject(v.Text()))
}

func (p Place) entersObjects() bool { return p.Mode&syntax.Sharing != 0 && !p.Facts.Whole }

// Parse reads the document that a string holds.
func (p Place) Parse(v value.Value) (value.Value, error) {
	return value.ParseDocument(v.Text(), p.Facts.AnyCase)
}

// ParseDeclared reads a declared string as AWS would get it.
func (p Place) ParseDeclared(v value.Value) (value.Value, error) {
	if p.Facts.URLDecoded {
		if decoded, err := url.PathUnescape(v.Text()); err == nil {
			return value.ParseJSON(decoded)
		}
	}
	return p.Parse(v)
}

// Open returns the place inside a string that holds one of these documents, unless the rules stay outside.
func (p Place) Open(a, b value.Value) (inside Place, ok bool) {
	facts := cmp.Or(p.Facts.Document, convention.None)
	if facts == convention.None && (convention.IsPolicy(a) || convention.IsPolicy(b)) {
		facts = convention.Policy
	}
	areObjects := a.Or(b).Kind() == value.Map && b.Or(a).Kind() == value.Map
	ok = p.Node.Document != nil || facts == convention.Policy || areObjects && p.entersObjects()
	p.Zero = false
	return p.enter(cmp.Or(p.Node.Document, ruleset.None), facts, p.Hash), ok
}
