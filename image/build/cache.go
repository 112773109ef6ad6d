package build

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"upright/appliance/storage"
)

const (
	// stagePatience is how long to wait for another build that is making the same stage.
	stagePatience = 2 * time.Hour
	// staleAfter is how long an unused stage is kept, and abandonedAfter a killed build's scratch.
	staleAfter     = 14 * 24 * time.Hour
	abandonedAfter = 24 * time.Hour
)

// cache keeps the slow stages of builds, by their inputs. Any number of builds may share it.
type cache string

// scratch gives a new, empty folder.
func (c cache) scratch() (string, error) {
	c.prune("scratch", abandonedAfter)
	parent := filepath.Join(string(c), "scratch")
	if err := os.MkdirAll(parent, 0o755); err != nil {
		return "", err
	}
	dir, err := os.MkdirTemp(parent, "")
	if err != nil {
		return "", err
	}
	return dir, os.Chmod(dir, 0o755)
}

func (c cache) prune(name string, age time.Duration) {
	entries, _ := os.ReadDir(filepath.Join(string(c), name)) // There may be none yet.
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > age {
			_ = os.RemoveAll(filepath.Join(string(c), name, entry.Name())) // The next build tries again.
		}
	}
}

// stage gives the folder that fill made from these inputs, calling it only if
// there is none or again is set. A stage that fails leaves the last good one.
func (c cache) stage(name, inputs string, again bool, fill func(dir string) error) (string, error) {
	digest := sha256.Sum256([]byte(inputs))
	home := filepath.Join(string(c), name, fmt.Sprintf("%x", digest[:8]))
	lock, err := storage.Lock(home, stagePatience)
	if err != nil {
		return "", err
	}
	defer lock.Close()
	if err := os.Chtimes(home, time.Time{}, time.Now()); err != nil {
		return "", err
	}
	c.prune(name, staleAfter)
	dir := filepath.Join(home, "made")
	if _, err := os.Stat(dir); err == nil && !again {
		return dir, nil
	}
	partial, err := c.scratch()
	if err != nil {
		return "", err
	}
	if err := fill(partial); err != nil {
		return "", errors.Join(err, os.RemoveAll(partial))
	}
	return dir, errors.Join(os.RemoveAll(dir), os.Rename(partial, dir))
}

// step says what is being done, and then how long it took.
func step(progress io.Writer, what string, do func() error) error {
	fmt.Fprintf(progress, "%s... ", what)
	start := time.Now()
	if err := do(); err != nil {
		fmt.Fprintln(progress, "failed")
		return err
	}
	fmt.Fprintf(progress, "%.0f s\n", time.Since(start).Seconds())
	return nil
}
