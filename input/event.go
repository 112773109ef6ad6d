package input

import "time"

// Kind says which of an Event's fields are set.
type Kind string

// The kinds of event. Their names are also commands on the bus.
const (
	Press   Kind = "press"   // Switch
	Release Kind = "release" // Switch
	Move    Kind = "axis"    // Player, Axis, Value
	Aim     Kind = "aim"     // Player, X, Y
	Type    Kind = "type"    // Text
)

// Walk asks an adventure's hero to walk to X and Y, in the game's own measure. It comes only from the bus.
const Walk Kind = "walk_to"

// Key is a keyboard's key going down or up, for games that read a whole
// keyboard. It has Code and Down, and comes just before any switch or text
// that the same key stands for.
const Key Kind = "key"

// Wheel is a mouse's wheel turning by Value notches, away from the hand. Only the editor's window sends it.
const Wheel Kind = "wheel"

// Axis names an analog control.
type Axis string

// The axes of a seat: two sticks and two pedals or analog triggers.
const (
	AxisX  Axis = "x"
	AxisY  Axis = "y"
	AxisZ  Axis = "z"
	AxisRX Axis = "rx"
	AxisRY Axis = "ry"
	AxisRZ Axis = "rz"
)

// Axes lists every axis.
var Axes = []Axis{AxisX, AxisY, AxisRX, AxisRY, AxisZ, AxisRZ}

// Event is one change of a control.
type Event struct {
	Kind   Kind    `json:"kind"`
	Switch Switch  `json:"switch,omitzero"`
	Player Player  `json:"player,omitzero"`
	Axis   Axis    `json:"axis,omitzero"`
	Value  float64 `json:"value,omitzero"` // from -1 to 1
	// X and Y are fractions of the physical screen, from its top left.
	// Outside 0 to 1 is off screen.
	X    float64 `json:"x,omitzero"`
	Y    float64 `json:"y,omitzero"`
	Text string  `json:"text,omitzero"`
	// Code is a key, as evdev numbers it.
	Code uint16 `json:"code,omitzero"`
	Down bool   `json:"down,omitzero"`
	// At is when the device reported the change, on CLOCK_MONOTONIC.
	At time.Duration `json:"at,omitzero"`
}

// Edge is the event of a switch closing (down) or opening.
func Edge(s Switch, down bool) Event {
	if down {
		return Event{Kind: Press, Switch: s}
	}
	return Event{Kind: Release, Switch: s}
}

// Keystroke is the event of a key going down or up.
func Keystroke(code uint16, down bool) Event { return Event{Kind: Key, Code: code, Down: down} }

// Pressed reports whether e is a press of control c, by any player.
func (e Event) Pressed(c Control) bool { return e.Kind == Press && e.Switch.Control == c }

// OffScreen reports whether an Aim event points away from the screen.
func (e Event) OffScreen() bool { return e.X < 0 || e.X > 1 || e.Y < 0 || e.Y > 1 }
