package plan

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"testing"

	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sts"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	"github.com/ack-ignore/ackignore/internal/report"
)

func TestClientsOnlyRead(t *testing.T) {
	arrived := make(chan string, 8)
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { arrived <- r.Method + " " + r.FormValue("Action") }))
	defer server.Close()
	ctx := t.Context()

	service := sts.NewFromConfig(readOnlyAWS(aws.Config{Region: "us-west-2", BaseEndpoint: &server.URL, Credentials: aws.AnonymousCredentials{}}))
	_, err := service.DecodeAuthorizationMessage(ctx, &sts.DecodeAuthorizationMessageInput{EncodedMessage: new("x")})
	require.ErrorContains(t, err, "refused the controller's call of DecodeAuthorizationMessage")
	_, _ = service.GetCallerIdentity(ctx, nil)

	secrets := kubernetes.NewForConfigOrDie(&rest.Config{Host: server.URL, Transport: readOnlyTransport{http.DefaultTransport, nil}}).CoreV1().Secrets("a")
	_, err = secrets.Create(ctx, &corev1.Secret{}, metav1.CreateOptions{})
	require.ErrorContains(t, err, "refused POST")
	require.ErrorContains(t, secrets.Delete(ctx, "b", metav1.DeleteOptions{}), "refused DELETE")
	_, _ = secrets.Get(ctx, "b", metav1.GetOptions{})

	require.Len(t, arrived, 2)
	assert.Equal(t, []string{"POST GetCallerIdentity", "GET "}, []string{<-arrived, <-arrived})
}

func TestUpdatesAreThoseOfTheDelta(t *testing.T) {
	var object struct {
		Spec struct {
			Type     *string  `json:"type_,omitempty"`
			Tags     []string `json:"tags,omitempty"`
			KMSKeyID *string  `json:"kmsKeyID,omitempty"`
		} `json:"spec"`
	}
	delta := ackcompare.NewDelta()
	for _, path := range []string{"Spec.Type", "Spec.Tags", "Spec.KMSKeyID", "Spec.KMSKeyID", "Spec.ForceRecovery", "Status.State"} {
		delta.Add(path, "from a Secret", nil)
	}
	differences := []report.Difference{{Path: "spec.type_"}, {Path: "spec.tagsMode"}, {Path: `spec.tags[key="a.b]"].value`}, {Path: "spec.policy.@json.Id"}}
	assert.Equal(t, []report.Difference{
		differences[0], differences[2],
		{Path: "spec.kmsKeyID", Suggested: "spec.kmsKeyID", Opaque: true}, {Path: "spec.ForceRecovery", Opaque: true},
	}, minded(differences, delta, &object))
}

func TestSecretsThatWereReadOrWrittenAreHidden(t *testing.T) {
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: "a"}, Data: map[string][]byte{"password": []byte("hunter\"2\n"), "pin": []byte("7")}}
	c := observingClient{fake.NewClientBuilder().WithObjects(secret).Build(), &secrets{}}
	require.NoError(t, c.Get(t.Context(), client.ObjectKeyFromObject(secret), &corev1.Secret{}))
	require.NoError(t, c.Patch(t.Context(), &corev1.Secret{Data: map[string][]byte{"key": []byte("exported")}}, nil))

	result := report.Resource{Error: `cannot use hunter"2`, Updated: []report.Difference{
		{Path: `spec.users["hunter\"2"]`, Suggested: `spec.users["hunter\"2"]`, Declared: `{"password":"hunter\"2"}`, Live: "aHVudGVyIjIK"},
		{Path: "spec.exported", Declared: map[string]any{"pin": 7, "size": 17}, Live: []string{"was exported", "plain"}},
	}}
	c.secrets.hideIn(&result)
	assert.Equal(t, report.Resource{Error: "cannot use (hidden)", Updated: []report.Difference{
		{Path: `spec.users["(hidden)"]`, Declared: hidden, Live: hidden},
		{Path: "spec.exported", Declared: map[string]any{"pin": hidden, "size": json.Number("17")}, Live: []any{hidden, "plain"}},
	}}, result)
}
