package main

import (
	"cmp"
	"math"
	"slices"
)

// face is a flat polygon. A lamp shines in its own colour; any other face is
// armour, lit by the scene and edged in its colour.
type face struct {
	corners []vec
	colour  rgb
	lamp    bool
}

// mesh is a model that faces the viewer, along negative z.
type mesh []face

// section is one cut through a lathed shape.
type section struct{ radius, z float64 }

// lathe sweeps a profile around the z axis.
func lathe(colour rgb, sides int, profile ...section) mesh {
	at := func(s section, i int) vec {
		x, y := rotate(s.radius, 0, turn*float64(i)/float64(sides))
		return vec{x, y, s.z}
	}
	var m mesh
	for j, b := range profile[1:] {
		for i := range sides {
			a := profile[j]
			m = append(m, face{corners: []vec{at(a, i), at(a, i+1), at(b, i+1), at(b, i)}, colour: colour})
		}
	}
	return m
}

// blade is a three-sided spike from a triangle to a tip.
func blade(colour rgb, a, b, c, tip vec) mesh {
	return mesh{
		{corners: []vec{a, b, tip}, colour: colour},
		{corners: []vec{b, c, tip}, colour: colour},
		{corners: []vec{c, a, tip}, colour: colour},
	}
}

func (m mesh) lit() mesh {
	for i := range m {
		m[i].lamp = true
	}
	return m
}

func (m mesh) mapped(move func(vec) vec) mesh {
	moved := slices.Clone(m)
	for i, f := range m {
		moved[i].corners = make([]vec, len(f.corners))
		for j, corner := range f.corners {
			moved[i].corners[j] = move(corner)
		}
	}
	return moved
}

func (m mesh) turned(t attitude) mesh { return m.mapped(t.apply) }

func (m mesh) placed(at vec, scale float64) mesh {
	return m.mapped(func(v vec) vec { return v.times(scale).plus(at) })
}

// mirrored is the mesh together with its reflection from left to right.
func (m mesh) mirrored() mesh {
	return slices.Concat(m, m.mapped(func(v vec) vec { return vec{-v.x, v.y, v.z} }))
}

// around repeats the mesh evenly about the z axis.
func (m mesh) around(copies int) mesh {
	var all mesh
	for i := range copies {
		all = append(all, m.turned(attitude{roll: turn * float64(i) / float64(copies)})...)
	}
	return all
}

func (f face) centre() vec {
	var sum vec
	for _, corner := range f.corners {
		sum = sum.plus(corner)
	}
	return sum.times(1 / float64(len(f.corners)))
}

// locate projects a ball in a model whose unit sphere fills the circle.
func (at circle) locate(v vec, radius float64) circle {
	const eye = 6
	scale := at.r * eye / (eye + v.z)
	return circle{at.x + v.x*scale, at.y - v.y*scale, radius * scale}
}

// drawMesh paints the faces from the back to the front.
func (c *canvas) drawMesh(m mesh, at circle) {
	armour := gradient{hex(0x0c0a24), hex(0x262a5c), hex(0x5560a8), hex(0xd0dcff)}
	m = slices.Clone(m)
	slices.SortStableFunc(m, func(a, b face) int { return cmp.Compare(b.centre().z, a.centre().z) })
	for _, f := range m {
		var points []point
		for _, corner := range f.corners {
			p := at.locate(corner, 0)
			points = append(points, point{p.x, p.y})
		}
		facing := normal(f.centre(), f.corners[1], f.corners[2])
		if facing.z > 0 {
			facing = facing.times(-1)
		}
		light := math.Pow(clamp(facing.dot(vec{-0.45, 0.72, -0.53})), 2)
		if f.lamp {
			c.fill(f.colour.mix(white, light*0.85), 1, points...)
			continue
		}
		c.fill(armour.at(light).mix(f.colour, 0.3*clamp(-facing.y)), 1, points...)
		c.line(f.colour, 0.9, min(at.r/28, 2.4), append(points, points[0])...)
	}
}
