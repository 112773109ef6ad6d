package hardware

import (
	"sync"
	"time"

	"upright/appliance/settings"
	"upright/bezel/output"
	"upright/input/coins"
)

// lamps lights the start and player lamps, and blinks them in step.
type lamps struct {
	*crew
	panel     *panel
	listeners *listeners
	wake      bell

	mu    sync.Mutex
	modes map[seatOutput]int
}

func newLamps(c *crew, p *panel, l *listeners) *lamps {
	return &lamps{crew: c, panel: p, listeners: l, wake: newBell(), modes: map[seatOutput]int{}}
}

func (l *lamps) request(r output.Request) {
	l.mu.Lock()
	defer l.mu.Unlock()
	lamp := seatOutput{r.Player, r.Kind}
	if mode, known := l.modes[lamp]; !known || mode != r.Value {
		l.modes[lamp] = r.Value
		l.show(now())
		l.wake.ring()
	}
}

func (l *lamps) darken() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for lamp := range l.modes {
		l.modes[lamp] = output.Off
	}
	l.show(now())
	clear(l.modes)
}

func (l *lamps) run() {
	for l.ctx.Err() == nil {
		l.mu.Lock()
		due := l.show(now())
		l.mu.Unlock()
		pause(l.ctx, l.wake, due)
	}
}

// show sets every lamp, and says when one next blinks.
func (l *lamps) show(now time.Duration) (due time.Duration) {
	due = coins.Never
	blink := ms(l.settings.Outputs.BlinkMS)
	for lamp, level := range l.modes {
		if level == output.Blink {
			level, due = int(now/blink%2), now.Truncate(blink)+blink
		}
		job := settings.StartLamp(lamp.seat)
		if lamp.kind == output.PlayerLamp {
			job = settings.PlayerLamp(lamp.seat)
		}
		l.panel.set(job, level == output.On)
		l.listeners.request(output.Request{Kind: lamp.kind, Player: lamp.seat, Value: level})
	}
	return due
}
