package boot

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"syscall"
	"time"

	"upright/appliance/boot/layout"
	"upright/appliance/boot/splash"
)

// The arguments with which the first process runs itself again.
const (
	CoreRole = "core"
	// TrialRole is a core whose writes will be thrown away, so it must take no coin.
	TrialRole = "trial"
)

const (
	// restartPause keeps a core that dies at once from taking the whole CPU.
	restartPause = 500 * time.Millisecond
	// corePatience is how long the core may go without a pulse.
	corePatience = 30 * time.Second
	// An update has trialPatience to show a screen and keep showing it for trialSteady.
	trialPatience = 90 * time.Second
	trialSteady   = 3 * time.Second
	// failuresToTell is how many cores in a row may end before their first pulse, unannounced.
	failuresToTell = 3

	pulseDescriptor = 3
	alive, showing  = '.', '!'
)

// Pulse gives the function with which the core says that it is alive, and whether a screen is being drawn.
func Pulse() func(drawing bool) {
	syscall.CloseOnExec(pulseDescriptor)
	pipe := os.NewFile(pulseDescriptor, "pulse")
	return func(drawing bool) {
		beat := []byte{alive}
		if drawing {
			beat[0] = showing
		}
		_, _ = pipe.Write(beat) // The reader is the first process.
	}
}

// runCore runs a core until it ends, falls silent or enough says so. enough is
// asked each second and at each pulse, and is told since when a screen has been drawn.
// The watchdogs are fed only here, so a core that cannot be killed resets the machine.
func (s *system) runCore(role string, enough func(drawnSince time.Time) bool) (pulsed bool, err error) {
	pulses, pipe, err := os.Pipe()
	if err != nil {
		return false, err
	}
	defer pulses.Close()
	ended, err := s.children.start([]*os.File{nil, s.children.log, s.children.log, pipe}, layout.Cabinet, role)
	if pipe.Close(); err != nil {
		return false, err
	}
	defer func() {
		s.children.kill(layout.Cabinet)
		status := <-ended
		// What it left behind would keep the screen or a port from its successor.
		s.children.killStrays()
		if err != nil {
			err = fmt.Errorf("%w (status %d, signal %d)", err, status.ExitStatus(), status.Signal())
		}
	}()
	patience := s.settings.get().Deadline(corePatience)
	var drawnSince time.Time
	beats := make([]byte, 64)
	for silence := time.Duration(0); !enough(drawnSince); {
		s.dogs.Feed()
		_ = pulses.SetReadDeadline(time.Now().Add(time.Second)) // A pipe takes deadlines.
		n, err := pulses.Read(beats)
		switch {
		case errors.Is(err, os.ErrDeadlineExceeded):
			if silence += time.Second; silence > patience {
				return pulsed, errors.New("the core stopped answering")
			}
		case err != nil:
			return pulsed, errors.New("the core ended")
		default:
			if pulsed, silence = true, 0; beats[n-1] != showing {
				drawnSince = time.Time{}
			} else if drawnSince.IsZero() {
				drawnSince = time.Now()
			}
		}
	}
	return pulsed, nil
}

func (s *system) show(picture splash.Picture) {
	go s.screen.Show(picture, s.settings.get().Display.Rotation)
}

// superviseCore never returns.
func (s *system) superviseCore() {
	s.show(splash.Starting)
	for failures := 0; ; time.Sleep(restartPause) {
		pulsed, err := s.runCore(CoreRole, func(time.Time) bool { return false })
		slog.Error("restarting the core", "error", err)
		if failures++; pulsed {
			failures = 0
		}
		if failures == failuresToTell {
			slog.Error("out of order")
			s.show(splash.OutOfOrder)
		}
	}
}

// standTrial runs a new system on a throwaway copy of the data, so that nothing
// migrates unless it is kept. If it shows its menu, the real data is mounted.
func (s *system) standTrial() error {
	s.show(splash.Trial)
	deadline := time.Now().Add(s.settings.get().Deadline(trialPatience))
	passed := false
	_, err := s.runCore(TrialRole, func(drawnSince time.Time) bool {
		passed = !drawnSince.IsZero() && time.Since(drawnSince) > trialSteady
		return passed || time.Now().After(deadline)
	})
	if err != nil || !passed {
		return errors.Join(errors.New("it did not show the menu"), err)
	}
	if err := s.machine.Keep(); err != nil {
		return err
	}
	return s.dropOverlays()
}
