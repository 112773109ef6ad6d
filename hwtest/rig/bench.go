package rig

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"go.bug.st/serial"

	"upright/hwtest/agent"
	"upright/hwtest/sim/card"
	"upright/image/host"
)

// drain is how long a board stays off, for its power supply to empty.
const drain = 2 * time.Second

// bench is a real board. All that it has is a serial console and a power command, so the agent does the rest.
type bench struct {
	ctx context.Context
	Config
	line serial.Port
}

func (b *bench) power(state string) error {
	// The board must be switched off even when the run was interrupted.
	return host.Run(host.Command(context.WithoutCancel(b.ctx), "sh", "-c", b.Power+` "$@"`, "power", state))
}

func (b *bench) on(map[Port]Plugged) (_ io.ReadWriteCloser, err error) {
	if b.line == nil {
		if _, err := b.off(); err != nil { // It may have been left on.
			return nil, err
		}
	}
	if b.line, err = serial.Open(b.Serial, &serial.Mode{BaudRate: 115200}); err != nil {
		b.line = nil
		return nil, fmt.Errorf("%s: %w", b.Serial, err)
	}
	if err := errors.Join(b.line.ResetInputBuffer(), b.power("on")); err != nil {
		return nil, errors.Join(err, b.line.Close())
	}
	return b.line, nil
}

func (b *bench) booted(c *console, plugged map[Port]Plugged) (err error) {
	for _, port := range slices.Sorted(maps.Keys(plugged)) {
		_, failure := c.askNow(agent.Request{Port: int(port), Plug: string(plugged[port].Device)})
		err = errors.Join(err, failure)
	}
	return err
}

func (b *bench) off() (card.Loss, error) {
	err := b.power("off")
	if time.Sleep(drain); b.line != nil {
		err = errors.Join(err, b.line.Close())
	}
	return card.Loss{}, err
}

func (b *bench) close() error { return nil }

func (b *bench) tell(c *console, r agent.Request) error {
	_, err := c.ask(r)
	return err
}

func (b *bench) plug(c *console, port Port, p Plugged) error {
	return b.tell(c, agent.Request{Port: int(port), Plug: string(p.Device)})
}

func (b *bench) unplug(c *console, port Port) error {
	return b.tell(c, agent.Request{Port: int(port), Unplug: true})
}

func (b *bench) tap(c *console, port Port, name string, hold time.Duration) error {
	return b.tell(c, agent.Request{Port: int(port), Tap: name, Hold: hold})
}

func (b *bench) aim(c *console, port Port, x, y float64) error {
	return b.tell(c, agent.Request{Port: int(port), Aim: &[2]float64{x, y}})
}

func (b *bench) wire(c *console, port Port) ([]byte, error) {
	return c.ask(agent.Request{Port: int(port), Wire: true})
}

func (b *bench) picture(c *console, width int) ([]byte, error) {
	return c.ask(agent.Request{Picture: width})
}
