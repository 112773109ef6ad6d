// Package overlay is the bitmap that a Singe script draws on.
//
// Scripts clear and redraw all of it on every tick, though little changes. So
// drawing only records strokes. Pixels are painted when the renderer asks,
// and only where the strokes differ from last time; a headless run paints none.
package overlay

import (
	"image"
	"image/color"
	"sync"

	"upright/runtime/draw"
)

// maxStrokes is where a script that never clears has its strokes flattened.
const maxStrokes = 16384

// Overlay is drawn on by one goroutine, and read as a draw.Image by another.
type Overlay struct {
	// FullAlpha keeps faint pixels, which otherwise vanish.
	FullAlpha bool
	size      image.Point
	strokes   []stroke

	mu    sync.Mutex
	shown picture

	painter painter
}

// picture is everything that decides the pixels.
type picture struct {
	size      image.Point
	fullAlpha bool
	strokes   []stroke
}

// New gives a transparent overlay.
func New(size image.Point) *Overlay { return &Overlay{size: size} }

// Size is in pixels.
func (o *Overlay) Size() image.Point { return o.size }

// Resize discards the contents, unless the size stays the same.
func (o *Overlay) Resize(size image.Point) {
	if size != o.size {
		o.size, o.strokes = size, o.strokes[:0]
	}
}

// Clear fills the whole overlay.
func (o *Overlay) Clear(c color.NRGBA) {
	clear(o.strokes)
	o.strokes = o.strokes[:0]
	if c.A != 0 {
		o.Fill(image.Rectangle{Max: o.size}, c)
	}
}

// Fill replaces the pixels of a rectangle.
func (o *Overlay) Fill(r image.Rectangle, c color.NRGBA) { o.add(stroke{area: r, color: c}) }

// Blit stretches part of a sprite over a rectangle.
func (o *Overlay) Blit(s *Sprite, from, to image.Rectangle, mode Mode) {
	if !from.Empty() {
		o.add(stroke{area: to, sprite: s, from: from, mode: mode})
	}
}

func (o *Overlay) add(s stroke) {
	whole := image.Rectangle{Max: o.size}
	if !s.area.Overlaps(whole) {
		return
	}
	if o.strokes = append(o.strokes, s); len(o.strokes) > maxStrokes {
		flat := image.NewNRGBA(whole)
		paint(flat, whole, o.strokes)
		o.Clear(color.NRGBA{})
		o.Blit(NewSprite(o.size, func() *image.NRGBA { return flat }), whole, whole, Mode{})
	}
}

// Show makes what has been drawn the picture that Read gives.
func (o *Overlay) Show() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.shown = picture{o.size, o.FullAlpha, append(o.shown.strokes[:0], o.strokes...)}
}

// Read implements draw.Image.
func (o *Overlay) Read(use func(draw.Pixels)) {
	o.mu.Lock()
	next := o.shown
	next.strokes = append(o.painter.spare[:0], next.strokes...)
	o.mu.Unlock()
	if next.size != (image.Point{}) {
		use(o.painter.update(next))
	}
}
