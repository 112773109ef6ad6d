// Package output names what a game can ask of a cabinet's guns, lamps and
// ticket dispenser, whichever devices carry it out.
package output

import (
	"fmt"
	"time"

	"upright/input"
)

// Kind says what a Request asks for, and so what its Value means.
type Kind string

// The kinds of request. All but Annunciator and Tickets belong to a seat.
const (
	Recoil      Kind = "recoil"      // one kick; no Value
	Rumble      Kind = "rumble"      // one buzz; no Value
	Damage      Kind = "damage"      // the player was hit; no Value
	GunLED      Kind = "gun_led"     // a colour, as 0xRRGGBB
	Ammo        Kind = "ammo"        // rounds left
	Life        Kind = "life"        // lives left
	StartLamp   Kind = "start_lamp"  // Off, On or Blink
	PlayerLamp  Kind = "player_lamp" // Off, On or Blink
	Annunciator Kind = "annunciator" // Off, Ace, Cadet or Captain
	Tickets     Kind = "tickets"     // how many more to pay out
)

// The values of a lamp.
const (
	Off = iota
	On
	Blink
)

// The ranks that Space Ace's annunciator lights.
const (
	Ace     = 1
	Cadet   = 2
	Captain = 4
)

// The most that one request can carry.
const (
	MaxCount   = 9999 // of Ammo and Life
	MaxTickets = 1000
)

// Request is one change that a game wants.
type Request struct {
	Kind   Kind         `json:"kind"`
	Player input.Player `json:"player,omitzero"`
	Value  int          `json:"value,omitzero"`
	// At is when the game asked, on CLOCK_MONOTONIC; zero means just now. A
	// pulse that cannot be given promptly is dropped.
	At time.Duration `json:"at,omitzero"`
}

// Pulse reports whether the kind is a moment, where the others are states.
func (k Kind) Pulse() bool { return k == Recoil || k == Rumble || k == Damage }

// Seated reports whether the kind needs a Player.
func (k Kind) Seated() bool { return k != Annunciator && k != Tickets }

// A pulse ignores its Value, so 1 is as good as none.
var mostValue = map[Kind]int{
	Recoil: 1, Rumble: 1, Damage: 1,
	GunLED: 0xFFFFFF, Ammo: MaxCount, Life: MaxCount,
	StartLamp: Blink, PlayerLamp: Blink,
	Annunciator: Captain, Tickets: MaxTickets,
}

// Check says what is wrong with a request. Games are not trusted, so nothing
// acts on a request that fails it.
func (r Request) Check() error {
	most, known := mostValue[r.Kind]
	switch {
	case !known:
		return fmt.Errorf("there is no output called %.40q", r.Kind)
	case r.Kind.Seated() && !r.Player.Valid():
		return fmt.Errorf("%s needs a player from 1 to %d, not %d", r.Kind, input.Players, r.Player)
	case r.Player > input.Players:
		return fmt.Errorf("there is no player %d", r.Player)
	case r.Value < 0 || r.Value > most:
		return fmt.Errorf("%s is %d; it must be from 0 to %d", r.Kind, r.Value, most)
	case r.Kind == Annunciator && r.Value == Ace|Cadet:
		return fmt.Errorf("%s is %d; it must be 0, 1, 2 or 4", r.Kind, r.Value)
	case r.At < 0:
		return fmt.Errorf("%s has a time before zero", r.Kind)
	}
	return nil
}
