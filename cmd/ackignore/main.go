// Command ackignore wires ACK controllers, and checks and explains ignore rules offline.
package main

import (
	"context"
	"os"
	"runtime/debug"

	"github.com/ack-ignore/ackignore/internal/cli"
)

func main() {
	// A large List is held whole as YAML nodes, and by default the heap would grow to twice that.
	// The limit is soft: larger input still works.
	debug.SetMemoryLimit(170 << 20)
	os.Exit(cli.Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
