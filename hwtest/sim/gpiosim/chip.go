// Package gpiosim is a GPIO chip in memory, with a coin door's parts wired to
// it. It stands behind gpio.Chip, so it does not exercise the kernel's interface.
package gpiosim

import (
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"upright/appliance/settings"
	"upright/input"
	"upright/input/gpio"
)

var errGone = errors.New("the simulated chip is unplugged")

// Chip keeps each line's voltage: a pulled-up input is high until grounded,
// and an output that nobody drives is low.
type Chip struct {
	changed func(offset int, high bool)

	mu        sync.Mutex
	lines     map[int]*line
	unplugged bool
}

type line struct {
	held, grounded, high bool
	rises                int
	edge                 func(grounded bool, at time.Duration)
	fed                  func(high bool) // a part that the output drives
}

// New makes a chip. changed hears of each change of an output, and must not
// call the chip. It may be nil.
func New(changed func(offset int, high bool)) *Chip {
	return &Chip{changed: changed, lines: map[int]*line{}}
}

func (c *Chip) line(offset int) *line {
	if c.lines[offset] == nil {
		c.lines[offset] = &line{}
	}
	return c.lines[offset]
}

func (c *Chip) claim(wire settings.Line) (*handle, error) {
	l := c.line(wire.Offset)
	switch {
	case c.unplugged:
		return nil, errGone
	case l.held:
		return nil, fmt.Errorf("line %d: %w", wire.Offset, unix.EBUSY)
	}
	l.held = true
	return &handle{c, wire}, nil
}

// Watch implements gpio.Chip. It does not debounce.
func (c *Chip) Watch(wire settings.Line, _ time.Duration, edge gpio.Edge) (io.Closer, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	h, err := c.claim(wire)
	if err != nil {
		return nil, err
	}
	l := c.line(wire.Offset)
	l.edge = func(grounded bool, at time.Duration) { edge(grounded != wire.Inverted, at) }
	if l.grounded != wire.Inverted {
		edge(true, input.Now())
	}
	return h, nil
}

// Drive implements gpio.Chip.
func (c *Chip) Drive(wire settings.Line, active bool) (gpio.Output, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	h, err := c.claim(wire)
	if err != nil {
		return nil, err
	}
	c.drive(wire.Offset, active != wire.Inverted)
	return h, nil
}

func (c *Chip) drive(offset int, high bool) {
	l := c.line(offset)
	if l.high == high {
		return
	}
	if l.high = high; high {
		l.rises++
	}
	if l.fed != nil {
		l.fed(high)
	}
	if c.changed != nil {
		c.changed(offset, high)
	}
}

// Ground closes or opens a switch between a line and ground, at a time on CLOCK_MONOTONIC.
func (c *Chip) Ground(offset int, grounded bool, at time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.ground(offset, grounded, at)
}

func (c *Chip) ground(offset int, grounded bool, at time.Duration) {
	l := c.line(offset)
	if l.grounded != grounded && l.edge != nil && !c.unplugged {
		l.edge(grounded, at)
	}
	l.grounded = grounded
}

// Output gives an output's level, and how many times it has gone high.
func (c *Chip) Output(offset int) (high bool, rises int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.line(offset).high, c.line(offset).rises
}

// Unplug makes the chip fail, as a USB one can, or work again.
func (c *Chip) Unplug(unplugged bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.unplugged = unplugged
}

type handle struct {
	chip *Chip
	wire settings.Line
}

func (h *handle) Set(active bool) error {
	h.chip.mu.Lock()
	defer h.chip.mu.Unlock()
	if h.chip.unplugged {
		return errGone
	}
	h.chip.drive(h.wire.Offset, active != h.wire.Inverted)
	return nil
}

// Close leaves an output as it was, which is the worst that a real chip may do.
func (h *handle) Close() error {
	h.chip.mu.Lock()
	defer h.chip.mu.Unlock()
	l := h.chip.line(h.wire.Offset)
	l.held, l.edge = false, nil
	return nil
}
