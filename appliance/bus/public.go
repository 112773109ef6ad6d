// Package bus defines every message: the public commands and events of a
// headless run, and the link between the core and the kiosk. All of them
// travel as one JSON value a line.
package bus

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"upright/input"
)

// Verb is a command's name.
type Verb string

// The commands that are not input events. Those go by their input.Kind.
const (
	Tick       Verb = "tick"
	Tap        Verb = "tap"
	Launch     Verb = "launch"
	Query      Verb = "query"
	Screenshot Verb = "screenshot"
	Simulate   Verb = "simulate"
	// Parse types a line, and Choose the number of a reply.
	Parse  Verb = "parse"
	Choose Verb = "choose"
)

// TapTicks is how long a tap holds its switch, and how long it then waits.
const TapTicks = 4

// MaxTicks is the most that one command may advance: a day.
const MaxTicks = 24 * 60 * 60 * 60

// Command is one line of a headless run's input.
type Command struct {
	Verb   Verb         `json:"cmd"`
	N      int          `json:"n"`
	Switch input.Switch `json:"switch,omitzero"`
	Player input.Player `json:"player,omitzero"`
	Axis   input.Axis   `json:"axis"`
	Value  float64      `json:"value"`
	X      float64      `json:"x"`
	Y      float64      `json:"y"`
	Text   string       `json:"text"`
	Game   string       `json:"game"`
	Path   string       `json:"path"`
}

// ParseCommand reads and checks one line.
func ParseCommand(line []byte) (Command, error) {
	missing := math.NaN() // JSON has no way to write it
	c := Command{N: 1, Player: 1, Value: missing, X: missing, Y: missing}
	if err := json.Unmarshal(bytes.TrimPrefix(line, []byte("\ufeff")), &c); err != nil {
		return c, fmt.Errorf("not a command: %w", err)
	}
	need := func(ok bool, what string) error {
		if ok {
			return nil
		}
		return fmt.Errorf("%s needs %s", c.Verb, what)
	}
	seat := need(c.Player.Valid(), `a "player" from 1 to 4`)
	switch c.Verb {
	case Tick:
		return c, need(c.N >= 0 && c.N <= MaxTicks, fmt.Sprintf(`an "n" from 0 to the limit of %d`, MaxTicks))
	case Tap, Verb(input.Press), Verb(input.Release):
		return c, need(c.Switch.Control != input.None, `a "switch"`)
	case Verb(input.Move):
		return c, errors.Join(seat, need(math.Abs(c.Value) <= 1, `a "value" from -1 to 1`),
			need(slices.Contains(input.Axes, c.Axis), fmt.Sprintf(`an "axis", one of %v`, input.Axes)))
	case Verb(input.Aim):
		return c, errors.Join(seat, need(!math.IsNaN(c.X) && !math.IsNaN(c.Y), `an "x" and a "y"`))
	case Verb(input.Walk):
		return c, need(!math.IsNaN(c.X) && !math.IsNaN(c.Y), `an "x" and a "y"`)
	case Parse:
		return c, need(c.Text != "", `a "text"`)
	case Choose:
		return c, need(c.N >= 1, `an "n" from 1`)
	case Launch:
		return c, errors.Join(seat, need(c.Game != "", `a "game"`))
	case Screenshot:
		return c, need(c.Path != "", `a "path"`)
	case Query, Simulate, Verb(input.Type):
		return c, nil
	}
	return c, fmt.Errorf("there is no command called %q", c.Verb)
}

// Input gives the event that a command stands for.
func (c Command) Input() input.Event {
	e := input.Event{Kind: input.Kind(c.Verb)}
	switch e.Kind {
	case input.Press, input.Release:
		e.Switch = c.Switch
	case input.Move:
		e.Player, e.Axis, e.Value = c.Player, c.Axis, c.Value
	case input.Aim:
		e.Player, e.X, e.Y = c.Player, c.X, c.Y
	case input.Type:
		e.Text = c.Text
	case input.Walk:
		e.X, e.Y = c.X, c.Y
	case input.Kind(Parse):
		e.Kind, e.Text = input.Type, strings.Join(strings.Fields(c.Text), " ")+"\n"
	case input.Kind(Choose):
		e.Kind, e.Text = input.Type, fmt.Sprintln(c.N)
	}
	return e
}

// Topic is an event's name.
type Topic string

// The events.
const (
	StateTopic Topic = "state"
	CoinTopic  Topic = "coin"
	PrintTopic Topic = "print"
	SeekTopic  Topic = "seek"
	WonTopic   Topic = "won"
	ErrorTopic Topic = "error"
)

// Event is one line of a headless run's output. A field that belongs to the
// event is there even when it is zero.
type Event struct {
	Topic   Topic   `json:"event"`
	Screen  Screen  `json:"screen,omitzero"`
	Game    *string `json:"game,omitzero"`
	Chute   int     `json:"chute,omitzero"`
	Credits *int    `json:"credits,omitzero"`
	Frame   *int    `json:"frame,omitzero"`
	Vars    Vars    `json:"vars,omitzero"`
	Text    *string `json:"text,omitzero"`
	Message string  `json:"message,omitzero"`
}

// Screen names what the kiosk shows.
type Screen string

// The screens.
const (
	MenuScreen    Screen = "menu"
	AttractScreen Screen = "attract"
	GameScreen    Screen = "game"
	ServiceScreen Screen = "service"
	EditorScreen  Screen = "editor"
)

// State answers a query.
func State(screen Screen, game string, credits, frame int, vars Vars) Event {
	return Event{Topic: StateTopic, Screen: screen, Game: &game, Credits: &credits, Frame: &frame, Vars: vars}
}

// Coin says that a coin is on disk.
func Coin(chute, credits int) Event { return Event{Topic: CoinTopic, Chute: chute, Credits: &credits} }

// Print carries a line that a game printed.
func Print(text string) Event { return Event{Topic: PrintTopic, Text: &text} }

// Seek says that a game moved the disc.
func Seek(frame int) Event { return Event{Topic: SeekTopic, Frame: &frame} }

// Error says what went wrong.
func Error(err error) Event { return Event{Topic: ErrorTopic, Message: err.Error()} }

// Vars is a scene's named numbers, strings and booleans.
type Vars map[string]json.RawMessage

// SetVar records a value, unless it is a number that JSON cannot hold.
func SetVar[T bool | int | float64 | string](vars Vars, name string, value T) {
	if encoded, err := json.Marshal(value); err == nil {
		vars[name] = encoded
	}
}
