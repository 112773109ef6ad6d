package calibration

import (
	"math"
	"slices"
	"time"

	"upright/appliance/settings"
	"upright/guns"
	"upright/input"
	"upright/runtime/view"
)

// Stage is how far a session has come.
type Stage string

// The stages. The last two are ends.
const (
	Claim     Stage = "claim"     // waiting for a trigger
	Targets   Stage = "targets"   // shooting one target after another
	Crosshair Stage = "crosshair" // the gun is running its own procedure
	Check     Stage = "check"     // free aim, until OK or retry
	Kept      Stage = "kept"
	Cancelled Stage = "cancelled"
)

// Box is a rectangle, in fractions of the physical screen.
type Box struct {
	Min guns.Point `json:"min"`
	Max guns.Point `json:"max"`
}

func (b Box) has(p guns.Point) bool {
	return p.X >= b.Min.X && p.X <= b.Max.X && p.Y >= b.Min.Y && p.Y <= b.Max.Y
}

// at is the point that lies some fractions of the way across and down the box.
func (b Box) at(x, y float64) guns.Point {
	return guns.Point{X: b.Min.X + x*(b.Max.X-b.Min.X), Y: b.Min.Y + y*(b.Max.Y-b.Min.Y)}
}

// choices places OK and Retry upright for the player. They lie clear of every
// target, in the part of the screen that Fit.Check guarantees.
func choices(o Options) (ok, retry Box) {
	const across = 1000
	down := int(across / o.Aspect)
	screen := view.Screen(across, down, settings.Display{Rotation: o.Rotation})
	from := func(left float64) Box {
		r := screen.Within(screen.Bounds().Part(view.Rect{X: left, Y: 0.58, W: 0.16, H: 0.12 * min(1, screen.W/screen.H)})).OnScreen()
		return Box{guns.Point{X: r.X / across, Y: r.Y / float64(down)}, guns.Point{X: (r.X + r.W) / across, Y: (r.Y + r.H) / float64(down)}}
	}
	return from(0.53), from(0.31)
}

// View is what a screen shows of a session. Every place is in fractions of
// the physical screen, as aim is, so it is drawn with no rotation or margin.
type View struct {
	Stage Stage        `json:"stage"`
	Seat  input.Player `json:"seat,omitzero"`
	// Message tells the player what to do, or what went wrong.
	Message     string `json:"message"`
	SecondsLeft int    `json:"seconds_left,omitzero"`

	// Targets has the one to shoot, or in the check all of them.
	Targets []guns.Point `json:"targets,omitzero"`
	Step    int          `json:"step,omitzero"` // from 1
	Steps   int          `json:"steps,omitzero"`

	// Aim is the corrected aim. It is absent while targets are shot, since
	// players would steer it on to the target and not use the sights.
	Aim *guns.Point    `json:"aim,omitzero"`
	Raw *guns.Sighting `json:"raw,omitzero"`
	// Residual is the worst miss that the fit leaves, and Miss is from the last
	// shot of the check to its nearest target. Both are percentages of screen width.
	Residual *float64 `json:"residual,omitzero"`
	Miss     *float64 `json:"miss,omitzero"`
	// OK and Retry are buttons to shoot.
	OK    Box `json:"ok,omitzero"`
	Retry Box `json:"retry,omitzero"`
}

// View describes the session for a screen.
func (s *Session) View(now time.Duration) View {
	v := View{Stage: s.stage, Seat: s.options.Seat, Message: s.message}
	if s.Done() {
		return v
	}
	v.SecondsLeft = int(math.Ceil(max(0, s.deadline()-now).Seconds()))
	if s.stage == Claim {
		return v
	}
	v.Raw = new(s.raw)
	if s.stage == Targets {
		v.Targets, v.Steps = []guns.Point{s.targets[s.pending[0]]}, len(s.targets)
		v.Step = v.Steps - len(s.pending) + 1
		return v
	}
	if !s.raw.Lost {
		v.Aim = new(s.fit.Apply(s.raw.Point))
	}
	ok, retry := choices(s.options)
	v.OK = ok
	if s.stage == Check {
		v.Targets, v.Retry, v.Residual, v.Miss = slices.Clone(s.targets), retry, s.residual, s.miss
	}
	return v
}
