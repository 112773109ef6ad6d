package slots

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"unsafe"

	"golang.org/x/sys/unix"

	"upright/appliance/boot/layout"
	"upright/appliance/boot/uevent"
)

// Find gives the device file of each partition of a disk, such as sda, by the partition's name. It fails unless the disk's
// Slots partition has that GUID, or the GUID is empty.
//
// A Pi 4's disk has an MBR that hides the GPT from its firmware, and so from the kernel, which is told the rest here.
func Find(disk, guid string) (nodes map[string]string, err error) {
	known := uevent.Partitions(disk)
	if len(known) == 0 {
		return nil, fmt.Errorf("the kernel has found no partition on %s", disk)
	}
	f, err := os.Open(filepath.Join("/dev", disk))
	if err != nil {
		return nil, err
	}
	defer f.Close()
	table, err := layout.Partitions(f)
	if own, found := layout.Find(table, layout.Slots); !found || guid != "" && own.GUID != guid {
		return nil, errors.Join(fmt.Errorf("%s is not this cabinet's disk", disk), err)
	}
	nodes = map[string]string{}
	for _, p := range table {
		if known[p.Number] == "" {
			// This waits for the kernel's own scan, which may have added it meanwhile.
			err, known = tell(f, unix.BLKPG_ADD_PARTITION, p), uevent.Partitions(disk)
		}
		if nodes[p.Name] = known[p.Number]; nodes[p.Name] == "" {
			return nil, errors.Join(fmt.Errorf("the kernel has no partition %d on %s", p.Number, disk), err)
		}
	}
	return nodes, nil
}

// GrowData stretches the data partition to the end of the disk, and gives its size.
func (m *Machine) GrowData() (size int64, err error) {
	disk, err := os.OpenFile(m.Disk, os.O_RDWR, 0)
	if err != nil {
		return 0, err
	}
	defer disk.Close()
	end, err := disk.Seek(0, io.SeekEnd)
	if err != nil {
		return 0, err
	}
	if err := layout.Grow(disk, end); err != nil {
		return 0, err
	}
	table, err := layout.Partitions(disk)
	if err != nil {
		return 0, err
	}
	data, _ := layout.Find(table, layout.Data)
	return data.Size, tell(disk, unix.BLKPG_RESIZE_PARTITION, data)
}

// tell changes the kernel's idea of a partition.
func tell(disk *os.File, operation int32, p layout.Partition) error {
	partition := unix.BlkpgPartition{Start: p.Offset, Length: p.Size, Pno: int32(p.Number)}
	request := unix.BlkpgIoctlArg{Op: operation, Datalen: int32(unsafe.Sizeof(partition)), Data: (*byte)(unsafe.Pointer(&partition))}
	if _, _, errno := unix.Syscall(unix.SYS_IOCTL, disk.Fd(), unix.BLKPG, uintptr(unsafe.Pointer(&request))); errno != 0 {
		return errno
	}
	return nil
}
