// Package stick is the contract between the cabinet and whatever stands for
// its USB ports, and the folder that does so on a desktop.
package stick

import (
	"errors"
	"os"
	"path/filepath"
)

// ErrGone is the answer to work on a stick that is no longer there.
var ErrGone = errors.New("the stick has been pulled out")

// Volume is one file system on a stick or drive.
type Volume struct {
	// ID is new each time that it is plugged in. Serial lasts until it is formatted.
	ID, Serial string
	// Name is for the screen.
	Name string
	// Problem says why it cannot be used, and what to do.
	Problem string
}

// Bay is where sticks are plugged in. Its methods may block on a slow or dying
// stick, and may be called from any goroutine.
type Bay interface {
	// Volumes lists what is plugged in, and mounts nothing.
	Volumes() []Volume
	// Mount gives a volume's folder, in which nothing can be written or run. The kiosk can read it only if it is shared.
	Mount(v Volume, shared bool) (dir string, err error)
	// Write lets a mounted volume be written while work runs. It returns once the volume is safe to remove.
	Write(v Volume, work func() error) error
	Unmount(v Volume)
}

// Folder is a Bay whose one stick is a folder, which is plugged in while it exists.
type Folder string

// Volumes implements Bay.
func (f Folder) Volumes() []Volume {
	dir, err := filepath.Abs(string(f))
	if info, statErr := os.Stat(dir); f == "" || err != nil || statErr != nil || !info.IsDir() {
		return nil
	}
	return []Volume{{ID: dir, Serial: dir, Name: filepath.Base(dir)}}
}

// Mount implements Bay.
func (Folder) Mount(v Volume, _ bool) (string, error) { return v.ID, nil }

// Write implements Bay.
func (Folder) Write(_ Volume, work func() error) error { return work() }

// Unmount implements Bay.
func (Folder) Unmount(Volume) {}
