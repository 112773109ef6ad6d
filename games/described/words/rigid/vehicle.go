package rigid

import (
	"math"

	"upright/games/described/engine"
	"upright/games/described/space/geom"
	"upright/games/described/words/scene"
	"upright/games/described/words/stride"
	"upright/input"
)

type vehicle struct {
	Top    engine.Number `help:"Its top speed." default:"25"`
	Accel  engine.Number `help:"The speed that it gains in a second, from rest." default:"12"`
	Brake  engine.Number `help:"The speed that its brakes take in a second." default:"25"`
	Steer  engine.Number `help:"The degrees that its front wheels turn at rest. At speed they turn less." default:"35"`
	Grip   engine.Number `help:"The most speed in a second that its tyres can take sideways." default:"22"`
	Ride   float64       `help:"How high its springs hold its box off the ground." default:"0.3" range:"0.02 100"`
	Driven engine.Flag   `help:"Its player drives it, with the stick, button 1 to go and button 2 to brake. Otherwise rules or a racer set its vars." default:"self.player > 0"`

	of                 *engine.Type
	physics            *physics
	throttle, steering engine.Slot
}

func (v *vehicle) Setup(c *engine.Compiler) {
	v.of, v.physics = c.Scope.Self, engine.Shared[physics](c)
	v.physics.drives = append(v.physics.drives, v)
	v.throttle, v.steering = c.Own("throttle", engine.Initial{}), c.Own("steering", engine.Initial{})
	engine.Needs[body](c, c.Here(""), v.of, "body3d")
}

func unit(n float64) float64 { return min(max(n, -1), 1) }

// Sense eases the wheel over, since a cabinet's stick is all or nothing.
func (v *vehicle) Sense(c *engine.Context) {
	const perTick = 0.12
	if e := c.Self; v.Driven.Get(c) {
		x, y := stride.Stick(c)
		pedals := engine.Bool(c.Held(c.Seat(), input.Button1)).Number - engine.Bool(c.Held(c.Seat(), input.Button2)).Number
		*e.N(v.throttle), *e.N(v.steering) = unit(pedals-y), *e.N(v.steering)+min(max(x-*e.N(v.steering), -perTick), perTick)
	}
}

// roll applies each wheel's forces. Those along the ground act level with the middle, so that it does not tip.
func (v *vehicle) roll(c *engine.Context) {
	const wheels, sag, damping, inset, calm = 4, 0.4, 9, 0.45, 14
	e, s, t := c.Self, v.physics.scene, v.physics.find[c.Self]
	place, size := t.Place(), t.kind.solid.Kind.Box(c, geom.Identity).Size().Scale(e.Scale)
	linear, angular := t.Motion()
	forward, share, step := linear.Dot(place.Z), t.mass/wheels, c.Delta()/substeps
	lock := -unit(*e.N(v.steering)) * v.Steer.Get(c) / (1 + math.Abs(forward)/calm)
	for wheel := range wheels {
		arm := place.Direction(geom.V(float64(wheel%2*2-1)*size.X, 0, float64(wheel/2*2-1)*size.Z).Scale(inset))
		at, reach := place.At.Add(arm), engine.Mul(size.Y, 0.5)+engine.Mul(v.Ride, 1+sag)
		hit := s.Cast(geom.Ray{From: at, Way: place.Y.Scale(-1), Far: reach}, scene.Filter{Skip: e})
		if !hit.Found() {
			continue
		}
		motion := linear.Add(angular.Cross(arm))
		spring := max(0, s.Gravity()*(reach-hit.Far)/(v.Ride*sag)-engine.Mul(damping, motion.Dot(hit.Normal)))
		heading := place.Direction(geom.Heading(lock * float64(wheel/2)))
		side := hit.Normal.Cross(heading).Norm()
		grip := v.Grip.Get(c)
		slip := min(max(-motion.Dot(side)/step/wheels, -grip), grip)
		t.Push(hit.Normal.Scale(spring).Along(side, slip).Along(side.Cross(hit.Normal), v.drive(c, forward)).Scale(share), at)
	}
	// A pair of forces turns it the right way up.
	t.Push(geom.Up.Scale(t.mass*s.Gravity()/2), place.At.Add(place.Y))
	t.Push(geom.Up.Scale(-t.mass*s.Gravity()/2), place.At.Sub(place.Y))
}

// drive gives the speed that the engine or the brakes add in a second.
func (v *vehicle) drive(c *engine.Context, forward float64) float64 {
	const coasting, reverse, crawl = 0.35, 3, 0.5
	throttle, top := unit(*c.Self.N(v.throttle)), max(1e-3, v.Top.Get(c))
	switch {
	case throttle*forward < 0 && math.Abs(forward) > crawl:
		return throttle * v.Brake.Get(c)
	case throttle < 0:
		top /= reverse
	case throttle == 0:
		return engine.Mul(-coasting, forward) - unit(forward)
	}
	return throttle * v.Accel.Get(c) * max(-1, 1-forward*forward/(top*top))
}

type racer struct {
	Drives engine.Flag   `help:"It steers itself." default:"self.player == 0"`
	Gate   float64       `help:"How near to each point it must come." default:"8" range:"0.1 1000"`
	Pace   engine.Number `help:"How much of the throttle it uses." default:"1"`
	scene.Role

	field                      *field
	lap, gate, progress, place engine.Slot
	// stuck counts the seconds that it has got nowhere, and is negative while it backs out.
	stuck engine.Slot
}

// field is every type that races.
type field struct{ racers []*racer }

func (r *racer) Setup(c *engine.Compiler) {
	r.Join(c)
	r.field = engine.Shared[field](c)
	r.field.racers = append(r.field.racers, r)
	r.lap, r.gate, r.progress = c.Own("lap", engine.Initial{}), c.Own("gate", engine.Starting(engine.Constant(engine.Num(1)))), c.Own("progress", engine.Initial{})
	r.place, r.stuck = c.Own("place", engine.Initial{}), c.Private()
	r.Each(scene.Steering, r.race)
	r.Each(scene.Reacting, r.rank)
}

func (r *racer) race(c *engine.Context) {
	e, rail := c.Self, scene.RailOf(c.Self.Track)
	if rail == nil {
		return
	}
	count := len(rail.Points)
	gate := max(0, engine.Int(*e.N(r.gate))) % count
	way := rail.Points[gate].Place.Sub(scene.At(e)).Flat()
	if way.Len() < r.Gate {
		if *e.N(r.gate) = float64((gate + 1) % count); gate == 0 {
			*e.N(r.lap)++
			c.Raise(Lapped, c.Cause, e.Vars[r.lap])
		}
		return
	}
	behind := (gate + count - 1) % count
	leg := rail.Points[gate].Place.To(rail.Points[behind].Place.Vec)
	*e.N(r.progress) = *e.N(r.lap) + (float64(behind)+max(0, 1-way.Len()/(leg+r.Gate)))/float64(count)
	if v := engine.PartOf[vehicle](e.Type); v != nil && r.Drives.Get(c) {
		r.steer(c, v, geom.Swing(e.RY, way.Yaw()))
	}
}

func (r *racer) steer(c *engine.Context, v *vehicle, off float64) {
	const fullLock, sharp, slow, patience, backing = 22, 28, 10, 1.5, 1.2
	e := c.Self
	speed, stuck, pace := *e.N(engine.PartOf[body](e.Type).speed), e.N(r.stuck), unit(r.Pace.Get(c))
	throttle, steering := pace, unit(-off/fullLock)
	switch {
	case *stuck < 0:
		*stuck, throttle, steering = min(0, *stuck+c.Delta()), -1, -steering
	case speed < 1 && pace > 0:
		if *stuck += c.Delta(); *stuck > patience {
			*stuck = -backing
		}
	case math.Abs(off) > sharp && speed > slow:
		*stuck, throttle = 0, -0.5
	default:
		*stuck = 0
	}
	*e.N(v.throttle), *e.N(v.steering) = throttle, steering
}

func (r *racer) rank(c *engine.Context) {
	place := 1
	for _, kind := range r.field.racers {
		for _, other := range kind.Kind.Entities() {
			if other.Alive() && *other.N(kind.progress) > *c.Self.N(r.progress) {
				place++
			}
		}
	}
	c.Self.Vars[r.place] = engine.Num(place)
}
