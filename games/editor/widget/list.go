package widget

import (
	"math"

	"upright/runtime/draw"
	"upright/runtime/ui"
)

// List scrolls by rows, and has a cursor.
type List struct {
	Top, Cursor int
	// shown is the cursor that was last brought into view.
	shown   int
	grabbed bool
}

// Steer moves the cursor by the keyboard, and reports whether it did.
func (l *List) Steer(u *UI, count int) bool {
	const page = 10
	for key, by := range map[string]int{"Up": -1, "Down": 1, "PageUp": -page, "PageDown": page} {
		if count > 0 && u.Takes(key) {
			l.Cursor = min(max(l.Cursor+by, 0), count-1)
			return true
		}
	}
	return false
}

// Rows visits the rows that are in view, and works the scroll bar.
func (l *List) Rows(u *UI, r Rect, count int, height float64, visit func(index int, row Rect)) {
	fit := max(1, int(r.H/height))
	if u.Over(r) && u.Wheel != 0 {
		l.Top, u.Wheel = l.Top-int(math.Round(3*u.Wheel)), 0
	}
	if l.shown != l.Cursor && l.Cursor >= 0 {
		l.Top = min(max(l.Top, l.Cursor-fit+1), l.Cursor)
	}
	if l.shown = l.Cursor; count > fit {
		track := Side(&r, -9)
		if l.grabbed = u.Down && l.grabbed || u.Clicked(track, ""); l.grabbed {
			l.Top = int((u.Y-track.Y)/track.H*float64(count)) - fit/2
		}
		length, top := max(18, track.H*float64(fit)/float64(count)), float64(min(max(l.Top, 0), count-fit))
		u.Fill(track, draw.Fade(Back, 0.6))
		u.Fill(Rect{X: track.X + 2, Y: track.Y + (track.H-length)*top/float64(count-fit), W: 5, H: length}, ui.Slate)
	}
	l.Top = max(0, min(l.Top, count-fit))
	for i := l.Top; i < min(count, l.Top+fit); i++ {
		visit(i, Cut(&r, height))
	}
}

// Row draws a row's ground.
func (u *UI) Row(r Rect, chosen, focused bool) {
	switch {
	case chosen && focused:
		u.Fill(r, Chosen)
		u.Fill(Rect{X: r.X, Y: r.Y, W: 2, H: r.H}, Accent)
	case chosen:
		u.Fill(r, Raised)
	case u.Over(r):
		u.Fill(r, draw.Fade(Raised, 0.5))
	}
}
