package contact

import (
	"math"
	"slices"

	"upright/games/described/engine"
	"upright/runtime/view"
)

// Item is an entity and the space that it takes.
type Item struct {
	view.Rect
	Entity *engine.Entity
}

// spot is an item as a search needs it. It is small, so that a crowd of them stays in the processor's cache.
type spot struct {
	left, top, right, bottom float32
	item                     int32
}

// spotOf rounds, which may make things touch that did not, and never parts those that did.
func spotOf(r view.Rect, item int) spot {
	return spot{float32(r.X), float32(r.Y), float32(r.X + r.W), float32(r.Y + r.H), int32(item)}
}

func one(b bool) int {
	if b {
		return 1
	}
	return 0
}

// meets gives 1 or 0, with no branch for the processor to guess at.
func (a *spot) meets(b *spot) int {
	return one(a.left <= b.right) & one(b.left <= a.right) & one(a.top <= b.bottom) & one(b.top <= a.bottom)
}

// Grid sorts entities by the cell of their top left corner. Cells are as large as the
// largest entity, so a search looks one cell up and left of itself.
type Grid struct {
	Types []*engine.Type

	unsorted []Item
	spots    []spot
	// starts gives where each cell's spots begin, row by row. Cells has each item's cell.
	starts, cells             []int32
	left, top, perCell, reach float64
	columns, rows             int
}

// Fill takes in where the entities are now.
func (g *Grid) Fill(c *engine.Context) {
	g.unsorted, g.spots, g.reach = g.unsorted[:0], g.spots[:0], 1
	g.left, g.top = math.Inf(1), math.Inf(1)
	right, bottom := math.Inf(-1), math.Inf(-1)
	for _, t := range g.Types {
		for _, e := range t.Entities() {
			if r, shown := c.BoundsOf(e); shown && e.Alive() {
				g.unsorted = append(g.unsorted, Item{r, e})
				g.left, g.top, right, bottom, g.reach = min(g.left, r.X), min(g.top, r.Y), max(right, r.X), max(bottom, r.Y), max(g.reach, r.W, r.H)
			}
		}
	}
	count := len(g.unsorted)
	if count == 0 {
		return
	}
	// However far entities are spread, there are only a few cells to each.
	most := float64(2 * count)
	g.perCell = 1 / max(g.reach, math.Sqrt((right-g.left)*(bottom-g.top)/most), (right-g.left)/most, (bottom-g.top)/most)
	g.columns, g.rows = engine.Int((right-g.left)*g.perCell)+1, engine.Int((bottom-g.top)*g.perCell)+1
	g.starts, g.cells = slices.Grow(g.starts[:0], 6*count+8)[:g.columns*g.rows+2], g.cells[:0]
	clear(g.starts)
	for i := range g.unsorted {
		it := &g.unsorted[i]
		cell := g.index(it.Y-g.top, g.rows)*g.columns + g.index(it.X-g.left, g.columns)
		g.cells = append(g.cells, int32(cell))
		g.starts[cell+2]++
	}
	for i := 2; i < len(g.starts); i++ {
		g.starts[i] += g.starts[i-1]
	}
	g.spots = slices.Grow(g.spots, count+stride)[:count]
	for i, cell := range g.cells {
		next := &g.starts[cell+1]
		g.spots[*next] = spotOf(g.unsorted[i].Rect, i)
		*next++
	}
}

func (g *Grid) index(offset float64, cells int) int {
	return int(min(max(offset*g.perCell, 0), float64(cells-1)))
}

// span gives the columns and rows that hold all that a rectangle can overlap.
func (g *Grid) span(left, top, right, bottom float64) (first, last, firstRow, lastRow int) {
	return g.index(left-g.reach-g.left, g.columns), g.index(right-g.left, g.columns), g.index(top-g.reach-g.top, g.rows), g.index(bottom-g.top, g.rows)
}

// Search visits all that overlap a rectangle.
func (g *Grid) Search(r view.Rect, visit func(*Item)) {
	if len(g.spots) == 0 {
		return
	}
	first, last, row, end := g.span(r.X, r.Y, r.X+r.W, r.Y+r.H)
	for ; row <= end; row++ {
		for _, s := range g.spots[g.starts[row*g.columns+first]:g.starts[row*g.columns+last+1]] {
			if it := &g.unsorted[s.item]; engine.Overlap(r, it.Rect) {
				visit(it)
			}
		}
	}
}

// stride is how many spots are tried at a time, and mostPairs bounds the memory that a heap of entities takes.
const stride, mostPairs = 3, 4_000_000

// pair is two items, each of its own grid.
type pair struct{ own, other int32 }

// pairing is memory for finding pairs.
type pairing struct {
	found, sorted []pair
	starts        []int32
}

// find gives every pair that overlaps, in the order of the first grid's entities. It searches in the grid's
// own order, since each search then reads what the last one did.
func (p *pairing) find(own, others *Grid) (pairs []pair, fits bool) {
	found, count, spots := p.found[:cap(p.found)], 0, others.spots[:cap(others.spots)]
	notSelf := int32(-one(own != others))
	for i := range own.spots {
		s := &own.spots[i]
		const rounding = 1.0 / (1 << 22)
		left, top, right, bottom := float64(s.left), float64(s.top), float64(s.right), float64(s.bottom)
		slack := engine.Mul(math.Abs(left)+math.Abs(top)+math.Abs(right)+math.Abs(bottom), rounding)
		first, last, row, lastRow := others.span(left-slack, top-slack, right+slack, bottom+slack)
		for ; row <= lastRow; row++ {
			at, end := int(others.starts[row*others.columns+first]), int(others.starts[row*others.columns+last+1])
			for more := true; more; more = at < end {
				if count+stride > len(found) {
					if count > mostPairs {
						return nil, false
					}
					found = slices.Grow(found[:count], 64+count)
					found = found[:cap(found)]
				}
				for k := range (*[stride]spot)(spots[at:]) {
					o := &spots[at+k]
					found[count] = pair{s.item, o.item}
					count += s.meets(o) & one(at+k < end) & one(o.item != s.item|notSelf)
				}
				at += stride
			}
		}
	}
	p.found = found
	return p.inOrder(found[:count], own, others), true
}

// inOrder also drops the pairs that only rounding made.
func (p *pairing) inOrder(found []pair, own, others *Grid) []pair {
	p.starts, p.sorted = slices.Grow(p.starts[:0], len(own.unsorted)+1)[:len(own.unsorted)+1], slices.Grow(p.sorted[:0], cap(found))[:len(found)]
	clear(p.starts)
	for _, each := range found {
		p.starts[each.own+1]++
	}
	for i := 1; i < len(p.starts); i++ {
		p.starts[i] += p.starts[i-1]
	}
	for _, each := range found {
		p.sorted[p.starts[each.own]] = each
		p.starts[each.own]++
	}
	return slices.DeleteFunc(p.sorted, func(each pair) bool {
		return !engine.Overlap(own.unsorted[each.own].Rect, others.unsorted[each.other].Rect)
	})
}
