package scene

import (
	"slices"

	"upright/games/described/engine"
	"upright/games/described/space/geom"
	"upright/games/described/space/model"
	"upright/games/described/space/nav"
	"upright/games/described/words/paths"
)

type build struct {
	Radius float64 `help:"How near they come to a wall." default:"0.4" range:"0.05 50"`
	Height float64 `help:"The least headroom that they need." default:"1.7" range:"0.1 100"`
	Step   float64 `help:"The highest step that they take." default:"0.4" range:"0 50"`
}

// ways is the navigation mesh, and the solids that it was made from.
type ways struct {
	mesh      nav.Mesh
	from, now []fixture
}

type fixture struct {
	model *model.Model
	place geom.Affine
}

// mesh is made afresh only if the fixed solids have changed, and so depends on nothing but them.
func (s *Scene) mesh(c *engine.Context) nav.Mesh {
	w := &s.ways
	w.now = w.now[:0]
	for i := range s.colliders {
		if o := &s.colliders[i]; o.Blocks() && !o.Moves {
			w.now = append(w.now, fixture{o.Model, o.Place})
		}
	}
	if w.mesh == nil || !slices.Equal(w.now, w.from) {
		var all []geom.Triangle
		for _, f := range w.now {
			for i := range f.model.Tree().Triangles {
				all = append(all, f.model.Tree().Triangles[i].Moved(&f.place))
			}
		}
		s.Close()
		mesh, err := nav.Build(all, nav.Walker(s.layer.Walkers))
		w.mesh, w.from = mesh, append(w.from[:0], w.now...)
		c.Fail(err)
	}
	return w.mesh
}

// Close frees the navigation mesh.
func (s *Scene) Close() {
	if s.ways.mesh != nil {
		s.ways.mesh.Close()
		s.ways.mesh = nil
	}
}

type walker struct {
	Speed  engine.Number     `help:"How far it goes in a second." default:"2"`
	Follow engine.Who        `help:"The entity to go to. Without one it goes to its goal, which starts where it stands."`
	StopAt engine.Number     `help:"How near is near enough." default:"0.1"`
	Way    string            `help:"It finds a way round solids, walks straight over the ground, or flies straight." default:"find" choices:"find straight fly"`
	Wander engine.Number     `help:"With nothing to follow, it keeps picking goals within this distance of where it began."`
	Turn   engine.Number     `help:"The degrees a second at which it turns to face its way." default:"540"`
	Apart  float64           `help:"The distance that it keeps from others of its type." range:"0 100"`
	When   engine.Conditions `help:"It stands still unless this holds. It always does in the state dead."`
	Role

	goal, home, corner Triple
	// planned is the seconds until it thinks again, and there says that arrived has been raised.
	speed, walking, planned, there engine.Slot
}

func (w *walker) Setup(c *engine.Compiler) {
	w.Join(c)
	for i, axis := range []string{"X", "Y", "Z"} {
		w.goal[i] = c.Own("goal"+axis, engine.Starting(engine.Constant(engine.Num(engine.Largest))))
	}
	w.home, w.corner, w.planned, w.there = Hidden(c), Hidden(c), c.Private(), c.Private()
	w.speed, w.walking = c.Own("speed", engine.Initial{}), flagVar(c, "walking")
	w.Each(Steering, w.advance)
	c.Later(func() {
		if own := engine.PartOf[Solid](w.Kind.Type); own != nil {
			own.Moves = true
		}
	})
}

// Begin takes its own place for whatever of its goal it was not given.
func (w *walker) Begin(c *engine.Context) {
	e := c.Self
	for i, here := range [...]float64{e.X, e.Y, e.Z} {
		if *e.N(w.goal[i]) == engine.Largest {
			*e.N(w.goal[i]) = here
		}
	}
	w.home.Set(e, At(e))
	*e.N(w.there) = engine.Bool(!w.Follow.Given() && w.goal.Get(e) == At(e)).Number
}

func (w *walker) level(v geom.Vec) geom.Vec {
	if w.Way == "fly" {
		return v
	}
	return v.Flat()
}

func (w *walker) advance(c *engine.Context) {
	const slack = 1e-6
	e := c.Self
	e.Vars[w.speed], e.Vars[w.walking] = engine.Num(0), engine.Bool(false)
	if e.State().Text == "dead" || !w.When.Holds(c) {
		return
	}
	goal, leader := w.goal.Get(e), w.Follow.Get(c)
	if leader != nil {
		goal = At(leader)
	}
	left := w.level(goal.Sub(At(e))).Len() - w.StopAt.Get(c)
	if w.Way == "find" && max(goal.Y-e.Y, e.Y-goal.Y) > w.Scene.layer.Walkers.Height+w.StopAt.Get(c) {
		left = goal.To(At(e)) // it is on another floor
	}
	if left > slack && w.stride(c, goal, left) {
		*e.N(w.there) = 0
		return
	}
	if *e.N(w.there) == 0 && (left <= slack || leader == nil) {
		*e.N(w.there) = 1
		c.Raise(paths.Arrived, engine.Cause{Self: e, Other: leader})
	}
	if reach := w.Wander.Get(c); reach > 0 && leader == nil {
		w.goal.Set(e, w.home.Get(e).Along(geom.Heading(engine.Mul(c.Random(), 360)), engine.Mul(reach, c.Random())))
		*e.N(w.planned) = 0
	}
}

// stride goes at most so far, and reports whether there was anywhere to go.
func (w *walker) stride(c *engine.Context, goal geom.Vec, left float64) bool {
	const thinkSeconds, reached = 0.5, 0.01
	e, next := c.Self, goal
	if w.Way == "find" {
		if *e.N(w.planned) -= c.Delta(); *e.N(w.planned) <= 0 || w.corner.Get(e).Sub(At(e)).Flat().Len() < reached && *e.N(w.there) == 0 {
			*e.N(w.planned) = thinkSeconds
			w.corner.Set(e, w.Scene.mesh(c).Next(At(e), goal))
		}
		next = w.corner.Get(e)
	}
	way := w.level(next.Sub(At(e)))
	if way.Len() < reached && next != goal {
		return false
	}
	step := way.Within(min(left, engine.Mul(max(0, w.Speed.Get(c)), c.Delta())))
	at := w.spread(c, At(e).Add(step), step.Len())
	if w.Way != "fly" {
		body := w.Scene.layer.Walkers
		if hit := w.Scene.Cast(geom.Ray{From: at.Along(geom.Up, body.Step+body.Radius), Way: geom.Up.Scale(-1), Far: body.Height + body.Step}, Filter{Skip: e, Fixed: true}); hit.Found() {
			at.Y = hit.At.Y
		}
	}
	Put(e, at)
	e.RY = geom.Turn(e.RY, way.Yaw(), engine.Mul(w.Turn.Get(c), c.Delta()))
	e.Vars[w.speed], e.Vars[w.walking] = engine.Num(step.Len()/c.Delta()), engine.Bool(true)
	return true
}

// spread shifts a walker away from its fellows, by less than its stride so that it always gets on.
func (w *walker) spread(c *engine.Context, at geom.Vec, stride float64) geom.Vec {
	if w.Apart == 0 {
		return at
	}
	var push geom.Vec
	for _, other := range w.Kind.Entities() {
		if away := w.level(at.Sub(At(other))); other != c.Self && away.Len() < w.Apart && other.State().Text != "dead" {
			push = push.Along(away.Norm(), w.Apart-away.Len())
		}
	}
	shifted := at.Add(push.Within(engine.Mul(stride, 0.7)))
	if w.Way == "find" && shifted != at && !w.Scene.mesh(c).Holds(shifted) {
		return at
	}
	return shifted
}
