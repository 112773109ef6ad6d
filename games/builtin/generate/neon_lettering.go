package main

import (
	"fmt"
	"image"
	"image/draw"
	"math"

	"github.com/fogleman/gg"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"

	"upright/runtime/fonts"
)

var (
	chrome = gradient{hex(0x2a6cff), hex(0x7ad8ff), white, hex(0x3a1470), pink, hex(0xffd0f0)}
	gold   = gradient{white, yellow, orange, pink}
	alarm  = gradient{yellow, orange, red, red}
	frost  = gradient{white, white, cyan}
)

// lettering sets slanted, extruded titles, and keeps each one for later frames.
type lettering struct {
	font *opentype.Font
	made map[caption]*image.RGBA
}

type caption struct {
	text string
	size float64
}

func newLettering() (*lettering, error) {
	parsed, err := opentype.Parse(fonts.Bold)
	if err != nil {
		return nil, fmt.Errorf("read the title font: %w", err)
	}
	return &lettering{parsed, map[caption]*image.RGBA{}}, nil
}

// draw centres a title on a point.
func (l *lettering) draw(c *canvas, text string, size float64, colours gradient, at point) {
	key := caption{text, size}
	if l.made[key] == nil {
		l.made[key] = l.render(key, colours)
	}
	title := l.made[key]
	corner := image.Pt(int(at.x), int(at.y)).Sub(title.Rect.Max.Div(2))
	draw.Draw(c.pixels, title.Rect.Add(corner), title, image.Point{}, draw.Over)
}

func (l *lettering) render(t caption, colours gradient) *image.RGBA {
	// NewFace only stores its options, so it has no error to give.
	typeface, _ := opentype.NewFace(l.font, &opentype.FaceOptions{Size: t.size, DPI: 72})
	w, h := font.MeasureString(typeface, t.text).Ceil()+int(t.size), int(t.size*1.3)
	capitals := t.size * 0.66
	top := (float64(h) - capitals) / 2
	pen := gg.NewContext(w, h)
	pen.SetFontFace(typeface)
	pen.SetColor(white.alpha(1))
	pen.DrawString(t.text, t.size/2, top+capitals)
	slanted := gg.NewContext(w, h) // shearing glyph by glyph would leave ragged stems
	slanted.ShearAbout(-0.24, 0, 0, float64(h)/2)
	slanted.DrawImage(pen.Image(), 0, 0)
	shape := slanted.AsMask()

	title := newCanvas(w, h)
	stamp := func(colour rgb, radius, drop float64) {
		for _, p := range (circle{drop / 2, drop, radius}).polygon(20, 0) {
			area := shape.Rect.Add(image.Pt(int(math.Round(p.x)), int(math.Round(p.y))))
			draw.DrawMask(title.pixels, area, image.NewUniform(colour.alpha(1)), image.Point{}, shape, image.Point{}, draw.Over)
		}
	}
	edge := 1 + t.size/45
	if t.size > 50 {
		stamp(pink, edge*1.7, edge*1.6)
		stamp(ink, edge*1.2, edge)
		stamp(white, edge/2.4, 0)
	} else {
		stamp(ink, edge*1.5, 1)
	}
	for y := range h {
		shade := image.NewUniform(colours.at((float64(y) - top) / capitals).alpha(1))
		draw.DrawMask(title.pixels, image.Rect(0, y, w, y+1), shade, image.Point{}, shape, image.Pt(0, y), draw.Over)
	}
	return title.pixels
}
