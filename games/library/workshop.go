package library

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sys/unix"

	"upright/appliance/storage"
)

// asideFolder holds a game between the two renames that replace it on a file
// system that cannot swap. It counts as installed until its successor is.
const asideFolder = ".previous"

// workshop is the sole use of a folder of games, and scratch space within it.
type workshop struct {
	dir, scratch string
	lock         io.Closer
}

func openWorkshop(dir string) (workshop, error) {
	const patience = 10 * time.Minute // another install may be copying a whole disc
	lock, err := storage.Lock(dir, patience)
	if err != nil {
		return workshop{}, err
	}
	w := workshop{dir, filepath.Join(dir, ".work"), lock}
	if err := errors.Join(w.tidy(), os.Mkdir(w.scratch, 0o755)); err != nil {
		return w, errors.Join(err, lock.Close())
	}
	return w, nil
}

func (w workshop) close() error { return errors.Join(w.tidy(), w.lock.Close()) }

// tidy clears up after an install, even one that was cut off.
func (w workshop) tidy() error {
	aside := filepath.Join(w.dir, asideFolder)
	waiting, _ := os.ReadDir(aside) // it is seldom there
	for _, game := range waiting {
		if home := filepath.Join(w.dir, game.Name()); !exists(home) {
			if err := errors.Join(os.Rename(filepath.Join(aside, game.Name()), home), storage.Sync(w.dir)); err != nil {
				return err
			}
		}
	}
	return errors.Join(os.RemoveAll(aside), os.RemoveAll(w.scratch))
}

// Tidy gives back the space that an install took before it was cut off. It does nothing while one is under way.
func Tidy(dir string) error {
	w := workshop{dir: dir, scratch: filepath.Join(dir, ".work")}
	if !exists(w.scratch) {
		return nil
	}
	var err error
	if w.lock, err = storage.Lock(dir, 0); errors.Is(err, storage.ErrLocked) {
		return nil
	} else if err != nil {
		return err
	}
	return w.close()
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// publish makes a finished folder the game of that id, in one step.
func (w workshop) publish(folder, id string) error {
	if err := storage.SyncAll(folder); err != nil {
		return err
	}
	home := filepath.Join(w.dir, id)
	var err error
	if !exists(home) {
		err = os.Rename(folder, home)
	} else if err = unix.Renameat2(unix.AT_FDCWD, folder, unix.AT_FDCWD, home, unix.RENAME_EXCHANGE); errors.Is(err, unix.EINVAL) {
		if err = w.setAside(id); err == nil { // exFAT and NTFS
			err = os.Rename(folder, home)
		}
	}
	return errors.Join(err, storage.SyncAll(w.dir))
}

func (w workshop) setAside(id string) error {
	aside := filepath.Join(w.dir, asideFolder)
	if err := storage.MakeDir(aside); err != nil {
		return err
	}
	return errors.Join(os.Rename(filepath.Join(w.dir, id), filepath.Join(aside, id)), storage.SyncAll(w.dir))
}
