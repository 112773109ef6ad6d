package storage

import (
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// ErrLocked says that another process holds a folder.
var ErrLocked = errors.New("is in use by another Upright")

// Lock takes a folder for this process, making it if need be, and waits so
// long for another to let go. The lock ends on Close, or with the process.
func Lock(dir string, patience time.Duration) (io.Closer, error) {
	if err := MakeDir(dir); err != nil {
		return nil, err
	}
	folder, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		err = unix.Flock(int(folder.Fd()), unix.LOCK_EX|unix.LOCK_NB)
		if err == nil {
			return folder, nil
		}
		if !errors.Is(err, unix.EWOULDBLOCK) {
			break
		}
		if err = ErrLocked; !time.Now().Before(deadline) {
			break
		}
	}
	return nil, errors.Join(fmt.Errorf("%s %w", dir, err), folder.Close())
}
