package overlay

import (
	"image"
	"image/color"
	"math"
)

// Shapes are one pixel thick, include both ends, and cost no more however far
// off the overlay they reach.

// span fills from one pixel to another, both included.
func (o *Overlay) span(x1, y1, x2, y2 int, c color.NRGBA) {
	r := image.Rect(x1, y1, x2, y2)
	o.Fill(image.Rectangle{Min: r.Min, Max: r.Max.Add(image.Pt(1, 1))}, c)
}

// Box draws the outline of the rectangle with these corners.
func (o *Overlay) Box(a, b image.Point, c color.NRGBA) {
	o.span(a.X, a.Y, b.X, a.Y, c)
	o.span(a.X, b.Y, b.X, b.Y, c)
	o.span(a.X, a.Y, a.X, b.Y, c)
	o.span(b.X, a.Y, b.X, b.Y, c)
}

// Line draws a straight line.
func (o *Overlay) Line(a, b image.Point, c color.NRGBA) {
	if a.X == b.X || a.Y == b.Y {
		o.span(a.X, a.Y, b.X, b.Y, c)
		return
	}
	r, slope := image.Rectangle{a, b}.Canon(), float64(b.Y-a.Y)/float64(b.X-a.X)
	if r.Dx() >= r.Dy() {
		for x := max(0, r.Min.X); x <= min(r.Max.X, o.size.X); x++ {
			y := a.Y + int(math.Round(float64(x-a.X)*slope))
			o.span(x, y, x, y, c)
		}
		return
	}
	for y := max(0, r.Min.Y); y <= min(r.Max.Y, o.size.Y); y++ {
		x := a.X + int(math.Round(float64(y-a.Y)/slope))
		o.span(x, y, x, y, c)
	}
}

// Ellipse draws the ellipse that fills the rectangle with these corners.
func (o *Overlay) Ellipse(a, b image.Point, c color.NRGBA) {
	r := image.Rectangle{a, b}.Canon()
	radiusX, radiusY := float64(r.Dx()+1)/2, float64(r.Dy()+1)/2
	// gap is how many pixels of row y lie outside the ellipse on each side.
	gap := func(y int) int {
		down := (float64(y-r.Min.Y) + 0.5 - radiusY) / radiusY
		return int(math.Round(radiusX * (1 - math.Sqrt(max(0, 1-down*down)))))
	}
	for y := max(0, r.Min.Y); y <= min(r.Max.Y, o.size.Y); y++ {
		outer := min(gap(y), r.Dx()/2)
		inner := max(outer, gap(y-1)-1, gap(y+1)-1)
		o.span(r.Min.X+outer, y, r.Min.X+inner, y, c)
		o.span(r.Max.X-inner, y, r.Max.X-outer, y, c)
	}
}
