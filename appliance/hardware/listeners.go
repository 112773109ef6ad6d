package hardware

import (
	"context"
	"fmt"
	"net"
	"sync"
	"time"

	"upright/bezel/mame"
	"upright/bezel/output"
	"upright/guns/feedback"
	"upright/input"
)

// Where gun programs already have a name for an output, it is used.
var mameNames = map[output.Kind]string{
	output.Recoil: "CtmRecoil", output.Rumble: "Rumble", output.Damage: "Damaged",
	output.GunLED: "GunLED", output.Ammo: "Ammo", output.Life: "Life",
	output.StartLamp: "LmpStart", output.PlayerLamp: "LmpPlayer", output.Annunciator: "Annunciator",
}

// listeners passes outputs to the programs that listen for MAME's. They drive
// guns too, so pulses have the same limits as on a serial port.
type listeners struct {
	*crew
	server mame.Server

	mu     sync.Mutex
	limits [input.Players]feedback.Limits
	high   map[string]bool // the pulses that have yet to end
}

func newListeners(c *crew) *listeners {
	l := &listeners{crew: c, high: map[string]bool{}}
	for i := range l.limits {
		l.limits[i] = feedback.LimitsFor(c.settings)
	}
	return l
}

func (l *listeners) run() {
	defer l.server.Close()
	for l.ctx.Err() == nil {
		listener, err := net.Listen("tcp", l.settings.Outputs.MAME.Address)
		if err == nil {
			l.faults.clear(MAMEPortBusy, "")
			forget := context.AfterFunc(l.ctx, func() { _ = listener.Close() })
			err = l.server.Serve(listener)
			forget()
			_ = listener.Close() // already closed, unless Serve failed by itself
		}
		l.faults.set(l.ctx.Err() == nil, newFault(MAMEPortBusy, "", "MAME outputs cannot be served: %v.", err))
		pause(l.ctx, nil, now()+retryEvery)
	}
}

func (l *listeners) playing(gameID string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for name := range l.high { // a listener may hold a solenoid until it hears the 0
		l.server.Set(name, 0)
	}
	clear(l.high)
	l.server.Playing(gameID)
}

func (l *listeners) request(r output.Request) {
	if !l.settings.Outputs.MAME.Enabled {
		return
	}
	name := mameNames[r.Kind]
	if r.Kind.Seated() {
		name = fmt.Sprintf("P%d_%s", r.Player, name)
	}
	if r.Kind.Pulse() {
		l.pulse(name, r)
	} else {
		l.server.Set(name, int32(r.Value))
	}
}

func (l *listeners) pulse(name string, r output.Request) {
	l.mu.Lock()
	defer l.mu.Unlock()
	limits, now := &l.limits[r.Player-1], now()
	limiter := &limits.Rumble
	if r.Kind == output.Recoil {
		limiter = &limits.Recoil
	}
	if !limiter.Ready(now) || limits.Expiry(r.At, now) <= now {
		return
	}
	limiter.Pulsed(now)
	l.high[name] = true
	l.server.Set(name, 1)
	time.AfterFunc(limiter.On, func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.high[name] {
			delete(l.high, name)
			l.server.Set(name, 0)
		}
	})
}
