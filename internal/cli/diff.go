package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/ack-ignore/ackignore/internal/crd"
	"github.com/ack-ignore/ackignore/internal/diff"
	"github.com/ack-ignore/ackignore/internal/manifest"
	"github.com/ack-ignore/ackignore/internal/report"
)

func newDiff() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff DECLARED LIVE",
		Short: "Show what the rules make of the differences between two manifests",
		Long: `Diff shows what differs between two specs, which rule covers each difference, what would still
be updated and which rule would cover that, and the spec that would be sent. The rules are those
of DECLARED's annotation. A declared ACK resource that LIVE lacks would be created.

LIVE is a manifest whose spec holds what AWS has. Either file may be - for standard input.
References are not resolved: give the ARNs and IDs in both.

Diff compares exactly. A controller's own comparators may be more lenient, for example about the
order of tags, so it may make fewer updates than are shown here.

The exit status is 0 if nothing would change, 1 if something would, and 2 on an error.`,
		Example: `  ackignore diff declared.yaml live.yaml
  kubectl get role.iam app -o yaml | ackignore diff --config ignore-fields.yaml - live.yaml`,
		Args: needs(cobra.ExactArgs(2)),
	}
	crds := addCRDsFlag(cmd)
	ruleFile := cmd.Flags().String("config", "", "rule `FILE` whose rules add to the annotation's, as with --ignore-fields-config")
	var format report.Format
	cmd.Flags().VarP(&format, "output", "o", "`FORMAT` of the result: text or json")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("output", cobra.FixedCompletions([]string{"text", "json"}, cobra.ShellCompDirectiveNoFileComp)))

	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if paths[0] == "-" && paths[1] == "-" {
			return errors.New("DECLARED and LIVE must each hold a resource, so only one can be standard input")
		}
		catalog, catalogErr := crd.Open(*crds, cmd.InOrStdin())
		declared, declaredErr := manifest.Load(paths[0], cmd.InOrStdin())
		live, liveErr := manifest.Load(paths[1], cmd.InOrStdin())
		if err := errors.Join(catalogErr, declaredErr, liveErr); err != nil {
			return err
		}
		results, err := diff.Differ{Catalog: catalog, RuleFile: *ruleFile}.Compare(cmd.Context(), declared, live)
		if err != nil {
			return err
		}
		result := report.New(results)
		if err := format.Write(cmd.OutOrStdout(), result); err != nil || !result.Totals.Changes() {
			return err
		}
		return errFindings
	}
	return cmd
}
