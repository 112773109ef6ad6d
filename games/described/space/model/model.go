// Package model is meshes and their skeletons: read from glTF or made from
// simple shapes, posed, and struck by rays. It needs no renderer.
package model

import (
	"slices"
	"sort"
	"sync"

	"upright/games/described/space/geom"
	"upright/runtime/draw"
)

// Model is pieces that may hang on a skeleton.
type Model struct {
	Pieces []Piece
	// Nodes has each parent before its children.
	Nodes []Node
	Clips []Clip
	// Rest is the box around it before any animation, and Reach one around all that its clips do.
	Rest, Reach geom.Box
	// Bytes is the memory that it takes.
	Bytes int64

	tree     *geom.Tree
	treeOnce sync.Once
}

// Piece is what one draw call draws.
type Piece struct {
	Mesh *draw.Mesh
	draw.Material
	// Bones is empty if nothing moves it.
	Bones []Bone
}

// Bone ties vertices to a node. Bind takes them into its space.
type Bone struct {
	Node int
	Bind geom.Affine
}

// Node is a joint of the skeleton. A root's Parent is -1.
type Node struct {
	Name   string
	Parent int
	Rest   Local
	// Fixed, if set, stands in for Rest, and cannot be animated.
	Fixed *geom.Affine
}

// Local is a node's place in its parent.
type Local struct {
	At    geom.Vec
	Turn  geom.Quat
	Scale geom.Vec
}

// Clip is one animation.
type Clip struct {
	Name     string
	Seconds  float64
	channels []channel
}

type property int

const (
	moves property = iota
	turns
	scales
)

// channel keys one property. A cubic one has the slopes in and out on either side of each value.
type channel struct {
	node           int
	property       property
	stepped, cubic bool
	times          []float32
	values         [][4]float32
}

func (ch *channel) value(i int) geom.Quat {
	v := ch.values[i]
	return geom.Quat{Vec: geom.Widen(draw.Vector(v[:3])), W: float64(v[3])}
}

func (ch *channel) at(seconds float64) geom.Quat {
	next := sort.Search(len(ch.times), func(i int) bool { return float64(ch.times[i]) > seconds })
	key := max(0, next-1)
	if next == 0 || next == len(ch.times) || ch.stepped {
		if ch.cubic {
			key = 3*key + 1
		}
		return ch.value(key)
	}
	span := float64(ch.times[next]) - float64(ch.times[key])
	t := (seconds - float64(ch.times[key])) / span
	switch {
	case ch.cubic:
		a, out, in, b := ch.value(3*key+1), ch.value(3*key+2), ch.value(3*next), ch.value(3*next+1)
		w := geom.Curve(geom.Right.Scale(a.W), geom.Right.Scale(out.W*span), geom.Right.Scale(b.W), geom.Right.Scale(in.W*span), t)
		return geom.Quat{Vec: geom.Curve(a.Vec, out.Scale(span), b.Vec, in.Scale(span), t), W: w.X}
	case ch.property == turns:
		return ch.value(key).Slerp(ch.value(next), t)
	}
	return geom.Quat{Vec: ch.value(key).Mix(ch.value(next).Vec, t)}
}

// FindClip gives a clip's number, or -1.
func (m *Model) FindClip(name string) int {
	return slices.IndexFunc(m.Clips, func(c Clip) bool { return c.Name == name })
}

// FindNode gives a node's number, or -1.
func (m *Model) FindNode(name string) int {
	return slices.IndexFunc(m.Nodes, func(n Node) bool { return n.Name == name })
}

// Under reports whether a node is another or hangs from it. Everything hangs from -1.
func (m *Model) Under(node, top int) bool {
	for node > top {
		node = m.Nodes[node].Parent
	}
	return node == top
}

// Pose is a model's skeleton at one moment. One Pose can serve any number of models in turn.
type Pose struct {
	Model *Model
	// Nodes gives each node's place in the model, after Settle.
	Nodes []geom.Affine

	locals, layer []Local
	bones         []geom.Affine
	points        []geom.Vec
}

// Reset starts from a model at rest.
func (p *Pose) Reset(m *Model) { p.Model, p.locals = m, m.rest(p.locals[:0]) }

func (m *Model) rest(into []Local) []Local {
	for i := range m.Nodes {
		into = append(into, m.Nodes[i].Rest)
	}
	return into
}

// Blend moves the nodes that hang from top a fraction of the way to a moment of a clip. Clip -1 is rest.
func (p *Pose) Blend(clip int, seconds, fraction float64, top int) {
	if fraction <= 0 {
		return
	}
	m := p.Model
	if p.layer = m.rest(p.layer[:0]); clip >= 0 {
		for i := range m.Clips[clip].channels {
			ch := &m.Clips[clip].channels[i]
			switch l, value := &p.layer[ch.node], ch.at(seconds); ch.property {
			case moves:
				l.At = value.Vec
			case turns:
				l.Turn = value.Normal()
			case scales:
				l.Scale = value.Vec
			}
		}
	}
	for i, to := range p.layer {
		switch l := &p.locals[i]; {
		case top >= 0 && !m.Under(i, top):
		case fraction >= 1:
			*l = to
		default:
			*l = Local{l.At.Mix(to.At, fraction), l.Turn.Slerp(to.Turn, fraction), l.Scale.Mix(to.Scale, fraction)}
		}
	}
}

// Settle works out Nodes. If there is a pin, it may move each node before its children follow.
func (p *Pose) Settle(pin func(node int, place *geom.Affine)) {
	p.Nodes = p.Nodes[:0]
	for i, l := range p.locals {
		n, place := &p.Model.Nodes[i], geom.Compose(l.At, l.Turn, l.Scale)
		if n.Fixed != nil {
			place = *n.Fixed
		}
		if n.Parent >= 0 {
			place = p.Nodes[n.Parent].After(place)
		}
		if p.Nodes = append(p.Nodes, place); pin != nil {
			pin(i, &p.Nodes[i])
		}
	}
}

// Bones gives what moves a piece's vertices. It lasts until the next call.
func (p *Pose) Bones(piece *Piece) []geom.Affine {
	p.bones = p.bones[:0]
	for _, b := range piece.Bones {
		p.bones = append(p.bones, p.Nodes[b.Node].After(b.Bind))
	}
	return p.bones
}

// Points gives where a piece's vertices are drawn. It lasts until the next call.
func (p *Pose) Points(piece *Piece) []geom.Vec {
	bones := p.Bones(piece)
	p.points = p.points[:0]
	for i := range piece.Mesh.Vertices {
		v := &piece.Mesh.Vertices[i]
		at := geom.Widen(v.Position)
		if len(bones) > 0 {
			var sum geom.Vec
			for k, weight := range v.Weights {
				if weight > 0 {
					sum = sum.Along(bones[v.Bones[k]].Point(at), float64(weight)/255)
				}
			}
			at = sum
		}
		p.points = append(p.points, at)
	}
	return p.points
}

func (p *Pose) triangles(visit func(geom.Triangle)) {
	for i := range p.Model.Pieces {
		piece := &p.Model.Pieces[i]
		points := p.Points(piece)
		for corners := piece.Mesh.Indices; len(corners) >= 3; corners = corners[3:] {
			visit(geom.Triangle{points[corners[0]], points[corners[1]], points[corners[2]]})
		}
	}
}

// Strike shortens a ray to the model as it is posed, and reports whether it met it.
func (p *Pose) Strike(r *geom.Ray) (met bool) {
	if !p.Model.Moves() {
		return p.Model.Tree().Cast(r) != nil
	}
	p.triangles(func(t geom.Triangle) { met = r.Strike(&t) || met })
	return met
}

// Moves reports whether any of the model hangs on its skeleton.
func (m *Model) Moves() bool {
	return slices.ContainsFunc(m.Pieces, func(p Piece) bool { return len(p.Bones) > 0 })
}

// Resting gives the model's pose before any animation.
func (m *Model) Resting() *Pose {
	var p Pose
	p.Reset(m)
	p.Settle(nil)
	return &p
}

// Tree gives the model's triangles at rest.
func (m *Model) Tree() *geom.Tree {
	m.treeOnce.Do(func() {
		var all []geom.Triangle
		m.Resting().triangles(func(t geom.Triangle) { all = append(all, t) })
		m.tree = geom.NewTree(all)
	})
	return m.tree
}

// measure sets Rest, Reach and Bytes. Reach follows a box for each bone through samples of each clip.
func (m *Model) measure() *Model {
	const vertexBytes, samples, margin, mostWork = 44, 16, 0.1, 2_000_000
	p, boxes := m.Resting(), make([]geom.Box, len(m.Nodes))
	for i := range boxes {
		boxes[i] = geom.Nowhere
	}
	m.Rest = geom.Nowhere
	for i := range m.Pieces {
		piece := &m.Pieces[i]
		m.Bytes += int64(vertexBytes*len(piece.Mesh.Vertices) + 2*len(piece.Mesh.Indices))
		for j, at := range p.Points(piece) {
			m.Rest = m.Rest.With(at)
			for k, v := 0, &piece.Mesh.Vertices[j]; k < len(v.Bones) && len(piece.Bones) > 0; k++ {
				if b := &piece.Bones[v.Bones[k]]; v.Weights[k] > 0 {
					boxes[b.Node] = boxes[b.Node].With(b.Bind.Point(geom.Widen(v.Position)))
				}
			}
		}
	}
	m.Reach = m.Rest
	for clip := range m.Clips {
		for i := range min(samples, mostWork/(len(m.Clips)*len(m.Nodes)+1)) {
			p.Blend(clip, m.Clips[clip].Seconds*float64(i)/(samples-1), 1, -1)
			p.Settle(nil)
			for node, box := range boxes {
				m.Reach = m.Reach.Join(box.Moved(&p.Nodes[node]))
			}
		}
	}
	if m.Moves() {
		m.Reach = geom.Around(m.Reach.Middle(), m.Reach.Size().Scale(0.5).Along(geom.Unit, margin*m.Reach.Size().Len()))
	}
	return m
}
