package library

import (
	"archive/zip"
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

// checkArchive gives the unpacked size. It can trust the listing, since
// archive/zip fails an entry that runs past its stated size.
func checkArchive(archive *zip.Reader) (uint64, error) {
	if len(archive.File) > maxEntries {
		return 0, fmt.Errorf("has %d entries, past the limit of %d", len(archive.File), maxEntries)
	}
	var packed, unpacked float64
	for _, entry := range archive.File {
		if !filepath.IsLocal(entryName(entry)) {
			return 0, fmt.Errorf("the path %q leads out of the archive", entry.Name)
		}
		if entry.Mode()&fs.ModeSymlink != 0 {
			return 0, fmt.Errorf("%q is a link, which an archive may not hold", entry.Name)
		}
		packed, unpacked = packed+float64(entry.CompressedSize64), unpacked+float64(entry.UncompressedSize64)
	}
	if unpacked > smallArchive && unpacked > maxExpansion*packed {
		return 0, fmt.Errorf("expands past the limit of %d to 1", maxExpansion)
	}
	return uint64(min(unpacked, 1<<62)), nil
}

// extract unpacks a zip into a new folder.
func extract(file, dir string) error {
	archive, err := zip.OpenReader(file)
	if err != nil {
		return err
	}
	defer archive.Close()
	size, err := checkArchive(&archive.Reader)
	if err = errors.Join(err, os.MkdirAll(dir, 0o755)); err != nil {
		return err
	}
	if err := storage.CheckRoom(dir, size); err != nil {
		return err
	}
	for _, entry := range archive.File {
		if name := entryName(entry); !strings.HasSuffix(name, "/") {
			if err := copyFile(filepath.Join(dir, name), entry.Open); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	return nil
}

func copyFile[File io.ReadCloser](to string, open func() (File, error)) error {
	from, err := open()
	if err != nil {
		return err
	}
	defer from.Close()
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	into, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(into, from)
	return errors.Join(err, into.Close())
}
