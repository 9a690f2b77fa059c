package convention

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ack-ignore/ackignore/internal/catalogue"
	"github.com/ack-ignore/ackignore/internal/value"
)

// Statements is the member that makes a document a policy.
const Statements = "Statement"

const statementID = "Sid"

// Policy is IAM's grammar.
var Policy = &Facts{isGrammar: true, members: map[string]*Facts{
	"Version":  {Envelope: true},
	"Id":       {Envelope: true},
	Statements: {Set: true, Lone: true, EmptyIsAbsent: true, Names: []value.Key{{Name: statementID}}, elements: statement},
}}

var (
	statement = &Facts{
		Exclusive: [][]string{{"Action", "NotAction"}, {"Resource", "NotResource"}, {"Principal", "NotPrincipal"}},
		Pivot:     "Effect",
		isGrammar: true,
		Audience:  "Principal",
		members: map[string]*Facts{
			statementID: {EmptyIsAbsent: true},
			"Effect":    {Canonical: lowerCase},
			"Action":    plainValues, "NotAction": plainValues, "Resource": plainValues, "NotResource": plainValues,
			"Principal": principal, "NotPrincipal": principal,
			"Condition": {elements: &Facts{elements: &Facts{Set: true, Lone: true, elements: &Facts{Canonical: quoted}}}},
			// SNS's data protection policies.
			"DataDirection": None, "DataIdentifier": None,
			"Operation": {Traits: catalogue.Traits{OneOf: true}},
		},
	}
	plainValues = &Facts{Set: true, Lone: true, EmptyIsAbsent: true}
	principal   = &Facts{EmptyIsAbsent: true, Canonical: account, isGrammar: true, members: map[string]*Facts{
		"AWS":     {Set: true, Lone: true, EmptyIsAbsent: true, elements: &Facts{Canonical: account}},
		"Service": plainValues, "Federated": plainValues, "CanonicalUser": plainValues,
	}}

	rootInText = regexp.MustCompile(`arn:[\w-]+:iam::(\d{12}):root`)
	rootARN    = regexp.MustCompile("^" + rootInText.String() + "$")
)

// account turns an account's root ARN into its number.
func account(v value.Value) string {
	if text := v.Text(); strings.HasSuffix(text, ":root") {
		return rootARN.ReplaceAllString(text, "$1")
	}
	return v.Text()
}

// MixPartitions reports whether two policies name one account's root in different partitions. Each of those
// equals the account's number, but not the other.
func MixPartitions(a, b string) bool {
	roots := map[string]string{}
	for _, root := range rootInText.FindAllStringSubmatch(a+b, -1) {
		if earlier := roots[root[1]]; earlier != "" && earlier != root[0] {
			return true
		}
		roots[root[1]] = root[0]
	}
	return false
}

// quoted gives a condition's number or boolean as IAM gives it back.
func quoted(v value.Value) string {
	if number, ok := v.Float(); ok && strings.ContainsAny(v.Text(), ".eE") {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	return v.Text()
}

// MayHoldPolicy is a cheap test that passes every text which does.
func MayHoldPolicy(text string) bool { return strings.Contains(text, `"`+Statements+`"`) }

// IsPolicy reports whether a document is one. A WAF rule has a Statement too, but no statement of IAM's.
func IsPolicy(document value.Value) bool {
	statements := document.Member(Statements)
	if statements.Kind() != value.Map {
		return statements.Kind() == value.List
	}
	return slices.ContainsFunc(statements.Keys(), func(k value.Key) bool { return statement.members[k.Name] != nil })
}

// IsVoidPolicy reports whether a document is a policy's frame around no statement.
func IsVoidPolicy(document value.Value) bool {
	return document.Kind() == value.Map && !slices.ContainsFunc(document.Keys(), func(k value.Key) bool {
		return !Policy.Member(k).Envelope && (k.Name != Statements || !document.Get(k).IsEmpty())
	})
}

// KnownKeys lists the keys that the grammar allows at this place, or nothing if it allows any.
func (f *Facts) KnownKeys() []string {
	if !f.isGrammar {
		return nil
	}
	return slices.Sorted(maps.Keys(f.members))
}

var (
	jsonString = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
	urlSpecial = strings.NewReplacer("+", `\u002b`, "%", `\u0025`)
)

// SurviveURLDecoding rewrites JSON so that it means the same before and after it is URL-decoded.
func SurviveURLDecoding(document string) string {
	return strings.ReplaceAll(jsonString.ReplaceAllStringFunc(document, urlSpecial.Replace), "+", "") // What is left is in exponents.
}
