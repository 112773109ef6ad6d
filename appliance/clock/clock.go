// Package clock tells the date on a machine that may not know it. A Raspberry
// Pi has no battery, and starts each day in the past.
package clock

import (
	"errors"
	"log/slog"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// earliest is before any release, so a clock that reads less has never been set.
var earliest = time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)

// Machine is the hardware's clocks.
type Machine interface {
	Now() time.Time
	// Battery reads the clock that runs while the power is off.
	Battery() (time.Time, error)
	// Set sets the running clock and, with battery, that one too.
	Set(to time.Time, battery bool) error
}

// Clock never runs backwards unless it is set. It belongs to one goroutine.
type Clock struct {
	// machine is nil on a desktop, whose own clock is believed and never set.
	machine Machine
	// floor is the latest time that was known before this boot.
	floor   time.Time
	trusted bool
}

// Desktop gives the computer's own clock.
func Desktop() *Clock { return &Clock{trusted: true} }

// drift is how far the battery clock may fall behind the running one while the cabinet is on.
const drift = time.Minute

// Start gives a cabinet's clock.
func Start(machine Machine) *Clock {
	c := &Clock{machine: machine}
	c.NotBefore(earliest)
	c.Look()
	return c
}

// NotBefore gives the last time known. A clock that is behind it goes on from there, and is not believed.
func (c *Clock) NotBefore(known time.Time) {
	if c.machine == nil || known.Before(c.floor) {
		return
	}
	if now := c.machine.Now(); now.Before(known) {
		c.trusted = c.trusted && known.Sub(now) < drift
		c.move(known)
	}
	c.floor = known
}

// Look takes the time from a battery clock, whose driver may load well after the cabinet starts.
func (c *Clock) Look() {
	if c.trusted {
		return
	}
	if at, err := c.machine.Battery(); err == nil && c.floor.Sub(at) < drift {
		c.trusted = true
		if at.Before(c.floor) {
			at = c.floor
		}
		c.move(at)
	}
}

func (c *Clock) move(to time.Time) {
	if err := c.machine.Set(to, false); err != nil {
		slog.Warn("the clock cannot be set", "error", err)
		c.trusted = false
	}
}

// Now gives the time, and whether it can be believed.
func (c *Clock) Now() (time.Time, bool) {
	if c.machine == nil {
		return time.Now(), true
	}
	return c.machine.Now(), c.trusted
}

// Settable reports whether this is a cabinet's clock.
func (c *Clock) Settable() bool { return c.machine != nil }

// HasBattery reports whether the time will outlast the wall switch.
func (c *Clock) HasBattery() bool {
	if c.machine == nil {
		return true
	}
	_, err := c.machine.Battery()
	return !errors.Is(err, os.ErrNotExist)
}

// Set takes the operator's word.
func (c *Clock) Set(to time.Time) error {
	if to.Before(earliest) {
		return errors.New("that date is in the past")
	}
	err := c.machine.Set(to, c.HasBattery())
	c.trusted = c.trusted || err == nil
	return err
}

// Linux is the running kernel's clocks. A battery clock keeps UTC.
type Linux struct{}

// Now implements Machine.
func (Linux) Now() time.Time { return time.Now() }

func withRTC(use func(fd int) error) error {
	f, err := os.Open("/dev/rtc0")
	if err != nil {
		return err
	}
	return errors.Join(use(int(f.Fd())), f.Close())
}

// Battery implements Machine.
func (Linux) Battery() (at time.Time, err error) {
	err = withRTC(func(fd int) error {
		t, err := unix.IoctlGetRTCTime(fd)
		at = time.Date(int(t.Year)+1900, time.Month(t.Mon+1), int(t.Mday), int(t.Hour), int(t.Min), int(t.Sec), 0, time.UTC)
		return err
	})
	return at, err
}

// Set implements Machine.
func (Linux) Set(to time.Time, battery bool) error {
	err := unix.Settimeofday(new(unix.NsecToTimeval(to.UnixNano())))
	if err != nil || !battery {
		return err
	}
	to = to.UTC()
	return withRTC(func(fd int) error {
		return unix.IoctlSetRTCTime(fd, &unix.RTCTime{
			Year: int32(to.Year() - 1900), Mon: int32(to.Month() - 1), Mday: int32(to.Day()), Wday: int32(to.Weekday()),
			Hour: int32(to.Hour()), Min: int32(to.Minute()), Sec: int32(to.Second()),
		})
	})
}
