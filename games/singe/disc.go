package singe

import (
	"errors"
	"log/slog"
	"strings"
	"time"

	"upright/appliance/bus"
	"upright/games/lua"
	"upright/runtime/disc"
)

// Volumes run to 64, and a stock machine plays its disc at 40.
const maxVolume, fullVolume = 64, 40

type discState struct {
	*disc.Transport
	sound     disc.Sound
	volume    int
	pauseFlag bool
	// rate is what the script counts frames at, or 0 until it has said.
	rate float64
}

// gain turns a Singe volume into a fraction of full scale.
func (g *Game) gain(volume int) float64 {
	return min(1, float64(volume)/fullVolume) * float64(g.stage.Settings.Sound.Volume) / 100
}

func (g *Game) setDiscSound() {
	g.disc.sound.Volume = g.gain(g.disc.volume)
	g.disc.SetSound(g.disc.sound)
}

// waitFor keeps the disc's time off the script's clock, up to two slow
// searches a callback: past that, the script is searching in a loop.
func (g *Game) waitFor(work func() error) error {
	patience, began := g.stage.Settings.Deadline(disc.SeekTime), time.Now()
	g.stage.Busy(time.Until(g.deadline) + patience)
	err := work()
	if took := time.Since(began); g.waited < 2*patience {
		g.waited, g.deadline = g.waited+took, g.deadline.Add(took)
		g.lua.Extend(took)
	}
	g.stage.Busy(time.Until(g.deadline))
	return err
}

func (g *Game) search(frame int, play bool) error {
	d := &g.disc
	err := g.waitFor(func() error { return d.Search(frame) })
	if errors.Is(err, disc.ErrNoSuchFrame) {
		slog.Warn("search failed", "frame", frame, "error", err)
		return nil
	} else if err != nil {
		return err
	}
	g.stage.Announce(bus.Seek(frame))
	if play {
		return d.Play()
	}
	return nil
}

func (g *Game) defineDisc(media disc.Disc) {
	d := &g.disc
	*d = discState{Transport: g.stage.Drive.Load(media), volume: int(g.options.discVolume), sound: disc.Sound{Language: g.options.language}}
	d.Learn(&g.memory.branches)
	g.setDiscSound()

	g.setter("discSetFPS", "n", func(c *lua.Call) {
		if rate := c.Arg(0).Float(); rate >= 1 && rate <= 1000 {
			d.rate = rate
			d.SetRate(rate)
		}
	})
	g.getter("discGetFrame", func() lua.Value { return lua.Num(d.Frame()) })
	g.getter("discGetState", func() lua.Value {
		return lua.Num([...]int{disc.Lost: 0, disc.Stopped: 2, disc.Playing: 3, disc.Paused: 4}[d.State()])
	})
	g.define("discSearch", "n", func(c *lua.Call) error { return g.search(c.Arg(0).Int(), false) })
	g.define("discSkipToFrame", "n", func(c *lua.Call) error {
		d.pauseFlag = false
		return g.search(c.Arg(0).Int(), true)
	})
	for name, direction := range map[string]int{"Forward": 1, "Backward": -1} {
		g.publish("discStep"+name, func(*lua.Call) error { return g.search(d.Frame()+direction, false) })
		g.define("discSkip"+name, "n", func(c *lua.Call) error {
			if d.State() != disc.Playing {
				return nil
			}
			return g.search(d.Frame()+direction*c.Arg(0).Int(), true)
		})
	}
	g.publish("discPlay", func(*lua.Call) error {
		d.pauseFlag = false
		return g.waitFor(d.Play)
	})
	g.action("discPause", func() { d.pauseFlag = true; d.Pause() })
	g.action("discStop", d.Park) // titles show stills by stopping on them
	g.setter("discChangeSpeed", "nn", func(c *lua.Call) {
		const fastest = 100 // mpv's range
		times, over := min(c.Arg(0).Int(), fastest), min(c.Arg(1).Int(), fastest)
		if min(times, over) != 1 {
			times, over = 1, 1
		}
		d.SetSpeed(float64(times) / float64(over))
	})
	g.getter("singeGetPauseFlag", func() lua.Value { return lua.Bool(d.pauseFlag) })
	g.setter("singeSetPauseFlag", "b", func(c *lua.Call) { d.pauseFlag = c.Arg(0).True() })
	// A search holds the last picture until the next is ready, so there is no gap to blank.
	for _, name := range []string{"discSearchBlanking", "discSkipBlanking", "vldpSetVerbose"} {
		g.action(name, func() {})
	}
	g.defineDiscSound()
}

func (g *Game) defineDiscSound() {
	d := &g.disc
	g.setter("discAudio", "nb", func(c *lua.Call) {
		if muted := !c.Arg(1).True(); c.Arg(0).Int() == 1 {
			d.sound.MuteLeft = muted
		} else {
			d.sound.MuteRight = muted
		}
		g.setDiscSound()
	})
	g.define("discAudioSuffix", "s", func(c *lua.Call) error {
		suffix := strings.ToLower(c.Arg(0).Text())
		_, exists := d.File().Sounds[suffix]
		exists = exists || suffix == ""
		c.Return(lua.Bool(exists))
		if !exists {
			return nil
		}
		d.sound.Language = suffix
		return g.waitFor(func() error { g.setDiscSound(); return nil })
	})
	for _, name := range []string{"GetAudioTrack", "GetAudioTracks", "SetAudioTrack"} { // Singe 2's, which have no effect in Hypseus either
		g.getter("disc"+name, func() lua.Value { return lua.Num(0) })
		g.getter("video"+name, func() lua.Value { return lua.Num(0) })
	}
	g.getter("videoGetVolume", func() lua.Value { return lua.Num(d.volume) })
	g.setter("videoSetVolume", "n", func(c *lua.Call) {
		if volume := c.Arg(0).Int(); volume >= 0 && volume <= maxVolume {
			d.volume = volume
			g.setDiscSound()
		}
	})
}
