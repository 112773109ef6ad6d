package overlay

import (
	"bytes"
	"image"
	"image/color"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"upright/runtime/draw"
)

var (
	red   = color.NRGBA{R: 255, A: 255}
	faint = color.NRGBA{G: 200, A: 100}
	black = color.NRGBA{A: 255}
)

// stripes is three pixels: red, faint and black.
var stripes = NewSprite(image.Pt(3, 1), func() *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, 3, 1))
	copy(row(img, 0), []pixel{red, faint, black})
	return img
})

func shown(o *Overlay) (pixels draw.Pixels) {
	o.Show()
	o.Read(func(p draw.Pixels) { pixels = p })
	return pixels
}

func TestSpritesReplacePixelsButSkipBlack(t *testing.T) {
	blue := color.NRGBA{B: 255, A: 255}
	for _, c := range []struct {
		fullAlpha bool
		mode      Mode
		want      []pixel
	}{
		{false, Mode{SkipBlack: true}, []pixel{red, {}, blue}},
		{true, Mode{}, []pixel{red, faint, black}},
		{true, Mode{Blend: true}, []pixel{red, {G: 78, B: 155, A: 255}, black}},
	} {
		o := New(image.Pt(3, 1))
		o.FullAlpha = c.fullAlpha
		o.Clear(blue)
		o.Blit(stripes, stripes.Bounds(), stripes.Bounds(), c.mode)
		if got := row(shown(o).NRGBA, 0); !slices.Equal(got, c.want) {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

// A renderer uploads only Changed and draws only Visible, so both must be whole.
func TestPaintingOnlyChangesEqualsPaintingEverything(t *testing.T) {
	size := image.Pt(100, 70)
	point := rapid.Custom(func(t *rapid.T) image.Point {
		return image.Pt(10*rapid.IntRange(-2, 12).Draw(t, "x"), 9*rapid.IntRange(-2, 9).Draw(t, "y"))
	})
	rapid.Check(t, func(t *rapid.T) {
		o, texture := New(size), image.NewNRGBA(image.Rectangle{Max: size})
		at := func(t *rapid.T) (image.Point, image.Point) { return point.Draw(t, "a"), point.Draw(t, "b") }
		t.Repeat(map[string]func(*rapid.T){
			"clear":   func(*rapid.T) { o.Clear(color.NRGBA{}) },
			"line":    func(t *rapid.T) { a, b := at(t); o.Line(a, b, red) },
			"ellipse": func(t *rapid.T) { a, b := at(t); o.Ellipse(a, b, black) },
			"sprite": func(t *rapid.T) {
				a, b := at(t)
				o.Blit(stripes, stripes.Bounds(), image.Rectangle{a, b}.Canon(), Mode{Blend: a.X%20 == 0})
			},
			"show": func(t *rapid.T) {
				got := shown(o)
				if got.Changed == nil {
					got.Changed = []image.Rectangle{got.Rect}
				}
				for _, r := range got.Changed {
					stroke{area: got.Rect, from: got.Rect, sprite: NewSprite(size, func() *image.NRGBA { return got.NRGBA })}.paint(texture, r)
				}
				if want := shown(&Overlay{size: size, strokes: o.strokes}); !bytes.Equal(texture.Pix, want.Pix) {
					t.Fatal("the texture differs from a fresh painting")
				}
				for i := range size.X * size.Y {
					p := image.Pt(i%size.X, i/size.X)
					if got.NRGBAAt(p.X, p.Y).A != 0 && !slices.ContainsFunc(got.Visible, p.In) {
						t.Fatalf("%v is not in a visible part", p)
					}
				}
			},
		})
	})
}

func TestAScriptThatNeverClearsKeepsItsPictureInBoundedMemory(t *testing.T) {
	o := New(image.Pt(8, 8))
	o.Fill(image.Rect(0, 0, 1, 1), red)
	for range 3 * maxStrokes {
		o.Fill(image.Rect(1, 1, 2, 2), black)
	}
	if got := shown(o); len(o.strokes) > maxStrokes || got.NRGBAAt(0, 0) != red || got.NRGBAAt(1, 1) != black {
		t.Fatalf("%d strokes, and the first pixel is %v", len(o.strokes), got.NRGBAAt(0, 0))
	}
}
