package tracker

import "math"

// leastOverlap is how well the boxes between two keys must agree with those that were found.
const leastOverlap = 0.82

// Between gives the box that is some fraction of the way from one to another.
func Between(a, b Box, fraction float64) Box {
	mix := func(a, b float64) float64 { return a + (b-a)*fraction }
	return Box{mix(a.X, b.X), mix(a.Y, b.Y), mix(a.W, b.W), mix(a.H, b.H)}
}

// Keys picks the few boxes of a path from which the rest follow, its first and last among them.
func Keys(path []Box) []int {
	keys := []int{0}
	for spans := [][2]int{{0, len(path) - 1}}; len(spans) > 0 && len(path) > 1; {
		from, to := spans[len(spans)-1][0], spans[len(spans)-1][1]
		spans = spans[:len(spans)-1]
		// Overlap says whether to split, but not where, since it is 0 for every box that misses.
		worst, farthest, agree := 0, -1.0, true
		for i := from + 1; i < to; i++ {
			b := Between(path[from], path[to], float64(i-from)/float64(to-from))
			agree = agree && Overlap(path[i], b) >= leastOverlap
			if far := (math.Abs(b.X-path[i].X)+math.Abs(b.W-path[i].W))/path[i].W + (math.Abs(b.Y-path[i].Y)+math.Abs(b.H-path[i].H))/path[i].H; far > farthest {
				worst, farthest = i, far
			}
		}
		if agree {
			keys = append(keys, to)
		} else {
			spans = append(spans, [2]int{worst, to}, [2]int{from, worst})
		}
	}
	return keys
}
