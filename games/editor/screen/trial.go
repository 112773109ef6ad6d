package screen

import (
	"context"
	"errors"
	"fmt"

	"upright/appliance/bus"
	"upright/bezel"
	"upright/bezel/output"
	"upright/games/described/engine"
	"upright/games/described/replay"
	"upright/games/described/words/moves"
	"upright/games/described/words/shell"
	"upright/games/editor/document"
	"upright/games/editor/session"
	"upright/games/editor/widget"
	"upright/input"
	"upright/runtime/stage"
	"upright/runtime/ui"
)

// mostEvents is how many announcements are kept for a script that does not collect them.
const mostEvents = 1000

// trial is the game in play. It is in free play, with empty boards and no saves.
type trial struct {
	// Cabinet is nil on a desktop.
	stage.Cabinet
	world *engine.World
	// stepped says that it moves only when a command tells it to.
	stepped bool
	input   []input.Event
	events  []bus.Event
	picture widget.Rect
}

func (t *trial) Announce(e bus.Event) {
	if e.Topic != bus.SeekTopic {
		t.events = append(t.events[max(0, len(t.events)+1-mostEvents):], e)
	}
}

func (t *trial) Option(string) string { return "" }

func (t *trial) ShowDigits(digits bezel.Digits, _ bool) {
	if t.Cabinet != nil {
		t.Cabinet.ShowDigits(digits, false)
	}
}

func (t *trial) Output(r output.Request) {
	if t.Cabinet != nil {
		t.Cabinet.Output(r)
	}
}

// Play starts the game.
type Play struct {
	Place string `json:"place,omitempty" jsonschema:"a room or scene to begin in, by name; the default is the one on show, which at first is where the game begins"`
	Frame *int   `json:"frame,omitempty" jsonschema:"a frame of the disc to begin at"`
	Title bool   `json:"title,omitempty" jsonschema:"begin at the title screen, as a player would, where p1.start must be tapped"`
}

func (s *Screen) placeCalled(name string) (document.Path, error) {
	for _, p := range s.Places {
		if p.Name == name || string(p.Path) == name || name == "" && p.Path == s.Line.Place {
			return p.Path, nil
		}
	}
	return "", fmt.Errorf("there is no room or scene called %q", name)
}

func (s *Screen) play(how Play, stepped bool, done func(error)) {
	s.trial.stop(s)
	s.trial.events = nil
	// A check first takes in any change from outside.
	s.Run("Starting", session.Check{}, func(session.Reply, error) {
		place, err := s.placeCalled(how.Place)
		if err != nil {
			done(err)
			return
		}
		s.Go(place, nil)
		s.WithSession("Starting", func(ctx context.Context, game *session.Session) func() {
			w, err := game.World(ctx)
			return func() {
				if err == nil {
					err = s.trial.start(s, w, how, stepped)
				}
				done(err)
			}
		})
	})
}

func (t *trial) start(s *Screen, w *engine.World, how Play, stepped bool) error {
	s.Deck.Eject()
	st := s.Stage
	*t, s.Deck.Lent, s.Popups = trial{Cabinet: st.Cabinet, world: w, stepped: stepped}, true, nil
	st.Cabinet, st.Drive.LockStep = t, st.Drive.LockStep || stepped
	_, err := replay.Record(w, st, s.Letters())
	if w.Disc.Steady = false; err == nil && !how.Title {
		err = t.skipTo(s, how.Frame)
	}
	if err != nil {
		t.stop(s)
	} else if !stepped { // the gun points where the mouse already is
		s.pass()
		t.hear(s, input.Event{Kind: input.Aim, Player: 1, X: s.UI.X / s.UI.W, Y: s.UI.Y / s.UI.H})
	}
	return err
}

func (t *trial) skipTo(s *Screen, frame *int) error {
	w, place := t.world, s.At(s.Line.Place)
	scene, level := s.Line.Place != s.Line.Room, 0
	if scene {
		level = place.Parent.Parent.Index + 1
	}
	if host := engine.SystemOf[shell.Shell](w); host != nil {
		host.PlayFrom(w.For(nil, 0), level, s.Room(w))
	} else if w.Room() != s.Room(w) {
		w.GoTo(s.Room(w))
	}
	if err := w.Tick(nil); err != nil {
		return err
	}
	if frame == nil {
		frame = &s.Line.From
	}
	if clip := w.Disc.Clip; scene {
		moves.PlayFrom(w.For(nil, 0), place.Index, *frame)
	} else if w.Disc.Ticket != 0 && *frame > clip.From && *frame <= clip.To {
		w.Disc.Skip(*frame)
	} else if w.Disc.Ticket == 0 && *frame > s.Line.From {
		w.Disc.Seek(*frame, true)
	}
	return nil
}

func (t *trial) stop(s *Screen) {
	if t.world != nil {
		t.world.Leave()
		t.ShowDigits(bezel.Dark(), false)
	}
	t.world, s.Deck.Lent = nil, false
}

func (t *trial) hear(s *Screen, e input.Event) {
	if e.Kind == input.Aim && !t.stepped {
		e.X, e.Y = (e.X*s.UI.W-t.picture.X)/t.picture.W, (e.Y*s.UI.H-t.picture.Y)/t.picture.H
	}
	if e.Pressed(input.Exit) {
		t.stop(s)
	} else if e.Kind != input.Wheel && !t.stepped {
		t.input = append(t.input, e)
	}
}

func (t *trial) tick(s *Screen) {
	err := t.world.Tick(t.input)
	if t.input = t.input[:0]; err != nil {
		if t.stop(s); !errors.Is(err, stage.ErrQuit) {
			s.Fail(err)
			t.Announce(bus.Error(err))
		}
	}
}

func (t *trial) draw(s *Screen) {
	u := s.UI
	r := u.Rect
	foot := widget.Cut(&r, -24)
	t.picture = r.Fit(t.world.Aspect())
	t.world.Draw(s.pictureLayer(t.picture))
	u.Fill(foot, widget.Panel)
	widget.Side(&foot, 10)
	widget.Side(&foot, u.Label(foot, widget.Heading(ui.Green), "Playing")+16)
	if t.world.Disc.Files != nil {
		u.Label(widget.Side(&foot, -130), widget.Small(widget.Accent), fmt.Sprint("disc frame ", t.world.Disc.Frame))
	}
	u.Label(foot, widget.Small(ui.Mist), "Esc goes back to the editor. The arrows are the stick, Left Ctrl is button 1, the mouse is the gun, and 1 is Start.")
	if !t.picture.Contains(s.pointer.X, s.pointer.Y) {
		u.Pointer(s.pointer.X, s.pointer.Y)
	}
}
