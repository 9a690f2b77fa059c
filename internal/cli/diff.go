package cli

import (
	"errors"
	"slices"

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

Under undeclared and onchange, only what was applied before tells your edits and removals from
others' changes. Give those manifests with --previous. Without it, the record in DECLARED's
annotations is used if there is one, and otherwise the spec counts as not edited.

Diff compares exactly. A controller's own comparators may be more lenient, for example about the
order of tags, so it may make fewer updates than are shown here.

The exit status is 0 if nothing would change, 1 if something would, and 2 on an error.`,
		Example: `  ackignore diff declared.yaml live.yaml
  git show main:role.yaml | ackignore diff --previous - role.yaml live.yaml
  kubectl get role.iam app -o yaml | ackignore diff --config ignore-fields.yaml - live.yaml`,
		Args: needs(cobra.ExactArgs(2)),
	}
	crds := addCRDsFlag(cmd)
	ruleFile := cmd.Flags().String("config", "", "rule `FILE` whose rules add to the annotation's, as with --ignore-fields-config")
	previousPath := cmd.Flags().String("previous", "", "`FILE` with the manifests that were applied before, so that edits and removals show")
	var format report.Format
	cmd.Flags().VarP(&format, "output", "o", "`FORMAT` of the result: text or json")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("output", cobra.FixedCompletions([]string{"text", "json"}, cobra.ShellCompDirectiveNoFileComp)))

	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		isStdin := func(path string) bool { return path == "-" }
		if isStdin(paths[0]) && isStdin(paths[1]) {
			return errors.New("DECLARED and LIVE must each hold a resource, so only one can be standard input")
		}
		if isStdin(*previousPath) && slices.ContainsFunc(paths, isStdin) {
			return errors.New("only one of DECLARED, LIVE and --previous can be standard input")
		}
		catalog, catalogErr := crd.Open(*crds, cmd.InOrStdin())
		declared, declaredErr := manifest.Load(paths[0], cmd.InOrStdin())
		live, liveErr := manifest.Load(paths[1], cmd.InOrStdin())
		var previous []manifest.Object
		var previousErr error
		if cmd.Flags().Changed("previous") {
			// A command that fails ahead of a pipe leaves nothing, which would hide every edit.
			if previous, previousErr = manifest.Load(*previousPath, cmd.InOrStdin()); previousErr == nil && len(previous) == 0 {
				previousErr = errors.New("--previous holds no resource; leave it out if nothing was applied before")
			}
		}
		if err := errors.Join(catalogErr, declaredErr, liveErr, previousErr); err != nil {
			return err
		}
		results, err := diff.Differ{Catalog: catalog, RuleFile: *ruleFile, Previous: previous}.Compare(cmd.Context(), declared, live)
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
