package rigid

import (
	"slices"

	"upright/games/described/engine"
	"upright/games/described/space/geom"
	"upright/games/described/space/model"
	"upright/games/described/space/ode"
	"upright/games/described/words/scene"
)

type ragdoll struct {
	Bones   []engine.Raw  `help:"The nodes of its model that swing. Each reaches to its first child, and bends about the model's x." need:""`
	R       float64       `help:"How thick each is." default:"0.1" range:"0.01 100"`
	Knock   float64       `help:"The speed at which it is thrown away from the camera." default:"3" range:"-100 100"`
	Seconds engine.Number `help:"How long it lies before it is removed. The var limp counts them." default:"3"`
	scene.Role

	nodes []int
	dolls *dolls
	limp  engine.Slot
}

func (r *ragdoll) Setup(c *engine.Compiler) {
	r.Join(c)
	r.dolls, r.limp = engine.Shared[dolls](c), c.Own("limp", engine.Initial{})
	r.Kind.Limp = func(e *engine.Entity) func(int, *geom.Affine) {
		if d := r.dolls.of(e); d != nil {
			return d.pin
		}
		return nil
	}
	c.Later(func() {
		for _, name := range r.Bones {
			r.nodes = append(r.nodes, r.Kind.Bone(c, name.Node))
		}
		slices.Sort(r.nodes)
		r.nodes = slices.Compact(r.nodes)
	})
	r.Each(scene.Reacting, r.lie)
}

// Begin drops the doll of the entity that this one was made from.
func (r *ragdoll) Begin(c *engine.Context) {
	r.dolls.drop(func(d *doll) bool { return d.entity == c.Self })
}

func (r *ragdoll) lie(c *engine.Context) {
	const mostDolls = 16
	e := c.Self
	if e.State().Text != "dead" {
		*e.N(r.limp) = 0
		return
	}
	if *e.N(r.limp) += c.Delta(); *e.N(r.limp) >= r.Seconds.Get(c) {
		c.Destroy(e)
	} else if r.dolls.of(e) == nil && len(r.dolls.all) < mostDolls && r.dolls.open(c) {
		r.dolls.all = append(r.dolls.all, r.fall(c))
	}
}

// doll is one entity's limbs.
type doll struct {
	entity *engine.Entity
	limbs  []limb
	joints []ode.Joint
	// back takes the world into the model, as it stood when it fell.
	back geom.Affine
	pin  func(node int, place *geom.Affine)
}

// limb holds a node at a place in its body.
type limb struct {
	ode.Body
	node  int
	holds geom.Affine
}

func (r *ragdoll) fall(c *engine.Context) *doll {
	const swing, drag, lift = 65, 0.02, 0.3
	pose, at := r.Kind.Posed(c)
	d := &doll{entity: c.Self, back: at.Inverse()}
	away, radius := scene.At(c.Self).Sub(r.Scene.Eye()).Flat().Norm().Along(geom.Up, lift), engine.Mul(r.R, c.Self.Scale)
	tall := max(radius, pose.Model.Rest.Size().Y*at.Y.Len())
	for _, node := range r.nodes {
		place := at.After(pose.Nodes[node])
		way := reach(pose, node, &at, radius)
		middle := geom.Facing(place.At.Along(way, 0.5), way)
		across := engine.Mul(2, radius)
		shape := ode.Shape{Form: ode.Capsule, Size: geom.V(across, across, max(way.Len(), across)), Friction: 0.8, Group: 1}
		l := limb{r.dolls.Add(shape, middle, 1), node, new(middle.Inverse()).After(place)}
		// What is higher goes faster, so that it topples.
		l.SetMotion(away.Scale(r.Knock*(middle.At.Y-at.At.Y)/tall), geom.Vec{})
		l.Damp(0, drag)
		for _, parent := range slices.Backward(d.limbs) {
			if pose.Model.Under(node, parent.node) {
				d.joints = append(d.joints, r.dolls.Join(l.Body, parent.Body, ode.Link{Hold: ode.Hinge, Anchor: place.At, Axis: at.X, Low: -swing, High: swing}))
				break
			}
		}
		d.limbs = append(d.limbs, l)
	}
	d.pin = func(node int, place *geom.Affine) {
		if i := slices.IndexFunc(d.limbs, func(l limb) bool { return l.node == node }); i >= 0 {
			*place = d.back.After(new(d.limbs[i].Place()).After(d.limbs[i].holds))
		}
	}
	return d
}

// reach gives the way from a node to its first child. One with none carries on from its parent.
func reach(pose *model.Pose, node int, at *geom.Affine, radius float64) geom.Vec {
	nodes, from := pose.Model.Nodes, at.Point(pose.Nodes[node].At)
	if child := slices.IndexFunc(nodes, func(n model.Node) bool { return n.Parent == node }); child >= 0 {
		return at.Point(pose.Nodes[child].At).Sub(from)
	}
	return from.Sub(at.Point(pose.Nodes[max(0, nodes[node].Parent)].At)).Norm().Scale(3 * radius)
}

// dolls has a world of its own, so that nothing which a replay depends on feels them.
type dolls struct {
	space
	scene *scene.Scene
	all   []*doll
}

func (ds *dolls) Setup(c *engine.Compiler) {
	ds.scene = scene.Of(c)
	ds.scene.Once(scene.Physics, ds.advance)
}

func (ds *dolls) of(e *engine.Entity) *doll {
	if at := slices.IndexFunc(ds.all, func(d *doll) bool { return d.entity == e }); at >= 0 {
		return ds.all[at]
	}
	return nil
}

func (ds *dolls) drop(done func(*doll) bool) {
	ds.all = slices.DeleteFunc(ds.all, func(d *doll) bool {
		if !done(d) {
			return false
		}
		for _, j := range d.joints {
			j.Remove()
		}
		for _, l := range d.limbs {
			l.Remove()
		}
		return true
	})
}

func (ds *dolls) advance(c *engine.Context) {
	if ds.left(c) {
		ds.Clear()
	}
	if ds.drop(func(d *doll) bool { return !d.entity.Alive() || d.entity.State().Text != "dead" }); len(ds.all) > 0 {
		ds.mirror(ds.scene)
		ds.Step(c.Delta(), ds.scene.Gravity(), nil)
	}
}

func (ds *dolls) Close() { ds.Clear() }

func (ds *dolls) Clear() {
	ds.close()
	ds.all = nil
}
