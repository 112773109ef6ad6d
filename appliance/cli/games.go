package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"upright/appliance/storage"
	"upright/games/library"
)

func gamesCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "games", Short: "Install, list, remove and make games"}
	cmd.AddCommand(installCommand(), sweepCommand(), listCommand(), newCommand(), checkCommand(), wordsCommand(), packCommand(), testCommand(), &cobra.Command{
		Use:   "remove ID",
		Short: "Uninstall a game, keeping its saves",
		Args:  cobra.ExactArgs(1),
		RunE: withData(func(_ *cobra.Command, data storage.Data, args []string) error {
			return library.Remove(data.Games(), args[0])
		}),
	})
	return cmd
}

func listCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List the built-in and installed games",
		Args:  cobra.NoArgs,
		RunE: withData(func(cmd *cobra.Command, data storage.Data, _ []string) error {
			games, err := listGames(cmd.Context(), data)
			if err != nil {
				return err
			}
			if asJSON {
				return writeJSON(cmd.OutOrStdout(), games)
			}
			table := newTable(cmd.OutOrStdout())
			fmt.Fprintln(table, "ID\tTITLE\tKIND\tFROM")
			for _, game := range games {
				from := "installed"
				if game.Builtin {
					from = "built in"
				}
				fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", game.ID, game.Title, game.Kind, from)
			}
			return table.Flush()
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "write a JSON array")
	return cmd
}

func newTable(out io.Writer) *tabwriter.Writer { return tabwriter.NewWriter(out, 0, 0, 2, ' ', 0) }

func writeJSON[T any](out io.Writer, value T) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
