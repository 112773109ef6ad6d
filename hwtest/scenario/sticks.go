package scenario

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"upright/hwtest/barcode"
	"upright/hwtest/rig"
	"upright/hwtest/sim/stickimage"
)

func (s *session) stick(args []string) error {
	return stickimage.Write(s.ctx, s.script.MkAbs(args[0]), args[1], s.script.MkAbs(args[2]))
}

// video writes a numbered disc, repeated until it has so many megabytes.
func (s *session) video(args []string) error {
	path := s.script.MkAbs(args[0])
	err := barcode.Video{Width: 320, Height: 240, Pictures: 90, Rate: "30", Noisy: true, Encoding: barcode.MPEG2}.Write(path)
	if err != nil || len(args) == 1 {
		return err
	}
	megabytes, err := count(args[1])
	clip, readErr := os.ReadFile(path)
	if err = errors.Join(err, readErr); err != nil {
		return err
	}
	return os.WriteFile(path, bytes.Repeat(clip, megabytes*1e6/len(clip)+1), 0o644)
}

// awkwardVideo writes a numbered disc of a kind that is easy to number wrongly.
func (s *session) awkwardVideo(args []string) error {
	write, path := barcode.Awkward[args[0]], s.script.MkAbs(args[1])
	if write == nil {
		return fmt.Errorf("there is no awkward video %q; there are %v", args[0], slices.Sorted(maps.Keys(barcode.Awkward)))
	}
	return write(path)
}

var selection = regexp.MustCompile(`msg=service page=.* selected="?(.*?)"?\r?\n`)

// selected gives the service menu's row, and how many changes the console has shown. Closing is one.
func (s *session) selected() (label string, changes int, err error) {
	log, err := os.ReadFile(s.console.Name())
	all := selection.FindAllSubmatch(log, -1)
	if len(all) > 0 {
		label = string(all[len(all)-1][1])
	}
	return label, len(all) + bytes.Count(log, []byte("msg=screen name=menu")), err
}

// steer presses a key, and waits for the service menu to change.
func (s *session) steer(key string) error {
	label, before, err := s.selected()
	moved := func() (bool, string, error) {
		_, changes, err := s.selected()
		return changes > before, fmt.Sprintf("%s did nothing on %q", key, label), err
	}
	port, noKeyboard := s.find(rig.Keyboard, nil)
	if err := errors.Join(err, noKeyboard); err != nil {
		return err
	}
	// A busy emulator stretches any hold into a repeat.
	return errors.Join(s.machine.Key(port, key, 0), await(moved, false, s.patience, s.pause))
}

// selectRow presses Down until the service menu's row says so. "Yes" stands for "Yes, do it".
func (s *session) selectRow(args []string) error {
	const longestList = 40
	arrived := func() bool {
		label, _, _ := s.selected() // steer reports a console that cannot be read
		return label == args[0] || strings.HasPrefix(label, args[0]+",")
	}
	for range longestList {
		// A starved emulator can repeat even an instant key, so the row must also stay.
		if arrived() && s.pause(500*time.Millisecond) == nil && arrived() {
			return nil
		}
		if err := s.steer("down"); err != nil {
			return err
		}
	}
	return fmt.Errorf("no row says %q", args[0])
}

// choose selects each row in turn, and presses Enter.
func (s *session) choose(labels []string) error {
	for _, label := range labels {
		if err := s.selectRow([]string{label}); err != nil {
			return err
		}
		if err := s.steer("ret"); err != nil {
			return err
		}
	}
	return nil
}
