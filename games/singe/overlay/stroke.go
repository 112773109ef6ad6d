package overlay

import (
	"image"
	"image/color"
	"unsafe"
)

type pixel = color.NRGBA

func row(img *image.NRGBA, y int) []pixel {
	return unsafe.Slice((*pixel)(unsafe.Pointer(&img.Pix[y*img.Stride])), img.Rect.Dx())
}

// Mode is how a sprite's pixels land. By default they replace what is there, alpha included.
type Mode struct {
	// SkipBlack leaves out pure black pixels, even opaque ones.
	SkipBlack bool
	Blend     bool
}

// stroke is one filled rectangle, or one sprite.
type stroke struct {
	area   image.Rectangle
	color  pixel
	sprite *Sprite
	from   image.Rectangle
	mode   Mode
}

func paint(img *image.NRGBA, clip image.Rectangle, strokes []stroke) {
	for _, s := range strokes {
		if area := s.area.Intersect(clip); !area.Empty() {
			s.paint(img, area)
		}
	}
}

// paint draws the part of s that lies in area.
func (s stroke) paint(img *image.NRGBA, area image.Rectangle) {
	if s.sprite == nil {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			line := row(img, y)[area.Min.X:area.Max.X]
			for x := range line {
				line[x] = s.color
			}
		}
		return
	}
	source := s.sprite.pixels()
	// Positions in the sprite have 32 bits of fraction, and sample each pixel's centre.
	stepX, stepY := s.from.Dx()<<32/s.area.Dx(), s.from.Dy()<<32/s.area.Dy()
	for y := area.Min.Y; y < area.Max.Y; y++ {
		from := row(source, s.from.Min.Y+((y-s.area.Min.Y)*stepY+stepY/2)>>32)[s.from.Min.X:]
		line := row(img, y)[area.Min.X:area.Max.X]
		at := (area.Min.X-s.area.Min.X)*stepX + stepX/2
		for x := range line {
			p := from[at>>32]
			at += stepX
			switch {
			case s.mode.SkipBlack && p.R|p.G|p.B == 0:
			case s.mode.Blend:
				line[x] = over(p, line[x])
			default:
				line[x] = p
			}
		}
	}
}

func over(top, under pixel) pixel {
	switch {
	case top.A == 0:
		return under
	case top.A == 255, under.A == 0:
		return top
	}
	topWeight, underWeight := 255*int(top.A), int(under.A)*(255-int(top.A))
	total := topWeight + underWeight
	mix := func(a, b uint8) uint8 { return uint8((int(a)*topWeight + int(b)*underWeight) / total) }
	return pixel{R: mix(top.R, under.R), G: mix(top.G, under.G), B: mix(top.B, under.B), A: uint8(total / 255)}
}
