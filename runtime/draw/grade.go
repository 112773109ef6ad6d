package draw

import "image"

// Grade is a change of colours. The zero Grade changes nothing.
type Grade struct {
	Grey bool
	// Eighths of the brightness are added, from -8 to 8.
	Eighths int
}

// Grader gives the same Image for as long as it is asked for the same thing,
// so that the renderer keeps its texture.
type Grader struct{ last *graded }

// Apply gives an image that follows source, with its colours changed.
func (g *Grader) Apply(source Image, grade Grade) Image {
	if grade == (Grade{}) {
		return source
	}
	if g.last == nil || g.last.source != source || g.last.grade != grade {
		g.last = &graded{source: source, grade: grade}
	}
	return g.last
}

type graded struct {
	source  Image
	grade   Grade
	pixels  *image.NRGBA
	version uint64
}

func (g *graded) Read(use func(Pixels)) {
	g.source.Read(func(p Pixels) {
		areas := p.Changed
		switch {
		case g.pixels == nil || g.pixels.Rect != p.Rect:
			g.pixels, areas = image.NewNRGBA(p.Rect), []image.Rectangle{p.Rect}
		case p.Version == g.version:
			areas = nil
		case p.Version != g.version+1 || areas == nil:
			areas = []image.Rectangle{p.Rect}
		}
		for _, area := range areas {
			g.paint(p.NRGBA, area)
		}
		p.NRGBA, g.version = g.pixels, p.Version
		use(p)
	})
}

func (g *graded) paint(from *image.NRGBA, area image.Rectangle) {
	var levels [256]uint8
	for i := range levels {
		levels[i] = uint8(min(255, i*(8+g.grade.Eighths)/8))
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		in, out := from.Pix[from.PixOffset(area.Min.X, y):][:4*area.Dx()], g.pixels.Pix[g.pixels.PixOffset(area.Min.X, y):]
		for ; len(in) >= 4 && len(out) >= 4; in, out = in[4:], out[4:] {
			if g.grade.Grey {
				level := levels[uint8((77*uint(in[0])+150*uint(in[1])+29*uint(in[2]))>>8)]
				out[0], out[1], out[2], out[3] = level, level, level, in[3]
			} else {
				out[0], out[1], out[2], out[3] = levels[in[0]], levels[in[1]], levels[in[2]], in[3]
			}
		}
	}
}
