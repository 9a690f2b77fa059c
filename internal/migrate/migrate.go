// Package migrate opens what earlier releases stored: the creation marker, and the record of version 1.
//
// That record holds digests, so its values are found again in the spec and in AWS. The digests are matched by version
// 1's own identities: those of identities.go, and not the catalogue's. Stored records pin them in the tests.
package migrate

import (
	"cmp"
	"time"

	"github.com/ack-ignore/ackignore/internal/align"
	"github.com/ack-ignore/ackignore/internal/convention"
	"github.com/ack-ignore/ackignore/internal/merge"
	"github.com/ack-ignore/ackignore/internal/record"
	"github.com/ack-ignore/ackignore/internal/ruleset"
	"github.com/ack-ignore/ackignore/internal/value"
)

// Resource is what a migration works from. Live is nil if AWS lacks it.
type Resource struct {
	UID            string
	Rules          *ruleset.Set
	Declared, Live any
}

// Marker returns the record of a resource that the first release was creating.
func Marker(of Resource, now time.Time) *record.Record {
	return (&old{began: time.UnixMilli(0)}).migrate(of, now)
}

// Version1 returns nil unless the text is an intact record of version 1, and this resource's.
func Version1(text string, of Resource, now time.Time) *record.Record {
	if o := parse(text, of.UID); o != nil {
		return o.migrate(of, now)
	}
	return nil
}

func (o *old) migrate(of Resource, now time.Time) *record.Record {
	declared, live := of.Rules.Spec(value.Of(of.Declared)), of.Rules.Spec(value.Of(of.Live))
	r := record.Of(of.UID, declared)
	r.Began = o.began.UTC()

	a := &align.Aligner{Scratch: &align.Scratch{}, Resource: convention.Resource{Spec: declared, Live: value.Of(of.Live)}}
	a.Past.Salt = r.Salt()
	root, scopes := a.Root(of.Rules), of.Rules.Scopes()
	then := *of.Rules
	then.Facts = identities(of.Rules.Shape)
	root.Facts = then.Facts
	rehash := o.rehasher(of, &then, r)
	for _, k := range of.Rules.Top.Touched {
		b := &builder{old: o, Aligner: a, tracked: o.hasScope(r.Salt(), scopes, "") && o.hasScope(r.Salt(), scopes, k.Name)}
		f := b.field(a.Member(root, k), declared.Get(k), live.Get(k))
		if learnt, absorbed := o.learnt(a, root, of.Rules, k); learnt != nil && f.Pending == nil {
			learnt = rehash(learnt)
			nameless := f.Trial.Nameless
			f.Trial = record.Learnt(learnt, absorbed, now.UTC().Truncate(time.Second))
			f.Trial.Nameless = nameless
		}
		r.Fields[k.Name] = f
	}
	return r
}

// rehasher returns a function that turns the hashes of differences which AWS still has into those that they have
// under today's identities.
func (o *old) rehasher(of Resource, then *ruleset.Set, settled *record.Record) func([]uint64) []uint64 {
	today := map[uint64]uint64{}
	if len(o.forms) > 0 && of.Live != nil {
		before := merge.Merge(merge.Input{Rules: then, Declared: of.Declared, Live: of.Live, Record: settled})
		now := merge.Merge(merge.Input{Rules: of.Rules, Declared: of.Declared, Live: of.Live, Record: settled})
		for _, f := range before.Fields {
			today[f.Hash()] = now.Field(f.Field).Hash()
		}
	}
	return func(hashes []uint64) []uint64 {
		for i, hash := range hashes {
			hashes[i] = cmp.Or(today[hash], hash)
		}
		return hashes
	}
}

// hasScope reports whether the record was made under the rules that a field, or the spec itself, has now.
func (o *old) hasScope(salt uint64, scopes map[string]uint64, name string) bool {
	at, want := record.PlaceOf(value.Mix(value.Hash(name), salt)), record.Absent
	if hash, found := scopes[name]; found || name == "" {
		want = record.DigestOf(at, hash)
	}
	return o.entries[at].value == want
}

// learnt returns the forms in a member of the spec. Each counts for as long as AWS matches it.
func (o *old) learnt(a *align.Aligner, root align.Place, rules *ruleset.Set, k value.Key) (differences []uint64, absorbed bool) {
	for _, field := range rules.Fields {
		at := root
		for _, step := range field.Keys {
			at = a.Member(at, step)
		}
		if f, found := o.forms[at.Recorded()]; found && field.Keys[0] == k {
			differences, absorbed = append(differences, f.differences), absorbed || f.absorbed
		}
	}
	return differences, absorbed
}
