package contact

import (
	"cmp"
	"slices"

	"upright/games/described/engine"
)

// meetings remembers which entities overlapped in the last tick, by numbers that it gives them.
type meetings struct {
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

func (m *meetings) Setup(*engine.Compiler) {
	m.slots, m.byNumber = map[*engine.Type]engine.Slot{}, map[float64]*engine.Entity{}
}

func (m *meetings) Kept() engine.Part { return &m.kept }
func (m *meetings) Clear()            { m.kept.Pairs = m.kept.Pairs[:0] }

func (m *meetings) number(c *engine.Compiler, t *engine.Type) {
	if !slices.Contains(m.types, t) {
		c.Within(engine.Scope{Self: t}, func() { m.types, m.slots[t] = append(m.types, t), c.Private() })
	}
}

func (m *meetings) numberOf(e *engine.Entity) float64 {
	number := e.N(m.slots[e.Type])
	if *number == 0 {
		m.kept.Numbered++
		*number = m.kept.Numbered
	}
	return *number
}

func (m *meetings) note(own, other *engine.Entity) {
	m.now = append(m.now, meeting{[2]float64{m.numberOf(own), m.numberOf(other)}, engine.Cause{Self: own, Other: other}})
}

func compare(a, b [2]float64) int { return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1])) }

// Step follows the finder's, since this system is made later.
func (m *meetings) Step(c *engine.Context) {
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

func (m *meetings) part(c *engine.Context, pair [2]float64) {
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
