package devicetree

import (
	"bytes"
	"os/exec"
	"strings"
	"testing"

	"upright/appliance/storage"
)

const older = `/dts-v1/; / { model = "older"; soc {
	pins@100 { compatible = "c0-pinctrl"; reg = <0x100 0x30>; phandle = <1>; };
	gpio@200 { widths = <17 6>; pinctrl-0 = <1>; };
}; };`

// run has the device tree compiler's own tools do something.
func run(t testing.TB, dir string, input []byte, command ...string) []byte {
	t.Helper()
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir, cmd.Stdin = dir, bytes.NewReader(input)
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s, from the package device-tree-compiler: %v", command, err)
	}
	return out
}

func compile(t testing.TB, changes ...string) []byte {
	return run(t, "", []byte(strings.NewReplacer(changes...).Replace(older)), "dtc", "-O", "dtb")
}

func TestTheOverlayTurnsOneTreeIntoTheOther(t *testing.T) {
	changes := []string{"c0-", "d0-", "0x30", "0x20", "<17 6>;", `<15 6>; names = "a", "bc"; flag;`}
	overlay, err := Overlay(compile(t), compile(t, append(changes, "older", "newer")...))
	dir := t.TempDir()
	if err != nil || storage.WriteTree(dir, map[string][]byte{"base": compile(t), "overlay": overlay}) != nil {
		t.Fatal(err)
	}
	run(t, dir, nil, "fdtoverlay", "-i", "base", "-o", "merged", "overlay")
	got, want := run(t, dir, nil, "dtc", "--sort", "-I", "dtb", "-O", "dts", "merged"), run(t, "", compile(t, changes...), "dtc", "--sort", "-I", "dtb", "-O", "dts")
	if !bytes.Equal(got, want) {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestWhatAnOverlayCannotDoIsRefused(t *testing.T) {
	for cause, to := range map[string][]byte{
		"different nodes":   compile(t, "gpio@200", "gpio@300"),
		"remove widths":     compile(t, "widths = <17 6>;", ""),
		"number /soc/pins":  compile(t, "<1>", "<2>"),
		"not a device tree": compile(t)[:100],
	} {
		if _, err := Overlay(compile(t), to); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
}

func FuzzOverlay(f *testing.F) {
	base := compile(f)
	f.Add(compile(f, "c0-", "d0-"))
	f.Fuzz(func(t *testing.T, to []byte) {
		if overlay, err := Overlay(base, to); err == nil {
			if _, err := parse(overlay); err != nil {
				t.Error(err)
			}
		}
	})
}
