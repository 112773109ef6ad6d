package scene

import (
	"cmp"
	"math"

	"upright/games/described/engine"
	"upright/games/described/space/geom"
	"upright/games/described/space/model"
	"upright/runtime/draw"
)

// Atmosphere is the light and air of a scene.
type Atmosphere struct {
	Sky     *sky          `help:"What is behind everything."`
	Fog     *fog          `help:"What distance fades into."`
	Ambient engine.Colour `help:"The light that comes from all the sky." default:"'#8890a0'"`
	Bounce  engine.Colour `help:"The light that comes up from the ground." default:"'#484440'"`
	Sun     sun           `help:"The light that comes from one way." default:"{}"`
}

type sky struct {
	Color   engine.Colour  `help:"Its colour overhead." default:"'#3a78c8'"`
	Horizon engine.Colour  `help:"Its colour at the horizon and below. The default is the fog's, or else the same."`
	Picture engine.Picture `help:"A panorama, twice as wide as it is high, in place of the colours."`

	dome     *draw.Mesh
	top, low draw.Color
}

type fog struct {
	Color engine.Colour `help:"Its colour." need:""`
	From  engine.Number `help:"The distance at which it begins." default:"10"`
	To    engine.Number `help:"The distance at which it hides everything." default:"80"`
}

type sun struct {
	Color engine.Colour `help:"Its colour." default:"'#a09880'"`
	From  Point         `help:"The way to it." default:"[0.5, 1, 0.7]"`
}

type layer struct {
	Atmosphere
	Gravity float64 `help:"The speed that a body gains in a second of falling." default:"9.8" range:"-1000 1000"`
	Far     float64 `help:"The farthest that is drawn or shot." default:"200" range:"1 10000"`
	Marks   int     `help:"How many bullet marks stay on solids." default:"40" range:"0 1000"`
	Walkers build   `help:"The size of those that walker3d finds ways for." default:"{}"`
}

func (l *layer) Setup(c *engine.Compiler) { Of(c).layer = *l }

func (s *Scene) atmosphere(w *engine.World) *Atmosphere {
	return cmp.Or(engine.PartAmong[Atmosphere](w.Scenery().Parts), &s.layer.Atmosphere)
}

// Setup implements engine.Setter.
func (*Atmosphere) Setup(c *engine.Compiler) { Of(c) }

func (a *Atmosphere) light(c *engine.Context, shot *draw.Shot) {
	shot.Above, shot.Below = model.Light(a.Ambient.Get(c), 1), model.Light(a.Bounce.Get(c), 1)
	shot.SunColor, shot.SunFrom = model.Light(a.Sun.Color.Get(c), 1), a.Sun.From.Norm().Narrow()
	if f := a.Fog; f != nil {
		shot.Fog, shot.FogFrom, shot.FogTo = model.Light(f.Color.Get(c), 1), float32(f.From.Get(c)), float32(f.To.Get(c))
	}
}

// backdrop is a dome about the eye, just short of the farthest that is drawn.
func (a *Atmosphere) backdrop(c *engine.Context, l *lens) draw.Part {
	s := a.Sky
	top, low := s.Color.Get(c), s.Color.Get(c)
	switch {
	case s.Picture.Image != nil:
		top, low = draw.White, draw.White
	case s.Horizon.Given():
		low = s.Horizon.Get(c)
	case a.Fog != nil:
		low = a.Fog.Color.Get(c)
	}
	if s.dome == nil || top != s.top || low != s.low {
		s.top, s.low, s.dome = top, low, model.Dome(func(height float64) draw.Color { return draw.Mix(low, top, math.Sqrt(min(1, 1.6*max(0, height)))) })
	}
	place := geom.Compose(l.At, geom.Unturned, geom.Unit.Scale(0.9*l.far))
	return draw.Part{Mesh: s.dome, Transform: place.Narrow(), Material: draw.Material{Color: draw.White, Image: s.Picture.Image, Unlit: true, TwoSided: true, Sky: true}}
}

// gradient gives the colour that fraction of the way through a list.
func gradient(c *engine.Context, colours []engine.Colour, fraction float64) draw.Color {
	at, part := math.Modf(min(max(fraction, 0), 1) * float64(len(colours)-1))
	return draw.Mix(colours[int(at)].Get(c), colours[min(int(at)+1, len(colours)-1)].Get(c), part)
}

func tinted(a, b draw.Color) draw.Color {
	level := func(a, b uint8) uint8 { return uint8(int(a) * int(b) / 255) }
	return draw.Color{R: level(a.R, b.R), G: level(a.G, b.G), B: level(a.B, b.B), A: level(a.A, b.A)}
}
