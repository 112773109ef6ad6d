package kiosk

import (
	"sync/atomic"
	"time"

	"upright/appliance/bus"
)

const (
	// grace is how far past its own deadline a thread may run. It covers a
	// script stuck where Lua cannot stop it, such as in a pattern match.
	grace = 2 * time.Second
	// startTime is how long opening a screen or a sound device may take.
	startTime = 30 * time.Second
)

// watch holds the time by which one thread must next be heard from.
type watch struct {
	scale func(time.Duration) time.Duration
	// due is measured from began. Zero means that the thread is waiting for work.
	due atomic.Int64
}

var began = time.Now()

func (w *watch) busy(d time.Duration) {
	w.due.Store(int64(time.Since(began) + max(0, d) + w.scale(grace)))
}

func (w *watch) idle() { w.due.Store(0) }

func (w *watch) overdue() bool {
	due := time.Duration(w.due.Load())
	return due != 0 && time.Since(began) > due
}

// beat tells the core that the kiosk is well for as long as both threads are.
func (k *kiosk) beat() {
	for tick := time.Tick(bus.HeartbeatPeriod); ; <-tick {
		k.link.Send(bus.Report{Hung: k.logic.overdue() || k.screen.overdue()})
	}
}
