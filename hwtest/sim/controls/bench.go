package controls

import (
	"errors"
	"fmt"
	"strings"

	"github.com/holoplot/go-evdev"
)

// Bench works simulated devices by lines of text, each device known by its port:
//
//	plug PORT MODEL [PLAYER]
//	unplug PORT
//	press|release|tap PORT KEY_5
//	aim|shoot PORT X Y
type Bench struct {
	// Plug makes a model's nodes.
	Plug func(Model) (*Device, error)

	devices map[string]*Device
}

// Do carries out one line.
func (b *Bench) Do(line string) error {
	words := strings.Fields(line)
	if len(words) < 2 {
		return fmt.Errorf("%q needs a verb and a port", line)
	}
	verb, port, rest := words[0], words[1], strings.Join(words[2:], " ")
	d := b.devices[port]
	switch {
	case verb == "plug" && d == nil:
		return b.plug(port, rest)
	case verb == "plug":
		return fmt.Errorf("port %s is in use", port)
	case d == nil:
		return fmt.Errorf("nothing is plugged into port %s", port)
	}
	switch verb {
	case "unplug":
		delete(b.devices, port)
		return d.Unplug()
	case "press", "release", "tap":
		code, ok := evdev.KEYFromString[strings.ToUpper(rest)]
		if !ok {
			return fmt.Errorf("there is no key called %q", rest)
		}
		if verb == "tap" {
			return d.Tap(code)
		}
		return d.Key(code, verb == "press")
	case "aim", "shoot":
		var x, y float64
		if _, err := fmt.Sscan(rest, &x, &y); err != nil {
			return fmt.Errorf("%s needs X and Y: %w", verb, err)
		}
		if verb == "aim" {
			return d.Aim(x, y)
		}
		return d.Shoot(x, y)
	}
	return fmt.Errorf("there is no verb %q; use plug, unplug, press, release, tap, aim or shoot", verb)
}

func (b *Bench) plug(port, arguments string) error {
	name, player := "", 1
	if n, err := fmt.Sscan(arguments, &name, &player); n != len(strings.Fields(arguments)) {
		return errors.Join(errors.New("plug needs a model, and may have a player number"), err)
	}
	model, err := Lookup(name, "sim-"+port, player)
	if err != nil {
		return err
	}
	d, err := b.Plug(model)
	if err != nil {
		return err
	}
	if b.devices == nil {
		b.devices = map[string]*Device{}
	}
	b.devices[port] = d
	return nil
}

// Close unplugs everything.
func (b *Bench) Close() error {
	var err error
	for _, d := range b.devices {
		err = errors.Join(err, d.Unplug())
	}
	clear(b.devices)
	return err
}
