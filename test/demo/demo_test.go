package demo

import (
	"fmt"
	"html"
	"maps"
	"net/http"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"text/tabwriter"

	elbv2 "github.com/aws-controllers-k8s/elbv2-controller/apis/v1alpha1"
	iam "github.com/aws-controllers-k8s/iam-controller/apis/v1alpha1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ack-ignore/ackignore/examples/manifests"
	"github.com/ack-ignore/ackignore/internal/acktest"
	"github.com/ack-ignore/ackignore/test/internal/fakeiam"
	"github.com/ack-ignore/ackignore/test/internal/realelb"
)

// row is a step of a story, and what AWS shows after it. A heading has no value.
type row struct{ label, value string }

func TestDemo(t *testing.T) {
	acktest.SetGate(t, true)
	var out strings.Builder
	synctest.Test(t, func(t *testing.T) {
		without, with := append(playRole(t, false), playRule(t, false)...), append(playRole(t, true), playRule(t, true)...)
		table := tabwriter.NewWriter(&out, 0, 0, 3, ' ', 0)
		fmt.Fprintln(table, "\tNO RULE\tWITH THE RULE")
		for i := range without {
			fmt.Fprintf(table, "%s\t%s\t%s\n", without[i].label, without[i].value, with[i].value)
		}
		require.NoError(t, table.Flush())
	})
	shown := regexp.MustCompile(` +\n`).ReplaceAllString(out.String(), "\n")
	fmt.Println(shown)

	readme, err := os.ReadFile("../../README.md")
	require.NoError(t, err)
	assert.Contains(t, string(readme), shown, "the README shows this run")
}

func playRole(t *testing.T, ruled bool) []row {
	role, aws := &iam.Role{}, &fakeiam.Server{}
	require.NoError(t, manifests.Decode("shared-role.yaml", role))
	apply := manage(t, "Role", role, ruled, aws)
	apply()
	step := func(label string, do func(*fakeiam.Role), show func(*fakeiam.Role) string) (result row) {
		require.True(t, aws.With(role.Name, do))
		apply()
		aws.With(role.Name, func(r *fakeiam.Role) { result = row{"  " + label, show(r)} })
		return result
	}
	session := func(r *fakeiam.Role) string { return r.MaxSessionDuration }
	policies := func(r *fakeiam.Role) string {
		var names []string
		for _, arn := range slices.Sorted(maps.Keys(r.Policies)) {
			names = append(names, path.Base(arn))
		}
		return strings.Join(names, ", ")
	}
	return []row{
		{label: "undeclared(spec.policies)"},
		step("someone attaches guard", func(r *fakeiam.Role) { r.Policies["arn:aws:iam::111122223333:policy/guard"] = true }, policies),
		step("you drop admin", func(*fakeiam.Role) { role.Spec.Policies = role.Spec.Policies[:1] }, policies),
		{label: "onchange(spec.maxSessionDuration)"},
		step("someone sets 7200", func(r *fakeiam.Role) { r.MaxSessionDuration = "7200" }, session),
		step("you set 5400", func(*fakeiam.Role) { role.Spec.MaxSessionDuration = new(int64(5400)) }, session),
	}
}

func playRule(t *testing.T, ruled bool) []row {
	rule, aws := &elbv2.Rule{}, &balancer{actions: realelb.Actions{}}
	require.NoError(t, manifests.Decode("learnt-rule.yaml", rule))
	// The cluster here holds one kind, so ARNs stand in for the references.
	rule.Spec.ListenerARN, rule.Spec.ListenerRef = new("arn:listener"), nil
	for _, group := range rule.Spec.Actions[0].ForwardConfig.TargetGroups {
		group.TargetGroupARN, group.TargetGroupRef = new("arn:"+*group.TargetGroupRef.From.Name), nil
	}
	apply := manage(t, "Rule", rule, ruled, aws)
	step := func(label string) row {
		aws.updates = 0
		apply()
		return row{"  " + label, fmt.Sprint(aws.updates, " Updates")}
	}
	return []row{
		{label: "learn(spec.actions), on an ELBv2 Rule"},
		step(fmt.Sprint("AWS fills in defaults; ", syncs, " GitOps syncs")),
		step(fmt.Sprint(syncs, " more")),
	}
}

// balancer is as much of ELBv2 as that one rule needs.
type balancer struct {
	actions realelb.Actions
	updates int
}

func (b *balancer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	const rules = `<Rules><member><RuleArn>arn:rule</RuleArn><Priority>20</Priority><Actions/><Conditions><member><Field>path-pattern</Field>
<PathPatternConfig><Values><member>/shop/*</member></Values></PathPatternConfig></member></Conditions></member></Rules>`
	action := r.FormValue("Action")
	if action == "ModifyRule" {
		b.updates++
	}
	fmt.Fprintf(w, "<%sResponse><%[1]sResult>%s</%[1]sResult></%[1]sResponse>", html.EscapeString(action), b.actions.Answer(r.Form, rules))
}
