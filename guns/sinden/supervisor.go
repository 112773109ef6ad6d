package sinden

import (
	"cmp"
	"context"
	"log/slog"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"upright/appliance/storage"
)

const (
	// The wait before a restart doubles between these, and starts over after a healthy run.
	shortestWait, longestWait = 100 * time.Millisecond, 5 * time.Second
	healthyRun                = 10 * time.Second
)

// Options say how daemons are run.
type Options struct {
	Data storage.Data
	// RunDir holds each gun's copy of the daemon, and must allow programs to
	// run. It is a folder in the cache if left empty.
	RunDir string
	// Mono is the runtime. It is "mono", found on the path, if left empty.
	Mono string
	// Credential, which needs root, runs daemons as another user with no
	// network. That user is given each gun's serial port and camera.
	Credential *syscall.Credential
	// Recoil makes guns kick on the trigger.
	Recoil bool
}

// Gun is an attached Sinden gun.
type Gun struct{ ID, SerialPort, Camera string }

// State is how a gun's daemon is doing.
type State string

// The states. Only a running daemon gives aim.
const (
	Missing    State = "missing" // the vendor's software is not installed
	Waiting    State = "waiting" // for Mono, or the gun's camera or serial port
	Running    State = "running"
	Restarting State = "restarting"
)

// Status is one gun's state, with words for the screen.
type Status struct {
	Gun     string `json:"gun"`
	State   State  `json:"state"`
	Message string `json:"message,omitzero"`
	Starts  int    `json:"starts,omitzero"`
}

// Supervisor keeps one daemon running for each gun.
type Supervisor struct {
	changes chan []Status

	control sync.Mutex // held while daemons are started and stopped
	options Options
	stops   map[Gun]func()
	closed  bool

	mu       sync.Mutex
	statuses map[string]Status
}

// NewSupervisor starts with no guns.
func NewSupervisor(o Options) *Supervisor {
	o.RunDir = cmp.Or(o.RunDir, filepath.Join(o.Data.Cache(), "sinden"))
	if absolute, err := filepath.Abs(o.RunDir); err == nil {
		o.RunDir = absolute
	}
	return &Supervisor{options: o, changes: make(chan []Status, 1), stops: map[Gun]func(){}, statuses: map[string]Status{}}
}

// Changes gives every gun's status whenever one changes. Only the newest list waits to be read.
func (s *Supervisor) Changes() <-chan []Status { return s.changes }

// Set says which guns are attached. Those that have not changed are left running.
func (s *Supervisor) Set(attached []Gun) {
	s.control.Lock()
	defer s.control.Unlock()
	s.set(attached)
}

// Restart starts every daemon afresh, as is due after Install or a change of the recoil setting.
func (s *Supervisor) Restart(recoil bool) {
	s.control.Lock()
	defer s.control.Unlock()
	attached := slices.Collect(maps.Keys(s.stops))
	s.set(nil)
	s.options.Recoil = recoil
	s.set(attached)
}

// Close stops every daemon.
func (s *Supervisor) Close() {
	s.control.Lock()
	defer s.control.Unlock()
	s.set(nil)
	s.closed = true
}

func (s *Supervisor) set(attached []Gun) {
	for gun, stop := range s.stops {
		if !slices.Contains(attached, gun) {
			stop()
			delete(s.stops, gun)
			s.update(gun, Status{})
		}
	}
	for _, gun := range attached {
		if s.stops[gun] != nil || s.closed {
			continue
		}
		ctx, cancel := context.WithCancel(context.Background())
		var done sync.WaitGroup
		options := s.options
		done.Go(func() { s.keep(ctx, options, gun) })
		s.stops[gun] = func() { cancel(); done.Wait() }
	}
}

// keep runs a gun's daemon again and again until ctx ends.
func (s *Supervisor) keep(ctx context.Context, o Options, gun Gun) {
	starts, wait := 0, shortestWait
	for ctx.Err() == nil {
		mono, status := ready(o, gun)
		if status.State == "" {
			began := time.Now()
			err := runDaemon(ctx, o, mono, gun, func() {
				starts++
				s.update(gun, Status{State: Running, Starts: starts})
			})
			if ctx.Err() != nil {
				return
			}
			if time.Since(began) > healthyRun {
				wait = shortestWait
			}
			slog.Warn("restarting a Sinden daemon", "gun", gun.ID, "error", err)
			status = Status{State: Restarting, Message: strings.TrimSpace("Sinden gun: " + err.Error())}
		}
		status.Starts = starts
		s.update(gun, status)
		select {
		case <-ctx.Done():
		case <-time.After(wait):
		}
		wait = min(2*wait, longestWait)
	}
}

// ready finds Mono, or gives the status that says what is lacking.
func ready(o Options, gun Gun) (string, Status) {
	mono, err := exec.LookPath(cmp.Or(o.Mono, "mono"))
	switch {
	case !Installed(o.Data):
		return "", Status{State: Missing, Message: "Sinden software is missing. Put the zip from sindenlightgun.com on a USB stick and plug it in."}
	case err != nil:
		return "", Status{State: Waiting, Message: "Sinden guns need Mono, which is not installed."}
	case gun.SerialPort == "":
		return "", Status{State: Waiting, Message: "A Sinden gun's serial port has not appeared. It needs the cdc_acm driver."}
	case gun.Camera == "":
		return "", Status{State: Waiting, Message: "A Sinden gun's camera has not appeared. It needs the uvcvideo driver."}
	}
	return mono, Status{}
}

// update records a gun's status, or with a zero one forgets the gun.
func (s *Supervisor) update(gun Gun, status Status) {
	s.mu.Lock()
	defer s.mu.Unlock()
	status.Gun = gun.ID
	if s.statuses[gun.ID] == status {
		return
	}
	s.statuses[gun.ID] = status
	if status.State == "" {
		delete(s.statuses, gun.ID)
	}
	select {
	case <-s.changes:
	default:
	}
	s.changes <- slices.SortedFunc(maps.Values(s.statuses), func(a, b Status) int { return cmp.Compare(a.Gun, b.Gun) })
}
