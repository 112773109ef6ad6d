package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"upright/appliance/config"
	"upright/appliance/settings"
	"upright/appliance/storage"
	"upright/games/builtin"
	"upright/image/board"
	"upright/image/build"
)

const versionUsage = "the `name` of this build (default from git)"

func imageCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "image", Short: "Build a cabinet's disk image, flash it, or try it in QEMU"}
	cmd.AddCommand(imageBuildCommand(), imageFlashCommand(), imageRunCommand(), imageReleaseCommand(), imageDebCommand())
	return cmd
}

// buildFlags are what every build takes.
type buildFlags struct {
	build.Options
	kernel, kernelSource, kernelKeyring string
}

func (f *buildFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.kernel, "kernel", board.DefaultKernel, "for a Pi: debian or raspberrypi")
	flags.StringVar(&f.kernelSource, "kernel-source", "", "a mirror of that kernel's apt repository, as `\"URL SUITE COMPONENT\"`")
	flags.StringVar(&f.kernelKeyring, "kernel-keyring", "", "the `file` of that repository's key")
	flags.BoolVar(&f.Refresh, "refresh", false, "download Debian again, for its updates")
	flags.StringVar(&f.Version, "version", "", versionUsage)
	flags.StringVar(&f.Key, "key", "", "the `file` of the key that signs updates, made if need be (default ~/.config/upright/update.key)")
}

func (f *buildFlags) options(cmd *cobra.Command, boardName, kernel string) (o build.Options, err error) {
	o = f.Options
	o.Board, err = board.Load(boardName, kernel)
	cache, noCache := os.UserCacheDir()
	home, noHome := os.UserConfigDir()
	if d := &o.Board.Debian; d.KernelSource != "" {
		d.KernelSource, d.KernelKeyring = cmp.Or(f.kernelSource, d.KernelSource), cmp.Or(f.kernelKeyring, d.KernelKeyring)
	}
	o.Cache, o.Key = filepath.Join(cache, "upright", "image"), cmp.Or(o.Key, filepath.Join(home, "upright", "update.key"))
	o.InstallGames, o.Progress = builtin.Install, cmd.OutOrStdout()
	return o, errors.Join(err, noCache, noHome)
}

func imageBuildCommand() *cobra.Command {
	var f buildFlags
	var boardName, settingsFile string
	var games []string
	cmd := &cobra.Command{
		Use:   "build",
		Short: "Build an image from this checkout",
		Long: `Build an image from the checkout that holds the working directory. Beside it go an update
for cabinets that are running already, a list of packages and licences, and checksums.
The first build downloads Debian. Later ones reuse it.`,
		Example: "  upright image build --board pi4 --games ~/singe --settings arcade.yaml\n  upright image build --board pc --test -o test.img",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			o, err := f.options(cmd, boardName, f.kernel)
			if err != nil {
				return err
			}
			configured := settings.Default()
			if o.Settings, err = readSettings(settingsFile, &configured); err != nil {
				return err
			}
			o.PreloadGames = func(ctx context.Context, data storage.Data) (err error) {
				for _, source := range games {
					tally := installTally{out: cmd.OutOrStdout(), errOut: cmd.ErrOrStderr()}
					installer := desktopInstaller(data, configured)
					installer.Report = tally.report
					err = errors.Join(err, installer.Install(ctx, source), tally.verdict())
				}
				return err
			}
			if ending := ".img.xz"; o.Output == "" {
				if o.Test {
					ending = "-test.img"
				}
				o.Output = o.Board.Stem() + ending
			}
			if _, err = build.Image(cmd.Context(), o); err == nil {
				fmt.Fprintln(cmd.OutOrStdout(), "`upright image run` tries the image in QEMU, and `upright image flash` writes it to a card.")
			}
			return err
		},
	}
	f.add(cmd)
	flags := cmd.Flags()
	flags.StringVar(&boardName, "board", "pc", "one of: "+strings.Join(board.Names(), ", "))
	flags.BoolVar(&f.Test, "test", false, "build for upright hwtest, never for a real cabinet")
	flags.StringArrayVar(&games, "games", nil, "install the games in a `folder` or zip; may be repeated")
	flags.StringVar(&settingsFile, "settings", "", "a settings `file`, which answers the first-boot guide")
	flags.StringVarP(&f.Output, "output", "o", "", "the `file` to write, compressed if it ends in .xz (default upright-BOARD.img.xz, or upright-BOARD-test.img)")
	return cmd
}

// readSettings finds a file's mistakes now, not on the cabinet.
func readSettings(file string, into *settings.Settings) ([]byte, error) {
	if file == "" {
		return nil, nil
	}
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	parsed, err := config.Parse(text, *into)
	if err == nil {
		*into = parsed.Settings
		err = into.Check()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return text, nil
}
