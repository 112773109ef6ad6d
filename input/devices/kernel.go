package devices

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/holoplot/go-evdev"
	"golang.org/x/sys/unix"

	"upright/input/node"
)

// Conn is an open node. Reading it gives evdev records, and closing it ends a read.
type Conn interface {
	io.ReadCloser
	// State gives the keys that are held, and each axis's range and value.
	State() (node.State, error)
}

// kernelConn reads through a descriptor of its own, because go-evdev cannot
// choose the clock and allocates on every read.
type kernelConn struct{ *os.File }

const (
	ioctlGrab     = 0x40044590 // EVIOCGRAB
	ioctlSetClock = 0x400445a0 // EVIOCSCLOCKID
)

func openKernel(path string, grab bool) (Conn, error) {
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if errors.Is(err, fs.ErrPermission) {
		return nil, fmt.Errorf("no permission to read %s; add this user to the input group", path)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open %s: %w", path, err)
	}
	err = unix.IoctlSetPointerInt(fd, ioctlSetClock, unix.CLOCK_MONOTONIC)
	if err == nil && grab {
		err = unix.IoctlSetInt(fd, ioctlGrab, 1)
	}
	if err == nil {
		return kernelConn{os.NewFile(uintptr(fd), path)}, nil
	}
	unix.Close(fd)
	if errors.Is(err, unix.EBUSY) {
		return nil, fmt.Errorf("another program has taken %s", path)
	}
	return nil, fmt.Errorf("cannot set up %s: %w", path, err)
}

// State asks through a second descriptor. Asking through the reading one
// would discard its queued key events, and a coin might be among them.
func (c kernelConn) State() (node.State, error) {
	var state node.State
	d, err := evdev.OpenWithFlags(c.Name(), os.O_RDONLY)
	if err != nil {
		return state, err
	}
	defer d.Close()
	keys, err := d.State(evdev.EV_KEY)
	if err != nil {
		return state, err
	}
	for code, down := range keys {
		if down {
			state.Held = append(state.Held, code)
		}
	}
	slices.Sort(state.Held)
	state.Absolute, err = d.AbsInfos()
	return state, err
}
