package rigid

import (
	"errors"
	"slices"

	"upright/games/described/engine"
	"upright/games/described/space/geom"
	"upright/games/described/space/ode"
	"upright/games/described/words/contact"
	"upright/games/described/words/guns"
	"upright/games/described/words/scene"
)

type body struct {
	Shape      string        `help:"What it collides as. Each fits the box around its looks, and a capsule stands upright." default:"box" choices:"box sphere capsule"`
	Mass       engine.Number `help:"Its mass." default:"1"`
	Friction   float64       `help:"Its grip. Two bodies' multiply, and a solid's is 1." default:"0.6" range:"0 100"`
	Bounce     float64       `help:"How much of its speed a bounce keeps." range:"0 1"`
	Drag       float64       `help:"The fraction of its speed that it loses in a second." default:"0.02" range:"0 60"`
	SpinDrag   float64       `help:"The same for its spin." default:"0.3" range:"0 60"`
	Knock      engine.Number `help:"The speed that a shot gives it."`
	SeeThrough bool          `help:"Shots and sight pass through it."`

	solid          scene.Solid
	physics        *physics
	velocity, spin scene.Triple
	speed          engine.Slot
}

func (b *body) Setup(c *engine.Compiler) {
	b.solid = scene.Solid{SeeThrough: b.SeeThrough, Is: "wall", Moves: true, Loose: true}
	b.solid.Setup(c)
	b.velocity, b.spin, b.speed = scene.Vars(c, "vx", "vy", "vz"), scene.Hidden(c), c.Own("speed", engine.Initial{})
	b.physics = engine.Shared[physics](c)
	b.physics.kinds = append(b.physics.kinds, b)
}

// Begin drops the body of the entity that this one was made from.
func (b *body) Begin(c *engine.Context) {
	if old := b.physics.find[c.Self]; old != nil {
		old.stale = true
	}
}

// thing is an entity's body. All that must outlast it is in the entity, so that a saved game can make it again.
type thing struct {
	ode.Body
	entity *engine.Entity
	// kind is nil for a character, which pushes and is not pushed.
	kind *body
	// middle is the body's place in the entity, and told is the entity as the body last left it.
	middle geom.Affine
	told   geom.Affine
	mass   float64
	joints []*hold
	stale  bool
}

// physics is the one world of bodies.
type physics struct {
	space
	scene  *scene.Scene
	kinds  []*body
	joints []*joint
	drives []*vehicle

	things  []*thing
	find    map[*engine.Entity]*thing
	owners  map[ode.Body]*engine.Entity
	touches []engine.Cause
	touched map[engine.Cause]bool
	touch   func(a, b ode.Body)
}

func (p *physics) Setup(c *engine.Compiler) {
	p.scene, p.touch = scene.Of(c), p.note
	p.find, p.owners, p.touched = map[*engine.Entity]*thing{}, map[ode.Body]*engine.Entity{}, map[engine.Cause]bool{}
	p.scene.Once(scene.Physics, p.advance)
	c.Listen(engine.Trigger{Kind: guns.Hit}, p.knock)
	c.Listen(engine.Trigger{Kind: guns.Miss}, p.knock)
}

func (p *physics) Close() { p.Clear() }

func (p *physics) Clear() {
	p.close()
	p.things = p.things[:0]
	clear(p.find)
}

func (p *physics) advance(c *engine.Context) {
	if p.left(c) {
		p.Clear()
	}
	if !p.open(c) {
		c.Fail(errors.New("this build of Upright has no physics"))
		return
	}
	p.mirror(p.scene)
	p.muster(c)
	for _, j := range p.joints {
		scene.Visit(c, j.of, j.keep)
	}
	clear(p.touched)
	p.touches = p.touches[:0]
	for range substeps {
		for _, v := range p.drives {
			scene.Visit(c, v.of, v.roll)
		}
		p.Step(c.Delta()/substeps, p.scene.Gravity(), p.touch)
	}
	for _, t := range p.things {
		t.tell()
	}
	for _, cause := range p.touches {
		c.Raise(contact.Collision, cause)
	}
}

// muster gives each entity that should have one a body, and takes in what rules have changed.
func (p *physics) muster(c *engine.Context) {
	p.things = slices.DeleteFunc(p.things, func(t *thing) bool {
		if t.stale = t.stale || !t.entity.Alive(); t.stale {
			for _, h := range t.joints {
				h.Remove()
			}
			t.Remove()
			delete(p.find, t.entity)
		}
		return t.stale
	})
	for _, b := range p.kinds {
		scene.Visit(c, b.solid.Kind.Type, b.heed)
	}
	for _, pusher := range p.scene.Pushers() {
		for _, e := range pusher.Entities() {
			p.shove(e, pusher)
		}
	}
	clear(p.owners)
	for _, t := range p.things {
		p.owners[t.Body] = t.entity
	}
	for _, f := range p.fixtures {
		p.owners[f.Body] = f.entity
	}
}

func (p *physics) enrol(t *thing) *thing {
	p.things, p.find[t.entity] = append(p.things, t), t
	return t
}

// upright stands a capsule on its end.
var upright = geom.Affine{X: geom.Right, Y: geom.Front.Scale(-1), Z: geom.Up}

// shove keeps a capsule about a character. It is a little wider, since the character itself keeps out of bodies.
func (p *physics) shove(e *engine.Entity, pusher scene.Pusher) {
	const wider = 2.4
	place := upright
	place.At = scene.At(e).Along(geom.Up, engine.Mul(pusher.Height, 0.5)+engine.Mul(pusher.Radius, 0.25))
	if t := p.find[e]; t != nil && t.kind == nil {
		t.SetPlace(place)
	} else if t == nil && e.Alive() {
		p.enrol(&thing{Body: p.Add(ode.Shape{Form: ode.Capsule, Size: geom.V(wider*pusher.Radius, 0, pusher.Height)}, place, 0), entity: e})
	}
}

func (b *body) heed(c *engine.Context) {
	e := c.Self
	t := b.physics.find[e]
	if t == nil {
		t = b.physics.enrol(b.make(c))
	}
	if place := scene.Place(e); place != t.told {
		// A body that a rule has moved starts afresh there.
		if t.told != (geom.Affine{}) {
			b.spin.Set(e, geom.Vec{})
		}
		t.SetPlace(new(place.Rigid()).After(t.middle))
	}
	t.SetMotion(b.velocity.Get(e), b.spin.Get(e))
	step := c.Delta() / substeps
	t.Damp(b.Drag*step, b.SpinDrag*step)
}

func (b *body) make(c *engine.Context) *thing {
	const lightest = 1e-3
	box := b.solid.Kind.Box(c, geom.Compose(geom.Vec{}, geom.Unturned, geom.Unit.Scale(c.Self.Scale)))
	t := &thing{entity: c.Self, kind: b, middle: geom.Identity, mass: max(lightest, b.Mass.Get(c))}
	shape := ode.Shape{Size: box.Size(), Friction: b.Friction, Bounce: b.Bounce}
	switch size := box.Size(); b.Shape {
	case "sphere":
		shape.Form, shape.Size = ode.Sphere, geom.Unit.Scale(max(size.X, size.Y, size.Z))
	case "capsule":
		shape.Form, shape.Size, t.middle = ode.Capsule, geom.V(size.X, size.X, size.Y), upright
	}
	t.middle.At = box.Middle()
	t.Body = b.physics.Add(shape, geom.Identity, t.mass)
	return t
}

// tell moves the entity to its body.
func (t *thing) tell() {
	b, e := t.kind, t.entity
	if b == nil {
		return
	}
	place := new(t.Place()).After(t.middle.Inverse())
	rx, ry, rz := place.Angles()
	scene.Put(e, place.At)
	e.RX, e.RY, e.Rotation = rx, ry, -rz
	linear, angular := t.Motion()
	b.velocity.Set(e, linear)
	b.spin.Set(e, angular)
	e.Vars[b.speed], t.told = engine.Num(linear.Len()), scene.Place(e)
}

func (p *physics) note(a, b ode.Body) {
	first, second := p.owners[a], p.owners[b]
	for _, cause := range [...]engine.Cause{{Self: first, Other: second}, {Self: second, Other: first}} {
		if t := p.find[cause.Self]; t != nil && t.kind != nil && !p.touched[cause] {
			p.touched[cause], p.touches = true, append(p.touches, cause)
		}
	}
}

// knock gives the body that a shot landed on its speed, over one step.
func (p *physics) knock(c *engine.Context) {
	at, struck := p.scene.Landing(c)
	if t := p.find[struck]; t != nil && t.kind != nil && !t.stale {
		t.Push(at.Sub(p.scene.Eye()).Norm().Scale(engine.Mul(t.kind.Knock.Get(c.For(struck, 0)), t.mass)*substeps/c.Delta()), at)
	}
}
