package rig

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"upright/appliance/boot/layout"
	"upright/image/host"
)

// Image is a cabinet's disk, ready to boot.
type Image struct {
	// Test tells whether it was built with --test.
	Test bool

	file     string
	unpacked bool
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
	image := &Image{file: absolute}
	if strings.EqualFold(filepath.Ext(file), ".xz") {
		err = image.unpack(ctx)
	}
	if err == nil {
		err = image.inspect()
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", file, err), image.Close())
	}
	return image, nil
}

func (i *Image) unpack(ctx context.Context) error {
	if err := host.Check(host.XZ); err != nil {
		return err
	}
	raw, err := os.CreateTemp("", "upright-*.img")
	if err != nil {
		return err
	}
	xz := host.Command(ctx, host.XZ.Name, "--decompress", "--threads=0", "--stdout", i.file)
	xz.Stdout = raw
	i.file, i.unpacked = raw.Name(), true
	return errors.Join(host.Run(xz), raw.Close())
}

func (i *Image) inspect() error {
	f, err := os.Open(i.file)
	if err != nil {
		return err
	}
	defer f.Close()
	table, err := layout.Partitions(f)
	has := func(name string) bool {
		return slices.ContainsFunc(table, func(p layout.Partition) bool { return p.Name == name })
	}
	if err != nil || !has(layout.SlotA) {
		return errors.New("not an Upright image; make one with upright image build")
	}
	i.Test = has(layout.TestBoot)
	return nil
}

// Close removes what Open unpacked.
func (i *Image) Close() error {
	if !i.unpacked {
		return nil
	}
	return os.Remove(i.file)
}
