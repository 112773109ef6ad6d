package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"upright/appliance/config"
	"upright/appliance/settings"
	"upright/appliance/storage"
	"upright/appliance/worker"
	"upright/games/builtin"
	"upright/games/library"
	"upright/games/library/footage"
)

// desktopInstaller gives only trials and outlines a process of their own, since there are no privileges to give up.
func desktopInstaller(data storage.Data, s settings.Settings) library.Installer {
	spawn := worker.Spawning(s.DeadlineScale, func(library.Job) *exec.Cmd { return again(workerRole) })
	return library.Installer{
		Dir: data.Games(), Data: data, Reserved: builtin.IDs(), Heaviest: footage.Load(s.Install.VideoLimit),
		Worker: func(ctx context.Context, job library.Job, stream io.Reader, progress func(int)) (library.Result, error) {
			if job.Task == library.Trial || job.Task == library.Outline {
				return spawn(ctx, job, stream, progress)
			}
			return library.InProcess(ctx, job, stream, progress)
		},
	}
}

func installCommand() *cobra.Command {
	var convert, dryRun bool
	cmd := &cobra.Command{
		Use:   "install SRC",
		Short: "Install every game in a folder, zip or stick",
		Long: `Install every game found in SRC. Video is remuxed and indexed as it is copied, and each
game is tried before it reaches the menu. Installing a game again replaces it, and keeps
its scores, saves and prices.`,
		Example: "  upright games install /media/stick --dry-run\n  upright games install /media/stick",
		Args:    cobra.ExactArgs(1),
		RunE: withData(func(cmd *cobra.Command, data storage.Data, args []string) error {
			configured, err := config.Load(data)
			if err != nil {
				return err
			}
			installer := desktopInstaller(data, configured)
			if dryRun {
				return printSurvey(cmd, installer, args[0])
			}
			tally := installTally{out: cmd.OutOrStdout(), errOut: cmd.ErrOrStderr()}
			installer.Convert, installer.Report = convert, tally.report
			if term.IsTerminal(int(os.Stderr.Fd())) {
				installer.Progress = tally.progress
			}
			err = installer.Install(cmd.Context(), args[0])
			tally.clearBar()
			return errors.Join(err, tally.verdict())
		}),
	}
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "only list what SRC holds")
	cmd.Flags().BoolVar(&convert, "convert", false, "re-encode video that is past install.video_limit, keeping its frame numbers")
	return cmd
}

func printSurvey(cmd *cobra.Command, installer library.Installer, src string) error {
	survey, err := installer.Survey(cmd.Context(), src)
	if err != nil {
		return err
	}
	table := newTable(cmd.OutOrStdout())
	fmt.Fprintln(table, "TITLE\tSTATUS\tSIZE\tCONTROLS\tNOTE")
	for _, c := range survey.Games {
		size, note := humanize.Bytes(uint64(c.Bytes)), ""
		if why := errors.Join(c.Why, c.Heavy); why != nil {
			note = why.Error()
		}
		if c.Why != nil {
			size = ""
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", c.Title, c.Status, size, c.Controls, note)
	}
	return errors.Join(table.Flush(), survey.Close())
}

// installTally tells the terminal how an install goes.
type installTally struct {
	out, errOut                  io.Writer
	installed, refused, emulated int
	bar                          *progressbar.ProgressBar
	shown                        library.Progress
}

func (t *installTally) progress(c library.Candidate, p library.Progress) {
	if t.bar == nil || p.Stage != t.shown.Stage || p.Total != t.shown.Total {
		t.clearBar()
		t.bar = progressbar.NewOptions64(max(1, p.Total), progressbar.OptionSetWriter(t.errOut),
			progressbar.OptionSetDescription(fmt.Sprintf("%s %.30s", p.Stage, c.Title)), progressbar.OptionSetWidth(20),
			progressbar.OptionShowBytes(p.Stage == library.Copying), progressbar.OptionSetRenderBlankState(true),
			progressbar.OptionThrottle(100*time.Millisecond))
	}
	t.shown = p
	_ = t.bar.Set64(p.Done) // the install matters, and not its bar
}

func (t *installTally) clearBar() {
	if t.bar != nil {
		_, t.bar = t.bar.Clear(), nil
	}
}

func (t *installTally) report(o library.Outcome) {
	t.clearBar()
	switch {
	case o.Refusal == nil:
		t.installed++
		fmt.Fprintf(t.out, "installed %s (%s): %s\n", o.ID, o.Title, o.Status)
	case o.Status == library.Emulated:
		t.emulated++
		fmt.Fprintf(t.out, "skipped   %s\n          %v\n", o.Source, o.Refusal)
	default:
		t.refused++
		if errors.Is(o.Refusal, library.ErrHeavy) {
			o.Refusal = fmt.Errorf("%w with --convert", o.Refusal)
		}
		fmt.Fprintf(t.errOut, "refused   %s\n          %v\n", o.Source, o.Refusal)
	}
}

func (t *installTally) verdict() error {
	switch {
	case t.refused > 0:
		return fmt.Errorf("%d refused", t.refused)
	case t.installed == 0 && t.emulated > 0:
		return errors.New("nothing was installed: every game there needs emulation")
	}
	return nil
}
