package sheet

import (
	"math"

	"upright/runtime/view"
)

// Sizes, in units.
const (
	Margin    = 40
	RowHeight = 43
	// DialWidth is the part of a row that holds a dial's value, between its two arrows.
	DialWidth   = 300
	arrowWidth  = 56
	tallRow     = 72
	headerDepth = 104
	footerDepth = 76
	entryDepth  = 92
)

// Layout places a sheet's parts on a screen, for both drawing and aiming.
type Layout struct {
	Header, List, Panel, Footer view.Rect
}

// LayoutFor puts the panel of words beside the list on a wide screen, and above it on a tall one.
func LayoutFor(screen view.Rect) Layout {
	const gap = 28
	body := view.Rect{X: Margin, Y: headerDepth + 8, W: screen.W - 2*Margin, H: screen.H - headerDepth - footerDepth - 14}
	l := Layout{
		Header: view.Rect{W: screen.W, H: headerDepth}, List: body, Panel: body,
		Footer: view.Rect{Y: screen.H - footerDepth, W: screen.W, H: footerDepth},
	}
	if screen.W > screen.H {
		l.List.W = body.W * 0.63
		l.Panel.X, l.Panel.W = body.X+l.List.W+gap, body.W-l.List.W-gap
	} else {
		l.Panel.H = body.H * 0.32
		l.List.Y, l.List.H = body.Y+l.Panel.H+gap, body.H-l.Panel.H-gap
	}
	return l
}

// Capacity is how many rows fit on a sheet.
func (l Layout) Capacity(headed bool) int {
	rows := int(l.List.H / RowHeight)
	if headed {
		rows--
	}
	return max(1, rows)
}

// Entry is the box above a keypad.
func (l Layout) Entry() view.Rect {
	return view.Rect{X: l.List.X, Y: l.List.Y, W: l.List.W, H: entryDepth - 18}
}

// Place gives where a target is. It is empty if the sheet has no such thing.
func (l Layout) Place(s *Sheet, t Target) view.Rect {
	button := view.Rect{X: Margin, Y: l.Footer.Y + 13, W: 150, H: l.Footer.H - 26}
	switch {
	case t == Back && s.BackLabel != "":
	case t == Previous && s.Count > 1:
		button.X = l.List.X + l.List.W - 2*button.W - 90
	case t == More && s.Count > 1:
		button.X = l.List.X + l.List.W - button.W
	case t < 0:
		return view.Rect{}
	case s.KeysAcross > 0:
		return l.key(int(t), s.KeysAcross, len(s.Rows))
	default:
		rows, height := len(s.Rows), float64(RowHeight)
		if s.Headings[0] != "" {
			t, rows = t+1, rows+1
		}
		if s.Count == 1 { // a short list is easier to shoot, and to read from afar
			height = min(tallRow, math.Floor(l.List.H/float64(rows)))
		}
		return view.Rect{X: l.List.X, Y: l.List.Y + height*float64(t), W: l.List.W, H: height}
	}
	return button
}

func (l Layout) key(index, across, keys int) view.Rect {
	down := (keys + across - 1) / across
	w, h := l.List.W/float64(across), min(100, (l.List.H-entryDepth)/float64(down))
	return view.Rect{X: l.List.X + w*float64(index%across), Y: l.List.Y + entryDepth + h*float64(index/across), W: w, H: h}
}

// Arrow gives the part of a dial's row that steps it down (-1) or up (1).
func Arrow(row view.Rect, step int) view.Rect {
	arrow := view.Rect{X: row.X + row.W - arrowWidth, Y: row.Y, W: arrowWidth, H: row.H}
	if step < 0 {
		arrow.X = row.X + row.W - DialWidth
	}
	return arrow
}

// Hit gives what is at a point and, on a dial's arrow, which way that steps.
func (l Layout) Hit(s *Sheet, x, y float64) (hit Target, step int) {
	for t := More; int(t) < len(s.Rows); t++ {
		place := l.Place(s, t)
		if !place.Contains(x, y) {
			continue
		}
		for _, step := range []int{-1, 1} {
			if t >= 0 && s.Rows[t].Kind == Dial && Arrow(place, step).Contains(x, y) {
				return t, step
			}
		}
		return t, 0
	}
	return Nothing, 0
}
