package boot

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"upright/appliance/boot/layout"
	"upright/appliance/storage"
)

const (
	// repairPatience is how long the watchdogs are fed while disks are checked.
	repairPatience = 30 * time.Minute
	trialDir       = "/run/trial"
)

// mountDisk mounts every partition, and reports whether this boot is an update's trial.
func (s *system) mountDisk() (trial bool, err error) {
	s.load("ext4", "vfat", "nls_cp437", "nls_ascii", "efivarfs")
	// A cabinet plays on without these, though it cannot be updated.
	unmounted := s.machine.MountFAT()
	trial, err = s.machine.OnTrial()
	if err := errors.Join(unmounted, err); err != nil {
		slog.Error("the boot partition is unusable", "error", err)
	}
	if err := s.mountStorage(); err != nil || !trial {
		return false, err
	}
	return true, s.addOverlays()
}

// feedUntil takes over the watchdogs that the initramfs started, and feeds them while the machine comes up.
func (s *system) feedUntil(done <-chan struct{}) {
	s.dogs.AdoptAll()
	for end := time.Now().Add(repairPatience); time.Now().Before(end); {
		s.dogs.Feed()
		select {
		case <-done:
			return
		case <-time.After(time.Second):
		}
	}
}

// mountStorage mounts the writable partitions. Memory stands in for one that
// is past repair: read-only for the books, so that no coin is ever
// acknowledged into it.
func (s *system) mountStorage() error {
	books := make(chan error, 1)
	go func() { books <- s.repair(layout.Books) }()
	err := s.mountRepaired(layout.Data, string(s.data), s.repair(layout.Data))
	if err == nil {
		err = makeFolders(s.data)
	}
	if err != nil {
		slog.Error("the data partition is unusable: games and saves are gone until it is mended", "error", err)
		if err := errors.Join(mountMemory(string(s.data), 0, "mode=755,size=25%"), makeFolders(s.data)); err != nil {
			return err
		}
	}
	if err := s.mountRepaired(layout.Books, s.data.Books(), <-books); err != nil {
		slog.Error("the books partition is unusable: nothing can be recorded", "error", err)
		return mountMemory(s.data.Books(), unix.MS_RDONLY, "mode=700")
	}
	_ = os.Chmod(s.data.Books(), 0o700) // Its maker did so too, and the core reports a disk that takes no writes.
	return nil
}

func makeFolders(data storage.Data) error {
	return errors.Join(
		storage.MakeDir(data.Books()),
		storage.MakeDir(data.Saves()),
		os.Chown(data.Saves(), layout.KioskID, layout.KioskID),
	)
}

func (s *system) mountRepaired(partition, dir string, repair error) error {
	if repair != nil {
		return repair
	}
	return mount(s.machine.Nodes[partition], dir, "ext4", unix.MS_NOATIME, "errors=remount-ro")
}

// repair makes the safe repairs, then all of them: there is no one to ask.
func (s *system) repair(partition string) error {
	const uncorrected = 4 // Lower statuses of e2fsck mean sound, or mended.
	for _, mode := range []string{"-p", "-fy"} {
		status, err := s.children.run("/usr/sbin/e2fsck", mode, s.machine.Nodes[partition])
		if err != nil || status.Exited() && status.ExitStatus() < uncorrected {
			return err
		}
	}
	return fmt.Errorf("e2fsck could not mend the partition %s", partition)
}

// addOverlays sends every write to the data and the books into memory.
func (s *system) addOverlays() error {
	s.load("overlay")
	if err := mountMemory(trialDir, 0, "mode=700,size=25%"); err != nil {
		return err
	}
	// The first overlay hides the books, so they are reached through another name.
	realBooks := filepath.Join(trialDir, "real-books")
	if err := mount(s.data.Books(), realBooks, "", unix.MS_BIND, ""); err != nil {
		return err
	}
	for _, o := range []struct {
		lower, dir string
		mode       os.FileMode
	}{{string(s.data), string(s.data), 0o755}, {realBooks, s.data.Books(), 0o700}} {
		upper := filepath.Join(trialDir, filepath.Base(o.dir))
		options := fmt.Sprintf("lowerdir=%s,upperdir=%s,workdir=%[2]s-work", o.lower, upper)
		if err := errors.Join(os.Mkdir(upper, o.mode), os.Mkdir(upper+"-work", 0o700), mount("overlay", o.dir, "overlay", 0, options)); err != nil {
			return err
		}
	}
	return nil
}

func (s *system) dropOverlays() error {
	for _, dir := range []string{s.data.Books(), string(s.data), trialDir} {
		if err := unix.Unmount(dir, unix.MNT_DETACH); err != nil {
			return fmt.Errorf("unmounting %s: %w", dir, err)
		}
	}
	return nil
}

// growData makes the data fill the disk. Each step survives a power cut, and the next boot takes up the rest.
func (s *system) growData() {
	size, err := s.machine.GrowData()
	if err == nil {
		err = growFileSystem(string(s.data), size)
	}
	if err != nil {
		slog.Error("the data partition cannot grow", "error", err)
		return
	}
	slog.Info("data", "mebibytes", size>>20)
}

// growFileSystem has the kernel do it, through the journal.
func growFileSystem(dir string, size int64) error {
	const resize, blockSize = 0x40086610, 4096 // EXT4_IOC_RESIZE_FS, in linux/ext4.h
	f, err := os.Open(dir)
	if err != nil {
		return err
	}
	defer f.Close()
	blocks := uint64(size / blockSize)
	if _, _, errno := unix.Syscall(unix.SYS_IOCTL, f.Fd(), resize, uintptr(unsafe.Pointer(&blocks))); errno != 0 {
		return errno
	}
	return nil
}
