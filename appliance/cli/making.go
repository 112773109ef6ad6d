package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"upright/appliance/storage"
	"upright/games/described"
	"upright/games/described/engine"
	"upright/games/described/project"
	"upright/games/described/reference"
	"upright/games/described/source"
	"upright/games/library"
	"upright/games/manifest"
)

func newCommand() *cobra.Command {
	var template string
	var videos []string
	cmd := &cobra.Command{
		Use:   "new DIR",
		Short: "Start a game, or add footage to one",
		Long: `Start a described game in DIR. Footage of any size, rate or rotation becomes one disc
with a named clip for each file. Given --video again later, it adds clips and moves no frame.`,
		Example: "  upright games new catch\n  upright games new heist --video clips/\n  upright games new heist --video late1.mov late2.mov",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			dir, out := args[0], cmd.OutOrStdout()
			if len(args) > 1 && len(videos) == 0 {
				return errors.New("give one folder, and any footage after --video")
			}
			videos = append(videos, args[1:]...)
			progress := func(clip string) { fmt.Fprintln(cmd.ErrOrStderr(), "converting", clip) }
			var clips []project.Clip
			if adding := project.Exists(dir) && len(videos) > 0 && template == ""; adding {
				clips, err = project.AddFootage(cmd.Context(), dir, videos, progress)
			} else {
				clips, err = project.New(cmd.Context(), dir, template, videos, progress)
			}
			if err != nil {
				return err
			}
			for _, clip := range clips {
				fmt.Fprintf(out, "clip %s: frames %d to %d\n", clip.Name, clip.From, clip.To)
			}
			if game, err := engine.Outline(dir); err == nil && len(clips) > 0 && len(game.Disc) == 0 {
				fmt.Fprintf(out, "Add the line `include: %s` to the description to use them.\n", project.FootageName)
			}
			fmt.Fprintf(out, "Edit %s, and try it with: upright play %s\n", filepath.Join(dir, engine.FileNames[0]), dir)
			return nil
		},
	}
	cmd.Flags().StringVar(&template, "template", "", "what to start from: "+strings.Join(project.Templates(), ", ")+" (default arcade, or gun with --video)")
	cmd.Flags().StringArrayVar(&videos, "video", nil, "a video `FILE`, or a folder of them; more may follow")
	return cmd
}

// folderOf gives the folder of a described game that is named by that or by its description, or "".
func folderOf(path string) string {
	if slices.Contains(engine.FileNames, filepath.Base(path)) {
		path = filepath.Dir(path)
	}
	if !project.Exists(path) {
		return ""
	}
	return path
}

// openManifest readies a game that is named by a path or an id.
func openManifest(cmd *cobra.Command, data storage.Data, name string) (*manifest.Game, error) {
	entry, err := openGame(cmd.Context(), data, name, "")
	if err != nil {
		return nil, err
	}
	return manifest.Read(entry.Manifest)
}

// listProblems prints each problem on a line of its own, where editors can find it.
func listProblems(cmd *cobra.Command, dir string, err error) error {
	problems, many := errors.AsType[source.Problems](err)
	if problem, one := errors.AsType[source.Problem](err); one {
		problems = source.Problems{problem}
	} else if !many {
		return err
	}
	for _, p := range problems {
		p.File = filepath.Join(dir, p.File)
		fmt.Fprintln(cmd.ErrOrStderr(), p)
	}
	if len(problems) == 1 {
		return errors.New("1 problem")
	}
	return fmt.Errorf("%d problems", len(problems))
}

func checkCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "check PATH",
		Short: "Report every problem in a game",
		Long: `Check a described game's words, names, files and frames, and play its first seconds.
For a Singe title, check that its script, framefile and video are there and readable.`,
		Example: "  upright games check heist\n  upright games check heist.upright",
		Args:    cobra.ExactArgs(1),
		RunE: withData(func(cmd *cobra.Command, data storage.Data, args []string) error {
			dir := folderOf(args[0])
			if dir != "" {
				// The folder comes first, since a manifest can be made only of one that is mostly right.
				w, err := project.Check(cmd.Context(), dir)
				if err != nil {
					return listProblems(cmd, dir, err)
				}
				w.Leave()
			}
			game, err := openManifest(cmd, data, args[0])
			if err == nil && game.Kind == manifest.KindDescribed {
				_, err = replayRoute(game, opening)
			}
			if err != nil {
				return listProblems(cmd, dir, err)
			}
			fmt.Fprintf(cmd.OutOrStdout(), "ok %s (%s)\n", game.ID, game.Title)
			return nil
		}),
	}
}

func wordsCommand() *cobra.Command {
	var asJSON, asSchema, asPage bool
	cmd := &cobra.Command{
		Use:     "words [WORD]",
		Short:   "List the words that a described game can use",
		Example: "  upright games words\n  upright games words playClip",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			out, words := cmd.OutOrStdout(), described.Registry().Words()
			if len(args) > 0 {
				if words, err = wordsCalled(words, args[0]); err != nil {
					return err
				}
			}
			switch {
			case asSchema:
				_, err = out.Write(reference.Schema(described.Registry()))
			case asPage:
				_, err = out.Write(reference.Page(described.Registry()))
			case asJSON:
				err = writeJSON(out, words)
			default:
				table := newTable(out)
				for _, w := range words {
					fmt.Fprintf(table, "%s\t%s\t%s\n", w.Kind, w.Name, w.Help)
					for _, param := range w.Params[:len(w.Params)*len(args)] {
						fmt.Fprintf(table, "\t  %s\t%s (%s)\n", param.Name, param.Help, strings.Join(slices.Concat([]string{string(param.Type)}, param.Choices), " "))
					}
				}
				err = table.Flush()
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "write a JSON array")
	cmd.Flags().BoolVar(&asSchema, "schema", false, "write the JSON Schema of game.yaml")
	cmd.Flags().BoolVar(&asPage, "markdown", false, "write the reference page")
	cmd.MarkFlagsMutuallyExclusive("json", "schema", "markdown")
	return cmd
}

func wordsCalled(words []engine.Word, name string) (found []engine.Word, err error) {
	var names []string
	for _, w := range words {
		if names = append(names, w.Name); w.Name == name {
			found = append(found, w)
		}
	}
	if found == nil {
		return nil, fmt.Errorf("there is no word called %q; %s", name, source.Suggest(name, names, "leave it out to list them all"))
	}
	return found, nil
}

func packCommand() *cobra.Command {
	var output string
	cmd := &cobra.Command{
		Use:     "pack DIR",
		Short:   "Check a game and pack it as one file",
		Long:    "Pack the files that a game uses, with its routes, box art and licences, for `upright games install` or a USB stick.",
		Example: "  upright games pack heist",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			dir := cmp.Or(folderOf(args[0]), args[0])
			whole, err := filepath.Abs(dir)
			if err != nil {
				return err
			}
			output = cmp.Or(output, whole+library.PackExtension)
			names, err := project.Pack(cmd.Context(), dir, output)
			if err != nil {
				return listProblems(cmd, dir, err)
			}
			if here, err := os.Getwd(); err == nil {
				output = strings.TrimPrefix(output, here+string(filepath.Separator))
			}
			fmt.Fprintf(cmd.OutOrStdout(), "packed %d files as %s\n", len(names), output)
			return nil
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "the `FILE` to write (default DIR"+library.PackExtension+", beside the folder)")
	return cmd
}
