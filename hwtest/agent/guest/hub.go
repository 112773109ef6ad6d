package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/holoplot/go-evdev"
	"golang.org/x/sys/unix"

	"upright/hwtest/agent"
	"upright/hwtest/sim/controls"
	"upright/hwtest/sim/serialsim"
	"upright/hwtest/sim/uinput"
)

// hub stands in for USB ports, with uinput devices and ptys.
type hub map[int]device

type device struct {
	control *controls.Device
	board   *serialsim.Scoreboard
}

// qemuKeys are the keys that QEMU and evdev name differently.
var qemuKeys = map[string]string{
	"ret": "enter", "spc": "space", "ctrl": "leftctrl", "alt": "leftalt", "shift": "leftshift",
	"ctrl_r": "rightctrl", "alt_r": "rightalt", "shift_r": "rightshift",
}

func (h hub) do(r agent.Request) ([]byte, error) {
	d := h[r.Port]
	switch {
	case r.Plug != "":
		return nil, h.plug(r.Port, r.Plug)
	case r.Unplug && d.board != nil:
		delete(h, r.Port)
		return nil, d.board.Unplug()
	case r.Wire && d.board != nil:
		return []byte(d.board.Received()), nil
	case d.control == nil:
		return nil, fmt.Errorf("port %d holds no such device", r.Port)
	case r.Unplug:
		delete(h, r.Port)
		return nil, d.control.Unplug()
	case r.Aim != nil:
		return nil, d.control.Aim(r.Aim[0], r.Aim[1])
	}
	code, known := evdev.KEYFromString["KEY_"+strings.ToUpper(cmp.Or(qemuKeys[r.Tap], r.Tap))]
	if r.Tap == agent.Trigger {
		code = evdev.BTN_LEFT
	} else if !known {
		return nil, fmt.Errorf("there is no key %q", r.Tap)
	}
	err := d.control.Key(code, true)
	time.Sleep(r.Hold)
	return nil, errors.Join(err, d.control.Key(code, false))
}

func (h hub) plug(port int, name string) (err error) {
	var d device
	if name == "scoreboard" {
		d.board, err = plugScoreboard()
	} else if model, unknown := controls.Lookup(name, fmt.Sprint("usb-agent-", port), 1); unknown != nil {
		return unknown
	} else {
		d.control, err = uinput.Plug(model)
	}
	if err == nil {
		h[port] = d
	}
	return err
}

// plugScoreboard takes the name that a USB adapter would be given.
func plugScoreboard() (*serialsim.Scoreboard, error) {
	if os.Mkdir("/dev/pts", 0o755) == nil {
		if err := unix.Mount("devpts", "/dev/pts", "devpts", 0, ""); err != nil {
			return nil, err
		}
	}
	for n := 0; ; n++ {
		path := fmt.Sprint("/dev/ttyUSB", n)
		if _, err := os.Lstat(path); err != nil {
			return serialsim.NewScoreboard(path, nil)
		}
	}
}
