package build

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// cache keeps the latest result of each slow stage of one board's build.
type cache struct {
	dir  string
	lock *os.File
}

// openCache refuses a second build of the same board, which could delete a stage in use.
func openCache(dir string) (*cache, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	lock, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	if err := unix.Flock(int(lock.Fd()), unix.LOCK_EX|unix.LOCK_NB); err != nil {
		return nil, errors.Join(fmt.Errorf("another build is using %s: %w", dir, err), lock.Close())
	}
	return &cache{dir, lock}, nil
}

func (c *cache) Close() error { return c.lock.Close() }

// scratch gives an empty folder, clearing what an interrupted build left there.
func (c *cache) scratch(name string) (string, error) {
	dir := filepath.Join(c.dir, "scratch", name)
	if err := os.RemoveAll(dir); err != nil {
		return "", err
	}
	return dir, os.MkdirAll(dir, 0o755)
}

// stage gives the folder that fill made from these inputs, calling it only if
// there is none or again is set. A stage that fails leaves the last good one.
func (c *cache) stage(name, inputs string, again bool, fill func(dir string) error) (string, error) {
	digest := sha256.Sum256([]byte(inputs))
	dir := filepath.Join(c.dir, name, fmt.Sprintf("%x", digest[:8]))
	if _, err := os.Stat(dir); err == nil && !again {
		return dir, nil
	}
	partial, err := c.scratch(name)
	if err != nil {
		return "", err
	}
	if err := fill(partial); err != nil {
		return "", errors.Join(err, os.RemoveAll(partial))
	}
	if err := errors.Join(os.RemoveAll(filepath.Dir(dir)), os.Mkdir(filepath.Dir(dir), 0o755)); err != nil {
		return "", err
	}
	return dir, os.Rename(partial, dir)
}
