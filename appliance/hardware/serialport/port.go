// Package serialport opens serial ports so that no call waits longer than its
// caller allows, and no child process inherits one.
package serialport

import (
	"errors"
	"fmt"
	"os"
	"syscall"
	"time"

	"go.bug.st/serial"
	"golang.org/x/sys/unix"
)

// The ways in which an open port fails.
var (
	ErrStalled = errors.New("it has stopped taking data")
	ErrGone    = errors.New("it was unplugged")
)

// Opening an ATmega32U4, as in many guns and scoreboards, at this speed drops
// it into its bootloader.
const bootloaderBaud = 1200

// Port is an open 8N1 serial port, for one goroutine.
type Port struct {
	file     *os.File
	raw      syscall.RawConn
	incoming chan []byte
	closed   chan struct{}
}

// Open takes a port for this process alone. The kernel raises DTR and RTS as
// it opens; nothing here touches them, so a pty works too.
func Open(path string, baud int) (*Port, error) {
	if baud == bootloaderBaud {
		return nil, fmt.Errorf("%d baud would start the device's bootloader", baud)
	}
	file, err := os.OpenFile(path, os.O_RDWR|unix.O_NOCTTY|unix.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	p := &Port{file: file, incoming: make(chan []byte, 64), closed: make(chan struct{})}
	if err := p.configure(path, baud); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), file.Close())
	}
	go p.read()
	return p, nil
}

// configure has the serial library set the line up, which lasts as long as any
// descriptor is open. The library's own descriptor is closed again because its
// writes cannot time out, and because it would leak into the kiosk.
func (p *Port) configure(path string, baud int) (err error) {
	if p.raw, err = p.file.SyscallConn(); err != nil {
		return err
	}
	if err := p.control(func(fd int) error { return unix.Flock(fd, unix.LOCK_EX|unix.LOCK_NB) }); err != nil {
		return fmt.Errorf("something else is using it: %w", err)
	}
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	line, err := serial.Open(path, &serial.Mode{BaudRate: baud, DataBits: 8})
	if err != nil {
		return err
	}
	return line.Close()
}

func (p *Port) control(call func(fd int) error) (err error) {
	if closed := p.raw.Control(func(fd uintptr) { err = call(int(fd)) }); closed != nil {
		return closed
	}
	return err
}

func (p *Port) read() {
	defer close(p.incoming)
	var buffer [256]byte
	for {
		n, err := p.file.Read(buffer[:])
		if err != nil {
			return
		}
		select {
		case p.incoming <- append([]byte(nil), buffer[:n]...):
		case <-p.closed:
			return
		}
	}
}

// Incoming delivers what the device sends, and is closed when the device goes.
func (p *Port) Incoming() <-chan []byte { return p.incoming }

// Send writes data, in one write if the port has room, and waits for it to
// leave the kernel. After ErrStalled, sending the rest carries on.
func (p *Port) Send(data []byte, patience time.Duration) (rest []byte, err error) {
	deadline := time.Now().Add(patience)
	for {
		// Taken first, so that a process that was itself held up tries once more.
		expired := time.Now().After(deadline)
		var queued int
		err := p.control(func(fd int) (err error) {
			if len(data) > 0 {
				n, err := unix.Write(fd, data)
				if err != nil {
					return err
				}
				data = data[n:]
			}
			queued, err = unix.IoctlGetInt(fd, unix.TIOCOUTQ)
			return err
		})
		switch {
		case err != nil && !errors.Is(err, unix.EAGAIN) && !errors.Is(err, unix.EINTR):
			return data, fmt.Errorf("%w (%w)", ErrGone, err)
		case err == nil && len(data) == 0 && queued == 0:
			return nil, nil
		case expired:
			return data, ErrStalled
		}
		time.Sleep(time.Millisecond)
	}
}

// Close discards whatever a stalled device has not taken, which the kernel
// would otherwise wait for and deliver late.
func (p *Port) Close() error {
	close(p.closed)
	_ = p.control(func(fd int) error { // fails if the device has gone, and its queue with it
		if queued, err := unix.IoctlGetInt(fd, unix.TIOCOUTQ); err != nil || queued == 0 {
			return err
		}
		return unix.IoctlSetInt(fd, unix.TCFLSH, unix.TCOFLUSH)
	})
	return p.file.Close()
}
