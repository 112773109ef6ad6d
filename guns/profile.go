// Package guns describes models of light gun as data: how to recognise each,
// what its buttons are, how it says "off screen", and who calibrates it.
package guns

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/holoplot/go-evdev"

	"upright/input"
	"upright/input/mapping"
	"upright/input/node"
)

// Point is a place on the screen, or in a gun's own range, as fractions from the top left.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Sighting is where a gun says that it points, before calibration.
type Sighting struct {
	Point
	// Lost is set when the gun cannot see the screen, so Point is at best a direction.
	Lost bool `json:"lost,omitzero"`
}

// Method is who calibrates a gun.
type Method string

// The methods.
const (
	// Host guns are corrected by the cabinet, from five targets.
	Host Method = "host"
	// Crosshair guns calibrate themselves, and need only a crosshair that follows them.
	Crosshair Method = "crosshair"
	// Stepped guns calibrate themselves while the cabinet steps them through targets over hidraw.
	Stepped Method = "stepped"
)

// Edge is what an axis at the end of its range means.
type Edge string

// The meanings.
const (
	AtEdge   Edge = "at"   // the gun pins an axis there when it points away
	PastEdge Edge = "past" // only values outside the range are off screen
)

// OffScreen is a gun's way of saying that it points away from the screen.
type OffScreen struct {
	Edge Edge `json:"edge"`
	// Margin widens the edge, as a fraction of the range.
	Margin float64 `json:"margin"`
	// HoldMS keeps the last good position for a gun that goes blind on dark picture.
	HoldMS int `json:"hold_ms"`
	// Shots are buttons that always mean a shot away from the screen.
	Shots []mapping.Source `json:"shots"`
	// ShotsWhileAway are buttons that stand for the trigger while the aim is off screen.
	ShotsWhileAway []mapping.Source `json:"shots_while_away"`
}

// Side says whether a fraction of an axis is off its low end (-1), off its high end (1) or neither.
func (o OffScreen) Side(fraction float64) int {
	at := o.Edge == AtEdge
	switch {
	case fraction < o.Margin, at && fraction == o.Margin:
		return -1
	case fraction > 1-o.Margin, at && fraction == 1-o.Margin:
		return 1
	}
	return 0
}

// Profile is one model of gun.
type Profile struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// A device is this gun if it matches any of USB or Names.
	USB []Products `json:"usb"`
	// Names match node names. A pattern's first group is the player number.
	Names []*regexp.Regexp `json:"names"`
	// PlayerOne is the product of player 1's gun, where the next three are the other players'.
	PlayerOne []Products `json:"player_one"`

	Buttons   mapping.Mapping `json:"buttons"`
	OffScreen OffScreen       `json:"off_screen"`

	Calibration Method `json:"calibration"`
	// Hidraw picks among the gun's hidraw nodes, from 0, for stepped calibration.
	Hidraw int `json:"hidraw"`
	// Feedback names the serial protocol for recoil and lamps, or is empty.
	Feedback string `json:"feedback"`
	// BindSerial is set if the serial port appears only once the generic driver is bound.
	BindSerial bool `json:"bind_serial"`
	// Border is set if the gun tracks a bright border, as a Sinden does.
	Border bool `json:"border"`
}

// match reports whether a node belongs to this model, and the player that it claims to be, or 0.
func (p *Profile) match(n node.Info) (player input.Player, ok bool) {
	for _, first := range p.PlayerOne {
		if offset := n.ID.Product - first.First; n.ID.Vendor == first.Vendor && offset < input.Players {
			player = input.Player(offset + 1)
		}
	}
	for _, pattern := range p.Names {
		groups := pattern.FindStringSubmatch(n.Name)
		if len(groups) > 1 {
			if number, err := strconv.Atoi(groups[1]); err == nil && number <= input.Players {
				player = input.Player(max(number, 0))
			}
		}
		if groups != nil {
			return player, true
		}
	}
	return player, slices.ContainsFunc(p.USB, func(r Products) bool { return r.has(n.ID) })
}

// Products is a vendor's product or range of products, written 0b9a:016a or 0483:5750-5753.
type Products struct{ Vendor, First, Last uint16 }

func (r Products) has(id evdev.InputID) bool {
	return id.Vendor == r.Vendor && id.Product >= r.First && id.Product <= r.Last
}

var productsPattern = regexp.MustCompile(`^([[:xdigit:]]{4}):([[:xdigit:]]{4})(?:-([[:xdigit:]]{4}))?$`)

// UnmarshalText implements encoding.TextUnmarshaler.
func (r *Products) UnmarshalText(text []byte) error {
	groups := productsPattern.FindStringSubmatch(string(text))
	if groups == nil {
		return fmt.Errorf("%q is not a USB id; they look like 0b9a:016a or 0483:5750-5753", text)
	}
	word := func(digits string) uint16 {
		n, _ := strconv.ParseUint(digits, 16, 16) // the pattern allows only hex digits, or none
		return uint16(n)
	}
	*r = Products{word(groups[1]), word(groups[2]), max(word(groups[2]), word(groups[3]))}
	return nil
}
