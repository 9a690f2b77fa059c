// Package released gives the resource manager factories of the released IAM, ELBv2 and S3 controllers.
package released

import (
	"slices"

	elbv2 "github.com/aws-controllers-k8s/elbv2-controller/pkg/resource"
	iam "github.com/aws-controllers-k8s/iam-controller/pkg/resource"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	s3 "github.com/aws-controllers-k8s/s3-controller/pkg/resource"

	// Each of these registers its factory.
	_ "github.com/aws-controllers-k8s/elbv2-controller/pkg/resource/listener"
	_ "github.com/aws-controllers-k8s/elbv2-controller/pkg/resource/load_balancer"
	_ "github.com/aws-controllers-k8s/elbv2-controller/pkg/resource/rule"
	_ "github.com/aws-controllers-k8s/elbv2-controller/pkg/resource/target_group"
	_ "github.com/aws-controllers-k8s/iam-controller/pkg/resource/policy"
	_ "github.com/aws-controllers-k8s/iam-controller/pkg/resource/role"
	_ "github.com/aws-controllers-k8s/s3-controller/pkg/resource/bucket"
)

// Factories holds each factory by its kind.
var Factories = func() map[string]acktypes.AWSResourceManagerFactory {
	byKind := map[string]acktypes.AWSResourceManagerFactory{}
	for _, f := range slices.Concat(iam.GetManagerFactories(), elbv2.GetManagerFactories(), s3.GetManagerFactories()) {
		byKind[f.ResourceDescriptor().GroupVersionKind().Kind] = f
	}
	return byKind
}()
