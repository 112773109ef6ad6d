package scene

import (
	"math"

	"upright/games/described/engine"
	"upright/games/described/source"
	"upright/games/described/space/geom"
	"upright/runtime/view"
)

// Reach implements engine.Deep.
func (p *placed) Reach(c *engine.Context, x, y float64) (string, float64, bool) {
	s := p.role.Scene
	r := s.lens.ray(x, y)
	if c.Self.Hidden || c.Self == s.within {
		return "", 0, false
	}
	part, met := p.role.Kind.strike(c, &r)
	return part, r.Far, met && !s.Cast(r, Filter{Skip: c.Self, Also: s.within, Sight: true}).Found()
}

// Cover implements engine.Deep.
func (p *placed) Cover(c *engine.Context) (view.Rect, bool) {
	box, onPicture, ahead := p.role.Kind.Box(c, Place(c.Self)), geom.Nowhere, false
	for i := range 8 {
		x, y, depth := p.role.Scene.lens.project(box.Min.Add(box.Size().Times(geom.V(float64(i&1), float64(i>>1&1), float64(i>>2)))))
		onPicture, ahead = onPicture.With(geom.V(x, y, 0)), ahead || depth > near
	}
	return view.Rect{X: onPicture.Min.X, Y: onPicture.Min.Y, W: onPicture.Size().X, H: onPicture.Size().Y}, ahead
}

// strike shortens a ray to the very triangles that self is drawn with, or to one of its zones.
func (k *Kind) strike(c *engine.Context, r *geom.Ray) (part string, met bool) {
	entity, whole := Place(c.Self), *r
	for _, l := range k.looks {
		p := l.placing()
		if !p.ShowWhen.Holds(c) {
			continue
		}
		switch at := p.within(c, &entity); l := l.(type) {
		case shaped:
			met = strikeShape(c, l, at, r) || met
		case *billboard:
			met = !l.Additive && l.strike(c, &at, r) || met
		}
	}
	if k.zones == nil {
		return "", met
	}
	z, far := k.zones.nearest(c, &whole, r.Far)
	if z == nil {
		return "", met
	}
	r.Far = min(r.Far, far)
	return z.Part, true
}

func strikeShape(c *engine.Context, l shaped, at geom.Affine, r *geom.Ray) (met bool) {
	m, size := l.shape(c)
	at = stretched(at, size)
	local := r.Moved(new(at.Inverse()))
	if !local.Crosses(&m.Reach) {
		return false
	}
	if figure, ok := l.(*modelLook); ok {
		met = figure.posed(c).Strike(&local)
	} else {
		met = m.Tree().Cast(&local) != nil
	}
	r.Far = local.Far
	return met
}

type zones struct {
	All []zone `whole:""`
	Role
}

type zone struct {
	Part string            `help:"What a hit there is called." need:""`
	R    float64           `help:"Its radius." need:"" range:"0.001 1000"`
	Bone engine.Raw        `help:"The node of the model that it rides on. The default is the entity itself."`
	At   Point             `help:"Its middle, from there."`
	When engine.Conditions `help:"It counts only while this holds."`

	node int
}

func (z *zone) Setup(c *engine.Compiler) {
	engine.Introduce[engine.PartName](c, source.Word(c.Here("part").Pos, z.Part))
}

func (zs *zones) Setup(c *engine.Compiler) {
	zs.Join(c)
	zs.Kind.zones = zs
	c.Later(func() {
		for i := range zs.All {
			if z := &zs.All[i]; z.Bone.Node != nil {
				z.node = zs.Kind.Bone(c, z.Bone.Node)
			}
		}
	})
}

// nearest gives the zone that a ray passes nearest to, for its size, and how far along it enters that.
// One that lies well behind the surface which the ray met is on the far side, and does not count.
func (zs *zones) nearest(c *engine.Context, r *geom.Ray, surface float64) (best *zone, far float64) {
	entity, least := Place(c.Self), 1.0
	var skeleton []geom.Affine
	var figure geom.Affine
	for i := range zs.All {
		z, place := &zs.All[i], entity
		if !z.When.Holds(c) {
			continue
		}
		if z.Bone.Node != nil {
			if skeleton == nil {
				pose, at := zs.Kind.Posed(c)
				skeleton, figure = pose.Nodes, at
			}
			place = figure.After(skeleton[z.node])
		}
		middle, radius := place.Point(z.At.Vec), engine.Mul(z.R, math.Abs(c.Self.Scale))
		along := middle.Sub(r.From).Dot(r.Way)
		miss := r.At(along).To(middle) / radius
		if entry := along - engine.Mul(radius, math.Sqrt(max(0, 1-engine.Mul(miss, miss)))); miss < least && along > 0 && entry < surface+radius {
			best, far, least = z, max(0, entry), miss
		}
	}
	return best, far
}

type canSee struct {
	Target engine.Who    `help:"What is looked for." need:""`
	Entity engine.Who    `help:"Who looks." default:"self"`
	Range  engine.Number `help:"How far it sees. The default is any distance."`
	Angle  engine.Number `help:"The degrees that its sight spans, about the way it faces." default:"360"`

	scene *Scene
}

func (cs *canSee) Setup(c *engine.Compiler) { cs.scene = Of(c) }

// Holds looks from near the top of one to near the top of the other, where eyes would be.
func (cs *canSee) Holds(c *engine.Context) bool {
	s, watcher, target := cs.scene, cs.Entity.Get(c), cs.Target.Get(c)
	if !watcher.Alive() || !target.Alive() {
		return false
	}
	if s.gathered != c.Epoch(engine.PerRoom) {
		s.gather(c)
	}
	eyes := func(e *engine.Entity) geom.Vec {
		box := s.BoxOf(c, e)
		return box.Middle().Along(geom.Up, box.Size().Y/3)
	}
	r := geom.Between(eyes(watcher), eyes(target))
	_, least := engine.SinCos(min(cs.Angle.Get(c), 360) / 2)
	return r.Far <= cs.Range.Or(c, engine.Largest) && ahead(watcher).Dot(r.Way) >= least-1e-9 && !s.Cast(r, Filter{Skip: watcher, Also: target, Sight: true}).Found()
}

// ahead is the way that an entity faces. As in glTF, a camera looks back along its z.
func ahead(e *engine.Entity) geom.Vec {
	if engine.PartOf[camera](e.Type) != nil {
		return Place(e).Z.Norm().Scale(-1)
	}
	return Place(e).Z.Norm()
}
