package conformance

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// contents is what a field holds, as a value for each key. No value is empty.
type contents map[string]string

// mode is a row of the table of who wins.
type mode int

const (
	enforced mode = iota
	undeclared
	onchange
	bare
	writeonly
)

// ruling is the rules of one field. They give it a mode, and may put the keys that start with x under a bare path.
type ruling struct {
	text    string
	mode    mode
	selects bool
}

// subject is a field of a released kind, seen as keys and values.
type subject struct {
	name string
	// values holds what each key may be set to. A key without a choice is known by its content.
	values map[string][]string
	// element writes one key, and wrap makes the field of them all.
	element func(key, value string) any
	wrap    func(elements []any) any
	// selector is a rule for the keys that start with x, and inner a path in the field that holds all the values.
	selector, inner string
	// required keys are never absent.
	required bool
	// respelt values are read back with a suffix, filled ones with an ID of AWS's making, and hidden ones not at all.
	respelt, filled, hidden bool
	// An unread value is known only to a hook, a lateInit one has a default and must be sent, and one in steps moves
	// by one an Update. An overlooked one is neither compared nor sent while the switch is set to auto.
	unread, lateInit, steps, overlooked, isSwitch bool
}

const (
	suffix = ".35"
	// present is the value of a key that has no choice.
	present = "present"
	auto    = "/auto/"
	// lastMinor is the highest of a cluster's versions.
	lastMinor = 99
)

func each(values []string, keys ...string) map[string][]string {
	all := map[string][]string{}
	for _, key := range keys {
		all[key] = values
	}
	return all
}

func asList(elements []any) any { return elements }

func asScalar(elements []any) any { return elements[0] }

func asPolicy(statements []any) any {
	return encode(object{"Version": "2012-10-17", "Statement": statements})
}

func number(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

func textSubject(name string, like subject) subject {
	like.name, like.values, like.wrap = name, each([]string{"1", "2", "3"}, "it"), asScalar
	like.element = func(_, value string) any { return value }
	return like
}

func versionOf(minor int) string { return fmt.Sprint("1.", min(minor, lastMinor)) }

func minorOf(version string) int { return number(strings.TrimPrefix(version, "1.")) }

func stepTowards(live, sent string) string {
	return versionOf(minorOf(live) + cmp.Compare(minorOf(sent), minorOf(live)))
}

func versionSubject() subject {
	s := textSubject("version", subject{steps: true, required: true})
	s.values["it"] = nil
	for minor := range lastMinor + 1 {
		s.values["it"] = append(s.values["it"], versionOf(minor))
	}
	return s
}

func switchSubject() subject {
	s := textSubject("path", subject{isSwitch: true, required: true})
	s.values["it"] = []string{auto, "/manual/"}
	return s
}

var (
	only    = []string{present}
	effects = []string{"Allow", "Deny"}

	tagsSubject = subject{
		name: "tags", values: each([]string{"1", "2", "3"}, "a", "b", "c", "x"), selector: "tag(x*)", wrap: asList,
		element: func(key, value string) any { return object{"key": key, "value": value} },
	}
	policiesSubject = subject{
		name: "policies", values: each(only, "a", "b", "c", "x"), selector: `spec.policies["x*"]`, wrap: asList,
		element: func(key, _ string) any { return key },
	}
	inlineSubject = subject{
		name: "inlinePolicies", values: each(effects, "a", "b", "x"), selector: "spec.inlinePolicies.x",
		element: func(key, effect string) any {
			return object{key: asPolicy([]any{object{"Sid": "S", "Effect": effect, "Action": "s3:*", "Resource": "*"}})}
		},
		wrap: func(entries []any) any {
			all := object{}
			for _, entry := range entries {
				maps.Copy(all, entry.(object))
			}
			return all
		},
	}
	durationSubject = subject{
		name: "maxSessionDuration", values: each([]string{"3600", "5000", "7200"}, "it"), wrap: asScalar,
		element: func(_, value string) any { return number(value) },
	}
	grantsSubject = subject{
		name: "ingressRules", values: each(only, "a22", "a443", "b22", "b443", "x22"), wrap: asList,
		selector: `spec.ingressRules[*].ipRanges[cidrIP="10.120.*"]`,
		element: func(key, _ string) any {
			grant, port := object{"cidrIP": fmt.Sprintf("10.%d.0.0/16", key[0])}, number(key[1:])
			return object{"ipProtocol": "tcp", "fromPort": port, "toPort": port, "ipRanges": []any{grant}}
		},
	}
	statementsSubject = subject{
		name: "policy", values: map[string][]string{"a": effects, "b": effects, "x": effects, "Get": only, "Send": only, "Tag": only},
		selector: `spec.policy.@json.Statement[Sid="x*"]`, wrap: asPolicy,
		element: func(key, effect string) any {
			if effect == present {
				return object{"Effect": "Allow", "Principal": "*", "Action": "sqs:" + key + "*", "Resource": "q"}
			}
			return object{"Sid": key, "Effect": effect, "Principal": "*", "Action": "sqs:*", "Resource": "q"}
		},
	}
	routesSubject = subject{
		name: "routes", values: each([]string{"igw-1", "igw-2", "nat-1"}, "a", "b", "c", "x"), wrap: asList,
		selector: `spec.routes[destinationCIDRBlock="10.120.*"]`,
		element: func(key, target string) any {
			member := map[string]string{"igw": "gatewayID", "nat": "natGatewayID"}[target[:3]]
			return object{"destinationCIDRBlock": fmt.Sprintf("10.%d.0.0/16", key[0]), member: target}
		},
	}
	weightsSubject = subject{
		name: "defaultActions", values: each([]string{"0", "10", "90"}, "a", "b", "x"), required: true,
		inner:    "[*].forwardConfig.targetGroups[*].weight",
		selector: "spec.defaultActions[*].forwardConfig.targetGroups[targetGroupARN=x].weight",
		element:  func(key, weight string) any { return object{"targetGroupARN": key, "weight": number(weight)} },
		wrap: func(groups []any) any {
			return []any{object{"type": "forward", "forwardConfig": object{"targetGroups": groups}}}
		},
	}
	lifecycleSubject = subject{
		name: "lifecycle", values: each(only, "a", "b", "c", "theirs"), filled: true, inner: ".rules",
		element: func(key, id string) any {
			rule := object{"status": "Enabled", "filter": object{"prefix": key}, "expiration": object{"days": 7}}
			if id != present {
				rule["id"] = id
			}
			return rule
		},
		wrap: func(rules []any) any { return object{"rules": rules} },
	}
)

// layouts are the resources that histories are about.
var layouts = []struct {
	kind     string
	subjects []subject
}{
	{"Role", []subject{textSubject("description", subject{}), policiesSubject, tagsSubject}},
	{"Role", []subject{textSubject("description", subject{respelt: true}), inlineSubject, durationSubject}},
	{"Role", []subject{durationSubject, textSubject("path", subject{hidden: true, required: true}), policiesSubject}},
	{"SecurityGroup", []subject{grantsSubject, tagsSubject}},
	{"Queue", []subject{statementsSubject, textSubject("visibilityTimeout", subject{})}},
	{"RouteTable", []subject{routesSubject}},
	{"Listener", []subject{weightsSubject}},
	{"Bucket", []subject{lifecycleSubject}},
	{"Role", []subject{textSubject("description", subject{unread: true, required: true}), policiesSubject}},
	{"Role", []subject{textSubject("description", subject{overlooked: true, required: true}), switchSubject(), durationSubject}},
	{"Queue", []subject{textSubject("visibilityTimeout", subject{lateInit: true}), textSubject("delaySeconds", subject{})}},
	{"Cluster", []subject{versionSubject(), textSubject("description", subject{}), policiesSubject}},
}

func (s subject) keys() []string { return slices.Sorted(maps.Keys(s.values)) }

// rulings leaves out having no rule where ACK alone would not come to rest, or would change the spec.
func (s subject) rulings(shuffled bool) []ruling {
	path := "spec." + s.name
	if s.hidden {
		return []ruling{{text: "writeonly(" + path + ")", mode: writeonly}}
	}
	if s.isSwitch {
		return []ruling{{}}
	}
	all := []ruling{{text: "learn(" + path + ")"}}
	if !shuffled && !s.respelt && !s.filled && !s.lateInit {
		all = append(all, ruling{})
	}
	for _, path := range []string{path, path + s.inner} {
		all = append(all, ruling{text: path, mode: bare},
			ruling{text: "undeclared(" + path + ")", mode: undeclared}, ruling{text: "onchange(" + path + ")", mode: onchange})
	}
	for _, r := range all {
		if s.selector != "" && r.mode != bare {
			all = append(all, ruling{strings.TrimSpace(r.text + "\n" + s.selector), r.mode, true})
		}
	}
	return all
}

func (r ruling) modeOf(key string) mode {
	if r.selects && key[0] == 'x' {
		return bare
	}
	return r.mode
}

// write returns the field's value, which is nil if it holds nothing.
func (s subject) write(c contents) any {
	var elements []any
	for _, key := range slices.Sorted(maps.Keys(c)) {
		elements = append(elements, s.element(key, c[key]))
	}
	if elements == nil {
		return nil
	}
	return s.wrap(elements)
}

// parse undoes write, given the values that may occur beside the subject's own. It fails for a field that holds
// anything else, such as a blend of two elements or one of them twice.
func (s subject) parse(field any, others func(key string) []string) (c contents, ok bool) {
	c = contents{}
	parts := s.parts(field)
	for key, values := range s.values {
		for _, value := range slices.Concat(values, others(key)) {
			if value != "" && slices.Contains(parts, s.parts(s.write(contents{key: value}))[0]) {
				c[key] = value
			}
		}
	}
	return c, slices.Equal(parts, s.parts(s.write(c)))
}

// parts spells each element of a field with all that surrounds it, in order.
func (s subject) parts(field any) []string {
	var split func(value any) []any
	split = func(value any) (parts []any) {
		switch value := value.(type) {
		case nil:
		case []any:
			for _, element := range value {
				parts = append(parts, split(element)...)
			}
		case object:
			for name, member := range value {
				if s.name == "inlinePolicies" {
					parts = append(parts, []any{name, member})
				} else if slices.Contains([]string{"Statement", "rules", "forwardConfig", "targetGroups"}, name) {
					for _, part := range split(member) {
						whole := maps.Clone(value)
						whole[name] = part
						parts = append(parts, whole)
					}
					return parts
				}
			}
			if parts == nil && len(value) > 0 {
				return []any{value}
			}
		default:
			return []any{value}
		}
		return parts
	}
	var texts []string
	for _, part := range split(normalForm(field)) {
		texts = append(texts, encode(part))
	}
	slices.Sort(texts)
	return texts
}

// plain takes off what AWS adds to a value.
func (s subject) plain(value string) string {
	if s.filled && value != "" {
		return present
	}
	if s.respelt {
		return strings.TrimSuffix(value, suffix)
	}
	return value
}

func (s subject) plainly(c contents) contents {
	plain := contents{}
	for key, value := range c {
		plain[key] = s.plain(value)
	}
	return plain
}

// shows reports whether a live value is AWS's form of a declared one.
func (s subject) shows(live, declared string) bool {
	return s.plain(live) == declared || s.lateInit && declared == ""
}
