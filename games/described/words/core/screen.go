package core

import (
	"unicode/utf8"

	"upright/games/described/engine"
	"upright/runtime/draw"
)

// maxSway is the farthest that a shake moves the picture.
const maxSway = 64

// screen is the effects that cover the whole picture.
type screen struct{ state effects }

type effects struct {
	Fade, Flash, Shake    engine.Ramp
	FadeColor, FlashColor draw.Color
	Line                  string
	LineTicks             int
}

func (s *screen) Kept() engine.Part { return &s.state }
func (s *screen) Clear()            { s.state = effects{} }
func (*screen) Depth() int          { return engine.DepthHUD + 1 }

func (s *screen) Step(c *engine.Context) {
	e := &s.state
	e.Fade.Step()
	e.Flash.Step()
	e.Shake.Step()
	c.SwayX, c.SwayY = sway(e.Shake, 1), sway(e.Shake, 2)
	if e.LineTicks = max(0, e.LineTicks-1); e.LineTicks == 0 {
		e.Line = ""
	}
}

func sway(shake engine.Ramp, axis int) float64 {
	return shake.Now * (float64(scatter(shake.Ticks, axis)) - 0.5)
}

func (s *screen) Draw(cv *engine.Canvas) {
	e := &s.state
	cv.Fill(cv.Screen(), draw.Fade(e.FadeColor, e.Fade.Now))
	cv.Fill(cv.Screen(), draw.Fade(e.FlashColor, e.Flash.Now))
	if cv.Transcript != nil {
		return
	}
	style := engine.Style{Font: engine.Bold, Size: min(cv.Height, cv.Width) / 20, Align: 0.5, Color: draw.White, Shadow: true}
	width, leading := cv.Width*0.84, style.Size*1.2
	top := cv.Height*0.88 - float64(cv.Wrap(style, e.Line, width, nil))*leading
	cv.Wrap(style, e.Line, width, func(row int, line string) { cv.Plate(cv.Width/2, top+float64(row)*leading, style, line) })
}

// say gives how many ticks the line stays.
func (s *screen) say(c *engine.Context, line string, seconds *engine.Number) int {
	const leastSeconds, lettersASecond = 1, 25
	c.Print(line)
	s.state.Line = line
	s.state.LineTicks = engine.Ticks(seconds.Or(c, max(leastSeconds, float64(utf8.RuneCountInString(line))/lettersASecond+0.5)))
	return s.state.LineTicks
}

type onTheScreen struct{ screen *screen }

func (o *onTheScreen) Setup(c *engine.Compiler) { o.screen = engine.Shared[screen](c) }

type say struct {
	Text    engine.Text   `help:"The line." need:""`
	Seconds engine.Number `help:"How long it stays. The default suits its length."`
	Wait    bool          `help:"False lets the rule go on at once." default:"true"`
	onTheScreen
}

func (s *say) Do(c *engine.Context) {
	c.Scratch[0] = float64(s.screen.say(c, s.Text.Get(c), &s.Seconds))
}
func (s *say) Done(c *engine.Context) bool { return !s.Wait || c.Countdown() }

type fade struct {
	To      engine.Number `help:"1 covers the picture, and 0 clears it." default:"1"`
	Seconds engine.Number `help:"How long it takes." default:"0.5"`
	Color   engine.Colour `help:"What it fades to." default:"black"`
	onTheScreen
}

func (f *fade) Do(c *engine.Context) {
	e, ticks := &f.screen.state, f.Seconds.Ticks(c)
	if e.Fade.Aim(f.To.Get(c), ticks); e.Fade.Goal > 0 {
		e.FadeColor = f.Color.Get(c)
	}
	c.Scratch[0] = float64(ticks)
}

func (*fade) Done(c *engine.Context) bool { return c.Countdown() }

type flash struct {
	Color   engine.Colour `help:"Its colour." default:"'#ffffffb0'"`
	Seconds engine.Number `help:"How long it takes to die away." default:"0.2"`
	onTheScreen
}

func (f *flash) Do(c *engine.Context) {
	e := &f.screen.state
	e.Flash.Now, e.FlashColor = 1, f.Color.Get(c)
	e.Flash.Aim(0, f.Seconds.Ticks(c))
}

type shake struct {
	Amount  engine.Number `help:"How far, up to 64." default:"12"`
	Seconds engine.Number `help:"How long it takes to die away." default:"0.3"`
	onTheScreen
}

func (s *shake) Do(c *engine.Context) {
	e := &s.screen.state
	e.Shake.Now = min(max(0, s.Amount.Get(c)), maxSway)
	e.Shake.Aim(0, s.Seconds.Ticks(c))
}
