package tracker

import (
	"image"
	"math"
)

// A patch is the picture about a box, at a size where the box reaches radius cells from the middle.
const (
	radius = 11
	middle = 3 * radius
	side   = 2*middle + 1
)

// The channels of a cell.
const (
	red = iota
	green
	blue
	// owned is how likely the colour is to be the target's, and edge how sharply it changes.
	owned
	edge
	channels
)

type cell [channels]float32

type patch struct{ colours, cells [side][side]cell }

// pose is a box within a patch. Its place is in radii, and its zoom a logarithm.
type pose struct{ x, y, zoom, turn float64 }

// cut averages the pixels under each cell.
func (p *patch) cut(picture *image.NRGBA, box Box) {
	stepX, stepY, size := box.W/2/radius, box.H/2/radius, picture.Rect.Size()
	taps := min(4, 1+int(max(stepX, stepY)+0.5))
	spread := func(centre, step float64, limit, stride int) (offsets []int) {
		for i := range side * taps {
			at := centre + ((float64(i)+0.5)/float64(taps)-0.5-middle)*step
			offsets = append(offsets, stride*min(max(int(at), 0), limit-1))
		}
		return offsets
	}
	xs, ys, share := spread(box.X, stepX, size.X, 4), spread(box.Y, stepY, size.Y, picture.Stride), 1/float32(255*taps*taps)
	for y := range side {
		for x := range side {
			var r, g, b int
			for _, row := range ys[y*taps:][:taps] {
				for _, column := range xs[x*taps:][:taps] {
					pixel := picture.Pix[row+column:][:3]
					r, g, b = r+int(pixel[0]), g+int(pixel[1]), b+int(pixel[2])
				}
			}
			p.colours[y][x] = cell{float32(r) * share, float32(g) * share, float32(b) * share}
		}
	}
}

// describe works out the other channels, and smooths them all.
func (p *patch) describe(colours *palette) {
	for y := 1; y < side-1; y++ {
		for x := 1; x < side-1; x++ {
			c, change := &p.colours[y][x], float32(0)
			for i := range blue + 1 {
				across, down := p.colours[y][x+1][i]-p.colours[y][x-1][i], p.colours[y+1][x][i]-p.colours[y-1][x][i]
				change += across*across + down*down
			}
			c[owned], c[edge] = colours.owns(c), float32(math.Sqrt(math.Sqrt(float64(change))))
		}
	}
	for y := 2; y < side-2; y++ {
		for x := 2; x < side-2; x++ {
			for i := range channels {
				p.cells[y][x][i] = (2*p.colours[y][x][i] + p.colours[y][x-1][i] + p.colours[y][x+1][i] + p.colours[y-1][x][i] + p.colours[y+1][x][i]) / 6
			}
		}
	}
}

// A template has so many rings, out to so many times the box's reach.
const rings, spokes, beyond = 10, 20, 1.35

type template struct {
	cells [rings][spokes]cell
	// means are each ring's. They are the same however the target turns.
	means [rings]cell
}

func (p *patch) sample(at pose, into *template) {
	step := radius * math.Exp(at.zoom) * beyond / rings
	into.means = [rings]cell{}
	for spoke := range spokes {
		sin, cos := math.Sincos(at.turn + 2*math.Pi*float64(spoke)/spokes)
		for ring := range rings {
			out := (float64(ring) + 0.7) * step
			x, y := min(max(middle+at.x*radius+cos*out, 2), side-4), min(max(middle+at.y*radius+sin*out, 2), side-4)
			left, top := int(x), int(y)
			right, down := float32(x)-float32(left), float32(y)-float32(top)
			a, b, c, d, to := &p.cells[top][left], &p.cells[top][left+1], &p.cells[top+1][left], &p.cells[top+1][left+1], &into.cells[ring][spoke]
			for i := range channels {
				upper, lower := a[i]+(b[i]-a[i])*right, c[i]+(d[i]-c[i])*right
				to[i] = upper + (lower-upper)*down
				into.means[ring][i] += to[i] / spokes
			}
		}
	}
}

func (t *template) blend(seen *template, rate float32) {
	for ring := range rings {
		for i := range channels {
			t.means[ring][i] += (seen.means[ring][i] - t.means[ring][i]) * rate
			for spoke := range spokes {
				t.cells[ring][spoke][i] += (seen.cells[ring][spoke][i] - t.cells[ring][spoke][i]) * rate
			}
		}
	}
}

// sums gathers a weighted correlation.
type sums struct{ weight, a, b, aa, bb, ab float32 }

func (s *sums) add(a, b, weight float32) {
	wa, wb := weight*a, weight*b
	s.weight, s.a, s.b, s.aa, s.bb, s.ab = s.weight+weight, s.a+wa, s.b+wb, s.aa+wa*a, s.bb+wb*b, s.ab+wa*b
}

func correlation(all []sums) float32 {
	var aa, bb, ab float32
	for _, s := range all {
		aa, bb, ab = aa+s.aa-s.a*s.a/s.weight, bb+s.bb-s.b*s.b/s.weight, ab+s.ab-s.a*s.b/s.weight
	}
	return ab / float32(math.Sqrt(float64(max(0, aa*bb))+1e-6))
}

// likeness is 1 for the same. Round is how much of it comes from the rings' means alone.
func (t *template) likeness(seen *template, round float32) float32 {
	var whole, means [channels]sums
	add := func(into *[channels]sums, a, b *cell) {
		// Colour counts only where it is the target's, since what is behind that changes.
		weight := a[owned]*a[owned] + 0.01
		for i := range blue + 1 {
			into[i].add(a[i], b[i], weight)
		}
		into[owned].add(a[owned], b[owned], 1)
		into[edge].add(a[edge], b[edge], 1)
	}
	for ring := range rings {
		add(&means, &t.means[ring], &seen.means[ring])
		for spoke := range spokes {
			add(&whole, &t.cells[ring][spoke], &seen.cells[ring][spoke])
		}
	}
	score := func(s *[channels]sums) float32 {
		return (correlation(s[:owned]) + correlation(s[owned:edge]) + correlation(s[edge:])) / 3
	}
	return (1-round)*score(&whole) + round*score(&means)
}

// levels is how many steps each of red, green and blue has in a palette.
const levels = 10

// palette holds how common each colour is within the box, and around it.
type palette struct {
	within, around [levels * levels * levels]float32
}

func bin(c *cell) (index int) {
	for i := range blue + 1 {
		index = index*levels + min(int(c[i]*levels), levels-1)
	}
	return index
}

func (pl *palette) owns(c *cell) float32 {
	const unseen = 0.0005
	i := bin(c)
	return (pl.within[i] + unseen) / (pl.within[i] + pl.around[i] + 2*unseen)
}

func (pl *palette) learn(p *patch, at pose, rate float32) {
	var seen palette
	var within, around float32
	reach := radius * math.Exp(at.zoom)
	for y := range side {
		for x := range side {
			dx, dy := (float64(x)-middle-at.x*radius)/reach, (float64(y)-middle-at.y*radius)/reach
			if far := float32(dx*dx + dy*dy); far < 1 {
				seen.within[bin(&p.colours[y][x])] += 1 - far
				within += 1 - far
			} else if far > 1.3 && far < 6 {
				seen.around[bin(&p.colours[y][x])]++
				around++
			}
		}
	}
	for i := range seen.within {
		pl.within[i] += (seen.within[i]/max(within, 1) - pl.within[i]) * rate
		pl.around[i] += (seen.around[i]/max(around, 1) - pl.around[i]) * max(rate, 0.5)
	}
}
