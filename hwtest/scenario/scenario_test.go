package scenario

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"upright/hwtest/rig"
)

// scoreWire is a score of 1250, 3 lives and 2 credits.
const scoreWire = "\x00\x050\x00\x045\x00\x032\x00\x021\x00\x010\x00\x000\x00\x0c3\x00\x0f2\x00\x0e0"

func TestTheScoreboardShowsWhatTheWireSaid(t *testing.T) {
	const annunciator, unfinished = "\x01\x01\x04", "\x00\x00"
	digits, err := readScoreboard([]byte(scoreWire + annunciator + unfinished))
	if got := string(digits[:]); err != nil || got != "001250      3 02" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAMalformedWireIsAnError(t *testing.T) {
	for _, wire := range []string{scoreWire[1:], "\x00\x100", "\x00\x00\x05", "100\n"} {
		if _, err := readScoreboard([]byte(wire)); err == nil {
			t.Errorf("%q was accepted", wire)
		}
	}
}

func FuzzScoreboard(f *testing.F) {
	f.Add([]byte(scoreWire))
	f.Fuzz(func(t *testing.T, wire []byte) {
		if digits, _ := readScoreboard(wire); strings.Trim(string(digits[:]), "0123456789 -ehlp") != "" {
			t.Errorf("shows %q", digits)
		}
	})
}

func TestChecksCanFailBothWays(t *testing.T) {
	for _, c := range []struct {
		metOnLook     int
		limit         time.Duration
		negated, pass bool
	}{{3, time.Hour, false, true}, {3, time.Hour, true, false}, {3, 0, false, false}, {3, 0, true, true}} {
		looks := 0
		look := func() (bool, string, error) { looks++; return looks == c.metOnLook, "", nil }
		if err := await(look, c.negated, c.limit, func(time.Duration) error { return nil }); (err == nil) != c.pass {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func TestNothingPassesOnAMachineThatHasStopped(t *testing.T) {
	stopped := errors.New("stopped")
	never := func() (bool, string, error) { return false, "", nil }
	if err := await(never, true, time.Hour, func(time.Duration) error { return stopped }); !errors.Is(err, stopped) {
		t.Errorf("got %v", err)
	}
}

func TestALogLineSatisfiesOneExpectation(t *testing.T) {
	console, err := os.Create(filepath.Join(t.TempDir(), "console"))
	if err != nil {
		t.Fatal(err)
	}
	defer console.Close()
	if _, err := console.WriteString("msg=coin\r\nmsg=coin\r\n"); err != nil {
		t.Fatal(err)
	}
	look, err := (&session{console: console}).logged([]string{"^msg=coin"})
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []bool{true, true, false} {
		if met, _, err := look(); met != want || err != nil {
			t.Errorf("look %d: %v, %v", i, met, err)
		}
	}
}

func TestAMistakeInAScriptFailsWithItsLine(t *testing.T) {
	for line, want := range map[string]string{
		"dance":           "unknown command",
		"fire":            "boot comes first",
		"plug tablet":     "DEVICE PORT",
		"plug kettle 2":   "no device",
		"plug tablet 9":   "no port 9",
		"plug tablet 1":   "holds a keyboard already",
		"! plug tablet 2": "only a check",
	} {
		dir := t.TempDir()
		file := filepath.Join(dir, "windows.txtar")
		if err := os.WriteFile(file, []byte("\ufeffplug keyboard 1\r\n"+line+"\r\n"), 0o644); err != nil {
			t.Fatal(err)
		}
		script, err := Load(file)
		if err != nil {
			t.Fatal(err)
		}
		var report strings.Builder
		err = Run(t.Context(), Options{Rig: rig.Config{Image: &rig.Image{Test: true}, Dir: dir}, Scripts: []Script{script}, Report: &report})
		if got := report.String(); err == nil || !strings.Contains(got, ":2: ") || !strings.Contains(got, want) {
			t.Errorf("%s: %v\n%s", line, err, got)
		}
	}
}

func TestABlankOrFrozenScreenDrawsNoFrames(t *testing.T) {
	var count frameCount
	for i, look := range []struct{ shades, frames int }{{50, 0}, {50, 0}, {1, 0}, {2, 0}, {50, 1}, {50, 1}, {60, 2}} {
		screen := image.NewGray(image.Rect(0, 0, 10, 10))
		for at := range screen.Pix {
			screen.Pix[at] = byte(at % look.shades)
		}
		var shot bytes.Buffer
		if err := errors.Join(png.Encode(&shot, screen), count.look(shot.Bytes())); err != nil || count.frames != look.frames {
			t.Errorf("look %d: %d frames, %v", i, count.frames, err)
		}
	}
}
