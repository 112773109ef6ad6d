package flash

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"

	"upright/appliance/boot/layout"
	"upright/appliance/storage"
	"upright/image/host"
)

// Image is an image's contents, from its first byte.
type Image struct {
	io.Reader
	// Size is of the unpacked image.
	Size  int64
	close func() error
}

// Open checks that a file is one of Upright's images, and whole. It is unpacked as it is read if it ends in .xz.
func Open(ctx context.Context, file string) (*Image, error) {
	f, err := os.Open(file)
	if err != nil {
		return nil, err
	}
	image := &Image{Reader: f, close: f.Close}
	if strings.EqualFold(filepath.Ext(file), ".xz") {
		err = image.unpack(ctx, f)
	} else if info, failure := f.Stat(); failure == nil {
		image.Size = info.Size()
	}
	if err == nil {
		err = image.inspect()
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", file, err), image.Close())
	}
	return image, nil
}

func (i *Image) unpack(ctx context.Context, packed *os.File) error {
	if err := host.Check(host.XZ); err != nil {
		return err
	}
	listing, err := host.Command(ctx, host.XZ.Name, "--robot", "--list", "--", packed.Name()).Output()
	_, totals, _ := strings.Cut(string(listing), "\ntotals")
	var other int64
	if _, unread := fmt.Sscan(totals, &other, &other, &other, &i.Size); err != nil || unread != nil {
		return errors.New("it is incomplete, or not an xz file; download it again")
	}
	unpacked, unpacking := io.Pipe()
	xz := host.Command(ctx, host.XZ.Name, "--decompress", "--threads=0")
	xz.Stdin, xz.Stdout = packed, unpacking
	ended := make(chan struct{})
	go func() {
		unpacking.CloseWithError(host.Run(xz))
		close(ended)
	}()
	i.Reader, i.close = unpacked, func() error {
		unpacked.Close()
		<-ended
		return packed.Close()
	}
	return nil
}

func (i *Image) inspect() error {
	const tableEnd = 34 * layout.Sector
	buffered := bufio.NewReaderSize(i.Reader, tableEnd)
	i.Reader = buffered
	head, _ := buffered.Peek(tableEnd) // One that is shorter has no table.
	table, _ := layout.Partitions(bytes.NewReader(head))
	data, found := layout.Find(table, layout.Data)
	if _, own := layout.Find(table, layout.Slots); !own || !found {
		return errors.New("it is not an Upright image")
	}
	if i.Size < data.Offset+data.Size {
		return errors.New("it is incomplete; download it again")
	}
	return nil
}

// Close releases the file.
func (i *Image) Close() error { return i.close() }

// Write writes the image to a device and reads it back. progress ends at twice the image's size.
func (i *Image) Write(ctx context.Context, device string, progress func(done int64)) error {
	// Linux refuses this if any part of the disk is mounted, and lets nothing mount it meanwhile.
	disk, err := os.OpenFile(device, os.O_RDWR|unix.O_EXCL, 0)
	if errors.Is(err, fs.ErrPermission) {
		return fmt.Errorf("%w; run this with sudo", err)
	} else if err != nil {
		return err
	}
	defer disk.Close()
	if _, _, err := storage.CopyToDevice(ctx, disk, i, progress); err != nil {
		return fmt.Errorf("%s holds no usable image: %w", device, err)
	}
	_ = unix.IoctlSetInt(int(disk.Fd()), unix.BLKRRPART, 0) // Only this computer's view of the partitions depends on it.
	return nil
}
