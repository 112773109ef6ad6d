// Package gpio reads and drives the lines of a GPIO chip, through the kernel's
// character device.
package gpio

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/warthog618/go-gpiocdev"

	"upright/appliance/settings"
	"upright/input"
)

// Chip is all that a cabinet needs of GPIO. A line is held until it is closed.
type Chip interface {
	// Watch pulls a line up and calls edge, one call at a time, for each change.
	// A line that is already active gives one call at once.
	Watch(line settings.Line, debounce time.Duration, edge Edge) (io.Closer, error)
	// Drive makes a line an output, starting in the given state.
	Drive(line settings.Line, active bool) (Output, error)
}

// Edge hears of a change, with its time on CLOCK_MONOTONIC.
type Edge func(active bool, at time.Duration)

// Output is a line that is being driven.
type Output interface {
	Set(active bool) error
	io.Closer
}

// Labelled is the kernel's chip with this label. Chips are found by label
// because their numbers change between kernels. Empty means a Raspberry Pi's header.
type Labelled string

var piHeaders = []string{"pinctrl-rp1", "pinctrl-bcm2711"}

// The kernel's default of 16 edges is less than one switch can bounce.
const edgeQueue = 1024

// Watch implements Chip.
func (l Labelled) Watch(line settings.Line, debounce time.Duration, edge Edge) (io.Closer, error) {
	var first sync.Mutex // keeps edges behind the starting state
	first.Lock()
	held, err := l.request(line.Offset, gpiocdev.AsInput, gpiocdev.LevelOption(!line.Inverted), gpiocdev.WithPullUp,
		gpiocdev.WithBothEdges, gpiocdev.WithDebounce(debounce), gpiocdev.WithEventBufferSize(edgeQueue),
		gpiocdev.WithEventHandler(func(e gpiocdev.LineEvent) {
			first.Lock()
			defer first.Unlock()
			edge(e.Type == gpiocdev.LineEventRisingEdge, e.Timestamp)
		}))
	if err != nil {
		first.Unlock()
		return nil, err
	}
	value, err := held.Value()
	if err == nil && value == 1 {
		edge(true, input.Now())
	}
	first.Unlock()
	if err != nil {
		return nil, errors.Join(err, held.Close())
	}
	return held, nil
}

// Drive implements Chip.
func (l Labelled) Drive(line settings.Line, active bool) (Output, error) {
	held, err := l.request(line.Offset, gpiocdev.LevelOption(line.Inverted), gpiocdev.AsOutput(level(active)))
	if err != nil {
		return nil, err
	}
	return output{held}, nil
}

func (l Labelled) request(offset int, options ...gpiocdev.LineReqOption) (*gpiocdev.Line, error) {
	wanted := piHeaders
	if l != "" {
		wanted = []string{string(l)}
	}
	var others []string
	for _, name := range gpiocdev.Chips() {
		chip, err := gpiocdev.NewChip(name, gpiocdev.WithConsumer("upright"))
		if err != nil {
			others = append(others, err.Error())
			continue
		}
		if slices.Contains(wanted, chip.Label) {
			defer chip.Close() // a requested line outlives its chip's descriptor
			return chip.RequestLine(offset, options...)
		}
		others = append(others, chip.Label)
		_ = chip.Close()
	}
	return nil, fmt.Errorf("no GPIO chip has a label in %q; this machine has %q", wanted, others)
}

type output struct{ *gpiocdev.Line }

func (o output) Set(active bool) error { return o.SetValue(level(active)) }

func level(active bool) int {
	if active {
		return 1
	}
	return 0
}
