// Package strokes paints a picture and the meaning of its ground together.
package strokes

import (
	"image"
	"image/color"

	"upright/runtime/draw"
)

// Meaning is what a pixel is to someone who walks.
type Meaning uint8

// The meanings. A stroke with None leaves them as they are.
const (
	None Meaning = iota
	Floor
	Wall
	Water
	Trigger
)

// MeaningNames lists the meanings in order.
var MeaningNames = []string{"none", "floor", "wall", "water", "trigger"}

func (m Meaning) String() string { return MeaningNames[m] }

// Tool is the shape of a stroke.
type Tool int

// The tools.
const (
	Rect Tool = iota
	Ellipse
	Polygon
	Line
	Fill
	Stamp
)

// Stroke is one mark. Points is x, y, w and h for a Rect or Ellipse, and otherwise pairs of x and y.
type Stroke struct {
	Tool    Tool
	Points  []int
	Width   int
	Picture *image.NRGBA
	// Ink with no alpha paints no colour, and Checked only every other pixel.
	Ink     color.NRGBA
	Checked bool
	Means   Meaning
}

// Valid reports whether the stroke has all that its tool needs.
func (s *Stroke) Valid() bool {
	count := len(s.Points)
	return count%2 == 0 && [...]bool{count == 4, count == 4, count >= 6, count >= 2, count == 2, count == 2 && s.Picture != nil}[s.Tool]
}

// Sheet is what has been painted so far.
type Sheet struct {
	Pixels   *image.NRGBA
	meanings []Meaning
}

// NewSheet gives a sheet of one colour that is all floor.
func NewSheet(size image.Point, blank color.NRGBA) *Sheet {
	s := &Sheet{image.NewNRGBA(image.Rectangle{Max: size}), make([]Meaning, size.X*size.Y)}
	s.Paint(&Stroke{Points: []int{0, 0, size.X, size.Y}, Ink: blank, Means: Floor})
	return s
}

// MeaningAt gives Wall for what is off the sheet.
func (s *Sheet) MeaningAt(p image.Point) Meaning {
	if !p.In(s.Pixels.Rect) {
		return Wall
	}
	return s.meanings[s.index(p)]
}

func (s *Sheet) index(p image.Point) int { return p.Y*s.Pixels.Rect.Dx() + p.X }

func (s *Sheet) dot(k *Stroke, p image.Point, ink color.NRGBA) {
	if ink.A > 0 && (!k.Checked || (p.X+p.Y)%2 == 0) {
		s.Pixels.SetNRGBA(p.X, p.Y, ink)
	}
	if k.Means != None {
		s.meanings[s.index(p)] = k.Means
	}
}

func (s *Sheet) each(r image.Rectangle, visit func(image.Point)) {
	for p := range draw.Points(r.Intersect(s.Pixels.Rect)) {
		visit(p)
	}
}

// Paint makes one stroke, if it is valid.
func (s *Sheet) Paint(k *Stroke) {
	if !k.Valid() {
		return
	}
	at := image.Pt(k.Points[0], k.Points[1])
	switch k.Tool {
	case Rect, Ellipse:
		s.block(k, image.Rect(at.X, at.Y, at.X+k.Points[2], at.Y+k.Points[3]), k.Tool == Ellipse)
	case Polygon:
		bounds := image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))}
		for i := 2; i < len(k.Points); i += 2 {
			bounds = bounds.Union(image.Rect(k.Points[i], k.Points[i+1], k.Points[i]+1, k.Points[i+1]+1))
		}
		s.each(bounds, func(p image.Point) {
			if Inside(k.Points, float64(p.X)+0.5, float64(p.Y)+0.5) {
				s.dot(k, p, k.Ink)
			}
		})
	case Line:
		for i := 0; i < len(k.Points); i += 2 {
			next := image.Pt(k.Points[i], k.Points[i+1])
			s.line(k, at, next)
			at = next
		}
	case Fill:
		s.flood(k, at)
	case Stamp:
		s.each(k.Picture.Rect.Add(at), func(p image.Point) {
			if ink := k.Picture.NRGBAAt(p.X-at.X, p.Y-at.Y); ink.A >= 128 {
				s.dot(k, p, ink)
			}
		})
	}
}

func (s *Sheet) block(k *Stroke, r image.Rectangle, round bool) {
	w, h := int64(r.Dx()), int64(r.Dy())
	s.each(r, func(p image.Point) {
		x, y := (int64(2*(p.X-r.Min.X)+1)-w)*h, (int64(2*(p.Y-r.Min.Y)+1)-h)*w
		if !round || x*x+y*y <= w*w*h*h {
			s.dot(k, p, k.Ink)
		}
	})
}

func (s *Sheet) line(k *Stroke, from, to image.Point) {
	way, width := to.Sub(from), max(1, k.Width)
	steps := max(way.X, -way.X, way.Y, -way.Y, 1)
	for i := range steps + 1 {
		p := from.Mul(steps - i).Add(to.Mul(i)).Add(image.Pt(steps/2, steps/2)).Div(steps).Sub(image.Pt(width/2, width/2))
		s.block(k, image.Rectangle{Min: p, Max: p.Add(image.Pt(width, width))}, true)
	}
}

func (s *Sheet) flood(k *Stroke, from image.Point) {
	old, seen := s.Pixels.NRGBAAt(from.X, from.Y), make([]bool, len(s.meanings))
	for next := []image.Point{from}; len(next) > 0; {
		p := next[len(next)-1]
		if next = next[:len(next)-1]; p.In(s.Pixels.Rect) && !seen[s.index(p)] && s.Pixels.NRGBAAt(p.X, p.Y) == old {
			seen[s.index(p)] = true
			s.dot(k, p, k.Ink)
			next = append(next, image.Pt(p.X+1, p.Y), image.Pt(p.X-1, p.Y), image.Pt(p.X, p.Y+1), image.Pt(p.X, p.Y-1))
		}
	}
}

// Inside reports whether a point is within a polygon, given as x, y, x, y and so on.
func Inside[N int | float64](corners []N, x, y float64) (inside bool) {
	for i := 0; i+1 < len(corners); i += 2 {
		next := (i + 2) % len(corners)
		ax, ay, bx, by := float64(corners[i]), float64(corners[i+1]), float64(corners[next]), float64(corners[next+1])
		if (ay > y) != (by > y) && x < ax+(bx-ax)*(y-ay)/(by-ay) {
			inside = !inside
		}
	}
	return inside
}
