package cli

import (
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"upright/hwtest/rig"
	"upright/hwtest/scenario"
)

func hwtestCommand() *cobra.Command {
	var o scenario.Options
	var cuts int
	cmd := &cobra.Command{
		Use:   "hwtest IMG [SCENARIO...]",
		Short: "Run the hardware-in-loop scenarios on a test image",
		Long: `Boot a --test image in QEMU and work it from outside, over USB. The image stays unchanged.
With --serial and --power, work a real board that has been flashed with it, erasing that board's books and games.
A scenario is a script file or a built-in one's name. By default all of these run:
  ` + strings.Join(scenario.Names(), "\n  "),
		Example: "  upright image build --test -o test.img && upright hwtest test.img\n" +
			"  upright hwtest upright-pi4-test.img --serial /dev/ttyUSB0 --power ./relay.sh",
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			names := args[1:]
			if cuts > 0 {
				o.Scripts = []scenario.Script{scenario.PowerCuts(cuts, o.Rig.Seed)}
			} else if len(names) == 0 {
				names = scenario.Names()
			}
			for _, name := range names {
				script, err := scenario.Load(name)
				if err != nil {
					return err
				}
				o.Scripts = append(o.Scripts, script)
			}
			if o.Rig.Image, err = rig.Open(cmd.Context(), args[0]); err != nil {
				return err
			}
			defer o.Rig.Image.Close()
			o.Report = cmd.OutOrStdout()
			return scenario.Run(cmd.Context(), o)
		},
	}
	flags := cmd.Flags()
	flags.StringVarP(&o.Rig.Dir, "output", "o", "build/hwtest", "the `folder` for junit.xml, logs and screenshots")
	flags.BoolVar(&o.Rig.KVM, "kvm", false, kvmUsage)
	flags.StringVar(&o.Rig.Serial, "serial", "", "a real board's serial console `device`")
	flags.StringVar(&o.Rig.Power, "power", "", "the shell `command` that switches that board, given on or off")
	flags.IntVarP(&o.Jobs, "jobs", "j", min(runtime.NumCPU(), 4), "how many scenarios to run at once, in QEMU")
	flags.DurationVar(&o.Patience, "patience", scenario.UsualPatience, "how long a check waits; raise it on a busy host")
	flags.IntVar(&cuts, "cuts", 0, "in place of the usual scenarios, cut the power so many times")
	flags.Uint64Var(&o.Rig.Seed, "seed", 0, "decides where power cuts fall, and what they do to the disk")
	cmd.MarkFlagsRequiredTogether("serial", "power")
	return cmd
}
