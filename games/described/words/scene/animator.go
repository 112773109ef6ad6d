package scene

import (
	"math"
	"slices"

	"upright/games/described/engine"
	"upright/games/described/space/model"
	"upright/games/described/words/core"
)

type animator struct {
	States engine.Table[motion] `help:"What plays in each state. In any other, the first does." need:""`
	Fade   float64              `help:"The seconds over which one blends into the next." default:"0.15" range:"0 60"`
	Role

	// now and last number the states from 1. The last one holds still as it fades by faded.
	now, time, last, lastTime, faded engine.Slot
	// over numbers, from 1, the clip that playAnimation has laid over the nodes under overTop.
	over, overTime, overTop, overSpeed engine.Slot
}

type motion struct {
	Clip  engine.Raw    `help:"The model's clip." need:""`
	End   string        `help:"What follows its last frame." default:"loop" choices:"loop hold destroy"`
	Speed engine.Number `help:"Multiplies its speed." default:"1"`
	With  engine.Raw    `help:"A second clip that keeps step with it, such as a run with a walk."`
	Mix   engine.Number `help:"How much of that one shows, from 0 to 1."`

	clip, with int
}

func (a *animator) Setup(c *engine.Compiler) {
	a.Join(c)
	a.Kind.animator = a
	for _, slot := range []*engine.Slot{&a.now, &a.time, &a.last, &a.lastTime, &a.faded, &a.over, &a.overTime, &a.overTop, &a.overSpeed} {
		*slot = c.Private()
	}
	c.Expect(c.Here("states"), len(a.States) > 0, "some states")
	c.Later(func() {
		file := a.Kind.figureFile(c)
		for i := range a.States {
			m := &a.States[i].Value
			if m.Clip.Node != nil {
				m.clip = file.clip(c, m.Clip.Node)
			}
			if m.with = m.clip; m.With.Node != nil {
				m.with = file.clip(c, m.With.Node)
			}
		}
	})
	a.Each(Reacting, a.advance)
}

func (a *animator) wanted(e *engine.Entity) float64 {
	return float64(1 + max(0, slices.IndexFunc(a.States, func(s engine.Named[motion]) bool { return s.Key.Text == e.State().Text })))
}

func (a *animator) Begin(c *engine.Context) {
	*c.Self.N(a.now), *c.Self.N(a.faded) = a.wanted(c.Self), 1
}

func (a *animator) motion(e *engine.Entity, slot engine.Slot) *motion {
	return &a.States[int(*e.N(slot))-1].Value
}

func (a *animator) seconds(clip int) float64 { return a.Kind.figure.File.Clips[clip].Seconds }

// advance keeps time as a fraction of the clip, so that two clips of different lengths keep step.
func (a *animator) advance(c *engine.Context) {
	e := c.Self
	time := e.N(a.time)
	if wanted := a.wanted(e); wanted != *e.N(a.now) {
		*e.N(a.last), *e.N(a.lastTime), *e.N(a.faded) = *e.N(a.now), *time, 0
		*e.N(a.now), *time = wanted, 0
	}
	m, before := a.motion(e, a.now), *time
	length := engine.Mix(a.seconds(m.clip), a.seconds(m.with), m.mix(c))
	*time, *e.N(a.faded) = *time+share(engine.Mul(c.Delta(), max(0, m.Speed.Get(c))), length), min(1, *e.N(a.faded)+share(c.Delta(), a.Fade))
	if *time >= 1 && before < 1 {
		if c.Raise(core.AnimationDone, c.Cause, *e.State()); m.End == "destroy" {
			c.Destroy(e)
		}
	}
	if *time = min(*time, 2); m.End == "loop" {
		*time = looped(*time, 1)
	}
	if over := e.N(a.over); *over > 0 {
		if *e.N(a.overTime) += engine.Mul(c.Delta(), *e.N(a.overSpeed)); *e.N(a.overTime) >= a.seconds(int(*over)-1) {
			*over = 0
		}
	}
}

func looped(time, length float64) float64 {
	if length <= 0 {
		return 0
	}
	return math.Mod(time, length)
}

func (m *motion) mix(c *engine.Context) float64 { return min(max(m.Mix.Get(c), 0), 1) }

func (a *animator) pose(c *engine.Context, p *model.Pose) {
	e := c.Self
	blend := func(m *motion, time, weight float64) {
		// The second clip is laid over the first, so the first must have more than its own share.
		second := engine.Mul(weight, m.mix(c))
		if second < 1 {
			p.Blend(m.clip, time*a.seconds(m.clip), (weight-second)/(1-second), -1)
		}
		p.Blend(m.with, time*a.seconds(m.with), second, -1)
	}
	if *e.N(a.faded) < 1 {
		blend(a.motion(e, a.last), *e.N(a.lastTime), 1)
	}
	blend(a.motion(e, a.now), *e.N(a.time), smooth(*e.N(a.faded)))
	if clip, time := int(*e.N(a.over))-1, *e.N(a.overTime); clip >= 0 {
		length := a.seconds(clip)
		p.Blend(clip, time, share(min(time, length-time), min(a.Fade, length/4)), int(*e.N(a.overTop)))
	}
}

type playAnimation struct {
	Clip   engine.Raw    `help:"The model's clip." need:""`
	Entity engine.Who    `help:"Whose." default:"self"`
	Bone   engine.Raw    `help:"Only this node and what hangs from it, as for a wave while walking."`
	Speed  engine.Number `help:"Multiplies its speed." default:"1"`
	Wait   bool          `help:"False lets the rule go on at once." default:"true"`

	// uses has the clip and bone for each type that has them.
	uses map[*engine.Type]overlay
}

type overlay struct {
	*animator
	clip, top int
}

func (p *playAnimation) Setup(c *engine.Compiler) {
	s, self, entity := Of(c), c.Scope.Self, c.Given("entity")
	p.uses = map[*engine.Type]overlay{}
	c.Later(func() {
		if p.Clip.Node == nil {
			return
		}
		for t, k := range s.kinds {
			if m := k.Figure(); m != nil && k.animator != nil {
				use := overlay{k.animator, m.FindClip(p.Clip.Text), -1}
				if p.Bone.Node != nil {
					use.top = m.FindNode(p.Bone.Text)
				}
				if use.clip >= 0 && (p.Bone.Node == nil || use.top >= 0) {
					p.uses[t] = use
				}
			}
		}
		p.check(c, s, self, entity)
	})
}

func (p *playAnimation) check(c *engine.Compiler, s *Scene, self *engine.Type, anyone bool) {
	if anyone || self == nil {
		if len(p.uses) == 0 {
			c.Problem(p.Clip.Node, "no type with an animator has this clip and bone", "check their names against the model's")
		}
		return
	}
	engine.Needs[animator](c, c.Here(""), self, "animator")
	if k := s.KindOf(self); k.animator != nil && k.figure != nil {
		if k.figure.File.clip(c, p.Clip.Node); p.Bone.Node != nil {
			k.Bone(c, p.Bone.Node)
		}
	}
}

func (p *playAnimation) find(c *engine.Context) (*engine.Entity, overlay) {
	if e := p.Entity.Get(c); e.Alive() {
		return e, p.uses[e.Type]
	}
	return nil, overlay{}
}

func (p *playAnimation) Do(c *engine.Context) {
	const slowest = 0.01
	if e, o := p.find(c); o.animator != nil {
		*e.N(o.over), *e.N(o.overTime), *e.N(o.overTop), *e.N(o.overSpeed) = float64(o.clip+1), 0, float64(o.top), max(slowest, p.Speed.Get(c))
	}
}

func (p *playAnimation) Done(c *engine.Context) bool {
	e, o := p.find(c)
	return !p.Wait || o.animator == nil || *e.N(o.over) != float64(o.clip+1)
}
