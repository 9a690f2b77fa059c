package actions_test

import (
	"fmt"

	"github.com/aws-controllers-k8s/elbv2-controller/apis/v1alpha1"

	"github.com/ack-ignore/ackignore/examples/actions"
	"github.com/ack-ignore/ackignore/examples/manifests"
	"github.com/ack-ignore/ackignore/pkg/ignore"
)

func ExampleNormalize() {
	var example v1alpha1.Rule
	if err := manifests.Decode("rule.yaml", &example); err != nil {
		panic(err)
	}
	rules, err := ignore.Compile(&example, example.Annotations[ignore.Annotation])
	if err != nil {
		panic(err)
	}

	for _, returned := range []string{"blue", "green"} {
		declared := &v1alpha1.Rule{Spec: v1alpha1.RuleSpec{Actions: []*v1alpha1.Action{{TargetGroupARN: new("blue")}}}}
		live := &v1alpha1.Rule{Spec: v1alpha1.RuleSpec{Actions: []*v1alpha1.Action{{
			TargetGroupARN: &returned,
			ForwardConfig: &v1alpha1.ForwardActionConfig{
				TargetGroups:                []*v1alpha1.TargetGroupTuple{{TargetGroupARN: &returned, Weight: new(int64(1))}},
				TargetGroupStickinessConfig: &v1alpha1.TargetGroupStickinessConfig{Enabled: new(false)},
			},
		}}}}
		actions.Normalize(declared)
		actions.Normalize(live)
		equal, _ := rules.Equal(declared, live)
		fmt.Printf("declared blue, ELBv2 returns %s: equal is %t\n", returned, equal)
	}
	// Output:
	// declared blue, ELBv2 returns blue: equal is true
	// declared blue, ELBv2 returns green: equal is false
}
