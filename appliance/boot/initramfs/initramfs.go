// Package initramfs is the first stage of boot: it finds the root slot,
// mounts it and hands over to the cabinet.
package initramfs

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"upright/appliance/boot/layout"
	"upright/appliance/boot/modules"
	"upright/appliance/boot/uevent"
)

const (
	newRoot = "/root"
	// diskPatience covers a slow USB disk, on an emulator too.
	diskPatience = 2 * time.Minute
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
	guid, err := rootGUID(string(cmdline))
	if err != nil {
		return err
	}
	loader, err := modules.NewLoader(string(cmdline))
	if err != nil {
		return err
	}
	if err := uevent.Watch(func(d uevent.Device) { loader.Load(d.Modalias) }); err != nil {
		return err
	}
	loader.Load("squashfs")
	slot, err := awaitPartition(guid)
	if err != nil {
		return err
	}
	if err := mount(slot, newRoot, "squashfs", unix.MS_RDONLY|unix.MS_NOSUID|unix.MS_NODEV); err != nil {
		return err
	}
	loader.Freeze()
	return switchRoot()
}

func rootGUID(cmdline string) (string, error) {
	for word := range strings.FieldsSeq(cmdline) {
		if guid, found := strings.CutPrefix(word, layout.RootParameter); found {
			return strings.ToLower(guid), nil
		}
	}
	return "", fmt.Errorf("the kernel's command line has no %s", layout.RootParameter)
}

// awaitPartition goes by GUID, since another disk may hold an older image with the same names.
func awaitPartition(guid string) (node string, err error) {
	for end := time.Now().Add(diskPatience); time.Now().Before(end); time.Sleep(20 * time.Millisecond) {
		for _, disk := range uevent.List("/sys/block/*") {
			if node := partitionOf(disk.Node, guid); node != "" {
				return node, nil
			}
		}
	}
	return "", fmt.Errorf("no disk has the partition %s", guid)
}

func partitionOf(disk, guid string) (node string) {
	f, err := os.Open(filepath.Join("/dev", disk))
	if err != nil {
		return ""
	}
	defer f.Close()
	table, _ := layout.Partitions(f) // A disk with no table is someone else's.
	for _, entry := range table {
		if entry.GUID != guid {
			continue
		}
		for _, d := range uevent.List(filepath.Join("/sys/block", disk, disk+"*")) {
			if d.PartitionNumber == strconv.Itoa(entry.Number) {
				return filepath.Join("/dev", d.Node)
			}
		}
	}
	return ""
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
