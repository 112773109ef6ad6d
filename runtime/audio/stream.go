package audio

import (
	"runtime"
	"sync"
	"time"

	rl "github.com/gen2brain/raylib-go/raylib"

	"upright/runtime/stage"
)

// feedPeriod is well within raylib's buffer, which holds two thirtieths of a second.
const feedPeriod = 10 * time.Millisecond

// stream is a long sound, decoded as it plays. Playing it again restarts it.
type stream struct {
	audible bool
	// pinned holds the file, which raylib goes on reading.
	pinned runtime.Pinner
	length time.Duration

	mu    sync.Mutex
	music rl.Music
	voice *streamVoice
}

// loadStream refuses what raylib cannot stream. It would play 8-bit and ADPCM samples as silence or noise.
func (s *Speaker) loadStream(kind string, file []byte) (_ stage.Sound, ok bool) {
	m := &stream{audible: s.audible}
	m.pinned.Pin(&file[0])
	m.music = rl.LoadMusicStreamFromMemory(kind, file, int32(len(file)))
	if bits := m.music.Stream.SampleSize; bits != 16 && bits != 32 {
		m.Free()
		return nil, false
	}
	m.music.Looping, m.length = false, duration(m.music.FrameCount, m.music.Stream.SampleRate)
	return m, true
}

func (m *stream) Length() time.Duration { return m.length }

func (m *stream) Play(volume float64) stage.Voice {
	if !m.audible {
		return unheard{}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	rl.StopMusicStream(m.music)
	rl.SetMusicVolume(m.music, float32(volume))
	rl.PlayMusicStream(m.music)
	m.voice = &streamVoice{stream: m}
	go m.voice.feed()
	return m.voice
}

func (m *stream) Free() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.voice = nil
	rl.UnloadMusicStream(m.music)
	m.pinned.Unpin()
}

type streamVoice struct {
	*stream
	paused bool
}

// while runs f, and reports that it did, if this is still the stream's voice.
func (v *streamVoice) while(f func()) bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.voice != v {
		return false
	}
	f()
	return true
}

func (v *streamVoice) feed() {
	refill := func() {
		if v.paused {
			return
		}
		if rl.UpdateMusicStream(v.music); !rl.IsMusicStreamPlaying(v.music) {
			v.voice = nil
		}
	}
	for v.while(refill) {
		time.Sleep(feedPeriod)
	}
}

func (v *streamVoice) SetPaused(paused bool) {
	v.while(func() {
		if v.paused = paused; paused {
			rl.PauseMusicStream(v.music)
		} else {
			rl.ResumeMusicStream(v.music)
		}
	})
}

func (v *streamVoice) SetVolume(volume float64) {
	v.while(func() { rl.SetMusicVolume(v.music, float32(volume)) })
}

func (v *streamVoice) Stop() {
	v.while(func() {
		rl.StopMusicStream(v.music)
		v.voice = nil
	})
}
