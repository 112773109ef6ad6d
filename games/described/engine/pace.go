package engine

import "upright/runtime/stage"

// Glider is a system that moves in every tick, by Delta. In slow motion, Steppers miss some ticks.
type Glider interface{ Glide(*Context) }

// pace is slow motion. The zero pace is full speed.
type pace struct {
	// Lag is the share of each tick that does not count, until Ticks has counted down, or for good if that is 0.
	Lag   float64
	Ticks int
	// Owed is how far the game's clock has got towards its next tick.
	Owed   float64
	Missed bool
}

// SetTimeScale runs the game at a fraction of its speed for some real ticks, or for good if that is 0.
// The controls, sound and the disc keep their own time.
func (w *World) SetTimeScale(scale float64, ticks int) {
	const slowest = 0.01
	w.state.Pace.Lag, w.state.Pace.Ticks = 1-min(max(scale, slowest), 1), ticks+min(ticks, 1)
}

// TimeScale is 1 at full speed.
func (w *World) TimeScale() float64 { return 1 - w.state.Pace.Lag }

// Delta is the seconds of the game's time that this tick lasts.
func (w *World) Delta() float64 { return w.TimeScale() / stage.TickRate }

// Due reports whether the game's clock moves on in this tick.
func (w *World) Due() bool { return !w.state.Pace.Missed }

func (p *pace) advance() {
	if p.Ticks > 0 {
		if p.Ticks--; p.Ticks == 0 {
			p.Lag = 0
		}
	}
	if p.Owed += 1 - p.Lag; p.Owed >= 1 {
		p.Owed, p.Missed = p.Owed-1, false
	} else {
		p.Missed = true
	}
}
