package singe

import (
	"errors"
	"image"
	"image/color"
	"log/slog"
	"strings"
	"time"

	"upright/appliance/bus"
	"upright/games/lua"
	"upright/runtime/disc"
	"upright/runtime/draw"
)

// Volumes run to 64, and a stock machine plays its disc at 40.
const maxVolume, fullVolume = 64, 40

type discState struct {
	*disc.Transport
	sound     disc.Sound
	volume    int
	pauseFlag bool
	// follows remembers which search came after which, to ready the next in advance.
	follows    map[int]int
	lastSearch int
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
	d.follows[d.lastSearch], d.lastSearch = frame, frame
	if next, ok := d.follows[frame]; ok {
		d.Expect(next)
	}
	if play {
		return d.Play()
	}
	return nil
}

func (g *Game) defineDisc(media disc.Disc) {
	d := &g.disc
	*d = discState{Transport: g.stage.Drive.Load(media), volume: fullVolume, follows: map[int]int{}, lastSearch: -1}
	g.setDiscSound()

	g.setter("discSetFPS", "n", func(c *lua.Call) {
		if rate := c.Arg(0).Float(); rate >= 1 && rate <= 1000 {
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
	g.action("discStop", d.Stop)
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
	g.defineDiscPicture()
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
	g.getter("videoGetVolume", func() lua.Value { return lua.Num(d.volume) })
	g.setter("videoSetVolume", "n", func(c *lua.Call) {
		if volume := c.Arg(0).Int(); volume >= 0 && volume <= maxVolume {
			d.volume = volume
			g.setDiscSound()
		}
	})
}

func (g *Game) defineDiscPicture() {
	d := &g.disc
	g.getter("vldpGetWidth", func() lua.Value { return lua.Num(d.File().Width) })
	g.getter("vldpGetHeight", func() lua.Value { return lua.Num(d.File().Height) })
	g.getter("vldpGetScale", func() lua.Value { return lua.Num(100) }) // the cabinet places the picture
	g.action("vldpFlash", func() { g.picture.flashEnds = g.ticks + 2 })
	for name, convert := range map[string]func(r, g, b uint8) (uint8, uint8, uint8){
		"vldpGetPixel":    func(r, g, b uint8) (uint8, uint8, uint8) { return r, g, b },
		"vldpGetYUVPixel": limitedYUV,
	} {
		g.checked(name, "nn", func(c *lua.Call) error {
			p := g.discPixel(point(c, 0))
			first, second, third := convert(p.R, p.G, p.B)
			c.Return(lua.Num(first), lua.Num(second), lua.Num(third))
			return nil
		}, func(c *lua.Call) error { c.Return(lua.Num(-1), lua.Num(-1), lua.Num(-1)); return nil })
	}
}

// discPixel reads the video under a point of the overlay.
func (g *Game) discPixel(at image.Point) (found color.NRGBA) {
	overlay := g.picture.overlay.Size()
	_ = g.waitFor(func() error { // a lock-step disc decodes only now
		g.disc.Picture().Read(func(p draw.Pixels) {
			size := p.Rect.Size()
			found = p.NRGBAAt(min(max(0, at.X*size.X/overlay.X), size.X-1), min(max(0, at.Y*size.Y/overlay.Y), size.Y-1))
		})
		return nil
	})
	return found
}

func limitedYUV(r, g, b uint8) (uint8, uint8, uint8) {
	y, u, v := color.RGBToYCbCr(r, g, b)
	squeeze := func(full uint8, levels int) uint8 { return uint8(16 + (int(full)*levels+127)/255) }
	return squeeze(y, 219), squeeze(u, 224), squeeze(v, 224)
}
