// Package nav finds where a walker can stand among triangles, on any number
// of floors, and the way from one such place to another.
package nav

import (
	"math"
	"slices"

	"upright/games/described/engine"
	"upright/games/described/space/geom"
)

// Walker is the size of those that a mesh is for.
type Walker struct{ Radius, Height, Step float64 }

// mostColumns bounds the work. A wider world gets coarser squares.
const mostColumns = 60_000

// Mesh is squares of floor, each joined to those that a walker can step to.
type Mesh struct {
	walker        Walker
	origin        geom.Vec
	side          float64
	columns, rows int
	// starts gives where each column's squares begin.
	starts  []int32
	squares []square
	search
}

const none = -1

type square struct {
	at geom.Vec
	// next is east, south, west and north. Squares of one island can all be reached from each other.
	next   [4]int32
	island int32
}

// Build makes the mesh of a world.
func Build(world *geom.Tree, w Walker) *Mesh {
	m, box := &Mesh{walker: w, side: w.Radius, starts: []int32{0}}, world.Box()
	if box.Empty() {
		return m
	}
	size := box.Size()
	m.origin, m.side = box.Min, max(w.Radius, math.Sqrt(size.X*size.Z/mostColumns), max(size.X, size.Z)/mostColumns*8)
	m.columns, m.rows = engine.Int(size.X/m.side)+1, engine.Int(size.Z/m.side)+1
	for column := range m.columns * m.rows {
		top := box.Min.Add(geom.V(float64(column%m.columns)+0.5, 0, float64(column/m.columns)+0.5).Scale(m.side))
		top.Y = box.Max.Y + 1
		m.sound(world, geom.Ray{From: top, Way: geom.Up.Scale(-1), Far: size.Y + 2})
		m.starts = append(m.starts, int32(len(m.squares)))
	}
	m.join()
	return m
}

// sound adds a square for each floor down a column that is level enough and has room above it.
func (m *Mesh) sound(world *geom.Tree, down geom.Ray) {
	const flattest, mostSurfaces, past = 0.64, 64, 1e-3
	for range mostSurfaces {
		r := down
		t := world.Cast(&r)
		if t == nil {
			return
		}
		if at := r.At(r.Far); math.Abs(t.Normal().Y) >= flattest && m.roomy(world, at) {
			m.squares = append(m.squares, square{at: at, next: [4]int32{none, none, none, none}, island: none})
		}
		down.From, down.Far = r.At(r.Far+past), down.Far-r.Far-past
	}
}

// roomy reports whether nothing is near a walker's body. A coarse mesh keeps farther off, or it would step through thin walls.
func (m *Mesh) roomy(world *geom.Tree, feet geom.Vec) bool {
	w, free := m.walker, true
	radius := max(w.Radius, engine.Mul(m.side, 0.6))
	low := w.Step + radius
	high := max(low, w.Height-radius)
	box := geom.Around(feet.Along(geom.Up, low), geom.Unit.Scale(radius)).With(feet.Along(geom.Up, high+radius))
	world.Search(func(b *geom.Box) bool { return free && box.Meets(b) }, func(t *geom.Triangle) {
		for _, height := range [...]float64{low, engine.Mix(low, high, 0.5), high} {
			middle := feet.Along(geom.Up, height)
			free = free && t.Nearest(middle).To(middle) >= radius-1e-6
		}
	})
	return free
}

func (m *Mesh) column(x, z int) (first, end int32) {
	if x < 0 || z < 0 || x >= m.columns || z >= m.rows {
		return 0, 0
	}
	return m.starts[z*m.columns+x], m.starts[z*m.columns+x+1]
}

func (m *Mesh) locate(p geom.Vec) (x, z int) {
	return engine.Int(math.Floor((p.X - m.origin.X) / m.side)), engine.Int(math.Floor((p.Z - m.origin.Z) / m.side))
}

func (m *Mesh) join() {
	climb := max(m.walker.Step, m.side) + 1e-6
	for i := range m.squares {
		s := &m.squares[i]
		x, z := m.locate(s.at)
		for way, by := range [4][2]int{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			for j, end := m.column(x+by[0], z+by[1]); j < end; j++ {
				if math.Abs(m.squares[j].at.Y-s.at.Y) <= climb {
					s.next[way] = j
					break // the highest, or it would walk under a step
				}
			}
		}
	}
	var open []int32
	for i := range int32(len(m.squares)) {
		for open = append(open, i); len(open) > 0; {
			s := &m.squares[open[len(open)-1]]
			if open = open[:len(open)-1]; s.island == none {
				s.island = i
				for _, j := range s.next {
					if j != none {
						open = append(open, j)
					}
				}
			}
		}
	}
	m.visits = make([]visit, len(m.squares))
}

// nearest gives the square of an island, or of any, that is nearest to a point. It gives none if there is none.
func (m *Mesh) nearest(p geom.Vec, island int32) int32 {
	best, least := int32(none), math.Inf(1)
	x, z := m.locate(p)
	x, z = min(max(x, 0), m.columns-1), min(max(z, 0), m.rows-1)
	for ring := 0; ring <= max(m.columns, m.rows) && engine.Mul(float64(ring-1), m.side) < least; ring++ {
		for dz := max(-ring, -z); dz <= min(ring, m.rows-1-z); dz++ {
			stride := 2 * ring
			if dz == ring || dz == -ring {
				stride = 1
			}
			for dx := -ring; dx <= ring; dx += stride {
				for i, end := m.column(x+dx, z+dz); i < end; i++ {
					if s := &m.squares[i]; (island == none || s.island == island) && s.at.To(p) < least {
						best, least = i, s.at.To(p)
					}
				}
			}
		}
	}
	return best
}

// Holds reports whether a walker can stand at a point.
func (m *Mesh) Holds(p geom.Vec) bool {
	first, end := m.column(m.locate(p))
	return slices.ContainsFunc(m.squares[first:end], func(s square) bool { return math.Abs(s.at.Y-p.Y) <= m.walker.Step+m.side })
}
