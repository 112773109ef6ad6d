package update

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync/atomic"

	"upright/appliance/release"
	"upright/appliance/storage"
)

// Target is a cabinet's disk.
type Target interface {
	// Idle gives the slot that may be overwritten, its device file, and the disk's GUID.
	Idle() (slot, node, disk string, err error)
	// WriteFirmware gives write the boot files' folder, then gives check what the disk holds.
	WriteFirmware(write func(dir string) error, check func(fs.FS) error) error
	// Try makes the next boot, and no other, use the idle slot.
	Try() error
	// Restart returns only on failure.
	Restart() error
}

// Updater updates one cabinet.
type Updater struct {
	Running release.Info
	Keys    Keys
	Target  Target

	// waiting is set once the next boot is a trial, which must not find the slot half rewritten.
	waiting atomic.Bool
}

func (u *Updater) open(file string) (*Bundle, error) {
	if u.waiting.Load() {
		return nil, errors.New("another update is waiting; switch the cabinet off and on")
	}
	b, err := Open(file, u.Keys.Trusted())
	if err != nil {
		return nil, err
	}
	if err := b.suits(u.Running); err != nil {
		return nil, errors.Join(err, b.Close())
	}
	return b, nil
}

// Check gives a bundle's version, if it is signed and is for this cabinet.
func (u *Updater) Check(file string) (version string, err error) {
	b, err := u.open(file)
	if err != nil {
		return "", err
	}
	return b.Version, b.Close()
}

// Install writes the idle slot, reads it back and arranges its trial. The
// running system is untouched, whatever happens. progress runs from 0 to 1.
func (u *Updater) Install(ctx context.Context, file string, progress func(float64)) error {
	b, err := u.open(file)
	if err != nil {
		return err
	}
	defer b.Close()
	slot, node, disk, err := u.Target.Idle()
	if err != nil {
		return err
	}
	root, boot, err := b.Contents()
	if err != nil {
		return err
	}
	defer root.Close()
	if err := b.writeRoot(ctx, root, node, progress); err != nil {
		return err
	}
	if b.Loader != release.RootOnly {
		files := FillAll(boot, slot, disk)
		err := u.Target.WriteFirmware(
			func(dir string) error { return replaceFiles(dir, slot, files) },
			func(dir fs.FS) error { return checkFiles(dir, files) })
		if err != nil {
			return err
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := noteTrial(u.Keys.Data, Trial{Version: b.Version, Slot: slot}); err != nil {
		return err
	}
	u.waiting.Store(true)
	return u.Target.Try()
}

func (b *Bundle) writeRoot(ctx context.Context, root io.Reader, node string, progress func(float64)) error {
	slot, err := os.OpenFile(node, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer slot.Close()
	if room, err := slot.Seek(0, io.SeekEnd); err != nil || room < b.Root.Size {
		return errors.Join(fmt.Errorf("it takes %d MiB and the slot holds %d, so it must be flashed", b.Root.Size>>20, room>>20), err)
	}
	_, digest, err := storage.CopyToDevice(ctx, slot, io.LimitReader(root, b.Root.Size), func(done int64) {
		progress(float64(done) / float64(2*b.Root.Size))
	})
	if err == nil && digest != b.Root.SHA256 {
		return errDamaged
	}
	return err
}

// FillAll makes boot files those of one slot on one disk.
func FillAll(boot map[string][]byte, slot, disk string) map[string][]byte {
	files := map[string][]byte{}
	for name, data := range boot {
		if ext := filepath.Ext(name); ext == ".txt" || ext == ".conf" {
			data = []byte(release.Fill(string(data), slot, disk))
		}
		files[release.Fill(name, slot, disk)] = data
	}
	return files
}

func replaceFiles(dir, slot string, files map[string][]byte) error {
	if err := os.RemoveAll(filepath.Join(dir, slot)); err != nil {
		return err
	}
	return storage.WriteTree(dir, files)
}

func checkFiles(dir fs.FS, files map[string][]byte) error {
	for name, want := range files {
		if got, err := fs.ReadFile(dir, name); err != nil || !bytes.Equal(got, want) {
			return errors.Join(fmt.Errorf("%s: %w", name, storage.ErrReadBack), err)
		}
	}
	return nil
}
