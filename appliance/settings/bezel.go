package settings

import "errors"

// Bezel is where the score digits show.
type Bezel struct {
	// Port is the serial scoreboard's device. Empty means there is none.
	Port string `json:"port"`
	Baud int    `json:"baud"`
	// Screen says when the digits are drawn on screen.
	Screen When `json:"screen"`
}

// When is a three-way choice.
type When string

// Auto leaves the choice to the cabinet or the game.
const (
	Auto   When = "auto"
	Always When = "always"
	Never  When = "never"
)

func defaultBezel() Bezel { return Bezel{Baud: 19200, Screen: Auto} }

func (b Bezel) check() error {
	return errors.Join(
		within("bezel.baud", b.Baud, 300, 4_000_000),
		oneOf("bezel.screen", b.Screen, Auto, Always, Never),
	)
}
