package acktest

import (
	"context"
	"errors"
	"fmt"
	"testing"

	ackcompare "github.com/aws-controllers-k8s/runtime/pkg/compare"
	ackcfg "github.com/aws-controllers-k8s/runtime/pkg/config"
	"github.com/aws-controllers-k8s/runtime/pkg/requeue"
	acktypes "github.com/aws-controllers-k8s/runtime/pkg/types"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/smithy-go/middleware"
	"github.com/go-logr/logr"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// noting is a configuration that notes each call, and whether it succeeded.
func noting(calls *[]string) aws.Config {
	return aws.Config{APIOptions: []func(*middleware.Stack) error{func(stack *middleware.Stack) error {
		return stack.Initialize.Add(middleware.InitializeMiddlewareFunc("note", func(
			ctx context.Context, in middleware.InitializeInput, next middleware.InitializeHandler,
		) (middleware.InitializeOutput, middleware.Metadata, error) {
			out, metadata, err := next.HandleInitialize(ctx, in)
			*calls = append(*calls, fmt.Sprint(stack.ID(), " ", err == nil))
			return out, metadata, err
		}), middleware.Before)
	}}}
}

func TestTheFirstConfigurationSeesEveryCall(t *testing.T) {
	const read, written, failed = "GetCallerIdentity true", "DecodeAuthorizationMessage true", "DecodeAuthorizationMessage false"
	for name, c := range map[string]struct {
		memory   Memory
		outcomes []error
		returns  error
		want     []string
	}{
		"success":        {want: []string{read, written}},
		"a requeue":      {returns: requeue.Needed(nil), want: []string{read, written}},
		"an error":       {returns: errors.New("reset"), want: []string{read, failed}},
		"no call":        {outcomes: []error{}, want: []string{read}},
		"several calls":  {outcomes: []error{nil, ErrRefused}, want: []string{read, written, failed}},
		"its own client": {memory: Memory{OwnClient: true}},
		"frozen":         {memory: Memory{Frozen: true}},
	} {
		t.Run(name, func(t *testing.T) {
			m := &c.memory
			m.AWSResourceManagerFactory, m.Live = Widgets{}, &Widget{}
			m.OnUpdate = func(desired, _ acktypes.AWSResource, _ *ackcompare.Delta) (acktypes.AWSResource, error) {
				if c.outcomes != nil {
					m.Calls(c.outcomes...)
				}
				return desired, c.returns
			}
			var first, second []string
			_, err := m.ManagerFor(ackcfg.Config{}, noting(&first), logr.Discard(), nil, nil, "", "", "")
			require.NoError(t, err)
			manager, err := m.ManagerFor(ackcfg.Config{}, noting(&second), logr.Discard(), nil, nil, "", "", "")
			require.NoError(t, err)

			latest, err := manager.ReadOne(t.Context(), Widgets{}.ResourceFromRuntimeObject(&Widget{}))
			require.NoError(t, err)
			_, err = manager.Update(t.Context(), latest, latest, ackcompare.NewDelta())
			assert.Equal(t, c.returns, err)
			assert.Equal(t, c.want, first)
			assert.Empty(t, second)
		})
	}
}
