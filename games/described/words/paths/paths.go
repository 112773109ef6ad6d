// Package paths finds the way across a grid of open and closed cells.
package paths

import (
	"image"
	"math"
	"slices"

	"upright/games/described/engine"
)

// Arrived is raised by whatever follows a way to its end.
var Arrived = &engine.EventKind{Name: "arrived", Help: "An entity came to where it was going.", Self: "the entity", Other: "what it was after, if anything"}

// The costs of a step, whose ratio is close to the root of 2.
const straight, diagonal = 5, 7

var ways = [...]image.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: -1}}

// Field knows how far cells are from one goal. It spreads only as far as it is
// asked to, so any number of askers share the work, and its answers never depend on who asked before.
type Field struct {
	Size image.Point
	Open func(image.Point) bool
	// Square forbids diagonal steps.
	Square bool

	goal image.Point
	// cost is one more than each cell's distance, or 0.
	cost    []int32
	touched []int32
	// buckets holds the cells to spread from, by cost. All those below level are done.
	buckets [diagonal + 1][]image.Point
	level   int32
	waiting int
}

// Forget is for when cells have opened or closed.
func (f *Field) Forget() {
	for _, at := range f.touched {
		f.cost[at] = 0
	}
	for i := range f.buckets {
		f.buckets[i] = f.buckets[i][:0]
	}
	f.touched, f.level, f.waiting = f.touched[:0], 0, 0
}

// Passable reports whether a cell is on the grid and open.
func (f *Field) Passable(p image.Point) bool {
	return p.In(image.Rectangle{Max: f.Size}) && f.Open(p)
}

func (f *Field) index(p image.Point) int { return p.Y*f.Size.X + p.X }

func (f *Field) aim(goal image.Point) {
	if f.level > 0 && goal == f.goal {
		return
	}
	if f.Forget(); f.cost == nil {
		f.cost = make([]int32, f.Size.X*f.Size.Y)
	}
	if f.goal, f.level = goal, 1; f.Passable(goal) {
		f.reach(goal, 1)
	}
}

func (f *Field) reach(p image.Point, cost int32) {
	at := f.index(p)
	if f.cost[at] == 0 {
		f.touched = append(f.touched, int32(at))
	} else if f.cost[at] <= cost {
		return
	}
	bucket := &f.buckets[int(cost)%len(f.buckets)]
	f.cost[at], *bucket, f.waiting = cost, append(*bucket, p), f.waiting+1
}

// stepCost is 0 if the step cannot be taken. No step cuts a corner.
func (f *Field) stepCost(from, way image.Point) int32 {
	to := from.Add(way)
	switch {
	case way.X == 0 || way.Y == 0:
		if f.Passable(to) {
			return straight
		}
	case !f.Square && f.Passable(to) && f.Open(image.Pt(to.X, from.Y)) && f.Open(image.Pt(from.X, to.Y)):
		return diagonal
	}
	return 0
}

// spread goes on until a cell's distance is certain, and reports whether it has one.
func (f *Field) spread(to image.Point) bool {
	known := func() bool { return f.cost[f.index(to)] != 0 && f.cost[f.index(to)] <= f.level }
	for ; f.waiting > 0 && !known(); f.level++ {
		bucket := &f.buckets[int(f.level)%len(f.buckets)]
		for _, p := range *bucket {
			for i := 0; i < len(ways) && f.cost[f.index(p)] == f.level; i++ {
				if cost := f.stepCost(p, ways[i]); cost > 0 {
					f.reach(p.Add(ways[i]), f.level+cost)
				}
			}
		}
		f.waiting, *bucket = f.waiting-len(*bucket), (*bucket)[:0]
	}
	return known()
}

// Next gives the cell after this one on a shortest way to a goal, and whether there is any way.
func (f *Field) Next(from, goal image.Point) (image.Point, bool) {
	if f.aim(goal); !f.Passable(from) || !f.spread(from) {
		return from, false
	}
	for _, way := range slices.Backward(ways[:]) {
		if cost, to := f.stepCost(from, way), from.Add(way); cost > 0 && f.cost[f.index(to)] != 0 && f.cost[f.index(to)]+cost == f.cost[f.index(from)] {
			return to, true
		}
	}
	return from, true
}

// Nearest gives the cell closest to a goal of those that can be reached from an open one.
func (f *Field) Nearest(from, goal image.Point) image.Point {
	if f.aim(from); f.Passable(goal) && f.spread(goal) {
		return goal
	}
	for at := 0; f.waiting > 0 && at < len(f.cost); at++ {
		f.spread(image.Pt(at%f.Size.X, at/f.Size.X))
	}
	return f.closest(from, goal, func(p image.Point) bool { return f.cost[f.index(p)] != 0 })
}

// Closest gives the open cell closest to any point, or the point if none is open.
func (f *Field) Closest(to image.Point) image.Point {
	if f.Passable(to) {
		return to
	}
	return f.closest(to, to, f.Open)
}

func (f *Field) closest(best, to image.Point, counts func(image.Point) bool) image.Point {
	least := math.Inf(1)
	for at := range f.Size.X * f.Size.Y {
		p := image.Pt(at%f.Size.X, at/f.Size.X)
		if apart := engine.Length(float64(p.X-to.X), float64(p.Y-to.Y), 0); apart < least && counts(p) {
			best, least = p, apart
		}
	}
	return best
}

// Sees reports whether the straight line between the middles of two cells touches only open ones.
func (f *Field) Sees(from, to image.Point) bool {
	across, down, way := max(to.X-from.X, from.X-to.X), max(to.Y-from.Y, from.Y-to.Y), image.Pt(1, 1)
	if to.X < from.X {
		way.X = -1
	}
	if to.Y < from.Y {
		way.Y = -1
	}
	for lead := across - down; from != to; {
		step := way
		if lead > 0 {
			step.Y = 0
		} else if lead < 0 {
			step.X = 0
		}
		if f.stepCost(from, step) == 0 {
			return false
		}
		from, lead = from.Add(step), lead-2*down*step.X*step.X+2*across*step.Y*step.Y
	}
	return true
}

// Corner gives the farthest cell along the way to a goal that can be walked to in a straight line.
func (f *Field) Corner(from, goal image.Point) image.Point {
	if f.Sees(from, goal) {
		return goal
	}
	best := from
	for at, ok := f.Next(from, goal); ok && at != goal; at, ok = f.Next(at, goal) {
		if f.Sees(from, at) {
			best = at
		}
	}
	return best
}
