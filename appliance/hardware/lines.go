package hardware

import (
	"io"
	"maps"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"upright/appliance/settings"
	"upright/input/coins"
	"upright/input/gpio"
)

// lines holds the GPIO lines for one goroutine. Each is requested by itself,
// so that a wrong lamp does not cost the coin switch.
type lines struct {
	*crew
	chip   gpio.Chip
	wiring map[settings.Job]settings.Line
	edge   func(job settings.Job, active bool, at time.Duration)

	held    map[settings.Job]io.Closer
	outputs map[settings.Job]*drivenLine
	down    map[settings.Job]*atomic.Bool
	retryAt time.Duration
}

type drivenLine struct {
	gpio.Output
	active bool
}

func newLines(c *crew, chip gpio.Chip, wiring map[settings.Job]settings.Line, edge func(settings.Job, bool, time.Duration)) *lines {
	return &lines{crew: c, chip: chip, wiring: wiring, edge: edge,
		held: map[settings.Job]io.Closer{}, outputs: map[settings.Job]*drivenLine{}, down: map[settings.Job]*atomic.Bool{}}
}

func (l *lines) wired(job settings.Job) bool {
	_, wired := l.wiring[job]
	return wired
}

// working reports whether those of the jobs that are wired have their lines.
func (l *lines) working(jobs ...settings.Job) bool {
	return !slices.ContainsFunc(jobs, func(job settings.Job) bool { return l.wired(job) && l.held[job] == nil })
}

// connect requests every line that is not yet held.
func (l *lines) connect(levels map[settings.Job]bool) {
	var missing []string
	var cause error
	for _, job := range slices.Sorted(maps.Keys(l.wiring)) {
		if l.held[job] != nil {
			continue
		}
		if err := l.request(job, levels[job]); err != nil {
			missing, cause = append(missing, string(job)), err
		}
	}
	l.retryAt = coins.Never
	if missing != nil {
		l.retryAt = now() + retryEvery
	}
	l.faults.set(missing != nil, newFault(GPIOMissing, "", "There is no GPIO line for %s: %v.", strings.Join(missing, ", "), cause))
}

func (l *lines) request(job settings.Job, active bool) error {
	if !job.Input() {
		output, err := l.chip.Drive(l.wiring[job], active)
		if err == nil {
			l.held[job], l.outputs[job] = output, &drivenLine{output, active}
		}
		return err
	}
	var debounce time.Duration // coins and notches are judged on their raw edges
	if s, isSwitch := job.Switch(); isSwitch && s.Chute() == 0 {
		debounce = ms(l.settings.Outputs.GPIO.DebounceMS)
	}
	down := new(atomic.Bool)
	watch, err := l.chip.Watch(l.wiring[job], debounce, func(active bool, at time.Duration) {
		down.Store(active)
		l.edge(job, active, at)
	})
	if err == nil {
		l.held[job], l.down[job] = watch, down
	}
	return err
}

// apply drives every output, and says when to call it again for lines that are missing.
func (l *lines) apply(levels map[settings.Job]bool) (due time.Duration) {
	for job, line := range l.outputs {
		if line.active == levels[job] {
			continue
		}
		if line.active = levels[job]; line.Set(line.active) != nil {
			l.close() // the chip has gone, and its inputs with it
			l.retryAt = 0
		}
	}
	if now() < l.retryAt {
		return l.retryAt
	}
	l.connect(levels)
	return now() // what waited for a line can start
}

func (l *lines) close() {
	for _, line := range l.held {
		_ = line.Close() // fails only if it was closed before
	}
	for job, down := range l.down {
		if down.Load() { // its release will never come
			l.edge(job, false, now())
		}
	}
	clear(l.down)
	clear(l.held)
	clear(l.outputs)
}
