package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

// explainMistakes has a command, and all below it, answer a mistyped line with the right form.
func explainMistakes(cmd *cobra.Command) {
	cmd.SetFlagErrorFunc(withUsage)
	if count := cmd.Args; count != nil {
		cmd.Args = func(cmd *cobra.Command, args []string) error {
			switch {
			case count(cmd, args) == nil:
				return nil
			case len(args) == 0:
				return withUsage(cmd, fmt.Errorf("%s needs an argument", cmd.Name()))
			}
			return withUsage(cmd, fmt.Errorf("too many arguments: %q", args))
		}
	}
	if cmd.HasSubCommands() {
		// Left to itself, cobra answers an unknown name in a group with help and success.
		cmd.Args, cmd.SuggestionsMinimumDistance = unknownCommand, 2
		cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	}
	for _, child := range cmd.Commands() {
		explainMistakes(child)
	}
}

func withUsage(cmd *cobra.Command, mistake error) error {
	return fmt.Errorf("%w\nUsage: %s\n`%s --help` says more.", mistake, cmd.UseLine(), cmd.CommandPath()) //nolint:staticcheck,revive // it is never wrapped
}

func unknownCommand(group *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	advice := fmt.Sprintf("`%s --help` lists them", group.CommandPath())
	if near := group.SuggestionsFor(args[0]); len(near) > 0 {
		advice = "did you mean " + strings.Join(near, " or ") + "?"
	}
	return fmt.Errorf("there is no command %q; %s", args[0], advice)
}
