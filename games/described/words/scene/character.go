package scene

import (
	"upright/games/described/engine"
	"upright/games/described/space/geom"
	"upright/games/described/words/stride"
)

type character struct {
	Height float64       `help:"How tall it is." default:"1.7" range:"0.1 100"`
	Radius float64       `help:"How near it can come to a wall." default:"0.35" range:"0.02 50"`
	Step   float64       `help:"The highest step that it walks up or down." default:"0.35" range:"0 50"`
	Slope  float64       `help:"The steepest ground that it stands on, in degrees." default:"50" range:"0 89"`
	Stick  string        `help:"Whether up on the stick is away from the camera, or towards -z, or is forward while left and right turn it." default:"camera" choices:"camera world turn"`
	Turn   engine.Number `help:"The degrees a second at which it turns. The default is 720, or 150 where the stick turns it."`
	Pound  *pound        `help:"A dive straight down from the air."`
	stride.Controller
	Role

	velocity, wall                    Triple
	speed, grounded, strafe, pounding engine.Slot
	// flattest is the least that ground's normal rises.
	flattest float64
}

type pound struct {
	Speed  engine.Number  `help:"Its speed." need:""`
	Button engine.Control `help:"The switch." default:"button3"`
}

func (ch *character) Setup(c *engine.Compiler) {
	ch.Controller.Setup(c)
	ch.Join(c)
	ch.velocity, ch.wall, ch.pounding = Vars(c, "vx", "vy", "vz"), Hidden(c), c.Private()
	ch.speed, ch.grounded, ch.strafe = c.Own("speed", engine.Initial{}), flagVar(c, "grounded"), c.Own("strafe", engine.Initial{})
	_, ch.flattest = engine.SinCos(ch.Slope)
	if ch.Step+ch.Radius+ch.Radius > ch.Height && ch.Height > 0 {
		c.Problem(c.Here("height"), "the character is too short for its step and radius", "make its height at least its step plus twice its radius")
	}
	ch.Scene.characters = append(ch.Scene.characters, Pusher{ch.Kind.Type, ch.Radius, ch.Height})
	ch.Each(Steering, ch.advance)
}

// Pusher is a type of character, which shoves bodies aside.
type Pusher struct {
	*engine.Type
	Radius, Height float64
}

// Pushers lists the types of character.
func (s *Scene) Pushers() []Pusher { return s.characters }

func (ch *character) advance(c *engine.Context) {
	e := c.Self
	way := ch.intent(c)
	// In slow motion the controller waits for the game's clock, but must not miss a press.
	if c.Due() || len(c.Edges) > 0 {
		ch.steer(c, way)
	}
	if e.Vars[ch.grounded].True() {
		ch.ride(e)
	}
	ch.move(e, c.Delta())
	e.Vars[ch.speed] = engine.Num(ch.velocity.Get(e).Flat().Len())
}

// intent turns self, and gives the way that its player wants to go. Its y is up on the stick.
func (ch *character) intent(c *engine.Context) geom.Vec {
	const facingRate, steeringRate = 720, 150
	e, forward := c.Self, geom.Front.Scale(-1)
	x, y := stride.Stick(c)
	switch ch.Stick {
	case "turn":
		e.RY = geom.Swing(0, e.RY-engine.Mul(x*c.Delta(), ch.Turn.Or(c, steeringRate)))
		forward, x = geom.Heading(e.RY), *e.N(ch.strafe)
	case "camera":
		forward = geom.Up.Cross(ch.Scene.lens.X).Norm()
	}
	way := forward.Scale(-y).Along(forward.Cross(geom.Up), x)
	if ch.Stick != "turn" && way != (geom.Vec{}) {
		e.RY = geom.Swing(0, geom.Turn(e.RY, way.Yaw(), engine.Mul(c.Delta(), ch.Turn.Or(c, facingRate))))
	}
	return way.Along(geom.Up, -y)
}

func (ch *character) steer(c *engine.Context, way geom.Vec) {
	const reach, waterline = 1.1, 0.6
	e, s := c.Self, ch.Scene
	was, wall := ch.velocity.Get(e), ch.wall.Get(e)
	half, wide := engine.Mul(ch.Height, 0.5), engine.Mul(ch.Radius, reach)
	body := geom.Around(At(e).Along(geom.Up, half), geom.V(wide, half, wide))
	touch := stride.Touch{
		Ground: e.Vars[ch.grounded].True(), WallX: wall.X, WallZ: wall.Z,
		Ladder: s.inside(body, "ladder"), Water: s.inside(geom.Nowhere.With(At(e).Along(geom.Up, ch.Height*waterline)), "water"),
	}
	if touch.Water {
		way.Y = 0 // the stick is busy with two ways already, and the jump switch swims up
	}
	v := stride.Velocity{X: was.X, Z: was.Z, Up: was.Y}
	state := string(ch.Steer(c, ch.Height, stride.Intent{X: way.X, Z: way.Z, Up: way.Y}, touch, &v))
	if p, on := ch.Pound, e.N(ch.pounding); p != nil && !touch.Ground && !touch.Water && (*on != 0 && was.Y < 0 || c.Hit(c.Seat(), p.Button.Control)) {
		*on, v, state = 1, stride.Velocity{Up: -p.Speed.Get(c)}, "pound"
	} else {
		*on = 0
	}
	if ch.velocity.Set(e, geom.V(v.X, v.Up, v.Z)); e.State().Text != "dead" {
		*e.State() = engine.Str(state)
	}
}

// ground finds the highest footing from a step above the feet to so far below them.
func (ch *character) ground(e *engine.Entity, feet geom.Vec, below float64) (best Hit) {
	const toes = 0.7
	for i, out := range [...]geom.Vec{{}, {X: toes}, {X: -toes}, {Z: toes}, {Z: -toes}} {
		above := ch.Step + ch.Radius
		hit := ch.Scene.Cast(geom.Ray{From: feet.Along(out, ch.Radius).Along(geom.Up, above), Way: geom.Up.Scale(-1), Far: above + below}, Filter{Skip: e})
		if hit.Found() && hit.Normal.Y >= ch.flattest && hit.At.Y <= feet.Y+ch.Step+1e-6 && (!best.Found() || hit.Far < best.Far) {
			// On a slope the middle is right. The toes are for ledges.
			if best = hit; i == 0 {
				break
			}
		}
	}
	return best
}

// ride moves self as the solid under it has moved.
func (ch *character) ride(e *engine.Entity) {
	if hit := ch.ground(e, At(e), ch.Step); hit.Found() && !hit.Loose {
		turn, was := hit.Entity.RY-*hit.Entity.N(hit.wasYaw), hit.was.Get(hit.Entity)
		if turn != 0 || was != At(hit.Entity) {
			carry := geom.Compose(At(hit.Entity), geom.About(geom.Up, turn), geom.Unit)
			Put(e, carry.Point(At(e).Sub(was)))
			e.RY += turn
		}
	}
}

// move keeps a column of balls out of solids from a step above the feet, and the feet on the ground.
func (ch *character) move(e *engine.Entity, seconds float64) {
	const fastest, skin = 500, 1e-3
	feet, v, grounded, wall := At(e), ch.velocity.Get(e).Within(fastest), e.Vars[ch.grounded].True(), geom.Vec{}
	lift := geom.Up.Scale(ch.Step + ch.Radius)
	body, steps := column{ch.Radius, ch.Height - lift.Y - ch.Radius}, strides(v.Scale(seconds), ch.Radius)
	for range steps {
		from := feet
		feet = ch.Scene.clear(feet.Along(v, seconds/float64(steps)).Add(lift), body, Filter{Skip: e}, func(way geom.Vec) {
			if way.Y > -ch.flattest && way.Y < ch.flattest {
				wall = way.Flat().Norm()
			}
			if grounded && way.Y > 0 {
				way = way.Flat().Norm() // or running at a steep face would climb it
			}
			v = v.Along(way, -min(0, v.Dot(way)))
		}).Sub(lift)
		if grounded && feet.Y > from.Y && v.Y <= 0 {
			feet.Y = from.Y
		}
		below := skin + engine.Mul(ch.Step, engine.Bool(grounded).Number)
		hit := ch.ground(e, geom.V(feet.X, max(feet.Y, from.Y), feet.Z), below+max(0, from.Y-feet.Y))
		if grounded = hit.Found() && v.Y <= 0; grounded {
			feet.Y, v.Y = hit.At.Y, 0
		}
	}
	Put(e, feet)
	ch.velocity.Set(e, v)
	ch.wall.Set(e, wall)
	e.Vars[ch.grounded] = engine.Bool(grounded)
}
