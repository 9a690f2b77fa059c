package conformance

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/internal/acktest"
)

const seedsPerList = 6

// sharedList is a list of a released kind that two writers use. Its elements are drawn from few values, so
// that different ones look alike. Nothing here asks the engine what an element is.
type sharedList struct {
	name, kind string
	// path leads to the list. After "@json" it goes on in a string.
	path []string
	// element is JSON in which <a|b> is a choice, and OWNER is "me" or "org".
	element string
	// identity lists members that no two elements may share. Without any, only equal elements are the same.
	identity []string
	// selector matches what holds "org".
	selector string
	// reads rewrites an element's JSON as AWS gives it back.
	reads []string
	// pooled is set if the other writer adds its principals to the user's statements.
	pooled bool
}

var (
	statements = []string{"policy", "@json", "Statement"}

	sharedLists = []sharedList{
		{
			name: "grants", kind: "SecurityGroup", path: []string{"ingressRules"}, selector: "[*].ipRanges[description=org]",
			element: `{<"ipProtocol":"6","fromPort":22,"toPort":22|"ipProtocol":"tcp","fromPort":22,"toPort":22|` +
				`"ipProtocol":"tcp","fromPort":80,"toPort":80|"ipProtocol":"-1"|"fromPort":0,"ipProtocol":"-1","toPort":0>,` +
				`"ipRanges":[{"cidrIP":"10.<1|2|3>.0.<0|9>/16","description":"OWNER"}]}`,
			identity: []string{"ipProtocol", "fromPort", "cidrIP"},
			reads:    []string{`"6"`, `"tcp"`, `.9/16`, `.0/16`, `"fromPort":0,`, ``, `,"toPort":0`, ``},
		},
		{
			name: "routes", kind: "RouteTable", path: []string{"routes"}, selector: "[natGatewayID=org]",
			element:  `{"destinationCIDRBlock":"10.<1|2|3|4|5>.0.<0|9>/16",<"natGatewayID":"OWNER"|"natGatewayID":"OWNER"|"gatewayID":"igw"|"instanceID":"i">}`,
			identity: []string{"destinationCIDRBlock"},
			reads:    []string{`.9/16`, `.0/16`},
		},
		{
			name: "routes through one gateway", kind: "RouteTable", path: []string{"routes"}, selector: "[destinationPrefixListID=org*]",
			element:  `{"destinationPrefixListID":"OWNER<1|2|3>","<gatewayID|natGatewayID>":"g<1|2>"}`,
			identity: []string{"destinationPrefixListID"},
		},
		{
			name: "entries", kind: "NetworkACL", path: []string{"entries"}, selector: "[cidrBlock=org*]",
			element: `{"ruleNumber":<1|2|3>,"egress":<true|false>,"ruleAction":"<allow|deny>","cidrBlock":"OWNER<1|2>",` +
				`<"protocol":"-1"|"protocol":"6","portRange":{"from":22,"to":22}>}`,
			identity: []string{"ruleNumber", "egress"},
		},
		{
			name: "targets", kind: "TargetGroup", path: []string{"targets"}, selector: "[id=org*]",
			element: `{"id":"OWNER<1|2>","port":<80|81|82>}`,
		},
		{
			name: "CORS", kind: "Bucket", path: []string{"cors", "corsRules"}, selector: "[allowedOrigins=org]",
			element: `{"allowedMethods":["<GET|PUT>"],"allowedOrigins":["OWNER"]<|,"maxAgeSeconds":1|,"maxAgeSeconds":2>}`,
		},
		{
			name: "lifecycle", kind: "Bucket", path: []string{"lifecycle", "rules"}, selector: "[filter.prefix=org*]",
			element: `{"status":"Enabled","filter":{"prefix":"OWNER<1|2>"}<|,"expiration":{"days":1}><|,"abortIncompleteMultipartUpload":{"daysAfterInitiation":7}>}`,
		},
		{
			name: "nameless statements", kind: "Queue", path: statements, selector: "[Principal.AWS=org]",
			element: `{<|"Sid":"",>"Effect":"<Allow|Deny>","Principal":{"AWS":["OWNER"]},"<Action|NotAction>":"<a|b>"<|,"Resource":"q">}`,
			reads:   []string{`,"Sid":""`, ``},
		},
		{
			name: "named statements", kind: "Key", path: statements, selector: "[Principal.AWS=org]",
			element:  `{"Sid":"<A|B|C|D>","Effect":"<Allow|Deny>","Principal":{"AWS":["OWNER"]},"<Action|NotAction>":"<a|b>"<|,"Resource":"q">}`,
			identity: []string{"Sid"},
		},
		{
			name: "principals", kind: "Key", path: statements, selector: `[*].Principal.AWS["org*"]`, pooled: true,
			element: `{"Effect":"Allow","Principal":{"AWS":["OWNER<1|2>"]},"Action":"<a|b|c>"}`,
		},
	}
)

func (l sharedList) rule(form string) string {
	return strings.NewReplacer("PATH", "spec."+strings.Join(l.path, "."), "FIELD", "spec."+l.path[0], "SELECTOR", l.selector).Replace(form)
}

// draw returns up to three elements, none of which is one of those taken.
func (l sharedList) draw(random *rand.Rand, owner string, taken ...object) (drawn []object) {
	for range 1 + random.IntN(3) {
		text := strings.ReplaceAll(choose(random, l.element), "OWNER", owner)
		element := decode(text)
		isTaken := slices.ContainsFunc(slices.Concat(taken, drawn), func(other object) bool { return l.identify(other) == l.identify(element) })
		if !isTaken && (owner == "me" || strings.Contains(text, owner)) {
			drawn = append(drawn, element)
		}
	}
	return drawn
}

// choose replaces each <a|b> with one of its parts.
func choose(random *rand.Rand, template string) string {
	before, rest, found := strings.Cut(template, "<")
	if !found {
		return template
	}
	choices, after, _ := strings.Cut(rest, ">")
	parts := strings.Split(choices, "|")
	return before + parts[random.IntN(len(parts))] + choose(random, after)
}

func (l sharedList) asRead(element any) string {
	return strings.NewReplacer(l.reads...).Replace(encode(element))
}

func (l sharedList) identify(element object) (identity string) {
	if l.identity == nil {
		return l.asRead(element)
	}
	members := decode(l.asRead(element))
	if grants, ok := members["ipRanges"].([]any); ok {
		maps.Copy(members, grants[0].(object))
	}
	for _, name := range l.identity {
		identity += encode(members[name])
	}
	return identity
}

// fields returns a spec with these elements.
func (l sharedList) fields(elements []object) object {
	var value any = elements
	if l.pooled {
		value = pool(elements)
	}
	for _, step := range slices.Backward(l.path) {
		if step == "@json" {
			value = encode(value)
		} else {
			value = object{step: value}
		}
	}
	return value.(object)
}

// pool joins the statements that differ only in their principals.
func pool(elements []object) (pooled []object) {
	for _, element := range elements {
		i := slices.IndexFunc(pooled, func(other object) bool { return other["Action"] == element["Action"] })
		if i < 0 {
			pooled = append(pooled, decode(encode(element)))
			continue
		}
		pooled[i]["Principal"] = object{"AWS": slices.Concat(principals(pooled[i]), principals(element))}
	}
	return pooled
}

func principals(statement object) []any { return listOf(statement["Principal"].(object)["AWS"]) }

func listOf(value any) []any {
	if list, ok := value.([]any); ok || value == nil {
		return list
	}
	return []any{value}
}

func (l sharedList) elementsOf(spec object) (elements []object) {
	var value any = spec
	for _, step := range l.path {
		if text, ok := value.(string); ok {
			value = decode(text)
		} else {
			members, _ := value.(object)
			value = members[step]
		}
	}
	for _, element := range listOf(value) {
		elements = append(elements, element.(object))
	}
	return elements
}

// atoms lists what the elements amount to, as AWS spells it: one for each grant, principal or other element.
func (l sharedList) atoms(elements ...object) []string {
	atoms := []string{}
	for _, element := range elements {
		if element["Principal"] == nil {
			for _, grant := range oneGrantEach(element) {
				atoms = append(atoms, l.asRead(grant))
			}
			continue
		}
		for _, principal := range principals(element) {
			one := maps.Clone(element)
			one["Principal"] = principal
			atoms = append(atoms, l.asRead(one))
		}
	}
	slices.Sort(atoms)
	return atoms
}

// listWorld is one resource with such a list, in an AWS that respells and shuffles it.
type listWorld struct {
	*acktest.Queue
	sharedList
	t   *testing.T
	aws *service
}

func (l sharedList) create(t *testing.T, rules string, elements []object) listWorld {
	w := listWorld{sharedList: l, t: t, aws: newService(t, l.kind, habits{})}
	w.aws.OnRead = func(latest acktypes.AWSResource) (acktypes.AWSResource, error) {
		if read := w.live(); read != nil {
			if l.kind != "Bucket" { // S3 keeps the order.
				w.aws.random.Shuffle(len(read), func(i, j int) { read[i], read[j] = read[j], read[i] })
			}
			for i := range read {
				read[i] = decode(l.asRead(read[i]))
			}
			change(t, w.aws, latest.RuntimeObject(), l.fields(read))
		}
		return w.aws.read(latest)
	}
	w.Queue = acktest.NewQueue(t, w.aws.Memory, build(t, l.kind, rules, l.fields(elements)), acktest.Options{Account: account})
	return w
}

func (w listWorld) live() []object { return w.elementsOf(fieldsOf(w.t, w.aws.Live)) }

func (w listWorld) declare(elements []object) {
	w.Edit(func(o client.Object) { change(w.t, w.aws, o, w.fields(elements)) })
}

func forLists(t *testing.T, forms []string, property func(t *testing.T, l sharedList, rules string, random *rand.Rand)) {
	acktest.SetGate(t, true)
	for _, l := range sharedLists {
		for i, form := range forms {
			for seed := range uint64(seedsPerList) {
				t.Run(fmt.Sprint(l.name, "/", form, "/", seed), func(t *testing.T) {
					synctest.Test(t, func(t *testing.T) { property(t, l, l.rule(form), rand.New(rand.NewPCG(seed, uint64(i)))) })
				})
			}
		}
	}
}

// The user declares a list, another writer adds to it, and the user declares another.
func TestPropertyNothingInventedOrLost(t *testing.T) {
	forms := []string{"PATHSELECTOR", "undeclared(FIELD)", "onchange(PATH)"}
	forLists(t, forms, func(t *testing.T, l sharedList, rules string, random *rand.Rand) {
		if l.pooled {
			rules = l.rule(forms[0]) // Under the others, a nameless statement with one more principal is someone else's.
		}
		first, second := l.draw(random, "me"), l.draw(random, "me")
		grows := random.IntN(2) == 0
		if added := l.draw(random, "me", first...); grows && added != nil {
			second = append(slices.Clone(first), added[0])
		}
		foreign := l.draw(random, "org", slices.Concat(first, second)...)
		if grows && foreign != nil {
			foreign = foreign[:1] // One new element on each side invites a guess.
		}
		story := fmt.Sprintf("first %s\nsecond %s\nforeign %s", encode(first), encode(second), encode(foreign))

		w := l.create(t, rules, first)
		w.RunUntilRest()
		w.aws.set(l.fields(slices.Concat(foreign, w.live())))
		require.Zero(t, w.RunUntilRest().Updates, "someone else's elements are no drift\n%s", story)

		before := len(w.aws.Writes)
		w.declare(second)
		w.RunUntilRest()
		want := l.atoms(slices.Concat(second, foreign)...)
		for _, write := range w.aws.Writes[before:] {
			require.Equal(t, want, l.atoms(l.elementsOf(fieldsOf(t, write.Sent))...), "nothing is invented, lost or moved\n%s", story)
		}
		require.Equal(t, want, l.atoms(w.live()...), "the edit is applied\n%s", story)
		require.Equal(t, meaning(decode(encode(l.fields(second)))[l.path[0]]), meaning(fieldsOf(t, w.Stored)[l.path[0]]), "the spec stays as declared")
		require.True(t, w.Synced())
	})
}

// With no other writer, a rule leaves AWS as ACK alone does, with no more Updates, and comes to rest.
func TestPropertyNeverWorseThanNoRule(t *testing.T) {
	forLists(t, []string{"PATHSELECTOR", "undeclared(spec)", "onchange(spec)"}, func(t *testing.T, l sharedList, rules string, random *rand.Rand) {
		specs := [][]object{l.draw(random, "me"), l.draw(random, "me"), l.draw(random, "me")}
		alone, ruled := l.create(t, "", specs[0]), l.create(t, rules, specs[0])
		for _, spec := range specs {
			alone.declare(spec)
			ruled.declare(spec)
			limit := alone.RunFor(acktest.Resync).Updates
			require.LessOrEqual(t, ruled.RunUntilRest().Updates, limit, encode(specs))
			require.Equal(t, l.atoms(alone.live()...), l.atoms(ruled.live()...), encode(specs))
			require.True(t, ruled.Synced())
		}
	})
}
