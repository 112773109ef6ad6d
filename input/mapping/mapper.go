package mapping

import (
	"maps"
	"time"

	"upright/input"
)

// Edge is a device's own control closing or opening, before any mapping.
type Edge struct {
	Source Source
	Down   bool
}

// patience is how long the mapper waits before it passes over a control, so
// that a panel with few buttons needs no Skip button.
const patience = 6 * time.Second

// Panel lists the targets of one player's panel, in the order to ask for them.
func Panel() []Target {
	var targets []Target
	for c := input.Up; c <= input.Button8; c++ {
		targets = append(targets, To(c))
	}
	return append(targets, To(input.Pause), To(input.Exit))
}

// Mapper asks for one control after another and learns which source each is.
// Times are on the clock of input.Event.At.
type Mapper struct {
	targets []Target
	step    int
	asked   time.Duration
	learned Mapping
	// held is the source that answered, until it is let go.
	held  *Source
	taken bool
}

// MapperView is what a screen shows of a Mapper.
type MapperView struct {
	// Asking is the control to press now.
	Asking Target `json:"asking"`
	Step   int    `json:"step"` // from 1
	Steps  int    `json:"steps"`
	// SecondsLeft counts down to passing over this control.
	SecondsLeft int `json:"seconds_left"`
	// Release is set while the last answer is still held.
	Release bool `json:"release"`
	// Taken is set when the last press was of a control that is already bound.
	Taken bool `json:"taken"`
	Done  bool `json:"done"`
}

// NewMapper starts asking for targets. A single target, such as coin1, binds just that.
func NewMapper(targets []Target, now time.Duration) *Mapper {
	return &Mapper{targets: targets, asked: now, learned: Mapping{}}
}

// Edge takes a change of the device that is being mapped.
func (m *Mapper) Edge(e Edge, now time.Duration) {
	switch {
	case m.Done():
	case m.held != nil:
		if !e.Down && e.Source == *m.held {
			m.Skip(now)
		}
	case e.Down:
		if _, m.taken = m.learned[e.Source]; !m.taken {
			m.learn(e.Source)
		}
	}
}

func (m *Mapper) learn(source Source) {
	m.held = new(source)
	target := m.targets[m.step]
	// An analog target is asked for by pushing it right or down, and gets the whole axis.
	if target.Axis != "" && target.Part == Whole {
		switch source.Part {
		case Positive:
			source.Part = Whole
		case Negative:
			source.Part = Inverted
		}
	}
	m.learned[source] = target
}

// Tick passes over a control that nobody has pressed.
func (m *Mapper) Tick(now time.Duration) {
	if now-m.asked >= patience {
		m.Skip(now)
	}
}

// Skip moves to the next control.
func (m *Mapper) Skip(now time.Duration) {
	m.step = min(m.step+1, len(m.targets))
	m.asked, m.held, m.taken = now, nil, false
}

// Done reports whether every control has been asked for.
func (m *Mapper) Done() bool { return m.step == len(m.targets) }

// Result is what has been learned so far.
func (m *Mapper) Result() Mapping { return maps.Clone(m.learned) }

// View describes the mapper for a screen.
func (m *Mapper) View(now time.Duration) MapperView {
	if m.Done() {
		return MapperView{Step: m.step, Steps: m.step, Done: true}
	}
	return MapperView{
		Asking: m.targets[m.step], Step: m.step + 1, Steps: len(m.targets),
		SecondsLeft: int(max(0, m.asked+patience-now+time.Second-1) / time.Second),
		Release:     m.held != nil, Taken: m.taken,
	}
}
