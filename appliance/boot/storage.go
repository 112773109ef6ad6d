package boot

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"

	"upright/appliance/boot/layout"
	"upright/appliance/boot/uevent"
	"upright/appliance/storage"
)

// mountStorage mounts the writable partitions. Memory stands in for one that
// is past repair: read-only for the books, so that no coin is ever
// acknowledged into it.
func mountStorage(children *reaper, data storage.Data) error {
	partitions, err := bootDisk()
	if err != nil {
		return err
	}
	if err := mountData(children, partitions[layout.Data], data); err != nil {
		slog.Error("the data partition is unusable: games and saves are gone until it is mended", "error", err)
		if err := errors.Join(mountMemory(string(data), 0, "mode=755,size=25%"), makeFolders(data)); err != nil {
			return err
		}
	}
	if err := mountChecked(children, partitions[layout.Books], data.Books()); err != nil {
		slog.Error("the books partition is unusable: nothing can be recorded", "error", err)
		return mountMemory(data.Books(), unix.MS_RDONLY, "mode=700")
	}
	return os.Chmod(data.Books(), 0o700)
}

func mountData(children *reaper, node string, data storage.Data) error {
	if err := mountChecked(children, node, string(data)); err != nil {
		return err
	}
	return makeFolders(data)
}

func makeFolders(data storage.Data) error {
	return errors.Join(
		storage.MakeDir(data.Books()),
		storage.MakeDir(data.Saves()),
		os.Chown(data.Saves(), layout.KioskID, layout.KioskID),
	)
}

// bootDisk gives the device file of each partition beside the root, by name.
func bootDisk() (map[string]string, error) {
	var root unix.Stat_t
	if err := unix.Stat("/", &root); err != nil {
		return nil, err
	}
	slot, err := filepath.EvalSymlinks(fmt.Sprintf("/sys/dev/block/%d:%d", unix.Major(root.Dev), unix.Minor(root.Dev)))
	if err != nil {
		return nil, err
	}
	disk := filepath.Dir(slot)
	nodes := map[string]string{}
	for _, d := range uevent.List(filepath.Join(disk, filepath.Base(disk)+"*")) {
		nodes[d.PartitionName] = filepath.Join("/dev", d.Node)
	}
	return nodes, nil
}

func mountChecked(children *reaper, node, dir string) error {
	if node == "" {
		return errors.New("it is not on the boot disk")
	}
	if err := repair(children, node); err != nil {
		return err
	}
	const flags = unix.MS_NOSUID | unix.MS_NODEV | unix.MS_NOATIME
	if err := unix.Mount(node, dir, "ext4", flags, "errors=remount-ro"); err != nil {
		return fmt.Errorf("mounting %s: %w", node, err)
	}
	return nil
}

// repair makes the safe repairs, then all of them: there is no one to ask.
func repair(children *reaper, node string) error {
	const uncorrected = 4 // Lower statuses of e2fsck mean sound, or mended.
	for _, mode := range []string{"-p", "-fy"} {
		status, err := children.run([]string{searchPath}, "/usr/sbin/e2fsck", mode, node)
		if err != nil || status.Exited() && status.ExitStatus() < uncorrected {
			return err
		}
	}
	return fmt.Errorf("e2fsck could not mend %s", node)
}
