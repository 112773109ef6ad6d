package adventure

import (
	"math"

	"upright/games/described/engine"
	"upright/games/described/words/paths"
	"upright/games/described/words/stride"
	"upright/runtime/draw"
	"upright/runtime/stage"
)

// Walker is the behaviour of someone who walks about a room, flat or in 3D.
type Walker struct {
	Speed engine.Number `help:"How far it walks in a second, at full scale." default:"60"`
	Hero  bool          `help:"It is the player's: it follows the stick and the pointer, and takes the exits."`
	Cycle int           `help:"It moves only once in so many ticks." default:"1" range:"1 60"`
	Bands float64       `help:"In 2D its z follows its y, in steps of this height." range:"0 1e4"`

	story                                                            *Story
	facing, heading, going, goalX, goalY, nextX, nextY, homeX, homeY engine.Slot
}

// Setup implements engine.Setter.
func (w *Walker) Setup(c *engine.Compiler) {
	if w.story = Of(c); w.Hero {
		w.story.heroes = append(w.story.heroes, c.Scope.Self)
	}
	w.facing, w.heading = c.Own("facing", engine.Starting(engine.Constant(engine.Num(1)))), c.Own("heading", engine.Starting(engine.Constant(engine.Str("down"))))
	for _, slot := range []*engine.Slot{&w.going, &w.goalX, &w.goalY, &w.nextX, &w.nextY, &w.homeX, &w.homeY} {
		*slot = c.Private()
	}
}

// Begin implements engine.Beginner.
func (w *Walker) Begin(c *engine.Context) {
	home := w.story.ground().point(&c.Self.Body)
	*c.Self.N(w.homeX), *c.Self.N(w.homeY) = home.X, home.Y
}

// Walking reports whether an entity is on its way somewhere.
func (w *Walker) Walking(e *engine.Entity) bool { return *e.N(w.going) != 0 }

// Halt ends a walk.
func (w *Walker) Halt(e *engine.Entity) {
	if *e.N(w.going) = 0; e.State().Text == "walk" {
		*e.State() = engine.Str("idle")
	}
}

// Send starts a walk to a place, or as near as there is a way.
func (w *Walker) Send(e *engine.Entity, to engine.Body) {
	g := w.story.ground()
	goal, next := g.point(&to), g.point(&e.Body)
	if g.cell > 0 {
		// One who stands off the ground first steps onto it.
		start := g.Closest(g.cellOf(next))
		if start != g.cellOf(next) {
			next = g.middleOf(start)
		}
		if end := g.Nearest(start, g.cellOf(goal)); end != g.cellOf(goal) {
			goal = g.middleOf(end)
		}
	}
	*e.N(w.going), *e.N(w.goalX), *e.N(w.goalY), *e.N(w.nextX), *e.N(w.nextY) = 1, goal.X, goal.Y, next.X, next.Y
}

// Face turns an entity toward a place.
func (w *Walker) Face(e *engine.Entity, to engine.Body) {
	g := w.story.ground()
	from, at := g.point(&e.Body), g.point(&to)
	w.turn(e, at.X-from.X, at.Y-from.Y)
}

func (w *Walker) turn(e *engine.Entity, dx, dy float64) {
	if dx == 0 && dy == 0 {
		return
	}
	if dx != 0 {
		*e.N(w.facing) = math.Copysign(1, dx)
	}
	heading := engine.Heading(dx, dy)
	e.Vars[w.heading] = engine.Str(headingNames[(engine.Int(math.Round(heading/90))+4)%4])
	if w.story.ground().deep {
		e.RY = 180 - heading // a model faces along z
	}
}

var headingNames = []string{"up", "right", "down", "left"}

// Step implements engine.Stepper.
func (w *Walker) Step(c *engine.Context) {
	e, g, k := c.Self, w.story.ground(), w.story.now()
	if e.Ticks%w.Cycle != 0 {
		return
	}
	step := engine.Mul(w.Speed.Get(c), float64(w.Cycle)) / stage.TickRate
	if g.area != nil && g.area.Scale != nil {
		step = engine.Mul(step, e.Scale)
	}
	var dx, dy float64
	if w.Hero && k.Menu.Stage == closed && !k.Talk.open() && k.Line == "" {
		dx, dy = stride.Stick(c)
	}
	switch {
	case math.Abs(dx)+math.Abs(dy) > 0.25:
		*e.N(w.going), k.Pending = 0, order{}
		w.steer(c, g, dx, dy, step/max(1, engine.Length(dx, dy, 0)))
	case w.Walking(e):
		w.walk(c, g, step)
	default:
		w.Halt(e)
	}
}

// steer goes cell by cell, so that no wall is too thin to stop it, and slides along walls.
func (w *Walker) steer(c *engine.Context, g *ground, dx, dy, step float64) {
	e := c.Self
	x, y := g.across(&e.Body)
	parts := 1
	if g.cell > 0 {
		parts = min(max(1, engine.Int(math.Ceil(step/g.cell))), 256)
	}
	stepX, stepY := engine.Mul(dx, step)/float64(parts), engine.Mul(dy, step)/float64(parts)
	for range parts {
		lost := !g.allows(draw.Point{X: *x, Y: *y})
		if lost || g.allows(draw.Point{X: *x + stepX, Y: *y}) {
			*x += stepX
		}
		if lost || g.allows(draw.Point{X: *x, Y: *y + stepY}) {
			*y += stepY
		}
	}
	*e.State() = engine.Str("walk")
	w.turn(e, dx, dy)
	w.story.leave(c, e, func(side int) bool {
		return engine.Mul(dx, float64(sideWays[side].X))+engine.Mul(dy, float64(sideWays[side].Y)) > 0
	})
}

// walk keeps only the next corner, and finds the one after on reaching it, so that a walk can be saved.
func (w *Walker) walk(c *engine.Context, g *ground, step float64) {
	e := c.Self
	x, y := g.across(&e.Body)
	goal, nextX, nextY := draw.Point{X: *e.N(w.goalX), Y: *e.N(w.goalY)}, e.N(w.nextX), e.N(w.nextY)
	*e.State() = engine.Str("walk")
	there := false
	for step > 0 && !there {
		dx, dy := *nextX-*x, *nextY-*y
		apart := engine.Length(dx, dy, 0)
		if w.turn(e, dx, dy); apart > step {
			*x, *y = engine.Mix(*x, *nextX, step/apart), engine.Mix(*y, *nextY, step/apart)
			break
		}
		here, next := draw.Point{X: *nextX, Y: *nextY}, goal
		if g.cell > 0 {
			if corner := g.Corner(g.cellOf(here), g.cellOf(goal)); corner != g.cellOf(goal) {
				next = g.middleOf(corner)
			}
		}
		*x, *y, *nextX, *nextY, step, there = here.X, here.Y, next.X, next.Y, step-apart, next == here
	}
	if w.Hero && w.story.kept.Pending.Verb == "" && w.story.leave(c, e, func(side int) bool { return g.atEdge(goal, side, g.exits.Margin) }) {
		w.Halt(e)
	} else if there {
		w.Halt(e)
		c.Raise(paths.Arrived, c.Cause)
	}
}

// Follow implements engine.Follower.
func (w *Walker) Follow(c *engine.Context) {
	e, g := c.Self, w.story.ground()
	if g.deep {
		return
	}
	if e.Z = e.Y; w.Bands > 0 {
		e.Z = engine.Mul(math.Floor(e.Y/w.Bands)+0.5, w.Bands)
	}
	if g.area != nil && g.area.Scale != nil {
		s := g.area.Scale
		e.Scale = engine.Mix(s[1], s[3], min(max(0, (e.Y-s[0])/(s[2]-s[0])), 1))
	}
}

// walking is what an action on a walker embeds.
type walking struct {
	To     engine.Who    `help:"An entity."`
	X      engine.Number `help:"Or a place. What is left out stays as it is."`
	Y      engine.Number `help:"As x."`
	Z      engine.Number `help:"As x."`
	Entity engine.Who    `help:"The walker. The default is the hero."`
	inStory
}

func (w *walking) who(c *engine.Context) (*engine.Entity, *Walker) {
	if !w.Entity.Given() {
		return w.story.hero()
	}
	if e := w.Entity.Get(c); e.Alive() {
		return e, engine.PartOf[Walker](e.Type)
	}
	return nil, nil
}

func (w *walking) place(c *engine.Context, at engine.Body) engine.Body {
	if e := w.To.Get(c); e != nil {
		at = e.Body
	}
	return engine.Body{X: w.X.Or(c, at.X), Y: w.Y.Or(c, at.Y), Z: w.Z.Or(c, at.Z)}
}

type walkTo struct {
	walking
	Wait bool `help:"False lets the rule go on at once." default:"true"`
}

func (a *walkTo) Do(c *engine.Context) {
	e, walker := a.who(c)
	if walker == nil {
		return
	}
	to := a.place(c, e.Body)
	if goal := a.To.Get(c); goal != nil {
		if h := engine.PartOf[hotspot](goal.Type); h != nil {
			to.X, to.Y, to.Z = to.X+h.stand[0], to.Y+h.stand[1], to.Z+h.stand[2]
		}
	}
	walker.Send(e, to)
}

func (a *walkTo) Done(c *engine.Context) bool {
	e, walker := a.who(c)
	return !a.Wait || walker == nil || !walker.Walking(e)
}

type face struct {
	Way string `help:"A way." choices:"up right down left"`
	walking
}

func (f *face) Do(c *engine.Context) {
	e, walker := f.who(c)
	if walker == nil {
		return
	}
	walker.Face(e, f.place(c, e.Body))
	for side, name := range headingNames {
		if name == f.Way {
			walker.turn(e, float64(sideWays[side].X), float64(sideWays[side].Y))
		}
	}
}
