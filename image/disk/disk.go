// Package disk lays out a cabinet's disk in a file, with no loop device or mount.
package disk

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"strings"

	"upright/appliance/boot/layout"
	"upright/image/board"
	"upright/image/host"
)

const (
	mebibyte = 1 << 20
	// basicData is the one type of partition that Windows and macOS mount.
	basicData = "EBD0A0A2-B9E5-4433-87C0-68B6B72699C7"
)

// Needs is what this package runs on the host.
var Needs = []host.Need{
	{Name: "sfdisk", Package: "fdisk"},
	{Name: "mkfs.vfat", Package: "dosfstools"},
	{Name: "mcopy", Package: "mtools"},
	{Name: "mke2fs", Package: "e2fsprogs"},
}

// Disk is an image being made.
type Disk struct {
	file       string
	partitions map[string]layout.Partition
}

// Create makes a sparse file with a new partition table. The data partition
// has room for that many bytes, and comes last so that it can grow.
func Create(ctx context.Context, file string, sizes board.Sizes, dataBytes int64, test bool) (*Disk, error) {
	const leastData = 128
	bootName := layout.Boot
	if test {
		bootName = layout.TestBoot
	}
	// With any later first sector Windows moves the entries, where an older Pi's bootloader cannot find them.
	script, total := "label: gpt\nfirst-lba: 34\n", int64(1)
	for _, p := range []struct {
		name, kind string
		size       int64
	}{
		{bootName, basicData, sizes.Boot},
		{layout.EFI, "uefi", sizes.EFI},
		{layout.Slots, "linux", 1},
		{layout.SlotA, "linux", sizes.Slot},
		{layout.SlotB, "linux", sizes.Slot},
		{layout.Books, "linux", sizes.Books},
		{layout.Data, "linux", leastData + dataBytes*11/10/mebibyte},
	} {
		if p.size > 0 {
			script += fmt.Sprintf("start=%dMiB, size=%dMiB, type=%s, name=%q\n", total, p.size, p.kind, p.name)
			total += p.size
		}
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
	d := &Disk{file, map[string]layout.Partition{layout.Boot: table[0]}}
	for _, p := range table {
		d.partitions[p.Name] = p
	}
	return d, nil
}

// GUID is the value of layout.DiskParameter.
func (d *Disk) GUID() string { return d.partitions[layout.Slots].GUID }

// HideGPT replaces the protective MBR with a plain one, which has the boot partition alone.
func (d *Disk) HideGPT() error {
	const identityAt, fat32 = 440, 0x0c
	byNumberAlone, boot := [3]byte{0xfe, 0xff, 0xff}, d.partitions[layout.Boot]
	image, err := os.OpenFile(d.file, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(binary.Write(io.NewOffsetWriter(image, identityAt), binary.LittleEndian, struct {
		Identity       uint32
		_              [3]byte
		FirstCHS       [3]byte
		Type           byte
		LastCHS        [3]byte
		First, Sectors uint32
	}{
		Identity: crc32.ChecksumIEEE([]byte(d.GUID())), FirstCHS: byNumberAlone, Type: fat32, LastCHS: byNumberAlone,
		First: uint32(boot.Offset / layout.Sector), Sectors: uint32(boot.Size / layout.Sector),
	}), image.Close())
}

// WriteRoot copies a file system into the first slot.
func (d *Disk) WriteRoot(squashfs string) error {
	slot := d.partitions[layout.SlotA]
	root, err := os.Open(squashfs)
	if err != nil {
		return err
	}
	defer root.Close()
	info, err := root.Stat()
	if err != nil {
		return err
	}
	if info.Size() > slot.Size {
		return fmt.Errorf("the root takes %d MiB, and the profile's slot holds %d", info.Size()/mebibyte+1, slot.Size/mebibyte)
	}
	image, err := os.OpenFile(d.file, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = io.Copy(io.NewOffsetWriter(image, slot.Offset), root)
	return errors.Join(err, image.Close())
}

// WriteFAT formats a partition as FAT32, and fills it with what is in a folder.
func (d *Disk) WriteFAT(ctx context.Context, partition, label, dir string) error {
	p := d.partitions[partition]
	// Small clusters give a small partition as many as FAT32 must have.
	const leastClusters = 66000
	sectors := 1
	for p.Size/layout.Sector/int64(2*sectors) > leastClusters {
		sectors *= 2
	}
	start := fmt.Sprint(p.Offset / layout.Sector)
	err := host.Run(host.Command(ctx, "mkfs.vfat", "-F32", "-s", fmt.Sprint(sectors), "-n", label,
		"-h", start, "--offset", start, d.file, fmt.Sprint(p.Size/1024)))
	if err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	args := []string{"-s", "-Q", "-i", fmt.Sprintf("%s@@%d", d.file, p.Offset)}
	for _, entry := range entries {
		args = append(args, filepath.Join(dir, entry.Name()))
	}
	return host.Run(host.Command(ctx, "mcopy", append(args, "::")...))
}

// FormatStorage gives the books an empty file system, and the data one that holds what is in a folder.
func (d *Disk) FormatStorage(ctx context.Context, dataDir string) error {
	return errors.Join(
		d.formatExt4(ctx, layout.Books),
		// The shape suits the hundreds of gigabytes that it may grow to.
		d.formatExt4(ctx, layout.Data, "-d", dataDir, "-O", "meta_bg,^resize_inode", "-i", "32768", "-J", "size=32", "-m", "0"))
}

func (d *Disk) formatExt4(ctx context.Context, partition string, options ...string) error {
	p := d.partitions[partition]
	return host.Run(host.Command(ctx, "mke2fs", append(options, "-q", "-F", "-t", "ext4", "-b", "4096", "-L", p.Name,
		"-E", fmt.Sprintf("offset=%d,root_owner=0:0,nodiscard", p.Offset), d.file, fmt.Sprintf("%dk", p.Size/1024))...))
}
