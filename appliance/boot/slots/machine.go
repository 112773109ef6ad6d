package slots

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"unsafe"

	"golang.org/x/sys/unix"

	"upright/appliance/boot/layout"
	"upright/appliance/release"
	"upright/appliance/storage"
)

const efiVariables = "/sys/firmware/efi/efivars"

// Machine is the running cabinet's disk.
type Machine struct {
	Running Slot
	// Disk is the whole disk's device file, and Nodes has each partition's, by name.
	Disk  string
	Nodes map[string]string

	loader
	// firmwareDir is where the partition that holds the kernels is mounted.
	firmwareDir string
	restart     string
}

// Open finds the disk that the root is on.
func Open(kind release.Loader) (*Machine, error) {
	slot, err := storage.RootPartition()
	if err != nil {
		return nil, err
	}
	disk := filepath.Base(filepath.Dir(slot))
	nodes, err := Find(disk, "")
	if err != nil {
		return nil, err
	}
	m := &Machine{Running: A, Disk: "/dev/" + disk, Nodes: nodes, firmwareDir: layout.BootDir}
	m.Nodes[layout.Boot] = cmp.Or(m.Nodes[layout.Boot], m.Nodes[layout.TestBoot])
	if m.Nodes[layout.SlotB] == "/dev/"+filepath.Base(slot) {
		m.Running = B
	}
	switch kind {
	case release.UEFI:
		m.loader, m.firmwareDir = uefi{layout.EFIDir + "/loader/loader.conf", efiVariables}, layout.EFIDir
	case release.Tryboot:
		m.loader = tryboot{layout.BootDir + "/config.txt"}
	default:
		m.loader = rootOnly{m.Nodes[layout.Slots]}
	}
	return m, nil
}

// MountFAT mounts the FAT partitions read-only, for root alone: a settings file may hold a PIN.
func (m *Machine) MountFAT() error {
	err := m.mountFAT(layout.BootDir, unix.MS_RDONLY)
	if m.firmwareDir != layout.BootDir {
		err = errors.Join(err, m.mountFAT(m.firmwareDir, unix.MS_RDONLY))
	}
	return err
}

func (m *Machine) mountFAT(dir string, flags uintptr) error {
	const always = unix.MS_NOSUID | unix.MS_NODEV | unix.MS_NOEXEC | unix.MS_NOATIME
	if err := unix.Mount(m.Nodes[filepath.Base(dir)], dir, "vfat", always|flags, "umask=077"); err != nil {
		return fmt.Errorf("mounting %s: %w", dir, err)
	}
	return nil
}

// writable lets change write to the firmware's partition.
func (m *Machine) writable(change func() error) error {
	if _, shared := m.loader.(rootOnly); shared {
		return change()
	}
	_ = unix.Unmount(m.firmwareDir, 0) // If it is still mounted, the next step fails.
	err := m.mountFAT(m.firmwareDir, 0)
	if err == nil {
		err = errors.Join(change(), unix.Unmount(m.firmwareDir, 0))
	}
	return errors.Join(err, m.mountFAT(m.firmwareDir, unix.MS_RDONLY))
}

// OnTrial reports whether a reset would boot the other slot. The Slots partition
// copies the firmware's choice, for a system so broken that it cannot read FAT.
func (m *Machine) OnTrial() (bool, error) {
	spare := rootOnly{m.Nodes[layout.Slots]}
	copied, spareErr := spare.kept()
	kept, err := m.kept()
	if err != nil {
		return spareErr == nil && copied != m.Running, err
	}
	if copied != kept {
		err = spare.keep(kept)
	}
	return kept != m.Running, err
}

// Keep makes the running slot the one that boots.
func (m *Machine) Keep() error {
	if err := m.writable(func() error { return m.keep(m.Running) }); err != nil {
		return err
	}
	if trial, err := m.OnTrial(); trial {
		return errors.Join(errors.New("the choice of slot was not stored"), err)
	}
	return nil
}

// Idle gives the slot that an update may overwrite, its device file, and the value of layout.DiskParameter.
func (m *Machine) Idle() (slot, node, disk string, err error) {
	if trial, err := m.OnTrial(); err != nil || trial {
		return "", "", "", cmp.Or(err, errors.New("the running system is still on trial"))
	}
	f, err := os.Open(m.Disk)
	if err != nil {
		return "", "", "", err
	}
	defer f.Close()
	table, err := layout.Partitions(f)
	own, _ := layout.Find(table, layout.Slots)
	slot = string(m.Running.Other())
	return slot, m.Nodes[slot], own.GUID, err
}

// WriteFirmware gives write the folder of the firmware's partition, and then
// gives check what the disk really holds.
func (m *Machine) WriteFirmware(write func(dir string) error, check func(fs.FS) error) error {
	// FAT has no journal, so an earlier update may have been cut off with its tables half written.
	_ = unix.Unmount(m.firmwareDir, 0) // The check refuses a partition that is still mounted.
	fsck := exec.Command("/usr/sbin/fsck.fat", "-a", m.Nodes[filepath.Base(m.firmwareDir)])
	const mended = 1
	if err := fsck.Run(); err != nil && fsck.ProcessState.ExitCode() != mended {
		return errors.Join(fmt.Errorf("checking the boot partition: %w", err), m.mountFAT(m.firmwareDir, unix.MS_RDONLY))
	}
	err := m.writable(func() error {
		salvage, err := filepath.Glob(m.firmwareDir + "/FSCK*.REC")
		for _, file := range salvage {
			err = errors.Join(err, os.Remove(file))
		}
		return errors.Join(err, write(m.firmwareDir))
	})
	if err != nil {
		return err
	}
	return check(os.DirFS(m.firmwareDir))
}

// Try makes the next Restart boot the idle slot, once.
func (m *Machine) Try() error {
	if _, ok := m.loader.(uefi); ok {
		if err := unix.Mount("efivarfs", efiVariables, "efivarfs", unix.MS_NOSUID|unix.MS_NODEV|unix.MS_NOEXEC, ""); err != nil {
			return fmt.Errorf("reaching the firmware's variables: %w", err)
		}
		defer unix.Unmount(efiVariables, 0) //nolint:errcheck // A restart follows.
	}
	return m.writable(func() (err error) {
		m.restart, err = m.try(m.Running.Other())
		return err
	})
}

// Restart resets the machine. It returns only on failure.
func (m *Machine) Restart() error {
	unix.Sync()
	words, err := unix.BytePtrFromString(m.restart)
	if err != nil {
		return err
	}
	_, _, errno := unix.Syscall6(unix.SYS_REBOOT, unix.LINUX_REBOOT_MAGIC1, unix.LINUX_REBOOT_MAGIC2,
		unix.LINUX_REBOOT_CMD_RESTART2, uintptr(unsafe.Pointer(words)), 0, 0)
	return fmt.Errorf("restarting: %w", errno)
}
