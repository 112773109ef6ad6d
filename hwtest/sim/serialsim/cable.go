// Package serialsim simulates a cabinet's serial devices. Each speaks its wire
// protocol through a pty, and shares no code with the driver that it tests.
package serialsim

import (
	"errors"
	"fmt"
	"os"
	"sync"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
)

// Say hears, in words, what a device did. It must not call the device.
type Say func(words string)

var speeds = map[int]uint32{9600: unix.B9600, 19200: unix.B19200, 115200: unix.B115200}

// Cable is a device's pty. Its path is a link that, like a USB port's, goes
// when the device is unplugged and comes back the same.
type Cable struct {
	path    string
	baud    int
	say     Say
	receive func(data []byte) (reply []byte) // called with mu held

	mu          sync.Mutex // also guards the device's own state
	device, tty *os.File
	received    []byte
}

// A desktop run may last for days.
const mostKept = 1 << 20

func (c *Cable) connect(path string, baud int, say Say, receive func([]byte) []byte) error {
	c.path, c.baud, c.say, c.receive = path, baud, say, receive
	if say == nil {
		c.say = func(string) {}
	}
	return c.Plug()
}

func (c *Cable) sayf(format string, args ...any) { c.say(fmt.Sprintf(format, args...)) }

// Port is the path for the driver to open.
func (c *Cable) Port() string { return c.path }

// Plug connects the cable, if it is not connected.
func (c *Cable) Plug() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.device != nil {
		return nil
	}
	device, tty, err := openPty()
	if err != nil {
		return err
	}
	if err := os.Symlink(tty.Name(), c.path); err != nil {
		return errors.Join(err, device.Close(), tty.Close())
	}
	c.device, c.tty = device, tty
	go c.listen(device)
	return nil
}

func openPty() (device, tty *os.File, err error) {
	master, tty, err := pty.Open()
	if err != nil {
		return nil, nil, err
	}
	defer master.Close()
	// The library's file blocks, so closing it would not end a read or hang up.
	fd, err := unix.FcntlInt(master.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return nil, nil, errors.Join(err, tty.Close())
	}
	err = unix.SetNonblock(fd, true)
	device = os.NewFile(uintptr(fd), master.Name())
	// With echo on, the device would hear itself until a driver set the line up.
	quiet := unix.Termios{Cflag: unix.CS8 | unix.CREAD | unix.B38400}
	if err := errors.Join(err, unix.IoctlSetTermios(int(tty.Fd()), unix.TCSETS, &quiet)); err != nil {
		return nil, nil, errors.Join(err, device.Close(), tty.Close())
	}
	return device, tty, nil
}

// Unplug hangs up on the driver and removes the path.
func (c *Cable) Unplug() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.device == nil {
		return nil
	}
	err := errors.Join(os.Remove(c.path), c.device.Close(), c.tty.Close())
	c.device, c.tty = nil, nil
	return err
}

// Stall makes the port refuse the driver's writes, or take them again.
func (c *Cable) Stall(stalled bool) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.tty == nil {
		return errors.New("the cable is unplugged")
	}
	flow := unix.TCOON
	if stalled {
		flow = unix.TCOOFF
	}
	return unix.IoctlSetInt(int(c.tty.Fd()), unix.TCXONC, flow)
}

// Received gives the bytes that the device has heard, up to the last mebibyte.
func (c *Cable) Received() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return string(c.received)
}

func (c *Cable) listen(device *os.File) {
	buffer := make([]byte, 4096)
	for {
		n, err := device.Read(buffer)
		if err != nil {
			return
		}
		c.hear(device, buffer[:n])
	}
}

func (c *Cable) hear(device *os.File, data []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.device != device {
		return
	}
	line, err := unix.IoctlGetTermios(int(c.tty.Fd()), unix.TCGETS)
	if err != nil || line.Cflag&(unix.CBAUD|unix.CSIZE|unix.PARENB|unix.CSTOPB) != speeds[c.baud]|unix.CS8 {
		c.sayf("heard noise: the line is not at %d baud, 8N1", c.baud)
		return
	}
	c.received = append(c.received[max(0, len(c.received)-mostKept):], data...)
	c.send(c.receive(data))
}

// send drops what does not fit, as a device does when nobody reads.
func (c *Cable) send(data []byte) {
	if c.device == nil || len(data) == 0 {
		return
	}
	if raw, err := c.device.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { _, _ = unix.Write(int(fd), data) })
	}
}
