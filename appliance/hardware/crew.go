package hardware

import (
	"context"
	"sync"
	"time"

	"upright/appliance/hardware/serialport"
	"upright/appliance/settings"
	"upright/guns/feedback"
	"upright/input"
	"upright/input/coins"
)

const (
	retryEvery = 500 * time.Millisecond
	// A serial device that takes nothing for this long has stalled.
	stallPatience = 500 * time.Millisecond
)

// crew is what the devices' goroutines share.
type crew struct {
	sync.WaitGroup
	ctx      context.Context // done once the board is closing
	settings settings.Settings
	faults   *faults
}

// patience stretches a wait for a slow machine. A wire is no faster on a quick one.
func (c *crew) patience(d time.Duration) time.Duration { return max(d, c.settings.Deadline(d)) }

// keepOpen runs a session on a serial port, and again each time that it fails,
// with a fault raised in between. A session ends with nil once ctx is done.
// There is one attempt even then, so that last words reach the device.
func (c *crew) keepOpen(ctx context.Context, path string, baud int, fault func(error) Fault, session func(*serialport.Port) error) {
	for {
		lastAttempt := ctx.Err() != nil
		port, err := serialport.Open(path, baud)
		if err == nil {
			err = session(port)
			lastAttempt = ctx.Err() != nil
			_ = port.Close() // the session's error says more
		}
		if err != nil {
			c.faults.raise(fault(err))
		}
		if lastAttempt {
			return
		}
		pause(ctx, nil, now()+retryEvery)
	}
}

// bell wakes one goroutine. Rings that it has not yet heard count as one.
type bell chan struct{}

func newBell() bell { return make(bell, 1) }

func (b bell) ring() {
	select {
	case b <- struct{}{}:
	default:
	}
}

// pause waits for the end of ctx, a bell or a time.
func pause(ctx context.Context, wake bell, due time.Duration) {
	select {
	case <-ctx.Done():
	case <-wake:
	case <-alarm(due):
	}
}

func alarm(due time.Duration) <-chan time.Time {
	if due >= min(coins.Never, feedback.Never) {
		return nil
	}
	return time.After(due - now())
}

// now reads the clock that the kernel stamps input events with.
func now() time.Duration { return input.Now() }

func ms(n int) time.Duration { return time.Duration(n) * time.Millisecond }
