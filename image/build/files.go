package build

import (
	"bufio"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/dustin/go-humanize"

	"upright/appliance/release"
	"upright/appliance/storage"
	"upright/appliance/update"
	"upright/image/host"
)

// Files are what a build makes.
type Files struct {
	Image, Update, Packages string
	// Checksum covers the others, in sha256sum's form.
	Checksum string
}

// UpdateBeside gives the name of the update bundle that was built with an image.
func UpdateBeside(image string) string { return filesBeside(image).Update }

func filesBeside(image string) Files {
	stem := image
	for _, extension := range []string{".xz", ".img"} {
		if strings.EqualFold(filepath.Ext(stem), extension) {
			stem = stem[:len(stem)-len(extension)]
		}
	}
	return Files{image, stem + update.Extension, stem + ".packages.tsv", stem + ".sha256"}
}

func (f Files) all() []string { return []string{f.Update, f.Packages, f.Image, f.Checksum} }

// partial is where a file is written until all are complete. Programs are given it, so it is absolute.
func partial(file string) string {
	name, _ := filepath.Abs(file + ".partial") // The working directory has just been used.
	return name
}

// reserve makes the partial files, so that a bad path is refused at once.
func (f Files) reserve() (discard func(), err error) {
	discard = func() {
		for _, file := range f.all() {
			_ = os.Remove(partial(file)) // A build that succeeded has renamed it.
		}
	}
	for _, file := range f.all() {
		if info, err := os.Stat(file); err == nil && !info.Mode().IsRegular() {
			return func() {}, fmt.Errorf("%s is not an ordinary file; an image is built into a file, then flashed", file)
		}
	}
	err = os.MkdirAll(filepath.Dir(f.Image), 0o755)
	for _, file := range f.all() {
		err = errors.Join(err, os.WriteFile(partial(file), nil, 0o644))
	}
	return discard, err
}

func (b *builder) write(ctx context.Context, f Files) error {
	raw, compress := partial(f.Image), strings.EqualFold(filepath.Ext(f.Image), ".xz")
	if compress {
		raw = filepath.Join(b.work, "disk.img")
	}
	err := step(b.Progress, "Writing the disk and the update", func() error {
		return errors.Join(b.assemble(ctx, raw), storage.Create(partial(f.Update), b.writeUpdate),
			host.Run(host.Command(ctx, "cp", b.layer(packageList), partial(f.Packages))))
	})
	if err == nil && compress {
		err = step(b.Progress, "Compressing", func() error {
			return storage.Create(partial(f.Image), func(packed io.Writer) error {
				// The root is packed already and the rest is mostly zeros, so more effort gains little.
				xz := host.Command(ctx, host.XZ.Name, "-0", "--threads=0", "--stdout", raw)
				xz.Stdout = packed
				return host.Run(xz)
			})
		})
	}
	if err != nil {
		return err
	}
	return b.publish(f)
}

func (b *builder) writeUpdate(w io.Writer) error {
	root, err := os.Open(b.squashfs())
	if err != nil {
		return err
	}
	defer root.Close()
	own := maps.Clone(b.boot)
	maps.DeleteFunc(own, func(name string, _ []byte) bool {
		return b.info.Loader == release.RootOnly || !strings.Contains(name, release.SlotMark)
	})
	return update.Write(w, b.info, bufio.NewReaderSize(root, 1<<20), own, &b.key)
}

func (b *builder) publish(f Files) error {
	var sums, report strings.Builder
	for _, file := range []string{f.Image, f.Update, f.Packages} {
		size, digest, err := Digest(partial(file))
		if err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%s  %s\n", digest, filepath.Base(file))
		fmt.Fprintf(&report, "Wrote %s (%s)\n", file, humanize.Bytes(uint64(size)))
	}
	err := os.WriteFile(partial(f.Checksum), []byte(sums.String()), 0o644)
	for _, file := range f.all() {
		if err == nil {
			err = os.Rename(partial(file), file)
		}
	}
	if err == nil {
		fmt.Fprintf(b.Progress, "%sWrote %s\n", &report, f.Checksum)
	}
	return err
}

// Digest gives a file's size and SHA-256.
func Digest(file string) (size int64, digest string, err error) {
	f, err := os.Open(file)
	if err != nil {
		return 0, "", err
	}
	defer f.Close()
	hash := sha256.New()
	size, err = io.Copy(hash, f)
	return size, fmt.Sprintf("%x", hash.Sum(nil)), err
}
