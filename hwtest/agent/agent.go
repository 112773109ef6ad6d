// Package agent is what a rig and the agent in a test image say to each other.
// Both speak in lines of JSON on the serial console, among the cabinet's log.
package agent

import (
	"bytes"
	"encoding/json"
	"io"
	"time"
)

// mark starts each message.
const mark = "@agent "

// MostData is how much one message carries. A terminal's lines end at 4096 bytes.
const MostData = 2048

// Request asks for one thing.
type Request struct {
	ID int
	// Begin answers Reply.Booting.
	Begin *Begin `json:",omitzero"`

	// Port is the USB port that the next fields concern.
	Port int `json:",omitzero"`
	// Plug is keyboard, tablet or scoreboard.
	Plug   string `json:",omitzero"`
	Unplug bool   `json:",omitzero"`
	// Tap is a key by QEMU's name for it, or Trigger.
	Tap  string        `json:",omitzero"`
	Hold time.Duration `json:",omitzero"`
	Aim  *[2]float64   `json:",omitzero"`
	// Wire asks for all that a scoreboard has been sent.
	Wire bool `json:",omitzero"`

	// Picture asks for a PNG of the screen, no wider than this.
	Picture int `json:",omitzero"`
	// Run is a command, which is given the Input of the requests before it. The reply has what it printed.
	Run   []string `json:",omitzero"`
	Input []byte   `json:",omitzero"`
}

// Trigger is a tablet's, in Request.Tap.
const Trigger = "trigger"

// Begin is how a boot is to start.
type Begin struct {
	// Settings are of the form UPRIGHT_KEY=value.
	Settings []string
	// Fresh empties the books and the data.
	Fresh bool
	// Dark makes every screen seem unplugged.
	Dark bool
}

// Reply answers the request with the same ID, or else says that the machine is booting.
type Reply struct {
	ID      int    `json:",omitzero"`
	Booting bool   `json:",omitzero"`
	Error   string `json:",omitzero"`
	Data    []byte `json:",omitzero"`
	// More says that the data goes on in another reply.
	More bool `json:",omitzero"`
}

// Send writes a message in one piece, so that no log line falls inside it.
func Send[M Request | Reply](w io.Writer, message M) error {
	text, err := json.Marshal(message)
	if err == nil {
		_, err = w.Write(append(append([]byte(mark), text...), '\n'))
	}
	return err
}

// Parse finds a message at the end of a line, and gives what else the line holds.
func Parse[M Request | Reply](line []byte) (message M, rest []byte, found bool) {
	before, text, found := bytes.Cut(line, []byte(mark))
	if !found || json.Unmarshal(text, &message) != nil {
		return *new(M), line, false
	}
	return message, before, true
}

// Stored is what the agent's job "stored" finds in the data.
type Stored struct {
	Coins, Credits, Volume int
	// BestScore is in the books, and SavedScore in a game's own file.
	BestScore, SavedScore int
	Slot                  string
	// Calibration is a digest, as is each of Games, by id.
	Calibration string
	Games       map[string]string
}
