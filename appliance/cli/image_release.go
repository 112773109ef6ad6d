package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"upright/image/board"
	"upright/image/build"
	"upright/image/downloads"
)

// nameVersion asks git once, so that every file of a release has the same name for it.
func nameVersion(cmd *cobra.Command, version *string) error {
	checkout, err := build.Checkout(cmd.Context())
	if err == nil {
		*version = cmp.Or(*version, build.Version(cmd.Context(), checkout))
	}
	return err
}

func imageReleaseCommand() *cobra.Command {
	var f buildFlags
	var dir, address string
	cmd := &cobra.Command{
		Use:   "release",
		Short: "Build every download, with checksums and a list for Raspberry Pi Imager",
		Long: `Build each board's image and update, and the desktop package.
With --kernel raspberrypi, each Pi also gets an image with that kernel.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := nameVersion(cmd, &f.Version); err != nil {
				return err
			}
			var builds []build.Options
			for _, name := range board.Names() {
				o, err := f.options(cmd, name, board.DefaultKernel)
				if builds = append(builds, o); err == nil && f.kernel != board.DefaultKernel && len(o.Board.Kernels) > 0 {
					o, err = f.options(cmd, name, f.kernel)
					builds = append(builds, o)
				}
				if err != nil {
					return err
				}
			}
			err := downloads.Make(cmd.Context(), builds, dir, address)
			if err == nil {
				fmt.Fprintf(cmd.OutOrStdout(), "Version %s is in %s\n", f.Version, dir)
			}
			return err
		},
	}
	f.add(cmd)
	cmd.Flags().StringVarP(&dir, "output", "o", "build/release", "the `folder` to fill")
	cmd.Flags().StringVar(&address, "url", "", "where that folder will be published, for the Imager list")
	return cmd
}

func imageDebCommand() *cobra.Command {
	var dir, version string
	cmd := &cobra.Command{
		Use:   "deb",
		Short: "Package the desktop build for Debian",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := nameVersion(cmd, &version); err != nil {
				return err
			}
			file, err := downloads.Deb(cmd.Context(), version, dir)
			if err == nil {
				fmt.Fprintln(cmd.OutOrStdout(), "Wrote", file)
			}
			return err
		},
	}
	cmd.Flags().StringVarP(&dir, "output", "o", ".", "the `folder` to write it to")
	cmd.Flags().StringVar(&version, "version", "", versionUsage)
	return cmd
}
