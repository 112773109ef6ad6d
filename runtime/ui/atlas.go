package ui

import (
	"image"
	"sync"

	"upright/runtime/draw"
	"upright/runtime/fonts"
	"upright/runtime/typeface"
	"upright/runtime/view"
)

// Font is one of the cabinet's typefaces.
type Font int

// The typefaces.
const (
	Regular Font = iota
	Bold
	Headline
	Segments
)

const (
	pageSide = 512
	// maxLetter keeps every glyph within a page.
	maxLetter = 360
)

// atlas packs glyphs into pages as they are first drawn, so that a screen of text takes few textures.
type atlas struct {
	faces map[faceKey]*typeface.Face
	cells map[*typeface.Glyph]cell
	page  *page
	// next is the next free spot of the page, on a shelf that is so tall.
	next  image.Point
	shelf int
	// added holds the fonts that follow the cabinet's own.
	added [][]byte
}

// AddFont lets the kit draw with a TrueType or OpenType file.
func (k *Kit) AddFont(file []byte) (Font, error) {
	if _, err := typeface.Open(file, maxLetter); err != nil {
		return Regular, err
	}
	k.atlas.added = append(k.atlas.added, file)
	return Segments + Font(len(k.atlas.added)), nil
}

type faceKey struct {
	font Font
	size int
}

type cell struct {
	page   *page
	source view.Rect
}

type page struct {
	mu     sync.Mutex
	pixels draw.Pixels
}

func (p *page) Read(use func(draw.Pixels)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	use(p.pixels)
}

func (a *atlas) face(font Font, size int) *typeface.Face {
	key := faceKey{font, min(size, maxLetter)}
	if a.faces == nil {
		a.faces, a.cells = map[faceKey]*typeface.Face{}, map[*typeface.Glyph]cell{}
	}
	if a.faces[key] == nil {
		file := append([][]byte{Regular: fonts.Regular, Bold: fonts.Bold, Headline: fonts.Headline, Segments: fonts.Segments}, a.added...)[font]
		face, err := typeface.Open(file, key.size)
		if err != nil {
			panic(err) // the fonts are built in, or have been opened before
		}
		a.faces[key] = face
	}
	return a.faces[key]
}

func (a *atlas) cell(g *typeface.Glyph) cell {
	if known, ok := a.cells[g]; ok {
		return known
	}
	size := g.Mask.Rect.Size()
	if a.next.X+size.X > pageSide {
		a.next, a.shelf = image.Pt(0, a.next.Y+a.shelf), 0
	}
	if a.page == nil || a.next.Y+size.Y > pageSide {
		a.page = &page{pixels: draw.Pixels{NRGBA: image.NewNRGBA(image.Rect(0, 0, pageSide, pageSide))}}
		a.next, a.shelf = image.Point{}, 0
	}
	a.page.mu.Lock()
	defer a.page.mu.Unlock()
	for y := range size.Y {
		for x := range size.X {
			a.page.pixels.SetNRGBA(a.next.X+x, a.next.Y+y, draw.Color{R: 255, G: 255, B: 255, A: g.Mask.Pix[y*g.Mask.Stride+x]})
		}
	}
	a.page.pixels.Version++
	a.cells[g] = cell{a.page, view.Rect{
		X: float64(a.next.X) / pageSide, Y: float64(a.next.Y) / pageSide, W: float64(size.X) / pageSide, H: float64(size.Y) / pageSide,
	}}
	a.next.X, a.shelf = a.next.X+size.X+1, max(a.shelf, size.Y+1)
	return a.cells[g]
}
