package doctor

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"upright/appliance/storage"
	"upright/hwtest/sim/controls"
	"upright/hwtest/sim/plugboard"
)

func TestItSaysWhatIsThereWhatIsMissingAndWhatToDo(t *testing.T) {
	t.Setenv("UPRIGHT_BEZEL_PORT", "/dev/no-such-port")
	root, data := t.TempDir(), t.TempDir()
	plugs, err := plugboard.New(root)
	for port, name := range []string{"sinden", "ipac"} {
		model, _ := controls.Lookup(name, fmt.Sprint(port), 1)
		if err == nil {
			_, err = plugs.Plug(model)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	report := fmt.Sprint(Examine(storage.Data(data), root, plugs.Connect))
	for _, want := range []string{
		"ok gun Unknown SindenLightgun", "PROBLEM sinden the vendor's software is not installed Install",
		"Coin 1 is ignored", "PROBLEM scoreboard /dev/no-such-port: no such file or directory Check", "ok ffmpeg",
	} {
		if !strings.Contains(report, want) {
			t.Errorf("%q is not in %s", want, report)
		}
	}
	if written, err := os.ReadDir(data); err != nil || len(written) > 0 {
		t.Errorf("it wrote %v (%v)", written, err)
	}
}
