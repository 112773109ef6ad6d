package core

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"upright/appliance/bus"
	"upright/bezel"
)

// How long a kiosk may be silent: before its first word, after that, and once told to stop.
const (
	startPatience = 30 * time.Second
	patience      = 2 * time.Second
	stopPatience  = 4 * time.Second
)

// maxStillbirths is how many kiosks in a row may die unseen before a desktop run gives up.
const maxStillbirths = 3

// kiosk is one kiosk process and the link to it.
type kiosk struct {
	process *exec.Cmd
	conn    *net.UnixConn
	orders  *outbox[bus.Order]
	// reports closes when the link does, or when the kiosk sends nonsense.
	reports chan bus.Report
	// silences counts the checks in a row that have heard nothing. A count,
	// unlike a time, does not blame the kiosk when the whole machine stalls.
	silences            int
	spoke, shown, drawn bool
	ranGame             bool
	// editor is nil unless it has been asked to show that.
	editor *editor
	// told is what it has been sent of the things that change.
	told bus.Order
}

func spawn(process *exec.Cmd) (*kiosk, error) {
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	ours, theirs := os.NewFile(uintptr(pair[0]), "kiosk"), os.NewFile(uintptr(pair[1]), "core")
	defer ours.Close()
	defer theirs.Close()
	conn, err := net.FileConn(ours)
	if err != nil {
		return nil, err
	}
	// Standard output is the bus, which a library's chatter must not reach.
	process.ExtraFiles, process.Stdout, process.Stderr = []*os.File{theirs}, os.Stderr, os.Stderr
	if process.SysProcAttr == nil {
		process.SysProcAttr = &syscall.SysProcAttr{}
	}
	process.SysProcAttr.Pdeathsig = syscall.SIGKILL
	if err := process.Start(); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	k := &kiosk{
		process: process, conn: conn.(*net.UnixConn), orders: newOutbox[bus.Order](conn),
		reports: make(chan bus.Report, 64),
	}
	go func() {
		defer close(k.reports)
		for reader := bus.NewReader(conn); ; {
			report, err := bus.Receive[bus.Report](reader)
			if err != nil {
				return
			}
			k.reports <- report
		}
	}()
	return k, nil
}

// kill does not wait for the process, which a stuck driver can hold on to.
func (k *kiosk) kill() {
	_ = k.process.Process.Kill() // it may be gone already
	_ = k.conn.Close()
	go func() {
		k.orders.close()
		for range k.reports { //nolint:revive // frees the reader
		}
		_ = k.process.Wait() // how it ended is no news
	}()
}

func (c *core) order(o bus.Order) {
	if c.kiosk != nil {
		c.kiosk.orders.Add(o)
	}
}

func (c *core) startKiosk() {
	var err error
	if c.kiosk, err = spawn(c.Kiosk()); err != nil {
		c.kioskCannotRun(fmt.Errorf("starting the kiosk: %w", err))
		return
	}
	c.order(bus.Order{Hello: &bus.Hello{
		Settings: c.settings, Data: c.Data, Headless: c.script != nil, Seed: c.Seed, Solo: c.Solo != nil,
	}})
	var first bus.Order
	switch {
	case c.Solo == nil:
		c.readGames()
		first.Games, first.Notice = c.offered(), c.notice
	case c.Solo.Fault != nil:
		first.Notice = &bus.Notice{Heading: "THIS GAME CANNOT START", Detail: c.Solo.Fault.Error()}
	default:
		first = c.begin(c.priced(c.Solo.Game, c.settings.Games.ByID()[c.Solo.Game.ID]))
	}
	c.notice, first.Begin = nil, true
	c.step(first, bus.Step{})
}

// restartKiosk returns the credit for any game that it cuts short.
func (c *core) restartKiosk() {
	c.stopKiosk()
	if c.dropKiosk(); c.play.game.ID != "" {
		c.endPlay()
		c.refund()
	}
	c.startKiosk()
}

// stopKiosk lets the game save, and passes on what it says meanwhile.
func (c *core) stopKiosk() {
	k := c.kiosk
	if k == nil {
		return
	}
	defer k.kill()
	c.kiosk = nil
	_ = k.conn.SetDeadline(time.Now().Add(c.settings.Deadline(stopPatience))) // a closed link ends the loop too
	k.orders.close()
	_ = k.conn.CloseWrite()
	for report := range k.reports {
		if report.Event != nil {
			c.relay(*report.Event)
		}
	}
}

func (c *core) watchKiosk() {
	k := c.kiosk
	if k == nil {
		c.startKiosk()
		return
	}
	allowed := patience
	if !k.spoke {
		allowed = startPatience
	}
	if k.silences++; time.Duration(k.silences)*bus.HeartbeatPeriod > c.settings.Deadline(allowed) {
		c.kioskFailed("stopped answering")
	}
}

// kioskFailed gives the player's credit back and brings the menu up again.
func (c *core) kioskFailed(how string) {
	shown := c.kiosk.shown
	if !shown && c.play.game.ID == "" {
		c.kioskCannotRun(fmt.Errorf("the kiosk %s before it showed anything", how))
		return
	}
	if c.dropKiosk(); c.script != nil {
		c.script.work = nil // the rest of the command was for the game that has gone
	}
	if c.play.game.ID != "" {
		c.notice = c.gameLeft(fmt.Errorf("the game %s", how))
	} else {
		c.fault(fmt.Errorf("the menu %s", how))
	}
	if c.Solo != nil {
		c.end(nil)
	} else {
		c.startKiosk()
	}
}

// kioskCannotRun leaves the next try to watchKiosk. A cabinet's screen may only be late.
func (c *core) kioskCannotRun(why error) {
	c.dropKiosk()
	if c.stillbirths++; c.stillbirths == 1 && c.Cabinet {
		c.fault(why)
	}
	if !c.Cabinet && (c.Solo != nil || c.stillbirths >= maxStillbirths) {
		c.end(why)
	}
}

func (c *core) dropKiosk() {
	if c.kiosk != nil {
		c.kiosk.kill()
		c.kiosk = nil
	}
	c.machine.Board.ShowDigits(bezel.Dark())
	if c.script != nil {
		c.script.steps, c.till.held = 0, [2]bool{}
	}
}
