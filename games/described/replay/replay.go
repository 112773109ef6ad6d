// Package replay records routes and plays them back. Both happen on a sealed
// cabinet, so that nothing but the route can make one run differ from another.
package replay

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"time"

	"upright/appliance/bus"
	"upright/appliance/settings"
	"upright/bezel"
	"upright/bezel/output"
	"upright/games/described/engine"
	"upright/games/described/route"
	"upright/input"
	"upright/runtime/disc"
	"upright/runtime/stage"
)

// Session is a world whose input and trace are being written down. It implements stage.Scene.
type Session struct {
	*engine.World
	Route route.Route
	trace bytes.Buffer
}

// Record starts a world in free play, with empty boards and no saves.
func Record(w *engine.World, s stage.Stage, letters engine.Letters) (*Session, error) {
	session := &Session{World: w, Route: route.Route{Seed: s.Seed, Settings: map[string]string{}}}
	for _, setting := range w.Settings {
		if chosen := s.Option(setting.Name); slices.Contains(setting.Values, chosen) {
			session.Route.Settings[setting.Name] = chosen
		}
	}
	s.Cabinet, s.Settings.Play = &sealed{Cabinet: s.Cabinet}, settings.Default().Play
	w.Disc.Steady = true
	return session, w.Start(s, engine.Options{Letters: letters, Saves: Memory{}, Solo: true, Trace: &session.trace})
}

// Tick implements stage.Scene.
func (s *Session) Tick(events []input.Event) error {
	s.Route.Add(events)
	err := s.World.Tick(events)
	if s.Route.Ticks%stage.TickRate == 0 {
		s.Trace("state", fmt.Sprintf("%08x", s.Fingerprint()))
	}
	return err
}

// Result gives the trace so far, and then the disc's frame and every var.
func (s *Session) Result() []byte {
	frame, vars := s.Inspect()
	result := fmt.Appendf(slices.Clone(s.trace.Bytes()), "%d end frame=%d", s.Route.Ticks, frame)
	for _, name := range slices.Sorted(maps.Keys(vars)) {
		result = fmt.Appendf(result, " %s=%s", name, vars[name])
	}
	return append(result, '\n')
}

// Bare gives a lock-step stage with no cabinet around it, on a route's seed and settings.
func Bare(r *route.Route, player disc.Player, speaker stage.Speaker) stage.Stage {
	return stage.Stage{
		Cabinet: nowhere{options: r.Settings}, Speaker: speaker, Settings: settings.Default(), Seed: r.Seed, Busy: func(time.Duration) {},
		Drive: disc.Drive{Player: player, LockStep: true, TickRate: stage.TickRate},
	}
}

// Run plays a route on a world that has not been started, leaves it, and gives the trace.
func Run(w *engine.World, r *route.Route, player disc.Player, speaker stage.Speaker) ([]byte, error) {
	defer w.Leave()
	session, err := Record(w, Bare(r, player, speaker), nil)
	for reader := r.From(1); err == nil && reader.Tick() < r.Ticks; {
		err = session.Tick(reader.Next())
	}
	if errors.Is(err, stage.ErrQuit) {
		err = nil
	}
	return session.Result(), err
}

// Compare names the first line at which a trace departs from the one that was kept.
func Compare(file string, kept, got []byte) error {
	kept = bytes.ReplaceAll(bytes.TrimPrefix(kept, []byte("\ufeff")), []byte("\r\n"), []byte("\n"))
	for line := 1; len(kept)+len(got) > 0; line++ {
		var want, have []byte
		want, kept, _ = bytes.Cut(kept, []byte("\n"))
		if have, got, _ = bytes.Cut(got, []byte("\n")); !bytes.Equal(want, have) {
			return fmt.Errorf("%s:%d: the trace has %q, and play gave %q", file, line, want, have)
		}
	}
	return nil
}

// Memory is saves that last only as long as it does.
type Memory map[int][]byte

// Read implements engine.Saves.
func (m Memory) Read(slot int) ([]byte, error) {
	if m[slot] == nil {
		return nil, fs.ErrNotExist
	}
	return m[slot], nil
}

// Write implements engine.Saves.
func (m Memory) Write(slot int, data []byte) error {
	m[slot] = data
	return nil
}

// sealed lets a game be seen and felt, and keeps it from the money and the boards.
type sealed struct {
	stage.Cabinet
	scores []bus.Score
}

func (*sealed) Bank() bus.Bank           { return bus.Bank{FreePlay: true} }
func (*sealed) CanBuy(bus.Purchase) bool { return true }
func (*sealed) Buy(bus.Purchase) bool    { return true }
func (*sealed) Settle()                  {}
func (s *sealed) Record(line bus.Score)  { s.scores = append(s.scores, line) }

func (s *sealed) Scores(board string) []bus.Score {
	return slices.DeleteFunc(slices.Clone(s.scores), func(line bus.Score) bool { return line.Board != board })
}

func (s *sealed) Output(r output.Request) {
	if r.Kind != output.Tickets {
		s.Cabinet.Output(r)
	}
}

// nowhere has what sealed leaves to the cabinet around it.
type nowhere struct {
	stage.Cabinet
	options map[string]string
}

func (nowhere) Announce(bus.Event)            {}
func (nowhere) ShowDigits(bezel.Digits, bool) {}
func (nowhere) Output(output.Request)         {}
func (n nowhere) Option(key string) string    { return n.options[key] }
