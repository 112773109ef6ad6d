package coins

import "time"

// Dispenser runs a ticket motor until the notch sensor has seen every ticket owed.
type Dispenser struct {
	// Timeout is how long the motor may run without a notch, and Retry how long
	// it then rests; zero rests until Resume. A notch counts after Bounce of quiet.
	Timeout, Retry, Bounce time.Duration
	// Owed is how many tickets have yet to come out.
	Owed int

	running, empty bool
	until          time.Duration // the end of the timeout, or of the rest
	quietFrom      time.Duration
}

// Notch takes an edge of the sensor.
func (d *Dispenser) Notch(seen bool, at time.Duration) {
	if seen && at >= d.quietFrom && d.running && d.Owed > 0 {
		d.Owed--
		d.empty, d.until = false, at+d.Timeout
	}
	d.quietFrom = at + d.Bounce
}

// Step says whether the motor runs now, and when to step again.
func (d *Dispenser) Step(now time.Duration) (motor bool, due time.Duration) {
	switch {
	case d.Owed == 0:
		d.running, d.empty, d.until = false, false, 0
		return false, Never
	case now < d.until:
	case !d.running:
		d.running, d.until = true, now+d.Timeout
	case d.Retry == 0:
		d.running, d.empty, d.until = false, true, Never
	default:
		d.running, d.empty, d.until = false, true, now+d.Retry
	}
	return d.running, d.until
}

// Empty reports whether tickets have stopped coming: the dispenser is empty or jammed.
func (d *Dispenser) Empty() bool { return d.empty }

// Resume makes the next Step start the motor afresh.
func (d *Dispenser) Resume() { d.running, d.until = false, 0 }
