package engine

import (
	"upright/runtime/draw"
	"upright/runtime/view"
)

// Deep is a look that stands in a 3D scene. If it is a type's first, it answers for where its entities are on the picture.
type Deep interface {
	// Reach says whether self can be reached through a point of the picture, at which part, and how far away.
	Reach(c *Context, x, y float64) (part string, distance float64, inside bool)
	// Cover gives the rectangle of the picture that self takes, and whether it takes any.
	Cover(*Context) (view.Rect, bool)
}

func (t *Type) findDeep() {
	if len(t.Look) > 0 && t.region == nil {
		t.deep, _ = t.Look[0].(Deep)
	}
}

// Reach is PartAt, with a number that is greater for what is nearer. Flat things are in front of any scene.
func (c *Context) Reach(e *Entity, x, y float64) (part string, nearness float64, inside bool) {
	if e.Type.deep == nil {
		part, inside = c.PartAt(e, x, y)
		return part, e.Z, inside
	}
	const behind = -1e6
	self := c.Self
	c.Self = e
	part, distance, inside := e.Type.deep.Reach(c, x, y)
	c.Self = self
	return part, behind - distance, inside
}

// Shown reports whether a look is drawn just now, on something of this age in ticks.
func (l *Common) Shown(c *Context, age int) bool {
	period := l.Blink.Ticks(c)
	return (period <= 0 || age%period*3 < period*2) && l.ShowWhen.Holds(c)
}

// Scene gives the picture's one scene, over all that has been drawn so far.
func (cv *Canvas) Scene() *draw.Scene {
	s := &cv.layer.Scene
	s.Shown, s.Under = true, len(cv.layer.Quads)
	return s
}

// Glyphs gives the quads of one line of text about the origin, without drawing it. They last until the next drawing.
func (cv *Canvas) Glyphs(s Style, text string) []draw.Quad {
	drawn := len(cv.layer.Quads)
	cv.Options.Letters.Text(cv.layer, 0, 0, s, text)
	glyphs := cv.layer.Quads[drawn:]
	cv.layer.Quads = cv.layer.Quads[:drawn]
	return glyphs
}
