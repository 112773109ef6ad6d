package gpiosim

import (
	"time"

	"upright/input"
)

// Dispenser is a ticket dispenser: while its motor line is high, it feeds
// tickets and grounds its notch line once for each.
type Dispenser struct {
	chip          *Chip
	motor, notch  int
	period        time.Duration
	feeding       *time.Timer
	stock, issued int
}

// AddDispenser wires an empty dispenser that takes period over each ticket.
func (c *Chip) AddDispenser(motor, notch int, period time.Duration) *Dispenser {
	c.mu.Lock()
	defer c.mu.Unlock()
	d := &Dispenser{chip: c, motor: motor, notch: notch, period: period}
	d.feeding = time.AfterFunc(period, d.feed)
	c.line(motor).fed = func(bool) { d.feeding.Reset(period) }
	return d
}

func (d *Dispenser) feed() {
	d.chip.mu.Lock()
	defer d.chip.mu.Unlock()
	if !d.chip.line(d.motor).high {
		return
	}
	d.feeding.Reset(d.period)
	if d.stock == 0 {
		return
	}
	d.stock--
	d.issued++
	now := input.Now()
	for i := range 4 { // the sensor chatters on the notch's edge
		d.chip.ground(d.notch, i%2 == 0, now+time.Duration(i)*time.Microsecond)
	}
}

// Load sets how many tickets the dispenser holds.
func (d *Dispenser) Load(tickets int) {
	d.chip.mu.Lock()
	defer d.chip.mu.Unlock()
	d.stock = tickets
}

// Issued is how many tickets have come out.
func (d *Dispenser) Issued() int {
	d.chip.mu.Lock()
	defer d.chip.mu.Unlock()
	return d.issued
}
