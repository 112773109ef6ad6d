package singe

import (
	"time"

	"upright/games/lua"
	"upright/runtime/stage"
)

const maxMusicVolume = 128

type musicState struct {
	handles[sound]
	playing
	volume int
	// repeats is how many more times to play, or negative for ever.
	repeats int
	// fade is the length of the fade under way, and fading what is left of it, in ticks.
	fade, fading int
}

func (g *Game) musicGain() float64 {
	m := &g.sounds.music
	gain := g.gain(fullVolume) * float64(m.volume) / maxMusicVolume
	if m.fade > 0 {
		gain *= float64(m.fading) / float64(m.fade)
	}
	return gain
}

func (m *musicState) halt() {
	m.stop()
	m.playing, m.repeats, m.fade = playing{}, 0, 0
}

func (g *Game) tickMusic() {
	m := &g.sounds.music
	if tune := m.sound; m.tick() && m.repeats != 0 {
		m.playing, m.repeats = play(tune, g.musicGain()), m.repeats-1
	}
	if m.fade > 0 && m.active() {
		if m.fading--; m.fading == 0 {
			m.halt()
		} else {
			m.voice.SetVolume(g.musicGain())
		}
	}
}

func (g *Game) defineMusic() {
	m := &g.sounds.music
	m.volume = maxMusicVolume
	g.loader("musicLoad", "s", func(c *lua.Call) (int, error) { return g.loadSound(&m.handles, c.Arg(0).Text()) })
	g.define("musicUnload", "n", func(c *lua.Call) error {
		if tune, _ := m.get(c.Arg(0)); tune == m.sound {
			m.halt()
		}
		return g.unloadSound(&m.handles, c.Arg(0))
	})
	g.loader("musicPlay", "n|nn", func(c *lua.Call) (int, error) {
		const maxPlays = 64
		tune := m.items[c.Arg(0).Int()]
		if tune == nil {
			return -1, nil
		}
		m.halt()
		m.playing, m.repeats = play(tune, g.musicGain()), max(0, min(c.Arg(1).Int(), maxPlays)-1)
		if c.Arg(1).Int() < 0 {
			m.repeats = -1
		}
		return 0, nil
	})
	g.setter("musicStop", "|n", func(c *lua.Call) {
		m.fade = stage.Ticks(time.Duration(c.Arg(0).Int()) * time.Millisecond)
		if m.fading = m.fade; m.fade <= 0 {
			m.halt()
		}
	})
	g.action("musicPause", func() { m.setPaused(true) })
	g.action("musicResume", func() { m.setPaused(false) })
	g.getter("musicIsPlaying", func() lua.Value { return lua.Bool(m.active()) })
	g.setter("musicSetVolume", "n", func(c *lua.Call) {
		if m.volume = min(max(0, c.Arg(0).Int()), maxMusicVolume); m.active() {
			m.voice.SetVolume(g.musicGain())
		}
	})
}
