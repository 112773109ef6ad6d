package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"upright/games/library"
	"upright/hwtest/rig"
	"upright/hwtest/sim/stickimage"
)

const (
	kvmUsage              = "use hardware virtualisation, which is much faster where it works"
	emulatorDeadlineScale = "20"
	// An emulated CPU also draws every pixel, and QEMU's window opens no larger than this.
	emulatorSettings = "deadline_scale: " + emulatorDeadlineScale + "\ndisplay: {width: 640, height: 480}\n"
	windowKeys       = `The mouse is a gun. The arrow keys choose, 1 starts, 5 is a coin, Escape leaves a game,
and F2 opens the service menu. Closing the window switches off.`
)

func imageRunCommand() *cobra.Command {
	var config rig.Config
	var stick string
	cmd := &cobra.Command{
		Use:   "run IMG",
		Short: "Boot an image in QEMU",
		Long: "Boot an image in QEMU, with no network.\n" + windowKeys +
			"\nA test image also prints its log, and takes its settings from UPRIGHT_* variables.",
		Example: "  upright image run upright-pc.img.xz --stick ~/stick",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if config.Image, err = rig.Open(cmd.Context(), args[0]); err != nil {
				return err
			}
			defer config.Image.Close()
			switch {
			case config.Dir != "":
				fmt.Fprintf(cmd.OutOrStdout(), "Until Ctrl-C, this stands in for a board: upright hwtest %s --serial %s/serial --power %[2]s/power\n", args[0], config.Dir)
				return rig.StandIn(cmd.Context(), config)
			case config.Image.Test, config.KVM: // One takes settings from outside, and the other is as fast as a real board.
			case config.Write:
				fmt.Fprintln(cmd.OutOrStdout(), "An emulated CPU misses a production image's deadlines. If the screen stays dark, add --kvm or use a --test image.")
			default:
				if err := config.Image.Configure(cmd.Context(), emulatorSettings); err != nil {
					return err
				}
			}
			return runImage(cmd, config, stick)
		},
	}
	cmd.Flags().BoolVar(&config.Write, "write", false, "keep the machine's changes in the image, which grows to 4 GiB")
	cmd.Flags().BoolVar(&config.KVM, "kvm", false, kvmUsage)
	cmd.Flags().StringVar(&config.Dir, "stand-in", "", "offer only what a real board would, a serial console and a power command, in this `folder`")
	cmd.Flags().StringVar(&stick, "stick", "", "plug in a USB stick with a copy of this `folder`, which gets the cabinet's exports at the end")
	cmd.MarkFlagsMutuallyExclusive("stick", "stand-in")
	return cmd
}

func runImage(cmd *cobra.Command, config rig.Config, stickDir string) (err error) {
	if config.Dir, err = os.MkdirTemp("", "upright-run-"); err != nil {
		return err
	}
	defer os.RemoveAll(config.Dir)
	// A production image logs nothing there, and its firmware would clear the terminal.
	if config.Console = io.Discard; config.Image.Test {
		config.Console = cmd.OutOrStdout()
	}
	config.Window = os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != ""
	machine := rig.New(cmd.Context(), config)
	// The user's variables come later, and so beat the slow machine's deadlines.
	for _, variable := range append([]string{"UPRIGHT_DEADLINE_SCALE=" + emulatorDeadlineScale}, os.Environ()...) {
		if config.Image.Test && strings.HasPrefix(variable, "UPRIGHT_") {
			err = errors.Join(err, machine.Set(variable))
		}
	}
	devices := []rig.Plugged{{Device: rig.Keyboard}, {Device: rig.Tablet}, {Device: rig.Speaker}}
	if stickDir != "" {
		stick := stickimage.Folder{Dir: stickDir, File: filepath.Join(config.Dir, "stick.img")}
		if err := stick.Fill(cmd.Context()); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, collectExports(cmd, stick)) }()
		devices = append(devices, rig.Plugged{Device: rig.Stick, File: stick.File})
	}
	for i, device := range devices {
		err = errors.Join(err, machine.Plug(rig.Port(i+1), device))
	}
	if err == nil {
		err = machine.On()
	}
	if err == nil {
		fmt.Fprintln(cmd.OutOrStdout(), greeting(config))
		<-machine.Ended()
	}
	return errors.Join(err, machine.Close())
}

func greeting(config rig.Config) string {
	if !config.Window {
		return "There is no display, so the machine runs unseen. Ctrl-C switches it off."
	}
	if !config.KVM {
		return "Starting, which takes an emulated CPU about a minute. --kvm is much faster.\n" + windowKeys
	}
	return windowKeys
}

// collectExports also runs after Ctrl-C, which is one way to switch off.
func collectExports(cmd *cobra.Command, stick stickimage.Folder) error {
	files, err := stick.Collect(context.WithoutCancel(cmd.Context()), library.OwnFolder)
	for _, file := range files {
		fmt.Fprintln(cmd.OutOrStdout(), "From the stick:", file)
	}
	return err
}
