// Command ackignore wires ACK controllers, and checks and explains ignore rules offline.
package main

import (
	"context"
	"os"

	"github.com/ack-ignore/ackignore/internal/cli"
)

func main() {
	os.Exit(cli.Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
