// Package uevent reports the kernel's devices: those present at boot, then
// each as it is plugged in.
package uevent

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// Device is what the kernel says of one device. Any field may be empty.
type Device struct {
	// Modalias is what drivers are matched against.
	Modalias string
	// Node is the device's file, relative to /dev.
	Node string
	// Partition is a partition's number.
	Partition int
}

// parse reads a netlink message or a uevent file, and tells whether the device is present.
func parse(text string) (d Device, present bool) {
	present = true
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == 0 || r == '\n' }) {
		switch key, value, _ := strings.Cut(field, "="); key {
		case "ACTION":
			present = value == "add"
		case "MODALIAS":
			d.Modalias = value
		case "DEVNAME":
			d.Node = value
		case "PARTN":
			d.Partition, _ = strconv.Atoi(value) // The kernel wrote it.
		}
	}
	return d, present
}

// List describes the devices whose sysfs folders match a pattern.
func List(pattern string) []Device {
	dirs, _ := filepath.Glob(pattern) // Patterns are the callers' constants.
	var devices []Device
	for _, dir := range dirs {
		// Not every folder is a device, and a device may go at any time.
		if text, err := os.ReadFile(dir + "/uevent"); err == nil {
			d, _ := parse(string(text))
			devices = append(devices, d)
		}
	}
	return devices
}

// Partitions gives the device file of each partition of a disk, such as sda, by the partition's number.
func Partitions(disk string) map[int]string {
	nodes := map[int]string{}
	for _, d := range List(filepath.Join("/sys/block", disk, disk+"*")) {
		nodes[d.Partition] = filepath.Join("/dev", d.Node)
	}
	return nodes
}

// Watch calls found for every device, now and for as long as the process
// lives. Each call has its own goroutine, and a device may be found twice.
// It calls changed for any other news of a device, such as that it has gone.
func Watch(found, changed func(Device)) error {
	socket, err := unix.Socket(unix.AF_NETLINK, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, unix.NETLINK_KOBJECT_UEVENT)
	if err != nil {
		return fmt.Errorf("opening the uevent socket: %w", err)
	}
	// Listening starts before the scan, so no device falls between the two.
	const kernelGroup = 1
	if err := unix.Bind(socket, &unix.SockaddrNetlink{Family: unix.AF_NETLINK, Groups: kernelGroup}); err != nil {
		return errors.Join(fmt.Errorf("listening for uevents: %w", err), unix.Close(socket))
	}
	go listen(socket, found, changed)
	go scan(found)
	return nil
}

func scan(found func(Device)) {
	// PCI goes first: the disk, the screen and USB all wait behind it.
	for _, pattern := range []string{"/sys/bus/pci/devices/*", "/sys/bus/*/devices/*", "/sys/class/input/*", "/sys/class/sound/*", "/sys/class/watchdog/*", "/sys/class/tty/tty[AU]*"} {
		for _, d := range List(pattern) {
			go found(d)
		}
	}
}

func listen(socket int, found, changed func(Device)) {
	message := make([]byte, 8192)
	for {
		n, err := unix.Read(socket, message)
		switch {
		case err == nil:
			if d, present := parse(string(message[:n])); present {
				go found(d)
			} else {
				go changed(d)
			}
		case errors.Is(err, unix.ENOBUFS):
			scan(found) // The kernel dropped events.
		case !errors.Is(err, unix.EINTR):
			slog.Error("devices plugged in from now on will get no driver", "error", err)
			return
		}
	}
}
