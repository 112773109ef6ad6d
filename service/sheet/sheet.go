// Package sheet is one screenful of the service menu, as the core sends it to
// the kiosk. The core reads the controls and works out what a shot hit, so the
// kiosk only draws, and has no service command to send.
package sheet

import (
	"encoding/json"

	"upright/input"
)

// Sheet is all that the kiosk needs to draw a page.
type Sheet struct {
	// Trail names the pages that led here, and Corner the cabinet.
	Trail  string `json:"trail,omitzero"`
	Title  string `json:"title"`
	Corner string `json:"corner,omitzero"`
	// Text is about the page, Help about the selected row, and Message about what just happened.
	Text    string `json:"text,omitzero"`
	Help    string `json:"help,omitzero"`
	Message string `json:"message,omitzero"`
	Tone    Tone   `json:"tone,omitzero"`

	// Headings names the columns of Row.Value and Row.Second.
	Headings [2]string `json:"headings,omitzero"`
	Rows     []Row     `json:"rows,omitzero"`
	Selected Target    `json:"selected"`
	// Number counts from 1 to Count, where a list takes several sheets.
	Number int `json:"number"`
	Count  int `json:"count"`
	// BackLabel is the label of the button that leaves.
	BackLabel string `json:"back_label,omitzero"`

	// KeysAcross, if set, lays the rows out as a keypad under Entry.
	KeysAcross int    `json:"keys_across,omitzero"`
	Entry      string `json:"entry,omitzero"`

	Extras
}

// JSON is the sheet as a script sees it.
func (s *Sheet) JSON() string {
	text, _ := json.Marshal(s) // it arrived as JSON
	return string(text)
}

// Chosen gives the row that is selected, or one that stands for the button.
func (s *Sheet) Chosen() Row {
	if s.Selected >= 0 {
		return s.Rows[s.Selected]
	}
	return map[Target]Row{Back: {Label: s.BackLabel}, Previous: {Label: "Previous"}, More: {Label: "More"}}[s.Selected]
}

// Extras is what a page can show besides words and rows.
type Extras struct {
	// Progress, from 0 to 1, draws a bar.
	Progress *float64 `json:"progress,omitzero"`
	// Notice is a few large words, for a page with no rows.
	Notice string `json:"notice,omitzero"`
	// Framed draws a thin line along the edge of what the margins leave.
	Framed bool `json:"framed,omitzero"`
	// Closed, if not nil, draws every switch in place of rows, with these lit.
	Closed []input.Switch `json:"closed,omitzero"`
	// Backdrop, if set, takes the whole screen. Of the words, only Title and Text show.
	Backdrop Backdrop `json:"backdrop,omitzero"`
	Marks    []Mark   `json:"marks,omitzero"`
	// ShowAim keeps the guns' crosshairs over a backdrop.
	ShowAim bool `json:"show_aim,omitzero"`
	// Exercise is the manifest of a game whose disc the kiosk is to work and measure, in place of rows.
	Exercise string `json:"exercise,omitzero"`
	// Editor has the kiosk show the game editor, in place of the sheet.
	Editor *Editor `json:"editor,omitzero"`
	// Chime sounds once each time that it changes.
	Chime Chime `json:"chime,omitzero"`
}

// Editor is what the game editor needs to know.
type Editor struct {
	// Builtin is the folder of the built-in games, which its starter kit comes from.
	Builtin string `json:"builtin"`
}

// Row is one line of a list, or one key.
type Row struct {
	Label  string `json:"label"`
	Value  string `json:"value,omitzero"`
	Second string `json:"second,omitzero"`
	Kind   Kind   `json:"kind,omitzero"`
	Tone   Tone   `json:"tone,omitzero"`
}

// Kind is what choosing a row does.
type Kind int

// The kinds of row.
const (
	Fact Kind = iota
	Action
	Link
	Dial
)

// Tone colours a row or a message.
type Tone int

// The tones.
const (
	Plain Tone = iota
	Good
	Warning
	Bad
)

// Target is something that can be selected: a row, from 0, or one of the constants.
type Target int

// The buttons along the bottom.
const (
	Back Target = -1 - iota
	Previous
	More
	Nothing
)

// Backdrop is a picture that fills the screen.
type Backdrop string

// The backdrops. Range is for aiming at.
const (
	Range Backdrop = "range"
	Grid  Backdrop = "grid"
	Bars  Backdrop = "bars"
	White Backdrop = "white"
)

// Mark is something to aim at, or an aim. Its place is in fractions of the physical screen.
type Mark struct {
	Shape  Shape        `json:"shape"`
	X      float64      `json:"x"`
	Y      float64      `json:"y"`
	W      float64      `json:"w,omitzero"`
	H      float64      `json:"h,omitzero"`
	Label  string       `json:"label,omitzero"`
	Player input.Player `json:"player,omitzero"`
}

// Shape is how a mark looks.
type Shape string

// The shapes. A button's place is its top left corner, and any other's its centre.
const (
	Bullseye  Shape = "bullseye"
	Crosshair Shape = "crosshair"
	RawAim    Shape = "raw"
	Button    Shape = "button"
)

// Chime is a test sound.
type Chime struct {
	Serial int  `json:"serial"`
	Left   bool `json:"left,omitzero"`
	Right  bool `json:"right,omitzero"`
}
