// Package scoreboard is the wire format of the serial scoreboards that are
// built for laserdisc cabinets: three bytes an update, as unit, digit and value.
package scoreboard

import (
	"bytes"

	"upright/bezel"
)

const (
	digitsUnit      = 0
	annunciatorUnit = 1
	greeting        = "Hello Dirk!"
)

// writeOrder is the order that boards are used to: each player's score from
// the right and their lives, then the credits from the right.
var writeOrder = [...]byte{5, 4, 3, 2, 1, 0, 12, 11, 10, 9, 8, 7, 6, 13, 15, 14}

// Face is everything that a board shows.
type Face struct {
	Digits bezel.Digits
	// Rank is the annunciator: output.Off, Ace, Cadet or Captain.
	Rank byte
}

// Encoder writes only what a board does not already show. The zero value
// assumes nothing about the board.
type Encoder struct {
	shown Face
	known bool
	heard []byte
}

// Show gives the bytes that make the board show a face.
func (e *Encoder) Show(face Face) []byte {
	var wire []byte
	for _, i := range writeOrder {
		if !e.known || face.Digits[i] != e.shown.Digits[i] {
			wire = append(wire, digitsUnit, i, face.Digits[i])
		}
	}
	if !e.known || face.Rank != e.shown.Rank {
		wire = append(wire, annunciatorUnit, 1, face.Rank)
	}
	e.shown, e.known = face, true
	return wire
}

// Forget makes the next Show write everything.
func (e *Encoder) Forget() { e.known = false }

// Hear takes bytes from the board. A board greets when it boots, and has then
// lost what it showed.
func (e *Encoder) Hear(data []byte) {
	e.heard = append(e.heard, data...)
	if bytes.Contains(e.heard, []byte(greeting)) {
		e.Forget()
	}
	e.heard = e.heard[max(0, len(e.heard)-len(greeting)+1):]
}
