// Package strip is the timeline under the picture: the playhead, and a lane for each thing that is keyed by time.
package strip

import (
	"fmt"
	"math"
	"slices"

	"upright/games/editor/canvas"
	"upright/games/editor/desk"
	"upright/games/editor/session"
	"upright/games/editor/timeline"
	"upright/games/editor/tree"
	"upright/games/editor/widget"
	"upright/runtime/draw"
	"upright/runtime/ui"
)

const laneHeight, namesWidth = 20, 116

var colours = map[timeline.Kind]draw.Color{
	timeline.Shapes: ui.Pink, timeline.Moves: ui.Amber, timeline.Subtitles: ui.Mist, timeline.Waves: ui.Orange, timeline.Points: ui.Amber, timeline.Rail: ui.Amber,
}

// Strip is the timeline.
type Strip struct {
	*desk.Desk
	canvas *canvas.Canvas
	lanes  widget.List
	// axis is where the frames go, and first and span those in view.
	axis        widget.Rect
	first, span float64
	// whole is the frames that first and span were set for, and kept the playhead that was last kept in view.
	whole [2]int
	kept  int
	drag  func()
}

// New gives the timeline, and adds its actions to the desk.
func New(d *desk.Desk, c *canvas.Canvas) *Strip {
	s := &Strip{Desk: d, canvas: c}
	s.addActions()
	return s
}

// X gives where a frame is on the screen.
func (s *Strip) X(frame float64) float64 { return s.axis.X + (frame-s.first)/s.span*s.axis.W }

func (s *Strip) pointed() float64 { return math.Round(s.first + (s.UI.X-s.axis.X)/s.axis.W*s.span) }

func (s *Strip) magnify(steps, about float64) {
	span := min(max(s.span*math.Pow(0.7, steps), 20), float64(s.Line.To-s.Line.From+1))
	s.first, s.span = about-(about-s.first)*span/s.span, span
}

func (s *Strip) keepInView() {
	from, to, frame := float64(s.Line.From), float64(s.Line.To), float64(s.Deck.Frame)
	if whole := [2]int{s.Line.From, s.Line.To}; whole != s.whole || s.span == 0 {
		s.whole, s.first, s.span = whole, from, to-from+1
	}
	if s.kept != s.Deck.Frame {
		s.kept, s.first = s.Deck.Frame, min(max(s.first, frame-s.span+1), frame)
	}
	s.first = max(from, min(s.first, to+1-s.span))
}

// Draw shows the timeline, and takes its input.
func (s *Strip) Draw(r widget.Rect) {
	u, focused := s.UI, s.Claim(r, desk.OnTimeline)
	u.Fill(r, widget.Panel)
	u.Fill(widget.Rect{X: r.X, Y: r.Y, W: r.W, H: 1}, map[bool]draw.Color{false: widget.Edge, true: widget.Accent}[focused])
	s.buttons(widget.Cut(&r, 32).Inset(4))
	s.axis = widget.Rect{X: r.X + namesWidth + 8, Y: r.Y, W: r.W - namesWidth - 26, H: r.H}
	if u.Over(s.axis) && u.Wheel != 0 && (u.Ctrl || u.Y < r.Y+laneHeight) {
		s.magnify(u.Wheel, s.pointed())
		u.Wheel = 0
	}
	s.keepInView()
	s.ruler(widget.Cut(&r, laneHeight))
	active := s.Lane()
	if s.lanes.Cursor = slices.Index(s.Line.Lanes, active); focused {
		s.steer()
	}
	if len(s.Line.Lanes) == 0 {
		u.Label(widget.Pad(widget.Cut(&r, 30), 10), widget.Small(widget.Dim), "Draw a box, a path or a rail on the picture, or add a move, a subtitle or a wave, and it gets a lane here.")
	}
	s.lanes.Rows(u, r, len(s.Line.Lanes), laneHeight, func(i int, row widget.Rect) { s.lane(s.Line.Lanes[i], row, s.Line.Lanes[i] == active) })
	if u.Clicked(s.axis.Inset(-6), "") {
		s.drag = func() { s.Seek(int(s.pointed())) }
	}
	if s.drag != nil {
		s.drag()
	}
	if s.Dragging = s.Dragging || s.drag != nil; !u.Down {
		s.drag = nil
	}
	if x := s.X(float64(s.Deck.Frame)); x >= s.axis.X-1 && x <= s.axis.X+s.axis.W {
		u.Fill(widget.Rect{X: x - 0.5, Y: s.axis.Y, W: 1.5, H: s.axis.H}, widget.Accent)
		u.Arrow(x, s.axis.Y+2, true, widget.Accent)
	}
}

func (s *Strip) steer() {
	u := s.UI
	if s.lanes.Steer(u, len(s.Line.Lanes)) {
		s.Select(s.Line.Lanes[s.lanes.Cursor].Owner)
	}
	for key, by := range map[string]int{"Left": -1, "Right": 1, "Shift+Left": -10, "Shift+Right": 10} {
		if u.Takes(key) {
			s.Seek(s.Deck.Frame + by)
		}
	}
}

// reading gives a frame as the author counts it: from the start of the room or scene, or in seconds.
func (s *Strip) reading(frame float64) string {
	if s.Disc == nil {
		return tree.Number(frame/s.Line.Rate).Text + " s"
	}
	return fmt.Sprint(int(frame) - s.Line.Zero)
}

func (s *Strip) buttons(r widget.Rect) {
	bar := &widget.Bar{UI: s.UI, Rest: r}
	s.Button(bar, "«", "Key before", widget.Usual)
	s.Button(bar, "‹", "Frame before", widget.Usual)
	s.Button(bar, map[bool]string{false: "Roll", true: "Hold"}[s.Deck.Rolling], "Roll or hold", widget.LitIf(s.Deck.Rolling))
	s.Button(bar, "›", "Frame after", widget.Usual)
	s.Button(bar, "»", "Key after", widget.Usual)
	readout, style := bar.Next(150), widget.Strong(widget.Accent)
	s.UI.Fill(readout, widget.Back)
	text := widget.Pad(readout, 8)
	if widget.Side(&text, s.UI.Label(text, style, s.reading(float64(s.Deck.Frame)))+10); s.Disc != nil {
		s.UI.Label(text, widget.Small(widget.Dim), fmt.Sprint("disc frame ", s.Deck.Frame))
	}
	if s.UI.Clicked(readout, "Frame") {
		s.askFrame()
	}
	bar.Next(4)
	for _, button := range [][2]string{{"Key", "Make a key"}, {"Track", "Track the box"}, {"In", "Open here"}, {"Out", "Close here"}, {"+ Move", "Add a move"}, {"+ Subtitle", "Add a subtitle"}, {"+ Wave", "Add a wave"}} {
		s.Button(bar, button[0], button[1], widget.Usual)
	}
}

func (s *Strip) ruler(r widget.Rect) {
	u := s.UI
	u.Fill(r, widget.Back)
	step := 1.0
	for i := 0; step/s.span*s.axis.W < 48; i++ {
		step *= [...]float64{2, 2.5, 2}[i%3]
	}
	zero := float64(s.Line.Zero)
	for frame := zero + math.Ceil((s.first-zero)/step)*step; frame < s.first+s.span; frame += step {
		u.Fill(widget.Rect{X: s.X(frame), Y: r.Y + 10, W: 1, H: s.axis.H - 10}, draw.Fade(widget.Edge, 0.6))
		if s.X(frame) < s.axis.X+s.axis.W-24 {
			u.Text(s.X(frame)+4, r.Y+11, widget.Small(widget.Dim), s.reading(frame))
		}
	}
	if u.Over(r) {
		u.Hint = "Drag to scrub. The wheel zooms."
	}
}

// bar gives the part of a row that some frames take, within the axis.
func (s *Strip) bar(from, to float64, row widget.Rect) widget.Rect {
	left, right := max(s.X(from), s.axis.X), min(s.X(to), s.axis.X+s.axis.W)
	return widget.Rect{X: left, Y: row.Y, W: right - left, H: row.H}
}

func (s *Strip) lane(l *timeline.Lane, row widget.Rect, active bool) {
	u, colour := s.UI, colours[l.Kind]
	if active {
		u.Fill(row, draw.Fade(widget.Raised, 0.7))
	}
	name := widget.Side(&row, namesWidth)
	if u.Label(widget.Pad(name, 8), widget.Small(map[bool]draw.Color{false: ui.Mist, true: ui.White}[active]), l.Name); u.Clicked(name, "") {
		s.Select(l.Owner)
	}
	if len(l.Marks) == 0 {
		return
	}
	middle := widget.Rect{Y: row.Y + row.H/2 - 1, H: 2}
	if span := s.bar(l.Marks[0].From, l.Marks[len(l.Marks)-1].From, middle); span.W > 0 && l.Kind != timeline.Moves {
		u.Fill(span, draw.Fade(colour, 0.5))
	}
	if len(l.Window) == 2 {
		if window := s.bar(l.Frame(l.Window[0]), l.Frame(l.Window[1]), widget.Rect{Y: row.Y + 3, H: row.H - 6}); window.W > 0 {
			u.Fill(window, draw.Fade(colour, 0.25))
		}
	}
	chosen := -1
	if v := s.At(s.Subject()); active && v.Parent != nil && v.Parent.Path() == l.List() {
		chosen = v.Index
	}
	// Marks too close to tell apart are passed over, so that a long lane costs no more than a short one.
	const apart = 4
	for i := max(0, l.After(s.first)-1); i < len(l.Marks) && l.Marks[i].From < s.first+s.span; {
		next := max(i+1, l.After(l.Marks[i].From+apart*s.span/s.axis.W))
		room := s.axis.X + s.axis.W
		if next < len(l.Marks) {
			room = min(room, s.X(l.Marks[next].From))
		}
		s.mark(l, i, row, room, slices.ContainsFunc(l.Marks[i:min(next, i+64)], func(m timeline.Mark) bool { return m.Row == chosen }))
		i = next
	}
}

func (s *Strip) mark(l *timeline.Lane, i int, row widget.Rect, room float64, chosen bool) {
	u, m, colour := s.UI, l.Marks[i], colours[l.Kind]
	if chosen {
		colour = ui.White
	}
	r := widget.Rect{X: s.X(m.From) - 5, Y: row.Y, W: 10, H: row.H}
	switch {
	case l.Kind == timeline.Moves:
		if r = s.bar(m.From, m.To+1, widget.Rect{Y: row.Y + 2, H: row.H - 4}); r.W <= 0 {
			return
		}
		u.Fill(r, colour)
		u.Label(widget.Pad(r, 4), widget.Small(ui.Night), m.Label)
	case m.From < s.first:
		return
	default:
		if u.Diamond(r.X+5, r.Y+r.H/2, 5, colour); l.Kind != timeline.Shapes && m.Label != "" && room-r.X > 40 {
			label := widget.Rect{X: r.X + 12, Y: r.Y + 2, W: min(room-r.X-20, u.Width(widget.Small(ui.White), m.Label)+8), H: r.H - 4}
			u.Fill(label, widget.Back)
			u.Label(widget.Pad(label, 3), widget.Small(ui.White), m.Label)
		}
	}
	if u.Clicked(r, "") {
		s.grab(l, i, row, r)
	}
}

// grab selects a mark, and lets it be dragged. A move's ends can be dragged alone.
func (s *Strip) grab(l *timeline.Lane, i int, row, r widget.Rect) {
	const end = 5
	u, m, start, startX := s.UI, l.Marks[i], s.pointed(), s.UI.X
	opens, closes := l.Kind != timeline.Moves || u.X < r.X+r.W-end, l.Kind != timeline.Moves || u.X > r.X+end || r.W < 3*end
	s.Select(l.List().Item(m.Row))
	s.Seek(int(math.Round(m.From)))
	s.drag = func() {
		if math.Abs(u.X-startX) < 3 {
			return
		}
		to, by := m, s.pointed()-start
		if opens {
			to.From += by
		}
		if closes {
			to.To += by
		}
		to = s.limited(l, i, to)
		u.Outline(widget.Rect{X: s.X(to.From) - 3, Y: row.Y + 1, W: s.X(to.To) - s.X(to.From) + 6, H: row.H - 2}, 1.5, ui.White)
		if s.Seek(int(map[bool]float64{false: to.To, true: to.From}[opens])); !u.Down {
			s.retime(l, to)
		}
	}
}

// limited keeps a mark on the timeline, and from passing those beside it where order matters.
func (s *Strip) limited(l *timeline.Lane, i int, to timeline.Mark) timeline.Mark {
	least, most := float64(s.Line.From), float64(s.Line.To)
	for j, other := range l.Marks {
		switch {
		case l.Kind == timeline.Subtitles || l.Kind == timeline.Waves || l.Kind == timeline.Shapes && other.Label != to.Label:
		case j < i:
			least = max(least, other.To+1)
		case j > i:
			most = min(most, other.From-1)
		}
	}
	to.From = min(max(to.From, least), most)
	to.To = min(max(to.To, to.From), most)
	return to
}

func (s *Strip) retime(l *timeline.Lane, m timeline.Mark) {
	set := func(key string, frame float64) session.Edit {
		return session.Set{Path: l.List().Item(m.Row).To(key), Value: tree.Number(l.Key(frame))}
	}
	if l.Kind == timeline.Moves {
		s.Change("moving a window", nil, set("from", m.From), set("to", m.To))
	} else {
		s.Change("moving a key", nil, set("at", m.From))
	}
}
