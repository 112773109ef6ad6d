package adventure

import (
	"image"
	"math"
	"slices"

	"upright/games/described/engine"
	"upright/games/described/strokes"
	"upright/games/described/words/paths"
	"upright/runtime/draw"
	"upright/runtime/view"
)

// ground is where one room's walkers may go. With no cells, that is anywhere.
type ground struct {
	paths.Field
	origin draw.Point
	cell   float64
	// deep says that it lies in x and z.
	deep  bool
	area  *walkArea
	paint *roomPaint
	exits *exits
}

var openGround ground

func (s *Story) ground() *ground {
	if g := s.grounds[s.world.Room()]; g != nil {
		return g
	}
	return &openGround
}

func groundOf(c *engine.Compiler) *ground {
	s, room := Of(c), c.Scope.Room
	if s.grounds[room] == nil {
		s.grounds[room] = &ground{}
		c.Later(func() { s.grounds[room].layOut(c) })
	}
	return s.grounds[room]
}

// across gives the two of a body's coordinates that lie along the ground.
func (g *ground) across(b *engine.Body) (x, y *float64) {
	if g.deep {
		return &b.X, &b.Z
	}
	return &b.X, &b.Y
}

func (g *ground) point(b *engine.Body) draw.Point {
	x, y := g.across(b)
	return draw.Point{X: *x, Y: *y}
}

func (g *ground) apart(a, b *engine.Body) float64 {
	from, to := g.point(a), g.point(b)
	return engine.Length(to.X-from.X, to.Y-from.Y, 0)
}

func (g *ground) cellOf(p draw.Point) image.Point {
	return image.Pt(engine.Int(math.Floor((p.X-g.origin.X)/g.cell+0.5)), engine.Int(math.Floor((p.Y-g.origin.Y)/g.cell+0.5)))
}

func (g *ground) middleOf(cell image.Point) draw.Point {
	return draw.Point{X: g.origin.X + engine.Mul(float64(cell.X), g.cell), Y: g.origin.Y + engine.Mul(float64(cell.Y), g.cell)}
}

func (g *ground) allows(p draw.Point) bool { return g.cell == 0 || g.Passable(g.cellOf(p)) }

// layOut makes the cells: a stroke's own pixels, or about 256 along the longer side of the polygons.
func (g *ground) layOut(c *engine.Compiler) {
	var bounds view.Rect
	switch {
	case g.paint != nil && g.paint.sheet != nil:
		g.cell, g.Size = 1, g.paint.sheet.Pixels.Rect.Max
	case g.area != nil && len(g.area.Areas) > 0:
		bounds = boundsOf(slices.Concat(g.area.Areas...))
	default:
		bounds = view.Rect{W: c.World.Width, H: c.World.Height}
	}
	if g.cell == 0 {
		g.origin, g.cell = draw.Point{X: bounds.X, Y: bounds.Y}, max(bounds.W, bounds.H, 1e-3)/256
		g.Size = image.Pt(engine.Int(bounds.W/g.cell)+1, engine.Int(bounds.H/g.cell)+1)
	}
	g.Open = func(cell image.Point) bool { return g.meaning(cell) != strokes.Wall }
	if g.area == nil {
		return
	}
	open := make([]bool, g.Size.X*g.Size.Y)
	for i := range open {
		cell := image.Pt(i%g.Size.X, i/g.Size.X)
		p := g.middleOf(cell)
		if inside := bounds.Inset(engine.Mul(g.cell, 1.0/64)); bounds.W > 0 { // on the very edge a cell would be wall, and shut the exit
			p.X, p.Y = min(max(p.X, inside.X), inside.X+inside.W), min(max(p.Y, inside.Y), inside.Y+inside.H)
		}
		within := func(corners []float64) bool { return strokes.Inside(corners, p.X, p.Y) }
		open[i] = g.Open(cell) && (g.area.Areas == nil || slices.ContainsFunc(g.area.Areas, within)) && !slices.ContainsFunc(g.area.Holes, within)
	}
	if g.Open = func(cell image.Point) bool { return open[cell.Y*g.Size.X+cell.X] }; !slices.Contains(open, true) {
		c.Problem(c.Here(""), "the room "+c.Scope.Room.Name+" has nowhere to walk", "check its areas, holes and walls")
	}
}

func (g *ground) meaning(cell image.Point) strokes.Meaning {
	if g.paint == nil || g.paint.sheet == nil {
		return strokes.Floor
	}
	return g.paint.sheet.MeaningAt(cell)
}

func boundsOf(points []float64) view.Rect {
	left, top, right, bottom := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	for xy := range slices.Chunk(points, 2) {
		left, right, top, bottom = min(left, xy[0]), max(right, xy[0]), min(top, xy[len(xy)-1]), max(bottom, xy[len(xy)-1])
	}
	return view.Rect{X: left, Y: top, W: right - left, H: bottom - top}
}

func groundAt(c *engine.Compiler, args []engine.Arg) engine.Expr {
	s, x, y := Of(c), args[0].Value(c), args[1].Value(c)
	return func(c *engine.Context) engine.Value {
		g, p := s.ground(), draw.Point{X: x(c).Number, Y: y(c).Number}
		if !g.allows(p) {
			return engine.Str(strokes.Wall.String())
		}
		return engine.Str(g.meaning(g.cellOf(p)).String())
	}
}

type walkArea struct {
	Areas [][]float64 `help:"Polygons that can be walked on, each as x, y, x, y and so on. The default is everywhere."`
	Holes [][]float64 `help:"Polygons that cannot."`
	Plane string      `help:"The coordinates that lie along the ground: xz for a room in 3D." default:"xy" choices:"xy xz"`
	Scale []float64   `help:"A far y and the scale of a walker there, and then a near y and the scale there."`
}

func (a *walkArea) Setup(c *engine.Compiler) {
	g := groundOf(c)
	g.area, g.deep = a, a.Plane == "xz"
	bad := func(corners []float64) bool { return len(corners) < 6 || len(corners)%2 != 0 }
	if slices.ContainsFunc(slices.Concat(a.Areas, a.Holes), bad) || g.deep && len(a.Areas) == 0 {
		c.Problem(c.Here("areas"), "a walk area needs polygons of three corners or more", "write each as [x, y, x, y, x, y]")
		a.Areas, a.Holes = nil, nil
	}
	if a.Scale != nil && !c.Expect(c.Here("scale"), len(a.Scale) == 4 && a.Scale[0] != a.Scale[2], "[far y, scale, near y, scale]") {
		a.Scale = nil
	}
}

var sideNames = []string{"north", "east", "south", "west"}

var sideWays = [...]image.Point{{Y: -1}, {X: 1}, {Y: 1}, {X: -1}}

type door struct {
	Room engine.Ref[engine.Room] `help:"The room." need:""`
	When engine.Conditions       `help:"It is open only while this holds."`
}

type exits struct {
	North  *door   `help:"The room off the top edge."`
	East   *door   `help:"The room off the right."`
	South  *door   `help:"The room off the bottom."`
	West   *door   `help:"The room off the left."`
	Margin float64 `help:"How near an edge the hero must come, with nothing in the way. It arrives twice as far in, or else where it was placed." default:"9" range:"0 1e4"`
}

func (x *exits) Setup(c *engine.Compiler) { groundOf(c).exits = x }

// arrival is how the hero left the last room.
type arrival struct {
	Due    bool
	Side   int
	Along  draw.Point
	Margin float64
}

// atEdge reports whether a point has a clear way of no more than so far to a side.
func (g *ground) atEdge(p draw.Point, side int, margin float64) bool {
	cell := g.cellOf(p)
	for range engine.Int(math.Ceil(margin / g.cell)) {
		if cell = cell.Add(sideWays[side]); !cell.In(image.Rectangle{Max: g.Size}) {
			return true
		} else if !g.Open(cell) {
			break
		}
	}
	return false
}

// leave takes the hero through any exit that it has come to and is making for.
func (s *Story) leave(c *engine.Context, hero *engine.Entity, making func(side int) bool) bool {
	g := s.ground()
	if g.exits == nil {
		return false
	}
	at, x := g.point(&hero.Body), g.exits
	for side, d := range [...]*door{x.North, x.East, x.South, x.West} {
		if d != nil && g.atEdge(at, side, x.Margin) && making(side) && d.When.Holds(c) {
			s.now().Arrival, s.kept.Pending = arrival{true, side, at, x.Margin}, order{}
			c.Raise(Exit, engine.Cause{Self: hero}, engine.Str(sideNames[side]), engine.Str(d.Room.To.Name))
			c.GoTo(d.Room.To)
			return true
		}
	}
	return false
}

func (s *Story) arrive(c *engine.Context) {
	from, g := s.now().Arrival, s.ground()
	hero, walker := s.hero()
	if s.kept.Arrival, s.kept.Pending, s.kept.Menu = (arrival{}), (order{}), (menu{}); hero == nil || !from.Due {
		return
	}
	far, in := draw.Point{X: c.Width, Y: c.Height}, from.Margin+from.Margin
	if g.cell > 0 {
		far = g.middleOf(g.Size.Sub(image.Pt(1, 1)))
	}
	at := [...]draw.Point{{X: from.Along.X, Y: far.Y - in}, {X: g.origin.X + in, Y: from.Along.Y}, {X: from.Along.X, Y: g.origin.Y + in}, {X: far.X - in, Y: from.Along.Y}}[from.Side]
	if home := (draw.Point{X: *hero.N(walker.homeX), Y: *hero.N(walker.homeY)}); !g.allows(at) {
		at = home
	}
	x, y := g.across(&hero.Body)
	*x, *y = at.X, at.Y
}
