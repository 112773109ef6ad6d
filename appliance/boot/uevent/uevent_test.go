package uevent

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestOnlyAnAddedDeviceIsPresent(t *testing.T) {
	for action, want := range map[string]bool{"add": true, "remove": false, "bind": false} {
		d, present := parse(action + "@/devices/x\x00ACTION=" + action + "\x00MODALIAS=of:a=b\x00DEVNAME=input/event3\x00")
		if present != want || d != (Device{Modalias: "of:a=b", Node: "input/event3"}) {
			t.Errorf("%s: got %+v, %v", action, d, present)
		}
	}
}

func TestListPassesOverWhatIsNoDevice(t *testing.T) {
	sys := t.TempDir()
	for _, dir := range []string{"sda4", "queue"} {
		if err := os.Mkdir(filepath.Join(sys, dir), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.WriteFile(filepath.Join(sys, "sda4/uevent"), []byte("DEVNAME=sda4\nPARTN=4\nPARTNAME=books\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	if got := List(sys + "/*"); !slices.Equal(got, []Device{{Node: "sda4", Partition: 4}}) {
		t.Errorf("got %+v", got)
	}
}
