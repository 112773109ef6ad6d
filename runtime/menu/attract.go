package menu

import (
	"fmt"
	"slices"

	"upright/appliance/bus"
	"upright/runtime/draw"
	"upright/runtime/stage"
	"upright/runtime/ui"
	"upright/runtime/view"
)

const (
	// rankingsFrom is how far into a demo its high scores come up.
	rankingsFrom = 8 * stage.TickRate
	ranksShown   = 5
)

// rankings is the top of a game's first board.
type rankings struct{ allTime, today []bus.Score }

func rankingsOf(scores []bus.Score) (r rankings) {
	for _, s := range scores {
		if s.Board != scores[0].Board {
			break
		}
		if len(r.allTime) < ranksShown {
			r.allTime = append(r.allTime, s)
		}
		if s.Today && len(r.today) < ranksShown {
			r.today = append(r.today, s)
		}
	}
	return r
}

func (m *Menu) drawAttract(p ui.Pen) {
	p.FadeDown(view.Rect{Y: p.H - 330, W: p.W, H: 330}, transparent, draw.Fade(ui.Night, 0.95))
	m.drawTitle(p, p.W/2, p.H-footer-140, p.W-2*margin, ui.Centre)
	if text, c := m.invitation(); ui.Blink(m.now) {
		p.Text(p.W/2, p.H-footer-52, ui.Style{Font: ui.Headline, Size: 52, Color: c, Align: ui.Centre, Spacing: 6, Shadow: true}, text)
	}
	boards := slices.DeleteFunc([][]bus.Score{m.rankings.allTime, m.rankings.today}, func(b []bus.Score) bool { return b == nil })
	const height, gap = 290, 24
	width := min(420, (p.W-2*margin-gap)/2)
	left := (p.W - (width+gap)*float64(len(boards)) + gap) / 2
	for i, board := range boards {
		r := view.Rect{X: left + (width+gap)*float64(i), Y: (p.H - footer - height - 110) / 2, W: width, H: height}
		drawBoard(p, r, []string{"ALL-TIME BEST", "TODAY'S BEST"}[i], board)
	}
}

func drawBoard(p ui.Pen, r view.Rect, heading string, scores []bus.Score) {
	p.Panel(r, ui.Pink)
	p.Text(r.X+r.W/2, r.Y+38, ui.Style{Font: ui.Headline, Size: 40, Color: ui.Cyan, Align: ui.Centre, Spacing: 4}, heading)
	for i, s := range scores {
		y, style := r.Y+88+42*float64(i), ui.Style{Font: ui.Headline, Size: 36, Color: ui.White, Spacing: 2}
		if i == 0 {
			style.Color = ui.Amber
		}
		value := style
		value.Align = ui.Right
		room := r.W - 100 - p.Text(r.X+r.W-24, y, value, fmt.Sprint(s.Value))
		p.Text(r.X+24, y, ui.Style{Font: ui.Headline, Size: 36, Color: ui.Mist}, fmt.Sprint(i+1))
		p.Lines(r.X+60, y, 0, style, p.Wrap(style, s.Name, room, 1))
	}
}
