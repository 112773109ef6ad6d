package ui

import (
	"math"
	"strings"
	"unicode/utf8"

	"upright/runtime/draw"
	"upright/runtime/typeface"
	"upright/runtime/view"
)

// Align says which part of a line sits at the given position, as a fraction of its width.
type Align float64

// The usual alignments.
const (
	Left   Align = 0
	Centre Align = 0.5
	Right  Align = 1
)

// Style is how text looks.
type Style struct {
	Font Font
	Size float64
	// Color is the top of each letter. Lower, if set, is its bottom.
	Color, Lower draw.Color
	Align        Align
	// Spacing is added between letters.
	Spacing float64
	// Shadow keeps text legible over a picture.
	Shadow bool
}

func (p Pen) face(s Style) *typeface.Face {
	return p.kit.atlas.face(s.Font, int(math.Round(s.Size*p.kit.unit)))
}

// Width measures one line.
func (p Pen) Width(s Style, text string) float64 {
	gaps := max(0, utf8.RuneCountInString(text)-1)
	return float64(p.face(s).Layout(text, false, nil))/p.kit.unit + s.Spacing*float64(gaps)
}

// Text draws one line, with the middle of its capitals at y, and gives its width.
func (p Pen) Text(x, y float64, s Style, text string) float64 {
	if s.Shadow {
		drop := max(1.5, s.Size/22)
		p.Text(x+drop, y+drop, Style{Font: s.Font, Size: s.Size, Align: s.Align, Spacing: s.Spacing, Color: draw.Fade(Night, 0.85*float64(s.Color.A)/255)}, text)
	}
	if s.Lower == (draw.Color{}) {
		s.Lower = s.Color
	}
	face, unit, width := p.face(s), p.kit.unit, p.Width(s, text)
	left := (x - width*float64(s.Align)) * unit
	baseline := math.Round(y*unit - float64(face.Glyph('8', false).Mask.Rect.Min.Y)/2)
	face.Layout(text, false, func(g *typeface.Glyph, pen int) {
		if box := g.Mask.Rect; !box.Empty() {
			cell := p.kit.atlas.cell(g)
			at := view.Rect{X: math.Round(left) + float64(pen+box.Min.X), Y: baseline + float64(box.Min.Y), W: float64(box.Dx()), H: float64(box.Dy())}
			p.layer.Part(cell.page, cell.source, at, s.Color, s.Lower)
		}
		left += s.Spacing * unit
	})
	return width
}

// Shrunk gives the style at the largest size, down to half, at which the text
// fits a width. Sizes go in steps, so that few sets of letters are made.
func (p Pen) Shrunk(s Style, text string, width float64) Style {
	for least := s.Size / 2; s.Size > least && p.Width(s, text) > width; {
		s.Size *= 0.85
	}
	return s
}

// Wrap breaks text into at most so many lines of a width. It breaks within a
// word only when it must, and ends with an ellipsis if text is left over.
func (p Pen) Wrap(s Style, text string, width float64, most int) []string {
	var lines []string
	for rest := strings.Join(strings.Fields(text), " "); rest != ""; {
		fits, space := 0, 0
		for i, char := range rest {
			if char == ' ' {
				space = i
			}
			end := i + utf8.RuneLen(char)
			if end > len(rest) || fits > 0 && p.Width(s, rest[:end]) > width {
				break
			}
			fits = end
		}
		if fits = max(1, fits); fits < len(rest) {
			if len(lines) == most-1 {
				_, size := utf8.DecodeLastRuneInString(rest[:fits])
				return append(lines, rest[:fits-size]+"…")
			}
			if space > 0 {
				fits = space
			}
		}
		lines, rest = append(lines, rest[:fits]), strings.TrimLeft(rest[fits:], " ")
	}
	return lines
}

// Lines draws lines downward from the middle of the first, and gives where the next would be.
func (p Pen) Lines(x, y, leading float64, s Style, lines []string) float64 {
	for _, line := range lines {
		p.Text(x, y, s, line)
		y += leading
	}
	return y
}
