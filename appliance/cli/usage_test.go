package cli

import (
	"strings"
	"testing"

	"upright/appliance/version"
)

func answer(line string) (string, error) {
	var out strings.Builder
	root := rootCommand()
	root.SetArgs(append([]string{}, strings.Fields(line)...))
	root.SetOut(&out)
	err := root.Execute()
	return out.String(), err
}

func TestAMistypedLineFailsWithTheRightForm(t *testing.T) {
	for line, want := range map[string]string{
		"games install":           "install needs an argument\nUsage: upright games install SRC",
		"games install My Games":  `too many arguments: ["My" "Games"]`,
		"image build pc":          "Usage: upright image build",
		"image run a.img --stuck": "unknown flag: --stuck\nUsage: upright image run IMG",
		"image biuld":             "did you mean build?",
		"games instal x":          "did you mean install?",
		"paly neon-run":           "did you mean play?",
		"zzzzzz":                  "`upright --help` lists them",
	} {
		if _, err := answer(line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
}

func TestHelpAndTheVersionAreNoMistakes(t *testing.T) {
	for line, want := range map[string]string{
		"": "Available Commands", "image": "flash", "help games": "install", "completion bash": "bash completion", "--version": version.String(),
	} {
		if out, err := answer(line); err != nil || !strings.Contains(out, want) {
			t.Errorf("%s: got %q, %v; want %q", line, out, err, want)
		}
	}
}
