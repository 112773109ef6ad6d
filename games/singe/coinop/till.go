// Package coinop stands between the cabinet's credits and a Singe title,
// which counts coins of its own. Players' coins never reach the title. When a
// credit is spent on it, the till closes its coin switch instead.
package coinop

import (
	"slices"

	"upright/appliance/bus"
	"upright/appliance/settings"
	"upright/games/lua"
	"upright/input"
	"upright/runtime/stage"
)

// holdTicks is how long the till holds a switch closed.
const holdTicks = 2

// Till filters a title's input, tick by tick.
type Till struct {
	cabinet stage.Cabinet
	play    settings.Play
	// solo means that no menu launched the title, so there is none to go back to.
	solo  bool
	rules rules
	// deaf says that the title hears no switches.
	deaf bool
	// now counts ticks, and touched is when a player last did anything.
	now, touched int
	scheduled    []scheduled
	passed       []input.Event
}

// rules is how a credit turns into play.
type rules interface {
	// tick gives stage.ErrQuit when what was paid for is over.
	tick() error
	// start hears a Start press, and reports whether the title should have it now.
	start(s input.Switch) bool
}

type scheduled struct {
	due   int
	event input.Event
}

// Open gives the till for a title whose entry script has run. Unless it is
// solo, its launch has been paid for.
func Open(script Globals, cabinet stage.Cabinet, play settings.Play, solo bool) *Till {
	t := &Till{cabinet: cabinet, play: play, solo: solo}
	if f := recognise(script); f != nil {
		t.rules = newCounted(t, f, script)
	} else {
		t.rules = newTimed(t)
	}
	return t
}

// Uncount is for a title that reads a whole keyboard, and so hears no coin
// switch, whatever its variables say. It is sold by time.
func (t *Till) Uncount() {
	t.deaf = true
	if _, ok := t.rules.(*counted); ok {
		t.sellByTime()
	}
}

func (t *Till) sellByTime() {
	t.cabinet.Prompt("")
	t.rules = newTimed(t)
}

// Status is what a title's own variables say.
type Status struct {
	// Family is empty if the title is sold by time, and then nothing else is known.
	Family string
	Phase  Phase
	Score  float64
	// Level holds the variables that say where play is.
	Level []lua.Value
}

// Status reads the title's variables.
func (t *Till) Status() Status {
	c, ok := t.rules.(*counted)
	if !ok {
		return Status{}
	}
	status := Status{Family: c.family.Name, Phase: c.family.phase(c.script), Score: c.script.Global(c.family.Score).Float()}
	for _, name := range c.family.Level {
		status.Level = append(status.Level, c.script.Global(name))
	}
	return status
}

// ownerIsPlaying is true when a title was started by hand and costs nothing.
// It then gets its coin and service switches as they are.
func (t *Till) ownerIsPlaying() bool { return t.solo && t.cabinet.Bank().FreePlay }

// tap closes and opens a switch, after so many ticks.
func (t *Till) tap(s input.Switch, after int) {
	t.scheduled = append(t.scheduled,
		scheduled{t.now + after, input.Edge(s, true)}, scheduled{t.now + after + holdTicks, input.Edge(s, false)})
}

func (t *Till) insertCoin() {
	if !t.deaf {
		t.tap(input.Coin1.Of(0), 0)
	}
}

// Tick gives the events that the title should see. They are valid until the next call.
func (t *Till) Tick(events []input.Event) ([]input.Event, error) {
	t.now++
	t.passed = t.passed[:0]
	for _, e := range events {
		if e.Kind == input.Press || e.Kind == input.Type || e.Kind == input.Key {
			t.touched = t.now
		}
		if t.admits(e) {
			t.passed = append(t.passed, e)
		}
	}
	if !t.solo && t.now-t.touched > t.play.IdleSeconds*stage.TickRate {
		return nil, stage.ErrQuit
	}
	err := t.rules.tick()
	t.scheduled = slices.DeleteFunc(t.scheduled, func(s scheduled) bool {
		if s.due <= t.now {
			t.passed = append(t.passed, s.event)
		}
		return s.due <= t.now
	})
	return t.passed, err
}

func (t *Till) admits(e input.Event) bool {
	switch e.Switch.Control {
	case input.Coin1, input.Coin2, input.Service, input.Test, input.Tilt: // titles hang debug modes and free games on tilt
		return t.ownerIsPlaying()
	case input.Start:
		return e.Kind != input.Press || e.Switch.Player > 2 || t.rules.start(e.Switch)
	}
	return true
}

// invitation tells a player how to get a credit into the title, whose own
// screen only ever asks for coins.
func (t *Till) invitation() string {
	if t.cabinet.CanBuy(bus.Purchase{Player: 1}) {
		return "PRESS START"
	}
	return "INSERT COIN"
}
