package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"upright/appliance/doctor"
	"upright/appliance/storage"
)

func doctorCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Say what is attached, what is missing, and what to do",
		Long:  "Look at the settings, programs, controls and wiring. It changes nothing, and can run beside a cabinet.",
		Args:  cobra.NoArgs,
		RunE: withData(func(cmd *cobra.Command, data storage.Data, _ []string) error {
			findings := doctor.Examine(data, "/", nil)
			if asJSON {
				return writeJSON(cmd.OutOrStdout(), findings)
			}
			table := newTable(cmd.OutOrStdout())
			for _, f := range findings {
				fmt.Fprintf(table, "%s\t%s\t%s\n", f.Verdict, f.Subject, f.Text)
				if f.Remedy != "" {
					fmt.Fprintf(table, "\t\t-> %s\n", f.Remedy)
				}
			}
			return table.Flush()
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "write a JSON array")
	return cmd
}
