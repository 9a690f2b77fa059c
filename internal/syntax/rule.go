// Package syntax turns text into rules, and keeps their positions for errors. Package ignore gives the grammar.
package syntax

// Annotation is the key of the annotation that holds a resource's rules.
const Annotation = "services.k8s.aws/ignore-fields"

// Input past these limits is refused. docs/rules.md states them for users.
const (
	MaxTextBytes    = 32 << 10
	maxRules        = 256
	maxPathSteps    = 32
	maxPatternBytes = 2048
)

// Form is what a rule does at its place. Forms are bits, so that one value holds all that meet there.
type Form uint16

// The forms. Enforce has no name in the grammar: a rule file gives it to a path. Records of version 1 hold
// their numbers, so a new one goes last.
const (
	Bare Form = 1 << iota
	Undeclared
	OnChange
	Learn
	Order
	Default
	Zero
	WriteOnly
	Case
	Format
	Key
	Tag
	Enforce
	Omit

	AnyForm = ^Form(0)
	// Sharing forms leave others' changes and apply the user's own, which takes a record.
	Sharing = Undeclared | OnChange
	// Ceding forms let another writer's value stay.
	Ceding = Bare | Sharing
	// Spelling forms make two ways of writing one value equal.
	Spelling = Default | Zero | Case | Format
)

var formsByName = map[string]Form{
	"undeclared": Undeclared,
	"onchange":   OnChange,
	"learn":      Learn,
	"order":      Order,
	"default":    Default,
	"zero":       Zero,
	"writeonly":  WriteOnly,
	"case":       Case,
	"format":     Format,
	"key":        Key,
	"tag":        Tag,
	"omit":       Omit,
}

// Rule is one parsed rule that is not yet checked against a type.
type Rule struct {
	Source
	Form    Form
	Path    []Step
	TagKey  *Glob    // of tag
	Literal Span     // of default
	Members [][]Step // of key
}

// String returns the rule as it was written.
func (r Rule) String() string { return printable(r.Text) }

// IsTag reports whether the rule is tag(GLOB), which names no field of its own.
func (r Rule) IsTag() bool { return r.TagKey != nil }

// CanContradict reports whether the rule is a default or a key, of which one place may have only one.
func (r Rule) CanContradict() bool { return r.Form&(Default|Key) != 0 }

// Enforced returns the rule that keeps all others away from this one's place.
func (r Rule) Enforced() Rule {
	r.Form = Enforce
	return r
}

// Source is a rule's text and where it starts.
type Source struct {
	Text         string
	line, column int
}

// Span is a range of bytes in a rule's text.
type Span struct{ From, To int }

// Slice returns nothing for a span that a fault has cut off.
func (s Source) Slice(at Span) string {
	if at.To > len(s.Text) {
		return ""
	}
	return s.Text[at.From:at.To]
}

// StepKind tells the steps of a path apart.
type StepKind uint8

// The kinds of step.
const (
	StepName     StepKind = iota // .name or ."name"
	StepPattern                  // ["pattern"]
	StepEach                     // [*]
	StepWhere                    // [member=pattern, …]
	StepIndex                    // [0], parsed so that the refusal can name the list's identity
	StepDocument                 // .@json
)

// Step is one move along a path. Its span leaves out a leading dot.
type Step struct {
	Span
	Kind    StepKind
	Pattern *Glob
	// Terms is also set for a pattern such as [port<10], which only the type tells from a comparison.
	Terms []Term
}

// Operator compares a member with a value.
type Operator string

// The operators.
const (
	Equal    Operator = "="
	NotEqual Operator = "!="
	Less     Operator = "<"
	AtMost   Operator = "<="
	Greater  Operator = ">"
	AtLeast  Operator = ">="
)

// Orders reports whether the operator takes numbers.
func (o Operator) Orders() bool { return o != Equal && o != NotEqual }

// Term is one comparison of a selector.
type Term struct {
	Member   []Step
	Operator Operator
	Pattern  *Glob
	ValueAt  Span
}
