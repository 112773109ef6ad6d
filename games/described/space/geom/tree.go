package geom

import (
	"cmp"
	"slices"
)

// Ray is the points From + Way*t, for t from 0 up to Far.
type Ray struct {
	From, Way Vec
	Far       float64
}

// Between gives the ray from one point to another, measured in distance.
func Between(from, to Vec) Ray { return Ray{from, to.Sub(from).Norm(), from.To(to)} }

// At gives a point of the ray.
func (r *Ray) At(t float64) Vec { return r.From.Along(r.Way, t) }

// Moved gives the ray in another space, where each t still names the same point.
func (r *Ray) Moved(m *Affine) Ray { return Ray{m.Point(r.From), m.Direction(r.Way), r.Far} }

// Crosses reports whether the ray touches a box.
func (r *Ray) Crosses(b *Box) bool {
	near, far := 0.0, r.Far
	slab := func(from, way, low, high float64) bool {
		const skin = 1e-7 // or a flat box is missed by rounding
		if way == 0 {
			return from >= low-skin && from <= high+skin
		}
		enter, leave := (low-skin-from)/way, (high+skin-from)/way
		if way < 0 {
			enter, leave = leave, enter
		}
		near, far = max(near, enter), min(far, leave)
		return near <= far
	}
	return slab(r.From.X, r.Way.X, b.Min.X, b.Max.X) && slab(r.From.Z, r.Way.Z, b.Min.Z, b.Max.Z) && slab(r.From.Y, r.Way.Y, b.Min.Y, b.Max.Y)
}

// Triangle is three corners, anticlockwise from the front.
type Triangle [3]Vec

// Normal is the way that it faces.
func (t *Triangle) Normal() Vec { return t[1].Sub(t[0]).Cross(t[2].Sub(t[0])).Norm() }

// Box is the box around it.
func (t *Triangle) Box() Box { return Box{t[0], t[0]}.With(t[1]).With(t[2]) }

// Moved transforms it.
func (t *Triangle) Moved(m *Affine) Triangle {
	return Triangle{m.Point(t[0]), m.Point(t[1]), m.Point(t[2])}
}

// Strike shortens the ray to a triangle, from either side, and reports whether it met it.
func (r *Ray) Strike(t *Triangle) bool {
	const seam = 1e-9 // so that no ray slips between neighbours
	a, b := t[1].Sub(t[0]), t[2].Sub(t[0])
	p := r.Way.Cross(b)
	det := a.Dot(p)
	if det == 0 {
		return false
	}
	s := r.From.Sub(t[0])
	q := s.Cross(a)
	u, v, far := s.Dot(p)/det, r.Way.Dot(q)/det, b.Dot(q)/det
	if u >= -seam && v >= -seam && u+v <= 1+seam && far >= 0 && far < r.Far {
		r.Far = far
		return true
	}
	return false
}

// Nearest gives the point of the triangle that is nearest to p.
func (t *Triangle) Nearest(p Vec) Vec {
	n, inside := t.Normal(), true
	best, least := t[0], p.To(t[0])
	for i, a := range t {
		edge := t[(i+1)%3].Sub(a)
		if edge.Cross(p.Sub(a)).Dot(n) > 0 || edge == (Vec{}) {
			continue
		}
		inside = false
		if q := a.Along(edge, min(max(p.Sub(a).Dot(edge)/edge.Dot(edge), 0), 1)); p.To(q) < least {
			best, least = q, p.To(q)
		}
	}
	if inside && n != (Vec{}) {
		return p.Along(n, t[0].Sub(p).Dot(n))
	}
	return best
}

// Tree finds triangles by place, in a time that grows with the logarithm of their number.
type Tree struct {
	Triangles []Triangle
	// nodes are in the order of a search, so that one needs no stack.
	nodes []node
}

type node struct {
	Box
	// A leaf has count triangles. Past is the node to go on from if this one is missed.
	first, count, past int32
}

// NewTree takes the triangles, and reorders them.
func NewTree(triangles []Triangle) *Tree {
	t := &Tree{Triangles: triangles}
	t.split(0, len(triangles))
	return t
}

func (t *Tree) split(first, count int) {
	const leafSize = 4
	all, box, at := t.Triangles[first:first+count], Nowhere, len(t.nodes)
	for i := range all {
		box = box.Join(all[i].Box())
	}
	t.nodes = append(t.nodes, node{Box: box, first: int32(first)})
	if size, axis := box.Size(), Front; count <= leafSize {
		t.nodes[at].count = int32(count)
	} else {
		if size.X >= max(size.Y, size.Z) {
			axis = Right
		} else if size.Y > size.Z {
			axis = Up
		}
		slices.SortFunc(all, func(a, b Triangle) int {
			return cmp.Compare(a[0].Add(a[1]).Add(a[2]).Dot(axis), b[0].Add(b[1]).Add(b[2]).Dot(axis))
		})
		t.split(first, count/2)
		t.split(first+count/2, count-count/2)
	}
	t.nodes[at].past = int32(len(t.nodes))
}

// Search visits the triangles in every box that is wanted.
func (t *Tree) Search(wanted func(*Box) bool, visit func(*Triangle)) {
	for i := 0; i < len(t.nodes); {
		n := &t.nodes[i]
		if !wanted(&n.Box) {
			i = int(n.past)
			continue
		}
		for j := range n.count {
			visit(&t.Triangles[n.first+j])
		}
		i++
	}
}

// Cast shortens a ray to the first triangle that it meets, and gives that, or nil.
func (t *Tree) Cast(r *Ray) (met *Triangle) {
	t.Search(r.Crosses, func(triangle *Triangle) {
		if r.Strike(triangle) {
			met = triangle
		}
	})
	return met
}
