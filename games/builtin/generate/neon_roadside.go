package main

import "math"

var bothSides = [...]float64{-1, 1}

// drawTowers lines one block with a dark tower on each side, trimmed in neon.
func drawTowers(v *view, block int) {
	for s, side := range bothSides {
		pick := func(key int) float64 { return noise(block%lapBlocks, s, key) }
		front := float64(block) * blockLength
		back := front + 8
		inner := side * (22 + 9*pick(1))
		outer := inner + side*(8+5*pick(2))
		top := (9 + 24*pick(3)) * v.risen(front)
		trim := [...]rgb{cyan, pink, violet, orange}[int(pick(4)*4)]
		v.wall(hex(0x341466), vec{inner, 0, front}, vec{inner, 0, back}, vec{inner, top, back}, vec{inner, top, front})
		v.wall(hex(0x100830), vec{inner, 0, front}, vec{outer, 0, front}, vec{outer, top, front}, vec{inner, top, front})
		for floor := 1; float64(floor)*3+2 < top; floor++ {
			if pick(10+floor) < 0.3 {
				continue
			}
			low, high := float64(floor)*3, float64(floor)*3+0.8
			from, to := lerp(inner, outer, 0.14), lerp(inner, outer, 0.45+0.42*pick(40+floor))
			v.wall(trim.mix(ink, 0.45), vec{from, low, front}, vec{to, low, front}, vec{to, high, front}, vec{from, high, front})
		}
		v.tube(trim, 0.26, vec{outer, top, front}, vec{inner, top, front}, vec{inner, top, back})
	}
}

// drawCliffs builds one block of faceted canyon wall on each side.
func drawCliffs(v *view, block int) {
	heights := [...]float64{0, 4, 13, 24}
	for s, side := range bothSides {
		corner := func(row, column int) vec {
			z := float64(row) * blockLength
			x := 12 + float64(column)*9 + 4*noise(row%lapBlocks, column, s, 1)
			return vec{side * x, heights[column] * (0.55 + 0.9*noise(row%lapBlocks, column, s, 2)) * v.risen(z), z}
		}
		for column := len(heights) - 2; column >= 0; column-- {
			a, b, c, d := corner(block, column), corner(block, column+1), corner(block+1, column+1), corner(block+1, column)
			v.facet(d, b, c)
			v.facet(a, b, d)
			if column == len(heights)-2 {
				v.tube(v.grid, 0.25, b, c)
			}
		}
	}
}

// facet is a rock face that catches the sky's light.
func (v *view) facet(a, b, c vec) {
	light := math.Abs(normal(a, b, c).dot(vec{0.1, 0.6, 0.8})) * 1.25
	v.wall(ink.mix(v.sky.at(0.8), light*light*0.95), a, b, c)
}

// drawGates spans every fourth block with an angular arch.
func drawGates(v *view, block int) {
	if block%4 != 0 {
		return
	}
	z := float64(block) * blockLength
	arch := func(size, z float64) []vec {
		up := size * v.risen(z)
		return []vec{{-12 * size, 0, z}, {-17 * size, 9 * up, z}, {-9 * size, 19 * up, z}, {9 * size, 19 * up, z}, {17 * size, 9 * up, z}, {12 * size, 0, z}}
	}
	inner, outer, rear := arch(1, z), arch(1.13, z), arch(1, z+2.5)
	for i := range len(inner) - 1 {
		v.wall(hex(0x34207c), inner[i], inner[i+1], rear[i+1], rear[i])
		v.wall(hex(0x060418), inner[i], inner[i+1], outer[i+1], outer[i])
	}
	v.tube([...]rgb{cyan, pink}[block/4%2], 0.3, inner...)
}

// drawSpires scatters pyramids over open ground.
func drawSpires(v *view, block int) {
	pick := func(key int) float64 { return noise(block%lapBlocks, key) }
	side, z := bothSides[block%2], float64(block)*blockLength
	x, half := side*(24+26*pick(1)), 4+3*pick(2)
	peak := vec{x, (9 + 15*pick(3)) * v.risen(z), z + half}
	inner, outer, rear := vec{x - side*half, 0, z}, vec{x + side*half, 0, z}, vec{x - side*half, 0, z + 2*half}
	v.wall(v.haze.mix(ink, 0.35), inner, rear, peak)
	v.wall(ink, inner, outer, peak)
	v.tube(v.kerb, 0.16, inner, peak, rear)
}
