//go:build e2e

package e2e

import (
	"context"
	"errors"
	"log"
	"os"
	"testing"

	"github.com/ack-ignore/ackignore/test/internal/stack"
)

// One API server and one moto serve all tests. Each test has its own namespace, proxy and controller.
var (
	shared  stack.Stack
	motoURL string
)

func TestMain(m *testing.M) {
	ctx, code := context.Background(), 1
	err := shared.Start(ctx)
	if err == nil {
		motoURL, err = shared.StartMoto(ctx)
	}
	if err == nil {
		err = stack.Go(ctx, "..", "build", "-o", shared.Dir,
			"./internal/cmd/...", "github.com/ack-ignore/ackignore/examples/cmd/...", "github.com/ack-ignore/ackignore/cmd/ackignore")
	}
	if err == nil {
		code = m.Run()
	}
	if err = errors.Join(err, shared.Stop()); err != nil {
		log.Fatal(err)
	}
	os.Exit(code)
}
