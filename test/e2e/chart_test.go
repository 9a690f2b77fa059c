//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aws-controllers-k8s/iam-controller/apis/v1alpha1"
	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/ack-ignore/ackignore/examples/manifests"
	"github.com/ack-ignore/ackignore/internal/manifest"
	"github.com/ack-ignore/ackignore/pkg/ignore"
	"github.com/ack-ignore/ackignore/test/internal/modules"
)

const ruleFileVariable = "ACK_IGNORE_FIELDS_CONFIG"

var valuesBlock = regexp.MustCompile("(?s)```yaml\n([^`]*featureGates:.*?)```")

func decodeObjects(t *testing.T, data []byte) (objects []*unstructured.Unstructured) {
	for o, err := range manifest.Objects(data) {
		require.NoError(t, err)
		encoded, err := o.JSON()
		require.NoError(t, err)
		object := &unstructured.Unstructured{}
		require.NoError(t, object.UnmarshalJSON(encoded))
		objects = append(objects, object)
	}
	return objects
}

// renderChart renders a released chart with the values that a page of the docs shows.
func renderChart(t *testing.T, service, page string, flags ...string) []*unstructured.Unstructured {
	text, err := os.ReadFile(filepath.Join("../../docs", page))
	require.NoError(t, err)
	values := valuesBlock.FindStringSubmatch(string(text))
	require.NotNil(t, values, "%s shows no values", page)
	released, err := modules.Dir(t.Context(), service)
	require.NoError(t, err)

	helm := exec.CommandContext(t.Context(), filepath.Join(os.Getenv("CHARTS_BIN"), "helm"),
		append([]string{"template", "ack", filepath.Join(released, "helm"), "--values", "-"}, flags...)...)
	helm.Env, helm.Stdin, helm.Stderr = []string{"HOME=" + t.TempDir()}, strings.NewReader(values[1]), t.Output()
	rendered, err := helm.Output()
	require.NoError(t, err)
	return decodeObjects(t, rendered)
}

// chartPod is a chart's pod, with variables put into the arguments as the kubelet does.
type chartPod struct {
	corev1.PodSpec
	args []string
	env  map[string]string
}

func podOf(t *testing.T, chart []*unstructured.Unstructured) chartPod {
	var deployment appsv1.Deployment
	i := slices.IndexFunc(chart, func(o *unstructured.Unstructured) bool { return o.GetKind() == "Deployment" })
	require.NoError(t, runtime.DefaultUnstructuredConverter.FromUnstructured(chart[i].Object, &deployment))
	pod := chartPod{PodSpec: deployment.Spec.Template.Spec, env: map[string]string{}}
	var references []string
	for _, variable := range pod.Containers[0].Env {
		pod.env[variable.Name], references = variable.Value, append(references, "$("+variable.Name+")", variable.Value)
	}
	for _, arg := range pod.Containers[0].Args {
		pod.args = append(pod.args, strings.NewReplacer(references...).Replace(arg))
	}
	return pod
}

// newRoleWorldUnder starts the IAM controller with one more variable, and with arguments that come
// before the stack's own. So the stack's loopback addresses win.
func newRoleWorldUnder(t *testing.T, variable string, args []string, flags ...string) roleWorld {
	script := "#!/bin/sh\nexec env"
	for _, word := range append([]string{variable, example("iam")}, args...) {
		script += " '" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	launcher := filepath.Join(t.TempDir(), "launcher")
	require.NoError(t, os.WriteFile(launcher, []byte(script+` "$@"`), 0o700))

	return withRole(newWorld(t, launcher, flags...))
}

func TestDocumentedValuesFitTheReleasedCharts(t *testing.T) {
	var ruleFile corev1.ConfigMap
	require.NoError(t, manifests.Decode("rule-file.yaml", &ruleFile))
	for _, service := range []string{"ec2", "elbv2", "iam", "kms", "s3", "sqs"} {
		t.Run(service, func(t *testing.T) {
			pod := podOf(t, renderChart(t, service, "operating.md"))
			container := pod.Containers[0]
			assert.Equal(t, "registry.example.com/iam-controller:1.13.0-wired", container.Image)
			assert.Equal(t, []string{"./bin/controller"}, container.Command)
			assert.Contains(t, pod.args[slices.Index(pod.args, "--feature-gates")+1], "SelectiveReconciliation=true")

			path := pod.env[ruleFileVariable]
			assert.Equal(t, container.VolumeMounts[0].MountPath, filepath.Dir(path))
			assert.Equal(t, container.VolumeMounts[0].Name, pod.Volumes[0].Name)
			assert.Equal(t, ruleFile.Name, pod.Volumes[0].ConfigMap.Name)
			assert.Contains(t, ruleFile.Data, filepath.Base(path))
		})
	}
}

func TestControllerRunsWithAReleasedChartsArguments(t *testing.T) {
	for _, page := range []string{"wiring.md", "operating.md"} {
		t.Run(page, func(t *testing.T) {
			pod := podOf(t, renderChart(t, "iam", page))
			require.Contains(t, fmt.Sprint(pod.args), "IgnoreFieldDrift=false")
			mounted := ""
			if pod.env[ruleFileVariable] != "" {
				mounted = exampleRuleFile(t)
			}
			// The example controller has only some of the chart's kinds.
			w := newRoleWorldUnder(t, ruleFileVariable+"="+mounted, pod.args, "--reconcile-resources=Role")
			w.role.Annotations = map[string]string{}
			w.create(w.role)
			w.outsiderTags("org:owner")

			// The chart resyncs every ten hours, so only the edit can start this reconcile.
			rules := "spec.description"
			if mounted == "" {
				rules += ", tag(org:*)"
			}
			edit(w.world, w.role, func(r *v1alpha1.Role) { r.Annotations = map[string]string{ignore.Annotation: rules} })
			w.eventually("the tag is ignored", func() bool {
				message, _ := w.condition(w.role, advisory)
				return strings.Contains(message, "tag(org:*)") && strings.Contains(w.controller.Log(), "ignoring drift")
			})
			w.assertWrites("CreateRole")
			assert.Contains(t, w.liveTags(), "org:owner")
			assert.Equal(t, 1, strings.Count(w.controller.Log(), "IgnoreFieldDrift=false is overridden"))
		})
	}
}

func TestRenamingACKsAnnotationKeepsTheirValue(t *testing.T) {
	w := newRoleWorld(t, gateOn, everySecond)
	w.role.Annotations = map[string]string{ackv1alpha1.AnnotationIgnoreFieldDrift: "spec.description, spec.tags"}
	w.create(w.role)
	w.outsiderDescribes()
	w.outsiderTags("org:owner")
	for _, rules := range []string{"spec.description, spec.tags", "spec.description, tag(org:*)"} {
		edit(w.world, w.role, func(r *v1alpha1.Role) {
			delete(r.Annotations, ackv1alpha1.AnnotationIgnoreFieldDrift)
			r.Annotations[ignore.Annotation] = rules
		})
		w.resync(w.role, 2)
	}
	w.assertWrites("CreateRole")
	assert.Equal(t, "theirs", w.liveDescription())
}
