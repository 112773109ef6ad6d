package draw

import (
	"image"
	"iter"
	"math"

	"upright/runtime/view"
)

// Corners gives a rectangle's, clockwise from the top left.
func Corners(r view.Rect) [4]Point {
	return [4]Point{{r.X, r.Y}, {r.X + r.W, r.Y}, {r.X + r.W, r.Y + r.H}, {r.X, r.Y + r.H}}
}

// Line gives the corners of a line from one point to another.
func Line(a, b Point, width float64) [4]Point {
	k := width / 2 / (math.Hypot(b.X-a.X, b.Y-a.Y) + 1e-9)
	dx, dy := (b.Y-a.Y)*k, (a.X-b.X)*k
	return [4]Point{{a.X + dx, a.Y + dy}, {b.X + dx, b.Y + dy}, {b.X - dx, b.Y - dy}, {a.X - dx, a.Y - dy}}
}

// Border gives the four strips that line the inside of r.
func Border(r view.Rect, width float64) [4]view.Rect {
	return [4]view.Rect{
		{X: r.X, Y: r.Y, W: r.W, H: width},
		{X: r.X, Y: r.Y + r.H - width, W: r.W, H: width},
		{X: r.X, Y: r.Y + width, W: width, H: r.H - 2*width},
		{X: r.X + r.W - width, Y: r.Y + width, W: width, H: r.H - 2*width},
	}
}

// Stencil gives a white picture whose opacity is a function of a point, from -1 to 1 each way.
func Stencil(side int, opacity func(x, y float64) float64) Image {
	img, half := image.NewNRGBA(image.Rect(0, 0, side, side)), float64(side)/2
	for p := range Points(img.Rect) {
		img.SetNRGBA(p.X, p.Y, Fade(White, opacity((float64(p.X)+0.5)/half-1, (float64(p.Y)+0.5)/half-1)))
	}
	return Bitmap{NRGBA: img}
}

// Points goes through a rectangle of pixels or cells, row by row.
func Points(r image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}
