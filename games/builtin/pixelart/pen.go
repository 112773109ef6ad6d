package main

import (
	"image"
	"image/color"
	"math"
	"strings"

	"github.com/fogleman/gg"
	xdraw "golang.org/x/image/draw"
	"golang.org/x/image/font/opentype"

	"upright/runtime/fonts"
)

// inks gives each letter of a sketch its colour.
var inks = map[rune]uint32{
	'o': 0xf07820, 'O': 0xb84a14, 'w': 0xfff4e0, 'k': 0x24182c, 'y': 0xffd43c, 'Y': 0xc8901c, 'r': 0xe03848, 'R': 0x901c40,
	'g': 0x6cc840, 'G': 0x2c7c38, 'b': 0xa87040, 'B': 0x5c3824, 'p': 0x9860d8, 'P': 0x583090, 'c': 0xb0e8ff, 'n': 0x30487c, 's': 0xf0b890, 'e': 0xb8b8c8,
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

func fade(hex uint32, alpha float64) color.NRGBA {
	c := rgb(hex)
	c.A = uint8(255 * min(max(alpha, 0), 1))
	return c
}

func blend(from, to uint32, share float64) color.NRGBA {
	mix := func(shift int) uint8 {
		return uint8(float64(uint8(from>>shift)) + (float64(uint8(to>>shift))-float64(uint8(from>>shift)))*min(max(share, 0), 1))
	}
	return color.NRGBA{R: mix(16), G: mix(8), B: mix(0), A: 255}
}

// grain is a fixed fraction for each pair of numbers.
func grain(x, y int) float64 {
	h := uint32(x)*374761393 + uint32(y)*668265263
	h = (h ^ h>>13) * 1274126177
	return float64((h^h>>16)&0xffff) / 0x10000
}

func shade(w, h int, colour func(x, y int) color.NRGBA) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, w, h))
	for i := range w * h {
		img.SetNRGBA(i%w, i/w, colour(i%w, i/w))
	}
	return img
}

// sketches lays cells side by side. Each is rows of letters with spaces between, and stands on its cell's foot.
func sketches(w, h int, cells ...string) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, w*len(cells), h))
	for i, cell := range cells {
		rows := strings.Fields(cell)
		for y, row := range rows {
			for x, letter := range row {
				if ink, ok := inks[letter]; ok && x < w {
					img.SetNRGBA(i*w+x, h-len(rows)+y, rgb(ink))
				}
			}
		}
	}
	return img
}

func polygon(pen *gg.Context, hex uint32, points ...float64) {
	for i := 0; i < len(points); i += 2 {
		pen.LineTo(points[i], points[i+1])
	}
	pen.ClosePath()
	pen.SetColor(rgb(hex))
	pen.Fill()
}

func disc(pen *gg.Context, colour color.Color, x, y, r float64) {
	pen.DrawCircle(x, y, r)
	pen.SetColor(colour)
	pen.Fill()
}

// paste draws part of a picture, enlarged without smoothing, with its middle at a point.
func paste(pen *gg.Context, from image.Image, part image.Rectangle, x, y int, zoom float64) {
	half := image.Pt(int(float64(part.Dx())*zoom/2), int(float64(part.Dy())*zoom/2))
	xdraw.NearestNeighbor.Scale(pen.Image().(*image.RGBA), image.Rectangle{Min: half.Mul(-1), Max: half}.Add(image.Pt(x, y)), from, part, xdraw.Over, nil)
}

// logo writes a line across the middle, with an edge.
func logo(pen *gg.Context, text string, y, size float64, face, edge uint32) {
	font, _ := opentype.Parse(fonts.Bold) // it is built in
	sized, _ := opentype.NewFace(font, &opentype.FaceOptions{Size: size, DPI: 72})
	pen.SetFontFace(sized)
	pen.SetColor(rgb(edge))
	for step := range 16 {
		sin, cos := math.Sincos(float64(step) * math.Pi / 8)
		pen.DrawStringAnchored(text, float64(pen.Width())/2+cos*size/18, y+size/30+sin*size/14, 0.5, 0.3)
	}
	pen.SetColor(rgb(face))
	pen.DrawStringAnchored(text, float64(pen.Width())/2, y, 0.5, 0.3)
}

// cover gives box art, over a picture that fills it.
func cover(behind image.Image) *gg.Context {
	pen := gg.NewContext(480, 640)
	paste(pen, behind, behind.Bounds(), 240, 320, 640/float64(behind.Bounds().Dy()))
	return pen
}
