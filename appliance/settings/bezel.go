package settings

// Bezel is what surrounds the picture: score digits and artwork.
type Bezel struct {
	Screen  When   `json:"screen" label:"Digits on screen" choices:"auto always never" help:"For games that leave the score to the bezel. Auto shows them unless there is a scoreboard."`
	Artwork bool   `json:"artwork" label:"Artwork" help:"Frames a game in its own bezel picture, or the cabinet's."`
	Port    string `json:"port" label:"Scoreboard port" help:"The serial scoreboard's device. Empty means there is none."`
	Baud    int    `json:"baud" label:"Scoreboard baud" range:"300,4000000,9600" help:"19200 for the Arduino sketches, 115200 for the ESP32."`
}

// When is a three-way choice.
type When string

// Auto leaves the choice to the cabinet or the game.
const (
	Auto   When = "auto"
	Always When = "always"
	Never  When = "never"
)

// Holds reports whether the choice comes out as yes, given what Auto would do.
func (w When) Holds(auto bool) bool { return w == Always || w == Auto && auto }

func defaultBezel() Bezel { return Bezel{Baud: 19200, Screen: Auto, Artwork: true} }
