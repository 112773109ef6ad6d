package scene

import (
	"cmp"
	"slices"

	"upright/games/described/engine"
	"upright/games/described/space/geom"
	"upright/games/described/space/model"
	"upright/runtime/draw"
	"upright/runtime/view"
)

// frame gathers one picture. Its slices keep their memory for the next.
type frame struct {
	*engine.Canvas
	scene *Scene
	lens  *lens
	out   *draw.Scene

	occluders, opaque []draw.Part
	blended           []ranked[draw.Part]
	lamps             []ranked[draw.Lamp]
	// Decals lie on solids, and so come before all that floats. Glows can come in any order.
	decals, glows []draw.Sprite
	floating      []ranked[draw.Sprite]
}

// ranked is something that is sorted by its rank, least first.
type ranked[T any] struct {
	rank  float64
	value T
}

func sorted[T any](all []ranked[T]) []ranked[T] {
	slices.SortStableFunc(all, func(a, b ranked[T]) int { return cmp.Compare(a.rank, b.rank) })
	return all
}

// Depth implements engine.Drawer. The scene covers a room's background, and its flat entities cover the scene.
func (*Scene) Depth() int { return engine.DepthRoom - 1 }

// Draw implements engine.Drawer.
func (s *Scene) Draw(cv *engine.Canvas) {
	f := &s.frame
	*f = frame{cv, s, &s.lens, nil, f.occluders[:0], f.opaque[:0], f.blended[:0], f.lamps[:0], f.decals[:0], f.glows[:0], f.floating[:0]}
	for _, e := range cv.Seen() {
		if k := s.kinds[e.Type]; k != nil && k.looks != nil && e.Alive() {
			if f.out == nil {
				f.out = cv.Scene()
			}
			if !e.Hidden && e != s.within {
				f.entity(k, e)
			}
		}
	}
	if cv.Cause = (engine.Cause{}); f.out != nil {
		s.draw(f)
		f.finish(s.atmosphere(cv.World))
	}
}

func (f *frame) entity(k *Kind, e *engine.Entity) {
	f.Cause = engine.Cause{Self: e, Player: e.Player}
	c, place := &f.Context, Place(e)
	for _, l := range k.looks {
		p := l.placing()
		if opacity := min(1, e.Opacity) * min(1, p.Opacity.Or(c, 1)); opacity > 0 && p.Shown(c, e.Ticks) {
			l.show(f, p.within(c, &place), opacity)
		}
	}
}

func (f *frame) finish(a *Atmosphere) {
	out := f.out
	out.Lens, out.Eye = f.lens.matrix(), f.lens.At.Narrow()
	a.light(&f.Context, &out.Shot)
	for i, lamp := range sorted(f.lamps)[:min(len(f.lamps), draw.MaxLamps)] {
		out.Lamps[i] = lamp.value
	}
	// The sky comes after what hides it, which saves filling those pixels twice.
	if out.Parts = append(append(out.Parts, f.occluders...), f.opaque...); a.Sky != nil {
		out.Parts = append(out.Parts, a.backdrop(&f.Context, f.lens))
	}
	for _, part := range sorted(f.blended) {
		out.Parts = append(out.Parts, part.value)
	}
	out.Sprites = append(out.Sprites, f.decals...)
	for _, sprite := range sorted(f.floating) {
		out.Sprites = append(out.Sprites, sprite.value)
	}
	out.Sprites = append(out.Sprites, f.glows...)
}

func (f *frame) sees(box geom.Box, at *geom.Affine) bool {
	box = box.Moved(at)
	return f.lens.sees(box.Middle(), box.Size().Len()/2)
}

// parts adds each piece of a posed model.
func (f *frame) parts(p *model.Pose, at *geom.Affine, coat *finish, tint draw.Color, picture draw.Image) {
	glow := geom.Widen(model.Light(coat.Glow.Get(&f.Context), max(0, coat.Bright.Get(&f.Context))))
	for i := range p.Model.Pieces {
		piece := &p.Model.Pieces[i]
		part := draw.Part{Mesh: piece.Mesh, Transform: at.Narrow(), Material: piece.Material, FirstBone: len(f.out.Bones), Bones: len(piece.Bones)}
		for _, bone := range p.Bones(piece) {
			f.out.Bones = append(f.out.Bones, bone.Narrow())
		}
		if picture != nil {
			const cutOut = 0.02
			part.Image, part.Cutoff = picture, cutOut
		}
		part.Color, part.Glow = tinted(part.Color, tint), glow.Add(geom.Widen(part.Glow)).Narrow()
		part.Unlit, part.TwoSided = part.Unlit || coat.Unlit, part.TwoSided || at.Volume() < 0
		switch part.Occluder = coat.Occluder; {
		case part.Occluder:
			part.Blend, f.occluders = false, append(f.occluders, part)
		case part.Blend || tint.A < 255:
			part.Blend = true
			f.blended = append(f.blended, ranked[draw.Part]{-f.lens.At.To(at.Point(p.Model.Rest.Middle())), part})
		default:
			f.opaque = append(f.opaque, part)
		}
	}
}

// dot is the one picture of shadows, marks, glows and sparks, so that they share draw calls.
var dot = engine.Stencil(64, func(x, y float64) float64 { return smooth(max(0, 1-engine.Length(x, y, 0))) })

// card is a sprite that reaches right and up from its middle.
func card(middle, right, up geom.Vec, colour draw.Color, img draw.Image, part view.Rect) draw.Sprite {
	top, bottom := middle.Add(up), middle.Sub(up)
	return draw.Sprite{
		Corners: [4]draw.Vector{top.Sub(right).Narrow(), top.Add(right).Narrow(), bottom.Add(right).Narrow(), bottom.Sub(right).Narrow()},
		Color:   colour, Image: img, Source: part,
	}
}

func (f *frame) float(s draw.Sprite, middle geom.Vec, additive bool) {
	if s.Additive = additive; additive {
		f.glows = append(f.glows, s)
	} else {
		f.floating = append(f.floating, ranked[draw.Sprite]{-f.lens.local(middle).Z, s})
	}
}

func (f *frame) decal(at, normal geom.Vec, radius float64, colour draw.Color) {
	const lift = 0.01
	if f.lens.sees(at, radius) {
		u, v := normal.Across()
		f.decals = append(f.decals, card(at.Along(normal, lift), u.Scale(radius), v.Scale(radius), colour, dot(), engine.Whole))
	}
}

// shadow darkens the solid under a point, the less the farther below it is.
func (f *frame) shadow(coat *finish, over geom.Vec, opacity float64) {
	const above, deepest, darkest, feather = 0.3, 12, 0.7, 1.5
	radius := coat.Shadow.Get(&f.Context) * f.Self.Scale
	if radius <= 0 {
		return
	}
	if hit := f.scene.Cast(geom.Ray{From: over.Along(geom.Up, above), Way: geom.Up.Scale(-1), Far: deepest}, Filter{Skip: f.Self}); hit.Found() {
		f.decal(hit.At, hit.Normal, radius*feather, draw.Fade(draw.Color{A: 255}, opacity*darkest*(1-hit.Far/deepest)))
	}
}
