package scene

import (
	"math"
	"slices"

	"upright/games/described/engine"
	"upright/games/described/space/geom"
	"upright/games/described/space/model"
)

// Solid is the behaviour of something that is in the way.
type Solid struct {
	SeeThrough bool   `help:"Shots and sight pass through it, as for glass."`
	Shape      string `help:"Whether it is its looks' own triangles, or a box around each." default:"mesh" choices:"mesh box"`
	Is         string `help:"A ladder or water stops nothing, and a character can climb or swim in its box." default:"wall" choices:"wall ladder water"`
	Moves      bool   `help:"Walkers leave it out of their plans, which are otherwise made afresh when it moves."`
	Role

	// Loose says that the physics moves it.
	Loose bool
	// was and wasYaw are its place at the end of the tick before, so that it can carry a character.
	was    Triple
	wasYaw engine.Slot
}

// Setup implements engine.Setter.
func (so *Solid) Setup(c *engine.Compiler) {
	so.Join(c)
	so.NeedShape(c)
	so.was, so.wasYaw = Hidden(c), c.Private()
	so.Scene.solidKinds = append(so.Scene.solidKinds, so)
}

// Begin implements engine.Beginner.
func (so *Solid) Begin(c *engine.Context) { so.mark(c.Self) }

func (so *Solid) mark(e *engine.Entity) {
	so.was.Set(e, At(e))
	*e.N(so.wasYaw) = e.RY
}

// Collider is one look of one solid entity, as it stood when the scene last looked.
type Collider struct {
	*Solid
	Entity *engine.Entity
	Model  *model.Model
	Place  geom.Affine
	Box    geom.Box
	back   geom.Affine
}

// Blocks reports whether it is a wall that is still there.
func (o *Collider) Blocks() bool { return o.Is == "wall" && o.Entity.Alive() }

// solids is every collider of the room.
type solids struct {
	solidKinds []*Solid
	colliders  []Collider
	nearby     []geom.Triangle
	// gathered is the room's epoch when they were.
	gathered float64
}

// Colliders lasts until the next tick.
func (s *Scene) Colliders() []Collider { return s.colliders }

func (s *Scene) gather(c *engine.Context) {
	if c.InView != nil {
		return // its entities are set aside, and its shadows still fall on them
	}
	s.leave(c)
	before := s.colliders
	s.colliders, s.gathered = s.colliders[:0], c.Epoch(engine.PerRoom)
	for _, so := range s.solidKinds {
		Visit(c, so.Kind.Type, func(c *engine.Context) {
			if c.Self.Hidden {
				return
			}
			so.Kind.Shapes(c, Place(c.Self), func(m *model.Model, at geom.Affine) {
				if so.Shape == "box" {
					const thinnest = 1e-3
					at.At = at.Point(m.Rest.Middle())
					m, at = model.Shapes["box"](), stretched(at, m.Rest.Size().Along(geom.Unit, thinnest))
				}
				if i := len(s.colliders); i < len(before) && before[i].Entity == c.Self && before[i].Model == m && before[i].Place == at {
					s.colliders = s.colliders[:i+1]
				} else {
					s.colliders = append(s.colliders, Collider{so, c.Self, m, at, m.Rest.Moved(&at), at.Inverse()})
				}
			})
		})
	}
}

func (s *Scene) markPlaces() {
	for i := range s.colliders {
		s.colliders[i].mark(s.colliders[i].Entity)
	}
}

// Filter says which solids do not count.
type Filter struct {
	Skip, Also *engine.Entity
	// Sight passes through what is see-through, and Fixed through what moves.
	Sight, Fixed bool
}

func (f *Filter) stops(o *Collider) bool {
	return o.Entity != f.Skip && o.Entity != f.Also && o.Blocks() && (!f.Sight || !o.SeeThrough) && (!f.Fixed || !o.Moves)
}

// Hit is where a ray met a solid. Its normal faces the ray.
type Hit struct {
	*Collider
	At, Normal geom.Vec
	Far        float64
}

// Found reports whether the ray met anything.
func (h Hit) Found() bool { return h.Collider != nil }

// Cast gives the first solid along a ray.
func (s *Scene) Cast(r geom.Ray, f Filter) (hit Hit) {
	for i := range s.colliders {
		if o := &s.colliders[i]; r.Crosses(&o.Box) && f.stops(o) {
			local := r.Moved(&o.back)
			if t := o.Model.Tree().Cast(&local); t != nil {
				r.Far, hit.Collider, hit.Normal = local.Far, o, o.Place.Normal(t.Normal())
			}
		}
	}
	if hit.At, hit.Far = r.At(r.Far), r.Far; hit.Normal.Dot(r.Way) > 0 {
		hit.Normal = hit.Normal.Scale(-1)
	}
	return hit
}

// near gives the triangles of solids that may be in a box. They last until the next call.
func (s *Scene) near(box geom.Box, f Filter) []geom.Triangle {
	s.nearby = s.nearby[:0]
	for i := range s.colliders {
		if o := &s.colliders[i]; box.Meets(&o.Box) && f.stops(o) {
			local := box.Moved(&o.back)
			o.Model.Tree().Search(local.Meets, func(t *geom.Triangle) {
				if moved := t.Moved(&o.Place); new(moved.Box()).Meets(&box) {
					s.nearby = append(s.nearby, moved)
				}
			})
		}
	}
	return s.nearby
}

// column is a stack of balls, from one at its foot to one that is rise above it.
type column struct{ radius, rise float64 }

// clear moves a column's foot out of every solid, and tells pushed each way that it was pushed.
func (s *Scene) clear(at geom.Vec, body column, f Filter, pushed func(way geom.Vec)) geom.Vec {
	const rounds, mostBalls = 3, 8
	box := geom.Around(at, geom.Unit.Scale(body.radius*2))
	box.Max.Y += body.rise
	triangles, gaps := s.near(box, f), min(engine.Int(math.Ceil(body.rise/body.radius)), mostBalls)
	for range rounds {
		start := at
		for ball := range gaps + 1 {
			for i := range triangles {
				middle := at.Along(geom.Up, body.rise*float64(ball)/float64(max(1, gaps)))
				away := middle.Sub(triangles[i].Nearest(middle))
				if depth := body.radius - away.Len(); depth > 1e-9 {
					if at = at.Along(away.Norm(), depth); pushed != nil {
						pushed(away.Norm())
					}
				}
			}
		}
		if at == start {
			break
		}
	}
	return at
}

// strides gives how many steps a move must take for a ball not to pass through a wall.
func strides(move geom.Vec, radius float64) int {
	const most = 64
	return min(1+engine.Int(move.Len()/engine.Mul(radius, 0.8)), most)
}

// slide moves a ball, along any solid that it meets.
func (s *Scene) slide(at, move geom.Vec, radius float64, f Filter) geom.Vec {
	steps := strides(move, radius)
	step := move.Scale(1 / float64(steps)).Within(engine.Mul(radius, 0.8))
	for range steps {
		at = s.clear(at.Add(step), column{radius: radius}, f, nil)
	}
	return at
}

// inside reports whether a box meets a ladder or water.
func (s *Scene) inside(box geom.Box, is string) bool {
	return slices.ContainsFunc(s.colliders, func(o Collider) bool { return o.Is == is && o.Entity.Alive() && box.Meets(&o.Box) })
}
