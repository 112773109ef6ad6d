package calibration

import (
	"cmp"
	"math"
	"time"

	"upright/guns"
	"upright/input"
	"upright/input/seats"
)

const (
	patience = 30 * time.Second
	// A gun that is running its own procedure sends no trigger pulls meanwhile.
	ownPatience = 3 * time.Minute
	// A second pull this soon is the trigger bouncing.
	bounce = 100 * time.Millisecond
)

// Options describe one calibration.
type Options struct {
	// Seat goes to the gun that claims the session. With 0, the gun keeps its own.
	Seat input.Player
	// Aspect is the physical screen's width over its height. It is 16:9 if left zero.
	Aspect float64
	// Visible is the part of the screen that the player can see. It is all of it if left zero.
	Visible Box
	// Rotation is the setting display.rotation.
	Rotation int
	// DeadlineScale is the setting deadline_scale. It is 1 if left zero.
	DeadlineScale float64
}

// Gun is what a session needs to know of the gun that pulled a trigger.
type Gun struct {
	ID     seats.ID
	Seat   input.Player
	Method guns.Method
}

// Result is what a player has accepted.
type Result struct {
	Gun  seats.ID
	Seat input.Player
	// Fit is Identity for a gun that calibrates itself.
	Fit Fit
}

// Session leads a player through calibrating one gun. It changes nothing
// itself: until its Result is stored, the old calibration stands. Times are
// on the clock of input.Event.At.
type Session struct {
	options  Options
	stage    Stage
	message  string
	gun      Gun
	active   time.Duration // when the player last did something
	commands [][]byte
	result   *Result

	sightings map[seats.ID]guns.Sighting // of every gun, until one claims the session
	raw       guns.Sighting
	recent    []sample

	targets []guns.Point
	shots   []guns.Point
	pending []int // the targets still to shoot
	misses  int   // off-screen shots in a row
	retakes int

	fit            Fit
	residual, miss *float64
}

// Begin starts a session, which waits for a trigger.
func Begin(o Options, now time.Duration) *Session {
	o.Aspect = cmp.Or(o.Aspect, 16.0/9)
	o.Visible = cmp.Or(o.Visible, Box{Max: guns.Point{X: 1, Y: 1}})
	return &Session{
		options: o, stage: Claim, message: "Pull the trigger of the gun to calibrate.",
		active: now, sightings: map[seats.ID]guns.Sighting{},
	}
}

// Gun is the gun that has claimed the session, if one has.
func (s *Session) Gun() seats.ID { return s.gun.ID }

// Done reports whether the session has ended.
func (s *Session) Done() bool { return s.stage == Kept || s.stage == Cancelled }

// Aim takes a gun's uncalibrated aim.
func (s *Session) Aim(gun seats.ID, raw guns.Sighting, at time.Duration) {
	switch {
	case s.stage == Claim:
		s.sightings[gun] = raw
	case gun == s.gun.ID:
		s.raw = raw
		s.remember(raw, at)
	}
}

// Press takes a button of a gun. The first trigger claims the session, and
// from then on other guns are ignored. In the check, Start is OK and Reload is retry.
func (s *Session) Press(gun Gun, control input.Control, at time.Duration) {
	switch {
	case s.stage == Claim && control == input.Trigger:
		s.gun, s.options.Seat = gun, cmp.Or(s.options.Seat, gun.Seat)
		s.raw = s.sightings[gun.ID]
		s.start(at)
	case s.Done() || s.stage == Claim || gun.ID != s.gun.ID:
	case control == input.Start:
		s.Accept()
	case control == input.Reload && s.stage == Check:
		s.Retry(at)
	case control == input.Reload && s.stage == Targets && s.gun.Method == guns.Host && s.raw.Lost:
		s.shootTarget(at) // some guns send an off-screen shot this way
	case control == input.Trigger && at-s.active >= bounce:
		s.active = at
		s.shoot(at)
	}
}

func (s *Session) start(now time.Duration) {
	s.active, s.fit, s.residual, s.miss, s.retakes, s.misses = now, Identity, nil, nil, 0, 0
	switch s.gun.Method {
	case guns.Crosshair:
		s.stage = Crosshair
		s.message = "Start the gun's own calibration and follow the crosshair. Then shoot OK."
	case guns.Stepped:
		s.send(stepBegin)
		s.present(steppedTargets)
	default:
		s.present(s.hostTargets())
	}
}

const aimAtTarget = "Line up the sights on the target, hold still and fire."

func (s *Session) present(targets []guns.Point) {
	s.stage, s.message = Targets, aimAtTarget
	s.targets, s.shots, s.pending = targets, make([]guns.Point, len(targets)), nil
	for i := range targets {
		s.pending = append(s.pending, i)
	}
}

func (s *Session) shoot(at time.Duration) {
	ok, retry := choices(s.options)
	switch p := s.fit.Apply(s.raw.Point); {
	case s.stage == Targets && s.gun.Method == guns.Stepped:
		s.step()
	case s.stage == Targets:
		s.shootTarget(at)
	case s.raw.Lost:
	case ok.has(p):
		s.Accept()
	case s.stage == Check && retry.has(p):
		s.Retry(at)
	case s.stage == Check:
		nearest := math.Inf(1)
		for _, target := range s.targets {
			nearest = min(nearest, s.widths(p, target))
		}
		s.miss = new(100 * nearest)
	}
}

// widths is the distance between two places on the screen, in screen widths.
func (s *Session) widths(a, b guns.Point) float64 {
	return math.Hypot(a.X-b.X, (a.Y-b.Y)/s.options.Aspect)
}

func (s *Session) check() {
	s.stage, s.message = Check, "Try your aim on the targets. Shoot OK to keep it, or Retry."
}

// Accept keeps the new calibration, if the session has reached its check.
func (s *Session) Accept() {
	if s.stage != Check && s.stage != Crosshair {
		return
	}
	s.send(stepKeep)
	s.stage, s.message = Kept, "Calibration saved."
	s.result = &Result{Gun: s.gun.ID, Seat: s.options.Seat, Fit: s.fit}
}

// Retry goes back to the first target, with the same gun.
func (s *Session) Retry(now time.Duration) {
	if s.stage == Targets || s.stage == Check {
		s.send(stepDiscard)
		s.start(now)
	}
}

// Cancel ends the session and keeps the old calibration.
func (s *Session) Cancel() { s.abandon("Cancelled.") }

// Unplugged ends the session if that gun had claimed it.
func (s *Session) Unplugged(gun seats.ID) {
	if s.stage != Claim && gun == s.gun.ID {
		s.abandon("The gun was unplugged.")
		s.commands = nil
	}
}

// Tick ends a session that the player has walked away from.
func (s *Session) Tick(now time.Duration) {
	if now >= s.deadline() {
		s.abandon("Timed out.")
	}
}

// Fail ends the session because its commands or its result could not be delivered.
func (s *Session) Fail(err error) {
	s.stage, s.message, s.commands, s.result = Cancelled, "Not saved: "+err.Error(), nil, nil
}

func (s *Session) deadline() time.Duration {
	wait := patience
	if s.stage == Crosshair {
		wait = ownPatience
	}
	return s.active + time.Duration(float64(wait)*cmp.Or(s.options.DeadlineScale, 1))
}

func (s *Session) abandon(why string) {
	if s.Done() {
		return
	}
	s.send(stepDiscard)
	s.stage, s.message = Cancelled, why+" The old calibration stays."
}

// TakeCommands gives the writes that are due to the gun's hidraw node, once.
func (s *Session) TakeCommands() (commands [][]byte) {
	commands, s.commands = s.commands, nil
	return commands
}

// TakeResult gives what the player accepted, once, or nil.
func (s *Session) TakeResult() (result *Result) {
	result, s.result = s.result, nil
	return result
}
