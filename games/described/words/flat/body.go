package flat

import (
	"math"
	"slices"

	"github.com/jakecoffman/cp/v2"

	"upright/games/described/engine"
	"upright/runtime/stage"
	"upright/runtime/view"
)

type body struct {
	Shape    string        `help:"Its outline, as large as its look." default:"box" choices:"box circle"`
	Mass     float64       `help:"How heavy it is, against other bodies." default:"1" range:"0.001 1e6"`
	Friction float64       `help:"How it grips." default:"0.6" range:"0 10"`
	Bounce   float64       `help:"How much of its speed it rebounds with." range:"0 1"`
	Gravity  engine.Number `help:"The speed that it gains downward in a second." default:"900"`
	Upright  bool          `help:"It never turns."`

	velocity
	spin, grounded, number engine.Slot
	rigid                  *rigid
}

func (b *body) Setup(c *engine.Compiler) {
	b.velocity, b.spin, b.grounded, b.number = ownVelocity(c), c.Own("spin", engine.Initial{}), c.Own("grounded", engine.Initial{}), c.Private()
	b.rigid = engine.Shared[rigid](c)
	b.rigid.space = join(c, b.offer)
	b.rigid.space.afterward = b.rigid.advance
}

// rigid mirrors bodies, and the walls near them, in the physics library. Entities
// hold the truth, so rules may move them, and a saved game loses only resting contacts.
type rigid struct {
	space   *space
	physics *cp.Space
	made    float64
	// pieces is in the order that they were made, which keeps the solver's the same from run to run.
	pieces []*piece
	bodies map[float64]*piece
	walls  map[wallKey]*piece
}

type wallKey struct {
	view.Rect
	nature
}

// piece is a body, or with none a wall. It is dropped after a tick in which it is not wanted.
type piece struct {
	shape           *cp.Shape
	entity          *engine.Entity
	body            *body
	number, gravity float64
	wall            wallKey
	wanted          bool
}

func (r *rigid) Setup(*engine.Compiler) { r.Clear() }

func (r *rigid) Clear() {
	r.physics, r.pieces, r.bodies, r.walls = cp.NewSpace(), nil, map[float64]*piece{}, map[wallKey]*piece{}
	r.physics.SetCollisionSlop(0.2)
}

func (r *rigid) add(p *piece, friction, bounce float64) *piece {
	p.shape.SetFriction(friction)
	p.shape.SetElasticity(bounce)
	p.shape.UserData, r.pieces = p, append(r.pieces, p)
	r.physics.AddShape(p.shape)
	return p
}

func (b *body) make(e *engine.Entity, w, h float64) *piece {
	r, moment := b.rigid, cp.MomentForBox(b.Mass, w, h)
	if b.Upright {
		moment = math.Inf(1)
	} else if b.Shape == "circle" {
		moment = cp.MomentForCircle(b.Mass, 0, w/2, cp.Vector{})
	}
	// Rounded corners slide over the seams between tiles.
	mass, rounding := r.physics.AddBody(cp.NewBody(b.Mass, moment)), min(w, h)/8
	shape := cp.NewBox(mass, w-2*rounding, h-2*rounding, rounding)
	if b.Shape == "circle" {
		shape = cp.NewCircle(mass, w/2, cp.Vector{})
	}
	r.made++
	p := r.add(&piece{shape: shape, entity: e, body: b, number: r.made}, b.Friction, b.Bounce)
	mass.SetVelocityUpdateFunc(func(mass *cp.Body, _ cp.Vector, damping, seconds float64) {
		mass.UpdateVelocity(cp.Vector{Y: p.gravity}, damping, seconds)
	})
	*e.N(b.number), r.bodies[r.made] = r.made, p
	return p
}

// offer tells the library where self is, and what is near it.
func (b *body) offer(c *engine.Context) {
	const fastest = 1e5
	e, r := c.Self, b.rigid
	box, _ := c.Bounds()
	p := r.bodies[*e.N(b.number)]
	if p == nil || p.entity != e {
		p = b.make(e, max(1, box.W), max(1, box.H))
	}
	mass := p.shape.Body()
	v := cp.Vector{X: *e.N(b.vx), Y: *e.N(b.vy)}.Clamp(fastest)
	mass.SetPosition(cp.Vector{X: e.X, Y: e.Y})
	mass.SetAngle(e.Rotation * math.Pi / 180)
	mass.SetVelocityVector(v)
	mass.SetAngularVelocity(*e.N(b.spin) * math.Pi / 180)
	p.wanted, p.gravity = true, b.Gravity.Get(c)
	r.space.gather(e, view.Around(e.X, e.Y, engine.Length(box.W, box.H, 0)/2+v.Length()/stage.TickRate+1))
	for i := range r.space.near {
		o := &r.space.near[i]
		if landing := (o.nature == oneWay || o.nature == crumbling) && e.Y < o.Y; o.blocks() || o.sloped() || landing {
			r.wallOf(o).wanted = true
		}
	}
}

func (r *rigid) wallOf(o *obstacle) *piece {
	key := wallKey{o.Rect, o.nature}
	if r.walls[key] == nil {
		corners := []cp.Vector{{X: o.X, Y: o.Y}, {X: o.X + o.W, Y: o.Y}, {X: o.X + o.W, Y: o.Y + o.H}, {X: o.X, Y: o.Y + o.H}}
		if cut := int(o.nature - slopeUp); o.sloped() {
			corners = slices.Delete(corners, cut, cut+1)
		}
		shape := cp.NewPolyShape(r.physics.StaticBody, len(corners), corners, cp.NewTransformIdentity(), 0)
		r.walls[key] = r.add(&piece{shape: shape, wall: key}, 1, 1)
	}
	r.walls[key].entity = o.owner
	return r.walls[key]
}

func (r *rigid) advance(c *engine.Context) {
	r.pieces = slices.DeleteFunc(r.pieces, func(p *piece) bool {
		if p.wanted {
			return false
		}
		mass := p.shape.Body()
		if r.physics.RemoveShape(p.shape); p.body != nil {
			r.physics.RemoveBody(mass)
		}
		delete(r.bodies, p.number)
		delete(r.walls, p.wall)
		return true
	})
	const steps = 2
	for _, p := range r.pieces {
		if p.wanted = false; p.body != nil {
			p.entity.Vars[p.body.grounded] = engine.Bool(false)
		}
	}
	for range steps {
		r.physics.Step(1.0 / steps / stage.TickRate)
		for _, p := range r.pieces {
			if p.body != nil {
				p.report(c)
			}
		}
	}
}

func (p *piece) report(c *engine.Context) {
	e, b, mass := p.entity, p.body, p.shape.Body()
	e.X, e.Y, e.Rotation = mass.Position().X, mass.Position().Y, mass.Angle()*180/math.Pi
	*e.N(b.vx), *e.N(b.vy), *e.N(b.spin) = mass.Velocity().X, mass.Velocity().Y, mass.AngularVelocity()*180/math.Pi
	mass.EachArbiter(func(contact *cp.Arbiter) {
		_, other := contact.Shapes()
		n, at := contact.Normal(), other.BB().Center()
		if n.Y > 0.5 {
			e.Vars[b.grounded] = engine.Bool(true)
		}
		side := sideOf(n.Y, false)
		if math.Abs(n.X) > math.Abs(n.Y) {
			side = sideOf(n.X, true)
		}
		if contact.IsFirstContact() {
			c.Raise(Bump, engine.Cause{Self: e, Other: other.UserData.(*piece).entity}, engine.Str(side), engine.Num(at.X), engine.Num(at.Y))
		}
	})
}
