package cli

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"upright/appliance/bus"
	"upright/appliance/core"
	"upright/appliance/storage"
	"upright/games/library"
)

func playCommand() *cobra.Command {
	var flags runFlags
	var framefile, record string
	cmd := &cobra.Command{
		Use:   "play PATH",
		Short: "Play one game, from a folder, zip, pack, script or installed id",
		Long: `Play one game with no menu. Its files stay unchanged: saves and remuxed video go
to the data folder.`,
		Example: "  upright play neon-run\n  upright play roms/timegal.zip --framefile vldp/timegal/timegal.txt",
		Args:    cobra.ExactArgs(1),
		RunE: withData(func(cmd *cobra.Command, data storage.Data, args []string) error {
			o, err := flags.options(cmd, data)
			if err != nil {
				return err
			}
			game, fault := openGame(cmd.Context(), data, args[0], framefile)
			if fault == nil && record != "" {
				if game.Manifest, err = recordTo(data, game.Manifest, record); err != nil {
					return err
				}
			}
			o.Solo = &core.Solo{Game: bus.Game{ID: game.ID, Title: game.Title, Manifest: game.Manifest}, Fault: fault}
			return flags.run(cmd, o)
		}),
	}
	flags.declare(cmd)
	cmd.Flags().StringVar(&framefile, "framefile", "", "the framefile `F`, if it is not beside the game under the same name")
	cmd.Flags().StringVar(&record, "record", "", "record a described game's play as the route `NAME`, in its routes folder, or at a path that ends in .route")
	return cmd
}

// openGame takes a name for a path if there is such a file, and otherwise for an id.
func openGame(ctx context.Context, data storage.Data, name, framefile string) (library.Entry, error) {
	if _, err := os.Stat(name); err == nil || framefile != "" {
		return library.OpenInPlace(ctx, data, name, framefile)
	}
	games, err := listGames(ctx, data)
	if err != nil {
		return library.Entry{}, err
	}
	if at := slices.IndexFunc(games, func(e library.Entry) bool { return e.ID == name }); at >= 0 {
		return games[at], nil
	}
	return library.Entry{}, fmt.Errorf("%s is neither a file nor an installed game; `upright games list` shows those", name)
}
