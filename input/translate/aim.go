package translate

import (
	"slices"
	"time"

	"github.com/holoplot/go-evdev"

	"upright/guns"
	"upright/input"
	"upright/input/node"
)

const (
	// beyond is how far off the screen an aim is put when the gun gives only a direction.
	beyond = 0.1
	// A mouse's counts across and down the screen, at speed 100.
	countsAcross, countsDown = 1920, 1080
)

// aim is where a gun or mouse points.
type aim struct {
	// absolute is the node that places the aim. Without one, movement is added up in pointer.
	absolute *Node
	pointer  guns.Point
	known    bool

	good      guns.Sighting // the last that saw the screen
	hasGood   bool
	lostSince time.Duration

	sentInFrame bool
	onScreen    bool // as last reported
}

// track follows a frame's movement and reports the new aim.
func (t *Translator) track(n *Node, records []node.Record) {
	a := &t.aim
	a.sentInFrame = false
	// A gun's pad node repeats its pointer in another range, so it is left out.
	if n.role == node.Pointer && t.config.Gun != nil {
		a.absolute, a.known = n, true
	}
	moved := false
	for _, r := range records {
		switch {
		case r.Code > evdev.ABS_Y: // X and Y are 0 and 1, absolute or relative
		case r.Type == evdev.EV_ABS && n == a.absolute:
			moved = true
		case r.Type == evdev.EV_REL:
			t.roll(r)
			a.absolute, moved = nil, true
		}
	}
	a.known = a.known || n.role == node.Mouse
	if moved {
		a.known = true
		t.report(t.sight())
	}
}

func (t *Translator) roll(r node.Record) {
	step := float64(r.Value) * float64(t.config.Settings.MouseSpeed) / 100
	dx, dy := step, 0.0
	if r.Code == evdev.REL_Y {
		dx, dy = 0, step
	}
	for range t.config.Rotation / 90 {
		dx, dy = -dy, dx
	}
	p := &t.aim.pointer
	p.X, p.Y = clamp(p.X+dx/countsAcross, 0, 1), clamp(p.Y+dy/countsDown, 0, 1)
}

// sight gives the aim now, raw and on the screen.
func (t *Translator) sight() (guns.Sighting, guns.Point) {
	a := &t.aim
	if a.absolute == nil {
		return guns.Sighting{Point: a.pointer}, a.pointer
	}
	x, y := a.absolute.axes[evdev.ABS_X], a.absolute.axes[evdev.ABS_Y]
	raw := guns.Sighting{Point: guns.Point{X: node.Fraction(x, x.Value), Y: node.Fraction(y, y.Value)}}
	off := t.config.Gun.OffScreen
	sideX, sideY := off.Side(raw.X), off.Side(raw.Y)
	if sideX == 0 && sideY == 0 {
		a.good, a.hasGood, a.lostSince = raw, true, 0
		return raw, t.correct(raw.Point)
	}
	if a.lostSince == 0 {
		a.lostSince = t.at
	}
	if a.hasGood && t.at-a.lostSince < time.Duration(off.HoldMS)*time.Millisecond {
		return a.good, t.correct(a.good.Point)
	}
	// Calibration may put the end of the gun's range well inside the screen,
	// or turn it to another side. Follow that direction until it leaves.
	raw.Lost = true
	p := t.correct(guns.Point{X: clamp(raw.X, 0, 1) + float64(sideX)*beyond, Y: clamp(raw.Y, 0, 1) + float64(sideY)*beyond})
	return raw, pushOff(p)
}

func (t *Translator) correct(raw guns.Point) guns.Point {
	p := t.config.Fit.Apply(raw)
	return guns.Point{X: clamp(p.X, -1, 2), Y: clamp(p.Y, -1, 2)}
}

// pushOff moves a point that is on the screen just past the nearest edge.
func pushOff(p guns.Point) guns.Point {
	switch nearest := min(p.X, 1-p.X, p.Y, 1-p.Y); {
	case nearest < 0:
	case nearest == 1-p.Y:
		p.Y = 1 + beyond
	case nearest == p.Y:
		p.Y = -beyond
	case nearest == p.X:
		p.X = -beyond
	default:
		p.X = 1 + beyond
	}
	return p
}

func (t *Translator) report(raw guns.Sighting, p guns.Point) {
	if !t.config.Seat.Valid() {
		return
	}
	e := input.Event{Kind: input.Aim, Player: t.config.Seat, X: p.X, Y: p.Y}
	t.aim.sentInFrame, t.aim.onScreen = true, !e.OffScreen()
	t.emit(Output{Event: e, Raw: raw})
}

func (t *Translator) reportAway() {
	raw, p := t.sight()
	raw.Lost = true
	t.report(raw, pushOff(p))
}

// aimBeforeShot repeats the aim, because another device may share the seat.
func (t *Translator) aimBeforeShot(away bool) {
	switch {
	case away:
		t.reportAway()
	case t.aim.known && !t.aim.sentInFrame:
		t.report(t.sight())
	}
}

// leaveScreen takes the crosshair away from a seat that the device has left.
func (t *Translator) leaveScreen() {
	if t.aim.onScreen {
		t.reportAway()
	}
}

// resolve finds the switch that a contact closes, turning each gun's own way
// of shooting off screen into the trigger.
func (t *Translator) resolve(c contact) hold {
	h := hold{contact: c, closed: t.targets[c.source].Switch}
	gun := t.config.Gun
	// The owner's own use of a button comes before the profile's.
	if gun == nil || t.config.Capture || !t.config.Seat.Valid() || t.config.Mapping[c.source] != gun.Buttons[c.source] {
		return h
	}
	h.away = slices.Contains(gun.OffScreen.Shots, c.source)
	if !h.away && t.aim.known && slices.Contains(gun.OffScreen.ShotsWhileAway, c.source) {
		raw, _ := t.sight()
		h.away = raw.Lost
	}
	if h.away {
		h.closed = input.Trigger.Of(t.config.Seat)
	}
	return h
}
