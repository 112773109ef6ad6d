package storage

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// ErrReadBack means that a disk does not hold what was written to it.
var ErrReadBack = errors.New("what was read back is not what was written; the card or disk is failing, or smaller than it claims")

// CopyToDevice fills the start of a disk or partition, then reads it back from
// the disk itself. It gives the size and SHA-256 of what was read back.
// progress is told the bytes written, and then the bytes read on top of them.
func CopyToDevice(ctx context.Context, device *os.File, source io.Reader, progress func(done int64)) (size int64, digest string, err error) {
	// Each piece is flushed, so that progress is the disk's and other writers never wait long.
	const piece = 8 << 20
	var done int64
	buffer := make([]byte, 1<<20)
	pass := func(to io.Writer, from io.Reader, after func() error) error {
		for n := int64(piece); n == piece; progress(done) {
			var err error
			n, err = io.CopyBuffer(to, io.LimitReader(from, piece), buffer)
			if done += n; err != nil {
				return err
			}
			if err := errors.Join(ctx.Err(), after()); err != nil {
				return err
			}
		}
		return nil
	}
	written, read, strong := crc32.NewIEEE(), crc32.NewIEEE(), sha256.New()
	if err := pass(io.MultiWriter(io.NewOffsetWriter(device, 0), written), source, device.Sync); err != nil {
		return 0, "", err
	}
	size = done
	if err := unix.Fadvise(int(device.Fd()), 0, 0, unix.FADV_DONTNEED); err != nil {
		return 0, "", err
	}
	if err := pass(io.MultiWriter(read, strong), io.NewSectionReader(device, 0, size), func() error { return nil }); err != nil {
		return 0, "", err
	}
	if written.Sum32() != read.Sum32() {
		return 0, "", ErrReadBack
	}
	return size, fmt.Sprintf("%x", strong.Sum(nil)), nil
}

// RootPartition gives the folder in sysfs of the partition that the root is on. Its parent is the disk's.
func RootPartition() (string, error) {
	var root unix.Stat_t
	if err := unix.Stat("/", &root); err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(fmt.Sprintf("/sys/dev/block/%d:%d", unix.Major(root.Dev), unix.Minor(root.Dev)))
}
