package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"upright/hwtest/rig"
	"upright/hwtest/scenario"
)

func hwtestCommand() *cobra.Command {
	var o scenario.Options
	cmd := &cobra.Command{
		Use:   "hwtest IMG [SCENARIO...]",
		Short: "Run the hardware-in-loop scenarios on a test image",
		Long: `Boot a --test image in QEMU and work it from outside, over USB. The image stays unchanged.
A scenario is a script file or a built-in one's name. By default all of these run:
  ` + strings.Join(scenario.Names(), "\n  "),
		Example: "  upright image build --test -o test.img && upright hwtest test.img",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			names := args[1:]
			if len(names) == 0 {
				names = scenario.Names()
			}
			for _, name := range names {
				script, err := scenario.Load(name)
				if err != nil {
					return err
				}
				o.Scripts = append(o.Scripts, script)
			}
			if o.Image, err = rig.Open(cmd.Context(), args[0]); err != nil {
				return err
			}
			defer o.Image.Close()
			o.Report = cmd.OutOrStdout()
			return scenario.Run(cmd.Context(), o)
		},
	}
	cmd.Flags().StringVarP(&o.Dir, "output", "o", "build/hwtest", "the `folder` for logs and screenshots")
	cmd.Flags().BoolVar(&o.KVM, "kvm", false, kvmUsage)
	return cmd
}
