package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"upright/appliance/storage"
	"upright/games/described"
	"upright/games/described/replay"
	"upright/games/described/route"
	"upright/games/manifest"
	"upright/input"
	"upright/runtime/audio"
	"upright/runtime/disc"
	"upright/runtime/disc/mpvplayer"
	"upright/runtime/stage"
)

// opening is what `games check` plays: Start, and then five seconds.
var opening = &route.Route{Ticks: 5 * stage.TickRate, Steps: []route.Step{
	{Tick: 2, Event: input.Edge(input.Start.Of(1), true)}, {Tick: 4, Event: input.Edge(input.Start.Of(1), false)},
}}

func replayRoute(game *manifest.Game, r *route.Route) ([]byte, error) {
	w, err := described.Open(game)
	if err != nil {
		return nil, err
	}
	player := mpvplayer.New(mpvplayer.Options{Patience: disc.SeekTime})
	defer player.Close()
	return replay.Run(w, r, player, audio.Silent())
}

var errNoRoutes = errors.New("only described games have routes")

// recordTo gives a copy of a manifest that has its game recorded.
func recordTo(data storage.Data, manifestPath, name string) (string, error) {
	game, err := manifest.Read(manifestPath)
	switch {
	case err != nil:
		return "", err
	case game.Kind != manifest.KindDescribed:
		return "", errNoRoutes
	case strings.HasSuffix(name, route.Extension):
	case filepath.Base(name) != name:
		return "", fmt.Errorf("give --record a plain name, or a path that ends in %s", route.Extension)
	case strings.HasPrefix(game.Described.Folder, string(data)+string(filepath.Separator)):
		return "", fmt.Errorf("%s is not a folder of yours, so give --record a path that ends in %s", game.ID, route.Extension)
	default:
		name = filepath.Join(game.Described.Folder, route.Folder, name+route.Extension)
	}
	if game.Described.Record, err = filepath.Abs(name); err != nil {
		return "", err
	}
	// Now, and not once the play is over and would be lost.
	if err := os.MkdirAll(filepath.Dir(game.Described.Record), 0o755); err != nil {
		return "", err
	}
	path := filepath.Join(data.Cache(), "play", "recording.json")
	return path, game.Write(path)
}

func testCommand() *cobra.Command {
	var update bool
	cmd := &cobra.Command{
		Use:     "test PATH",
		Short:   "Replay a game's routes and compare their traces",
		Long:    "Replay every route that `upright play --record` has left in a game's folder, and compare what happens with what happened then.",
		Example: "  upright games test heist\n  upright games test neon-run",
		Args:    cobra.ExactArgs(1),
		RunE: withData(func(cmd *cobra.Command, data storage.Data, args []string) error {
			game, err := openManifest(cmd, data, args[0])
			if err != nil {
				return listProblems(cmd, folderOf(args[0]), err)
			}
			names, err := described.Routes(game.Described.Folder)
			switch {
			case game.Kind != manifest.KindDescribed:
				return errNoRoutes
			case update && folderOf(args[0]) == "":
				return errors.New("--update works only on a game's own folder")
			case len(names) == 0:
				return errors.Join(err, fmt.Errorf("%s has no routes; record one with `upright play %[1]s --record win`", args[0]))
			}
			failed := 0
			for _, name := range names {
				if err := testRoute(game, name, update); err != nil {
					failed++
					fmt.Fprintf(cmd.OutOrStdout(), "FAIL %s\n     %v\n", name, err)
				} else {
					fmt.Fprintln(cmd.OutOrStdout(), "ok  ", name)
				}
			}
			if failed > 0 {
				return fmt.Errorf("%d of %d routes failed; if the change was meant, accept it with --update", failed, len(names))
			}
			return nil
		}),
	}
	cmd.Flags().BoolVar(&update, "update", false, "keep what happens now as each route's trace")
	return cmd
}

func testRoute(game *manifest.Game, name string, update bool) error {
	path := filepath.Join(game.Described.Folder, name)
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	r, err := route.Parse(name, text)
	if err != nil {
		return err
	}
	trace, err := replayRoute(game, r)
	if err != nil {
		return err
	}
	if update {
		return storage.WriteFile(described.TraceOf(path), trace)
	}
	kept, err := os.ReadFile(described.TraceOf(path))
	if err != nil {
		return err
	}
	return replay.Compare(described.TraceOf(name), kept, trace)
}
