//go:build unix

package bench

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	ec2 "github.com/aws-controllers-k8s/ec2-controller/apis/v1alpha1"
	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	ackcondition "github.com/aws-controllers-k8s/runtime/pkg/condition"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/spf13/pflag"
	"github.com/stretchr/testify/require"

	"github.com/ack-ignore/ackignore/internal/acktest"
	"github.com/ack-ignore/ackignore/pkg/delta"
	"github.com/ack-ignore/ackignore/pkg/featuregate"
	"github.com/ack-ignore/ackignore/pkg/ignore"
	"github.com/ack-ignore/ackignore/pkg/selective"
	"github.com/ack-ignore/ackignore/test/internal/released"
)

const account = "111122223333"

var sizes = []int{5, 50, 500}

// setup says how a controller runs. The zero value is ACK with no feature.
type setup struct {
	wrapped, gate, ackGate bool
	annotations            map[string]string
}

func ackFeature(paths string) setup {
	return setup{ackGate: true, annotations: map[string]string{ackv1alpha1.AnnotationIgnoreFieldDrift: paths}}
}

func library(rules string) setup {
	return setup{true, true, true, map[string]string{ignore.Annotation: rules}}
}

var unannotated = setup{wrapped: true, gate: true, ackGate: true}

// sync returns one whole Sync, with the making of its manager.
func (s subject) sync(b *testing.B, how setup) way {
	setGate := func() {
		require.NoError(b, featuregate.Gate.Set(fmt.Sprintf("%s=%t", featuregate.SelectiveReconciliation, how.gate)))
	}
	setGate()
	aws := &acktest.Memory{AWSResourceManagerFactory: released.Factories[s.kind], LateInitialized: s.lateInitialized, Frozen: true}
	aws.Live = acktest.Object(b, aws, "", s.live)
	factories := []acktypes.AWSResourceManagerFactory{aws}
	var err error
	if how.wrapped {
		factories, err = selective.Wrap(factories)
		require.NoError(b, err)
	}
	controller, err := acktest.NewController(factories[0], acktest.Options{ACKGate: how.ackGate, Account: account})
	require.NoError(b, err)
	desired := aws.ResourceDescriptor().ResourceFromRuntimeObject(acktest.Object(b, aws, "", s.declared))
	desired.MetaObject().SetAnnotations(how.annotations)
	aws.ResourceDescriptor().MarkManaged(desired)
	// A security group's controller compares no rules until it knows these.
	if group, is := desired.RuntimeObject().(*ec2.SecurityGroup); is {
		group.Status = ec2.SecurityGroupStatus{ID: new("sg-1"), ACKResourceMetadata: &ackv1alpha1.ResourceMetadata{OwnerAccountID: new(ackv1alpha1.AWSAccountID(account))}}
	}
	if how.gate {
		if s.created {
			answerCreate(aws)
		}
		desired.MetaObject().SetAnnotations(recordOf(b, controller, desired))
	}

	sync := func() (latest acktypes.AWSResource) {
		manager, err := controller.Manager()
		if err == nil {
			latest, err = controller.Sync(b.Context(), manager, desired)
		}
		if err != nil {
			b.Fatal(err)
		}
		return latest
	}
	advised := ackcondition.FirstOfType(sync(), ackv1alpha1.ConditionTypeAdvisory) != nil
	require.True(b, advised || how.annotations[ignore.Annotation] == "", "the advisory is part of the cost")
	return way{setGate, func() { sync() }}
}

// answerCreate takes the resource out of AWS, until a Create brings it back and answers with it.
func answerCreate(aws *acktest.Memory) {
	live := aws.Live
	aws.Live = nil
	aws.OnCreate = func(desired acktypes.AWSResource) (acktypes.AWSResource, error) {
		aws.Live = live
		answer := desired.DeepCopy()
		acktest.Spec(answer.RuntimeObject()).Set(acktest.Spec(acktest.Clone(live)))
		return answer, nil
	}
}

// recordOf reconciles a stored copy of the resource until it rests, and returns the annotations that it has then.
func recordOf(b *testing.B, controller *acktest.Controller, res acktypes.AWSResource) map[string]string {
	stored := res.DeepCopy().RuntimeObject()
	require.NoError(b, controller.Client.Create(b.Context(), stored))
	for range 5 {
		result, err := controller.ReconcileObject(b.Context(), stored)
		require.NoError(b, err)
		if result.RequeueAfter > time.Hour {
			return stored.GetAnnotations()
		}
	}
	require.Fail(b, "the resource does not come to rest")
	return nil
}

const weights = "spec.defaultActions[*].forwardConfig.targetGroups[*].weight"

// contest is one subject under ACK's feature and under this library.
type contest struct {
	name            string
	subject         func(size int, edited bool) subject
	ackPaths, rules string
}

func (c contest) ways(b *testing.B, size int, edited bool) []way {
	s := c.subject(size, edited)
	return []way{s.sync(b, setup{}), s.sync(b, ackFeature(c.ackPaths)), s.sync(b, library(c.rules))}
}

func (c contest) run(b *testing.B, edited bool) {
	for _, size := range sizes {
		b.Run(fmt.Sprintf("%s/%d", c.name, size), func(b *testing.B) {
			costs := sideBySide(b, c.ways(b, size, edited)...)
			none, ack, ours := costs[0], costs[1], costs[2]
			b.ReportMetric(none.micros(), "1:none-µs")
			b.ReportMetric(ack.micros(), "2:ACK-µs")
			b.ReportMetric(ours.micros(), "3:ours-µs")
			b.ReportMetric(ack.nanoseconds/ours.nanoseconds, "4:times-as-fast")
			b.ReportMetric(ours.nanoseconds/none.nanoseconds, "5:share-of-none")
			b.ReportMetric(ours.bytes/ack.bytes, "6:share-of-bytes")
		})
	}
}

var contests = []contest{
	{"Role/whole", role, "spec.description, spec.tags", "spec.description, spec.tags"},
	{"Listener/whole", listener, "spec.defaultActions", "spec.defaultActions"},
	{"Role/selector", role, "spec.description, spec.tags", "spec.description, spec.tags[key=org:*]"},
	{"Listener/selector", listener, "spec.defaultActions", weights},
	{"Role/undeclared", role, "spec.description, spec.tags", "spec.description, undeclared(spec.tags)"},
	{"Listener/onchange", listener, "spec.defaultActions", "onchange(" + weights + ")"},
	{"Rule/learn", defaulted, "spec.actions", "learn(spec.actions)"},
}

func BenchmarkSync(b *testing.B) {
	for _, c := range contests {
		c.run(b, false)
	}
}

// BenchmarkEdit adds a change to another field, which takes an Update.
func BenchmarkEdit(b *testing.B) {
	for _, c := range contests[:len(contests)-1] {
		c.run(b, true)
	}
}

// BenchmarkShared runs the kinds that have conventions, at a usual size and at ten times that.
func BenchmarkShared(b *testing.B) {
	for _, c := range []struct {
		contest
		usual int
	}{
		{contest{"SecurityGroup/selector", securityGroup, "spec.ingressRules", "spec.ingressRules[*].ipRanges[description=org-*]"}, 20},
		{contest{"SecurityGroup/undeclared", securityGroup, "spec.ingressRules", "undeclared(spec.ingressRules)"}, 20},
		{contest{"RouteTable/selector", routeTable, "spec.routes", "spec.routes[transitGatewayID=org-*]"}, 10},
		{contest{"RouteTable/undeclared", routeTable, "spec.routes", "undeclared(spec.routes)"}, 10},
		{contest{"Queue/selector", queue, "spec.policy", "spec.policy.@json.Statement[Sid=org*]"}, 5},
		{contest{"Queue/undeclared", queue, "spec.policy", "undeclared(spec.policy)"}, 5},
	} {
		b.Run(fmt.Sprintf("%s/%d", c.name, c.usual), func(b *testing.B) {
			costs := sideBySide(b, slices.Concat(c.ways(b, c.usual, false)[1:], c.ways(b, 10*c.usual, false)[1:])...)
			ack, ours, ackLarge, oursLarge := costs[0], costs[1], costs[2], costs[3]
			b.ReportMetric(ours.micros(), "1:ours-µs")
			b.ReportMetric(ack.nanoseconds/ours.nanoseconds, "2:times-as-fast")
			b.ReportMetric(ackLarge.nanoseconds/oursLarge.nanoseconds, "3:times-as-fast-tenfold")
			b.ReportMetric(oursLarge.nanoseconds/ours.nanoseconds, "4:time-growth")
			b.ReportMetric(oursLarge.bytes/ours.bytes, "5:bytes-growth")
		})
	}
}

// BenchmarkFilter times a generated comparison with and without the line that wire adds.
func BenchmarkFilter(b *testing.B) {
	acktest.SetGate(b, true)
	for _, c := range contests[:4] {
		for _, size := range sizes {
			b.Run(fmt.Sprintf("%s/%d", c.name, size), func(b *testing.B) {
				s := c.subject(size, false)
				factory := released.Factories[s.kind]
				descriptor := factory.ResourceDescriptor()
				declared := descriptor.ResourceFromRuntimeObject(acktest.Object(b, factory, c.rules, s.declared))
				live := descriptor.ResourceFromRuntimeObject(acktest.Object(b, factory, "", s.live))
				costs := sideBySide(b, way{run: func() { descriptor.Delta(declared, live) }}, way{run: func() {
					d := descriptor.Delta(declared, live)
					if delta.Filter(d, declared, live, descriptor.Delta); d.DifferentAt("Spec") {
						b.Fatal("the drift is not ignored")
					}
				}})
				b.ReportMetric(costs[0].micros(), "1:comparison-µs")
				b.ReportMetric(costs[1].micros(), "2:with-Filter-µs")
			})
		}
	}
}

func BenchmarkIdle(b *testing.B) {
	for _, size := range sizes {
		for _, s := range []subject{role(size, false), listener(size, false)} {
			b.Run(fmt.Sprintf("%s/%d", s.kind, size), func(b *testing.B) {
				costs := sideBySide(b, s.sync(b, setup{}), s.sync(b, setup{wrapped: true}), s.sync(b, unannotated), s.sync(b, setup{}))
				b.ReportMetric(costs[0].micros(), "1:none-µs")
				// The last is no feature against itself, which shows the noise.
				for i, name := range []string{"2:gate-off-%", "3:no-rules-%", "4:control-%"} {
					b.ReportMetric(100*(costs[i+1].nanoseconds/costs[0].nanoseconds-1), name)
				}
			})
		}
	}
}

// BenchmarkRuleFile gives a Role its one rule through a file in which 199 other entries do not match.
func BenchmarkRuleFile(b *testing.B) {
	var text strings.Builder
	text.WriteString("entries:\n- {kinds: iam/Role, rules: [spec.description, 'tag(org:*)']}\n")
	for i := range 199 {
		fmt.Fprintf(&text, "- {rules: 'tag(team-%d:*)', %s}\n", i,
			[]string{fmt.Sprint("namespaces: team-", i), fmt.Sprintf("selector: {matchLabels: {team: t%d}}", i)}[i%2])
	}
	path := filepath.Join(b.TempDir(), "ignore-fields.yaml")
	require.NoError(b, os.WriteFile(path, []byte(text.String()), 0o600))

	s := role(5, false)
	annotated := s.sync(b, library("spec.description, tag(org:*)"))
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	selective.BindFlags(flags)
	require.NoError(b, flags.Set("ignore-fields-config", path))
	defer func() { require.NoError(b, flags.Set("ignore-fields-config", "")) }()

	all := slices.Collect(maps.Values(released.Factories))
	costs := sideBySide(b, annotated, s.sync(b, unannotated), way{run: func() {
		_, err := selective.Wrap(all)
		require.NoError(b, err)
	}})
	b.ReportMetric(costs[0].micros(), "1:annotation-µs")
	b.ReportMetric(costs[1].micros(), "2:file-µs")
	b.ReportMetric(costs[2].micros(), "3:start-up-µs")
}
