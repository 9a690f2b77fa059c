package ignore

// form is what a rule does at its place. Forms are bits, so that one value holds all that meet there.
type form uint16

const (
	formBare form = 1 << iota
	formUndeclared
	formOrder
	formDefault
	formZero
	formWriteOnly
	formCase
	formFormat
	formKey
	formTag

	// ceding forms give a place up to another writer. The others only say what counts as the same.
	ceding = formBare | formUndeclared
	// spelling forms make two ways of writing one value equal.
	spelling = formDefault | formZero | formCase | formFormat
)

var formsByName = map[string]form{
	"undeclared": formUndeclared,
	"order":      formOrder,
	"default":    formDefault,
	"zero":       formZero,
	"writeonly":  formWriteOnly,
	"case":       formCase,
	"format":     formFormat,
	"key":        formKey,
	"tag":        formTag,
}

// Rule is one parsed rule that is not yet checked against a type.
type Rule struct {
	source
	form    form
	path    []step
	tagKey  *glob    // of tag
	literal span     // of default
	members [][]step // of key
}

// String returns the rule as it was written.
func (r Rule) String() string { return printable(r.text) }

// IsTag reports whether the rule is tag(GLOB), which names no field of its own.
func (r Rule) IsTag() bool { return r.form == formTag }

// CanContradict reports whether the rule is a default or a key, of which one place may have only one.
func (r Rule) CanContradict() bool { return r.form&(formDefault|formKey) != 0 }

// source is a rule's text and where it starts.
type source struct {
	text         string
	line, column int
}

// span is a range of bytes in a rule's text.
type span struct{ from, to int }

// slice returns nothing for a span that a fault has cut off.
func (s source) slice(at span) string {
	if at.to > len(s.text) {
		return ""
	}
	return s.text[at.from:at.to]
}

type stepKind uint8

const (
	stepName     stepKind = iota // .name
	stepPattern                  // ["pattern"]
	stepEach                     // [*]
	stepWhere                    // [member=pattern, …]
	stepIndex                    // [0], parsed so that the refusal can name the list's identity
	stepDocument                 // .@json
)

// step is one move along a path. Its span leaves out a leading dot.
type step struct {
	span
	kind    stepKind
	pattern *glob
	terms   []term
}

// term is one member=pattern of a selector.
type term struct {
	member  []step
	pattern *glob
	valueAt span
}
