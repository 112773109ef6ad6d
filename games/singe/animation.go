package singe

import (
	"errors"
	"time"

	"upright/games/lua"
	"upright/games/singe/overlay"
	"upright/runtime/stage"
)

// tickLength is rounded up, so that six make a tenth of a second.
const tickLength = time.Second/stage.TickRate + 1

// reel is an animated sprite's place in its animation.
type reel struct {
	overlay.Animation
	frame          int
	playing, loops bool
	// shownFor is how long the frame had been showing at the tick called since.
	shownFor time.Duration
	since    int
}

func (g *Game) addAnimation(file []byte) (int, error) {
	animation, err := overlay.DecodeAnimation(file, g.charge)
	if err != nil {
		return -1, err
	}
	return g.addSprite(animation.Frames[0], sprite{reel: &reel{Animation: animation}, mode: overlay.Mode{SkipBlack: !g.picture.erasing}})
}

// animate brings a sprite up to the present, when it is about to be drawn.
func (g *Game) animate(s *sprite) (err error) {
	r := s.reel
	if r == nil {
		return nil
	}
	r.shownFor, r.since = r.shownFor+time.Duration(g.ticks-r.since)*tickLength, g.ticks
	for r.playing && r.shownFor >= r.Delays[r.frame] {
		if r.playing = r.loops || r.frame+1 < len(r.Frames); r.playing {
			r.shownFor, r.frame = r.shownFor-r.Delays[r.frame], (r.frame+1)%len(r.Frames)
		}
	}
	if !r.playing {
		r.shownFor = 0
	}
	frame := r.Frames[r.frame]
	if frame == s.original {
		return nil
	}
	shown := frame
	if s.shown != s.original {
		if shown, err = frame.Posed(frame.Bounds(), s.pose); err != nil {
			return err
		}
	}
	return errors.Join(g.replace(&s.original, frame), g.replace(&s.shown, shown))
}

func (g *Game) defineAnimations() {
	define := func(name, letters string, f func(*lua.Call, *reel)) {
		g.strict("spriteAnim"+name, letters, g.onSprite(func(c *lua.Call, s *sprite) error {
			if s.reel == nil {
				return errors.New("that sprite is not animated")
			}
			f(c, s.reel)
			return nil
		}))
	}
	define("Play", "n", func(_ *lua.Call, r *reel) {
		if !r.playing {
			r.playing, r.since = true, g.ticks
		}
	})
	define("Pause", "n", func(_ *lua.Call, r *reel) { r.playing = false })
	define("Loop", "bn", func(c *lua.Call, r *reel) { r.loops = c.Arg(0).True() })
	define("IsPlaying", "n", func(c *lua.Call, r *reel) { c.Return(lua.Bool(r.playing)) })
	define("GetFrame", "n", func(c *lua.Call, r *reel) { c.Return(lua.Num(r.frame)) })
	define("SetFrame", "nn", func(c *lua.Call, r *reel) {
		if frame := c.Arg(0).Int(); frame >= 0 && frame < len(r.Frames) {
			r.frame, r.shownFor, r.since = frame, 0, g.ticks
		}
	})
}
