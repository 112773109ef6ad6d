package paths

import (
	"image"
	"testing"

	"pgregory.net/rapid"
)

func TestWaysAreShortestWhoeverAskedBefore(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const side = 8
		walls := rapid.SliceOfN(rapid.IntRange(0, 3), side*side, side*side).Draw(t, "cells")
		f := &Field{Size: image.Pt(side, side), Square: rapid.Bool().Draw(t, "square"), Open: func(p image.Point) bool { return walls[p.Y*side+p.X] != 1 }}
		cell := func() image.Point {
			return f.Closest(image.Pt(rapid.IntRange(0, side-1).Draw(t, "x"), rapid.IntRange(0, side-1).Draw(t, "y")))
		}
		goal := cell()
		if !f.Passable(goal) {
			return
		}
		best := map[image.Point]int32{goal: 0}
		for queue := []image.Point{goal}; len(queue) > 0; queue = queue[1:] {
			for _, way := range ways {
				to, cost := queue[0].Add(way), f.stepCost(queue[0], way)
				if old, seen := best[to]; cost > 0 && (!seen || best[queue[0]]+cost < old) {
					best[to], queue = best[queue[0]]+cost, append(queue, to)
				}
			}
		}
		for range 4 {
			from, spent := cell(), int32(0)
			want, reachable := best[from]
			if _, found := f.Next(from, goal); found != reachable {
				t.Fatalf("from %v found is %v", from, found)
			}
			for at := from; reachable && at != goal && spent <= want; {
				next, _ := f.Next(at, goal)
				at, spent = next, spent+max(1, f.stepCost(at, next.Sub(at)))
			}
			if spent != want || (f.Nearest(from, goal) == goal) != reachable {
				t.Fatalf("from %v the way costs %d, want %d", from, spent, want)
			}
			if corner := f.Corner(from, goal); reachable && from != goal && (best[corner] >= want || !f.Sees(from, corner)) {
				t.Fatalf("from %v the corner %v is no progress", from, corner)
			}
		}
	})
}
