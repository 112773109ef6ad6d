package overlay

import (
	"image"
	"slices"

	"upright/runtime/draw"
)

// painter keeps the pixels of the last picture read.
type painter struct {
	painted picture
	pixels  draw.Pixels
	spare   []stroke
	tiles   tiles
}

func (p *painter) update(next picture) draw.Pixels {
	old := p.painted
	p.painted, p.spare = next, old.strokes
	fresh := next.size != old.size || next.fullAlpha != old.fullAlpha
	if fresh {
		p.pixels.NRGBA, old.strokes = image.NewNRGBA(image.Rectangle{Max: next.size}), nil
		p.pixels.Crisp = next.size.Y <= 360 // drawn pixel by pixel, for a far smaller screen
	} else if slices.Equal(old.strokes, next.strokes) {
		return p.pixels
	}

	p.tiles.reset(next.size)
	differences(old.strokes, next.strokes, p.tiles.mark)
	p.pixels.Changed = p.tiles.rectangles(p.pixels.Changed)
	for _, area := range p.pixels.Changed {
		stroke{area: area}.paint(p.pixels.NRGBA, area)
		paint(p.pixels.NRGBA, area, next.strokes)
		if !next.fullAlpha {
			dropFaint(p.pixels.NRGBA, area)
		}
	}
	if fresh {
		p.pixels.Changed = nil
	}

	p.tiles.reset(next.size)
	for _, s := range next.strokes {
		p.tiles.mark(s.area.Inset(-1)) // smoothing spreads a pixel into its neighbours
	}
	p.pixels.Visible = p.tiles.rectangles(p.pixels.Visible)
	p.pixels.Version++
	return p.pixels
}

// differences marks enough that every other pixel has the same strokes, in
// the same order, in both lists.
func differences(a, b []stroke, mark func(image.Rectangle)) {
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	for i := range max(len(a), len(b)) {
		if i < len(a) && i < len(b) && a[i] == b[i] {
			continue
		}
		if i < len(a) {
			mark(a[i].area)
		}
		if i < len(b) {
			mark(b[i].area)
		}
	}
}

func dropFaint(img *image.NRGBA, area image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		line := row(img, y)[area.Min.X:area.Max.X]
		for x := range line {
			if line[x].A < 128 {
				line[x] = pixel{}
			}
		}
	}
}

const tileSide = 32

// tiles gathers overlapping rectangles into a few that do not overlap.
type tiles struct {
	bounds  image.Rectangle
	columns int
	marked  []bool
}

func (t *tiles) reset(size image.Point) {
	t.bounds, t.columns = image.Rectangle{Max: size}, (size.X+tileSide-1)/tileSide
	t.marked = append(t.marked[:0], make([]bool, t.columns*((size.Y+tileSide-1)/tileSide))...)
}

func (t *tiles) mark(r image.Rectangle) {
	r = r.Intersect(t.bounds)
	for y := r.Min.Y / tileSide; y*tileSide < r.Max.Y; y++ {
		for x := r.Min.X / tileSide; x*tileSide < r.Max.X; x++ {
			t.marked[y*t.columns+x] = true
		}
	}
}

// rectangles uses up the marks. Its result reuses buffer, and is never nil.
func (t *tiles) rectangles(buffer []image.Rectangle) []image.Rectangle {
	found := slices.Grow(buffer[:0], 1)
	for first, marked := range t.marked {
		if !marked {
			continue
		}
		x, y := first%t.columns, first/t.columns
		width, height := 1, 0
		for x+width < t.columns && t.marked[first+width] {
			width++
		}
		for at := first; at < len(t.marked) && !slices.Contains(t.marked[at:at+width], false); at += t.columns {
			clear(t.marked[at : at+width])
			height++
		}
		found = append(found, image.Rect(x*tileSide, y*tileSide, (x+width)*tileSide, (y+height)*tileSide).Intersect(t.bounds))
	}
	return found
}
