package demo

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/internal/acktest"
	"github.com/ack-ignore/ackignore/pkg/selective"

	elbv2 "github.com/aws-controllers-k8s/elbv2-controller/pkg/resource"
	_ "github.com/aws-controllers-k8s/elbv2-controller/pkg/resource/rule"
	iam "github.com/aws-controllers-k8s/iam-controller/pkg/resource"
	_ "github.com/aws-controllers-k8s/iam-controller/pkg/resource/role"
)

const syncs = 10

// manage stores a manifest under a kind's released manager. The result applies the manifest as it is by then, as
// GitOps would: some times over, a minute apart, each with a reconcile.
func manage(t *testing.T, kind string, manifest client.Object, ruled bool, service http.Handler) (apply func()) {
	// The package test/internal/released would make the demo wait for six SDKs to compile.
	factories := map[string][]acktypes.AWSResourceManagerFactory{"Role": iam.GetManagerFactories(), "Rule": elbv2.GetManagerFactories()}
	wrapped, err := selective.Wrap(factories[kind])
	require.NoError(t, err)
	controller, err := acktest.NewController(wrapped[0], acktest.Options{
		ACKGate: true,
		AWS:     aws.Config{Region: "us-west-2", BaseEndpoint: new("http://127.0.0.1"), Credentials: aws.AnonymousCredentials{}, HTTPClient: inProcess{service}},
	})
	require.NoError(t, err)

	stored := acktest.Clone(manifest)
	stored.SetNamespace("default")
	stored.SetUID("uid-1")
	if !ruled {
		stored.SetAnnotations(nil)
	}
	require.NoError(t, controller.Client.Create(t.Context(), stored))
	return func() {
		for range syncs {
			acktest.Spec(stored).Set(acktest.Spec(acktest.Clone(manifest)))
			require.NoError(t, controller.Client.Update(t.Context(), stored))
			_, err := controller.ReconcileObject(t.Context(), stored)
			require.NoError(t, err)
			time.Sleep(time.Minute)
		}
	}
}

// inProcess is an HTTP client that opens no socket.
type inProcess struct{ http.Handler }

func (c inProcess) Do(request *http.Request) (*http.Response, error) {
	answer := httptest.NewRecorder()
	c.ServeHTTP(answer, request)
	return answer.Result(), nil
}
