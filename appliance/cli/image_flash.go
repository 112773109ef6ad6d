package cli

import (
	"bufio"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"upright/image/flash"
)

func imageFlashCommand() *cobra.Command {
	var confirmed bool
	cmd := &cobra.Command{
		Use:   "flash [IMG [DEV]]",
		Short: "Write an image to a card or disk, and read it back",
		Long: `Write an image to a whole card or disk, erasing it. With no DEV, list the removable ones.
This computer's own disk is refused, and so is any that is mounted.`,
		Example: "  upright image flash\n  sudo upright image flash upright-pi4.img.xz /dev/sdb",
		Args:    cobra.MaximumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 2 {
				return flashImage(cmd, args[0], args[1], confirmed)
			}
			err := listRemovable(cmd)
			if err == nil && len(args) == 1 {
				err = errors.New("name the device after the image")
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&confirmed, "yes", false, "do not ask first")
	return cmd
}

func listRemovable(cmd *cobra.Command) error {
	devices, err := flash.Removable(cmd.Context())
	if err == nil && len(devices) == 0 {
		fmt.Fprintln(cmd.OutOrStdout(), "No card or USB disk is plugged in.")
	}
	for _, d := range devices {
		if refusal := d.Refusal(0); refusal != nil {
			fmt.Fprintln(cmd.OutOrStdout(), refusal)
		} else {
			fmt.Fprintln(cmd.OutOrStdout(), d)
		}
	}
	return err
}

func flashImage(cmd *cobra.Command, file, path string, confirmed bool) error {
	image, err := flash.Open(cmd.Context(), file)
	if err != nil {
		return err
	}
	defer image.Close()
	device, err := flash.Lookup(cmd.Context(), path)
	if err != nil {
		return err
	}
	if err := device.Refusal(image.Size); err != nil {
		return err
	}
	if name := filepath.Base(device.Path); !confirmed {
		fmt.Fprintf(cmd.OutOrStdout(), "This erases everything on %v. Type %s to go on: ", device, name)
		if answer := ask(cmd); answer != name && answer != device.Path {
			return errors.New("nothing was written")
		}
	}
	bar := progressbar.NewOptions64(2*image.Size, progressbar.OptionSetWriter(cmd.ErrOrStderr()), progressbar.OptionSetDescription("Writing"),
		progressbar.OptionSetPredictTime(true), progressbar.OptionThrottle(time.Second), progressbar.OptionClearOnFinish())
	err = image.Write(cmd.Context(), device.Path, func(done int64) {
		if done > image.Size {
			bar.Describe("Reading back")
		}
		_ = bar.Set64(done) // The card matters, and not its bar.
	})
	if err == nil {
		fmt.Fprintf(cmd.OutOrStdout(), "%v is written and checked, and can be removed.\n", device)
	}
	return err
}

// ask gives a line of input, or nothing on Ctrl-C.
func ask(cmd *cobra.Command) string {
	answer := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(cmd.InOrStdin()).ReadString('\n') // No answer is no.
		answer <- strings.TrimSpace(line)
	}()
	select {
	case line := <-answer:
		return line
	case <-cmd.Context().Done():
		return ""
	}
}
