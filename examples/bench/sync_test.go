//go:build unix

package bench

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	ackcondition "github.com/aws-controllers-k8s/runtime/pkg/condition"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/spf13/pflag"
	"github.com/stretchr/testify/require"

	"github.com/ack-ignore/ackignore/examples/internal/released"
	"github.com/ack-ignore/ackignore/internal/acktest"
	"github.com/ack-ignore/ackignore/pkg/featuregate"
	"github.com/ack-ignore/ackignore/pkg/ignore"
	"github.com/ack-ignore/ackignore/pkg/selective"
)

var sizes = []int{5, 50, 500}

// subject is a drifted resource.
type subject struct {
	kind, declared, live string
	lateInitialized      []string
}

// yamlList returns size elements, shuffled if they are live: AWS keeps no order.
func yamlList(size int, live bool, element func(i int) string) string {
	elements := make([]string, size)
	for i := range elements {
		elements[i] = element(i)
	}
	if live {
		rand.New(rand.NewPCG(1, 2)).Shuffle(size, func(i, j int) { elements[i], elements[j] = elements[j], elements[i] })
	}
	return "[" + strings.Join(elements, ",") + "]"
}

// role has another description in AWS, and a fifth more tags.
func role(tags int, edited bool) subject {
	spec := func(live bool, description string, seconds, foreign int) string {
		return fmt.Sprintf(`{name: app, path: /, description: %s, maxSessionDuration: %d, assumeRolePolicyDocument: '{}', tags: %s}`,
			description, seconds, yamlList(tags+foreign, live, func(i int) string {
				return fmt.Sprintf(`{key: "%s:%d", value: value-%[2]d}`, map[bool]string{true: "team", false: "org"}[i < tags], i)
			}))
	}
	seconds := map[bool]int{false: 3600, true: 7200}[edited]
	return subject{"Role", spec(false, "ours", seconds, 0), spec(true, "theirs", 3600, tags/5), []string{"MaxSessionDuration", "Path"}}
}

// listener has other weights in AWS.
func listener(groups int, edited bool) subject {
	spec := func(live bool, port, weight int) string {
		return fmt.Sprintf(`{port: %d, protocol: HTTP, defaultActions: [{type: forward, forwardConfig: {targetGroups: %s}}]}`,
			port, yamlList(groups, live, func(i int) string {
				return fmt.Sprintf(`{targetGroupARN: "arn:aws:elasticloadbalancing:us-west-2:111122223333:targetgroup/%d", weight: %d}`, i, weight)
			}))
	}
	return subject{kind: "Listener", declared: spec(false, map[bool]int{false: 80, true: 81}[edited], 1), live: spec(true, 80, 2)}
}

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
	controller, err := acktest.NewController(factories[0], acktest.Options{ACKGate: how.ackGate})
	require.NoError(b, err)
	desired := aws.ResourceDescriptor().ResourceFromRuntimeObject(acktest.Object(b, aws, "", s.declared))
	desired.MetaObject().SetAnnotations(how.annotations)
	aws.ResourceDescriptor().MarkManaged(desired)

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

func BenchmarkSync(b *testing.B) {
	for _, c := range []struct {
		name            string
		subject         func(size int, edited bool) subject
		ackPaths, rules string
	}{
		{"Role/whole", role, "spec.description, spec.tags", "spec.description, spec.tags"},
		{"Role/selector", role, "spec.description, spec.tags", "spec.description, spec.tags[key=org:*]"},
		{"Listener/whole", listener, "spec.defaultActions", "spec.defaultActions"},
		{"Listener/selector", listener, "spec.defaultActions", "spec.defaultActions[*].forwardConfig.targetGroups[*].weight"},
	} {
		for i, change := range []string{"drift", "drift+edit"} {
			for _, size := range sizes {
				b.Run(fmt.Sprintf("%s/%s/%d", c.name, change, size), func(b *testing.B) {
					s := c.subject(size, i == 1)
					costs := sideBySide(b, s.sync(b, setup{}), s.sync(b, ackFeature(c.ackPaths)), s.sync(b, library(c.rules)))
					none, ack, ours := costs[0], costs[1], costs[2]
					b.ReportMetric(none.micros(), "1:none-µs")
					b.ReportMetric(ack.micros(), "2:ACK-µs")
					b.ReportMetric(ours.micros(), "3:ours-µs")
					b.ReportMetric(ack.nanoseconds/ours.nanoseconds, "4:times-as-fast")
					b.ReportMetric(ours.bytes/ack.bytes, "5:share-of-bytes")
				})
			}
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
