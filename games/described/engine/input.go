package engine

import (
	"slices"

	"upright/input"
	"upright/runtime/draw"
	"upright/runtime/stage"
)

// Seat is one player's controls.
type Seat struct {
	// Playing says that the player is in the game.
	Playing bool
	// X and Y are the aim, in the game's own measure, once Aimed is set.
	X, Y  float64
	Aimed bool
	axes  [6]float64
	// down has a bit for each switch that is closed, and held for each of those that counts.
	down, held uint32
}

// Edge is a switch closing or opening in this tick, and where its player was aiming just then.
type Edge struct {
	input.Switch
	Down bool
	X, Y float64
}

// SeatOf gives a player's controls.
func (w *World) SeatOf(p input.Player) *Seat { return &w.seats[max(p, 1)-1] }

// Colour is the colour that tells a player's things apart.
func (*World) Colour(p input.Player) draw.Color {
	return [...]draw.Color{{R: 45, G: 226, B: 230, A: 255}, {R: 255, G: 46, B: 136, A: 255}, {R: 255, G: 197, B: 61, A: 255}, {R: 77, G: 255, B: 136, A: 255}}[max(p, 1)-1]
}

// Inside reports whether a point is on the game's picture.
func (w *World) Inside(x, y float64) bool { return x >= 0 && x <= w.Width && y >= 0 && y <= w.Height }

// Attend says that someone is there, though no control has moved.
func (w *World) Attend() { w.untouched = 0 }

// noteAttendance gives an abandoned game's cabinet back to the menu. A gun at rest still wavers, so aim does not count.
func (w *World) noteAttendance(events []input.Event) {
	if w.untouched++; slices.ContainsFunc(events, func(e input.Event) bool { return e.Kind != input.Aim }) {
		w.Attend()
	}
	if !w.Options.Solo && w.untouched > w.Stage.Settings.Play.IdleSeconds*stage.TickRate {
		w.Fail(stage.ErrQuit)
	}
}

func (w *World) readInput(events []input.Event) {
	w.Edges, w.Typed, w.Sent = w.Edges[:0], "", w.Sent[:0]
	for _, e := range events {
		switch e.Kind {
		case input.Aim:
			seat := w.SeatOf(e.Player)
			seat.X, seat.Y, seat.Aimed = tame(e.X*w.Width), tame(e.Y*w.Height), true
		case input.Move:
			w.SeatOf(e.Player).axes[max(0, slices.Index(input.Axes, e.Axis))] = e.Value
		case input.Type:
			w.Typed += e.Text
		case input.Walk:
			w.Sent = append(w.Sent, draw.Point{X: tame(e.X), Y: tame(e.Y)})
		default:
			w.readEdge(e.Switch, e.Kind == input.Press)
		}
	}
}

func (w *World) readEdge(s input.Switch, down bool) {
	seat, bit := w.SeatOf(s.Player), uint32(1)<<s.Control
	counts := down && seat.down&bit == 0 || !down && seat.held&bit != 0
	if down {
		seat.down |= bit
	} else {
		seat.down &^= bit
	}
	if counts {
		seat.held ^= bit
		w.Edges = append(w.Edges, Edge{s, down, seat.X, seat.Y})
	}
}

// Latch makes every switch that is closed count for nothing until it has been let go.
func (w *World) Latch() {
	w.Edges, w.Typed = w.Edges[:0], ""
	for i := range w.seats {
		w.seats[i].held = 0
	}
}

// ReleaseAll forgets every switch and stick, for when their source changes.
func (w *World) ReleaseAll() {
	for i := range w.seats {
		w.seats[i] = Seat{Playing: w.seats[i].Playing, X: -1, Y: -1}
	}
	w.Latch()
}

// Heeds reports whether a player's controls reach the game just now.
func (w *World) Heeds(p input.Player) bool {
	return p.Valid() && int(p) <= w.Players && !w.Deaf && w.cutScenes == 0 && (w.SeatOf(p).Playing || !w.Live)
}

// Closed reports whether a switch is closed, whether or not it counts.
func (s *Seat) Closed(control input.Control) bool { return s.down&(1<<control) != 0 }

// Held reports whether a player is holding a switch.
func (w *World) Held(p input.Player, control input.Control) bool {
	return w.Heeds(p) && w.SeatOf(p).held&(1<<control) != 0
}

// Hit reports whether a player closed a switch in this tick.
func (w *World) Hit(p input.Player, control input.Control) bool {
	return w.Heeds(p) && slices.ContainsFunc(w.Edges, func(e Edge) bool { return e.Down && e.Switch == control.Of(p) })
}

// Axis gives a stick or pedal, by its place in input.Axes, from -1 to 1.
func (w *World) Axis(p input.Player, axis int) float64 {
	if !w.Heeds(p) {
		return 0
	}
	return w.SeatOf(p).axes[axis]
}

func (w *World) raiseEdges() {
	for _, e := range w.Edges {
		kind := Released
		if e.Down {
			kind = Pressed
		}
		if w.Heeds(e.Player) {
			w.Raise(kind, Cause{Player: e.Player}, Str(e.Control.String()), Num(e.X), Num(e.Y))
		}
	}
}
