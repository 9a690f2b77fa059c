// This program is a new user's module: it reconciles one drifted Role under the library, with AWS in memory.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/aws-controllers-k8s/iam-controller/apis/v1alpha1"
	svcresource "github.com/aws-controllers-k8s/iam-controller/pkg/resource"
	_ "github.com/aws-controllers-k8s/iam-controller/pkg/resource/role"
	ackv1alpha1 "github.com/aws-controllers-k8s/runtime/apis/core/v1alpha1"
	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	ackcfg "github.com/aws-controllers-k8s/runtime/pkg/config"
	ackmetrics "github.com/aws-controllers-k8s/runtime/pkg/metrics"
	ackrt "github.com/aws-controllers-k8s/runtime/pkg/runtime"
	ackcache "github.com/aws-controllers-k8s/runtime/pkg/runtime/cache"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/go-logr/logr"
	flag "github.com/spf13/pflag"

	"github.com/ack-ignore/ackignore/pkg/ignore"
	"github.com/ack-ignore/ackignore/pkg/selective"
)

type factory struct {
	acktypes.AWSResourceManagerFactory
}

func (f factory) ManagerFor(
	cfg ackcfg.Config, clientConfig aws.Config, log logr.Logger, metrics *ackmetrics.Metrics, reconciler acktypes.Reconciler,
	account ackv1alpha1.AWSAccountID, region ackv1alpha1.AWSRegion, role ackv1alpha1.AWSResourceName,
) (acktypes.AWSResourceManager, error) {
	inner, err := f.AWSResourceManagerFactory.ManagerFor(cfg, clientConfig, log, metrics, reconciler, account, region, role)
	return manager{inner}, err
}

type manager struct{ acktypes.AWSResourceManager }

func spec(res acktypes.AWSResource) *v1alpha1.RoleSpec {
	return &res.RuntimeObject().(*v1alpha1.Role).Spec
}

func (manager) ReadOne(_ context.Context, res acktypes.AWSResource) (acktypes.AWSResource, error) {
	live := res.DeepCopy()
	spec(live).Description, spec(live).MaxSessionDuration = aws.String("theirs"), aws.Int64(3600)
	return live, nil
}

func (manager) Update(_ context.Context, desired, _ acktypes.AWSResource, _ *ackcompare.Delta) (acktypes.AWSResource, error) {
	fmt.Printf("sent: description %s, session %d\n", *spec(desired).Description, *spec(desired).MaxSessionDuration)
	return desired, nil
}

func (manager) LateInitialize(_ context.Context, res acktypes.AWSResource) (acktypes.AWSResource, error) {
	return res, nil
}

func main() {
	var cfg ackcfg.Config
	cfg.BindFlags()
	selective.BindFlags(flag.CommandLine)
	flag.Parse()
	factories, err := selective.Wrap([]acktypes.AWSResourceManagerFactory{factory{svcresource.GetManagerFactories()[0]}})
	if err != nil {
		log.Fatal(err)
	}

	role := factories[0].ResourceDescriptor().ResourceFromRuntimeObject(&v1alpha1.Role{})
	factories[0].ResourceDescriptor().MarkManaged(role)
	role.MetaObject().SetAnnotations(map[string]string{ignore.Annotation: "spec.description"})
	spec(role).Description, spec(role).MaxSessionDuration = aws.String("ours"), aws.Int64(7200)

	service := ackrt.NewServiceController("iam", "iam.services.k8s.aws", acktypes.VersionInfo{})
	reconciler := ackrt.NewReconcilerWithClient(service, nil, factories[0], logr.Discard(), cfg, nil, ackcache.Caches{}, nil)
	roles, err := factories[0].ManagerFor(cfg, aws.Config{}, logr.Discard(), nil, reconciler, "111122223333", "us-west-2", "")
	if err == nil {
		_, err = reconciler.Sync(context.Background(), roles, role)
	}
	if err != nil {
		log.Fatal(err)
	}
}
