//go:build e2e

package e2e

import (
	"testing"

	"github.com/aws-controllers-k8s/elbv2-controller/apis/v1alpha1"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	ec2types "github.com/aws/aws-sdk-go-v2/service/ec2/types"
	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	elbtypes "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ack-ignore/ackignore/examples/manifests"
	"github.com/ack-ignore/ackignore/pkg/ignore"
	"github.com/ack-ignore/ackignore/test/internal/stack"
)

// balancerWorld has the example target groups and listener, on an outsider's load balancer.
type balancerWorld struct {
	*world
	blue, green *v1alpha1.TargetGroup
	listener    *v1alpha1.Listener
	elb         *elb.Client
}

// defaultSubnets finds two subnets of moto's default VPC.
func defaultSubnets(t *testing.T) (vpc string, subnets []string) {
	found, err := ec2.NewFromConfig(stack.Outsider(motoURL)).DescribeSubnets(t.Context(), &ec2.DescribeSubnetsInput{
		Filters: []ec2types.Filter{{Name: new("default-for-az"), Values: []string{"true"}}},
	})
	require.NoError(t, err)
	return *found.Subnets[0].VpcId, []string{*found.Subnets[0].SubnetId, *found.Subnets[1].SubnetId}
}

// newBalancerWorld lets adjust change the target groups before they are created.
func newBalancerWorld(t *testing.T, binary string, adjust func(*v1alpha1.TargetGroup), flags ...string) balancerWorld {
	w := balancerWorld{newWorld(t, binary, flags...), &v1alpha1.TargetGroup{}, &v1alpha1.TargetGroup{}, &v1alpha1.Listener{}, nil}
	w.elb = elb.NewFromConfig(w.outsider)
	require.NoError(t, manifests.Decode("target-groups.yaml", w.blue, w.green))
	require.NoError(t, manifests.Decode("listener.yaml", w.listener))

	// Moto gives an HTTP listener an SSL policy when it is modified.
	w.listener.Annotations[ignore.Annotation] += ", undeclared(spec.sslPolicy)"

	vpc, subnets := defaultSubnets(t)
	balancer := must(w.elb.CreateLoadBalancer(t.Context(), &elb.CreateLoadBalancerInput{Name: &w.name, Subnets: subnets}))(w.world)
	w.listener.Spec.LoadBalancerARN = balancer.LoadBalancers[0].LoadBalancerArn
	for _, group := range []*v1alpha1.TargetGroup{w.blue, w.green} {
		group.Spec.Name, group.Spec.VPCID = new(w.name+"-"+group.Name), &vpc
		if adjust != nil {
			adjust(group)
		}
		w.submit(group)
	}
	w.awaitCondition(w.blue, synced, true)
	w.awaitCondition(w.green, synced, true)
	w.create(w.listener)
	w.proxy.takeWrites()
	return w
}

func (w balancerWorld) liveListener() elbtypes.Listener {
	return must(w.elb.DescribeListeners(w.t.Context(), &elb.DescribeListenersInput{ListenerArns: []string{*w.arn(w.listener)}}))(w.world).Listeners[0]
}

func (w balancerWorld) assertWeights(blue, green int32) {
	w.t.Helper()
	weights := map[string]int32{}
	for _, group := range w.liveListener().DefaultActions[0].ForwardConfig.TargetGroups {
		weights[*group.TargetGroupArn] = *group.Weight
	}
	assert.Equal(w.t, map[string]int32{*w.arn(w.blue): blue, *w.arn(w.green): green}, weights)
}

func TestListenerWeightsSurvive(t *testing.T) { listenerWeightsSurvive(t, example("elbv2")) }

func listenerWeightsSurvive(t *testing.T, binary string) {
	w := newBalancerWorld(t, binary, nil, gateOn, everySecond)
	w.assertWeights(100, 0)
	must(w.elb.ModifyListener(t.Context(), &elb.ModifyListenerInput{
		ListenerArn: w.arn(w.listener),
		DefaultActions: []elbtypes.Action{{Type: "forward", ForwardConfig: &elbtypes.ForwardActionConfig{TargetGroups: []elbtypes.TargetGroupTuple{
			{TargetGroupArn: w.arn(w.green), Weight: new(int32(70))}, {TargetGroupArn: w.arn(w.blue), Weight: new(int32(30))},
		}}}},
	}))(w.world)
	w.resync(w.listener, 3)
	w.assertWrites()

	edit(w.world, w.listener, func(l *v1alpha1.Listener) { l.Spec.Port = new(int64(8080)) })
	w.awaitRest(w.listener)
	w.assertWrites("ModifyListener")
	assert.EqualValues(t, 8080, *w.liveListener().Port)
	w.assertWeights(30, 70)

	edit(w.world, w.listener, func(l *v1alpha1.Listener) {
		l.Spec.DefaultActions[0].ForwardConfig.TargetGroupStickinessConfig = &v1alpha1.TargetGroupStickinessConfig{Enabled: new(true), DurationSeconds: new(int64(60))}
	})
	w.awaitRest(w.listener)
	w.assertWrites("ModifyListener")
	assert.True(t, *w.liveListener().DefaultActions[0].ForwardConfig.TargetGroupStickinessConfig.Enabled)
	w.assertWeights(30, 70)
	w.assertAsDeclared(w.listener, 2)
}

func TestOutsideTargetsStayRegistered(t *testing.T) {
	w := newBalancerWorld(t, example("elbv2"), func(group *v1alpha1.TargetGroup) {
		group.Spec.Targets = []*v1alpha1.TargetDescription{{ID: new("10.1.0.5"), Port: new(int64(80))}}
	}, gateOn, everySecond)
	must(w.elb.RegisterTargets(t.Context(), &elb.RegisterTargetsInput{
		TargetGroupArn: w.arn(w.blue), Targets: []elbtypes.TargetDescription{{Id: new("10.1.0.7"), Port: new(int32(8080))}},
	}))(w.world)
	w.resync(w.blue, 6)
	w.assertWrites()

	edit(w.world, w.blue, func(g *v1alpha1.TargetGroup) { g.Spec.HealthCheckPath = new("/healthz") })
	w.awaitRest(w.blue)
	w.assertWrites("ModifyTargetGroup")
	var registered []string
	for _, target := range must(w.elb.DescribeTargetHealth(t.Context(), &elb.DescribeTargetHealthInput{TargetGroupArn: w.arn(w.blue)}))(w.world).TargetHealthDescriptions {
		registered = append(registered, *target.Target.Id)
	}
	assert.ElementsMatch(t, []string{"10.1.0.5", "10.1.0.7"}, registered)
	w.assertAsDeclared(w.blue, 1)
}
