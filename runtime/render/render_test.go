//go:build !drm

package render

import (
	"image"
	"image/color"
	"runtime"
	"strings"
	"testing"

	"upright/appliance/settings"
	"upright/runtime/draw"
	"upright/runtime/view"
	"upright/runtime/xvfb"
)

func TestAPictureLargerThanTheCardsTexturesStillShows(t *testing.T) {
	runtime.LockOSThread()
	size := image.Pt(64, 64)
	display, err := xvfb.Start(size)
	if err != nil {
		t.Fatal(err)
	}
	defer display.Close()
	for _, variable := range display.Env() {
		name, value, _ := strings.Cut(variable, "=")
		t.Setenv(name, value)
	}
	w, err := Open(Options{Size: size})
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()

	red, blue := color.NRGBA{R: 255, A: 255}, color.NRGBA{B: 255, A: 255}
	long := 2*largestTexture() + 2
	for _, sides := range []image.Point{{long, 2}, {2, long}} {
		picture := image.NewNRGBA(image.Rectangle{Max: sides})
		for i := range sides.X * sides.Y {
			x, y := i%sides.X, i/sides.X
			if picture.SetNRGBA(x, y, red); x >= sides.X/2 && y >= sides.Y/2 {
				picture.SetNRGBA(x, y, blue)
			}
		}
		var list draw.List
		place := view.Screen(size.X, size.Y, settings.Display{})
		list.Layer(place).Image(draw.Bitmap{NRGBA: picture}, place.Bounds(), draw.White)
		shot := w.Capture(&list)
		if got := [3]color.NRGBA{shot.NRGBAAt(4, 60), shot.NRGBAAt(60, 4), shot.NRGBAAt(60, 60)}; got != [3]color.NRGBA{red, red, blue} {
			t.Errorf("a picture of %v shows as %v", sides, got)
		}
	}
}
