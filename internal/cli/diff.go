package cli

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/fatih/color"
	"github.com/spf13/cobra"
	"sigs.k8s.io/yaml"

	"github.com/ack-ignore/ackignore/internal/crd"
	"github.com/ack-ignore/ackignore/internal/diff"
	"github.com/ack-ignore/ackignore/internal/manifest"
	"github.com/ack-ignore/ackignore/pkg/ignore"
)

func newDiff() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff DECLARED LIVE",
		Short: "Show what the rules make of the differences between two manifests",
		Long: `Diff shows what differs between two specs, which rule covers each difference, what would still
be updated, and the spec that would be sent. The rules are those of DECLARED's annotation.

LIVE is a manifest whose spec holds what AWS has. Either file may be - for standard input.
References are not resolved: give the ARNs and IDs in both.

Diff compares exactly. A controller's own comparators may be more lenient, for example about the
order of tags, so it may make fewer updates than are shown here.

The exit status is 0 if nothing would be updated, 1 if something would, and 2 on an error.`,
		Example: `  ackignore diff declared.yaml live.yaml
  kubectl get role.iam app -o yaml | ackignore diff --config ignore-fields.yaml - live.yaml`,
		Args: needs(cobra.ExactArgs(2)),
	}
	crds := addCRDsFlag(cmd)
	ruleFile := cmd.Flags().String("config", "", "rule `FILE` whose rules add to the annotation's, as with --ignore-fields-config")

	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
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
		out := bufio.NewWriter(cmd.OutOrStdout())
		var findings error
		for i, result := range results {
			if i > 0 {
				fmt.Fprintln(out)
			}
			if err := writeResult(out, result); err != nil {
				return err
			}
			if len(result.Updated) > 0 {
				findings = errFindings
			}
		}
		return cmp.Or(out.Flush(), findings)
	}
	return cmd
}

// The colour library turns itself off when the output is no terminal, and under NO_COLOR.
var heading = color.New(color.Bold)

func writeResult(out io.Writer, result diff.Result) error {
	fmt.Fprintln(out, heading.Sprint(plain(result.Resource)))
	writeDifferences(out, "Ignored", color.New(color.FgYellow), result.Ignored)
	writeDifferences(out, "Would be updated", color.New(color.FgRed), result.Updated)
	if len(result.Updated) == 0 {
		fmt.Fprintln(out, "\n"+color.GreenString("Nothing would be updated."))
		return nil
	}
	sent, err := yaml.Marshal(result.Sent)
	fmt.Fprintf(out, "\n%s\n%s", heading.Sprint("Would be sent:"), sent)
	return err
}

func writeDifferences(out io.Writer, title string, tint *color.Color, differences []ignore.Difference) {
	if len(differences) > 0 {
		fmt.Fprintln(out, "\n"+heading.Sprint(title+":"))
	}
	for _, d := range differences {
		fmt.Fprintf(out, "  %s\n    declared: %s\n    live:     %s\n", tint.Sprint(plain(d.Path)), showValue(d.Declared), showValue(d.Live))
		if len(d.Rules) > 0 {
			fmt.Fprintf(out, "    rule:     %s\n", color.CyanString("%s", strings.Join(d.Rules, ", ")))
		}
	}
}

func showValue(value any) string {
	if value == nil {
		return "(absent)"
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // It was decoded from JSON.
	return plain(strings.TrimSpace(text.String()))
}
