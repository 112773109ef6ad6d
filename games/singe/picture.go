package singe

import (
	"image"
	"image/color"

	"upright/games/lua"
	"upright/games/singe/overlay"
	"upright/runtime/draw"
)

// pointerSpace is the screen that titles believe they run on.
var pointerSpace = image.Pt(640, 480)

type pictureState struct {
	overlay *overlay.Overlay
	// size gives the overlay's next size from the video's.
	size       func(video image.Point) image.Point
	ink, paper color.NRGBA
	tint       draw.Color
	// erasing makes shapes erase, and new sprites and text keep their black.
	erasing bool
	blend   bool
}

func halfSize(video image.Point) image.Point { return video.Div(2) }

func fixedSize(size image.Point) func(image.Point) image.Point {
	return func(image.Point) image.Point { return size }
}

// applyOverlaySize runs after each update, since titles count on the getters
// giving the old size until then.
func (g *Game) applyOverlaySize() {
	file := g.disc.File()
	size := g.picture.size(image.Pt(file.Width, file.Height))
	g.picture.overlay.Resize(image.Pt(max(1, size.X), max(1, size.Y)))
}

// shifted gives where a sprite or text lands. Titles are laid out around this
// small offset, which Hypseus adds.
func (g *Game) shifted(c *lua.Call) image.Point {
	size := g.picture.overlay.Size()
	return image.Pt(
		lua.Num(c.Arg(0).Float()+float64(size.X)/float64(pointerSpace.X)).Int(),
		lua.Num(c.Arg(1).Float()+float64(size.Y)/float64(pointerSpace.Y)).Int())
}

func colorOf(c *lua.Call, first int) color.NRGBA {
	channel := func(i int) uint8 { return uint8(c.Arg(first + i).Int()) }
	return color.NRGBA{R: channel(0), G: channel(1), B: channel(2), A: channel(3)}
}

func (g *Game) definePicture() {
	p := &g.picture
	*p = pictureState{overlay: overlay.New(image.Pt(320, 240)), size: halfSize, ink: draw.White, tint: draw.White}
	p.overlay.FullAlpha, p.blend = g.options.fullAlpha, g.options.fullAlpha || g.options.blend

	resize := func(size image.Point) error {
		err := draw.CheckSize(size)
		if err == nil && size.X > 0 && size.Y > 0 {
			p.size = fixedSize(size)
		}
		return err
	}
	for _, name := range []string{"setOverlayResolution", "overlaySetResolution"} {
		g.define(name, "nn", func(c *lua.Call) error { return resize(point(c, 0)) })
	}
	g.define("setOverlaySize", "n|nnn", func(c *lua.Call) error {
		switch c.Arg(0).Int() {
		case 1:
			p.size = func(video image.Point) image.Point { return video }
		case 2:
			p.size = halfSize
		case 3:
			p.size = fixedSize(image.Pt(360, 240))
		case 4:
			return resize(point(c, 1))
		}
		return nil
	})
	g.getter("overlayGetWidth", func() lua.Value { return lua.Num(p.overlay.Size().X) })
	g.getter("overlayGetHeight", func() lua.Value { return lua.Num(p.overlay.Size().Y) })
	g.getter("hypseusGetWidth", func() lua.Value { return lua.Num(pointerSpace.X) })
	g.getter("hypseusGetHeight", func() lua.Value { return lua.Num(pointerSpace.Y) })
	g.action("overlayClear", func() { p.overlay.Clear(p.paper) })
	g.action("setOverlayFullAlpha", func() { p.overlay.FullAlpha = true })
	g.setter("setOverlayOpacity", "n", func(c *lua.Call) { p.tint.A = uint8(min(max(0, c.Arg(0).Int()), 255)) })
	g.setter("colorForeground", "nnn|nnnn", func(c *lua.Call) { p.ink = colorOf(c, 0) })
	g.setter("colorBackground", "nnn|nnnn", func(c *lua.Call) { p.paper = colorOf(c, 0) })
	g.setter("drawTransparent", "b", func(c *lua.Call) { p.erasing = c.Arg(0).True() })
	g.setter("setOverlaySpriteBlend", "b", func(c *lua.Call) { p.blend = c.Arg(0).True() })

	shape := func(name, letters string, trace func(a, b image.Point, ink color.NRGBA)) {
		g.strict(name, letters, func(c *lua.Call) error {
			ink := p.ink
			if ink.A = 255; p.erasing {
				ink = color.NRGBA{}
			}
			trace(point(c, 0), point(c, 2), ink)
			return nil
		})
	}
	shape("overlayLine", "nnnn", p.overlay.Line)
	shape("overlayBox", "nnnn", p.overlay.Box)
	shape("overlayEllipse", "nnnn", p.overlay.Ellipse)
	shape("overlayPlot", "nn", func(at, _ image.Point, ink color.NRGBA) { p.overlay.Line(at, at, ink) })
	shape("overlayCircle", "nnn", func(centre, radius image.Point, ink color.NRGBA) {
		radius.Y = radius.X
		p.overlay.Ellipse(centre.Sub(radius), centre.Add(radius), ink)
	})
}
