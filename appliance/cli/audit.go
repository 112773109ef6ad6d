package cli

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"upright/appliance/config"
	"upright/appliance/storage"
	"upright/games/library"
	"upright/service/books"
)

func auditCommand() *cobra.Command {
	var asJSON, asCSV bool
	cmd := &cobra.Command{
		Use:   "audit",
		Short: "Show the books: coins, credits, plays and faults",
		Args:  cobra.NoArgs,
		RunE: withData(func(cmd *cobra.Command, data storage.Data, _ []string) error {
			report, err := books.Read(data.Books())
			switch {
			case err != nil:
				return err
			case asJSON:
				return writeJSON(cmd.OutOrStdout(), report)
			case asCSV:
				games, err := listGames(cmd.Context(), data)
				configured, settingsErr := config.Load(data)
				if err := errors.Join(err, settingsErr); err != nil {
					return err
				}
				return report.WriteCSV(cmd.OutOrStdout(), configured.Cabinet.Name, library.Titles(games))
			}
			return printAudit(cmd.OutOrStdout(), report.Audit)
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "write a JSON object")
	cmd.Flags().BoolVar(&asCSV, "csv", false, "write CSV, with every collection and day")
	cmd.MarkFlagsMutuallyExclusive("json", "csv")
	return cmd
}

func printAudit(out io.Writer, a books.Audit) error {
	table := newTable(out)
	fmt.Fprintln(table, "\tPERIOD\tLIFETIME")
	row := func(name string, t books.Totals, figure func(books.Figures) string) {
		fmt.Fprintf(table, "%s\t%s\t%s\n", name, figure(t.Period), figure(t.Lifetime))
	}
	takings := func(f books.Figures) string { return fmt.Sprintf("%d (worth %v)", f.Coins, f.Money) }
	plays := func(f books.Figures) string { return fmt.Sprintf("%d (%d continues)", f.Plays, f.Continues) }
	row("coins", a.Totals, takings)
	for _, chute := range slices.Sorted(maps.Keys(a.Chutes)) {
		row(fmt.Sprint("  chute ", chute), a.Chutes[chute], takings)
	}
	row("plays", a.Totals, plays)
	for _, id := range a.GamesByPlays() {
		row("  "+id, a.Games[id], plays)
	}
	row("service credits", a.Totals, func(f books.Figures) string { return fmt.Sprint(f.ServiceCredits) })
	row("refunds", a.Totals, func(f books.Figures) string { return fmt.Sprint(f.Refunds) })
	row("tickets", a.Totals, func(f books.Figures) string { return fmt.Sprint(f.Tickets) })
	row("average game", a.Totals, func(f books.Figures) string { return f.AverageGame().String() })
	row("time on", a.Totals, func(f books.Figures) string { return f.TimeOn().String() })
	fmt.Fprintf(table, "\n%d credits held. Coins last cleared: %s. Plays last cleared: %s.\n",
		a.Credits, a.LastCleared[books.CoinAudits], a.LastCleared[books.PlayAudits])
	for _, fault := range a.Faults {
		fmt.Fprintf(table, "fault, %s: %q\n", fault.At, fault.Text)
	}
	return table.Flush()
}
