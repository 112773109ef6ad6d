package scene

import (
	"upright/games/described/engine"
	"upright/games/described/space/geom"
	"upright/games/described/space/model"
	"upright/runtime/draw"
	"upright/runtime/view"
)

type light struct {
	Color    engine.Colour `help:"Its colour." default:"white"`
	Range    engine.Number `help:"How far it reaches." default:"10"`
	Strength engine.Number `help:"Multiplies its colour." default:"1.5"`
	Angle    engine.Number `help:"The degrees that its beam spans, along +z. The default is every way."`
	placed
}

func (l *light) Setup(c *engine.Compiler) { l.join(c, l) }

func (l *light) show(f *frame, at geom.Affine, opacity float64) {
	c := &f.Context
	reach := l.Range.Get(c)
	lamp := draw.Lamp{Position: at.At.Narrow(), Color: model.Light(l.Color.Get(c), l.Strength.Get(c)*opacity), Range: float32(reach), Direction: at.Z.Norm().Narrow(), Cone: -2}
	if l.Angle.Given() {
		_, cos := engine.SinCos(l.Angle.Get(c) / 2)
		lamp.Cone = float32(cos)
	}
	if reach > 0 && f.lens.sees(at.At, reach) {
		f.lamps = append(f.lamps, ranked[draw.Lamp]{f.lens.At.To(at.At) / reach, lamp})
	}
}

type billboard struct {
	File     engine.Vary[engine.Picture] `help:"The picture. With none it is a soft dot."`
	W        engine.Number               `help:"Its width." default:"1"`
	H        engine.Number               `help:"Its height. The default keeps its shape."`
	Columns  int                         `help:"How many cells the picture has across." default:"1" range:"1 8192"`
	Rows     int                         `help:"How many cells it has down." default:"1" range:"1 8192"`
	Frame    engine.Number               `help:"The cell to show, from 0. The default is the entity's frame var."`
	Tint     engine.Colour               `help:"Multiplies its colours." default:"white"`
	Upright  bool                        `help:"It turns only about y, as for a tree."`
	Additive bool                        `help:"It brightens what is behind it, as for a glow."`
	placed

	ownFrame func(*engine.Entity) engine.Value
}

func (b *billboard) Setup(c *engine.Compiler) {
	b.join(c, b)
	b.ownFrame = c.Peek("frame")
}

// spread gives the ways from its middle to its right and top edges.
func (b *billboard) spread(c *engine.Context, at *geom.Affine) (right, up geom.Vec) {
	l, picture, w := &b.role.Scene.lens, b.File.Get(c), b.W.Get(c)
	h := b.H.Or(c, w*max(1, picture.Height)*float64(b.Columns)/(max(1, picture.Width)*float64(b.Rows)))
	if right, up = l.X, l.Y; b.Upright {
		right, up = l.X.Flat().Norm(), geom.Up
	}
	half := at.Y.Len() / 2
	return right.Scale(w * half), up.Scale(h * half)
}

func (b *billboard) show(f *frame, at geom.Affine, opacity float64) {
	c := &f.Context
	right, up := b.spread(c, &at)
	if !f.lens.sees(at.At, right.Len()+up.Len()) {
		return
	}
	cell := min(max(0, engine.Int(b.Frame.Or(c, b.ownFrame(c.Self).Number))), b.Columns*b.Rows-1)
	w, h, picture := 1/float64(b.Columns), 1/float64(b.Rows), b.File.Get(c).Image
	if picture == nil {
		picture = dot()
	}
	part := view.Rect{X: float64(cell%b.Columns) * w, Y: float64(cell/b.Columns) * h, W: w, H: h}
	f.float(card(at.At, right, up, draw.Fade(b.Tint.Get(c), opacity), picture, part), at.At, b.Additive)
}

func (b *billboard) strike(c *engine.Context, at *geom.Affine, r *geom.Ray) bool {
	right, up := b.spread(c, at)
	a, z := at.At.Add(up).Sub(right), at.At.Sub(up).Add(right)
	return r.Strike(&geom.Triangle{a, z, at.At.Add(up).Add(right)}) || r.Strike(&geom.Triangle{a, z, at.At.Sub(up).Sub(right)})
}

type text3d struct {
	Text  engine.Text     `help:"What it says." need:""`
	Size  engine.Number   `help:"The height of a line." default:"0.5"`
	Color engine.Colour   `help:"The letters' colour." default:"white"`
	Font  engine.FontFile `help:"One of the cabinet's typefaces, or a font file." default:"bold"`
	placed
}

func (t *text3d) Setup(c *engine.Compiler) { t.join(c, t) }

func (t *text3d) show(f *frame, at geom.Affine, opacity float64) {
	const pixels = 64
	c := &f.Context
	text, size := t.Text.Get(c), t.Size.Get(c)
	if !f.lens.sees(at.At, size*float64(len(text))*at.X.Len()) {
		return
	}
	for _, glyph := range f.Glyphs(engine.Style{Font: t.Font.Font, Size: pixels, Align: 0.5, Color: draw.White}, text) {
		s := draw.Sprite{Color: draw.Fade(t.Color.Get(c), opacity), Image: glyph.Image, Source: glyph.Source}
		for i, corner := range glyph.Corners {
			s.Corners[i] = at.Point(geom.V(corner.X, -corner.Y, 0).Scale(size / pixels)).Narrow()
		}
		f.float(s, at.At, false)
	}
}

type label struct {
	Look    engine.Looks `help:"The flat looks, about that point." need:""`
	Through bool         `help:"It shows even when a solid is in the way."`
	Size    float64      `help:"The distance at which it has its own size. With 0 it always does." range:"0 10000"`
	placed
}

func (l *label) Setup(c *engine.Compiler) { l.join(c, l) }

func (l *label) show(f *frame, at geom.Affine, opacity float64) {
	x, y, depth := f.lens.project(at.At)
	if depth < near || depth > f.lens.far || !l.Through && f.scene.Cast(geom.Between(f.lens.At, at.At), Filter{Skip: f.Self, Sight: true}).Found() {
		return
	}
	zoom := l.Scale.Or(&f.Context, 1)
	if l.Size > 0 {
		zoom *= l.Size / depth
	}
	f.Moved(x-f.SwayX, y-f.SwayY, 0, zoom, func() {
		f.Shift(0, 0, 0, 1, opacity)
		f.Looks(l.Look, f.Self.Ticks)
	})
}
