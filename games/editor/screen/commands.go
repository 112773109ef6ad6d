package screen

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"slices"

	"upright/appliance/bus"
	"upright/games/described/space/geom"
	"upright/games/editor/session"
	"upright/games/editor/tree"
	"upright/games/editor/widget"
	"upright/input"
	"upright/runtime/draw"
)

// Capture gives a draw list as the renderer draws it.
type Capture func(*draw.List) (*image.NRGBA, error)

// Order is a command from outside.
type Order interface {
	obey(s *Screen, capture Capture, done func(session.Reply, error))
}

// Obey carries out an order once all before it is done. Each reply has what the game in play has announced.
func (s *Screen) Obey(o Order, capture Capture, done func(session.Reply, error)) {
	s.inbox = append(s.inbox, func() {
		o.obey(s, capture, func(reply session.Reply, err error) {
			if err == nil {
				reply.Events, s.trial.events = append(s.trial.events, reply.Events...), nil
			}
			done(reply, err)
		})
	})
}

var errNoGame = errors.New("no game is open")

// OnGame is a command for the open game's session.
type OnGame struct{ session.Command }

func (o OnGame) obey(s *Screen, _ Capture, done func(session.Reply, error)) {
	if s.Sight == nil {
		done(session.Reply{}, errNoGame)
	} else {
		s.Run("Working", o.Command, done)
	}
}

func (o Play) obey(s *Screen, _ Capture, done func(session.Reply, error)) {
	if s.Sight == nil {
		done(session.Reply{}, errNoGame)
		return
	}
	s.play(o, true, func(err error) { done(s.state(), err) })
}

// Stop ends play.
type Stop struct{}

func (Stop) obey(s *Screen, _ Capture, done func(session.Reply, error)) {
	s.trial.stop(s)
	done(session.Reply{}, nil)
}

// Control is one of the cabinet's own commands. It goes to a game that Play has started, and otherwise to the editor.
type Control bus.Command

// mostTicks is an hour, which a large game takes some seconds to play.
const mostTicks = 60 * 60 * 60

func (o Control) obey(s *Screen, _ Capture, done func(session.Reply, error)) {
	var events []input.Event
	switch c := bus.Command(o); {
	case c.Verb == bus.Tick && c.N > mostTicks:
		done(session.Reply{}, fmt.Errorf(`tick needs an "n" within the limit of %d`, mostTicks))
		return
	case c.Verb == bus.Tap:
		events = []input.Event{input.Edge(c.Switch, true), input.Edge(c.Switch, false)}
	case c.Verb != bus.Tick && c.Verb != bus.Query:
		events = []input.Event{c.Input()}
	}
	ticks := map[bus.Verb]int{bus.Tick: o.N, bus.Tap: bus.TapTicks}[o.Verb]
	var steps []func()
	for _, e := range events {
		steps = append(steps, func() { s.control(e) }, func() { s.advance(ticks) })
	}
	if events == nil {
		steps = append(steps, func() { s.advance(ticks) })
	}
	s.first(append(steps, func() { done(s.state(), nil) })...)
}

// first puts steps ahead of all that is waiting. Each waits for the jobs of the one before.
func (s *Screen) first(steps ...func()) { s.inbox = slices.Insert(s.inbox, 0, steps...) }

func (s *Screen) control(e input.Event) {
	if t := &s.trial; t.world != nil && t.stepped && !e.Pressed(input.Exit) {
		t.input = append(t.input, e)
		return
	}
	s.point(e)
	s.hear(e)
}

// advance moves what has no clock of its own.
func (s *Screen) advance(ticks int) {
	for t := &s.trial; ticks > 0 && (t.stepped && t.world != nil || s.Stage.Drive.LockStep); ticks-- {
		if s.UI.Tick++; t.world != nil {
			t.tick(s)
		} else {
			s.Desk.Tick()
		}
	}
}

func (s *Screen) state() session.Reply {
	screen, frame, vars := bus.Screen("chooser"), s.Deck.Frame, bus.Vars{}
	if s.trial.world != nil {
		screen = bus.GameScreen
		frame, vars = s.trial.world.Inspect()
	} else if s.Sight != nil {
		screen = bus.EditorScreen
		bus.SetVar(vars, "selected", string(s.Subject()))
		bus.SetVar(vars, "problems", len(s.Problems))
	}
	if s.trial.world == nil {
		bus.SetVar(vars, "message", s.Message)
		bus.SetVar(vars, "failed", s.Failed && s.Message != "")
	}
	if len(s.Popups) > 0 {
		bus.SetVar(vars, "popup", s.Popups[0].Title)
	}
	return session.Reply{Events: []bus.Event{{Topic: bus.StateTopic, Screen: screen, Frame: &frame, Vars: vars}}}
}

// Inspect answers the cabinet's query. It has no Find, so each label on screen is a var that holds where that is.
func (s *Screen) Inspect() (int, bus.Vars) {
	s.pass()
	state := s.state().Events[0]
	for _, spot := range s.UI.Spots {
		bus.SetVar(state.Vars, "at "+spot.Label, fmt.Sprintf("%.4f %.4f", (spot.X+spot.W/2)/s.UI.W, (spot.Y+spot.H/2)/s.UI.H))
	}
	return *state.Frame, state.Vars
}

// Key presses a chord on the editor's keyboard.
type Key struct {
	Key  string `json:"key" jsonschema:"such as Ctrl+N, Enter or B"`
	Down *bool  `json:"down,omitempty" jsonschema:"true only presses it, and false only lets go"`
}

func (o Key) obey(s *Screen, _ Capture, done func(session.Reply, error)) {
	down, up, err := widget.Strokes(o.Key)
	var steps []func()
	for i, e := range slices.Concat(down, up) {
		if o.Down == nil || *o.Down == (i < len(down)) {
			steps = append(steps, func() { s.control(e) })
		}
	}
	s.first(append(steps, func() { done(s.state(), err) })...)
}

// Find gives a place on the editor's screen, in fractions of it, for the mouse.
type Find struct {
	Label string    `json:"label,omitempty" jsonschema:"a button, a line of a list, a row of the form, or a handle such as x handle"`
	Last  bool      `json:"last,omitempty" jsonschema:"of several with that label, the one in the form"`
	Point []float64 `json:"point,omitempty" jsonschema:"or [x, y] of the game's picture, or [x, y, z] of its scene"`
}

func (o Find) obey(s *Screen, _ Capture, done func(session.Reply, error)) {
	s.pass()
	at, found := draw.Point{}, false
	switch {
	case len(o.Point) == 2 && s.trial.world != nil:
		r, w := s.trial.picture, s.trial.world
		at, found = draw.Point{X: r.X + o.Point[0]/w.Width*r.W, Y: r.Y + o.Point[1]/w.Height*r.H}, true
	case len(o.Point) == 2 && s.Sight != nil:
		at, found = s.canvas.Screen(draw.Point{X: o.Point[0], Y: o.Point[1]}), true
	case len(o.Point) == 3 && s.Sight != nil:
		at, found = s.canvas.Project(geom.V(o.Point[0], o.Point[1], o.Point[2]))
	}
	for _, spot := range s.UI.Spots {
		if spot.Label == o.Label && (!found || o.Last) {
			at, found = draw.Point{X: spot.X + spot.W/2, Y: spot.Y + spot.H/2}, true
		}
	}
	if !found {
		done(session.Reply{}, fmt.Errorf("%q %v is not on the screen", o.Label, o.Point))
		return
	}
	exact := func(fraction float64) *tree.Node { return tree.Guess(fmt.Sprintf("%.6f", fraction)) }
	done(session.Reply{Value: tree.List(exact(at.X/s.UI.W), exact(at.Y/s.UI.H))}, nil)
}

// Screenshot gives the whole editor.
type Screenshot struct{}

func (Screenshot) obey(s *Screen, capture Capture, done func(session.Reply, error)) {
	s.pass()
	done(picture(capture, &s.list, image.Rectangle{}))
}

// Frame gives the game's own picture: as it is in play, or else a room as it is placed.
type Frame struct {
	Place string `json:"place,omitempty" jsonschema:"out of play, the room or scene to show"`
	Frame *int   `json:"frame,omitempty" jsonschema:"out of play, the frame of the disc to show"`
}

func (o Frame) obey(s *Screen, capture Capture, done func(session.Reply, error)) {
	shoot := func(aspect float64, paint func(*draw.Layer)) {
		var list draw.List
		l := list.Layer(s.place.Within(s.place.Bounds().Fit(aspect)))
		paint(l)
		r := l.OnScreen()
		done(picture(capture, &list, image.Rect(int(r.X), int(r.Y), int(r.X+r.W), int(r.Y+r.H))))
	}
	switch {
	case s.trial.world != nil:
		shoot(s.trial.world.Aspect(), s.trial.world.Draw)
	case s.Sight == nil:
		done(session.Reply{}, errNoGame)
	default:
		s.Run("Reading", session.Check{}, func(session.Reply, error) {
			place, err := s.placeCalled(o.Place)
			if err = errors.Join(err, s.Problems.Err()); err != nil {
				done(session.Reply{}, err)
				return
			}
			s.Go(place, func() {
				if o.Frame != nil {
					s.Deck.Frame = *o.Frame
				}
				s.Seek(s.Deck.Frame)
				s.Deck.Await(s.Desk)
				s.pass()
				shoot(s.World.Aspect(), s.canvas.Paint)
			})
		})
	}
}

func picture(capture Capture, list *draw.List, part image.Rectangle) (session.Reply, error) {
	whole, err := capture(list)
	if err != nil {
		return session.Reply{}, err
	}
	if part.Empty() {
		part = whole.Rect
	}
	var file bytes.Buffer
	err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, whole.SubImage(part))
	return session.Reply{Picture: file.Bytes()}, err
}
