package serialport_test

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"upright/appliance/hardware/serialport"
	"upright/hwtest/sim/serialsim"
)

func plugIn(t *testing.T) string {
	sim, err := serialsim.NewScoreboard(filepath.Join(t.TempDir(), "tty"), nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = sim.Unplug() })
	return sim.Port()
}

func TestTheBootloaderSpeedIsRefused(t *testing.T) {
	if _, err := serialport.Open(plugIn(t), 1200); err == nil || !strings.Contains(err.Error(), "bootloader") {
		t.Error(err)
	}
}

func TestAnOpenPortIsSharedWithNeitherDriversNorChildren(t *testing.T) {
	path := plugIn(t)
	port, err := serialport.Open(path, 19200)
	if err != nil {
		t.Fatal(err)
	}
	defer port.Close()
	if _, err := serialport.Open(path, 9600); err == nil {
		t.Error("it opened twice")
	}
	tty, err := filepath.EvalSymlinks(path)
	if err != nil {
		t.Fatal(err)
	}
	if held, err := exec.Command("ls", "-l", "/proc/self/fd").Output(); err != nil || bytes.Contains(held, []byte(tty+"\n")) {
		t.Errorf("a child holds %s: %v", held, err)
	}
}
