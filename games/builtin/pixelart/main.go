// Pixelart makes the pictures and sounds of Fox Hollow, Star Lance and The Tide
// Clock. Run it from the root of the checkout, with ffmpeg installed:
//
//	go run ./games/builtin/pixelart
package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"

	"upright/games/described/chip"
)

// media is one game's files, by name.
type media struct {
	pictures map[string]image.Image
	sounds   map[string][]byte
	tune     []byte
}

func main() {
	for id, m := range map[string]media{"fox-hollow": foxHollow(), "star-lance": starLance(), "tide-clock": tideClock()} {
		if err := m.write(filepath.Join("games/builtin/media", id)); err != nil {
			slog.Error("cannot generate the game", "id", id, "error", err)
			os.Exit(1)
		}
	}
}

func (m media) write(dir string) error {
	files := m.sounds
	for name, picture := range m.pictures {
		var file bytes.Buffer
		if err := png.Encode(&file, picture); err != nil {
			return err
		}
		files[name] = file.Bytes()
	}
	encoder := exec.Command("ffmpeg", "-v", "error", "-i", "-", "-bitexact", "-c:a", "libvorbis", "-q:a", "2", "-f", "ogg", "-")
	encoder.Stdin, encoder.Stderr = bytes.NewReader(m.tune), os.Stderr
	var err error
	if files["tune.ogg"], err = encoder.Output(); err != nil {
		return fmt.Errorf("ffmpeg: %w", err)
	}
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o644); err != nil {
			return err
		}
	}
	return nil
}

func effect(wave chip.Wave, seconds float64, notes string) []byte {
	return chip.WAV(seconds, chip.Voice{Wave: wave, Volume: 0.2, Notes: notes})
}

func tune(seconds float64, lead, bass, drums string) []byte {
	return chip.WAV(seconds, chip.Voice{Wave: chip.Pulse, Volume: 0.07, Notes: lead},
		chip.Voice{Wave: chip.Triangle, Volume: 0.2, Notes: bass}, chip.Voice{Wave: chip.Noise, Volume: 0.04, Notes: drums})
}
