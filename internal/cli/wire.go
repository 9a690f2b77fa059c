package cli

import (
	"fmt"

	"github.com/aymanbagabas/go-udiff"
	"github.com/spf13/cobra"

	"github.com/ack-ignore/ackignore/internal/wire"
)

func newWire() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "wire DIR",
		Short: "Add ackignore to the checkout of a generated ACK controller",
		Long: `Wire adds the flags, selective.Wrap and the plan to the controller's main, and Filter to each newResourceDelta.
It keeps comments and changes nothing that is already wired, so run it after every regeneration.
If it does not recognise a file, or the controller's ACK runtime is too old, it says so and changes none.

The exit status is 0 on success, 1 if --check finds something unwired, and 2 on an error.`,
		Example: `  ackignore wire ./elbv2-controller
  ackignore wire --dry-run .
  ackignore wire --check .`,
		Args:              needs(cobra.ExactArgs(1)),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
	}
	dryRun := cmd.Flags().Bool("dry-run", false, "print the diff and change nothing")
	check := cmd.Flags().Bool("check", false, "fail if something is unwired, and change nothing")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		dir, out := args[0], cmd.OutOrStdout()
		edits, notes, err := wire.Plan(dir)
		if err == nil && !*dryRun && !*check {
			err = wire.Apply(dir, edits)
		}
		if err != nil {
			return err
		}
		for _, edit := range edits {
			switch {
			case *dryRun:
				fmt.Fprint(out, udiff.Unified("a/"+edit.Path, "b/"+edit.Path, edit.Before, edit.After))
			case *check:
				fmt.Fprintln(out, edit.Path+": not wired")
			default:
				fmt.Fprintln(out, edit.Path+": wired")
			}
		}
		if len(edits) > 0 && *check {
			return errFindings
		}
		for _, note := range notes {
			cmd.PrintErrln(note)
		}
		if len(edits)+len(notes) == 0 {
			cmd.PrintErrln("Everything is wired.")
		}
		if !*dryRun && !wire.IsRequired(dir) {
			cmd.PrintErrln("Next, add " + wire.Module + " to go.mod and run go mod tidy.")
		}
		return nil
	}
	return cmd
}
