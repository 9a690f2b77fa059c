// Command demo runs the released IAM Role manager on ACK's real reconciler, with the gate off and on.
// Kubernetes and IAM are both in this process.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"maps"
	"net/http/httptest"
	"os"
	"path"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/aws-controllers-k8s/iam-controller/apis/v1alpha1"
	svcresource "github.com/aws-controllers-k8s/iam-controller/pkg/resource"
	_ "github.com/aws-controllers-k8s/iam-controller/pkg/resource/role"
	"github.com/aws/aws-sdk-go-v2/aws"
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/ack-ignore/ackignore/examples/internal/fakeiam"
	"github.com/ack-ignore/ackignore/examples/manifests"
	"github.com/ack-ignore/ackignore/internal/acktest"
	"github.com/ack-ignore/ackignore/pkg/featuregate"
	"github.com/ack-ignore/ackignore/pkg/ignore"
	"github.com/ack-ignore/ackignore/pkg/selective"
)

func main() {
	if err := demo(context.Background(), os.Stdout); err != nil {
		log.Fatal(err)
	}
}

type row struct{ label, value string }

func demo(ctx context.Context, out io.Writer) error {
	var role v1alpha1.Role
	if err := manifests.Decode("role.yaml", &role); err != nil {
		return err
	}
	role.Namespace = "default"
	off, offErr := play(ctx, role.DeepCopy(), false)
	on, onErr := play(ctx, role.DeepCopy(), true)
	if err := errors.Join(offErr, onErr); err != nil {
		return err
	}

	fmt.Fprintf(out, "An IAM role with %s:\n", ignore.Annotation)
	for rule := range strings.Lines(role.Annotations[ignore.Annotation]) {
		fmt.Fprint(out, "  ", rule)
	}
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "\n\tGATE OFF\tGATE ON")
	for i := range off {
		fmt.Fprintf(table, "%s\t%s\t%s\n", off[i].label, off[i].value, on[i].value)
	}
	return table.Flush()
}

// play runs the story once and returns its column of the table.
func play(ctx context.Context, role *v1alpha1.Role, gate bool) (rows []row, err error) {
	iam := &fakeiam.Server{}
	endpoint := httptest.NewServer(iam)
	defer endpoint.Close()
	controller, err := newController(endpoint.URL, gate)
	if err != nil {
		return nil, err
	}

	declared := role.Spec.DeepCopy()
	for _, step := range []struct {
		label string
		do    func() error
	}{
		{"Calls when the role is created", func() error { return controller.Client.Create(ctx, role) }},
		{"Calls after an outsider's changes", func() error {
			iam.With(*role.Spec.Name, func(r *fakeiam.Role) {
				r.Description, r.Tags["org:cost-centre"], r.Policies["arn:aws:iam::111122223333:policy/org-guard"] = "Audited", "42", true
			})
			return nil
		}},
		{"Calls after the spec is edited", func() error {
			declared.MaxSessionDuration, declared.Tags[0].Value = new(int64(7200)), new("billing")
			role.Spec = *declared.DeepCopy()
			return controller.Client.Update(ctx, role)
		}},
	} {
		err := step.do()
		// A role takes a second reconcile after its creation, and any other step shows that it has settled.
		for i := 0; err == nil && i < 2; i++ {
			_, err = controller.ReconcileObject(ctx, role)
		}
		if err != nil {
			return nil, err
		}
		rows = append(rows, row{step.label, list(iam.TakeWrites())})
	}

	iam.With(*role.Spec.Name, func(r *fakeiam.Role) {
		var tags, policies []string
		for _, key := range slices.Sorted(maps.Keys(r.Tags)) {
			tags = append(tags, key+"="+r.Tags[key])
		}
		for _, arn := range slices.Sorted(maps.Keys(r.Policies)) {
			policies = append(policies, path.Base(arn))
		}
		rows = append(rows, row{"Description in IAM", r.Description}, row{"Tags in IAM", list(tags)},
			row{"Policies in IAM", list(policies)}, row{"Session limit in IAM", r.MaxSessionDuration})
	})
	return append(rows, row{"Stored spec is as declared", fmt.Sprint(equality.Semantic.DeepEqual(*declared, role.Spec))}), nil
}

func newController(endpoint string, gate bool) (*acktest.Controller, error) {
	if err := featuregate.Gate.Set(fmt.Sprintf("%s=%t", featuregate.SelectiveReconciliation, gate)); err != nil {
		return nil, err
	}
	factories, err := selective.Wrap(svcresource.GetManagerFactories())
	if err != nil {
		return nil, err
	}
	return acktest.NewController(factories[0], acktest.Options{
		ACKGate: gate,
		AWS:     aws.Config{Region: "us-west-2", BaseEndpoint: &endpoint, Credentials: aws.AnonymousCredentials{}},
	})
}

func list(items []string) string {
	if len(items) == 0 {
		return "none"
	}
	return strings.Join(items, ", ")
}
