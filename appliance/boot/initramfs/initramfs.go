// Package initramfs is the first stage of boot: it finds the root slot,
// mounts it and hands over to the cabinet.
package initramfs

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"upright/appliance/boot/layout"
	"upright/appliance/boot/modules"
	"upright/appliance/boot/slots"
	"upright/appliance/boot/uevent"
	"upright/appliance/boot/watchdog"
)

const (
	newRoot = "/root"
	// diskPatience covers a slow USB disk, on an emulator too.
	diskPatience = 40 * time.Second
)

var kernelMounts = []struct {
	dir, kind string
	flags     uintptr
}{
	{"/dev", "devtmpfs", unix.MS_NOSUID},
	{"/proc", "proc", unix.MS_NOSUID | unix.MS_NODEV | unix.MS_NOEXEC},
	{"/sys", "sysfs", unix.MS_NOSUID | unix.MS_NODEV | unix.MS_NOEXEC},
}

// Run returns only if the boot has failed.
func Run() error {
	if os.Getpid() != 1 {
		return errors.New("this program is a cabinet's first process, and runs as nothing else")
	}
	for _, m := range kernelMounts {
		if err := mount(m.kind, m.dir, m.kind, m.flags); err != nil {
			return err
		}
	}
	cmdline, err := os.ReadFile("/proc/cmdline")
	if err != nil {
		return err
	}
	loader, err := modules.NewLoader(string(cmdline))
	if err != nil {
		return err
	}
	// The watchdogs start here, so that a root which hangs is reset.
	var dogs watchdog.Pack
	if err := uevent.Watch(func(d uevent.Device) {
		loader.Load(d.Modalias)
		dogs.Adopt(d.Node)
	}, func(uevent.Device) {}); err != nil {
		return err
	}
	loader.Load("softdog")
	loader.Load("squashfs")
	slot, err := findRoot(string(cmdline))
	if err != nil {
		return err
	}
	if err := mount(slot, newRoot, "squashfs", unix.MS_RDONLY|unix.MS_NOSUID|unix.MS_NODEV); err != nil {
		return err
	}
	loader.Freeze()
	dogs.AdoptAll()
	return switchRoot()
}

func parameter(cmdline, prefix string) string {
	for word := range strings.FieldsSeq(cmdline) {
		if value, found := strings.CutPrefix(word, prefix); found {
			return value
		}
	}
	return ""
}

// findRoot gives the device file of the slot to boot.
func findRoot(cmdline string) (string, error) {
	nodes, err := awaitDisk(parameter(cmdline, layout.DiskParameter))
	if err != nil {
		return "", err
	}
	slot := slots.Slot(parameter(cmdline, layout.SlotParameter))
	if slot == "" {
		slot, err = slots.Choose(nodes[layout.Slots])
	}
	return nodes[string(slot)], err
}

func awaitDisk(guid string) (nodes map[string]string, err error) {
	for end := time.Now().Add(diskPatience); time.Now().Before(end); time.Sleep(20 * time.Millisecond) {
		for _, disk := range uevent.List("/sys/block/*") {
			if nodes, err := slots.Find(disk.Node, guid); err == nil { // Any other is someone else's, or not ready.
				return nodes, nil
			}
		}
	}
	return nil, fmt.Errorf("no disk has the partition %q", guid)
}

func switchRoot() error {
	for _, m := range kernelMounts {
		if err := mount(m.dir, newRoot+m.dir, "", unix.MS_MOVE); err != nil {
			return err
		}
	}
	if err := os.Chdir(newRoot); err != nil {
		return err
	}
	if err := mount(".", "/", "", unix.MS_MOVE); err != nil {
		return err
	}
	if err := unix.Chroot("."); err != nil {
		return fmt.Errorf("entering the root: %w", err)
	}
	return fmt.Errorf("starting %s: %w", layout.Cabinet, unix.Exec(layout.Cabinet, []string{layout.Cabinet}, os.Environ()))
}

func mount(source, dir, kind string, flags uintptr) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	if err := unix.Mount(source, dir, kind, flags, ""); err != nil {
		return fmt.Errorf("mounting %s on %s: %w", source, dir, err)
	}
	return nil
}
