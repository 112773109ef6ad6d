package storage

import (
	"fmt"

	"golang.org/x/sys/unix"
)

// CheckRoom refuses to start writing what would not fit under dir.
func CheckRoom(dir string, bytes uint64) error {
	free, err := Free(dir)
	if err == nil && bytes > free {
		return fmt.Errorf("needs %d MB, past the limit of free space, which is %d MB", bytes/1e6+1, free/1e6)
	}
	return err
}

// Free gives how many bytes would fit under dir.
func Free(dir string) (uint64, error) {
	var disk unix.Statfs_t
	if err := unix.Statfs(dir, &disk); err != nil {
		return 0, fmt.Errorf("%s: %w", dir, err)
	}
	return disk.Bavail * uint64(disk.Bsize), nil
}
