package described

import (
	"math"

	"upright/games/described/engine"
	"upright/runtime/draw"
	"upright/runtime/ui"
)

// letters draws with a kit whose unit is one pixel.
type letters struct {
	kit   *ui.Kit
	added map[*engine.Font]ui.Font
}

// NewLetters gives the cabinet's lettering, for one world.
func NewLetters() engine.Letters { return &letters{ui.NewKit(), map[*engine.Font]ui.Font{}} }

func (l *letters) style(s engine.Style) ui.Style {
	font := ui.Font(s.Font.Builtin)
	if s.Font.Data != nil {
		var known bool
		if font, known = l.added[s.Font]; !known {
			font, _ = l.kit.AddFont(s.Font.Data) // one that only FreeType refuses is drawn in the regular face
			l.added[s.Font] = font
		}
	}
	// Each size is a set of letters to make and keep, so large ones go in steps of a thirtieth.
	const exactUpTo, largest = 32, 360
	size := min(s.Size, largest)
	if size > exactUpTo {
		size = math.Exp(math.Round(math.Log(size)*30) / 30)
	}
	return ui.Style{Font: font, Size: size, Color: s.Color, Lower: s.Lower, Align: ui.Align(s.Align), Spacing: s.Spacing, Shadow: s.Shadow}
}

func (l *letters) Text(layer *draw.Layer, x, y float64, s engine.Style, text string) {
	l.kit.Pen(layer).Text(x, y, l.style(s), text)
}

func (l *letters) Width(layer *draw.Layer, s engine.Style, text string) float64 {
	return l.kit.Pen(layer).Width(l.style(s), text)
}
