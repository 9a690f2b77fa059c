package plan

import (
	"fmt"
	"net/http"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/smithy-go/middleware"

	"github.com/ack-ignore/ackignore/internal/witness"
)

// readOnlyAWS makes every client of the configuration refuse all but reads. The client that assumes
// a role is made before, and is not affected.
func readOnlyAWS(config aws.Config) aws.Config {
	config.APIOptions = append(slices.Clone(config.APIOptions), func(stack *middleware.Stack) error {
		// The SDK builds a stack for each call, and names it after the operation.
		if !witness.IsRead(stack.ID()) {
			return fmt.Errorf("a plan only reads, so it refused the controller's call of %s", stack.ID())
		}
		return nil
	})
	return config
}

// readOnlyTransport lies beneath every Kubernetes client of a plan.
type readOnlyTransport struct {
	next http.RoundTripper
	// failed is told of each request that was denied or got no answer.
	failed func(error)
}

func (t readOnlyTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.Method != http.MethodGet {
		if request.Body != nil {
			_ = request.Body.Close() // A RoundTripper has to.
		}
		return nil, fmt.Errorf("a plan only reads, so it refused %s %s", request.Method, request.URL.Path)
	}
	response, err := t.next.RoundTrip(request)
	if err != nil {
		t.failed(fmt.Errorf("reading %s: %w", request.URL.Path, err))
	} else if response.StatusCode == http.StatusUnauthorized || response.StatusCode == http.StatusForbidden {
		t.failed(fmt.Errorf("reading %s: %s", request.URL.Path, response.Status))
	}
	return response, err
}
