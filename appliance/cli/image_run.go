package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"upright/hwtest/rig"
)

const (
	kvmUsage              = "use hardware virtualisation, which is much faster where it works"
	emulatorDeadlineScale = "20"
)

func imageRunCommand() *cobra.Command {
	var config rig.Config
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
			case config.Dir != "":
				fmt.Fprintf(cmd.OutOrStdout(), "Until Ctrl-C, this stands in for a board: upright hwtest %s --serial %s/serial --power %[2]s/power\n", args[0], config.Dir)
				return rig.StandIn(cmd.Context(), config)
			case config.Image.Test, config.KVM: // One takes settings from outside, and the other is as fast as a real board.
			case config.Write:
				fmt.Fprintln(cmd.OutOrStdout(), "An emulated CPU misses a production image's deadlines. If the screen stays dark, add --kvm or use a --test image.")
			default:
				if err := config.Image.Configure(cmd.Context(), "deadline_scale: "+emulatorDeadlineScale); err != nil {
					return err
				}
			}
			return runImage(cmd, config)
		},
	}
	cmd.Flags().BoolVar(&config.Write, "write", false, "keep the machine's changes in the image, which grows to 4 GiB")
	cmd.Flags().BoolVar(&config.KVM, "kvm", false, kvmUsage)
	cmd.Flags().StringVar(&config.Dir, "stand-in", "", "offer only what a real board would, a serial console and a power command, in this `folder`")
	return cmd
}

func runImage(cmd *cobra.Command, config rig.Config) (err error) {
	if config.Dir, err = os.MkdirTemp("", "upright-run-"); err != nil {
		return err
	}
	defer os.RemoveAll(config.Dir)
	config.Console = cmd.OutOrStdout()
	if config.Window = os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != ""; !config.Window {
		fmt.Fprintln(cmd.OutOrStdout(), "There is no display, so the machine runs unseen. Ctrl-C switches it off.")
	}
	machine := rig.New(cmd.Context(), config)
	// The user's variables come later, and so beat the slow machine's deadlines.
	for _, variable := range append([]string{"UPRIGHT_DEADLINE_SCALE=" + emulatorDeadlineScale}, os.Environ()...) {
		if config.Image.Test && strings.HasPrefix(variable, "UPRIGHT_") {
			err = errors.Join(err, machine.Set(variable))
		}
	}
	for i, device := range []rig.Device{rig.Keyboard, rig.Tablet, rig.Speaker} {
		err = errors.Join(err, machine.Plug(rig.Port(i+1), rig.Plugged{Device: device}))
	}
	if err == nil {
		err = machine.On()
	}
	if err == nil {
		<-machine.Ended()
	}
	return errors.Join(err, machine.Close())
}
