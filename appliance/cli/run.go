package cli

import (
	"os"
	"os/exec"
	"time"

	"github.com/spf13/cobra"

	"upright/appliance/config"
	"upright/appliance/core"
	"upright/appliance/storage"
)

// runFlags are what run and play share.
type runFlags struct {
	headless bool
	seed     uint64
}

func (f *runFlags) declare(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.headless, "headless", false, "take JSON commands on standard input and write JSON events, with no screen")
	cmd.Flags().Uint64Var(&f.seed, "seed", 0, "where random numbers start (default 0 when headless, and otherwise the clock)")
}

func (f *runFlags) options(cmd *cobra.Command, data storage.Data) (core.Options, error) {
	o := core.Options{Data: data, Seed: f.seed, Out: cmd.OutOrStdout(), Kiosk: func() *exec.Cmd {
		// This link stays good when the program's file is replaced.
		return &exec.Cmd{Path: "/proc/self/exe", Args: []string{os.Args[0], kioskRole}}
	}}
	if f.headless {
		o.Commands = cmd.InOrStdin()
	} else if !cmd.Flags().Changed("seed") {
		o.Seed = uint64(time.Now().UnixNano())
	}
	var err error
	o.Settings, err = config.Load(data)
	return o, err
}

func runCommand() *cobra.Command {
	var flags runFlags
	cmd := &cobra.Command{
		Use:   "run",
		Short: "Run the cabinet: the menu and its games",
		Long: `Run the cabinet in a window. The arrow keys choose, 1 starts, 5 is a coin, the
mouse is a gun, and Escape leaves a game.`,
		Example: "  UPRIGHT_FREE_PLAY=false upright run",
		Args:    cobra.NoArgs,
		RunE: withData(func(cmd *cobra.Command, data storage.Data, _ []string) error {
			o, err := flags.options(cmd, data)
			if err != nil {
				return err
			}
			if o.Builtin, err = builtinDir(cmd.Context(), data); err != nil {
				return err
			}
			return core.Run(cmd.Context(), o)
		}),
	}
	flags.declare(cmd)
	return cmd
}
