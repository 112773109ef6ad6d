// Package input names what a player or operator can do to a cabinet: its
// switches, axes and aim, whichever device they come from.
package input

import (
	"fmt"
	"strconv"
)

// Players is how many seats a cabinet has.
const Players = 4

// Player is a seat, from 1 to Players. The cabinet's own switches have none.
type Player uint8

// Valid reports whether p is a seat.
func (p Player) Valid() bool { return p >= 1 && p <= Players }

// Control is a switch's job, without its seat.
type Control uint8

// The cabinet's controls, then those that every seat has.
const (
	None Control = iota
	Coin1
	Coin2
	Service
	Test
	Tilt
	Pause
	Exit

	Up
	Down
	Left
	Right
	Start
	Button1
	Button2
	Button3
	Button4
	Button5
	Button6
	Button7
	Button8
	Trigger
	Reload

	controlCount
)

var controlNames = [controlCount]string{
	"", "coin1", "coin2", "service", "test", "tilt", "pause", "exit",
	"up", "down", "left", "right", "start",
	"button1", "button2", "button3", "button4", "button5", "button6", "button7", "button8",
	"trigger", "reload",
}

func (c Control) String() string { return controlNames[c] }

// Seated reports whether each player has this control.
func (c Control) Seated() bool { return c >= Up }

// Of gives the switch that player p has for this control. The cabinet's own
// controls are the same switch for every player.
func (c Control) Of(p Player) Switch {
	if !c.Seated() {
		p = 0
	}
	return Switch{Player: p, Control: c}
}

// Switch is one contact, such as coin1 or p2.start.
type Switch struct {
	Player  Player
	Control Control
}

func (s Switch) String() string {
	if s.Player == 0 {
		return s.Control.String()
	}
	return "p" + strconv.Itoa(int(s.Player)) + "." + s.Control.String()
}

// Chute is 1 or 2 for a coin switch, and otherwise 0.
func (s Switch) Chute() int {
	if s.Control == Coin1 || s.Control == Coin2 {
		return int(s.Control-Coin1) + 1
	}
	return 0
}

// Switches lists every switch: the cabinet's, then each seat's.
func Switches() []Switch {
	var all []Switch
	for p := Player(0); p <= Players; p++ {
		for c := Coin1; c < controlCount; c++ {
			if c.Seated() == p.Valid() {
				all = append(all, Switch{p, c})
			}
		}
	}
	return all
}

var switchesByName = func() map[string]Switch {
	byName := map[string]Switch{}
	for _, s := range Switches() {
		byName[s.String()] = s
	}
	return byName
}()

// ParseSwitch is the inverse of Switch.String.
func ParseSwitch(name string) (Switch, error) {
	s, ok := switchesByName[name]
	if !ok {
		return s, fmt.Errorf("there is no switch called %q; names look like coin1 or p1.start", name)
	}
	return s, nil
}

// MarshalText implements encoding.TextMarshaler.
func (s Switch) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (s *Switch) UnmarshalText(text []byte) (err error) {
	*s, err = ParseSwitch(string(text))
	return err
}
