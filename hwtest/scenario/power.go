package scenario

import (
	"errors"
	"fmt"
	"strconv"
	"time"
)

func (s *session) boot([]string) error { return s.machine.On() }

// cut also passes over the log, so that nothing from before it can satisfy a later check.
func (s *session) cut(args []string) error {
	if len(args) > 0 {
		if err := s.awaitCue(args); err != nil {
			return err
		}
	}
	loss, err := s.machine.Cut()
	fmt.Fprintf(s.console, "\nrig: power cut; unflushed writes: %d kept, %d dropped, %d torn\n", loss.Kept, loss.Dropped, loss.Torn)
	return errors.Join(err, s.skipLog())
}

// awaitCue waits for a line on the console, or for the disk to stall. The machine
// then has a moment in which to acknowledge something that it has not stored.
func (s *session) awaitCue(pattern []string) error {
	logged, err := s.logged(pattern)
	if err != nil {
		return err
	}
	card, _ := s.machine.Card() // A real board has none to stall.
	return await(func() (bool, string, error) {
		if card != nil && card.Stalled() {
			fmt.Fprintln(s.console, "\nrig: the disk has stalled")
			return true, "", s.pause(time.Second)
		}
		return logged()
	}, false, 2*s.patience, s.pause)
}

// flash gives the machine the image's own data again.
func (s *session) flash([]string) error {
	err := s.machine.Flash()
	fmt.Fprintln(s.console, "\nrig: flashed")
	s.inspected = inspection{}
	return errors.Join(err, s.skipLog())
}

func (s *session) skipLog() error {
	info, err := s.console.Stat()
	if err == nil {
		s.seen = int(info.Size())
	}
	return err
}

func (s *session) reboot([]string) error {
	if err := s.cut(nil); err != nil {
		return err
	}
	return s.boot(nil)
}

func count(text string) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 {
		return 0, fmt.Errorf("%s is not a count", text)
	}
	return n, nil
}

func (s *session) stall(args []string) error {
	n, badCount := count(args[0])
	card, err := s.machine.Card()
	if err = errors.Join(badCount, err); err == nil {
		card.StallAt(n)
	}
	return err
}

func (s *session) disk(args []string) error {
	broken, badWord := either(args[0], "fails", "works")
	card, err := s.machine.Card()
	if err = errors.Join(badWord, err); err == nil {
		card.Break(broken)
	}
	return err
}
