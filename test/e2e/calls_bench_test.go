//go:build e2e

package e2e

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/ec2"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/ack-ignore/ackignore/internal/acktest"
	"github.com/ack-ignore/ackignore/test/internal/released"
	"github.com/ack-ignore/ackignore/test/internal/stack"
)

// pastAnyRequeue is longer than the 30 seconds after which ACK returns to a resource that is not synced.
const pastAnyRequeue = 35 * time.Second

// costStory is a resource whose field gets three values in turn. In its spec, NAME and VPC stand for its own.
type costStory struct {
	service, kind, spec string
	// selector is a bare path for someone else's elements of the field.
	field, selector string
	values          [3]string
}

var (
	costSteps   = [3]string{"create", "edit", "removal"}
	costStories = []costStory{{
		"ec2", "SecurityGroup", "name: NAME\ndescription: web\nvpcID: VPC",
		"ingressRules", "[*].ipRanges[description=lb-*]", [3]string{
			"[" + permission(443, "10.1.0.0/16") + "," + permission(22, "0.0.0.0/0") + "]",
			"[" + permission(443, "10.1.0.0/16") + "," + permission(22, "10.0.0.0/8") + "]",
			"[" + permission(443, "10.1.0.0/16") + "]",
		},
	}, {
		"iam", "Role", "name: NAME\ndescription: web\npath: /\nmaxSessionDuration: 3600\nassumeRolePolicyDocument: '" +
			`{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"Service":"ec2.amazonaws.com"},"Action":"sts:AssumeRole"}]}'`,
		"tags", "[key=org:*]", [3]string{
			"[{key: team, value: a}, {key: tier, value: web}]", "[{key: team, value: b}, {key: tier, value: web}]", "[{key: team, value: b}]",
		},
	}, {
		"sqs", "Queue", "queueName: NAME",
		"policy", ".@json.Statement[Sid=Org*]", [3]string{
			"'" + policyOf(statement("Root", "sqs:*"), statement("App", "sqs:SendMessage")) + "'",
			"'" + policyOf(statement("Root", "sqs:*"), statement("App", "sqs:ReceiveMessage")) + "'",
			"'" + policyOf(statement("Root", "sqs:*")) + "'",
		},
	}}
)

func permission(port int, cidr string) string {
	return fmt.Sprintf("{ipProtocol: tcp, fromPort: %d, toPort: %[1]d, ipRanges: [{cidrIP: %s}]}", port, cidr)
}

// costRun is a story under one rule, with a controller of its own.
type costRun struct {
	costStory
	*planner
	name       string
	object     client.Object
	controller *stack.Controller
	steps      [3]traffic
	settled    traffic
	// unruled is the same story without a rule.
	unruled *costRun
}

// BenchmarkCalls counts AWS calls, reads included, until nothing more happens under ACK's default resync.
// Then it counts the writes of some resyncs. All runs take each step together, so that they share the waits.
func BenchmarkCalls(b *testing.B) {
	runs, taps := startCostRuns(b)
	for step := range costSteps {
		for _, r := range runs {
			r.take(b, step)
		}
		for i, seen := range awaitQuiet(b, pastAnyRequeue, 1, taps...) {
			r := runs[i]
			r.steps[step] = seen
			require.NoError(b, shared.Client.Get(b.Context(), client.ObjectKeyFromObject(r.object), r.object))
			message, isSynced := conditionOf(r.object, synced)
			require.True(b, isSynced, "%s after the %s: %s", r.name, costSteps[step], message)
			require.NotEmpty(b, slices.DeleteFunc(slices.Clone(seen.aws), readAction.MatchString), "%s applies the %s", r.name, costSteps[step])
		}
	}
	for _, r := range runs {
		r.controller.Kill()
		r.controller = r.start("--service", r.service, everySecond)
		require.Eventually(b, func() bool { r.settled.collect(r.planner); return len(r.settled.statusWrites()) >= 5 }, time.Minute, 50*time.Millisecond)
		r.controller.Kill()
	}
	for _, r := range runs {
		r.report(b)
	}
}

func startCostRuns(b *testing.B) (runs []*costRun, taps []*planner) {
	vpc, err := ec2.NewFromConfig(stack.Outsider(motoURL)).CreateVpc(b.Context(), &ec2.CreateVpcInput{CidrBlock: new("172.20.0.0/16")})
	require.NoError(b, err)
	for _, story := range costStories {
		var unruled *costRun
		path := "spec." + story.field
		for _, form := range [][2]string{{"none"}, {"bare", path + story.selector}, {"undeclared", "undeclared(" + path + ")"}, {"onchange", "onchange(" + path + ")"}} {
			r := &costRun{costStory: story, name: story.kind + "/" + form[0], planner: newBenchPlanner(b, example("released"), forwardTo(b, motoURL, nil))}
			spec := strings.NewReplacer("NAME", r.namespace, "VPC", *vpc.Vpc.VpcId).Replace(story.spec)
			r.object = acktest.Object(b, released.Factories[story.kind], form[1], spec+"\n"+story.field+": "+story.values[0])
			r.object.SetNamespace(r.namespace)
			r.object.SetUID("")
			unruled = cmp.Or(unruled, r)
			r.unruled, r.controller = unruled, r.start("--service", story.service)
			runs, taps = append(runs, r), append(taps, r.planner)
		}
	}
	return runs, taps
}

func (r *costRun) take(b *testing.B, step int) {
	if step == 0 {
		require.NoError(b, shared.Client.Create(b.Context(), r.object))
		return
	}
	patch, err := yaml.YAMLToJSON([]byte("spec: {" + r.field + ": " + r.values[step] + "}"))
	require.NoError(b, err)
	require.NoError(b, shared.Client.Patch(b.Context(), r.object, client.RawPatch(types.MergePatchType, patch)))
}

func (r *costRun) report(b *testing.B) {
	for step, seen := range r.steps {
		b.Run(r.name+"/"+costSteps[step], func(b *testing.B) {
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(len(seen.aws)), "AWS-calls")
			b.ReportMetric(float64(len(seen.aws))/float64(len(r.unruled.steps[step].aws)), "times-unruled")
			b.ReportMetric(float64(len(seen.kubernetes)), "Kubernetes-writes")
			b.Log(seen.aws)
		})
	}
	b.Run(r.name+"/settled", func(b *testing.B) {
		b.ReportMetric(0, "ns/op")
		r.settled.reportWrites(b)
	})
}
