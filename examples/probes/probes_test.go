package probes_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/yaml"

	"github.com/ack-ignore/ackignore/pkg/ignore"
)

const probeRules = `
zero(spec.template.spec.containers[*].readinessProbe)
default(spec.template.spec.containers[*].readinessProbe.timeoutSeconds, 1)
default(spec.template.spec.containers[*].readinessProbe.periodSeconds, 10)
default(spec.template.spec.containers[*].readinessProbe.successThreshold, 1)
default(spec.template.spec.containers[*].readinessProbe.failureThreshold, 3)
`

// pointerDeployment can tell zero from absent, as the models of other languages can and Go's Probe cannot.
type pointerDeployment struct {
	Spec struct {
		Template struct {
			Spec struct {
				Containers []struct {
					Name           string `json:"name"`
					ReadinessProbe *struct {
						InitialDelaySeconds *int32 `json:"initialDelaySeconds"`
						TimeoutSeconds      *int32 `json:"timeoutSeconds"`
						PeriodSeconds       *int32 `json:"periodSeconds"`
						SuccessThreshold    *int32 `json:"successThreshold"`
						FailureThreshold    *int32 `json:"failureThreshold"`
					} `json:"readinessProbe"`
				} `json:"containers"`
			} `json:"spec"`
		} `json:"template"`
	} `json:"spec"`
}

// equal compares two probes, each in a deployment of type T.
func equal[T any](text, declared, live string) (bool, error) {
	var deployments [2]T
	for i, probe := range []string{declared, live} {
		manifest := "spec: {template: {spec: {containers: [{name: app, readinessProbe: " + probe + "}]}}}"
		if err := yaml.UnmarshalStrict([]byte(manifest), &deployments[i]); err != nil {
			return false, err
		}
	}
	rules, err := ignore.Compile(new(T), text)
	if err != nil {
		return false, err
	}
	return rules.Equal(&deployments[0], &deployments[1])
}

const defaulted = "{timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 3}"

func Example() {
	fmt.Println(equal[appsv1.Deployment](probeRules, "{initialDelaySeconds: 0, timeoutSeconds: 0}", defaulted))
	fmt.Println(equal[appsv1.Deployment](probeRules, "{initialDelaySeconds: 5}", defaulted))
	// Output:
	// true <nil>
	// false <nil>
}

func TestProbes(t *testing.T) {
	for _, c := range []struct {
		why, rules, declared, live string
		deployment, pointers       bool
	}{
		{"a zero is omitted", probeRules, "{initialDelaySeconds: 0}", defaulted, true, true},
		{"a zero is defaulted", probeRules, "{timeoutSeconds: 0, periodSeconds: 0}", defaulted, true, true},
		{"a value is set", probeRules, "{timeoutSeconds: 5}", defaulted, false, false},
		{"a value is set to zero", probeRules, "{initialDelaySeconds: 0}", "{initialDelaySeconds: 5}", false, false},
		{"a value is removed", probeRules, "{periodSeconds: 10}", "{periodSeconds: 10, timeoutSeconds: 5}", false, false},
		{"without rules only pointers see a zero", "", "{periodSeconds: 10, initialDelaySeconds: 0}", "{periodSeconds: 10}", true, false},
	} {
		t.Run(c.why, func(t *testing.T) {
			got, err := equal[appsv1.Deployment](c.rules, c.declared, c.live)
			require.NoError(t, err)
			assert.Equal(t, c.deployment, got, "apps/v1")
			got, err = equal[pointerDeployment](c.rules, c.declared, c.live)
			require.NoError(t, err)
			assert.Equal(t, c.pointers, got, "pointers")
		})
	}
}
