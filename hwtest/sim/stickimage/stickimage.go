// Package stickimage makes disk images of USB sticks, with no need for root.
package stickimage

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"upright/image/host"
)

const sectorSize, partitionStart = 512, 1 << 20

// format is how to make one kind of file system.
type format struct {
	partitionType byte
	needs         []host.Need
	// fill makes it in a file, from a folder that holds these files.
	fill func(run runner, volume, dir string, files []string) error
}

type runner func(command ...string) error

// Each but ext4 is left marked as in use, as a stick is when it is pulled out of a computer.
var formats = map[string]format{
	"fat32": {0x0c, []host.Need{{Name: "mkfs.vfat", Package: "dosfstools"}, {Name: "mcopy", Package: "mtools"}},
		func(run runner, volume, _ string, files []string) error {
			const dirtyAt = 65
			return errors.Join(run("mkfs.vfat", "-F", "32", volume),
				run(slices.Concat([]string{"mcopy", "-m", "-i", volume}, files, []string{"::"})...), patch(volume, dirtyAt, 1))
		}},
	"exfat": {0x07, []host.Need{{Name: "mkfs.exfat", Package: "exfatprogs"}},
		func(run runner, volume, _ string, files []string) error {
			const flagsAt, dirty = 106, 2
			if err := run("mkfs.exfat", "-c", "32K", volume); err != nil {
				return err
			}
			return errors.Join(addToExFAT(volume, files), run("fsck.exfat", "-n", volume), patch(volume, flagsAt, dirty))
		}},
	"ntfs":       {0x07, ntfsTools, fillNTFS("ntfsfix")},
	"clean-ntfs": {0x07, ntfsTools, fillNTFS("true")},
	// Desktops give a new ext4 stick to their user, and nobody else may look in.
	"ext4": {0x83, []host.Need{{Name: "mkfs.ext4", Package: "e2fsprogs"}},
		func(run runner, volume, dir string, _ []string) error {
			return errors.Join(run("mkfs.ext4", "-q", "-E", "root_owner=1000:1000", "-d", dir, volume), run("debugfs", "-w", "-R", "sif / mode 040700", volume))
		}},
	// Only its signature is a Mac's, since no more of it is ever read.
	"mac": {0xaf, nil, func(_ runner, volume, _ string, _ []string) error { return patch(volume, 1024, 'H', '+', 0, 4) }},
}

var ntfsTools = []host.Need{{Name: "mkntfs", Package: "ntfs-3g"}}

func fillNTFS(finish string) func(runner, string, string, []string) error {
	return func(run runner, volume, _ string, files []string) error {
		err := run("mkntfs", "-FQq", volume)
		for _, file := range files {
			err = errors.Join(err, run("ntfscp", volume, file, filepath.Base(file)))
		}
		return errors.Join(err, run(finish, volume))
	}
}

func patch(path string, at int64, with ...byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = file.WriteAt(with, at)
	return errors.Join(err, file.Close())
}

// Write makes a stick with one partition, which holds the files at the top of dir.
func Write(ctx context.Context, path, kind, dir string) error {
	f, known := formats[kind]
	if !known {
		return fmt.Errorf("there is no format %q; the formats are %v", kind, slices.Sorted(maps.Keys(formats)))
	}
	entries, err := os.ReadDir(dir)
	if err = errors.Join(err, host.Check(f.needs...)); err != nil {
		return err
	}
	var files []string
	size := int64(64 << 20)
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil || !info.Mode().IsRegular() {
			return errors.Join(fmt.Errorf("%s is not a file; zip any folders", entry.Name()), err)
		}
		files, size = append(files, filepath.Join(dir, entry.Name())), size+(info.Size()*9/8>>20+1)<<20
	}
	volume, err := os.Create(path + ".volume")
	if err != nil {
		return err
	}
	defer os.Remove(volume.Name()) //nolint:errcheck // it is only a temporary file
	defer volume.Close()
	run := func(command ...string) error { return host.Run(host.Command(ctx, command[0], command[1:]...)) }
	if err := errors.Join(volume.Truncate(size), f.fill(run, volume.Name(), dir, files)); err != nil {
		return err
	}
	stick, err := os.Create(path)
	if err != nil {
		return err
	}
	_, headErr := stick.Write(partitionTable(f.partitionType, size))
	_, err = io.Copy(stick, volume)
	return errors.Join(headErr, err, stick.Close())
}

// partitionTable gives all that comes before the partition.
func partitionTable(partitionType byte, size int64) []byte {
	head := make([]byte, partitionStart)
	entry := head[446:]
	entry[4], head[510], head[511] = partitionType, 0x55, 0xaa
	binary.LittleEndian.PutUint32(entry[8:], partitionStart/sectorSize)
	binary.LittleEndian.PutUint32(entry[12:], uint32(size/sectorSize))
	return head
}
