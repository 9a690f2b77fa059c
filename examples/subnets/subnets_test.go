package subnets_test

import (
	"fmt"
	"testing"

	"github.com/aws-controllers-k8s/elbv2-controller/apis/v1alpha1"
	svcresource "github.com/aws-controllers-k8s/elbv2-controller/pkg/resource"
	_ "github.com/aws-controllers-k8s/elbv2-controller/pkg/resource/load_balancer"
	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/internal/acktest"
	"github.com/ack-ignore/ackignore/pkg/ignore"
)

const rule = "order(spec.subnetMappings)"

func mappings(subnets ...string) (list []*v1alpha1.SubnetMapping) {
	for _, subnet := range subnets {
		list = append(list, &v1alpha1.SubnetMapping{SubnetID: &subnet})
	}
	return list
}

func balancer(subnets ...string) *v1alpha1.LoadBalancer {
	return &v1alpha1.LoadBalancer{Spec: v1alpha1.LoadBalancerSpec{SubnetMappings: mappings(subnets...)}}
}

func Example() {
	declared := balancer("b", "a")
	rules, err := ignore.Compile(declared, rule)
	if err != nil {
		panic(err)
	}
	fmt.Println(rules.Equal(declared, balancer("a", "b")))
	fmt.Println(rules.Equal(declared, balancer("a", "c")))
	// Output:
	// true <nil>
	// false <nil>
}

func TestTheDeclaredListIsNeverReordered(t *testing.T) {
	acktest.SetGate(t, true)
	aws := &acktest.Memory{AWSResourceManagerFactory: svcresource.GetManagerFactories()[0]}
	answerSorted := func(desired acktypes.AWSResource) (acktypes.AWSResource, error) {
		assert.Equal(t, mappings("c", "a", "b"), desired.RuntimeObject().(*v1alpha1.LoadBalancer).Spec.SubnetMappings, "in memory")
		answer := desired.DeepCopy()
		answer.RuntimeObject().(*v1alpha1.LoadBalancer).Spec.SubnetMappings = mappings("a", "b", "c")
		aws.Live = acktest.Clone(answer.RuntimeObject())
		return answer, nil
	}
	aws.OnCreate = answerSorted
	aws.OnUpdate = func(desired, _ acktypes.AWSResource, delta *ackcompare.Delta) (acktypes.AWSResource, error) {
		assert.False(t, delta.DifferentAt("Spec.SubnetMappings"))
		return answerSorted(desired)
	}
	s := acktest.NewScenario(t, aws, acktest.Object(t, aws, rule, "subnetMappings: [{subnetID: c}, {subnetID: a}, {subnetID: b}]"), acktest.Options{})

	s.Step()
	s.Step()
	require.Len(t, aws.Writes, 1, "only the Create")
	s.Edit(func(o client.Object) { o.(*v1alpha1.LoadBalancer).Spec.IPAddressType = new("dualstack") })
	s.Step()
	s.Step()
	require.Len(t, aws.Writes, 2, "and the edit")
	assert.Equal(t, mappings("c", "a", "b"), s.Stored.(*v1alpha1.LoadBalancer).Spec.SubnetMappings, "stored")
}
