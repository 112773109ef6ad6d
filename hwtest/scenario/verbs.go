package scenario

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"upright/hwtest/rig"
)

// hold is how long a key or trigger stays down, and then up: well inside a
// coin switch's window, even if a busy emulator notices one edge late.
const hold = 200 * time.Millisecond

// session is one script's machine.
type session struct {
	ctx     context.Context
	config  rig.Config
	machine *rig.Machine
	console *os.File
	// seen is how much of the console earlier checks have passed over.
	seen int
}

type verb struct {
	// usage gives the arguments. Those in brackets are optional.
	usage string
	// beforeBoot verbs need no running machine.
	beforeBoot bool
	// A verb either acts, or gives a check to wait for.
	act   func(args []string) error
	check func(args []string) (check, error)
}

func (s *session) verbs() map[string]func(*testscript.TestScript, bool, []string) {
	commands := map[string]func(*testscript.TestScript, bool, []string){}
	for name, v := range map[string]verb{
		"aim":        {usage: "X Y [PORT]", act: s.aim},
		"boot":       {beforeBoot: true, act: s.boot},
		"expect":     {usage: "PATTERN", check: s.logged},
		"fire":       {usage: "[PORT]", act: s.fire},
		"frames":     {usage: "COUNT", check: s.draws},
		"key":        {usage: "NAME", act: s.key},
		"plug":       {usage: "DEVICE PORT", beforeBoot: true, act: s.plug},
		"reboot":     {act: s.reboot},
		"scoreboard": {usage: "FIELD DIGITS [PORT]", check: s.shows},
		"screenshot": {usage: "NAME", act: s.screenshot},
		"setting":    {usage: "UPRIGHT_KEY=VALUE", beforeBoot: true, act: s.setting},
		"sleep":      {usage: "DURATION", act: s.sleep},
		"unplug":     {usage: "PORT", act: s.unplug},
	} {
		commands[name] = func(ts *testscript.TestScript, negated bool, args []string) {
			if err := s.perform(v, negated, args); err != nil {
				ts.Fatalf("%s: %v", name, err)
			}
		}
	}
	return commands
}

func (s *session) perform(v verb, negated bool, args []string) (err error) {
	limit := patience
	if negated {
		limit = vigil
	}
	if v.check != nil && len(args) >= 2 && args[0] == "-within" {
		if limit, err = time.ParseDuration(args[1]); err != nil {
			return err
		}
		args = args[2:]
	}
	most := len(strings.Fields(v.usage))
	switch {
	case len(args) > most || len(args) < most-strings.Count(v.usage, "["):
		return fmt.Errorf("the arguments are [%s]", v.usage)
	case v.act != nil && negated:
		return errors.New("only a check can be negated")
	case s.machine == nil && !v.beforeBoot:
		return errors.New("the machine is off; boot comes first")
	case v.act != nil:
		return v.act(args)
	}
	c, err := v.check(args)
	if err != nil {
		return err
	}
	return await(c, negated, limit, s.pause)
}

func (s *session) setting(args []string) error {
	if s.machine != nil {
		return errors.New("settings come before boot")
	}
	s.config.Settings = append(s.config.Settings, args[0])
	return nil
}

func (s *session) boot([]string) (err error) {
	if s.machine != nil {
		return errors.New("the machine is on already")
	}
	if s.console, err = os.Create(filepath.Join(s.config.Dir, "console.log")); err != nil {
		return err
	}
	s.config.Console = s.console
	s.machine, err = rig.Start(s.ctx, s.config)
	return err
}

func (s *session) reboot([]string) error {
	if err := s.machine.Reset(); err != nil {
		return err
	}
	info, err := s.console.Stat()
	if err == nil {
		s.seen = int(info.Size())
	}
	return err
}

func (s *session) plug(args []string) error {
	device, badDevice := rig.ParseDevice(args[0])
	port, badPort := rig.ParsePort(args[1])
	if err := errors.Join(badDevice, badPort); err != nil {
		return err
	}
	if s.machine != nil {
		return s.machine.Plug(port, device)
	}
	if other, taken := s.config.Devices[port]; taken {
		return fmt.Errorf("port %d is for a %s already", port, other)
	}
	s.config.Devices[port] = device
	return nil
}

func (s *session) unplug(args []string) error {
	port, err := rig.ParsePort(args[0])
	if err != nil {
		return err
	}
	return s.machine.Unplug(port)
}

// find gives the port that is named, or else the only one that holds such a device.
func (s *session) find(device rig.Device, named []string) (rig.Port, error) {
	ports := s.machine.Holding(device)
	if len(named) == 0 {
		if len(ports) != 1 {
			return 0, fmt.Errorf("%d ports hold a %s, not one", len(ports), device)
		}
		return ports[0], nil
	}
	port, err := rig.ParsePort(named[0])
	if err == nil && !slices.Contains(ports, port) {
		err = fmt.Errorf("port %d holds no %s", port, device)
	}
	return port, err
}

func (s *session) key(args []string) error {
	if _, err := s.find(rig.Keyboard, nil); err != nil {
		return err
	}
	return s.tap(func(down bool) error { return s.machine.Key(args[0], down) })
}

func (s *session) fire(args []string) error {
	port, err := s.find(rig.Tablet, args)
	if err != nil {
		return err
	}
	return s.tap(func(down bool) error { return s.machine.Trigger(port, down) })
}

func (s *session) tap(set func(down bool) error) error {
	for _, down := range []bool{true, false} {
		if err := errors.Join(set(down), s.pause(hold)); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) aim(args []string) error {
	var at [2]float64
	for i, text := range args[:2] {
		var err error
		if at[i], err = strconv.ParseFloat(text, 64); err != nil || at[i] < 0 || at[i] > 1 {
			return fmt.Errorf("%s is not a fraction of the screen, from 0 to 1", text)
		}
	}
	port, err := s.find(rig.Tablet, args[2:])
	if err != nil {
		return err
	}
	return errors.Join(s.machine.Aim(port, at[0], at[1]), s.pause(hold))
}

func (s *session) screenshot(args []string) error {
	if filepath.Base(args[0]) != args[0] {
		return fmt.Errorf("%s is a path, not a name", args[0])
	}
	return s.machine.Screenshot(filepath.Join(s.config.Dir, args[0]+".png"))
}

func (s *session) sleep(args []string) error {
	d, err := time.ParseDuration(args[0])
	if err != nil {
		return err
	}
	return s.pause(d)
}

func (s *session) pause(d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-s.machine.Ended():
		return errors.Join(errors.New("the machine stopped"), s.machine.Wait())
	}
}

func (s *session) finish(failed bool) {
	if s.machine != nil {
		if failed {
			_ = s.screenshot([]string{"failure"}) // The failure may be that QEMU has gone.
		}
		s.machine.Close()
	}
	if s.console != nil {
		s.console.Close()
	}
}
