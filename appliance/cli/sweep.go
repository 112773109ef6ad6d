package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"upright/appliance/storage"
	"upright/games/library"
	"upright/games/manifest"
	"upright/hwtest/sweep"
)

type sweepFlags struct {
	sweep.Options
	only   []string
	asJSON bool
}

func sweepCommand() *cobra.Command {
	var flags sweepFlags
	cmd := &cobra.Command{
		Use:   "sweep [SRC]",
		Short: "Play Singe titles at random, and report errors and how far each got",
		Long: `Play every Singe title in SRC, or every installed one, with no window. A seeded
player pays, plays, continues, enters a name and works the title's own service
menu. The cabinet's games, saves and books stay as they are.`,
		Example: "  upright games sweep /media/stick\n  upright games sweep --only timegal --ticks 300000",
		Args:    cobra.MaximumNArgs(1),
		RunE: withData(func(cmd *cobra.Command, data storage.Data, args []string) error {
			if len(args) == 0 {
				return flags.sweep(cmd.Context(), cmd.OutOrStdout(), data.Games())
			}
			if err := storage.MakeDir(data.Cache()); err != nil {
				return err
			}
			scratch, err := os.MkdirTemp(data.Cache(), "sweep-")
			if err != nil {
				return err
			}
			var refusals error
			installer := library.Installer{Dir: filepath.Join(scratch, "games"), Report: func(o library.Outcome) {
				if o.Refusal != nil {
					refusals = errors.Join(refusals, fmt.Errorf("%s was refused: %w", o.Source, o.Refusal))
				}
			}}
			if err = installer.Install(cmd.Context(), args[0]); err == nil {
				err = flags.sweep(cmd.Context(), cmd.OutOrStdout(), installer.Dir)
			}
			return errors.Join(refusals, err, os.RemoveAll(scratch))
		}),
	}
	cmd.Flags().Uint64Var(&flags.Seed, "seed", 0, "where the player's choices start")
	cmd.Flags().IntVar(&flags.Ticks, "ticks", 30000, "the least time to play each title for, in sixtieths of a second")
	cmd.Flags().StringSliceVar(&flags.only, "only", nil, "play only the titles with these `IDs`")
	cmd.Flags().BoolVar(&flags.asJSON, "json", false, "write one JSON object a title")
	return cmd
}

func (f sweepFlags) sweep(ctx context.Context, out io.Writer, dir string) error {
	entries, err := library.List("", dir)
	entries = slices.DeleteFunc(entries, func(e library.Entry) bool {
		return e.Kind != manifest.KindSinge || f.only != nil && !slices.Contains(f.only, e.ID)
	})
	if len(entries) == 0 {
		return errors.Join(err, errors.New("there is no Singe title to play"))
	}
	for _, entry := range entries {
		game, readErr := manifest.Read(entry.Manifest)
		if readErr = errors.Join(readErr, ctx.Err()); readErr != nil {
			return readErr
		}
		report, playErr := sweep.Play(game, f.Options)
		if len(report.Errors) > 0 {
			playErr = errors.Join(playErr, fmt.Errorf("%s had errors", entry.ID))
		}
		err = errors.Join(err, playErr, f.write(out, entry.ID, report))
	}
	return err
}

func (f sweepFlags) write(out io.Writer, id string, r sweep.Report) error {
	if f.asJSON {
		return json.NewEncoder(out).Encode(struct {
			ID string `json:"id"`
			sweep.Report
		}{id, r})
	}
	text := fmt.Sprintf("%s (%s): %d ticks, %d credits", id, cmp.Or(r.Family, "sold by time"), r.Ticks, r.Bought)
	if r.Family != "" {
		text += fmt.Sprintf(", %d games, %d continues, %d game overs, score %.0f, %d levels", r.Games, r.Continues, r.GameOvers, r.Score, len(r.Levels))
	}
	text += fmt.Sprintf(", %d quits, %d of %d seeks foreseen\n", r.Quits, r.Foreseen, r.Seeks)
	for _, problem := range r.Errors {
		text += "    " + problem + "\n"
	}
	_, err := io.WriteString(out, text)
	return err
}
