package cli

import (
	"encoding/csv"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"upright/appliance/storage"
	"upright/service/books"
)

func auditCommand() *cobra.Command {
	var asJSON, asCSV bool
	cmd := &cobra.Command{
		Use:   "audit",
		Short: "Show the books: coins, credits, plays and faults",
		Args:  cobra.NoArgs,
		RunE: withData(func(cmd *cobra.Command, data storage.Data, _ []string) error {
			audit, err := books.Read(data.Books())
			switch {
			case err != nil:
				return err
			case asJSON:
				return writeJSON(cmd.OutOrStdout(), audit)
			case asCSV:
				return csv.NewWriter(cmd.OutOrStdout()).WriteAll(append([][]string{{"measure", "subject", "count"}}, auditRows(audit)...))
			}
			table := newTable(cmd.OutOrStdout())
			for _, row := range auditRows(audit) {
				fmt.Fprintln(table, strings.Join(row, "\t"))
			}
			for _, fault := range audit.Faults {
				fmt.Fprintf(table, "\nfault at %s: %q", fault.At, fault.Text)
			}
			fmt.Fprintln(table)
			return table.Flush()
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "write a JSON object")
	cmd.Flags().BoolVar(&asCSV, "csv", false, "write CSV")
	cmd.MarkFlagsMutuallyExclusive("json", "csv")
	return cmd
}

// auditRows has no text that a spreadsheet could take for a formula: a game's
// id always starts with a letter or digit.
func auditRows(a books.Audit) (rows [][]string) {
	add := func(measure, subject string, count int) {
		rows = append(rows, []string{measure, subject, strconv.Itoa(count)})
	}
	breakdown := func(measure, prefix string, total int, parts map[string]int) {
		add(measure, "all", total)
		for _, subject := range slices.Sorted(maps.Keys(parts)) {
			add(measure, prefix+subject, parts[subject])
		}
	}
	breakdown("coins", "chute ", a.Coins, a.CoinsByChute)
	breakdown("plays", "", a.Plays, a.PlaysByGame)
	add("refunds", "all", a.Refunds)
	add("credits", "held", a.Credits)
	add("credits", "paid", a.Paid)
	add("credits", "granted", a.Granted)
	add("credits", "spent", a.Spent)
	add("credits", "cleared", a.Cleared)
	return rows
}
