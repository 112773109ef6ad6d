package nav

import (
	"math"

	"upright/games/described/engine"
	"upright/games/described/space/geom"
)

// search is the memory of an A* search, kept so that the next allocates nothing.
type search struct {
	visits []visit
	open   []lead
	round  int
}

type visit struct {
	round  int
	cost   float64
	toward int32
	closed bool
}

type lead struct {
	square int32
	guess  float64
}

// Next gives the point to walk straight to, on the way to a goal or as near to it as can be reached.
// With no floor at all, it is the goal.
func (m *Mesh) Next(from, goal geom.Vec) geom.Vec {
	start := m.nearest(from, none)
	if start == none {
		return goal
	}
	end := m.nearest(goal, m.squares[start].island)
	if m.straight(start, end) {
		if m.Holds(goal) && goal.Sub(m.squares[end].at).Flat().Len() < m.side {
			return goal
		}
		return m.squares[end].at
	}
	m.flood(end, start)
	next := m.visits[start].toward
	for next != end && m.straight(start, m.visits[next].toward) {
		next = m.visits[next].toward
	}
	return m.squares[next].at
}

// straight reports whether every square under the line between two is joined to the one before.
func (m *Mesh) straight(from, to int32) bool {
	x, z := m.locate(m.squares[from].at)
	endX, endZ := m.locate(m.squares[to].at)
	wayX, wayZ, wide, deep := 0, 1, endX-x, endZ-z
	if wide < 0 {
		wayX, wide = 2, -wide
	}
	if deep < 0 {
		wayZ, deep = 3, -deep
	}
	for across, down := 0, 0; from != none && (across < wide || down < deep); {
		if (1+2*across)*deep < (1+2*down)*wide {
			from, across = m.squares[from].next[wayX], across+1
		} else {
			from, down = m.squares[from].next[wayZ], down+1
		}
	}
	return from == to
}

// flood searches from the goal back to the start, so that each visit points on towards the goal.
func (m *Mesh) flood(goal, start int32) {
	m.round++
	m.open, m.visits[goal] = append(m.open[:0], lead{square: goal}), visit{round: m.round}
	for len(m.open) > 0 {
		here := m.pop()
		if here == start {
			return
		}
		if m.visits[here].closed {
			continue
		}
		m.visits[here].closed = true
		for way, side := range m.squares[here].next {
			if side == none {
				continue
			}
			m.reach(here, side, start)
			// A corner is cut only where both squares beside it are floor.
			if other := m.squares[here].next[(way+1)%4]; other != none && m.squares[other].next[way] != none {
				m.reach(here, m.squares[other].next[way], start)
			}
		}
	}
	m.visits[start].toward = goal // only a one-way link can leave it unreached
}

func (m *Mesh) reach(from, to, start int32) {
	cost := m.visits[from].cost + m.squares[from].at.To(m.squares[to].at)
	if v := &m.visits[to]; v.round != m.round || !v.closed && cost < v.cost {
		*v = visit{round: m.round, cost: cost, toward: from}
		gap := m.squares[to].at.Sub(m.squares[start].at)
		x, z := math.Abs(gap.X), math.Abs(gap.Z)
		m.push(lead{to, cost + max(x, z) + engine.Mul(min(x, z), math.Sqrt2-1)})
	}
}

// push and pop keep open as a heap. The standard library's would allocate for each lead.
func (s *search) push(l lead) {
	s.open = append(s.open, l)
	for i := len(s.open) - 1; i > 0 && s.open[i].guess < s.open[(i-1)/2].guess; i = (i - 1) / 2 {
		s.open[i], s.open[(i-1)/2] = s.open[(i-1)/2], s.open[i]
	}
}

func (s *search) pop() int32 {
	best, last := s.open[0].square, len(s.open)-1
	s.open[0], s.open = s.open[last], s.open[:last]
	for i, child := 0, 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && s.open[child+1].guess < s.open[child].guess {
			child++
		}
		if s.open[i].guess <= s.open[child].guess {
			break
		}
		s.open[i], s.open[child] = s.open[child], s.open[i]
	}
	return best
}
