package rig

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"
	"time"

	"upright/hwtest/agent"
	"upright/hwtest/sim/card"
	"upright/image/host"
)

// leastCard is the size of QEMU's disk, which leaves the data room to grow.
const leastCard = 4 << 30

// emulator is QEMU. Its disk and its firmware's variables outlast each process, which is one spell of power.
type emulator struct {
	ctx context.Context
	Config
	// home holds the copy of the disk, and what else QEMU needs.
	home   string
	medium *os.File
	card   *card.Card
	random *rand.Rand

	cmd     *exec.Cmd
	monitor *monitor
	// ended closes once QEMU and its disk's server have.
	ended   chan struct{}
	failure error
	// backends counts the serial lines and sticks made so far. QEMU frees an unplugged one late, so each is new.
	backends int
}

func newEmulator(ctx context.Context, c Config) *emulator {
	return &emulator{ctx: ctx, Config: c, random: rand.New(rand.NewPCG(c.Seed, 0))}
}

// disk makes the card the first time.
func (e *emulator) disk() (_ *card.Card, err error) {
	if e.card != nil {
		return e.card, nil
	}
	if e.Write && e.Image.temporary {
		return nil, errors.New("a compressed image cannot keep changes; unpack it with xz -dk first")
	}
	if err := host.Check(e.needs()...); err != nil {
		return nil, err
	}
	if e.home, err = os.MkdirTemp("", "upright-rig-"); err != nil {
		return nil, err
	}
	file := e.Image.file
	if !e.Write {
		file = filepath.Join(e.home, "card.img")
		err = host.Run(host.Command(e.ctx, "cp", "--sparse=always", "--no-preserve=mode", e.Image.file, file))
	}
	if err := errors.Join(err, e.fetchFirmware()); err != nil {
		return nil, err
	}
	if e.medium, err = os.OpenFile(file, os.O_RDWR, 0); err != nil {
		return nil, err
	}
	size, err := e.medium.Seek(0, io.SeekEnd)
	e.card = card.New(e.medium)
	return e.card, errors.Join(err, e.medium.Truncate(max(size, leastCard)))
}

// connect gives one end of a socket, and has QEMU inherit the other.
func connect(cmd *exec.Cmd) (net.Conn, error) {
	pair, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	ours := os.NewFile(uintptr(pair[0]), "qemu")
	defer ours.Close()
	cmd.ExtraFiles = append(cmd.ExtraFiles, os.NewFile(uintptr(pair[1]), "rig"))
	return net.FileConn(ours)
}

func (e *emulator) on(plugged map[Port]Plugged) (io.ReadWriteCloser, error) {
	if _, err := e.disk(); err != nil {
		return nil, err
	}
	program, args, err := e.command()
	if err != nil {
		return nil, err
	}
	cmd := host.Command(e.ctx, program, args...)
	var complaints bytes.Buffer
	cmd.Stderr, cmd.SysProcAttr = &complaints, &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	control, badControl := connect(cmd)
	disk, badDisk := connect(cmd)
	line, badLine := connect(cmd)
	if err = errors.Join(badControl, badDisk, badLine); err == nil {
		err = cmd.Start()
	}
	for _, theirs := range cmd.ExtraFiles {
		theirs.Close()
	}
	if err != nil {
		return nil, err
	}
	e.cmd, e.ended = cmd, make(chan struct{})
	go func() {
		defer close(e.ended)
		_ = e.card.Serve(disk) // It ends when QEMU does.
		_ = errors.Join(disk.Close(), control.Close())
		if err := cmd.Wait(); cmd.ProcessState.ExitCode() > 0 && e.ctx.Err() == nil {
			e.failure = fmt.Errorf("QEMU: %w\n%s", err, host.LastLines(complaints.String()))
		}
	}()
	if err := e.release(control, plugged); err != nil {
		_, _ = e.off() // The first error is the cause.
		return nil, errors.Join(err, e.failure, line.Close())
	}
	return line, nil
}

// release plugs in the devices and lets the processor run.
func (e *emulator) release(control net.Conn, plugged map[Port]Plugged) (err error) {
	if e.monitor, err = newMonitor(control); err != nil {
		return err
	}
	for _, port := range slices.Sorted(maps.Keys(plugged)) {
		if err := e.plug(nil, port, plugged[port]); err != nil {
			return err
		}
	}
	return e.monitor.do("cont", arguments{})
}

func (e *emulator) booted(*console, map[Port]Plugged) error { return nil }

func (e *emulator) off() (card.Loss, error) {
	_ = e.cmd.Process.Kill() // It may have ended already.
	<-e.ended
	return e.card.Cut(e.random)
}

func (e *emulator) close() error {
	if e.medium != nil {
		e.medium.Close()
	}
	return errors.Join(e.failure, os.RemoveAll(e.home))
}

// head is the screen through which QEMU routes the port's pointer.
func (p Port) head() int { return int(p) - 1 }

func (e *emulator) plug(_ *console, port Port, p Plugged) (err error) {
	e.backends++
	backend := fmt.Sprint("backend", e.backends)
	args := arguments{"id": port.id(), "bus": "usb.0", "port": strconv.Itoa(int(port))}
	switch p.Device {
	case Keyboard:
		args["driver"] = "usb-kbd"
	case Tablet:
		args["driver"] = "usb-tablet"
		if !e.Window {
			args["display"], args["head"] = screenID, port.head()
		}
	case Speaker:
		args["driver"], args["audiodev"] = "usb-audio", soundID
	case Scoreboard:
		args["driver"], args["chardev"] = "usb-serial", backend
		err = e.monitor.do("chardev-add", arguments{"id": backend, "backend": arguments{"type": "file", "data": arguments{"out": e.wireFile(port)}}})
	case Stick:
		args["driver"], args["drive"], args["removable"] = "usb-storage", backend, true
		err = e.monitor.do("blockdev-add", arguments{"node-name": backend, "driver": "file", "filename": p.File, "locking": "off"})
	}
	if err != nil {
		return err
	}
	return e.monitor.do("device_add", args)
}

func (e *emulator) unplug(_ *console, port Port) error {
	return e.monitor.do("device_del", arguments{"id": port.id()})
}

func (e *emulator) wireFile(port Port) string { return filepath.Join(e.Dir, port.id()+".serial") }

func (e *emulator) wire(_ *console, port Port) ([]byte, error) { return os.ReadFile(e.wireFile(port)) }

func (e *emulator) tap(_ *console, port Port, name string, hold time.Duration) error {
	set := func(down bool) error {
		if name == agent.Trigger {
			return e.point(port, event("btn", arguments{"down": down, "button": "left"}))
		}
		key := event("key", arguments{"down": down, "key": arguments{"type": "qcode", "data": name}})
		return e.monitor.do("input-send-event", arguments{"events": []arguments{key}})
	}
	if err := set(true); err != nil {
		return err
	}
	time.Sleep(hold)
	return set(false)
}

func (e *emulator) aim(_ *console, port Port, x, y float64) error {
	axis := func(name string, at float64) arguments {
		return event("abs", arguments{"axis": name, "value": math.Round(at * math.MaxInt16)})
	}
	return e.point(port, axis("x", x), axis("y", y))
}

func (e *emulator) point(port Port, events ...arguments) error {
	return e.monitor.do("input-send-event", arguments{"device": screenID, "head": port.head(), "events": events})
}

func event(kind string, data arguments) arguments { return arguments{"type": kind, "data": data} }

func (e *emulator) picture(*console, int) ([]byte, error) {
	file := filepath.Join(e.home, "screen.png")
	if err := e.monitor.do("screendump", arguments{"filename": file, "format": "png", "device": screenID}); err != nil {
		return nil, err
	}
	return os.ReadFile(file)
}
