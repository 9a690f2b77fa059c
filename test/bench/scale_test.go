//go:build unix

package bench

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/internal/acktest"
	"github.com/ack-ignore/ackignore/pkg/ignore"
	"github.com/ack-ignore/ackignore/test/internal/released"
)

// BenchmarkScale merges shuffled lists under each rule form. In the patterns # is an element's number.
func BenchmarkScale(b *testing.B) {
	const (
		tags      = "tags: %s"
		targets   = "targets: %s"
		documents = `policy: '{"Statement":%s}'`
	)
	for _, c := range []struct{ name, kind, rules, spec, declared, live string }{
		{"whole", "Role", "spec.tags", tags, "{key: a#}", "{key: b#}"},
		{"selector", "Role", "spec.tags[key=org*]", tags, "{key: a#}", "{key: a#},{key: org#}"},
		{"tag", "Role", "tag(o*g*)", tags, "{key: a#, value: v}", "{key: a#, value: w},{key: org#}"},
		{"value", "Role", `spec.policies["org*"]`, "policies: %s", "a#", "a#,org#"},
		{"member", "TargetGroup", "spec.targets[*].port", targets, "{id: a#, port: 1}", "{id: a#, port: 2}"},
		{"key", "TargetGroup", "spec.targets[*].id, key(spec.targets, port)", targets, "{id: a, port: 1#}", "{id: b, port: 1#}"},
		{"undeclared", "TargetGroup", "undeclared(spec.targets)", targets, "{id: a#}", "{id: a#, port: 1},{id: b#}"},
		{"undeclared-no-identity", "TargetGroup", "undeclared(spec.targets)", targets, "{port: 1#}", "{port: 1#, availabilityZone: z}"},
		{"order", "TargetGroup", "order(spec.targets)", targets, "{id: a#}", "{id: a#}"},
		{"default", "TargetGroup", "default(spec.targets[*].port, 80)", targets, "{id: a#}", "{id: a#, port: 80}"},
		{"zero", "TargetGroup", "zero(spec)", targets, "{id: a#, port: 0}", "{id: a#}"},
		{"writeonly", "TargetGroup", "writeonly(spec.targets[*].port)", targets, "{id: a#, port: 1}", "{id: a#}"},
		{"case", "Role", "case(spec.policies[*])", "policies: %s", "A#", "a#"},
		{"format", "Role", "format(spec.policies[*])", "policies: %s", `'{ "a": # }'`, `'{"a":#}'`},
		{"json", "Bucket", "spec.policy.@json.Statement[Sid=AWS*]", documents, `{"Sid":"A#","Effect":"Deny"}`, `{"Sid":"A#","Effect":"Allow"},{"Sid":"AWS#"}`},
	} {
		b.Run(c.name, func(b *testing.B) {
			merge := func(size int) way {
				object := func(pattern string, live bool) client.Object {
					list := yamlList(size, live, func(i int) string { return strings.ReplaceAll(pattern, "#", fmt.Sprint(i)) })
					return acktest.Object(b, released.Factories[c.kind], "", fmt.Sprintf(c.spec, list))
				}
				declared, live := object(c.declared, false), object(c.live, true)
				rules, err := ignore.Compile(declared, c.rules)
				require.NoError(b, err)
				return way{run: func() {
					if merged, err := rules.Merge(declared, live); err != nil || !merged.Changed {
						b.Fatal("nothing was merged: ", err)
					}
				}}
			}
			costs := sideBySide(b, merge(100), merge(1000), merge(10_000))
			b.ReportMetric(costs[1].micros(), "1:µs-at-1000")
			b.ReportMetric(max(costs[1].nanoseconds/costs[0].nanoseconds, costs[2].nanoseconds/costs[1].nanoseconds), "2:worst-time-growth")
			b.ReportMetric(max(costs[1].bytes/costs[0].bytes, costs[2].bytes/costs[1].bytes), "3:worst-bytes-growth")
		})
	}
}
