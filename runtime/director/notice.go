package director

import (
	"slices"

	"upright/input"
	"upright/runtime/draw"
	"upright/runtime/stage"
	"upright/runtime/ui"
	"upright/runtime/view"
)

const (
	// A notice outlasts the presses of a player who was in the middle of a game.
	noticeLeast = stage.TickRate
	noticeMost  = 8 * stage.TickRate
)

// readNotice takes the presses that a notice is in the way of, and gives the other events.
func (d *Director) readNotice(events []input.Event) []input.Event {
	if d.notice == nil {
		return events
	}
	age, before := d.ticks-d.noticeSince, len(events)
	if d.game == nil {
		events = slices.DeleteFunc(events, func(e input.Event) bool { return e.Kind == input.Press || e.Kind == input.Type })
	}
	if age > noticeMost || age > noticeLeast && len(events) < before {
		d.notice = nil
	}
	return events
}

func (d *Director) drawNotice(p ui.Pen) {
	n := d.notice
	if n == nil {
		return
	}
	const padding, leading = 40, 31
	width := min(880, p.W-64)
	body := ui.Style{Font: ui.Regular, Size: 23, Color: ui.White}
	lines := p.Wrap(body, n.Detail, width-2*padding, 8)
	height := 170 + leading*float64(len(lines))
	r := view.Rect{X: (p.W - width) / 2, Y: (p.H - height) / 2, W: width, H: height}
	p.Fill(p.Rect, draw.Fade(ui.Night, 0.72))
	p.Panel(r, ui.Pink)
	heading := ui.Style{Font: ui.Headline, Size: 52, Color: ui.Pink, Spacing: 2}
	p.Text(r.X+padding, r.Y+52, p.Shrunk(heading, n.Heading, width-2*padding), n.Heading)
	y := p.Lines(r.X+padding, r.Y+108, leading, body, lines) + 20
	if n.Refunded {
		p.Text(r.X+padding, y, ui.Style{Font: ui.Headline, Size: 30, Color: ui.Amber, Spacing: 2}, "YOUR CREDIT HAS BEEN RETURNED")
	}
	left := 1 - float64(d.ticks-d.noticeSince)/noticeMost
	p.Fill(view.Rect{X: r.X + 2, Y: r.Y + r.H - 7, W: (r.W - 4) * left, H: 5}, ui.Pink)
}
