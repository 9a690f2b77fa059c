// Command released-controller runs one service's released managers with ignore rules, and with nothing else added.
package main

import (
	"log"

	ackcfg "github.com/aws-controllers-k8s/runtime/pkg/config"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	flag "github.com/spf13/pflag"

	"github.com/ack-ignore/ackignore/examples/controller"
	"github.com/ack-ignore/ackignore/pkg/selective"
	"github.com/ack-ignore/ackignore/test/internal/released"
)

func main() {
	var ackCfg ackcfg.Config
	ackCfg.BindFlags()
	selective.BindFlags(flag.CommandLine)
	plan := selective.NewPlan(flag.CommandLine)
	service := flag.String("service", "", "The service whose kinds to reconcile, such as ec2.")
	flag.Parse()

	var factories []acktypes.AWSResourceManagerFactory
	for _, factory := range released.Factories {
		if factory.ResourceDescriptor().GroupVersionKind().Group == *service+".services.k8s.aws" {
			factories = append(factories, factory)
		}
	}
	if factories == nil {
		log.Fatalf("--service is %q, and must be one of %v", *service, released.Services)
	}
	factories, err := selective.Wrap(factories)
	plan.RunIfAsked(ackCfg, controller.Scheme(released.Kinds.AddToScheme), controller.New(*service), factories, err)
	if err == nil {
		err = controller.Run(*service, ackCfg, released.Kinds.AddToScheme, factories)
	}
	if err != nil {
		log.Fatal(err)
	}
}
