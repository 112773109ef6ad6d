package library

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"upright/appliance/storage"
)

// An archive's limits.
const (
	maxEntries   = 200_000
	maxExpansion = 200
	// smallArchive is the size below which any expansion is allowed.
	smallArchive = 256 << 20
)

func entryName(entry *zip.File) string { return strings.ReplaceAll(entry.Name, `\`, "/") }

// checkArchive can trust the listing, since archive/zip fails an entry that runs past its stated size.
// Entries can share their bytes, so expansion is measured against the file itself.
func checkArchive(archive *zip.Reader, file string) error {
	info, err := os.Stat(file)
	if err != nil {
		return err
	}
	if len(archive.File) > maxEntries {
		return fmt.Errorf("has %d entries, past the limit of %d", len(archive.File), maxEntries)
	}
	var unpacked float64
	for _, entry := range archive.File {
		if !filepath.IsLocal(entryName(entry)) {
			return fmt.Errorf("the path %q leads out of the archive", entry.Name)
		}
		if entry.Mode()&fs.ModeSymlink != 0 {
			return fmt.Errorf("%q is a link, which an archive may not hold", entry.Name)
		}
		if entry.Flags&1 != 0 {
			return fmt.Errorf("%q needs a password; unzip it first", entry.Name)
		}
		unpacked += float64(entry.UncompressedSize64)
	}
	if unpacked > smallArchive && unpacked > maxExpansion*float64(info.Size()) {
		return fmt.Errorf("expands past the limit of %d to 1", maxExpansion)
	}
	return nil
}

// verifyArchive reads every entry, so that one which is damaged fails here and not in play.
func verifyArchive(ctx context.Context, file string) error {
	archive, err := zip.OpenReader(file)
	if err != nil {
		return err
	}
	defer archive.Close()
	for _, entry := range archive.File {
		if err := errors.Join(ctx.Err(), copyEntry(io.Discard, entry)); err != nil {
			return err
		}
	}
	return nil
}

func copyEntry(to io.Writer, entry *zip.File) error {
	from, err := entry.Open()
	if err == nil {
		defer from.Close()
		_, err = io.Copy(to, from)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", entryName(entry), err)
	}
	return nil
}

// zippedFile is an entry that an empty file stands for, until it is installed.
type zippedFile struct {
	archive string
	index   int
	size    int64
}

// extract unpacks a checked zip into a new folder. If zipped is not nil, video
// and sound are noted there instead, to be read only once.
func extract(ctx context.Context, file, dir string, zipped map[string]zippedFile) error {
	archive, err := zip.OpenReader(file)
	if err != nil {
		return err
	}
	defer archive.Close()
	staysZipped := func(entry *zip.File) bool {
		return zipped != nil && (hasExtension(entry.Name, videoExtensions...) || hasExtension(entry.Name, ".ogg"))
	}
	var size uint64
	for _, entry := range archive.File {
		if !staysZipped(entry) {
			size += entry.UncompressedSize64
		}
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	if err := storage.CheckRoom(dir, size); err != nil {
		return err
	}
	for i, entry := range archive.File {
		if strings.HasSuffix(entryName(entry), "/") {
			continue
		}
		to := filepath.Join(dir, entryName(entry))
		err := storage.Create(to, func(w io.Writer) error {
			if staysZipped(entry) {
				zipped[to] = zippedFile{file, i, int64(entry.UncompressedSize64)}
				return nil
			}
			return copyEntry(w, entry)
		})
		if err = errors.Join(ctx.Err(), err); err != nil {
			return err
		}
		_ = os.Chtimes(to, entry.Modified, entry.Modified) // it only tells newer from older
	}
	return nil
}

// open reads a file of the source, wherever it lies.
func (f *finder) open(name string) (io.ReadCloser, error) {
	z, isZipped := f.zipped[name]
	if !isZipped {
		return os.Open(name)
	}
	archive, err := zip.OpenReader(z.archive)
	if err != nil {
		return nil, err
	}
	if z.index >= len(archive.File) {
		return nil, errors.Join(errChanged, archive.Close())
	}
	entry, err := archive.File[z.index].Open()
	if err != nil {
		return nil, errors.Join(err, archive.Close())
	}
	return struct {
		io.Reader
		io.Closer
	}{entry, archive}, nil
}
