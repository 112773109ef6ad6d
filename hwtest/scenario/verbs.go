package scenario

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"upright/hwtest/rig"
)

// usualSettings suit an emulator. A script's own come later, and so beat them.
var usualSettings = []string{
	"UPRIGHT_DEADLINE_SCALE=20", "UPRIGHT_DISPLAY_WIDTH=640", "UPRIGHT_DISPLAY_HEIGHT=480",
	"UPRIGHT_SETUP_DONE=true", "UPRIGHT_ATTRACT_SECONDS=3600",
}

// session is one script's machine.
type session struct {
	ctx     context.Context
	config  rig.Config
	machine *rig.Machine
	// patience is how long a check waits.
	patience time.Duration
	// script is what is being run. Its MkAbs finds the script's own files.
	script  *testscript.TestScript
	console *os.File
	// seen is how much of the console earlier checks have passed over.
	seen int
	// expected are the patterns that have been found there.
	expected  []*regexp.Regexp
	inspected inspection
	// skipped is why the rig cannot go on, if it cannot.
	skipped error
}

type verb struct {
	// usage gives the arguments. Those in brackets are optional, and ... stands for any more.
	usage string
	// whileOff verbs need no running machine.
	whileOff bool
	// A verb either acts, or gives a check to wait for.
	act   func(args []string) error
	check func(args []string) (check, error)
}

func (s *session) verbs() map[string]func(*testscript.TestScript, bool, []string) {
	commands := map[string]func(*testscript.TestScript, bool, []string){}
	for name, v := range map[string]verb{
		"aim":        {usage: "X Y [PORT]", act: s.aim},
		"allow":      {usage: "PATTERN", whileOff: true, act: s.allow},
		"awkward":    {usage: "KIND FILE", whileOff: true, act: s.awkwardVideo},
		"boot":       {whileOff: true, act: s.boot},
		"choose":     {usage: "LABEL [...]", act: s.choose},
		"select":     {usage: "LABEL", act: s.selectRow},
		"cut":        {usage: "[PATTERN]", act: s.cut},
		"flash":      {whileOff: true, act: s.flash},
		"hears":      {usage: "HERTZ [...]", check: s.hears},
		"intact":     {act: s.intact},
		"makegame":   {usage: "DIR NAME", whileOff: true, act: s.makeGame},
		"makeranked": {usage: "DIR", whileOff: true, act: s.makeRanked},
		"makeupdate": {usage: "KIND DIR", act: s.makeUpdate},
		"disk":       {usage: "fails|works", whileOff: true, act: s.disk},
		"expect":     {usage: "PATTERN", check: s.logged},
		"fire":       {usage: "[PORT]", act: s.fire},
		"frames":     {usage: "COUNT", check: s.draws},
		"guest":      {usage: "PROGRAM [...]", act: s.guest},
		"key":        {usage: "NAME [...]", act: s.key},
		"plug":       {usage: "DEVICE PORT [FILE]", whileOff: true, act: s.plug},
		"reboot":     {act: s.reboot},
		"scoreboard": {usage: "FIELD DIGITS [PORT]", check: s.shows},
		"screen":     {usage: "on|off", whileOff: true, act: s.screen},
		"screenshot": {usage: "NAME", act: s.screenshot},
		"setting":    {usage: "UPRIGHT_KEY=VALUE", whileOff: true, act: s.setting},
		"sleep":      {usage: "DURATION", act: s.sleep},
		"stall":      {usage: "COUNT", whileOff: true, act: s.stall},
		"stick":      {usage: "FILE FORMAT FOLDER", whileOff: true, act: s.stick},
		"unplug":     {usage: "PORT", whileOff: true, act: s.unplug},
		"video":      {usage: "FILE [MEGABYTES]", whileOff: true, act: s.video},
	} {
		commands[name] = func(ts *testscript.TestScript, negated bool, args []string) {
			s.script = ts
			if err := s.perform(v, negated, args); err != nil {
				if errors.Is(err, errors.ErrUnsupported) {
					s.skipped = err
				}
				ts.Fatalf("%s: %v", name, err)
			}
		}
	}
	return commands
}

func (s *session) perform(v verb, negated bool, args []string) (err error) {
	limit := s.patience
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
	case len(args) > most && !strings.Contains(v.usage, "...") || len(args) < most-strings.Count(v.usage, "["):
		return fmt.Errorf("the arguments are [%s]", v.usage)
	case v.act != nil && negated:
		return errors.New("only a check can be negated")
	case !s.machine.IsOn() && !v.whileOff:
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

func (s *session) setting(args []string) error { return s.machine.Set(args[0]) }

func (s *session) plug(args []string) error {
	device, badDevice := rig.ParseDevice(args[0])
	port, badPort := rig.ParsePort(args[1])
	if err := errors.Join(badDevice, badPort); err != nil {
		return err
	}
	plugged := rig.Plugged{Device: device}
	if (device == rig.Stick) != (len(args) == 3) {
		return errors.New("a stick, and nothing else, takes the file of its disk image")
	} else if device == rig.Stick {
		plugged.File = s.script.MkAbs(args[2])
	}
	return s.machine.Plug(port, plugged)
}

func (s *session) unplug(args []string) error {
	port, err := rig.ParsePort(args[0])
	if err != nil {
		return err
	}
	return s.machine.Unplug(port)
}

// either reads one of two words, and reports whether it was the first.
func either(word, yes, no string) (bool, error) {
	if word != yes && word != no {
		return false, fmt.Errorf("%s is neither %s nor %s", word, yes, no)
	}
	return word == yes, nil
}

func (s *session) screen(args []string) error {
	connected, err := either(args[0], "on", "off")
	if err != nil {
		return err
	}
	return s.machine.Screen(connected)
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

func (s *session) key(names []string) error {
	port, err := s.find(rig.Keyboard, nil)
	for _, name := range names {
		if err == nil {
			err = errors.Join(s.machine.Key(port, name, rig.Hold), s.pause(rig.Hold))
		}
	}
	return err
}

func (s *session) fire(args []string) error {
	port, err := s.find(rig.Tablet, args)
	if err != nil {
		return err
	}
	return errors.Join(s.machine.Fire(port), s.pause(rig.Hold))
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
	return errors.Join(s.machine.Aim(port, at[0], at[1]), s.pause(rig.Hold))
}

// guest leaves what the program printed for testscript's stdout.
func (s *session) guest(command []string) error {
	output, err := s.machine.Run(nil, command...)
	_, _ = s.script.Stdout().Write(output) // It is a buffer.
	return err
}

func (s *session) screenshot(args []string) error {
	if filepath.Base(args[0]) != args[0] {
		return fmt.Errorf("%s is a path, not a name", args[0])
	}
	shot, err := s.machine.Screenshot()
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(s.config.Dir, args[0]+".png"), shot, 0o644)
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
	case <-s.ctx.Done():
		return s.ctx.Err()
	case <-s.machine.Ended():
		return errors.New("the machine stopped")
	}
}
