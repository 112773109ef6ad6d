package scenario

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"

	"upright/hwtest/barcode"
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

var selection = regexp.MustCompile(`msg=service page=.* selected="?(.*?)"?\r?\n`)

// selected gives the service menu's row, and how many changes of it the console has shown.
func (s *session) selected() (label string, changes int, err error) {
	log, err := os.ReadFile(s.console.Name())
	all := selection.FindAllSubmatch(log, -1)
	if len(all) > 0 {
		label = string(all[len(all)-1][1])
	}
	return label, len(all), err
}

// choose works the service menu with the keyboard: Down to each row, then Enter. "Yes" stands for "Yes, do it".
func (s *session) choose(labels []string) error {
	const longestList = 40
	for _, want := range labels {
		for presses, key := 0, ""; key != "ret"; presses++ {
			label, before, err := s.selected()
			if key = "down"; label == want || strings.HasPrefix(label, want+",") {
				key = "ret"
			} else if presses > longestList {
				return fmt.Errorf("no row says %q", want)
			}
			moved := func() (bool, string, error) {
				_, changes, err := s.selected()
				return changes > before, fmt.Sprintf("%s did nothing on %q", key, label), err
			}
			if err := errors.Join(err, s.key([]string{key}), await(moved, false, patience, s.pause)); err != nil {
				return err
			}
		}
	}
	return nil
}
