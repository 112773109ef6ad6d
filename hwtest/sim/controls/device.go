package controls

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/holoplot/go-evdev"

	"upright/input/node"
)

// Wire carries one node's frames to whatever reads them. Closing it unplugs the node.
type Wire interface {
	Send(records ...node.Record) error
	Close() error
}

// Device is a model that is plugged in.
type Device struct {
	Model
	// Wires has one for each of the model's nodes.
	Wires []Wire

	away bool
	shot evdev.EvCode // what the held trigger was sent as
}

// Unplug removes every node.
func (d *Device) Unplug() error {
	var err error
	for _, w := range d.Wires {
		err = errors.Join(err, w.Close())
	}
	return err
}

// Key works a key or button, on the first node that has it.
func (d *Device) Key(code evdev.EvCode, down bool) error {
	i := slices.IndexFunc(d.Nodes, func(n node.Info) bool { return n.HasKey(code) })
	if i < 0 {
		return fmt.Errorf("%s has no %s", d.Nodes[0].Name, evdev.CodeName(evdev.EV_KEY, code))
	}
	return d.Wires[i].Send(node.Key(code, down))
}

// Tap presses and releases a key or button.
func (d *Device) Tap(code evdev.EvCode) error {
	return errors.Join(d.Key(code, true), d.Key(code, false))
}

// Aim points a gun, in fractions of its range. Outside 0 to 1 it reports
// being off screen in its own way.
func (d *Device) Aim(x, y float64) error {
	i := slices.IndexFunc(d.Nodes, func(n node.Info) bool { return n.Role() == node.Pointer })
	if i < 0 {
		return fmt.Errorf("%s is not a gun", d.Nodes[0].Name)
	}
	d.away = x < 0 || x > 1 || y < 0 || y > 1
	switch {
	case d.away && d.Miss.Freeze:
		return nil
	case d.away && d.Miss.Blind:
		return d.Wires[i].Send(node.Abs(evdev.ABS_X, 0), node.Abs(evdev.ABS_Y, 0))
	case d.away && d.Miss.Corner:
		x, y = 0, 1
	}
	place := func(code evdev.EvCode, fraction float64) node.Record {
		axis := d.Nodes[i].Absolute[code]
		return node.Abs(code, axis.Minimum+int32(math.Round(min(max(fraction, 0), 1)*float64(axis.Maximum-axis.Minimum))))
	}
	return d.Wires[i].Send(place(evdev.ABS_X, x), place(evdev.ABS_Y, y))
}

// Trigger pulls or releases a gun's trigger.
func (d *Device) Trigger(down bool) error {
	if down || d.shot == 0 {
		d.shot = evdev.BTN_LEFT
		if d.away && d.Miss.Button != 0 {
			d.shot = d.Miss.Button
		}
	}
	return d.Key(d.shot, down)
}

// Shoot aims, pulls and releases.
func (d *Device) Shoot(x, y float64) error {
	return errors.Join(d.Aim(x, y), d.Trigger(true), d.Trigger(false))
}
