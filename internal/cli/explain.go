package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ack-ignore/ackignore/internal/catalogue"
	"github.com/ack-ignore/ackignore/internal/explain"
	"github.com/ack-ignore/ackignore/internal/rulefile"
	"github.com/ack-ignore/ackignore/internal/ruleset"
)

func newExplain() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain KIND[.PATH]",
		Short: "Show what the catalogue knows of a kind or a field",
		Long: `Explain prints what a merge takes to be true of a kind, or of a field and all beneath it: what
identifies a list's elements, whether their order matters, which members exclude or depend on
each other, and what is sensitive.

Where several services have the kind, put the service in front. It needs no cluster. With --crds
it also checks that the field exists.`,
		Example: `  ackignore explain Nodegroup
  ackignore explain dynamodb/Table.spec.globalSecondaryIndexes`,
		Args:              needs(cobra.ExactArgs(1)),
		ValidArgsFunction: completeKinds,
	}
	crds := cmd.Flags().StringArray("crds", nil, "file or folder `PATH` of CRDs to check the field against; may be repeated")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		topic, err := explain.Find(args[0])
		if err != nil {
			return err
		}
		if *crds != nil {
			if err := checkField(cmd, topic, *crds); err != nil {
				return err
			}
		}
		text, isKnown := topic.Text()
		if !isKnown && topic.Names != nil && *crds == nil {
			text += "Whether the kind has this field was not checked; --crds does that.\n"
			if near, found := topic.Slip(); found {
				text += plain("Did you mean "+near+"?") + "\n"
			}
		}
		_, err = io.WriteString(cmd.OutOrStdout(), text)
		return err
	}
	return cmd
}

func checkField(cmd *cobra.Command, topic explain.Topic, paths []string) error {
	kinds, err := readKinds(cmd, paths)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(kinds, func(k rulefile.Kind) bool {
		return k.Kind == topic.Kind.Name && strings.TrimSuffix(k.Group, catalogue.GroupSuffix) == topic.Kind.Service
	})
	if i < 0 {
		return fmt.Errorf("there is no CRD for %s under --crds", topic.Kind)
	}
	return topic.Check(ruleset.Blank(kinds[i].Example).Shape)
}

func completeKinds(*cobra.Command, []string, string) (kinds []string, _ cobra.ShellCompDirective) {
	for _, kind := range catalogue.Kinds() {
		kinds = append(kinds, kind.String())
	}
	return kinds, cobra.ShellCompDirectiveNoFileComp
}
