package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"upright/games/builtin"
	"upright/hwtest/rig"
	"upright/image/board"
	"upright/image/build"
)

const (
	kvmUsage              = "use hardware virtualisation, which is much faster where it works"
	emulatorDeadlineScale = "20"
)

func imageCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "image", Short: "Build a cabinet's disk image, or try one in QEMU"}
	cmd.AddCommand(imageBuildCommand(), imageRunCommand())
	return cmd
}

func imageBuildCommand() *cobra.Command {
	var boardName string
	o := build.Options{InstallGames: builtin.Install}
	cmd := &cobra.Command{
		Use:   "build",
		Short: "Build an image from this checkout",
		Long: `Build an image from the checkout that holds the working directory.
The first build downloads Debian. Later ones reuse it.`,
		Example: "  upright image build --board pc\n  upright image build --board pc --test -o test.img",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if o.Board, err = board.Load(boardName); err != nil {
				return err
			}
			cache, err := os.UserCacheDir()
			if err != nil {
				return err
			}
			o.Cache, o.Progress = filepath.Join(cache, "upright", "image"), cmd.OutOrStdout()
			if o.Output == "" {
				o.Output = "upright-" + o.Board.Name + ".img.xz"
				if o.Test {
					o.Output = "upright-" + o.Board.Name + "-test.img"
				}
			}
			return build.Image(cmd.Context(), o)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&boardName, "board", "pc", "one of: "+strings.Join(board.Names(), ", "))
	flags.BoolVar(&o.Test, "test", false, "build for upright hwtest, never for a real cabinet")
	flags.BoolVar(&o.Refresh, "refresh", false, "download Debian again, for its updates")
	flags.StringVarP(&o.Output, "output", "o", "", "the `file` to write, compressed if it ends in .xz (default upright-BOARD.img.xz, or upright-BOARD-test.img)")
	return cmd
}

func imageRunCommand() *cobra.Command {
	config := rig.Config{Devices: map[rig.Port]rig.Device{1: rig.Keyboard, 2: rig.Tablet}}
	cmd := &cobra.Command{
		Use:   "run IMG",
		Short: "Boot an image in QEMU",
		Long: `Boot an image in QEMU, with no network. The mouse is a gun, 5 is a coin and 1 is Start.
A test image also prints its log, and takes its settings from UPRIGHT_* variables.`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if config.Image, err = rig.Open(cmd.Context(), args[0]); err != nil {
				return err
			}
			defer config.Image.Close()
			switch {
			case config.Image.Test:
				config.Console, config.Settings = cmd.OutOrStdout(), emulatorSettings()
			case config.KVM: // It is as fast as a real board.
			case config.Write:
				fmt.Fprintln(cmd.OutOrStdout(), "An emulated CPU misses a production image's deadlines. If the screen stays dark, add --kvm or use a --test image.")
			default:
				if err := config.Image.Configure(cmd.Context(), "deadline_scale: "+emulatorDeadlineScale); err != nil {
					return err
				}
			}
			config.Window = os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != ""
			machine, err := rig.Start(cmd.Context(), config)
			if err != nil {
				return err
			}
			if !config.Window {
				fmt.Fprintln(cmd.OutOrStdout(), "There is no display, so the machine runs unseen. Ctrl-C switches it off.")
			}
			return machine.Wait()
		},
	}
	cmd.Flags().BoolVar(&config.Write, "write", false, "keep the machine's changes in the image")
	cmd.Flags().BoolVar(&config.KVM, "kvm", false, kvmUsage)
	return cmd
}

// emulatorSettings are the user's variables, which come later and so beat the slow machine's deadlines.
func emulatorSettings() []string {
	settings := []string{"UPRIGHT_DEADLINE_SCALE=" + emulatorDeadlineScale}
	for _, variable := range os.Environ() {
		if strings.HasPrefix(variable, "UPRIGHT_") {
			settings = append(settings, variable)
		}
	}
	return settings
}
