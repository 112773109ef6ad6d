package audio

import (
	"slices"
	"time"

	rl "github.com/gen2brain/raylib-go/raylib"

	"upright/runtime/stage"
)

// effect is a short sound that can overlap itself. It is converted for the
// device when it is first played.
type effect struct {
	speaker   *Speaker
	wave      rl.Wave
	sound     rl.Sound
	converted bool
	voices    []*effectVoice
}

func (s *Speaker) loadEffect(kind string, file []byte) (stage.Sound, error) {
	wave := rl.LoadWaveFromMemory(kind, file, int32(len(file)))
	if wave.SampleRate == 0 {
		return nil, errNotSound
	}
	return &effect{speaker: s, wave: wave}, nil
}

func (e *effect) Length() time.Duration { return duration(e.wave.FrameCount, e.wave.SampleRate) }

func (e *effect) Play(volume float64) stage.Voice {
	if !e.speaker.audible || e.wave.FrameCount == 0 {
		return unheard{}
	}
	if !e.converted {
		e.sound, e.converted = rl.LoadSoundFromWave(e.wave), true
	}
	e.voices = slices.DeleteFunc(e.voices, func(v *effectVoice) bool {
		if !v.ended && !v.paused && !rl.IsSoundPlaying(v.alias) {
			v.Stop()
		}
		return v.ended
	})
	v := &effectVoice{alias: rl.LoadSoundAlias(e.sound)}
	e.voices = append(e.voices, v)
	v.SetVolume(volume)
	rl.PlaySound(v.alias)
	return v
}

func (e *effect) Free() {
	for _, v := range e.voices {
		v.Stop()
	}
	if e.converted {
		rl.UnloadSound(e.sound)
	}
	rl.UnloadWave(e.wave)
}

type effectVoice struct {
	alias         rl.Sound
	paused, ended bool
}

func (v *effectVoice) SetPaused(paused bool) {
	switch v.paused = paused; {
	case v.ended:
	case paused:
		rl.PauseSound(v.alias)
	default:
		rl.ResumeSound(v.alias)
	}
}

func (v *effectVoice) SetVolume(volume float64) {
	if !v.ended {
		rl.SetSoundVolume(v.alias, float32(volume))
	}
}

func (v *effectVoice) Stop() {
	if !v.ended {
		v.ended = true
		rl.UnloadSoundAlias(v.alias)
	}
}
