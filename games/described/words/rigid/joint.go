package rigid

import (
	"slices"

	"upright/games/described/engine"
	"upright/games/described/space/ode"
	"upright/games/described/words/scene"
)

var holds = map[string]ode.Hold{"hinge": ode.Hinge, "ball": ode.Ball, "slider": ode.Slider, "fixed": ode.Weld}

type joint struct {
	Kind   string        `help:"How it may move." default:"hinge" choices:"hinge ball slider fixed"`
	To     engine.Who    `help:"The other body. The default is the world."`
	Anchor scene.Point   `help:"Where it turns, from the entity."`
	Axis   scene.Point   `help:"What it turns about or slides along, as the entity is turned." default:"[0, 1, 0]"`
	Limits []float64     `help:"The least and the most that it turns, in degrees, or slides." range:"-180 180"`
	Motor  engine.Number `help:"The speed at which it drives itself."`
	Force  engine.Number `help:"The most force that the motor has." default:"100"`

	of      *engine.Type
	physics *physics
}

// hold is one joint of one body.
type hold struct {
	ode.Joint
	by *joint
	to *thing
}

func (j *joint) Setup(c *engine.Compiler) {
	j.of, j.physics = c.Scope.Self, engine.Shared[physics](c)
	j.physics.joints = append(j.physics.joints, j)
	engine.Needs[body](c, c.Here(""), j.of, "body3d")
	c.Expect(c.Here("limits"), j.Limits == nil || len(j.Limits) == 2 && j.Limits[0] < j.Limits[1], "a least and a greater most")
}

// keep makes self's joint once what it holds to is there, and lets go when that has gone.
func (j *joint) keep(c *engine.Context) {
	t, to := j.physics.find[c.Self], j.To.Get(c)
	at := slices.IndexFunc(t.joints, func(h *hold) bool { return h.by == j })
	if at >= 0 && (t.joints[at].to != j.physics.find[to] || j.To.Given() && to == nil) {
		t.joints[at].Remove()
		t.joints, at = slices.Delete(t.joints, at, at+1), -1
	}
	if at < 0 && j.To.Given() && to == nil {
		return
	}
	if at < 0 {
		place, h := scene.Place(c.Self), &hold{by: j, to: j.physics.find[to]}
		link := ode.Link{Hold: holds[j.Kind], Anchor: place.Point(j.Anchor.Vec), Axis: place.Direction(j.Axis.Vec)}
		if j.Limits != nil {
			link.Low, link.High = j.Limits[0], j.Limits[1]
		}
		var other ode.Body
		if h.to != nil {
			other = h.to.Body
		}
		h.Joint = j.physics.Join(t.Body, other, link)
		at, t.joints = len(t.joints), append(t.joints, h)
	}
	if j.Motor.Given() {
		t.joints[at].Drive(j.Motor.Get(c), j.Force.Get(c))
	}
}
