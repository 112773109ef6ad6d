// Package screen is the editor as a whole: the chooser, the panels about the
// picture, and the game in play. It takes input and fills a draw list, as a
// scene does, and so runs the same in a window, on a cabinet and headless.
package screen

import (
	"context"
	"fmt"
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

func (s *Screen) drawTop(r widget.Rect) {
	u := s.UI
	u.FadeDown(r, ui.Dusk, widget.Panel)
	u.Fill(widget.Cut(&r, -1), widget.Edge)
	for i, c := range []draw.Color{ui.Pink, ui.Amber, ui.Cyan} {
		height := 11 + 6*float64(i)
		u.Fill(widget.Rect{X: 12 + 7*float64(i), Y: 31 - height, W: 4, H: height}, c)
	}
	r = r.Inset(7)
	widget.Side(&r, 34)
	title := widget.Heading(ui.White)
	title.Size = 25
	u.Label(widget.Side(&r, min(202, u.W*0.15)), title, s.At("title").Text())
	play := &widget.Bar{UI: u, Rest: widget.Side(&r, -248)}
	bar := &widget.Bar{UI: u, Rest: r}
	for _, p := range s.Places {
		if p.Path == s.Line.Place {
			s.Button(bar, map[bool]string{false: "Room: ", true: "Scene: "}[p.Scene]+p.Name, "Go to a room or scene", widget.Lit)
		}
	}
	bar.Next(8)
	for _, button := range [][2]string{{"Undo", "Undo"}, {"Redo", "Redo"}, {"Footage", "Add footage"}, {"Commands", "Commands"}, {"Games", "Open another game"}} {
		s.Button(bar, button[0], button[1], widget.Usual)
	}
	s.Button(play, "Export", "Export", widget.Usual)
	s.Button(play, "From the title", "Play from the title", widget.Usual)
	s.Button(play, "Play here", "Play from here", widget.Main)
}

func (s *Screen) drawFoot(r widget.Rect) {
	u := s.UI
	u.Fill(r, widget.Back)
	u.Fill(widget.Cut(&r, 1), widget.Edge)
	state, label, colour := widget.Side(&r, 170), "Saved. No problems", ui.Green
	if count := len(s.Problems); count > 0 {
		label, colour = fmt.Sprint("Saved. ", count, map[bool]string{false: " problems", true: " problem"}[count == 1]), ui.Red
	}
	u.Fill(ui.Around(state.X+14, state.Y+state.H/2, 3), colour)
	if u.Label(widget.Pad(state, 8+16), widget.Small(ui.Mist), label); u.Clicked(state, "Problems") {
		s.listProblems()
	}
	where := widget.Small(ui.Mist)
	where.Align = ui.Right
	u.Label(widget.Pad(widget.Side(&r, -130), 10), where, s.canvas.Where())
	text, style := u.Hint, widget.Small(widget.Dim)
	switch alarm := draw.Mix(ui.Red, ui.White, 0.45); {
	case s.Message != "" && s.Failed:
		text, style.Color = s.Message, alarm
	case s.Message != "":
		text, style.Color = s.Message, widget.Accent
	case text == "" && s.Problems != nil:
		text, style.Color = s.Problems[0].Error(), alarm
	case text == "":
		text = "Ctrl+K lists every command. Tab moves the keyboard between the list, the picture, the timeline and the form."
	}
	u.Label(r, style, text)
}

func (s *Screen) addActions() {
	sound := func() bool { return s.Problems == nil }
	s.Actions = append(s.Actions,
		desk.Action{Name: "Commands", Key: "Ctrl+K", Help: "Lists every command, with its key.", Do: s.listCommands},
		desk.Action{Name: "Undo", Key: "Ctrl+Z", Help: "Takes back the last change.", When: func() bool { return s.Undo != "" }, Do: func() { s.Do("Undoing", session.Undo{}, nil) }},
		desk.Action{Name: "Redo", Key: "Ctrl+Y", Help: "Makes again what was undone.", When: func() bool { return s.Redo != "" }, Do: func() { s.Do("Redoing", session.Redo{}, nil) }},
		desk.Action{Name: "Save", Key: "Ctrl+S", Help: "There is no need: each change is saved as it is made.", Do: func() { s.Say("Each change is saved as it is made, in " + s.Dir) }},
		desk.Action{Name: "Play from here", Key: "F5", Help: "Plays this room or scene, from the playhead.", When: sound, Do: func() { s.play(Play{Frame: new(s.Deck.Frame)}, false, s.fail) }},
		desk.Action{Name: "Play from the title", Key: "Shift+F5", Help: "Plays the whole game, in free play.", When: sound, Do: func() { s.play(Play{Title: true}, false, s.fail) }},
		desk.Action{Name: "Export", Key: "Ctrl+E", Help: "Packs the game as one file, to install.", When: sound, Do: func() { s.Do("Packing", session.Export{}, nil) }},
		desk.Action{Name: "Problems", Key: "F8", Help: "Lists what is wrong, and goes to it.", Do: s.listProblems},
		desk.Action{Name: "Next part", Key: "Tab", Help: "Moves the keyboard on: list, picture, timeline, form.", Do: func() { s.Focus = (s.Focus + 1) % desk.Focuses }},
		desk.Action{Name: "Part before", Key: "Shift+Tab", Help: "Moves the keyboard back.", Do: func() { s.Focus = (s.Focus + desk.Focuses - 1) % desk.Focuses }},
		desk.Action{Name: "Open another game", Key: "Ctrl+O", Help: "Goes back to the chooser.", Do: func() {
			s.Later("Closing", func(context.Context) func() { return s.showChooser })
		}},
		desk.Action{Name: "Leave the editor", Key: "Ctrl+Q", Help: "Everything is saved.", Do: func() { s.left = true }},
	)
}

func (s *Screen) fail(err error) { s.Fail(err) }

func (s *Screen) listCommands() {
	popup := widget.Popup{Title: "Commands"}
	for _, a := range s.Actions {
		if a.Ready() && a.Name != "Commands" {
			popup.Options = append(popup.Options, widget.Option{Name: a.Name, Help: a.Help, Note: a.Key, Do: a.Do})
		}
	}
	s.Ask(popup)
}

func (s *Screen) listProblems() {
	popup := widget.Popup{Title: "Problems"}
	for _, p := range s.Problems {
		popup.Options = append(popup.Options, widget.Option{Name: p.Message, Help: p.Remedy, Note: p.String(), Do: func() {
			path, place := s.Root.Locate(p.Pos).Path(), s.Line.Place
			for _, other := range s.Places {
				if path.Within(other.Path) {
					place = other.Path
				}
			}
			s.Go(place, func() { s.panel.Reveal(path) })
		}})
	}
	if popup.Options == nil {
		s.Say("There are no problems.")
	} else {
		s.Ask(popup)
	}
}
