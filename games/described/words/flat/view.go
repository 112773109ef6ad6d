package flat

import (
	"math"

	"upright/games/described/engine"
	"upright/runtime/draw"
	"upright/runtime/stage"
	"upright/runtime/view"
)

// pair is a parameter that takes an x and a y.
type pair struct{ X, Y float64 }

func (p *pair) Bind(c *engine.Compiler, n *engine.Node) {
	var both []float64
	if c.Bind(n, &both); c.Expect(n, len(both) == 2, "two numbers, as [x, y]") {
		*p = pair{both[0], both[1]}
	}
}

func (*pair) Shape() engine.Shape { return engine.ShapeOf[[]float64]() }

type world2d struct {
	Follow    []engine.Ref[engine.Type] `help:"The view keeps the middle of all entities of these types in its own."`
	DeadZone  pair                      `help:"The width and height that they may roam in before it moves."`
	LookAhead engine.Number             `help:"How far ahead it looks, the way of their var facing."`
	Smooth    float64                   `help:"The seconds that it takes to close most of a gap." range:"0 60"`
	Bounds    []float64                 `help:"The left, top, width and height that it stays within. The default is the room's maps, if it has any."`
	Lock      string                    `help:"With room, it moves a whole picture at a time." default:"none" choices:"none room"`
	ScrollX   engine.Number             `help:"How far it moves to the right by itself, in a second."`
	ScrollY   engine.Number             `help:"As scrollX, downward."`

	kept struct {
		View, Goal, Ahead draw.Point
		Visit             float64
	}
	space  *space
	facing func(*engine.Entity) engine.Value
}

func (w *world2d) Setup(c *engine.Compiler) {
	c.Expect(c.Here("bounds"), w.Bounds == nil || len(w.Bounds) == 4, "bounds of four numbers")
	w.space, w.facing = engine.Shared[space](c), c.Peek("facing")
}

func (w *world2d) Kept() engine.Part { return &w.kept }

// focus is the middle of what is followed, and the way that that faces.
func (w *world2d) focus() (at draw.Point, facing float64, found bool) {
	count := 0.0
	for _, t := range w.Follow {
		for _, e := range t.To.Entities() {
			if e.Alive() {
				at.X, at.Y, facing, count = at.X+e.X, at.Y+e.Y, facing+w.facing(e).Number, count+1
			}
		}
	}
	share := max(1, count)
	return draw.Point{X: at.X / share, Y: at.Y / share}, facing / share, count > 0
}

// Finish leaves the view alone while play is only set aside, and shows a screen's room from its corner.
func (w *world2d) Finish(c *engine.Context) {
	if c.Live && !c.Frozen {
		w.move(c)
	}
	if c.View = w.kept.View; !c.Live && c.InView == nil {
		c.View = draw.Point{}
	}
}

func (w *world2d) move(c *engine.Context) {
	k := &w.kept
	fresh := k.Visit != c.Epoch(engine.PerRoom)
	if k.Visit = c.Epoch(engine.PerRoom); fresh {
		k.Goal = draw.Point{}
	} else {
		k.Goal.X, k.Goal.Y = k.Goal.X+w.ScrollX.Get(c)/stage.TickRate, k.Goal.Y+w.ScrollY.Get(c)/stage.TickRate
	}
	at, facing, found := w.focus()
	const turning = 0.05
	if lead := engine.Mul(facing, w.LookAhead.Get(c)); fresh {
		k.Ahead.X = lead
	} else {
		k.Ahead.X = engine.Mix(k.Ahead.X, lead, turning)
	}
	chase := func(goal *float64, target, size, zone float64) {
		if w.Lock == "room" {
			*goal = engine.Mul(math.Floor(target/size), size)
			return
		}
		target, zone = target-engine.Mul(size, 0.5), engine.Mul(zone, engine.Bool(!fresh).Number/2)
		*goal = min(max(*goal, target-zone), target+zone)
	}
	if found && !w.ScrollX.Given() {
		chase(&k.Goal.X, at.X+k.Ahead.X, c.Width, w.DeadZone.X)
	}
	if found && !w.ScrollY.Given() {
		chase(&k.Goal.Y, at.Y, c.Height, w.DeadZone.Y)
	}
	if r, bounded := w.limits(); bounded {
		k.Goal.X, k.Goal.Y = max(r.X, min(k.Goal.X, r.X+r.W-c.Width)), max(r.Y, min(k.Goal.Y, r.Y+r.H-c.Height))
	}
	if share := 3 / (w.Smooth * stage.TickRate); fresh || share >= 1 {
		k.View = k.Goal
	} else {
		k.View = draw.Point{X: engine.Mix(k.View.X, k.Goal.X, share), Y: engine.Mix(k.View.Y, k.Goal.Y, share)}
	}
}

func (w *world2d) limits() (r view.Rect, bounded bool) {
	if w.Bounds != nil {
		return view.Rect{X: w.Bounds[0], Y: w.Bounds[1], W: w.Bounds[2], H: w.Bounds[3]}, true
	}
	for m := range w.space.maps {
		own := m.area()
		if !bounded {
			r, bounded = own, true
		}
		r = r.Union(own)
	}
	return r, bounded
}
