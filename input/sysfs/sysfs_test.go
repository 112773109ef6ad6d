package sysfs_test

import (
	"math/bits"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/holoplot/go-evdev"

	"upright/hwtest/sim/controls"
	"upright/hwtest/sim/plugboard"
	"upright/input/node"
	"upright/input/sysfs"
)

func TestBitmapsAreWordsWithTheHighestFirst(t *testing.T) {
	if bits.UintSize != 64 {
		t.Skip("the text is a 64-bit kernel's")
	}
	got, err := sysfs.ParseBitmap("70000 0 0 0 6\n")
	if want := []evdev.EvCode{evdev.KEY_ESC, evdev.KEY_1, evdev.BTN_LEFT, evdev.BTN_RIGHT, evdev.BTN_MIDDLE}; !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func plug(t *testing.T, name string, ports ...string) sysfs.Root {
	root := t.TempDir()
	board, err := plugboard.New(root)
	for _, port := range ports {
		var model controls.Model
		if model, err = controls.Lookup(name, port, 1); err == nil {
			_, err = board.Plug(model)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return sysfs.Root(root)
}

func TestEachSindenHasItsOwnSerialPortAndCamera(t *testing.T) {
	root := plug(t, "sinden", "1", "11")
	nodes := root.Nodes()
	var got []string
	for _, n := range nodes {
		got = append(got, n.Port+" "+filepath.Base(n.Siblings.SerialPort)+" "+filepath.Base(n.Siblings.Camera))
	}
	if want := []string{"1 ttyACM3 video1", "1 ttyACM3 video1", "11 ttyACM8 video6", "11 ttyACM8 video6"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if nodes[0].Role() != node.Keys || nodes[1].Role() != node.Pointer || nodes[1].Model() != "16c0:0f01" {
		t.Errorf("got %+v", nodes[:2])
	}
}

func TestRadioPadsOnOneAdapterAreToldApart(t *testing.T) {
	root := plug(t, "xin-mo", "1")
	folders, _ := filepath.Glob(string(root) + "/sys/devices/*/*/usb1/*/*/input/input*")
	for i, folder := range folders {
		for name, text := range map[string]string{"id/bustype": "0005\n", "phys": "adapter\n", "uniq": []string{"aa\n", "bb\n"}[i]} {
			if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
	if nodes := root.Nodes(); nodes[0].Port != "adapter/aa" || nodes[1].Port != "adapter/bb" || nodes[1].Serial != "bb" {
		t.Errorf("got %+v", nodes)
	}
}

func FuzzBitmap(f *testing.F) {
	f.Add("1f0000 0 0 0 fffffffffffffffe")
	f.Fuzz(func(t *testing.T, text string) {
		codes, _ := sysfs.ParseBitmap(text)
		if !slices.IsSorted(codes) || len(codes) > 0 && codes[len(codes)-1] > evdev.KEY_MAX {
			t.Errorf("got %v", codes)
		}
	})
}
