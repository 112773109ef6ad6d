package sticks

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"unicode"

	"upright/appliance/stick"
	"upright/games/library"
)

// Job is work in the background. Its fields belong to the core's goroutine.
type Job struct {
	// Done is set once the stick is safe to remove, and Err says whether the work failed.
	Done bool
	Err  error
	// Stop asks it to end early.
	Stop func()

	step atomic.Pointer[Step]
}

// Step is how far a job has come.
type Step struct {
	Text string
	// Fraction runs from 0 to 1.
	Fraction float64
}

// Step gives the latest that the work has reported.
func (j *Job) Step() Step { return *j.step.Load() }

// Work is what a job does, in the background.
type Work func(ctx context.Context, report func(Step)) error

// Start runs work while a stick stays mounted. Pulling the stick out stops it.
func (d *Desk) Start(s *Stick, work Work) *Job { return d.start(s, work, func(error) {}) }

// start calls then, with the result, on the core's goroutine.
func (d *Desk) start(s *Stick, work Work, then func(error)) *Job {
	ctx, cancel := context.WithCancel(d.life)
	job := &Job{Stop: cancel}
	job.step.Store(&Step{})
	s.cancelJob = cancel
	d.queue(s, func() func() {
		defer cancel()
		err := guarded(func() error { return work(ctx, func(step Step) { job.step.Store(&step) }) })
		return func() {
			job.Done, job.Err = true, err
			then(err)
		}
	})
	return job
}

// write is for the head of the stick's queue.
func (d *Desk) write(s *Stick, work func() error) error {
	if s.dir == "" {
		return stick.ErrGone
	}
	return d.Bay.Write(s.Volume, work)
}

// Export writes a new file. It never replaces one, so that cabinets of one
// name can share a stick. Saved hears the name that it got, before the job is done.
func (d *Desk) Export(s *Stick, name, extension string, write func(io.Writer) error, saved func(name string)) *Job {
	var path string
	return d.start(s, func(context.Context, func(Step)) error {
		return d.write(s, func() (err error) {
			path, err = writeNew(filepath.Join(s.dir, library.OwnFolder), fileName(name), extension, write)
			return err
		})
	}, func(err error) {
		slog.Info("export", "file", path, "error", err)
		if err != nil {
			return
		}
		if saved(filepath.Join(library.OwnFolder, filepath.Base(path))); s.Contents != nil {
			s.Contents.Files = append(s.Contents.Files, path)
		}
	})
}

// writeNew gives the file its name only when it is whole.
func writeNew(dir, name, extension string, write func(io.Writer) error) (string, error) {
	if err := os.Mkdir(dir, 0o777); err == nil {
		_ = os.Chmod(dir, 0o777) // so that its owner can clear an ext4 stick; others keep no modes
	} else if !errors.Is(err, os.ErrExist) {
		return "", err
	}
	file, err := os.CreateTemp(dir, ".partial-")
	if err != nil {
		return "", err
	}
	defer os.Remove(file.Name()) //nolint:errcheck // it is gone once renamed
	_ = file.Chmod(0o644)
	if err := errors.Join(write(file), file.Sync(), file.Close()); err != nil {
		return "", err
	}
	path := filepath.Join(dir, name+extension)
	for n := 2; ; n++ {
		if _, err := os.Lstat(path); err != nil {
			return path, os.Rename(file.Name(), path)
		}
		path = filepath.Join(dir, fmt.Sprintf("%s (%d)%s", name, n, extension))
	}
}

// fileName suits every file system, and is never hidden.
func fileName(name string) string {
	return strings.TrimLeft(strings.Map(func(r rune) rune {
		if strings.ContainsRune(`/\:*?"<>|`, r) || unicode.IsControl(r) {
			return '-'
		}
		return r
	}, name), ". ")
}
