package singe

import (
	"errors"
	"image"
	"image/color"
	"math"

	"upright/games/lua"
	"upright/runtime/draw"
	"upright/runtime/view"
)

// Each level of luma from the plain one adds or takes an eighth of the brightness.
const plainLuma, maxLuma = 4, 8

// videoState is how a script wants the disc's picture shown.
type videoState struct {
	grey, greyOverlay bool
	luma              int
	// scale is a percentage, and degrees are clockwise. Both move the overlay too.
	scale, degrees float64
	// focus is the part of the video that fills the picture, or empty for all of it.
	focus     image.Rectangle
	flashEnds int
	// graded and gradedOverlay hold the pictures whose colours have been changed.
	graded, gradedOverlay draw.Grader
}

// Aspect implements stage.Scene.
func (g *Game) Aspect() float64 {
	if g.options.fourByThree {
		return 4.0 / 3
	}
	return g.disc.File().Aspect
}

// Draw implements stage.Scene.
func (g *Game) Draw(l *draw.Layer) {
	v, whole, first := &g.video, l.Bounds(), len(l.Quads)
	source := view.Rect{W: 1, H: 1}
	if file := g.disc.File(); !v.focus.Empty() {
		w, h := float64(file.Width), float64(file.Height)
		source = view.Rect{X: float64(v.focus.Min.X) / w, Y: float64(v.focus.Min.Y) / h, W: float64(v.focus.Dx()) / w, H: float64(v.focus.Dy()) / h}
	}
	l.Part(v.graded.Apply(g.disc.Picture(), draw.Grade{Grey: v.grey, Eighths: v.luma - plainLuma}), source, whole, draw.White, draw.White)
	if g.ticks < v.flashEnds {
		l.Fill(whole, draw.White)
	}
	l.Image(v.gradedOverlay.Apply(g.picture.overlay, draw.Grade{Grey: v.greyOverlay}), whole, g.picture.tint)
	if g.captions.shown.text != "" {
		l.Image(g.captions.overlay, whole, draw.White)
	}
	if v.scale != 100 || v.degrees != 0 {
		v.place(l.Quads[first:], draw.Point{X: whole.W / 2, Y: whole.H / 2})
	}
}

func (v *videoState) place(quads []draw.Quad, centre draw.Point) {
	sin, cos := math.Sincos(v.degrees * math.Pi / 180)
	for i := range quads {
		for corner, p := range quads[i].Corners {
			x, y := (p.X-centre.X)*v.scale/100, (p.Y-centre.Y)*v.scale/100
			quads[i].Corners[corner] = draw.Point{X: centre.X + x*cos - y*sin, Y: centre.Y + x*sin + y*cos}
		}
	}
}

func (g *Game) defineVideo() {
	v := &g.video
	v.scale, v.luma = 100, int(g.options.luma)
	g.getter("vldpGetWidth", func() lua.Value { return lua.Num(g.disc.File().Width) })
	g.getter("vldpGetHeight", func() lua.Value { return lua.Num(g.disc.File().Height) })
	g.action("vldpFlash", func() { v.flashEnds = g.ticks + 2 })
	g.setter("vldpSetMonochrome", "b", func(c *lua.Call) { v.grey = c.Arg(0).True() })
	g.setter("overlaySetMonochrome", "b", func(c *lua.Call) { v.greyOverlay = c.Arg(0).True() })
	g.setter("vldpSetLuma", "b|bn", func(c *lua.Call) {
		if v.luma = c.Arg(1).Int(); !c.Arg(0).True() || len(c.Args) == 1 || v.luma < 0 || v.luma > maxLuma {
			v.luma = plainLuma
		}
	})
	g.getter("vldpGetScale", func() lua.Value { return lua.Num(v.scale) })
	g.publish("vldpSetScale", func(c *lua.Call) error {
		scale := c.Arg(0).Int()
		allowed := scale >= 25 && scale <= 100
		if c.Return(lua.Bool(allowed)); allowed {
			v.scale = float64(scale)
		}
		return nil
	})
	g.getter("vldpGetRotate", func() lua.Value { return lua.Num(v.degrees) })
	g.setter("vldpSetRotate", "n", func(c *lua.Call) {
		if degrees := c.Arg(0).Float(); degrees >= 0 && degrees <= 360 {
			v.degrees = degrees
		}
	})
	g.setter("vldpFocusArea", "nnnn", func(c *lua.Call) {
		v.focus = sized(point(c, 0), point(c, 2)).Intersect(image.Rect(0, 0, g.disc.File().Width, g.disc.File().Height))
	})
	g.action("vldpResetFocus", func() { v.focus = image.Rectangle{} })
	for _, name := range []string{"videoQuality", "videoRotate", "videoScale", "videoRotateAndScale"} {
		g.publish(name, func(*lua.Call) error { return errors.New("only Singe 2 itself plays extra videos") })
	}
	g.definePixelReads()
}

func (g *Game) definePixelReads() {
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
