package ignore_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"github.com/ack-ignore/ackignore/internal/catalogue"
	"github.com/ack-ignore/ackignore/pkg/ignore"
)

// elsewhere has shapes of the services whose controllers the tests do not build.
type elsewhere struct {
	Spec struct {
		Description     *string            `json:"description,omitzero"`
		UserData        *string            `json:"userData,omitzero"`
		UserPoolTags    map[string]*string `json:"userPoolTags,omitzero"`
		MinSize         *int64             `json:"minSize,omitzero"`
		MaxSize         *int64             `json:"maxSize,omitzero"`
		DesiredCapacity *int64             `json:"desiredCapacity,omitzero"`
		ScalingConfig   *struct {
			MinSize     *int64 `json:"minSize,omitzero"`
			MaxSize     *int64 `json:"maxSize,omitzero"`
			DesiredSize *int64 `json:"desiredSize,omitzero"`
		} `json:"scalingConfig,omitzero"`
		Secret   *secretKey `json:"secretString,omitzero"`
		Password *secretKey `json:"masterUserPassword,omitzero"`
		Users    []*struct {
			Username *string    `json:"username,omitzero"`
			Password *secretKey `json:"password,omitzero"`
		} `json:"users,omitzero"`
		Indexes []*struct {
			IndexName *string `json:"indexName,omitzero"`
			Capacity  *int64  `json:"capacity,omitzero"`
		} `json:"globalSecondaryIndexes,omitzero"`
		Notification *struct {
			EventBridge empty `json:"eventBridgeConfiguration,omitzero"`
		} `json:"notification,omitzero"`
		DefaultAction *wafAction `json:"defaultAction,omitzero"`
		Rules         []*wafRule `json:"rules,omitzero"`
	} `json:"spec"`
}

// kinds says which kind elsewhere passes for in a case that has the field.
var kinds = [][2]string{
	{"secretString", "Secret.secretsmanager"}, {"masterUserPassword", "DBInstance.rds"}, {"users", "Broker.mq"},
	{"scalingConfig", "Nodegroup.eks"}, {"desiredCapacity", "AutoScalingGroup.autoscaling"},
	{"globalSecondaryIndexes", "Table.dynamodb"}, {"notification", "Bucket.s3"},
	{"defaultAction", "WebACL.wafv2"}, {"rules", "WebACL.wafv2"},
}

func (c mergeCase) passForKind() {
	var kind schema.GroupKind
	if i := slices.IndexFunc(kinds, func(k [2]string) bool { return strings.Contains(c.declared+c.live, k[0]) }); i >= 0 {
		kind = schema.ParseGroupKind(kinds[i][1] + catalogue.GroupSuffix)
	}
	catalogue.Name(reflect.TypeFor[*elsewhere](), kind)
}

// empty is what ACK generates for a structure without members.
type empty = map[string]*string

type secretKey struct {
	Name      string `json:"name,omitzero"`
	Namespace string `json:"namespace,omitzero"`
	Key       string `json:"key"`
}

type wafAction struct {
	Allow *struct {
		Handling *named `json:"customRequestHandling,omitzero"`
	} `json:"allow,omitzero"`
	Block *struct {
		Response *named `json:"customResponse,omitzero"`
	} `json:"block,omitzero"`
}

type wafRule struct {
	Name     *string    `json:"name,omitzero"`
	Action   *wafAction `json:"action,omitzero"`
	Override *struct {
		Count *named `json:"count,omitzero"`
		None  empty  `json:"none,omitzero"`
	} `json:"overrideAction,omitzero"`
	Statement *struct {
		Geo   *named `json:"geoMatchStatement,omitzero"`
		Bytes *struct {
			Field *struct {
				QueryString empty `json:"queryString,omitzero"`
				URIPath     empty `json:"uriPath,omitzero"`
			} `json:"fieldToMatch,omitzero"`
		} `json:"byteMatchStatement,omitzero"`
	} `json:"statement,omitzero"`
}

func newElsewhere(t *testing.T, specYAML string) *elsewhere {
	var v elsewhere
	require.NoError(t, yaml.UnmarshalStrict([]byte(specYAML), &v.Spec))
	return &v
}

func TestConventionsOfOtherServices(t *testing.T) {
	const (
		secret = "{name: s, key: k}"
		path   = "{rules: [{name: a, statement: {byteMatchStatement: {fieldToMatch: {uriPath: {}}}}}]}"
		query  = "{rules: [{name: a, statement: {byteMatchStatement: {fieldToMatch: {queryString: {}}}}}]}"
	)
	cases := []mergeCase{
		{"a size follows a raised minimum", "spec.scalingConfig.desiredSize", "{scalingConfig: {minSize: 5, maxSize: 9, desiredSize: 7}}",
			"{scalingConfig: {minSize: 1, maxSize: 9, desiredSize: 2}}", drift, "{scalingConfig: {minSize: 5, maxSize: 9, desiredSize: 5}}"},
		{"a capacity follows a lowered maximum", "spec.desiredCapacity", "{minSize: 0, maxSize: 3}", "{minSize: 0, maxSize: 9, desiredCapacity: 8}",
			drift, "{minSize: 0, maxSize: 3, desiredCapacity: 3}"},
		{"and so does one that is merely undeclared", "undeclared(spec)", "{maxSize: 0}", "{minSize: 0, maxSize: 9, desiredCapacity: 8}",
			drift, "{minSize: 0, maxSize: 0, desiredCapacity: 0}"},
		{"a size within the limits stays", "spec.desiredCapacity", "{minSize: 2, maxSize: 9}", "{minSize: 1, maxSize: 9, desiredCapacity: 8}",
			drift, "{minSize: 2, maxSize: 9, desiredCapacity: 8}"},
		{"an ignored secret is not sent again", "spec.secretString", "{description: a, secretString: " + secret + "}",
			"{description: b, secretString: " + secret + "}", drift, "{description: a}"},
		{"nor one under onchange", "onchange(spec.secretString)", "{description: a, secretString: " + secret + "}",
			"{description: b, secretString: " + secret + "}", drift, "{description: a}"},
		{"nor one under a rule for the whole spec", "spec\nenforce(spec.description)", "{description: a, secretString: " + secret + "}",
			"{description: b, secretString: " + secret + "}", drift, "{description: a}"},
		{"a reference that the controller tracks is still given to it", "spec.masterUserPassword", "{description: a, masterUserPassword: " + secret + "}",
			"{description: b, masterUserPassword: " + secret + "}", drift, ""},
		{"a user is known by its name", "spec.users[*].password", "{users: [{username: u, password: " + secret + "}, {username: v, password: " + secret + "}]}",
			"{users: [{username: u, password: {name: theirs, key: k}}]}", drift,
			"{users: [{username: u, password: {name: theirs, key: k}}, {username: v, password: " + secret + "}]}"},
		{"a default on a parent does not defeat enforce", `default(spec.scalingConfig, {"minSize": 1})` + "\nenforce(spec.scalingConfig.minSize)",
			"{scalingConfig: {minSize: 1}}", "{}", drift, ""},
		{"nor does writeonly", "writeonly(spec.scalingConfig)\nenforce(spec.scalingConfig.minSize)", "{scalingConfig: {minSize: 1, maxSize: 2}}", "{}", drift, ""},
		{"nor a default on an element", `default(spec.globalSecondaryIndexes[*], {"indexName": "a", "capacity": 1})` + "\nenforce(spec.globalSecondaryIndexes[*].capacity)",
			"{globalSecondaryIndexes: [{indexName: a, capacity: 1}]}", "{}", drift, ""},
		{"nor zero", "zero(spec)\nenforce(spec.scalingConfig.minSize)", "{scalingConfig: {minSize: 0}}", "{}", drift, ""},
		{"an index is known by its name", "spec.globalSecondaryIndexes[*].capacity", "{globalSecondaryIndexes: [{indexName: a, capacity: 1}]}",
			"{globalSecondaryIndexes: [{indexName: b, capacity: 9}]}", drift, ""},
		{"Cognito's tags", "tag(org:*)", "{userPoolTags: {a: b}}", `{userPoolTags: {a: c, "org:x": z}}`, drift, `{userPoolTags: {a: b, "org:x": z}}`},
		{"an ignored action stays", "spec.defaultAction.allow", "{defaultAction: {block: {}}}", "{defaultAction: {allow: {}}}", same, ""},
		{"an undeclared choice stays", "undeclared(spec)", "{}", "{notification: {eventBridgeConfiguration: {}}}", same, ""},
		{"an ignored choice stays", "spec.notification.eventBridgeConfiguration", "{}", "{notification: {eventBridgeConfiguration: {}}}", same, ""},
		{"a default is not any choice", `default(spec.defaultAction, {"allow": {}})`, "{}", "{defaultAction: {block: {}}}", drift, ""},
		{"enforce beneath a bare path", "spec.scalingConfig\nenforce(spec.scalingConfig.maxSize)", "{scalingConfig: {minSize: 1, maxSize: 5}}",
			"{scalingConfig: {minSize: 2, maxSize: 9, desiredSize: 8}}", drift, "{scalingConfig: {minSize: 2, maxSize: 5, desiredSize: 5}}"},
		{"enforce on a key", "spec\nenforce(spec.userPoolTags.owner)", "{userPoolTags: {a: b}}", "{userPoolTags: {a: c, owner: z}}", drift, "{userPoolTags: {a: c}}"},
		{"enforce beneath a selector", "spec.globalSecondaryIndexes[indexName=a*]\nenforce(spec.globalSecondaryIndexes[*].capacity)",
			"{globalSecondaryIndexes: [{indexName: a, capacity: 1}]}", "{globalSecondaryIndexes: [{indexName: a, capacity: 2}]}", drift, ""},
		{"enforce on a selector", "undeclared(spec)\nenforce(spec.globalSecondaryIndexes[capacity>5])", "{}",
			"{globalSecondaryIndexes: [{indexName: a, capacity: 9}, {indexName: b, capacity: 2}]}", drift, "{globalSecondaryIndexes: [{indexName: b, capacity: 2}]}"},
	}
	for _, rules := range []string{"spec.description", "zero(spec)", "undeclared(spec)", "zero(spec)\nundeclared(spec)", "learn(spec)"} {
		for _, sides := range [][2]string{
			{"{defaultAction: {block: {}}}", "{defaultAction: {allow: {}}}"},
			{"{rules: [{name: a, overrideAction: {none: {}}}]}", "{rules: [{name: a, overrideAction: {count: {}}}]}"},
			{"{rules: [{name: a, overrideAction: {none: {}}}]}", "{rules: [{name: a, action: {block: {}}}]}"},
			{"{notification: {eventBridgeConfiguration: {}}}", "{notification: {}}"},
			{"{notification: {eventBridgeConfiguration: {}}}", "{}"},
			{path, query},
			{path, "{rules: [{name: a, statement: {geoMatchStatement: {name: x}}}]}"},
		} {
			cases = append(cases, mergeCase{fmt.Sprint("a choice under ", rules, sides), rules, sides[0], sides[1], drift, ""})
		}
	}
	for _, c := range cases {
		t.Run(c.why, func(t *testing.T) {
			c.passForKind()
			rules, declared, live := compileWithEnforce(t, c.rules), newElsewhere(t, c.declared), newElsewhere(t, c.live)
			equal, err := rules.Equal(declared, live)
			require.NoError(t, err)
			assert.Equal(t, c.equal, equal)
			merged, err := rules.Merge(declared, live)
			require.NoError(t, err)
			assert.Equal(t, c.equal, reflect.DeepEqual(merged.Desired, merged.Live))
			want := cmp.Or(c.sent, map[bool]string{same: c.live, drift: c.declared}[c.equal])
			assert.JSONEq(t, asJSON(t, newElsewhere(t, want)), asJSON(t, merged.Desired))
		})
	}
}

func TestFormatOnOtherTexts(t *testing.T) {
	for _, c := range []struct {
		rules, declared, live string
		equal                 bool
	}{
		{"", "a: 1\r\nb: [x]\r\n", "b:\n- x\na:   1", same},
		{"", "\ufeffa: x\n", `{"a": "x"}`, same},
		{"", "#cloud-config\na: 1", "#cloud-config\r\na:  1\r\n", same},
		{"", "#cloud-config\na: 1", "a: 1", drift},
		{"", "#cloud-config\na: 1", "\n#cloud-config\na: 1", drift},
		{"", "a: 1 # one", "a: 1 # two", drift},
		{"", "a: 1\n---\n# one\n", "a: 1\n---\n# two\n", drift},
		{"", "# one", "# two", drift},
		{"", `a: "on"`, "a: on", drift},
		{"", `a: "NO"`, "a: NO", drift},
		{"", `a: "22:22"`, "a: 22:22", drift},
		{"", `"on": 1`, "on: 1", drift},
		{"", `a: "1_000"`, "a: 1_000", drift},
		{"", `a: "1e3"`, "a: 1e3", drift},
		{"", `a: "1,000"`, "a: 1,000", drift},
		{"", `a: ":b"`, "a: :b", drift},
		{"", "a: 1.0", "a: 1", drift},
		{"", "a: |\n  x\n", "a: x", drift},
		{"", "a: !Ref b", "a: b", drift},
		{"", `{"a": 9007199254740993}`, `{"a": 9007199254740992}`, drift},
		{"", `{"a": [1, 2]}`, `{"a": [2, 1]}`, drift},
		{"", `{"a": 1, "a": 2}`, `{"a": 2}`, drift},
		{"", `{"a": null}`, `{}`, drift},
		{"zero(spec.userData)", `{"a": null, "b": {"c": null, "d": 1}}`, `{"b": {"d": 1}}`, same},
		{"zero(spec.userData)", `{"a": 0}`, `{}`, drift},
		{"zero(spec.userData)", `{"a": [null]}`, `{"a": []}`, drift},
	} {
		text := func(s string) *elsewhere {
			quoted, err := json.Marshal(s)
			require.NoError(t, err)
			return newElsewhere(t, `{"userData": `+string(quoted)+`}`)
		}
		equal, err := compileWithEnforce(t, "format(spec.userData)\n"+c.rules).Equal(text(c.declared), text(c.live))
		require.NoError(t, err)
		assert.Equal(t, c.equal, equal, "%q and %q", c.declared, c.live)
	}
}

// compileWithEnforce also reads enforce(PATH), which only a rule file can give.
func compileWithEnforce(t *testing.T, text string) ignore.Rules[*elsewhere] {
	var all []ignore.Rule
	for line := range strings.Lines(text) {
		path, enforced := strings.CutPrefix(line, "enforce(")
		if enforced {
			line = strings.TrimSuffix(path, ")")
		}
		parsed, err := ignore.Parse(line)
		require.NoError(t, err)
		if enforced {
			parsed[0] = parsed[0].Enforced()
		}
		all = append(all, parsed...)
	}
	rules, err := ignore.New(&elsewhere{}, all...)
	require.NoError(t, err)
	return rules
}
