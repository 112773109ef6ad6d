package cli

import (
	"bufio"
	"errors"
	"log/slog"
	"os/exec"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"upright/appliance/config"
	"upright/appliance/core"
	"upright/appliance/settings"
	"upright/appliance/stick"
	"upright/appliance/storage"
	"upright/games/library"
	"upright/hwtest/sim/desk"
	"upright/service/backup"
)

// runFlags are what run and play share.
type runFlags struct {
	headless bool
	seed     uint64
	simulate []string
}

func (f *runFlags) declare(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.headless, "headless", false, "take JSON commands on standard input and write JSON events, with no screen")
	cmd.Flags().Uint64Var(&f.seed, "seed", 0, "where random numbers start (default 0 when headless, and otherwise the clock)")
	cmd.Flags().StringSliceVar(&f.simulate, "simulate", nil, "plug in simulated `DEVICES`, worked by lines on standard input: "+strings.Join(desk.Names(), ", "))
}

// run runs the core, with any simulators around it.
func (f *runFlags) run(cmd *cobra.Command, o core.Options) error {
	if f.simulate == nil {
		return core.Run(cmd.Context(), o)
	}
	simulators, err := desk.Start(f.simulate, func(device, words string) { slog.Info("simulator", "device", device, "says", words) })
	if err != nil {
		return err
	}
	if board := simulators.Board; board != nil {
		o.Clocks, o.Bay, o.Appliance.Updater = &board.Clock, &board.Sticks, board.Updater(o.Data)
	}
	if o.Simulators = simulators; !f.headless {
		go func() {
			for lines := bufio.NewScanner(cmd.InOrStdin()); lines.Scan(); {
				if err := simulators.Do(lines.Text()); err != nil {
					slog.Error("simulator", "error", err)
				}
			}
		}()
	}
	return errors.Join(core.Run(cmd.Context(), o), simulators.Close())
}

func (f *runFlags) options(cmd *cobra.Command, data storage.Data) (core.Options, error) {
	o := core.Options{Data: data, Seed: f.seed, Out: cmd.OutOrStdout(), Kiosk: func() *exec.Cmd { return again(kioskRole) }}
	if f.headless {
		o.Commands = cmd.InOrStdin()
	} else if !cmd.Flags().Changed("seed") {
		o.Seed = uint64(time.Now().UnixNano())
	}
	err := backup.Finish(data)
	if err != nil {
		return o, err
	}
	o.Config, err = config.Open(data)
	return o, err
}

func runCommand() *cobra.Command {
	var flags runFlags
	cmd := &cobra.Command{
		Use:   "run",
		Short: "Run the cabinet: the menu and its games",
		Long: `Run the cabinet in a window. The arrow keys choose, 1 starts, 5 is a coin, the
mouse is a gun, Escape leaves a game, and F2 opens the service menu.`,
		Example: "  UPRIGHT_FREE_PLAY=false upright run",
		Args:    cobra.NoArgs,
		RunE: withData(func(cmd *cobra.Command, data storage.Data, _ []string) error {
			for {
				o, err := flags.options(cmd, data)
				if err != nil {
					return err
				}
				if o.Builtin, err = builtinDir(cmd.Context(), data); err != nil {
					return err
				}
				o.Bay = stick.Folder(o.Config.Settings().Install.Stick)
				o.Installer = func(s settings.Settings) library.Installer { return desktopInstaller(data, s) }
				if err := flags.run(cmd, o); !errors.Is(err, core.ErrRestart) {
					return err
				} else if flags.headless { // its script knows nothing of a new cabinet
					return backup.Finish(data)
				}
			}
		}),
	}
	flags.declare(cmd)
	return cmd
}
