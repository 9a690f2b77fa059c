// Package cli is the ackignore command line.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ack-ignore/ackignore/internal/crd"
	"github.com/ack-ignore/ackignore/internal/report"
	"github.com/ack-ignore/ackignore/internal/rulefile"
)

const (
	exitFindings = 1
	exitFailure  = 2
)

// errFindings ends a command that did its job and has already printed what it found.
var errFindings = errors.New("there are findings")

// Run runs the command line and returns its exit status.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := &cobra.Command{
		Use:   "ackignore",
		Short: "Wire ACK controllers for ignore rules, and check and explain rules offline",
		Example: `  ackignore wire ./elbv2-controller
  ackignore check --crds ./crds ./manifests
  ackignore diff --crds ./crds declared.yaml live.yaml`,
		Version:       "unknown",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		root.Version = info.Main.Version
	}
	root.AddCommand(newAudit(), newCheck(), newDiff(), newExplain(), newWire())
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)

	switch err := root.ExecuteContext(ctx); {
	case err == nil:
		return 0
	case errors.Is(err, errFindings):
		return exitFindings
	default:
		for line := range strings.Lines(err.Error()) {
			fmt.Fprintln(stderr, "ackignore:", plain(strings.TrimSuffix(line, "\n")))
		}
		return exitFailure
	}
}

// needs checks the number of arguments, and answers a wrong one with the usage line.
func needs(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if check(cmd, args) != nil {
			return fmt.Errorf("usage: %s", cmd.UseLine())
		}
		return nil
	}
}

func addCRDsFlag(cmd *cobra.Command) *[]string {
	return cmd.Flags().StringArray("crds", nil, "file or folder `PATH` of CRDs; may be repeated (default: the current cluster's)")
}

// readKinds returns the ACK kinds whose CRDs are in these files and folders.
func readKinds(cmd *cobra.Command, paths []string) ([]rulefile.Kind, error) {
	definitions, err := crd.Open(paths, cmd.InOrStdin())
	if err != nil {
		return nil, err
	}
	return definitions.ACKKinds(cmd.Context())
}

var plain = report.Plain
