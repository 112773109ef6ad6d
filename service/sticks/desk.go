// Package sticks is what a cabinet does with USB sticks: it looks at them,
// installs from them, exports to them, and keeps games on one. All of that runs
// in the background, so the core never waits for a stick.
package sticks

import (
	"context"
	"log/slog"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"upright/appliance/stick"
	"upright/appliance/storage"
	"upright/appliance/storage/stored"
	"upright/games/library"
)

const scanPeriod = 500 * time.Millisecond

// Options says what a desk works with.
type Options struct {
	Data storage.Data
	// Bay is nil where there are no sticks.
	Bay stick.Bay
	// Installer gives one for the present settings. The desk chooses its folders.
	Installer func() library.Installer
}

// Desk belongs to the core's goroutine.
type Desk struct {
	Options
	// Sticks is what is plugged in, as of the last Tick.
	Sticks []*Stick
	// Changes counts whatever may have changed the list of games.
	Changes int

	drive     Drive
	driveFile stored.File[Drive]

	life    context.Context //nolint:containedctx // it ends every job when the desk closes
	end     context.CancelFunc
	working sync.WaitGroup
	volumes atomic.Pointer[[]stick.Volume]
	mu      sync.Mutex
	// posted is what the background has left for the next Tick to do.
	posted []func()
}

// Stick is one volume.
type Stick struct {
	stick.Volume
	// Contents is nil until it has been looked at. Failure is why it could not be.
	Contents *Contents
	Failure  error

	// cancelLook is nil unless it is open, or on its way to being so.
	cancelLook context.CancelFunc
	cancelJob  context.CancelFunc
	// isDrive says that it has been taken for the drive of games, and gamesDir that it is mounted as such.
	isDrive  bool
	mounting bool
	gamesDir string
	// idle closes when all that is queued has been done.
	idle chan struct{}

	// These belong to whatever is at the head of the queue.
	dir    string
	survey *library.Survey
}

// Open starts watching the bay.
func Open(o Options) *Desk {
	d := &Desk{Options: o, driveFile: stored.File[Drive]{Path: filepath.Join(o.Data.Books(), "drive.json"), Version: 1}}
	d.life, d.end = context.WithCancel(context.Background())
	var err error
	if d.drive, err = d.driveFile.Load(); err != nil {
		slog.Warn("the drive of games is forgotten", "error", err)
	}
	if d.volumes.Store(new([]stick.Volume)); o.Bay == nil {
		return d
	}
	d.working.Go(func() {
		if err := library.Tidy(o.Data.Games()); err != nil {
			slog.Warn("clearing up after an install", "error", err)
		}
	})
	d.working.Go(func() {
		for ticks := time.Tick(scanPeriod); d.life.Err() == nil; {
			d.volumes.Store(new(o.Bay.Volumes()))
			select {
			case <-ticks:
			case <-d.life.Done():
			}
		}
	})
	return d
}

// Close stops all work. It waits a while for that, but a dying stick can hold on for ever.
func (d *Desk) Close() {
	d.end()
	for _, s := range d.Sticks {
		d.release(s, true)
	}
	stopped := make(chan struct{})
	go func() { d.working.Wait(); close(stopped) }()
	select {
	case <-stopped:
	case <-time.After(5 * time.Second):
	}
}

// queue runs work in the background, after all that was queued for a stick
// before it. What it returns, if anything, runs in a later Tick.
func (d *Desk) queue(s *Stick, work func() (then func())) {
	before, done := s.idle, make(chan struct{})
	s.idle = done
	d.working.Go(func() {
		defer close(done)
		if before != nil {
			<-before
		}
		if then := work(); then != nil {
			d.mu.Lock()
			defer d.mu.Unlock()
			d.posted = append(d.posted, then)
		}
	})
}

// Tick takes in what has happened. A stick is mounted only while wanted says
// so, unless it is the drive of games.
func (d *Desk) Tick(wanted func(*Stick) bool) {
	d.mu.Lock()
	posted := d.posted
	d.posted = nil
	d.mu.Unlock()
	for _, then := range posted {
		then()
	}
	d.notice(*d.volumes.Load())
	for _, s := range d.Sticks {
		d.settleDrive(s)
		switch want := s.Problem == "" && wanted(s); {
		case want && s.cancelLook == nil:
			d.look(s)
		case !want && s.cancelLook != nil:
			d.release(s, !s.isDrive)
		}
	}
}

func (d *Desk) notice(volumes []stick.Volume) {
	d.Sticks = slices.DeleteFunc(d.Sticks, func(s *Stick) bool {
		gone := !slices.Contains(volumes, s.Volume)
		if gone {
			slog.Info("stick", "removed", s.Name)
			d.release(s, true)
		}
		return gone
	})
	for _, v := range volumes {
		if !slices.ContainsFunc(d.Sticks, func(s *Stick) bool { return s.Volume == v }) {
			slog.Info("stick", "found", v.Name, "problem", v.Problem)
			d.Sticks = append(d.Sticks, &Stick{Volume: v})
		}
	}
}

// Holds reports whether a stick is still plugged in.
func (d *Desk) Holds(s *Stick) bool { return slices.Contains(d.Sticks, s) }

// mount is for the head of the stick's queue.
func (d *Desk) mount(s *Stick, shared bool) (err error) {
	if s.dir == "" {
		s.dir, err = d.Bay.Mount(s.Volume, shared)
	}
	return err
}

// release stops all work on a stick, and forgets what it holds.
func (d *Desk) release(s *Stick, unmount bool) {
	for _, cancel := range []context.CancelFunc{s.cancelLook, s.cancelJob} {
		if cancel != nil {
			cancel()
		}
	}
	s.cancelLook, s.Contents, s.Failure = nil, nil, nil
	if unmount && s.isDrive {
		s.isDrive, s.gamesDir = false, ""
		d.Changes++
	}
	d.queue(s, func() func() {
		if s.survey != nil {
			if err := s.survey.Close(); err != nil {
				slog.Warn("clearing up after a stick", "error", err)
			}
		}
		if s.survey = nil; unmount && s.dir != "" {
			d.Bay.Unmount(s.Volume)
			s.dir = ""
		}
		return nil
	})
}
