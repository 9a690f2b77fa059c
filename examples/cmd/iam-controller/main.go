// Command iam-controller runs the released Role and Policy managers with ignore rules.
package main

import (
	"log"

	"github.com/aws-controllers-k8s/iam-controller/apis/v1alpha1"
	svcresource "github.com/aws-controllers-k8s/iam-controller/pkg/resource"
	_ "github.com/aws-controllers-k8s/iam-controller/pkg/resource/policy"
	_ "github.com/aws-controllers-k8s/iam-controller/pkg/resource/role"
	ackcfg "github.com/aws-controllers-k8s/runtime/pkg/config"
	flag "github.com/spf13/pflag"

	"github.com/ack-ignore/ackignore/examples/controller"
	"github.com/ack-ignore/ackignore/pkg/selective"
)

func main() {
	var ackCfg ackcfg.Config
	ackCfg.BindFlags()
	selective.BindFlags(flag.CommandLine)
	plan := selective.NewPlan(flag.CommandLine)
	flag.Parse()

	factories, err := selective.Wrap(svcresource.GetManagerFactories())
	plan.RunIfAsked(ackCfg, controller.Scheme(v1alpha1.AddToScheme), controller.New("iam"), factories, err)
	if err == nil {
		err = controller.Run("iam", ackCfg, v1alpha1.AddToScheme, factories)
	}
	if err != nil {
		log.Fatal(err)
	}
}
