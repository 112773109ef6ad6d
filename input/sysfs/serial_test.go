package sysfs_test

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"upright/appliance/storage"
	"upright/input/sysfs"
)

func TestSerialPortsKeepTheirNamesWhenTheKernelRenumbersThem(t *testing.T) {
	root := t.TempDir()
	class := filepath.Join(root, "sys/class/tty")
	plug := func(socket, tty, product string) {
		const hub = "sys/devices/pci0000:00/0000:01:00.0/usb1"
		face := filepath.Join(hub, socket, socket+":1.0")
		err := storage.WriteTree(root, map[string][]byte{
			hub + "/idVendor": []byte("1d6b\n"), face + "/../idVendor": []byte("1a86\n"), face + "/../product": []byte(product + "\n"),
			face + "/bInterfaceNumber": []byte("00\n"), face + "/tty/" + tty + "/dev": nil,
		})
		if err := errors.Join(err, os.MkdirAll(class, 0o755), os.Symlink(filepath.Join(root, face, "tty", tty), filepath.Join(class, tty))); err != nil {
			t.Fatal(err)
		}
	}
	expect := func(want map[string]string) {
		t.Helper()
		err := sysfs.Root(root).NameSerialPorts()
		links, _ := filepath.Glob(root + "/dev/serial/*/*")
		got := map[string]string{}
		for _, link := range links {
			target, _ := os.Readlink(link)
			got[strings.TrimPrefix(link, root+"/dev/serial/")] = strings.TrimPrefix(target, "../../")
		}
		if err != nil || !maps.Equal(got, want) {
			t.Errorf("got %v, %v; want %v", got, err, want)
		}
	}
	const coins, first, second = "by-id/usb-1a86_USB_Serial-if00-port0", "by-path/0000:01:00.0-usb-1:1.0", "by-path/0000:01:00.0-usb-2:1.0"
	plug("1-1", "ttyUSB0", "USB Serial")
	plug("1-2", "ttyACM0", "../Uno")
	expect(map[string]string{coins: "ttyUSB0", first: "ttyUSB0", "by-id/usb-1a86_.._Uno-if00": "ttyACM0", second: "ttyACM0"})

	if err := os.RemoveAll(class); err != nil {
		t.Fatal(err)
	}
	plug("1-1", "ttyUSB1", "USB Serial")
	expect(map[string]string{coins: "ttyUSB1", first: "ttyUSB1"})

	plug("1-2", "ttyUSB0", "USB Serial")
	expect(map[string]string{first: "ttyUSB1", second: "ttyUSB0"})
}
