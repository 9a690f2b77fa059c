// Package released gives the resource manager factories of the released EC2, ELBv2, IAM, KMS, S3 and SQS controllers.
package released

import (
	"slices"

	ec2 "github.com/aws-controllers-k8s/ec2-controller/pkg/resource"
	elbv2 "github.com/aws-controllers-k8s/elbv2-controller/pkg/resource"
	iam "github.com/aws-controllers-k8s/iam-controller/pkg/resource"
	kms "github.com/aws-controllers-k8s/kms-controller/pkg/resource"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	s3 "github.com/aws-controllers-k8s/s3-controller/pkg/resource"
	sqs "github.com/aws-controllers-k8s/sqs-controller/pkg/resource"

	// Each of these registers its factory.
	_ "github.com/aws-controllers-k8s/ec2-controller/pkg/resource/network_acl"
	_ "github.com/aws-controllers-k8s/ec2-controller/pkg/resource/route_table"
	_ "github.com/aws-controllers-k8s/ec2-controller/pkg/resource/security_group"
	_ "github.com/aws-controllers-k8s/elbv2-controller/pkg/resource/listener"
	_ "github.com/aws-controllers-k8s/elbv2-controller/pkg/resource/load_balancer"
	_ "github.com/aws-controllers-k8s/elbv2-controller/pkg/resource/rule"
	_ "github.com/aws-controllers-k8s/elbv2-controller/pkg/resource/target_group"
	_ "github.com/aws-controllers-k8s/iam-controller/pkg/resource/policy"
	_ "github.com/aws-controllers-k8s/iam-controller/pkg/resource/role"
	_ "github.com/aws-controllers-k8s/kms-controller/pkg/resource/key"
	_ "github.com/aws-controllers-k8s/s3-controller/pkg/resource/bucket"
	_ "github.com/aws-controllers-k8s/sqs-controller/pkg/resource/queue"
)

// Services names the controllers.
var Services = []string{"ec2", "elbv2", "iam", "kms", "s3", "sqs"}

// Factories holds each factory by its kind.
var Factories = func() map[string]acktypes.AWSResourceManagerFactory {
	byKind := map[string]acktypes.AWSResourceManagerFactory{}
	for _, f := range slices.Concat(
		ec2.GetManagerFactories(), elbv2.GetManagerFactories(), iam.GetManagerFactories(),
		kms.GetManagerFactories(), s3.GetManagerFactories(), sqs.GetManagerFactories(),
	) {
		byKind[f.ResourceDescriptor().GroupVersionKind().Kind] = f
	}
	return byKind
}()
