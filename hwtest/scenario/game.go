package scenario

import (
	"archive/zip"
	"bytes"
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"upright/appliance/storage"
	"upright/image/host"
)

//go:embed fixtures/game.singe
var gameScript []byte

//go:embed fixtures/ranked.yaml
var rankedGame []byte

// ballast makes an install long enough to cut short.
func ballast() []byte {
	data := make([]byte, 3<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data) // It cannot fail.
	return data
}

// makeGame writes a small Singe title. Its disc is a tone of 440 Hz, and its effect one of 1760 Hz.
func (s *session) makeGame(args []string) error {
	dir, name := s.script.MkAbs(args[0]), args[1]
	files := map[string][]byte{name + ".singe": gameScript, name + ".txt": []byte(".\n0 disc.mkv\n"), "ballast.bin": ballast()}
	if err := storage.WriteTree(dir, files); err != nil {
		return err
	}
	return host.Run(host.Command(s.ctx, "ffmpeg", "-v", "error", "-y",
		"-f", "lavfi", "-i", "testsrc2=size=160x120:rate=10:duration=60",
		"-f", "lavfi", "-i", "sine=440:sample_rate=48000:duration=60", "-f", "lavfi", "-i", "sine=1760:sample_rate=24000:duration=30",
		"-map", "0", "-map", "1", "-c:v", "mpeg2video", "-c:a", "flac", "-ac", "2", filepath.Join(dir, "disc.mkv"),
		"-map", "2", filepath.Join(dir, "effect.wav")))
}

// makeRanked writes ranked.zip, a described game whose every play puts a new high score in the books.
func (s *session) makeRanked(args []string) error {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	entry, err := archive.Create("game.yaml")
	if err == nil {
		_, err = entry.Write(rankedGame)
	}
	if err := errors.Join(err, archive.Close()); err != nil {
		return err
	}
	return storage.WriteTree(s.script.MkAbs(args[0]), map[string][]byte{"ranked.zip": packed.Bytes()})
}

// hears waits for the speaker to play all of some tones at one moment.
func (s *session) hears(args []string) (check, error) {
	var tones []float64
	var err error
	for _, text := range args {
		hertz, notNumber := strconv.ParseFloat(text, 64)
		tones, err = append(tones, hertz), errors.Join(err, notNumber)
	}
	return func() (bool, string, error) {
		const header = 44
		wave, err := os.ReadFile(s.config.SoundFile())
		found := moments(wave[min(header, len(wave)):], tones)
		return found >= 3, fmt.Sprintf("%d twentieths of a second hold those tones", found), err
	}, err
}

// moments counts the twentieths of a second, of 48 kHz 16-bit stereo, in which each tone has a tenth of the power or more.
func moments(samples []byte, tones []float64) (found int) {
	const rate, window, frame, silence = 48000, 2400, 4, 30
	for ; len(samples) >= window*frame; samples = samples[window*frame:] {
		var power float64
		sums := make([]complex128, len(tones))
		for i := range window {
			sample := float64(int16(binary.LittleEndian.Uint16(samples[i*frame:])))
			power += sample * sample / window
			for t, hertz := range tones {
				sums[t] += cmplx.Rect(sample/window, 2*math.Pi*hertz*float64(i)/rate)
			}
		}
		faint := func(sum complex128) bool { return 2*math.Pow(cmplx.Abs(sum), 2) < power/100 } // a Singe effect is some 13 dB under its disc
		if power > silence*silence && !slices.ContainsFunc(sums, faint) {
			found++
		}
	}
	return found
}
