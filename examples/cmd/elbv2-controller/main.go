// Command elbv2-controller runs the released ELBv2 managers with ignore rules, and with a normaliser
// for the actions of a Rule.
package main

import (
	"log"

	"github.com/aws-controllers-k8s/elbv2-controller/apis/v1alpha1"
	svcresource "github.com/aws-controllers-k8s/elbv2-controller/pkg/resource"
	_ "github.com/aws-controllers-k8s/elbv2-controller/pkg/resource/listener"
	_ "github.com/aws-controllers-k8s/elbv2-controller/pkg/resource/load_balancer"
	_ "github.com/aws-controllers-k8s/elbv2-controller/pkg/resource/rule"
	_ "github.com/aws-controllers-k8s/elbv2-controller/pkg/resource/target_group"
	ackcfg "github.com/aws-controllers-k8s/runtime/pkg/config"
	flag "github.com/spf13/pflag"

	"github.com/ack-ignore/ackignore/examples/actions"
	"github.com/ack-ignore/ackignore/examples/controller"
	"github.com/ack-ignore/ackignore/pkg/selective"
)

func main() {
	var ackCfg ackcfg.Config
	ackCfg.BindFlags()
	selective.BindFlags(flag.CommandLine)
	plan := selective.NewPlan(flag.CommandLine)
	flag.Parse()

	factories, err := selective.Wrap(svcresource.GetManagerFactories(), selective.WithNormalizer(actions.Normalize))
	plan.RunIfAsked(ackCfg, controller.Scheme(v1alpha1.AddToScheme), controller.New("elbv2"), factories, err)
	if err == nil {
		err = controller.Run("elbv2", ackCfg, v1alpha1.AddToScheme, factories)
	}
	if err != nil {
		log.Fatal(err)
	}
}
