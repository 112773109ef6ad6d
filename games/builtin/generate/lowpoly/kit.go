// Package lowpoly makes the models of the built-in 3D game and of the 3D
// templates: flat-shaded blocks with a colour on each face, written as glTF.
package lowpoly

import (
	"math/rand/v2"

	"upright/games/described/space/geom"
)

type (
	vec = geom.Vec
	// paint is 0xRRGGBB. With lit added, it gives off its own light.
	paint int
)

const lit paint = 1 << 24

var v = geom.V

// kit is a model under construction.
type kit struct {
	// surfaces holds what takes the light, and then what gives it off.
	surfaces [2]surface
	place    geom.Affine
	bones    []bone
	// on is the bone that new faces hang from.
	on     int
	clips  []clip
	random *rand.Rand
}

type surface struct {
	positions [][3]float32
	colours   [][3]float64
	joints    [][4]uint8
	indices   []uint16
}

type bone struct {
	name   string
	parent int
	at     vec
}

// clip gives a stance for each fraction of its length.
type clip struct {
	name    string
	seconds float64
	at      func(t float64) stance
}

// stance gives bones their degrees about x, y and z. Under shift, it moves the first bone.
type stance map[string]vec

const shift = "shift"

func newKit() *kit { return &kit{place: geom.Identity, random: rand.New(rand.NewPCG(1, 2))} }

func (k *kit) between(low, high float64) float64 { return low + (high-low)*k.random.Float64() }

func (k *kit) pick(paints ...paint) paint { return paints[k.random.IntN(len(paints))] }

// at builds something moved and turned.
func (k *kit) at(where, degrees vec, build func()) {
	outer := k.place
	k.place = outer.After(geom.Compose(where, geom.Angles(degrees.X, degrees.Y, degrees.Z), geom.Unit))
	build()
	k.place = outer
}

// turned builds something on the spot, turned about y.
func (k *kit) turned(where vec, yaw float64, build func()) { k.at(where, v(0, yaw, 0), build) }

// bone builds a joint and all that hangs from it, about that joint.
func (k *kit) bone(name string, where vec, build func()) {
	outer, parent := k.on, k.on
	if k.bones == nil {
		parent = -1
	}
	k.on, k.bones = len(k.bones), append(k.bones, bone{name, parent, k.place.Point(where)})
	k.at(where, vec{}, build)
	k.on = outer
}

// face adds a convex face, anticlockwise from its front. Each is a slightly
// different shade, and scenery darkens towards the ground, which stands in for shadow.
func (k *kit) face(p paint, corners ...vec) {
	s, shade := &k.surfaces[p/lit], k.between(0.94, 1)
	first, upright := uint16(len(s.positions)), corners[0].Y != corners[2].Y
	for i, corner := range corners {
		at, level := k.place.Point(corner), shade/255
		if upright && p < lit && k.bones == nil && at.Y < 0.05 {
			level *= 0.62
		}
		s.positions, s.joints = append(s.positions, at.Narrow()), append(s.joints, [4]uint8{uint8(k.on)})
		s.colours = append(s.colours, [3]float64{float64(p>>16&255) * level, float64(p>>8&255) * level, float64(p&255) * level})
		if i >= 2 {
			s.indices = append(s.indices, first, first+uint16(i)-1, first+uint16(i))
		}
	}
}

// loft joins two outlines that run anticlockwise from above, and closes both ends.
func (k *kit) loft(p paint, low, high []vec) {
	var under []vec
	for i := range low {
		next := (i + 1) % len(low)
		k.face(p, low[i], low[next], high[next], high[i])
		under = append(under, low[len(low)-1-i])
	}
	k.face(p, high...)
	k.face(p, under...)
}

func oblong(middle vec, w, d float64) []vec {
	return []vec{middle.Add(v(-w/2, 0, d/2)), middle.Add(v(w/2, 0, d/2)), middle.Add(v(w/2, 0, -d/2)), middle.Add(v(-w/2, 0, -d/2))}
}

// taper stands on a point, and has another width and depth at its top.
func (k *kit) taper(p paint, foot, size vec, topW, topD float64) {
	k.loft(p, oblong(foot, size.X, size.Z), oblong(foot.Along(geom.Up, size.Y), topW, topD))
}

// block stands on a point.
func (k *kit) block(p paint, foot, size vec) { k.taper(p, foot, size, size.X, size.Z) }

// drum stands on a point, with so many sides, and a radius at its foot and at its top.
func (k *kit) drum(p paint, foot vec, sides int, low, high, height float64) {
	ring := func(radius, y float64) (points []vec) {
		for i := range sides {
			points = append(points, foot.Along(geom.Up, y).Along(geom.Heading(360*(float64(i)+0.5)/float64(sides)), radius))
		}
		return points
	}
	k.loft(p, ring(low, 0), ring(high, height))
}

// gem is a rough ball.
func (k *kit) gem(p paint, middle vec, radius float64) {
	k.drum(p, middle.Along(geom.Up, -radius), 6, radius*0.45, radius, radius*0.6)
	k.drum(p, middle.Along(geom.Up, -radius*0.4), 6, radius, radius, radius*0.8)
	k.drum(p, middle.Along(geom.Up, radius*0.4), 6, radius, radius*0.45, radius*0.6)
}

// beam joins two points.
func (k *kit) beam(p paint, from, to vec, thick float64) {
	outer, along := k.place, geom.Facing(from, to.Sub(from))
	k.place = outer.After(geom.Affine{X: along.Y, Y: along.Z, Z: along.X, At: from})
	k.block(p, vec{}, v(thick, from.To(to), thick))
	k.place = outer
}

// pane is a flat rectangle that faces +z.
func (k *kit) pane(p paint, foot vec, w, h float64) {
	k.face(p, foot.Add(v(-w/2, 0, 0)), foot.Add(v(w/2, 0, 0)), foot.Add(v(w/2, h, 0)), foot.Add(v(-w/2, h, 0)))
}

// paving covers a rectangle with slabs.
func (k *kit) paving(from, to vec, side float64, paints ...paint) {
	for x := from.X; x < to.X; x += side {
		for z := from.Z; z < to.Z; z += side {
			k.face(k.pick(paints...), oblong(v(x+side/2, from.Y, z+side/2), side, side)...)
		}
	}
}

// sides builds something for the right, which is -x for a figure that faces +z, and for the left.
func sides(build func(side float64, name string)) {
	build(-1, "R")
	build(1, "L")
}
