package witness_test

import (
	"context"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/retry"
	"github.com/aws/aws-sdk-go-v2/service/sts"
	smithyhttp "github.com/aws/smithy-go/transport/http"
	"github.com/stretchr/testify/assert"

	"github.com/ack-ignore/ackignore/internal/witness"
)

// clientAnswering returns a client whose requests get these statuses in turn, and open no socket.
func clientAnswering(statuses ...int) *sts.Client {
	return sts.NewFromConfig(witness.Install(aws.Config{
		Region: "us-west-2", BaseEndpoint: new("http://127.0.0.1"),
		Credentials: aws.CredentialsProviderFunc(func(context.Context) (aws.Credentials, error) {
			return aws.Credentials{AccessKeyID: "fake", SecretAccessKey: "fake"}, nil
		}),
		Retryer: func() aws.Retryer { return retry.AddWithMaxBackoffDelay(retry.NewStandard(), time.Millisecond) },
		HTTPClient: smithyhttp.ClientDoFunc(func(*http.Request) (*http.Response, error) {
			status := statuses[0]
			statuses = statuses[1:]
			return &http.Response{StatusCode: status, Header: http.Header{}, Body: io.NopCloser(strings.NewReader(""))}, nil
		}),
	}))
}

func write(ctx context.Context, client *sts.Client) {
	_, _ = client.AssumeRole(ctx, &sts.AssumeRoleInput{RoleArn: new("arn"), RoleSessionName: new("name")})
}

func TestAWriteCountsByHowItsLastTryEnded(t *testing.T) {
	for name, c := range map[string]struct {
		statuses      []int
		wrote, failed bool
	}{
		"it succeeds":       {[]int{200}, true, false},
		"it is refused":     {[]int{400}, false, true},
		"a retry succeeds":  {[]int{503, 200}, true, false},
		"every retry fails": {[]int{503, 503, 503}, false, true},
	} {
		ctx, calls := witness.Watch(t.Context())
		write(ctx, clientAnswering(c.statuses...))
		assert.Equal(t, [2]bool{c.wrote, c.failed}, [2]bool{calls.Wrote(), calls.Failed()}, name)
	}
}

func TestAReadIsSeenAndIsNoWrite(t *testing.T) {
	ctx, calls := witness.Watch(t.Context())
	assert.False(t, calls.Any())
	_, _ = clientAnswering(400).GetCallerIdentity(ctx, &sts.GetCallerIdentityInput{})
	assert.Equal(t, [3]bool{true, false, false}, [3]bool{calls.Any(), calls.Wrote(), calls.Failed()})
}

func TestOneClientReportsToEachCallsOwnContext(t *testing.T) {
	client := clientAnswering(200, 400, 200)
	firstContext, first := witness.Watch(t.Context())
	secondContext, second := witness.Watch(t.Context())
	write(firstContext, client)
	write(secondContext, client)
	write(t.Context(), client)
	assert.Equal(t, [4]bool{true, false, false, true}, [4]bool{first.Wrote(), first.Failed(), second.Wrote(), second.Failed()})
}
