package released

import (
	ec2 "github.com/aws-controllers-k8s/ec2-controller/apis/v1alpha1"
	elbv2 "github.com/aws-controllers-k8s/elbv2-controller/apis/v1alpha1"
	iam "github.com/aws-controllers-k8s/iam-controller/apis/v1alpha1"
	kms "github.com/aws-controllers-k8s/kms-controller/apis/v1alpha1"
	s3 "github.com/aws-controllers-k8s/s3-controller/apis/v1alpha1"
	sqs "github.com/aws-controllers-k8s/sqs-controller/apis/v1alpha1"
	"k8s.io/apimachinery/pkg/runtime"
)

// Kinds adds the services' types to a scheme.
var Kinds = runtime.NewSchemeBuilder(ec2.AddToScheme, elbv2.AddToScheme, iam.AddToScheme, kms.AddToScheme, s3.AddToScheme, sqs.AddToScheme)
