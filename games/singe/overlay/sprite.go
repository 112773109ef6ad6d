package overlay

import (
	"image"
	"image/color"
	"log/slog"
	"math"
	"sync"

	scale "golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"upright/runtime/draw"
	"upright/runtime/typeface"
)

// Sprite is a picture that never changes. Its pixels are made when it is
// first painted, since a title loads hundreds before it shows any.
type Sprite struct {
	size   image.Point
	pixels func() *image.NRGBA
}

// NewSprite gives a sprite whose pixels, when they are needed, come from render.
func NewSprite(size image.Point, render func() *image.NRGBA) *Sprite {
	return &Sprite{size, sync.OnceValue(render)}
}

// Bounds starts at the origin.
func (s *Sprite) Bounds() image.Rectangle { return image.Rectangle{Max: s.size} }

// Decode gives the sprite in a picture file.
func Decode(name string, file []byte) (*Sprite, error) {
	size, err := draw.Measure(file)
	return NewSprite(size, func() *image.NRGBA {
		pixels, err := draw.Decode(file)
		if err != nil || pixels.Rect != (image.Rectangle{Max: size}) {
			slog.Warn("a damaged picture is left blank", "file", name, "error", err)
			return image.NewNRGBA(image.Rectangle{Max: size})
		}
		return pixels
	}), err
}

// Pose is a rotation and scale.
type Pose struct {
	// Degrees is clockwise.
	Degrees        float64
	ScaleX, ScaleY float64
	Smooth         bool
}

// Posed gives part of the sprite, scaled and then turned about its centre.
func (s *Sprite) Posed(part image.Rectangle, pose Pose) (*Sprite, error) {
	sin, cos := math.Sincos(pose.Degrees * math.Pi / 180)
	m := f64.Aff3{cos * pose.ScaleX, -sin * pose.ScaleY, 0, sin * pose.ScaleX, cos * pose.ScaleY, 0}
	halfW, halfH := float64(part.Dx())/2, float64(part.Dy())/2
	side := func(across, down float64) int {
		half := math.Ceil(math.Abs(across*halfW) + math.Abs(down*halfH) - 1e-9)
		if !(half <= draw.MaxSide) {
			half = draw.MaxSide
		}
		return 2 * max(1, int(half))
	}
	size := image.Pt(side(m[0], m[1]), side(m[3], m[4]))
	centreX, centreY := float64(part.Min.X)+halfW, float64(part.Min.Y)+halfH
	m[2] = float64(size.X)/2 - m[0]*centreX - m[1]*centreY
	m[5] = float64(size.Y)/2 - m[3]*centreX - m[4]*centreY
	return NewSprite(size, func() *image.NRGBA {
		posed, sampler := image.NewNRGBA(image.Rectangle{Max: size}), scale.NearestNeighbor
		if pose.Smooth {
			sampler = scale.ApproxBiLinear
		}
		if pose.ScaleX != 0 && pose.ScaleY != 0 {
			sampler.Transform(posed, m, s.pixels(), part, scale.Src, nil)
		}
		return posed
	}), draw.CheckSize(size)
}

// Lettering is one line of text and its look.
type Lettering struct {
	Face *typeface.Face
	Text string
	// Solid leaves edges unsmoothed.
	Solid bool
	// Bare leaves out the paper wherever no letter touches it.
	Bare       bool
	Ink, Paper color.NRGBA
}

// Sprite lays out the line now, and paints it when it is needed.
func (l Lettering) Sprite() *Sprite {
	type placed struct {
		mask *image.Alpha
		at   image.Point
	}
	var glyphs []placed
	width := l.Face.Layout(l.Text, l.Solid, func(g *typeface.Glyph, x int) {
		if x < draw.MaxSide {
			glyphs = append(glyphs, placed{g.Mask, image.Pt(x, l.Face.Ascent)})
		}
	})
	bounds := image.Rect(0, 0, min(max(1, width), draw.MaxSide), min(max(1, l.Face.Height), draw.MaxSide))
	return NewSprite(bounds.Max, func() *image.NRGBA {
		img := image.NewNRGBA(bounds)
		if !l.Bare {
			stroke{color: l.Paper}.paint(img, bounds)
		}
		for _, g := range glyphs {
			area := g.mask.Rect.Add(g.at).Intersect(bounds)
			for y := area.Min.Y; y < area.Max.Y; y++ {
				line := row(img, y)
				for x := area.Min.X; x < area.Max.X; x++ {
					ink := l.Ink
					ink.A = uint8(int(ink.A) * int(g.mask.AlphaAt(x-g.at.X, y-g.at.Y).A) / 255)
					if ink.A > 0 && line[x].A == 0 {
						line[x] = l.Paper
					}
					line[x] = over(ink, line[x])
				}
			}
		}
		return img
	})
}
