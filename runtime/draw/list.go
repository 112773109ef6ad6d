// Package draw is the draw list: what a scene wants on screen, with no word
// of how. Every picture is a list of coloured or textured quads, among which
// a layer may have one Scene in depth.
package draw

import (
	"slices"

	"upright/runtime/view"
)

// Point is a position in a layer's pixels.
type Point struct{ X, Y float64 }

// Quad is one four-cornered shape. Its corners run clockwise from the top left.
type Quad struct {
	Corners [4]Point
	Colors  [4]Color
	// Image, if any, is stretched over the quad and multiplied by its colours.
	Image Image
	// Source is the part of Image to show, in fractions of it.
	Source view.Rect
}

// Layer is a run of quads, drawn in order and clipped to one place.
type Layer struct {
	view.Place
	Quads []Quad
	Scene Scene
}

// List is one whole picture, back to front, over black.
type List struct{ Layers []*Layer }

// Reset empties the list and keeps its memory.
func (l *List) Reset() { l.Layers = l.Layers[:0] }

// Layer adds an empty layer on top.
func (l *List) Layer(place view.Place) *Layer {
	n := len(l.Layers)
	l.Layers = slices.Grow(l.Layers, 1)[:n+1]
	if l.Layers[n] == nil {
		l.Layers[n] = &Layer{}
	}
	layer := l.Layers[n]
	clear(layer.Quads) // or stale quads keep their images alive
	layer.Place, layer.Quads = place, layer.Quads[:0]
	layer.Scene.Reset()
	return layer
}

// CopyFrom makes l the same as other.
func (l *List) CopyFrom(other *List) {
	l.Reset()
	for _, from := range other.Layers {
		into := l.Layer(from.Place)
		into.Quads = append(into.Quads, from.Quads...)
		into.Scene.copyFrom(&from.Scene)
	}
}

// Equal reports whether two lists hold the same quads. Their images may still have changed.
func (l *List) Equal(other *List) bool {
	return slices.EqualFunc(l.Layers, other.Layers, func(a, b *Layer) bool {
		return a.Place == b.Place && slices.Equal(a.Quads, b.Quads) && a.Scene.equal(&b.Scene)
	})
}

// Fill draws a rectangle.
func (l *Layer) Fill(r view.Rect, c Color) { l.Shade(r, [4]Color{c, c, c, c}) }

// Gradient draws a rectangle that fades from top to bottom.
func (l *Layer) Gradient(r view.Rect, top, bottom Color) {
	l.Shade(r, [4]Color{top, top, bottom, bottom})
}

// Shade draws a rectangle with a colour at each corner.
func (l *Layer) Shade(r view.Rect, colors [4]Color) {
	l.Quads = append(l.Quads, Quad{Corners: Corners(r), Colors: colors})
}

// Polygon draws a convex shape. A triangle repeats its last corner.
func (l *Layer) Polygon(points [4]Point, c Color) {
	l.Quads = append(l.Quads, Quad{Corners: points, Colors: [4]Color{c, c, c, c}})
}

// Outline draws the border of r, inside it.
func (l *Layer) Outline(r view.Rect, thickness float64, c Color) {
	for _, strip := range Border(r, thickness) {
		l.Fill(strip, c)
	}
}

// Image stretches a whole image over r.
func (l *Layer) Image(img Image, r view.Rect, tint Color) {
	l.Part(img, view.Rect{W: 1, H: 1}, r, tint, tint)
}

// Part stretches part of an image, given in fractions of it, over r, tinted from top to bottom.
func (l *Layer) Part(img Image, source, r view.Rect, top, bottom Color) {
	l.Quads = append(l.Quads, Quad{Corners(r), [4]Color{top, top, bottom, bottom}, img, source})
}
