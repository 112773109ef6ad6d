// Package view is the one transform between a picture and the physical
// screen. The renderer draws through it and every shot comes back through its
// inverse, so the two cannot disagree.
package view

import (
	"math"

	"upright/appliance/settings"
)

// Rect is a rectangle in pixels.
type Rect struct{ X, Y, W, H float64 }

// Around gives the square that reaches so far from a point.
func Around(x, y, reach float64) Rect { return Rect{x - reach, y - reach, 2 * reach, 2 * reach} }

// Union gives the least rectangle that holds both.
func (r Rect) Union(other Rect) Rect {
	x, y := min(r.X, other.X), min(r.Y, other.Y)
	return Rect{x, y, max(r.X+r.W, other.X+other.W) - x, max(r.Y+r.H, other.Y+other.H) - y}
}

// Inset moves every side inward by d.
func (r Rect) Inset(d float64) Rect { return Rect{r.X + d, r.Y + d, r.W - 2*d, r.H - 2*d} }

// Contains reports whether a point lies in r.
func (r Rect) Contains(x, y float64) bool {
	return x >= r.X && x < r.X+r.W && y >= r.Y && y < r.Y+r.H
}

// Part gives the rectangle whose sides are fractions of r.
func (r Rect) Part(f Rect) Rect { return Rect{r.X + f.X*r.W, r.Y + f.Y*r.H, f.W * r.W, f.H * r.H} }

// Fit gives the largest rectangle of that aspect ratio, centred in r.
func (r Rect) Fit(aspect float64) Rect {
	w := min(r.W, r.H*aspect)
	h := w / aspect
	return Rect{r.X + (r.W-w)/2, r.Y + (r.H-h)/2, w, h}
}

// Place is a rectangle of the screen, seen the way up that the player sees
// it. Its own coordinates are pixels from its top left corner.
type Place struct {
	W, H float64

	// The corner's position on the physical screen, and where a step to the right leads.
	originX, originY float64
	rightX, rightY   float64
	screenW, screenH float64
}

// Screen gives the part of a physical screen that the display settings leave
// in use.
func Screen(width, height int, d settings.Display) Place {
	w, h := float64(width), float64(height)
	p := Place{W: w, H: h, rightX: 1, screenW: w, screenH: h}
	switch d.Rotation {
	case 90:
		p.W, p.H, p.originX, p.rightX, p.rightY = h, w, w, 0, 1
	case 180:
		p.originX, p.originY, p.rightX = w, h, -1
	case 270:
		p.W, p.H, p.originY, p.rightX, p.rightY = h, w, h, 0, -1
	}
	return p.Within(p.Bounds().Part(Rect{
		X: d.MarginLeft / 100, W: 1 - (d.MarginLeft+d.MarginRight)/100,
		Y: d.MarginTop / 100, H: 1 - (d.MarginTop+d.MarginBottom)/100,
	}))
}

// Bounds is the whole of p, in its own coordinates.
func (p Place) Bounds() Rect { return Rect{W: p.W, H: p.H} }

// Within gives the place that r marks out in p, on whole pixels.
func (p Place) Within(r Rect) Place {
	left, top := math.Round(r.X), math.Round(r.Y)
	p.originX, p.originY = p.ToScreen(left, top)
	p.W, p.H = max(1, math.Round(r.X+r.W)-left), max(1, math.Round(r.Y+r.H)-top)
	return p
}

// ToScreen gives the physical pixel that shows a point of p.
func (p Place) ToScreen(x, y float64) (float64, float64) {
	return p.originX + x*p.rightX - y*p.rightY, p.originY + x*p.rightY + y*p.rightX
}

// Locate takes an aim, in fractions of the physical screen, to fractions of
// p. Outside 0 to 1, the aim misses p.
func (p Place) Locate(aimX, aimY float64) (float64, float64) {
	dx, dy := aimX*p.screenW-p.originX, aimY*p.screenH-p.originY
	return (dx*p.rightX + dy*p.rightY) / p.W, (dy*p.rightX - dx*p.rightY) / p.H
}

// OnScreen gives the physical pixels that p covers.
func (p Place) OnScreen() Rect {
	x1, y1 := p.ToScreen(0, 0)
	x2, y2 := p.ToScreen(p.W, p.H)
	return Rect{min(x1, x2), min(y1, y2), math.Abs(x2 - x1), math.Abs(y2 - y1)}
}

// Unit is the pixels in a unit. The cabinet's own screens are laid out in
// units, and any screen has the area of 1280 by 720 of them.
func (p Place) Unit() float64 { return math.Sqrt(p.W * p.H / (1280 * 720)) }

// Arrange gives the part of a physical screen that can be seen, and the part
// of that inside the gun border. With no border they are the same.
func Arrange(width, height int, d settings.Display, border bool) (visible, inside Place) {
	visible = Screen(width, height, d)
	if !border {
		return visible, visible
	}
	// A dark gap keeps a bright picture from blurring the border's inner edge.
	const withGap = 1.5
	return visible, visible.Within(visible.Bounds().Inset(withGap * BorderWidth(visible, d)))
}

// BorderWidth is the thickness of the gun border, in pixels.
func BorderWidth(visible Place, d settings.Display) float64 {
	return max(2, math.Round(min(visible.W, visible.H)*d.BorderSize/100))
}
