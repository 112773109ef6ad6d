package core

import (
	"math"
	"slices"

	"upright/games/described/engine"
	"upright/runtime/draw"
	"upright/runtime/stage"
	"upright/runtime/view"
)

type particles struct {
	Rate    engine.Number   `help:"How many it gives off in a second."`
	Seconds float64         `help:"How long each lasts." default:"0.6" range:"0.02 60"`
	Speed   float64         `help:"The fastest that one starts." default:"160"`
	Angle   float64         `help:"Their direction, in degrees clockwise from up."`
	Spread  float64         `help:"How many degrees they fan over." default:"360"`
	Gravity float64         `help:"How fast they gain speed downward."`
	Size    float64         `help:"The radius that each starts with." default:"5"`
	Colors  []engine.Colour `help:"The colours that each goes through." default:"[white, gold, orangered]"`
	File    engine.Picture  `help:"A picture for each, where there would be a dot."`
	engine.Common

	of *engine.Type
}

func (p *particles) Setup(c *engine.Compiler) {
	c.Expect(c.Here("colors"), len(p.Colors) > 0, "some colours")
	if s := engine.Shared[sparks](c); p.Rate.Given() {
		p.of, s.streams = c.Scope.Self, append(s.streams, p)
	}
}

// Draw leaves it to sparks, since particles stay behind when their entity moves or dies.
func (*particles) Draw(*engine.Canvas)              {}
func (*particles) Bounds(*engine.Context) view.Rect { return view.Rect{} }

// burst is particles that set off together. Where each is follows from its age, so none is stored.
type burst struct {
	look             *particles
	x, y             float64
	count, age, seed int
}

const maxBursts, maxBurst = 4096, 500

// sparks is every particle. They are only seen, so they have their own randomness and are not saved.
type sparks struct {
	streams []*particles
	bursts  []burst
	made    int
}

func (s *sparks) add(look *particles, x, y float64, count int) {
	if s.made++; count > 0 && len(s.bursts) < maxBursts {
		s.bursts = append(s.bursts, burst{look, x, y, min(count, maxBurst), 0, s.made})
	}
}

func (s *sparks) Clear()   { s.bursts = s.bursts[:0] }
func (*sparks) Depth() int { return engine.DepthEffects }

func (s *sparks) Step(c *engine.Context) {
	for i := range s.bursts {
		s.bursts[i].age++
	}
	s.bursts = slices.DeleteFunc(s.bursts, func(b burst) bool { return b.age >= engine.Ticks(b.look.Seconds) })
	for _, look := range s.streams {
		for _, e := range look.of.Entities() {
			if own := c.For(e, 0); e.Alive() && !e.Hidden && look.ShowWhen.Holds(own) {
				rate := look.Rate.Get(own) / stage.TickRate
				s.add(look, e.X+look.X.Get(own), e.Y+look.Y.Get(own), engine.Int(rate*float64(e.Ticks))-engine.Int(rate*float64(e.Ticks-1)))
			}
		}
	}
}

// scatter maps two numbers to a fixed fraction.
func scatter(a, b int) float64 {
	h := uint64(a)*0x9e3779b97f4a7c15 ^ uint64(b)*0xbf58476d1ce4e5b9
	h = (h ^ h>>31) * 0x94d049bb133111eb
	return float64(h>>40) / (1 << 24)
}

func (s *sparks) Draw(cv *engine.Canvas) {
	cv.Shift(-cv.View.X, -cv.View.Y, 0, 1, 1)
	for _, b := range s.bursts {
		p, seconds := b.look, float64(b.age)/stage.TickRate
		spent := seconds / p.Seconds
		colour := draw.Fade(p.Colors[min(int(spent*float64(len(p.Colors))), len(p.Colors)-1)].Get(&cv.Context), 2-2*spent)
		for i := range b.count {
			sin, cos := math.Sincos((p.Angle + (scatter(b.seed, 2*i)-0.5)*p.Spread) * math.Pi / 180)
			flown := p.Speed * (0.3 + 0.7*scatter(b.seed, 2*i+1)) * seconds * (1 - spent/3)
			drawParticle(cv, p, view.Around(b.x+sin*flown, b.y-cos*flown+p.Gravity*seconds*seconds/2, p.Size*(1-spent/2)), colour)
		}
	}
}

func drawParticle(cv *engine.Canvas, p *particles, r view.Rect, colour draw.Color) {
	if p.File.Image != nil {
		cv.Image(p.File.Image, engine.Whole, r, colour)
	} else {
		cv.Oval(r, colour)
	}
}

type emit struct {
	Type  engine.Ref[engine.Type] `help:"A type with a particles look. The default is self's."`
	Count engine.Number           `help:"How many particles." default:"20"`
	X     engine.Number           `help:"Where. The default is at self."`
	Y     engine.Number           `help:"As x."`

	sparks *sparks
}

func particlesOf(t *engine.Type) *particles {
	for _, look := range t.Look {
		if p, ok := look.(*particles); ok {
			return p
		}
	}
	return nil
}

func (e *emit) Setup(c *engine.Compiler) {
	if e.sparks = engine.Shared[sparks](c); e.Type.To == nil {
		e.Type.To = c.Scope.Self
	}
	c.Later(func() {
		if t := e.Type.To; t == nil || t.Name != "" && particlesOf(t) == nil {
			c.Problem(c.Here("type"), "emit has no particles to throw", "give it a type whose look is particles")
		}
	})
}

func (e *emit) Do(c *engine.Context) {
	at := origin(c)
	e.sparks.add(particlesOf(e.Type.To), e.X.Or(c, at.X), e.Y.Or(c, at.Y), e.Count.Int(c))
}
