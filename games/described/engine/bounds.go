package engine

import (
	"math"

	"upright/runtime/view"
)

// Bounds gives the upright rectangle that self takes, and whether it takes any.
func (c *Context) Bounds() (view.Rect, bool) {
	e := c.Self
	if e.Type.region != nil {
		return e.Type.region.Bounds(c)
	}
	if e.Type.deep != nil {
		return e.Type.deep.Cover(c)
	}
	if len(e.Type.Look) == 0 {
		return view.Rect{X: e.X, Y: e.Y}, true
	}
	look := e.Type.Look[0]
	r, common := look.Bounds(c), look.common()
	own, whole := math.Abs(common.Scale.Or(c, 1)), math.Abs(e.Scale)
	return view.Rect{
		X: e.X + Mul(common.X.Get(c)+Mul(r.X, own), whole), Y: e.Y + Mul(common.Y.Get(c)+Mul(r.Y, own), whole),
		W: Mul(r.W*own, whole), H: Mul(r.H*own, whole),
	}, true
}

// BoundsOf is Bounds for any entity.
func (c *Context) BoundsOf(e *Entity) (view.Rect, bool) {
	self := c.Self
	c.Self = e
	r, ok := c.Bounds()
	c.Self = self
	return r, ok
}

// PartAt says whether an entity covers a point of the picture, and with which part.
func (c *Context) PartAt(e *Entity, x, y float64) (part string, inside bool) {
	self, window := c.Self, c.Window(e)
	x, y = x+window.X, y+window.Y
	if c.Self = e; e.Type.region != nil {
		part, inside = e.Type.region.PartAt(c, x, y)
	} else if e.Type.deep != nil {
		part, _, inside = e.Type.deep.Reach(c, x, y)
	} else if r, ok := c.Bounds(); ok && !e.Hidden {
		if e.Rotation != 0 {
			sin, cos := SinCos(-e.Rotation)
			x, y = e.X+Mul(x-e.X, cos)-Mul(y-e.Y, sin), e.Y+Mul(x-e.X, sin)+Mul(y-e.Y, cos)
		}
		inside = r.Contains(x, y)
	}
	c.Self = self
	return part, inside
}

// Overlap reports whether two rectangles share any space.
func Overlap(a, b view.Rect) bool {
	return a.X < b.X+b.W && b.X < a.X+a.W && a.Y < b.Y+b.H && b.Y < a.Y+a.H
}

// Centred gives the rectangle of a size about the origin.
func Centred(w, h float64) view.Rect { return view.Rect{X: Mul(w, -0.5), Y: Mul(h, -0.5), W: w, H: h} }
