package input

import (
	"time"

	"golang.org/x/sys/unix"
)

// Now reads the clock of Event.At, which is the one that the kernel stamps evdev records and GPIO edges with.
func Now() time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_MONOTONIC, &now) // this clock always exists
	return time.Duration(now.Nano())
}
