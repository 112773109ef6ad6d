package scenario

import (
	"errors"
	"fmt"
	"strconv"
)

func (s *session) boot([]string) error { return s.machine.On() }

// cut also passes over the log, so that nothing from before it can satisfy a later check.
func (s *session) cut([]string) error {
	loss, err := s.machine.Cut()
	fmt.Fprintf(s.console, "\nrig: power cut; unflushed writes: %d kept, %d dropped, %d torn\n", loss.Kept, loss.Dropped, loss.Torn)
	info, unread := s.console.Stat()
	if unread == nil {
		s.seen = int(info.Size())
	}
	return errors.Join(err, unread)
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

func (s *session) stalled([]string) (check, error) {
	card, err := s.machine.Card()
	return func() (bool, string, error) { return card.Stalled(), "the disk has not been written to so often", nil }, err
}

func (s *session) disk(args []string) error {
	broken, badWord := either(args[0], "fails", "works")
	card, err := s.machine.Card()
	if err = errors.Join(badWord, err); err == nil {
		card.Break(broken)
	}
	return err
}
