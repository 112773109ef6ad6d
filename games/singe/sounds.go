package singe

import (
	"fmt"

	"upright/games/lua"
	"upright/runtime/stage"
)

const (
	slotCount = 64
	// stockEffectVolume balances effects against the disc as titles expect.
	stockEffectVolume = 10
)

type sound struct {
	stage.Sound
	cost int
}

// playing is a sound under way. It ends by the count of ticks, not by the
// speaker, so that a headless run agrees with a cabinet.
type playing struct {
	voice  stage.Voice
	sound  *sound
	left   int
	paused bool
}

func play(s *sound, volume float64) playing {
	return playing{voice: s.Play(volume), sound: s, left: stage.Ticks(s.Length())}
}

func (p *playing) active() bool { return p.voice != nil }

func (p *playing) setPaused(paused bool) {
	if p.active() {
		p.paused = paused
		p.voice.SetPaused(paused)
	}
}

// stop ends the sound at the next tick.
func (p *playing) stop() {
	if p.active() {
		p.voice.Stop()
		p.left, p.paused = 0, false
	}
}

// tick reports whether the sound has just ended.
func (p *playing) tick() bool {
	if !p.active() || p.paused {
		return false
	}
	if p.left--; p.left > 0 {
		return false
	}
	*p = playing{}
	return true
}

type soundState struct {
	effects  handles[sound]
	slots    [slotCount]playing
	nextSlot int
	volume   int
	music    musicState
}

func (g *Game) loadSound(into *handles[sound], path string) (int, error) {
	file, err := g.files.Read(path)
	handle := -1
	if err == nil {
		handle, err = g.addSound(into, file)
	}
	if err != nil {
		return -1, fmt.Errorf("%s: %w", path, err)
	}
	return handle, nil
}

func (g *Game) addSound(into *handles[sound], file []byte) (int, error) {
	loaded, err := g.stage.Speaker.Load(file)
	if err != nil {
		return -1, err
	}
	return into.add(&sound{loaded, len(file)}), g.charge(len(file))
}

func (g *Game) unloadSound(from *handles[sound], handle lua.Value) error {
	s := from.remove(handle)
	if s == nil {
		return nil
	}
	s.Free()
	return g.charge(-s.cost)
}

func (g *Game) freeSounds() {
	for _, loaded := range []handles[sound]{g.sounds.effects, g.sounds.music.handles} {
		for _, s := range loaded.items {
			s.Free()
		}
	}
}

func (g *Game) finishSounds() error {
	g.tickMusic()
	for slot := range g.sounds.slots {
		if g.sounds.slots[slot].tick() {
			if _, err := g.callback("onSoundCompleted", lua.Num(slot)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (g *Game) playSound(c *lua.Call) {
	s := &g.sounds
	effect, err := s.effects.get(c.Arg(0))
	if err != nil {
		return
	}
	for range slotCount {
		slot := s.nextSlot
		s.nextSlot = (slot + 1) % slotCount
		if !s.slots[slot].active() {
			s.slots[slot] = play(effect, g.gain(s.volume))
			c.Return(lua.Num(slot))
			return
		}
	}
	c.Return(lua.Num(-2))
}

func (g *Game) defineSounds() {
	s := &g.sounds
	s.volume = int(g.options.effectVolume)
	g.loader("soundLoad", "s", func(c *lua.Call) (int, error) { return g.loadSound(&s.effects, c.Arg(0).Text()) })
	g.loader("soundLoadData", "s", func(c *lua.Call) (int, error) { return g.addSound(&s.effects, []byte(c.Arg(0).Text())) })
	g.define("soundUnload", "n", func(c *lua.Call) error { return g.unloadSound(&s.effects, c.Arg(0)) })
	g.setter("soundPlay", "n", g.playSound)
	for name, act := range map[string]func(*playing) bool{
		"soundStop":      func(p *playing) bool { p.stop(); return p.active() },
		"soundPause":     func(p *playing) bool { p.setPaused(true); return p.active() },
		"soundResume":    func(p *playing) bool { p.setPaused(false); return p.active() },
		"soundIsPlaying": func(p *playing) bool { return p.left > 0 && !p.paused },
	} {
		g.publish(name, func(c *lua.Call) error {
			slot := c.Arg(0).Int()
			c.Return(lua.Bool(len(c.Args) == 1 && slot >= 0 && slot < slotCount && act(&s.slots[slot])))
			return nil
		})
	}
	g.action("soundFullStop", func() {
		for slot := range s.slots {
			s.slots[slot].stop()
		}
	})
	g.getter("soundGetVolume", func() lua.Value { return lua.Num(s.volume) })
	g.setter("soundSetVolume", "n", func(c *lua.Call) {
		if volume := c.Arg(0).Int(); volume >= 0 && volume <= maxVolume {
			s.volume = volume
			for _, p := range s.slots {
				if p.active() {
					p.voice.SetVolume(g.gain(volume))
				}
			}
		}
	})
}
