// Package bezel describes what the score bezel shows, wherever it shows it.
package bezel

import "fmt"

// What a position can show besides '0' to '9'.
const (
	Blank   = ' '
	Dash    = '-'
	LetterE = 'e'
	LetterH = 'h'
	LetterL = 'l'
	LetterP = 'p'
)

// Digits holds the sixteen positions of a laserdisc cabinet's scoreboard, in
// the board's own order: two scores of six, two lives of one, credits of two.
type Digits [16]byte

// Field is a run of positions that shows one number.
type Field struct{ first, width int }

// Credits is the two-digit credit count.
var Credits = Field{14, 2}

// Score is the six-digit score of player 1 or 2.
func Score(player int) Field { return Field{(player - 1) * 6, 6} }

// Lives is the one-digit life count of player 1 or 2.
func Lives(player int) Field { return Field{11 + player, 1} }

// Dark is a board with every position blank.
func Dark() Digits {
	var d Digits
	d.Fill(Field{0, len(d)}, Blank)
	return d
}

// At gives the positions of a field, most significant first.
func (d *Digits) At(f Field) []byte { return d[f.first : f.first+f.width] }

// Set shows the low digits of n, which is not negative, with leading zeros.
func (d *Digits) Set(f Field, n int) {
	field := d.At(f)
	for i := len(field) - 1; i >= 0; i-- {
		field[i] = '0' + byte(n%10)
		n /= 10
	}
}

// Fill shows one symbol across a field.
func (d *Digits) Fill(f Field, symbol byte) {
	field := d.At(f)
	for i := range field {
		field[i] = symbol
	}
}

// MarshalText implements encoding.TextMarshaler.
func (d Digits) MarshalText() ([]byte, error) { return d[:], nil }

// UnmarshalText implements encoding.TextUnmarshaler. It refuses any symbol
// that a board cannot show, since the text goes on to a serial port.
func (d *Digits) UnmarshalText(text []byte) error {
	if len(text) != len(d) {
		return fmt.Errorf("a scoreboard has %d positions, not %d", len(d), len(text))
	}
	for _, symbol := range text {
		switch {
		case symbol >= '0' && symbol <= '9':
		case symbol == Blank, symbol == Dash, symbol == LetterE, symbol == LetterH, symbol == LetterL, symbol == LetterP:
		default:
			return fmt.Errorf("a scoreboard cannot show %q", symbol)
		}
	}
	copy(d[:], text)
	return nil
}
