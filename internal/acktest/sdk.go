package acktest

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strings"

	"github.com/aws-controllers-k8s/runtime/pkg/requeue"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sts"
)

// ErrRefused is the outcome of a call that AWS answers with an error. A call with any other error gets no answer.
var ErrRefused = errors.New("AWS refused the call")

// sdk makes real SDK calls, so that a configuration's middleware sees them. They change nothing, and open no socket.
// A nil one makes no calls.
type sdk struct{ client *sts.Client }

func newSDK(config aws.Config) *sdk {
	return &sdk{sts.NewFromConfig(config, func(o *sts.Options) {
		o.Region, o.BaseEndpoint, o.HTTPClient, o.Retryer = "us-west-2", new("https://aws.invalid"), inProcess{}, aws.NopRetryer{}
		o.Credentials = aws.CredentialsProviderFunc(func(context.Context) (aws.Credentials, error) {
			return aws.Credentials{AccessKeyID: "fake", SecretAccessKey: "fake"}, nil
		})
	})}
}

type outcomeKey struct{}

func (s *sdk) read(ctx context.Context, outcome error) {
	if s != nil {
		_, err := s.client.GetCallerIdentity(context.WithValue(ctx, outcomeKey{}, outcome), &sts.GetCallerIdentityInput{})
		mustEndAs(ctx, outcome, err)
	}
}

// write uses an operation whose name is not that of a read, and which has no part in getting credentials.
func (s *sdk) write(ctx context.Context, outcome error) {
	if s != nil {
		input := &sts.DecodeAuthorizationMessageInput{EncodedMessage: new("write")}
		_, err := s.client.DecodeAuthorizationMessage(context.WithValue(ctx, outcomeKey{}, outcome), input)
		mustEndAs(ctx, outcome, err)
	}
}

// mustEndAs keeps a broken stand-in from passing for an AWS that refuses everything.
func mustEndAs(ctx context.Context, outcome, err error) {
	if outcome == nil && err != nil && ctx.Err() == nil {
		panic("acktest: an SDK call that was to succeed failed: " + err.Error())
	}
}

// usualOutcome is that of the one write behind what a Create or an Update returned.
func usualOutcome(returned error) error {
	_, now := errors.AsType[*requeue.RequeueNeeded](returned)
	_, later := errors.AsType[*requeue.RequeueNeededAfter](returned)
	if now || later {
		return nil
	}
	return returned
}

// inProcess ends each request as its context says.
type inProcess struct{}

func (inProcess) Do(request *http.Request) (*http.Response, error) {
	answer := func(status int, body string) (*http.Response, error) {
		return &http.Response{StatusCode: status, Header: http.Header{}, Body: io.NopCloser(strings.NewReader(body))}, nil
	}
	switch outcome, _ := request.Context().Value(outcomeKey{}).(error); {
	case outcome == nil:
		return answer(http.StatusOK, "")
	case errors.Is(outcome, ErrRefused):
		return answer(http.StatusBadRequest, "<ErrorResponse><Error><Code>Refused</Code></Error></ErrorResponse>")
	default:
		return nil, outcome
	}
}
