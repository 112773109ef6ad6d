package core

import (
	"upright/appliance/bus"
	"upright/bezel"
	"upright/games/described/engine"
	"upright/input"
	"upright/runtime/draw"
)

type overlay struct {
	Background engine.Colour `help:"A colour behind the entities, and over the disc."`
}

func (*overlay) Depth() int { return engine.DepthRoom }

func (o *overlay) Draw(cv *engine.Canvas) {
	cv.Fill(cv.Screen().Inset(-maxSway), o.Background.Get(&cv.Context))
	for _, part := range cv.Scenery().Parts {
		if b, ok := part.Value.(*backdrop); ok {
			cv.Fill(cv.Screen().Inset(-maxSway), b.Color.Get(&cv.Context))
			cv.Image(b.Picture.Get(&cv.Context).Image, engine.Whole, cv.Screen(), draw.White)
		}
	}
	cv.Entities(false)
}

type backdrop struct {
	Color   engine.Colour               `help:"The colour."`
	Picture engine.Vary[engine.Picture] `help:"A picture, stretched to fill the room."`
}

type discLayer struct {
	Opacity engine.Number `help:"From 0 to 1. At 0 only video looks show the disc." default:"1"`
}

func (*discLayer) Setup(c *engine.Compiler) { c.NeedDisc(c.Here("")) }
func (*discLayer) Depth() int               { return engine.DepthDisc }

func (d *discLayer) Draw(cv *engine.Canvas) {
	cv.Image(cv.Disc.Picture(), engine.Whole, cv.Screen(), draw.Fade(draw.White, d.Opacity.Get(&cv.Context)))
}

type hud struct {
	Entities engine.Placements `help:"The entities. They keep their vars for the whole game."`
}

func (h *hud) Setup(c *engine.Compiler) { c.AddCommon(&h.Entities) }
func (*hud) Depth() int                 { return engine.DepthHUD }
func (*hud) Draw(cv *engine.Canvas)     { cv.Entities(true) }

type musicLayer struct {
	playMusic
	live bool
}

func (m *musicLayer) Finish(c *engine.Context) {
	if c.Live && !m.live && c.Mixer.Tune() == "" {
		m.Do(c)
	}
	m.live = c.Live
}

type bezelLayer struct {
	Score engine.Number `help:"What each player's six digits show."`
	Lives engine.Number `help:"What each player's one digit shows, while that player is in the game."`
	Show  bool          `help:"In play, draws the digits on screen if the cabinet has no bezel." default:"true"`

	// played says that a player has had a score to show, and begun that the player's game has come as far as play.
	played, begun [2]bool
	digits        bezel.Digits
}

func (b *bezelLayer) Finish(c *engine.Context) {
	if c.Demo {
		c.Stage.ShowDigits(b.withCredits(c.Stage.Bank()), false)
		return
	}
	b.digits = bezel.Dark()
	anyone := false
	for i := range min(len(b.played), c.Players) {
		p := input.Player(i + 1)
		playing := c.SeatOf(p).Playing
		anyone, b.played[i] = anyone || playing, b.played[i] || playing || i == 0
		if b.Score.Given() && b.played[i] {
			b.digits.Set(bezel.Score(i+1), min(max(0, b.Score.Int(c.For(nil, p))), 999999))
		}
		if b.begun[i] = playing && (b.begun[i] || c.Live); b.Lives.Given() && b.begun[i] {
			b.digits.Set(bezel.Lives(i+1), min(max(0, b.Lives.Int(c.For(nil, p))), 9))
		}
	}
	c.Stage.ShowDigits(b.withCredits(c.Stage.Bank()), b.Show && anyone)
}

func (b *bezelLayer) withCredits(bank bus.Bank) bezel.Digits {
	if b.digits.Fill(bezel.Credits, bezel.Blank); !bank.FreePlay {
		b.digits.Set(bezel.Credits, min(bank.Credits, 99))
	}
	return b.digits
}

type roomClip struct{ playClip }

func (r *roomClip) Enter(c *engine.Context) { r.Do(c) }

func (r *roomClip) Opening(c *engine.Context) int { return c.Foresee(&r.Clip) }

type roomMusic struct{ playMusic }

func (r *roomMusic) Enter(c *engine.Context) { r.Do(c) }
