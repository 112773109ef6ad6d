package backup

import (
	"archive/zip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"upright/appliance/storage"
	"upright/service/books"
)

// A restore is decided by one rename, from the first of these folders to the second.
func unpacking(data storage.Data) string { return filepath.Join(string(data), ".restoring") }
func decided(data storage.Data) string   { return filepath.Join(string(data), ".restore") }

const largestIndex = 64 << 20

// Describe says whose a backup is, or why it is not one that this version reads.
func Describe(file string) (label Label, err error) {
	err = opened(file, func(_ *zip.Reader, x index) error { label = x.Label; return nil })
	return label, err
}

func opened(file string, use func(*zip.Reader, index) error) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("%s: %w", filepath.Base(file), err)
		}
	}()
	archive, err := zip.OpenReader(file)
	if errors.Is(err, fs.ErrNotExist) {
		return errors.New("there is no such file")
	} else if err != nil {
		return errors.New("is cut short, or is not a backup")
	}
	defer archive.Close()
	var x index
	entry, err := archive.Open(indexName)
	if err != nil {
		return errors.New("is not a backup")
	}
	defer entry.Close()
	text, err := io.ReadAll(io.LimitReader(entry, largestIndex))
	if err == nil {
		err = json.Unmarshal(text, &x)
	}
	switch {
	case x.Format > format:
		return fmt.Errorf("has format %d, from a later version of Upright; update this cabinet first", x.Format)
	case err != nil:
		return fmt.Errorf("is damaged: %w", err)
	case x.Format != format || x.Files[path.Join(booksFolder, books.FileName)] == "":
		return errors.New("is not a backup")
	}
	return use(&archive.Reader, x)
}

// Stage checks and unpacks a backup, while the cabinet may be running. Once it
// has returned nil, and not before, the next Finish restores all of it.
func Stage(data storage.Data, file string) error {
	dir := unpacking(data)
	defer os.RemoveAll(dir) //nolint:errcheck // the next one clears it too
	return opened(file, func(archive *zip.Reader, x index) error {
		if err := errors.Join(os.RemoveAll(dir), os.MkdirAll(dir, 0o700), storage.MakeDir(data.Books()), storage.MakeDir(data.Saves())); err != nil {
			return err
		}
		if err := unpack(archive, x, data); err != nil {
			return err
		}
		if err := books.CheckSnapshot(filepath.Join(dir, booksFolder)); err != nil {
			return err
		}
		if err := errors.Join(adopt(filepath.Join(dir, savesFolder), data.Saves()), storage.SyncAll(dir)); err != nil {
			return err
		}
		if err := os.Rename(dir, decided(data)); errors.Is(err, fs.ErrExist) {
			return errors.New("another restore is waiting for the cabinet to restart")
		} else if err != nil {
			return err
		}
		return storage.Sync(string(data))
	})
}

func unpack(archive *zip.Reader, x index, data storage.Data) error {
	sizes := map[string]uint64{}
	entries := map[string]*zip.File{}
	for _, entry := range archive.File {
		entries[entry.Name] = entry
	}
	for name := range x.Files {
		folder, rest, _ := strings.Cut(name, "/")
		inBooks := folder == booksFolder && (rest == books.FileName || !staysBehind(rest))
		if !fs.ValidPath(name) || rest == "" || !inBooks && folder != savesFolder {
			return fmt.Errorf("the path %q leads out of the books and saves", name)
		}
		if entries[name] == nil {
			return fmt.Errorf("is damaged: %s is missing", name)
		}
		sizes[folder] += min(entries[name].UncompressedSize64, 1<<40)
	}
	// The books are written twice over: to their log, then to their file.
	if err := errors.Join(storage.CheckRoom(data.Books(), 2*sizes[booksFolder]), storage.CheckRoom(string(data), sizes[booksFolder]+sizes[savesFolder])); err != nil {
		return err
	}
	for name, want := range x.Files {
		if err := unpackFile(entries[name], want, filepath.Join(unpacking(data), name)); err != nil {
			return err
		}
	}
	return nil
}

func unpackFile(entry *zip.File, want, to string) error {
	return storage.Create(to, func(file io.Writer) error {
		var sum string
		contents, err := entry.Open()
		if err == nil {
			defer contents.Close()
			sum, err = copySummed(file, contents)
		}
		if _, ours := errors.AsType[*fs.PathError](err); !ours && (err != nil || sum != want) {
			return fmt.Errorf("is damaged: %s fails its checksum", entry.Name)
		}
		return err
	})
}

// adopt gives a folder, and all in it, to the owner of another.
func adopt(dir, like string) error {
	info, err := os.Stat(like)
	if err = errors.Join(err, os.MkdirAll(dir, 0o755)); err != nil {
		return err
	}
	owner := info.Sys().(*syscall.Stat_t)
	if int(owner.Uid) == os.Getuid() {
		return nil
	}
	return filepath.WalkDir(dir, func(name string, _ fs.DirEntry, err error) error {
		return errors.Join(err, os.Lchown(name, int(owner.Uid), int(owner.Gid)))
	})
}

// Finish carries out a staged restore, if there is one. It must come before
// anything reads the settings or opens the books. A power cut only delays it:
// every step can be repeated.
func Finish(data storage.Data) error {
	if _, err := os.Stat(decided(data)); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	b, err := books.Open(data.Books(), func() (time.Time, bool) { return time.Time{}, false })
	if err != nil {
		return err
	}
	for _, step := range finishing(data, b) {
		if err == nil {
			err = step()
		}
	}
	if err = errors.Join(err, b.Close()); err != nil {
		return fmt.Errorf("finishing a restore: %w", err)
	}
	return nil
}

func finishing(data storage.Data, b *books.Books) []func() error {
	stagedBooks, stagedSaves := filepath.Join(decided(data), booksFolder), filepath.Join(decided(data), savesFolder)
	whileStaged := func(step func() error) func() error {
		return func() error {
			if _, err := os.Stat(stagedSaves); errors.Is(err, fs.ErrNotExist) {
				return nil
			}
			return step()
		}
	}
	return []func() error{
		func() error { return b.Restore(stagedBooks) },
		func() error {
			return eachFile(data.Books(), staysBehind, func(root *os.Root, name string) error {
				if _, err := os.Stat(filepath.Join(stagedBooks, name)); !errors.Is(err, fs.ErrNotExist) {
					return err
				}
				return root.Remove(name)
			})
		},
		func() error {
			return eachFile(stagedBooks, staysBehind, func(root *os.Root, name string) error {
				contents, err := root.ReadFile(name)
				if err != nil {
					return err
				}
				return storage.WriteFile(filepath.Join(data.Books(), name), contents)
			})
		},
		whileStaged(func() error { return os.RemoveAll(data.Saves()) }),
		whileStaged(func() error { return os.Rename(stagedSaves, data.Saves()) }),
		func() error {
			return errors.Join(storage.SyncAll(data.Books()), storage.SyncAll(string(data)), os.RemoveAll(unpacking(data)))
		},
		func() error { return os.Rename(decided(data), unpacking(data)) },
		func() error { return errors.Join(storage.Sync(string(data)), os.RemoveAll(unpacking(data))) },
	}
}
