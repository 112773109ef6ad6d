// Package usb finds a cabinet's USB sticks and drives in sysfs, and mounts them.
package usb

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync"

	"golang.org/x/sys/unix"

	"upright/appliance/stick"
	"upright/appliance/storage"
)

// Media is where a cabinet mounts its sticks.
const Media = "/run/media"

// A stranger's file system can run nothing, and its links lead nowhere.
const inert = unix.MS_NOEXEC | unix.MS_NOSUID | unix.MS_NODEV | unix.MS_NOSYMFOLLOW | unix.MS_NOATIME

// Bay is a machine's USB ports.
type Bay struct {
	sys, dev, media string
	// bootDisk is never a stick, though it may be on USB.
	bootDisk string
	load     func(module string)

	scanning sync.Mutex
	// known is by the state of a disk. A nil entry has been seen once.
	known map[string][]device
	// devices holds a device, and mounts a folder, by volume ID.
	devices, mounts sync.Map
}

// Open takes the folder Media, and clears it of what an earlier core left
// mounted. It must come before the kiosk starts, so that shared mounts reach it.
// Load loads a kernel module.
func Open(load func(module string)) (*Bay, error) {
	slot, err := storage.RootPartition()
	if err != nil {
		return nil, fmt.Errorf("finding the boot disk: %w", err)
	}
	b := &Bay{sys: "/sys", dev: "/dev", media: Media, bootDisk: filepath.Dir(slot), load: load}
	return b, b.clear()
}

func (b *Bay) clear() error {
	_ = unix.Unmount(b.media, unix.MNT_DETACH) // at first there is nothing there
	if err := os.MkdirAll(b.media, 0o755); err != nil {
		return err
	}
	if err := unix.Mount("tmpfs", b.media, "tmpfs", inert, "mode=755,size=1m"); err != nil {
		return fmt.Errorf("mounting %s: %w", b.media, err)
	}
	return errors.Join(unix.Mount("", b.media, "", unix.MS_SHARED, ""), os.Mkdir(filepath.Join(b.media, "private"), 0o700))
}

func (b *Bay) device(v stick.Volume) (device, error) {
	if d, ok := b.devices.Load(v.ID); ok {
		return d.(device), nil
	}
	return device{}, stick.ErrGone
}

// Mount implements stick.Bay.
func (b *Bay) Mount(v stick.Volume, shared bool) (string, error) {
	d, err := b.device(v)
	if err != nil {
		return "", err
	}
	dir := filepath.Join(b.media, "private", v.ID)
	if shared {
		dir = filepath.Join(b.media, "shared", v.ID)
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	for _, module := range []string{"nls_cp437", "nls_ascii", "nls_utf8", d.format.driver} { // there is no modprobe for the kernel to call
		b.load(module)
	}
	err = unix.Mount(d.node, dir, d.format.driver, inert|unix.MS_RDONLY, d.format.options)
	if errors.Is(err, unix.ENODEV) && d.format.driver == "ntfs3" { // Debian's Pi kernel has the other driver
		b.load("ntfs")
		err = unix.Mount(d.node, dir, "ntfs", inert|unix.MS_RDONLY, d.format.options)
	}
	if errors.Is(err, unix.EROFS) && d.format.driver == "ext4" { // a locked card whose journal cannot be replayed
		err = unix.Mount(d.node, dir, d.format.driver, inert|unix.MS_RDONLY, "noload")
	}
	if err != nil {
		return "", errors.Join(fmt.Errorf("its %s file system is damaged; have a computer check and repair it (%w)", d.format.name, err), os.Remove(dir))
	}
	b.mounts.Store(v.ID, dir)
	slog.Info("stick", "mounted", dir, "format", d.format.name)
	return dir, nil
}

// Write implements stick.Bay.
func (b *Bay) Write(v stick.Volume, work func() error) error {
	d, err := b.device(v)
	dir, mounted := b.mounts.Load(v.ID)
	if err != nil || !mounted {
		return stick.ErrGone
	}
	remount := func(flags uintptr) error {
		return unix.Mount("", dir.(string), "", unix.MS_REMOUNT|inert|flags, d.format.options)
	}
	if err := remount(0); err != nil {
		return fmt.Errorf("the stick cannot be written: it is locked, or a computer must check it first (%w)", err)
	}
	err = work()
	// Going back to read-only writes all that is waiting, and marks the file system clean.
	if closing := errors.Join(storage.SyncAll(dir.(string)), remount(unix.MS_RDONLY)); closing != nil && err == nil {
		return fmt.Errorf("the stick failed while it was being written (%w)", closing)
	}
	return err
}

// Unmount implements stick.Bay. Files that are open stay readable.
func (b *Bay) Unmount(v stick.Volume) {
	if dir, mounted := b.mounts.LoadAndDelete(v.ID); mounted {
		if err := errors.Join(unix.Unmount(dir.(string), unix.MNT_DETACH), os.Remove(dir.(string))); err != nil {
			slog.Warn("unmounting a stick", "error", err)
		}
		slog.Info("stick", "unmounted", dir)
	}
}
