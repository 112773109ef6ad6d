// Package art is bezel artwork: a picture with a transparent window for the game.
package art

import (
	"errors"
	"fmt"
	"image"
	"math"
	"os"

	"upright/runtime/draw"
	"upright/runtime/view"
)

// Art is a loaded picture.
type Art struct {
	Image  draw.Image
	Aspect float64
	// Window is in fractions of the picture.
	Window view.Rect
}

// Load reads a PNG.
func Load(path string) (*Art, error) {
	const mostMiB = 64
	if info, err := os.Stat(path); err == nil && info.Size() > mostMiB<<20 {
		return nil, fmt.Errorf("the file is past the limit of %d MiB", mostMiB)
	}
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	pixels, err := draw.Decode(file)
	if err != nil {
		return nil, err
	}
	return New(pixels)
}

// New finds the window by going out from the middle, so that rounded corners and scanlines do not matter.
func New(pixels *image.NRGBA) (*Art, error) {
	const solid = 224
	size := pixels.Rect.Size()
	middle := size.Div(2)
	reach := func(step image.Point) image.Point {
		at := middle
		for at.In(pixels.Rect) && pixels.NRGBAAt(at.X, at.Y).A < solid {
			at = at.Add(step)
		}
		return at
	}
	window := image.Rect(reach(image.Pt(-1, 0)).X+1, reach(image.Pt(0, -1)).Y+1, reach(image.Pt(1, 0)).X, reach(image.Pt(0, 1)).Y)
	if window.Dx() <= size.X/4 || window.Dy() <= size.Y/4 {
		return nil, errors.New("bezel artwork needs a transparent window in its middle")
	}
	w, h := float64(size.X), float64(size.Y)
	return &Art{draw.Bitmap{NRGBA: pixels}, w / h, view.Rect{
		X: float64(window.Min.X) / w, Y: float64(window.Min.Y) / h, W: float64(window.Dx()) / w, H: float64(window.Dy()) / h,
	}}, nil
}

// Place gives where the artwork and a picture of that aspect go on a screen.
// The artwork is left out, and its place empty, if it would halve the
// picture's area, as when it was made for another shape of screen or game.
func (a *Art) Place(screen view.Rect, aspect float64) (frame, picture view.Rect) {
	plain := screen.Fit(aspect)
	if a == nil {
		return view.Rect{}, plain
	}
	frame = screen.Fit(a.Aspect)
	if picture = frame.Part(a.Window).Fit(aspect); picture.W < plain.W/math.Sqrt2 {
		return view.Rect{}, plain
	}
	return frame, picture
}
