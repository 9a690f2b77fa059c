// Package witness notes the AWS calls that a controller really makes. How Update returns proves nothing: many kinds
// turn failures into requeues, and some return without a call.
package witness

import (
	"context"
	"regexp"
	"slices"
	"sync/atomic"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/smithy-go/middleware"
)

var readOperation = regexp.MustCompile(`^(Batch)?(Get|List|Describe|Head|Lookup|Search)([A-Z]|$)`)

// IsRead reports whether an operation changes nothing.
func IsRead(operation string) bool { return readOperation.MatchString(operation) }

// Calls counts those made with one context.
type Calls struct{ reads, succeeded, failed atomic.Int32 }

// Any reports whether a call was seen. If a read shows none, the manager has a client of its own.
func (c *Calls) Any() bool { return c.reads.Load() > 0 || c.Wrote() || c.Failed() }

// Wrote reports whether a write succeeded.
func (c *Calls) Wrote() bool { return c.succeeded.Load() > 0 }

// Failed reports whether a write failed, after the SDK's own retries.
func (c *Calls) Failed() bool { return c.failed.Load() > 0 }

type contextKey struct{}

// Watch returns a context whose calls are counted.
func Watch(ctx context.Context) (context.Context, *Calls) {
	calls := &Calls{}
	return context.WithValue(ctx, contextKey{}, calls), calls
}

// Install returns a configuration whose clients report to the context of each call. It holds no state, because
// generated factories cache their managers and keep the first configuration that they are given.
func Install(config aws.Config) aws.Config {
	config.APIOptions = append(slices.Clip(config.APIOptions), addTo)
	return config
}

// addTo uses the step that lies outside the retries. The SDK builds a stack for each call, and names it after the operation.
func addTo(stack *middleware.Stack) error {
	return stack.Initialize.Add(note{stack.ID()}, middleware.Before)
}

type note struct{ operation string }

func (note) ID() string { return "ackignore.witness" }

func (n note) HandleInitialize(
	ctx context.Context, in middleware.InitializeInput, next middleware.InitializeHandler,
) (middleware.InitializeOutput, middleware.Metadata, error) {
	out, metadata, err := next.HandleInitialize(ctx, in)
	switch calls, _ := ctx.Value(contextKey{}).(*Calls); {
	case calls == nil:
	case IsRead(n.operation):
		calls.reads.Add(1)
	case err != nil:
		calls.failed.Add(1)
	default:
		calls.succeeded.Add(1)
	}
	return out, metadata, err
}
