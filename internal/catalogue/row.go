package catalogue

import (
	"encoding/json"
	"errors"
	"strings"
)

// Row is what is true of one place. docs/catalogue.md says what each fact means.
type Row struct {
	// Type names more rows for the place and for what lies beneath it.
	Type string `json:"type"`
	Traits

	Identity     *Identity           `json:"identity"`
	IdentityPart string              `json:"identityPart"`
	Single       bool                `json:"single"`
	SingleWhen   map[string][]string `json:"singleWhen"`
	Unique       []string            `json:"unique"`
	Disjoint     string              `json:"disjoint"`
	NamedBy      []string            `json:"namedBy"`
	Implicit     map[string]Scalar   `json:"implicit"`
	Custom       string              `json:"custom"`
	AbsentWhen   map[string]Scalar   `json:"absentWhen"`
	// Names may each name an element, where it is unique. No file gives them: they are how version 1 of the
	// record knew elements.
	Names []string `json:"-"`

	Exclusive [][]string `json:"exclusive"`
	Pivot     string     `json:"pivot"`

	DependsOn []string `json:"dependsOn"`
	Spelling  string   `json:"spelling"`
	Between   []string `json:"between"`
	ShortFor  string   `json:"shortFor"`
	// Withheld is nil unless the place is a reference to a Secret.
	Withheld *bool `json:"withheld"`
}

// Traits are the facts that name no other place, so that they hold as they are written.
type Traits struct {
	// Ordered is true of a list in which position has a meaning.
	Ordered bool `json:"ordered"`
	// Whole is true of a value that is never a blend of two writers' parts.
	Whole bool `json:"whole"`
	// OneOf is true of an object whose members all exclude each other.
	OneOf bool `json:"oneOf"`
	// Echoes is true if AWS adds the rivals of a member as mere names for it.
	Echoes bool `json:"echoes"`
	// Together is true if a request may have rivals side by side while they agree.
	Together bool `json:"together"`
	// Choice is true of an object that means something even when it is empty.
	Choice bool `json:"choice"`
	// Absent is what AWS answers with where there is no value, and refuses in a request.
	Absent *Scalar `json:"absent"`
	// Default is what AWS takes for a member of an identity that is not given, or puts in a list that is not.
	Default *Scalar `json:"default"`
	// MadeUp is true of a member of an element that AWS makes up where it is not given.
	MadeUp bool `json:"madeUp"`
	// Filled is true of a member that AWS works out from the others.
	Filled bool `json:"filled"`
	// Grows is true of a size that never shrinks.
	Grows bool `json:"grows"`
	// Steps is true of a value that moves towards the declared one in steps.
	Steps bool `json:"steps"`
	// AnyCase is true of a document in YAML or JSON whose keys are read in any letter case.
	AnyCase bool `json:"anyCase"`
	// URLDecoded is true of a document that the controller URL-decodes before it sends it.
	URLDecoded bool `json:"urlDecoded"`
	// Unmanaged is true of a document that the controller leaves alone when the spec has none.
	Unmanaged bool `json:"unmanaged"`
	// Sensitive is true of a value, and of all beneath it, that is never printed and is recorded as a digest.
	Sensitive bool `json:"sensitive"`
	// WrongComparison is true of a field in which the controller finds a difference though there is none.
	WrongComparison bool `json:"wrongComparison"`
}

// DescribesList reports whether the row says how the elements of a list are told apart.
func (r Row) DescribesList() bool { return r.Identity != nil || r.Single || r.Whole }

// Identity is what makes an element the one that it is. Without members that is its content.
type Identity struct{ Members []string }

// UnmarshalJSON reads a list of members, or the word content.
func (i *Identity) UnmarshalJSON(encoded []byte) error {
	if *i = (Identity{}); string(encoded) == `"content"` {
		return nil
	}
	if err := json.Unmarshal(encoded, &i.Members); err != nil || len(i.Members) == 0 {
		return errors.New("an identity is a list of members, or the word content")
	}
	return nil
}

// Scalar is a string, a number or a boolean, as text.
type Scalar string

// UnmarshalJSON takes any of the three.
func (s *Scalar) UnmarshalJSON(encoded []byte) error {
	if strings.ContainsAny(string(encoded[:1]), `"[{`) {
		return json.Unmarshal(encoded, (*string)(s))
	}
	*s = Scalar(encoded)
	return nil
}
