package scenario

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"maps"
	"os"
	"regexp"
	"slices"
	"time"

	"upright/hwtest/rig"
	"upright/image/host"
)

const (
	// UsualPatience covers a whole boot under emulation on a busy host.
	UsualPatience = 5 * time.Minute
	// vigil is how long a negated check watches.
	vigil     = 5 * time.Second
	pollEvery = 50 * time.Millisecond
)

// check tells whether something is so yet, and what it saw.
type check func() (met bool, saw string, err error)

// await waits for a check to be met or, if negated, to stay unmet, until limit.
func await(c check, negated bool, limit time.Duration, pause func(time.Duration) error) error {
	for end := time.Now().Add(limit); ; {
		met, saw, err := c()
		late := !time.Now().Before(end)
		switch {
		case err != nil:
			return err
		case met && negated:
			return fmt.Errorf("it happened: %s", saw)
		case met, late && negated:
			return nil
		case late:
			return fmt.Errorf("not within %v: %s", limit, saw)
		}
		if err := pause(pollEvery); err != nil {
			return err
		}
	}
}

// logged looks on the console, after the last match, so each line counts once.
func (s *session) logged(args []string) (check, error) {
	pattern, err := regexp.Compile("(?m)" + args[0])
	return func() (bool, string, error) {
		log, err := os.ReadFile(s.console.Name())
		if err != nil {
			return false, "", err
		}
		unseen := log[s.seen:]
		match := pattern.FindIndex(unseen)
		if match == nil {
			return false, "the console ends\n" + host.LastLines(string(log)), nil
		}
		s.seen, s.expected = s.seen+match[1], append(s.expected, pattern)
		return true, string(unseen[match[0]:match[1]]), nil
	}, err
}

var disaster = regexp.MustCompile(`(?m)^.*(crashed|stopped answering|restarting the core|Kernel panic|softdog: Init|^panic:).*$`)

func (s *session) allow(args []string) error {
	pattern, err := regexp.Compile(args[0])
	if err == nil {
		s.expected = append(s.expected, pattern)
	}
	return err
}

// surprise gives any crash or hang on the console that the script did not expect.
// A cabinet recovers from one so well that the script may have passed.
func (s *session) surprise() error {
	log, err := os.ReadFile(s.console.Name())
	for _, line := range disaster.FindAll(log, -1) {
		if !slices.ContainsFunc(s.expected, func(pattern *regexp.Regexp) bool { return pattern.Match(line) }) {
			return fmt.Errorf("the script did not expect: %s", line)
		}
	}
	return err
}

func (s *session) shows(args []string) (check, error) {
	name, want := args[0], args[1]
	field, known := scoreboardFields[name]
	if !known {
		return nil, fmt.Errorf("there is no field %q; the fields are %v", name, slices.Sorted(maps.Keys(scoreboardFields)))
	}
	port, err := s.find(rig.Scoreboard, args[2:])
	return func() (bool, string, error) {
		wire, err := s.machine.Wire(port)
		if err != nil {
			return false, "", err
		}
		digits, err := readScoreboard(wire)
		shown := string(digits.At(field))
		return shown == want, fmt.Sprintf("%s shows %q", name, shown), err
	}, err
}

// draws counts new pictures. The log can run far ahead of an emulated screen,
// and a cabinet whose screen is black or frozen logs the same as any other.
func (s *session) draws(args []string) (check, error) {
	want, err := count(args[0])
	var seen frameCount
	return func() (bool, string, error) {
		time.Sleep(4 * pollEvery) // Each look costs the emulator.
		shot, err := s.machine.Glimpse()
		if err == nil {
			err = seen.look(shot)
		}
		return seen.frames >= want, fmt.Sprintf("the screen showed %d new pictures", seen.frames), err
	}, err
}

type frameCount struct {
	last   []byte
	frames int
}

// look counts a PNG screenshot if it differs from the one before and is a picture.
func (c *frameCount) look(shot []byte) error {
	before := c.last
	if c.last = shot; before == nil || bytes.Equal(before, shot) {
		return nil
	}
	screen, err := png.Decode(bytes.NewReader(shot))
	if err == nil && isPicture(screen) {
		c.frames++
	}
	return err
}

// isPicture rules out a blank screen, and a console's text in its sixteen colours.
func isPicture(screen image.Image) bool {
	const consoleColors = 16
	colors := map[color.Color]bool{}
	size := screen.Bounds().Size()
	for i := 0; i < size.X*size.Y && len(colors) <= consoleColors; i++ {
		colors[screen.At(i%size.X, i/size.X)] = true
	}
	return len(colors) > consoleColors
}
