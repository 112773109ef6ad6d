package scene

import (
	"math/rand/v2"
	"slices"

	"upright/games/described/engine"
	"upright/games/described/space/geom"
	"upright/games/described/words/guns"
	"upright/runtime/draw"
	"upright/runtime/view"
)

type particles struct {
	Rate    engine.Number   `help:"How many it gives off in a second."`
	Seconds float64         `help:"How long each lasts." default:"0.6" range:"0.02 60"`
	Speed   float64         `help:"The fastest that one starts, any way." default:"3"`
	Drift   Point           `help:"A speed that they all have."`
	Gravity float64         `help:"How fast they gain speed downward."`
	Size    float64         `help:"The radius that each starts with." default:"0.1"`
	Grow    float64         `help:"Multiplies that by its end." default:"0.5"`
	Colors  []engine.Colour `help:"The colours that each goes through." default:"[white, gold, orangered]"`
	Style   string          `help:"Dots of light, soft dots, or hard chips." default:"glow" choices:"glow smoke chip"`
	File    engine.Picture  `help:"A picture for each."`
	placed

	owed engine.Slot
}

func (p *particles) Setup(c *engine.Compiler) {
	c.Expect(c.Here("colors"), len(p.Colors) > 0, "some colours")
	if p.join(c, p); p.Rate.Given() && p.role.Scene != nil {
		p.owed = c.Private()
		p.role.Each(Reacting, p.stream)
	}
}

func (p *particles) stream(c *engine.Context) {
	owed, place := c.Self.N(p.owed), Place(c.Self)
	if !c.Self.Hidden && p.ShowWhen.Holds(c) {
		*owed += engine.Mul(max(0, p.Rate.Get(c)), c.Delta())
		count := engine.Int(*owed)
		*owed -= float64(count)
		p.role.Scene.throw(p, p.within(c, &place).At, count)
	}
}

// show leaves it to effects, since particles stay behind when their entity moves or dies.
func (*particles) show(*frame, geom.Affine, float64) {}

// burst is particles that set off together. Where each is follows from its age and seed.
type burst struct {
	look  *particles
	from  geom.Vec
	age   float64
	count int
	seed  uint64
}

// mark is where a shot met a solid, in the space of its entity.
type mark struct {
	on         *engine.Entity
	born       int
	at, normal geom.Vec
}

// effects is what is only seen, and so has its own randomness and is not saved.
type effects struct {
	bursts []burst
	marks  []mark
	thrown uint64
	epoch  float64
}

func (fx *effects) clear() { fx.bursts, fx.marks = fx.bursts[:0], fx.marks[:0] }

func (fx *effects) throw(look *particles, from geom.Vec, count int) {
	const mostBursts, mostInOne = 1024, 200
	if fx.thrown++; count > 0 && len(fx.bursts) < mostBursts {
		fx.bursts = append(fx.bursts, burst{look, from, 0, min(count, mostInOne), fx.thrown})
	}
}

// leave drops what was made in another room.
func (fx *effects) leave(c *engine.Context) {
	if epoch := c.Epoch(engine.PerRoom); epoch != fx.epoch {
		fx.epoch = epoch
		fx.clear()
	}
}

func (fx *effects) glide(c *engine.Context) {
	for i := range fx.bursts {
		fx.bursts[i].age += c.Delta()
	}
	fx.bursts = slices.DeleteFunc(fx.bursts, func(b burst) bool { return b.age >= b.look.Seconds })
	fx.marks = slices.DeleteFunc(fx.marks, func(m mark) bool { return !m.on.Alive() || m.on.Ticks < m.born })
}

func (fx *effects) draw(f *frame) {
	const markRadius = 0.09
	for _, m := range fx.marks {
		if place := Place(m.on); m.on.Alive() && !m.on.Hidden {
			f.decal(place.Point(m.at), place.Normal(m.normal), markRadius, draw.Color{R: 12, G: 10, B: 8, A: 255})
		}
	}
	for i := range fx.bursts {
		fx.bursts[i].draw(f)
	}
}

func (b *burst) draw(f *frame) {
	p, spent := b.look, b.age/b.look.Seconds
	middle := b.from.Along(p.Drift.Vec, b.age).Along(geom.Up, -p.Gravity*b.age*b.age/2)
	flown, radius := p.Speed*b.age*(1-spent/3), p.Size*engine.Mix(1, p.Grow, spent)
	if !f.lens.sees(middle, flown+radius) {
		return
	}
	colour, picture, part := draw.Fade(gradient(&f.Context, p.Colors, spent), 2-2*spent), p.File.Image, engine.Whole
	if picture == nil {
		if picture = dot(); p.Style == "chip" {
			part = view.Around(0.5, 0.5, 0.01)
		}
	}
	var random rand.PCG
	random.Seed(b.seed, b.seed)
	signed := func() float64 { return float64(random.Uint64()>>40)/(1<<23) - 1 }
	for range b.count {
		at := middle.Along(geom.V(signed(), signed(), signed()).Within(1), flown)
		sin, cos := engine.SinCos(signed() * (180 + 400*b.age))
		right, up := f.lens.X.Scale(cos).Along(f.lens.Y, sin), f.lens.Y.Scale(cos).Along(f.lens.X, -sin)
		f.float(card(at, right.Scale(radius), up.Scale(radius), colour, picture, part), at, p.Style == "glow")
	}
}

func (s *Scene) listenForMisses(c *engine.Compiler) {
	c.Listen(engine.Trigger{Kind: guns.Miss}, func(c *engine.Context) {
		x, y, weapon := c.Event.Fields[0].Number, c.Event.Fields[1].Number, c.Event.Fields[2]
		if hit := s.Cast(s.lens.ray(x, y), Filter{Skip: s.within, Sight: true}); hit.Found() && weapon.IsText() && s.layer.Marks > 0 {
			place := Place(hit.Entity)
			back := place.Inverse()
			s.marks = append(slices.Delete(s.marks, 0, max(0, len(s.marks)+1-s.layer.Marks)), mark{hit.Entity, hit.Entity.Ticks, back.Point(hit.At), back.Normal(hit.Normal)})
		}
	})
}

type emit struct {
	Type  engine.Ref[engine.Type] `help:"A type with a particles3d look. The default is self's."`
	Count engine.Number           `help:"How many particles." default:"20"`
	At    string                  `help:"From self's middle, or in a rule on hit or miss from where the shot landed." default:"self" choices:"self shot"`
	X     engine.Number           `help:"Or where."`
	Y     engine.Number           `help:"As x."`
	Z     engine.Number           `help:"As x."`

	scene *Scene
	look  *particles
}

func (e *emit) Setup(c *engine.Compiler) {
	if e.scene = Of(c); e.Type.To == nil {
		e.Type.To = c.Scope.Self
	}
	if e.At == "shot" && c.Scope.Event != guns.Hit && c.Scope.Event != guns.Miss {
		c.Problem(c.Here("at"), "there is no shot here", "use at: shot in a rule on hit or on miss")
	}
	c.Later(func() {
		if t := e.Type.To; t != nil {
			for _, l := range slices.Backward(e.scene.KindOf(t).looks) {
				if p, ok := l.(*particles); ok {
					e.look = p
				}
			}
		}
		if t := e.Type.To; e.look == nil && (t == nil || t.Name != "") {
			c.Problem(c.Here("type"), "emit3d has no particles to throw", "give it a type whose look is particles3d")
		}
	})
}

func (e *emit) Do(c *engine.Context) {
	var at geom.Vec
	if c.Self != nil {
		at = e.scene.BoxOf(c, c.Self).Middle()
	}
	if e.At == "shot" {
		var struck *engine.Entity
		if at, struck = e.scene.Landing(c); struck == nil {
			return
		}
	}
	e.scene.throw(e.look, geom.V(e.X.Or(c, at.X), e.Y.Or(c, at.Y), e.Z.Or(c, at.Z)), e.Count.Int(c))
}

// Landing gives where in the scene the shot of a hit or miss event ended, and on what, or nil.
func (s *Scene) Landing(c *engine.Context) (geom.Vec, *engine.Entity) {
	const standOff = 0.05
	fields := c.Event.Fields[:]
	if c.Event.Kind == guns.Hit {
		fields = fields[2:]
	}
	r := s.lens.ray(fields[0].Number, fields[1].Number)
	if victim := c.Event.Self; c.Event.Kind == guns.Hit && victim != nil {
		met := false
		if As(c, victim, func(c *engine.Context) { _, met = s.KindOf(victim.Type).strike(c, &r) }); met {
			return r.At(r.Far - standOff), victim
		}
	} else if hit := s.Cast(r, Filter{Skip: s.within, Sight: true}); hit.Found() {
		return r.At(hit.Far - standOff), hit.Entity
	}
	return geom.Vec{}, nil
}

// Eye is where the scene is seen from.
func (s *Scene) Eye() geom.Vec { return s.lens.At }
