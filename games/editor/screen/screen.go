// Package screen is the editor as a whole: the chooser, the panels about the
// picture, and the game in play. It takes input and fills a draw list, as a
// scene does, and so runs the same in a window, on a cabinet and headless.
package screen

import (
	"context"
	"slices"
	"strings"

	"upright/games/editor/canvas"
	"upright/games/editor/desk"
	"upright/games/editor/form"
	"upright/games/editor/panel"
	"upright/games/editor/session"
	"upright/games/editor/strip"
	"upright/games/editor/widget"
	"upright/input"
	"upright/runtime/draw"
	"upright/runtime/stage"
	"upright/runtime/ui"
	"upright/runtime/view"
)

// Workspace is the folder of games that the chooser shows.
type Workspace struct {
	Dir string
	session.Workshop
	// Samples lists whole games that Sample can start a folder with.
	Samples []string
	Sample  func(ctx context.Context, dir, name string) error
}

// Screen is one editor. It belongs to one goroutine.
type Screen struct {
	*desk.Desk
	left      bool
	workspace Workspace
	kit       *ui.Kit
	place     view.Place
	list      draw.List
	// inbox holds input and commands, which wait while a job is under way.
	inbox []func()
	// pointer is where the mouse is now, whatever is waiting.
	pointer   draw.Point
	busySince int

	chooser chooser
	form    *form.Form
	panel   *panel.Panel
	canvas  *canvas.Canvas
	strip   *strip.Strip
	trial   trial
}

// New gives an editor on its chooser.
func New(st stage.Stage, w Workspace) *Screen {
	s := &Screen{Desk: desk.New(&widget.UI{X: -1, Y: -1}, st), workspace: w, kit: ui.NewKit(), pointer: draw.Point{X: -1, Y: -1}}
	s.form, s.canvas = form.New(s.Desk), canvas.New(s.Desk)
	s.panel, s.strip = panel.New(s.Desk, s.form, s.canvas.Place), strip.New(s.Desk, s.canvas)
	s.canvas.PickType = s.panel.PickType
	s.addActions()
	s.showChooser()
	return s
}

// Resize says where the editor is drawn.
func (s *Screen) Resize(place view.Place) {
	if place != s.place {
		s.place = place
		s.kit.Fit(place)
		s.pass()
	}
}

// Hear takes an event, whose aim is in fractions of the editor's place.
func (s *Screen) Hear(e input.Event) {
	s.point(e)
	if s.Busy() != "" && s.UI.Tick-s.busySince > slowTicks && e.Pressed(input.Exit) {
		s.Cancel()
	}
	s.inbox = append(s.inbox, func() { s.hear(e) })
}

func (s *Screen) point(e input.Event) {
	if e.Kind == input.Aim {
		s.pointer = draw.Point{X: e.X * s.UI.W, Y: e.Y * s.UI.H}
	}
}

// Left reports that the author has asked to leave.
func (s *Screen) Left() bool { return s.left }

func (s *Screen) hear(e input.Event) {
	if line, rest, ended := strings.Cut(e.Text, "\n"); ended && e.Text != "\n" && s.trial.world == nil {
		for _, text := range []string{rest, "\n", line} {
			s.first(func() { s.hear(input.Event{Kind: input.Type, Text: text}) })
		}
		return
	}
	before := draw.Point{X: s.UI.X, Y: s.UI.Y}
	if wanted := s.UI.Hear(e); s.trial.world != nil {
		s.trial.hear(s, e)
	} else if wanted {
		if s.pass(); e.Kind == input.Key && before != (draw.Point{X: s.UI.X, Y: s.UI.Y}) {
			s.pointer = draw.Point{X: s.UI.X, Y: s.UI.Y}
		}
	}
	s.UI.Event = widget.Event{}
}

// Work takes all input and commands that need not wait.
func (s *Screen) Work() {
	for s.Settle(); s.Busy() == "" && len(s.inbox) > 0; s.Settle() {
		next := s.inbox[0]
		s.inbox, s.busySince = s.inbox[1:], s.UI.Tick
		next()
	}
}

// Tick moves on by a sixtieth of a second.
func (s *Screen) Tick() {
	s.UI.Tick++
	if s.Work(); s.Busy() == "" {
		if s.busySince = s.UI.Tick; s.trial.world == nil && s.UI.Repeat() {
			s.pass()
			s.UI.Event = widget.Event{}
		}
	}
	if s.trial.world == nil {
		s.Desk.Tick()
	} else if !s.trial.stepped {
		s.trial.tick(s)
	}
	s.Settle()
}

// Draw adds the editor's layers to a list.
func (s *Screen) Draw(list *draw.List) {
	s.pass()
	for _, from := range s.list.Layers {
		into := list.Layer(from.Place)
		into.Quads, from.Quads, into.Scene, from.Scene = from.Quads, into.Quads, from.Scene, into.Scene
	}
}

// Close lets go of everything. Every change has been saved.
func (s *Screen) Close() {
	s.trial.stop(s)
	s.Desk.Close()
}

var alarm = draw.Mix(ui.Red, ui.White, 0.45)

// slowTicks is how long a job may take before the screen says so.
const slowTicks = 15

func (s *Screen) pass() {
	u := s.UI
	s.list.Reset()
	ground := s.kit.Pen(s.list.Layer(s.place))
	ground.Fill(ground.Rect, widget.Back)
	u.Begin(ground)
	// A pop-up that this very event opens does not get it too.
	u.Covered = len(s.Popups) > 0
	covered := u.Covered
	switch {
	case s.trial.world != nil:
		s.trial.draw(s)
		return
	case s.Sight == nil:
		s.drawChooser()
	default:
		s.drawDesk()
	}
	if u.Covered = false; !covered {
		u.Event = widget.Event{}
	}
	if len(s.Popups) > 0 {
		popup := s.Popups[0]
		if then := popup.Work(u); then != nil {
			if s.Popups = slices.Delete(s.Popups, 0, 1); len(s.Popups) == 0 {
				s.Popups = nil
			}
			then()
		}
	}
	if busy := s.Busy(); busy != "" && u.Tick-s.busySince > slowTicks {
		r := widget.Rect{X: u.W/2 - 170, Y: u.H/2 - 40, W: 340, H: 64}
		u.Panel(r, widget.Accent)
		u.Label(widget.Pad(widget.Cut(&r, 40), 16), widget.Heading(ui.White), busy+"…")
		u.Fill(widget.Rect{X: r.X + 16 + float64(u.Tick*4%248), Y: r.Y + 4, W: 60, H: 4}, widget.Accent)
	}
	if u.Contains(s.pointer.X, s.pointer.Y) {
		u.Pointer(s.pointer.X, s.pointer.Y)
	}
}

// pictureLayer adds a layer for a game, and then one over it for the pen.
func (s *Screen) pictureLayer(r widget.Rect) *draw.Layer {
	l := s.list.Layer(s.place.Within(s.kit.Pixels(r)))
	s.UI.Pen = s.kit.Pen(s.list.Layer(s.place))
	return l
}

func (s *Screen) drawDesk() {
	u := s.UI
	r := u.Rect
	top, foot := widget.Cut(&r, 40), widget.Cut(&r, -24)
	left, right := widget.Side(&r, min(246, u.W*0.24)), widget.Side(&r, -min(310, u.W*0.28))
	lanes := widget.Cut(&r, -176)
	s.panel.Type()
	s.canvas.Paint(s.pictureLayer(s.canvas.Layout(r)))
	s.canvas.Work()
	s.canvas.Bar()
	s.strip.Draw(lanes)
	s.panel.Draw(left)
	s.form.Draw(right)
	for _, x := range []float64{left.W - 1, right.X} {
		u.Fill(widget.Rect{X: x, Y: left.Y, W: 1, H: left.H}, widget.Edge)
	}
	s.drawTop(top)
	s.drawFoot(foot)
	for i := range s.Actions {
		if a := &s.Actions[i]; u.Key != "" && a.Key == u.Key && a.Ready() && u.Takes(a.Key) {
			a.Do()
		}
	}
}
