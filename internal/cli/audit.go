package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ack-ignore/ackignore/internal/audit"
	"github.com/ack-ignore/ackignore/internal/catalogue"
)

func newAudit() *cobra.Command {
	return &cobra.Command{
		Use:   "audit CRDS...",
		Short: "List what the catalogue lacks for some CRDs, for its maintainers",
		Long: `Audit reads the ACK CRDs in files and folders. It lists each of their lists and references to
Secrets that has no row in the catalogue, and each row of their kinds that has no field.

The exit status is 0 if it lists nothing, 1 if it does, and 2 on an error.`,
		Example: "  ackignore audit ./dynamodb-controller/config/crd/bases",
		Args:    needs(cobra.MinimumNArgs(1)),
		RunE: func(cmd *cobra.Command, paths []string) error {
			kinds, err := readKinds(cmd, paths)
			if err != nil {
				return err
			}
			if len(kinds) == 0 {
				return errors.New("found no CRD of an ACK kind")
			}
			count := 0
			for _, kind := range kinds {
				for _, finding := range audit.Kind(kind.Example) {
					fmt.Fprintln(cmd.OutOrStdout(), plain(strings.TrimSuffix(kind.Group, catalogue.GroupSuffix)+"/"+kind.Kind+": "+finding))
					count++
				}
			}
			fmt.Fprintf(cmd.ErrOrStderr(), "Kinds: %d. Findings: %d.\n", len(kinds), count)
			if count > 0 {
				return errFindings
			}
			return nil
		},
	}
}
