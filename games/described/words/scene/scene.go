package scene

import (
	"upright/games/described/engine"
	"upright/games/described/space/geom"
	"upright/games/described/space/model"
	"upright/games/described/words/contact"
)

// Phase orders the work of one tick.
type Phase int

// The phases.
const (
	Steering Phase = iota
	Physics
	Reacting
	phases
)

// Scene is the one system that every 3D word shares.
type Scene struct {
	layer layer
	kinds map[*engine.Type]*Kind
	jobs  [phases][]func(*engine.Context)
	// elapsed is the time that cameras have yet to catch up with.
	elapsed float64

	solids
	cameras
	effects
	pose       model.Pose
	frame      frame
	models     map[string]*model.Model
	meetings   *contact.Meetings
	characters []Pusher
	ways       ways
}

// Kind is what the scene knows of one type.
type Kind struct {
	*engine.Type
	// Limp, if set, gives what holds an entity's bones in place of its animation, or nil.
	Limp func(*engine.Entity) func(node int, place *geom.Affine)

	looks  []look
	shapes []shaped
	// figure is the first model, which an animator moves and zones ride on.
	figure   *modelLook
	animator *animator
	zones    *zones
}

// Of gives the game's scene, and reports a problem if the game turns out to have no layer for it.
func Of(c *engine.Compiler) *Scene {
	s := engine.Shared[Scene](c)
	if s.kinds == nil {
		s.kinds, s.models, s.cuts = map[*engine.Type]*Kind{}, map[string]*model.Model{}, c.Cells(1)
		s.listenForMisses(c)
		c.Later(func() {
			if s.serveAdventure(c); !c.World.Used(engine.KindLayer, "scene3d") {
				c.Problem(c.Here(""), "this needs a 3D scene", "add scene3d: {} under layers")
			}
		})
	}
	return s
}

// KindOf gives what the scene knows of a type.
func (s *Scene) KindOf(t *engine.Type) *Kind {
	if s.kinds[t] == nil {
		s.kinds[t] = &Kind{Type: t}
	}
	return s.kinds[t]
}

// Role is what a 3D behaviour embeds.
type Role struct {
	Scene *Scene
	Kind  *Kind
}

// Join must be called by the behaviour's Setup.
func (r *Role) Join(c *engine.Compiler) {
	r.Scene = Of(c)
	r.Kind = r.Scene.KindOf(c.Scope.Self)
}

// Each has something done for each of the type's entities in every tick.
func (r *Role) Each(phase Phase, do func(*engine.Context)) {
	r.Scene.Once(phase, func(c *engine.Context) { Visit(c, r.Kind.Type, do) })
}

// NeedShape reports a problem unless the type turns out to have a model, mesh or terrain.
func (r *Role) NeedShape(c *engine.Compiler) {
	c.Later(func() {
		if len(r.Kind.shapes) == 0 {
			c.Problem(c.Here(""), "the type "+r.Kind.Name+" has no shape", "give it a model, mesh or terrain look; opacity: 0 hides one")
		}
	})
}

// Once has something done once in every tick.
func (s *Scene) Once(phase Phase, do func(*engine.Context)) {
	s.jobs[phase] = append(s.jobs[phase], do)
}

// Visit makes each living entity of a type self in turn.
func Visit(c *engine.Context, t *engine.Type, do func(*engine.Context)) {
	for _, e := range t.Entities() {
		if e.Alive() {
			As(c, e, do)
		}
	}
}

// As does something with an entity as self.
func As(c *engine.Context, e *engine.Entity, do func(*engine.Context)) {
	outer := c.Cause
	c.Cause = engine.Cause{Self: e, Player: e.Player}
	do(c)
	c.Cause = outer
}

// Glide implements engine.Glider.
func (s *Scene) Glide(c *engine.Context) {
	s.elapsed += c.Delta()
	s.gather(c)
	for _, jobs := range s.jobs {
		for _, job := range jobs {
			job(c)
		}
	}
	if s.markPlaces(); s.meetings != nil {
		s.meetings.Settle(c)
	}
	s.glide(c)
}

// Follow implements engine.Follower. What it leaves is what is drawn, and what the next shot meets.
func (s *Scene) Follow(c *engine.Context) {
	s.gather(c)
	s.aimCameras(c, s.elapsed)
	s.elapsed = 0
}

// Clear implements engine.Clearer.
func (s *Scene) Clear() { s.effects.clear() }

// Gravity is how fast bodies gain speed downward.
func (s *Scene) Gravity() float64 { return s.layer.Gravity }

// At gives an entity's position.
func At(e *engine.Entity) geom.Vec { return geom.V(e.X, e.Y, e.Z) }

// Put sets an entity's position.
func Put(e *engine.Entity, at geom.Vec) { e.X, e.Y, e.Z = at.X, at.Y, at.Z }

// Place gives an entity's position, turn and scale.
func Place(e *engine.Entity) geom.Affine {
	return geom.Compose(At(e), geom.Angles(e.RX, e.RY, -e.Rotation), geom.Unit.Scale(e.Scale))
}

// Point is a parameter that takes [x, y, z].
type Point struct {
	geom.Vec
	Given bool
}

// Bind implements engine.Binder.
func (p *Point) Bind(c *engine.Compiler, n *engine.Node) {
	var parts []float64
	if c.Bind(n, &parts); c.Expect(n, len(parts) == 3, "three numbers, as [x, y, z]") {
		*p = Point{geom.V(parts[0], parts[1], parts[2]), true}
	}
}

// Shape implements engine.Binder.
func (*Point) Shape() engine.Shape { return engine.ShapeOf[[]float64]() }

// Triple is three of an entity's slots.
type Triple [3]engine.Slot

// Hidden sets aside three slots that only the calling word sees.
func Hidden(c *engine.Compiler) Triple { return Triple{c.Private(), c.Private(), c.Private()} }

// Vars gives the type in scope three vars.
func Vars(c *engine.Compiler, x, y, z string) Triple {
	return Triple{c.Own(x, engine.Initial{}), c.Own(y, engine.Initial{}), c.Own(z, engine.Initial{})}
}

// Get reads the slots.
func (t Triple) Get(e *engine.Entity) geom.Vec { return geom.V(*e.N(t[0]), *e.N(t[1]), *e.N(t[2])) }

// Set writes the slots.
func (t Triple) Set(e *engine.Entity, v geom.Vec) {
	e.Vars[t[0]], e.Vars[t[1]], e.Vars[t[2]] = engine.Num(v.X), engine.Num(v.Y), engine.Num(v.Z)
}

func flagVar(c *engine.Compiler, name string) engine.Slot {
	return c.Own(name, engine.Starting(engine.Constant(engine.Bool(false))))
}

// share is how much of something that takes so many seconds is done in some time.
func share(time, seconds float64) float64 {
	if seconds <= time {
		return 1
	}
	return time / seconds
}

func smooth(t float64) float64 { return engine.Mul(engine.Mul(t, t), 3-t-t) }
