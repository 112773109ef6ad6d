// Package disk lays out a cabinet's disk in a file, with no loop device or mount.
package disk

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"upright/appliance/boot/layout"
	"upright/image/board"
	"upright/image/host"
)

const mebibyte = 1 << 20

// Needs is what this package runs on the host.
var Needs = []host.Need{
	{Name: "sfdisk", Package: "fdisk"},
	{Name: "mkfs.vfat", Package: "dosfstools"},
	{Name: "mcopy", Package: "mtools"},
	{Name: "mke2fs", Package: "e2fsprogs"},
}

// Disk is an image being made.
type Disk struct {
	file                     string
	boot, slotA, books, data layout.Partition
}

// Create makes a sparse file with a new partition table. The data partition
// comes last, so that it can grow.
func Create(ctx context.Context, file string, sizes board.Sizes, test bool) (*Disk, error) {
	bootName := layout.Boot
	if test {
		bootName = layout.TestBoot
	}
	script, total := "label: gpt\n", int64(1)
	for _, p := range []struct {
		name, kind string
		size       int64
	}{
		{bootName, "uefi", sizes.Boot},
		{layout.SlotA, "linux", sizes.Slot},
		{layout.SlotB, "linux", sizes.Slot},
		{layout.Books, "linux", sizes.Books},
		{layout.Data, "linux", sizes.Data},
	} {
		script += fmt.Sprintf("start=%dMiB, size=%dMiB, type=%s, name=%q\n", total, p.size, p.kind, p.name)
		total += p.size
	}
	f, err := os.Create(file)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if err := f.Truncate((total + 1) * mebibyte); err != nil { // The last holds the table's backup.
		return nil, err
	}
	sfdisk := host.Command(ctx, "sfdisk", "--no-reread", "--no-tell-kernel", file)
	sfdisk.Stdin = strings.NewReader(script)
	if err := host.Run(sfdisk); err != nil {
		return nil, err
	}
	table, err := layout.Partitions(f)
	if err != nil {
		return nil, err
	}
	return &Disk{file: file, boot: table[0], slotA: table[1], books: table[3], data: table[4]}, nil
}

// RootGUID identifies the slot that WriteRoot fills.
func (d *Disk) RootGUID() string { return d.slotA.GUID }

// WriteRoot copies a file system into the first slot.
func (d *Disk) WriteRoot(squashfs string) error {
	root, err := os.Open(squashfs)
	if err != nil {
		return err
	}
	defer root.Close()
	info, err := root.Stat()
	if err != nil {
		return err
	}
	if info.Size() > d.slotA.Size {
		return fmt.Errorf("the root takes %d MiB, and the profile's slot holds %d", info.Size()/mebibyte+1, d.slotA.Size/mebibyte)
	}
	image, err := os.OpenFile(d.file, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = io.Copy(io.NewOffsetWriter(image, d.slotA.Offset), root)
	return errors.Join(err, image.Close())
}

// WriteBoot formats the boot partition and fills it with what is in a folder.
func (d *Disk) WriteBoot(ctx context.Context, dir string) error {
	// One sector a cluster gives a small partition as many clusters as FAT32 must have.
	err := host.Run(host.Command(ctx, "mkfs.vfat", "-F32", "-s1", "-n", "UPRIGHT",
		"--offset", fmt.Sprint(d.boot.Offset/layout.Sector), d.file, fmt.Sprint(d.boot.Size/1024)))
	if err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	args := []string{"-s", "-Q", "-i", fmt.Sprintf("%s@@%d", d.file, d.boot.Offset)}
	for _, entry := range entries {
		args = append(args, filepath.Join(dir, entry.Name()))
	}
	return host.Run(host.Command(ctx, "mcopy", append(args, "::")...))
}

// FormatStorage gives the books and the data empty file systems.
func (d *Disk) FormatStorage(ctx context.Context) error {
	for _, p := range []layout.Partition{d.books, d.data} {
		err := host.Run(host.Command(ctx, "mke2fs", "-q", "-F", "-t", "ext4", "-b", "4096", "-L", p.Name,
			"-E", fmt.Sprintf("offset=%d,root_owner=0:0,nodiscard", p.Offset), d.file, fmt.Sprintf("%dk", p.Size/1024)))
		if err != nil {
			return err
		}
	}
	return nil
}
