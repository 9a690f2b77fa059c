package cli

import (
	"bufio"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ack-ignore/ackignore/internal/check"
	"github.com/ack-ignore/ackignore/internal/crd"
)

func newCheck() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check PATH...",
		Short: "Check the rules in manifests and rule files",
		Long: `Check finds the rules that a controller would refuse, in annotations and in rule files.

A PATH is a file, a folder, or - for standard input. Files may be YAML or JSON, and may hold
several documents and Lists. A rule that cannot be checked, because its kind's CRD is missing or
it lies in a template, is a problem too.

The exit status is 0 if all is well, 1 if there are problems, and 2 if the check could not be made.`,
		Example: `  ackignore check ./manifests
  ackignore check --crds ./iam-controller/config/crd/bases role.yaml ignore-fields.yaml
  ackignore check --config ignore-fields.yaml ./manifests
  helm template ./chart | ackignore check --output json -`,
	}
	var input check.Input
	cmd.Flags().StringVar(&input.RuleFile, "config", "", "rule `FILE`, or its ConfigMap, to check by itself and together with each manifest")
	cmd.Flags().StringArrayVar(&input.Exclude, "exclude", nil, "`GLOB` for the names of files and folders to leave out of a folder; may be repeated")
	cmd.Args = needs(func(cmd *cobra.Command, paths []string) error {
		if input.RuleFile != "" {
			return nil
		}
		return cobra.MinimumNArgs(1)(cmd, paths)
	})
	crds := addCRDsFlag(cmd)
	output := cmd.Flags().StringP("output", "o", "text", "`FORMAT` of the result: text or json")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("output", cobra.FixedCompletions([]string{"text", "json"}, cobra.ShellCompDirectiveNoFileComp)))

	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		write, known := map[string]func(*cobra.Command, check.Report) error{"text": writeText, "json": writeJSON}[strings.ToLower(*output)]
		if !known {
			return fmt.Errorf("--output is text or json, not %q", *output)
		}
		catalog, err := crd.Open(*crds, cmd.InOrStdin())
		if err != nil {
			return err
		}
		input.Paths, input.Stdin = paths, cmd.InOrStdin()
		report, err := check.Run(cmd.Context(), catalog, input)
		if err != nil {
			return err
		}
		if err := write(cmd, report); err != nil || len(report.Problems) == 0 {
			return err
		}
		return errFindings
	}
	return cmd
}

func writeText(cmd *cobra.Command, report check.Report) error {
	out := bufio.NewWriter(cmd.OutOrStdout())
	for _, p := range report.Problems {
		fmt.Fprintln(out, plain(fmt.Sprintf("%s:%d: %s", p.File, p.Line, p.Message)))
	}
	err := out.Flush()
	cmd.PrintErrf("resources: %d, annotated: %d, rule files: %d, problems: %d\n",
		report.Resources, report.Annotated, report.RuleFiles, len(report.Problems))
	return err
}

func writeJSON(cmd *cobra.Command, report check.Report) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(report)
}
