// Package rig runs a cabinet's image in QEMU and works it from outside, as
// hands would: USB devices, the reset button, and a look at the screen.
package rig

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"syscall"

	"upright/image/host"
)

// Config describes a machine.
type Config struct {
	Image *Image
	// Settings are of the form UPRIGHT_KEY=value. Only a test image heeds them.
	Settings []string
	// Devices are in their ports at power-on.
	Devices map[Port]Device
	// Console receives the serial console.
	Console io.Writer
	// Dir receives what scoreboards are sent.
	Dir string
	// Window shows the screen, and gives the tablet and keyboard to the user.
	Window bool
	KVM    bool
	// Write lets the machine change the image. Otherwise its writes last until Close.
	Write bool
}

var settingForm = regexp.MustCompile(`^UPRIGHT_[A-Z0-9_]+=[ !#-~]*$`)

func (c Config) check() error {
	for _, setting := range c.Settings {
		if !settingForm.MatchString(setting) {
			return fmt.Errorf("%q cannot go to the machine: a setting is UPRIGHT_KEY=value, in ASCII with no double quote", setting)
		}
	}
	if c.Write && c.Image.temporary {
		return errors.New("a compressed image cannot keep changes; unpack it with xz -dk first")
	}
	return host.Check(needs...)
}

// Machine is a running QEMU.
type Machine struct {
	config  Config
	cmd     *exec.Cmd
	monitor *monitor
	plugged map[Port]Device
	// backends counts the serial back ends made so far.
	backends int
	ended    chan struct{}
	failure  error
}

// Start switches a machine on. It stops when ctx ends.
func Start(ctx context.Context, c Config) (*Machine, error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	m := &Machine{config: c, plugged: map[Port]Device{}, ended: make(chan struct{})}
	conn, err := m.launch(ctx)
	if err != nil {
		return nil, err
	}
	if err := m.powerOn(conn); err != nil {
		m.Close()
		return nil, errors.Join(err, m.failure)
	}
	return m, nil
}

func (m *Machine) launch(ctx context.Context) (net.Conn, error) {
	pair, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	ours, theirs := os.NewFile(uintptr(pair[0]), "qmp"), os.NewFile(uintptr(pair[1]), "qmp")
	defer ours.Close()
	defer theirs.Close()
	conn, err := net.FileConn(ours)
	if err != nil {
		return nil, err
	}
	var complaints bytes.Buffer
	m.cmd = host.Command(ctx, qemu, m.config.qemuArgs()...)
	m.cmd.ExtraFiles = []*os.File{theirs}
	m.cmd.Stdout, m.cmd.Stderr = m.config.Console, &complaints
	m.cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	if err := m.cmd.Start(); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	go func() {
		if err := m.cmd.Wait(); err != nil && ctx.Err() == nil {
			m.failure = fmt.Errorf("QEMU: %w\n%s", err, host.LastLines(complaints.String()))
		}
		conn.Close()
		close(m.ended)
	}()
	return conn, nil
}

func (m *Machine) powerOn(conn net.Conn) (err error) {
	if m.monitor, err = newMonitor(conn); err != nil {
		return err
	}
	for _, port := range slices.Sorted(maps.Keys(m.config.Devices)) {
		if err := m.Plug(port, m.config.Devices[port]); err != nil {
			return err
		}
	}
	return m.monitor.do("cont", arguments{})
}

// Reset presses the reset button. The disk and the devices stay.
func (m *Machine) Reset() error { return m.monitor.do("system_reset", arguments{}) }

// Screenshot saves the screen as a PNG file.
func (m *Machine) Screenshot(file string) error {
	file, err := filepath.Abs(file)
	if err != nil {
		return err
	}
	return m.monitor.do("screendump", arguments{"filename": file, "format": "png", "device": screenID})
}

// Ended is closed once the machine has stopped.
func (m *Machine) Ended() <-chan struct{} { return m.ended }

// Wait waits for the machine to stop, and tells if QEMU failed.
func (m *Machine) Wait() error {
	<-m.ended
	return m.failure
}

// Close switches the machine off.
func (m *Machine) Close() {
	_ = m.cmd.Process.Signal(syscall.SIGTERM) // It may have ended already.
	<-m.ended
}
