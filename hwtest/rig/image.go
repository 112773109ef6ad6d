package rig

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"upright/appliance/boot/layout"
	"upright/appliance/storage"
	"upright/image/host"
)

// Image is a cabinet's disk, ready to boot.
type Image struct {
	// Test tells whether it was built with --test.
	Test bool
	// PC tells whether it is for a PC, and not a Pi.
	PC bool
	// Source is the file that was opened.
	Source string

	file string
	// kernels is the partition that the firmware boots from.
	books, kernels layout.Partition
	// temporary is set once file is a copy.
	temporary bool
}

// Open checks an image, first unpacking one that ends in .xz into a temporary file.
func Open(ctx context.Context, file string) (*Image, error) {
	if _, err := os.Stat(file); err != nil {
		return nil, err
	}
	absolute, err := filepath.Abs(file)
	if err != nil {
		return nil, err
	}
	image := &Image{Source: absolute, file: absolute}
	if strings.EqualFold(filepath.Ext(file), ".xz") {
		err = image.copy(ctx, host.XZ, "--decompress", "--threads=0", "--stdout", image.file)
	}
	if err == nil {
		err = image.inspect()
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", file, err), image.Close())
	}
	return image, nil
}

// copy moves to a temporary file that holds a program's output.
func (i *Image) copy(ctx context.Context, program host.Need, args ...string) error {
	if err := host.Check(program); err != nil {
		return err
	}
	raw, err := os.CreateTemp("", "upright-*.img")
	if err != nil {
		return err
	}
	cmd := host.Command(ctx, program.Name, args...)
	cmd.Stdout = raw
	i.file, i.temporary = raw.Name(), true
	return errors.Join(host.Run(cmd), raw.Close())
}

func (i *Image) inspect() error {
	f, err := os.Open(i.file)
	if err != nil {
		return err
	}
	defer f.Close()
	table, err := layout.Partitions(f)
	for _, p := range table {
		switch p.Name {
		case layout.Books:
			i.books = p
		case layout.Boot, layout.TestBoot:
			i.kernels, i.Test = p, p.Name == layout.TestBoot
		case layout.EFI:
			i.kernels, i.PC = p, true
		}
	}
	if err != nil || i.books.Size == 0 {
		return errors.New("not an Upright image; make one with upright image build")
	}
	return nil
}

// CopyKernel copies the first slot's folder of boot files into a folder.
func (i *Image) CopyKernel(ctx context.Context, dir string) error {
	return host.Run(host.Command(ctx, mcopy.Name, "-s", "-n", "-i", fmt.Sprintf("%s@@%d", i.file, i.kernels.Offset), "::"+layout.SlotA, dir))
}

// Configure moves to a temporary copy of the image, and gives that a settings
// file unless it has one. It is the only way to configure a production image.
func (i *Image) Configure(ctx context.Context, settings string) error {
	debugfs, e2fsck := host.Need{Name: "debugfs", Package: "e2fsprogs"}, host.Need{Name: "e2fsck", Package: "e2fsprogs"}
	if err := host.Check(debugfs, e2fsck); err != nil {
		return err
	}
	if !i.temporary {
		if err := i.copy(ctx, host.Need{Name: "dd", Package: "coreutils"}, "bs=1M", "conv=sparse", "if="+i.file); err != nil {
			return err
		}
	}
	dir, err := os.MkdirTemp("", "upright-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	name := filepath.Base(storage.Data("").SettingsFile())
	if err := os.WriteFile(filepath.Join(dir, name), []byte(settings), 0o644); err != nil {
		return err
	}
	// The journal is replayed first, or its replay at boot would undo the write.
	// debugfs's own journal_run forgets the offset.
	books := fmt.Sprintf("%s?offset=%d", i.file, i.books.Offset)
	if err := host.Run(host.Command(ctx, e2fsck.Name, "-p", "-E", "journal_only", books)); err != nil {
		return err
	}
	cmd := host.Command(ctx, debugfs.Name, "-w", "-R", fmt.Sprintf("write %s %[1]s", name), books)
	cmd.Dir = dir
	return host.Run(cmd)
}

// Close removes any temporary copy.
func (i *Image) Close() error {
	if !i.temporary {
		return nil
	}
	return os.Remove(i.file)
}
