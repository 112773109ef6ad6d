package contact

import (
	"cmp"
	"slices"

	"upright/games/described/engine"
)

// Meetings remembers which entities overlapped in the last tick, by numbers that it gives them.
type Meetings struct {
	kept struct {
		Numbered float64
		Pairs    [][2]float64
	}
	types    []*engine.Type
	slots    map[*engine.Type]engine.Slot
	now      []meeting
	byNumber map[float64]*engine.Entity
}

type meeting struct {
	pair [2]float64
	engine.Cause
}

// Setup implements engine.Setter.
func (m *Meetings) Setup(*engine.Compiler) {
	m.slots, m.byNumber = map[*engine.Type]engine.Slot{}, map[float64]*engine.Entity{}
}

// Kept implements engine.Keeper.
func (m *Meetings) Kept() engine.Part { return &m.kept }

// Clear implements engine.Clearer.
func (m *Meetings) Clear() { m.kept.Pairs = m.kept.Pairs[:0] }

// Expect says that the type in scope may meet some others. Every type must have been declared.
func (m *Meetings) Expect(c *engine.Compiler, others []engine.Ref[engine.Type]) {
	for _, with := range append([]engine.Ref[engine.Type]{{To: c.Scope.Self}}, others...) {
		if t := with.To; !slices.Contains(m.types, t) {
			c.Within(engine.Scope{Self: t}, func() { m.types, m.slots[t] = append(m.types, t), c.Private() })
		}
	}
}

func (m *Meetings) numberOf(e *engine.Entity) float64 {
	number := e.N(m.slots[e.Type])
	if *number == 0 {
		m.kept.Numbered++
		*number = m.kept.Numbered
	}
	return *number
}

// Note says that self overlaps other in this tick.
func (m *Meetings) Note(met engine.Cause) {
	m.now = append(m.now, meeting{[2]float64{m.numberOf(met.Self), m.numberOf(met.Other)}, met})
}

func compare(a, b [2]float64) int { return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1])) }

// flatMeetings settles after the finder's step, since it is made later.
type flatMeetings struct{ Meetings }

func (m *flatMeetings) Step(c *engine.Context) { m.Settle(c) }

// Settle raises enter and leave for what has changed since it was last called.
func (m *Meetings) Settle(c *engine.Context) {
	if !c.Live && len(m.now) == 0 {
		return // play is only set aside
	}
	slices.SortFunc(m.now, func(a, b meeting) int { return compare(a.pair, b.pair) })
	clear(m.byNumber)
	before := m.kept.Pairs
	for _, met := range m.now {
		for ; len(before) > 0 && compare(before[0], met.pair) < 0; before = before[1:] {
			m.part(c, before[0])
		}
		if len(before) > 0 && before[0] == met.pair {
			before = before[1:]
		} else {
			c.Raise(Enter, met.Cause)
		}
	}
	for _, pair := range before {
		m.part(c, pair)
	}
	m.kept.Pairs = m.kept.Pairs[:0]
	for _, met := range m.now {
		m.kept.Pairs = append(m.kept.Pairs, met.pair)
	}
	m.now = m.now[:0]
}

func (m *Meetings) part(c *engine.Context, pair [2]float64) {
	if len(m.byNumber) == 0 {
		for _, t := range m.types {
			slot := m.slots[t]
			for _, e := range t.Entities() {
				m.byNumber[*e.N(slot)] = e
			}
		}
	}
	if own := m.byNumber[pair[0]]; own.Alive() {
		c.Raise(Leave, engine.Cause{Self: own, Other: m.byNumber[pair[1]]})
	}
}
