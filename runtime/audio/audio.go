// Package audio plays effects and music through raylib.
package audio

import (
	"bytes"
	"errors"
	"log/slog"
	"time"

	rl "github.com/gen2brain/raylib-go/raylib"

	"upright/runtime/stage"
)

// From these sizes a file is decoded as it plays, since doing so at once would
// stall the game. Anything shorter is not, because raylib's streams cannot
// overlap themselves and lose their last fifteenth of a second.
const (
	streamWAVAbove    = 2 << 20
	streamPackedAbove = 64 << 10
)

var errNotSound = errors.New("not a WAV, Ogg Vorbis or MP3 sound")

// Speaker implements stage.Speaker. With no device it still measures sounds.
type Speaker struct{ audible bool }

// Silent gives a speaker that opens no device.
func Silent() *Speaker {
	rl.SetTraceLogLevel(rl.LogError)
	return &Speaker{}
}

// Open uses the machine's default sound device, if it has one.
func Open() *Speaker {
	s := Silent()
	hushed(rl.InitAudioDevice)
	if s.audible = rl.IsAudioDeviceReady(); !s.audible {
		slog.Warn("there is no sound device")
	}
	return s
}

// Audible reports whether there is a device.
func (s *Speaker) Audible() bool { return s.audible }

// Load implements stage.Speaker.
func (s *Speaker) Load(file []byte) (stage.Sound, error) {
	kind, streamAbove := ".mp3", streamPackedAbove
	switch {
	case len(file) == 0:
		return nil, errNotSound
	case bytes.HasPrefix(file, []byte("OggS")):
		kind = ".ogg"
	case bytes.HasPrefix(file, []byte("RIFF")):
		kind, streamAbove = ".wav", streamWAVAbove
	}
	if len(file) > streamAbove {
		if sound, ok := s.loadStream(kind, file); ok {
			return sound, nil
		}
	}
	return s.loadEffect(kind, file)
}

func duration(frames, rate uint32) time.Duration {
	return time.Duration(frames) * time.Second / time.Duration(rate)
}

// unheard is the voice of a sound with nowhere to play.
type unheard struct{}

func (unheard) SetPaused(bool)    {}
func (unheard) SetVolume(float64) {}
func (unheard) Stop()             {}
