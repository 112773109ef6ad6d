package canvas

import (
	"math"
	"slices"

	"upright/games/described/engine"
	"upright/games/described/source"
	"upright/games/described/words/scene"
	"upright/games/editor/desk"
	"upright/games/editor/document"
	"upright/games/editor/session"
	"upright/games/editor/tree"
	"upright/games/editor/widget"
	"upright/runtime/draw"
	"upright/runtime/ui"
	"upright/runtime/view"
)

// mostMarks bounds the outlines and tags of one sort in a pass.
const mostMarks = 400

// flat reports whether an entity is on the picture, and not in a 3D scene.
func (c *Canvas) flat(p *desk.Placed) bool {
	s := c.scene()
	return s == nil || p.Common || !s.Spatial(p.Entity)
}

// bounds gives where a flat entity is on the picture. One with no size gets a little.
func (c *Canvas) bounds(p *desk.Placed) widget.Rect {
	r, sized := c.context().BoundsOf(p.Entity)
	if least := 7 * c.Width / c.picture.W; !sized || r.W == 0 || r.H == 0 {
		r = view.Around(p.X, p.Y, least)
	}
	if !p.Common {
		r.X, r.Y = r.X-c.scroll.X, r.Y-c.scroll.Y
	}
	return r
}

func (c *Canvas) selected() (placed []*desk.Placed) {
	for _, path := range c.Selection {
		if p := c.Entity(path); p != nil {
			placed = append(placed, p)
		}
	}
	return placed
}

// mark draws what the game itself does not.
func (c *Canvas) mark() {
	if c.World == nil || c.Outdated {
		return
	}
	if s := c.scene(); s != nil {
		c.markSpace(s)
	} else {
		c.markGround()
	}
	marks := 0
	for i := range c.Placed {
		if p := &c.Placed[i]; p.Type.Look == nil && !p.Common && c.flat(p) && p.Track == nil && marks < mostMarks {
			r := c.screenRect(c.bounds(p))
			c.UI.Diamond(r.X+r.W/2, r.Y+r.H/2, 6, ui.Mist)
			c.tag(point{X: r.X + r.W + 2, Y: r.Y + r.H}, p.Type.Name, ui.Mist)
			marks++
		}
	}
	for _, path := range c.Selection[:min(len(c.Selection), mostMarks)] {
		if p := c.Entity(path); p != nil && c.flat(p) {
			c.UI.Outline(c.screenRect(c.bounds(p)).Inset(-2), 1.5, widget.Accent)
		}
	}
	c.markLanes()
}

// entityAt prefers the smallest, so that a backdrop hides nothing.
func (c *Canvas) entityAt(at point) (found *desk.Placed) {
	least := math.Inf(1)
	for i := range c.Placed {
		if p := &c.Placed[i]; c.flat(p) && !p.Hidden {
			if r := c.bounds(p); r.Contains(at.X, at.Y) && r.W*r.H <= least {
				found, least = p, r.W*r.H
			}
		}
	}
	return found
}

func (c *Canvas) selecting() {
	s := c.scene()
	if s != nil && c.gizmo(s) || c.turnAndScale() || !c.pressed || c.grabShape() || c.grabCorner() {
		return
	}
	p := c.entityAt(c.at)
	if p == nil && s != nil {
		if c.grabRailPoint(s) {
			return
		}
		p = c.entityInSpace(s)
	}
	// What fills the picture is selected by a click, and a drag over it selects what is on it.
	if p == nil || !c.Selected(p.Path) && c.vast(p) {
		c.marquee(p)
		return
	}
	switch {
	case c.UI.Shift || c.UI.Ctrl:
		c.Toggle(p.Path)
		return
	case !c.Selected(p.Path):
		c.Select(p.Path)
	}
	if c.flat(p) {
		c.slide(p)
	} else {
		c.slideInSpace(s, p)
	}
}

func (c *Canvas) vast(p *desk.Placed) bool {
	r := c.bounds(p)
	return r.W*r.H > c.Width*c.Height/3
}

func (c *Canvas) marquee(under *desk.Placed) {
	c.drag = func() {
		r := between(c.from, c.at)
		if c.moved() {
			c.UI.Fill(c.screenRect(r), draw.Fade(widget.Accent, 0.12))
			c.UI.Outline(c.screenRect(r), 1, widget.Accent)
		}
		if !c.released {
			return
		}
		if !c.UI.Shift {
			c.Select()
		}
		if !c.moved() && under != nil {
			c.Toggle(under.Path)
		}
		before := c.Selection
		for i := range c.Placed {
			if p := &c.Placed[i]; c.moved() && !c.vast(p) && engine.Overlap(r, c.bounds(p)) && !slices.Contains(before, p.Path) {
				c.Selection = append(c.Selection, p.Path)
			}
		}
	}
}

func (c *Canvas) slide(lead *desk.Placed) {
	all, moved := c.selected(), false
	c.drag = func() {
		if moved = moved || c.moved(); !moved {
			return
		}
		to := c.snapped(point{X: lead.Home.X + c.at.X - c.from.X, Y: lead.Home.Y + c.at.Y - c.from.Y})
		for _, p := range all {
			if c.flat(p) {
				p.X, p.Y = p.Home.X+to.X-lead.Home.X, p.Home.Y+to.Y-lead.Home.Y
			}
		}
		if c.released {
			c.land("moving")
		}
	}
}

// turnAndScale works the two handles of a flat entity, and reports whether one was grabbed.
func (c *Canvas) turnAndScale() bool {
	p := c.Entity(c.Subject())
	if p == nil || len(c.Selection) > 1 || !c.flat(p) || p.Type.Look == nil || c.vast(p) {
		return false
	}
	r, gap, pivot := c.bounds(p), 14*c.Width/c.picture.W, point{X: p.X, Y: p.Y}
	if !p.Common {
		pivot = c.fromRoom(pivot)
	}
	turn, grow := point{X: r.X + r.W/2, Y: r.Y - gap}, point{X: r.X + r.W + gap/2, Y: r.Y + r.H + gap/2}
	c.UI.Ring(c.Screen(turn).X, c.Screen(turn).Y, 4, ui.Amber)
	c.handle(grow, ui.Amber)
	if turning := c.near(turn); c.pressed && (turning || c.near(grow)) {
		c.drag = func() {
			if turning {
				swing := math.Atan2(c.at.Y-pivot.Y, c.at.X-pivot.X) - math.Atan2(c.from.Y-pivot.Y, c.from.X-pivot.X)
				p.Rotation = c.stepped(math.Remainder(p.Home.Rotation+swing*180/math.Pi, 360), 15, 1)
			} else {
				p.Scale = c.scaled(p.Home.Scale * math.Hypot(c.at.X-pivot.X, c.at.Y-pivot.Y) / max(1, math.Hypot(c.from.X-pivot.X, c.from.Y-pivot.Y)))
			}
			if c.released {
				c.land(map[bool]string{false: "scaling", true: "turning"}[turning])
			}
		}
	}
	return c.drag != nil
}

func (c *Canvas) scaled(scale float64) float64 { return max(c.stepped(scale, 0.25, 0.01), 0.01) }

var bodyKeys = []struct {
	key string
	of  func(*engine.Body) float64
}{
	{"x", func(b *engine.Body) float64 { return b.X }}, {"y", func(b *engine.Body) float64 { return b.Y }}, {"z", func(b *engine.Body) float64 { return b.Z }},
	{"rotation", func(b *engine.Body) float64 { return b.Rotation }}, {"rx", func(b *engine.Body) float64 { return b.RX }},
	{"ry", func(b *engine.Body) float64 { return b.RY }}, {"scale", func(b *engine.Body) float64 { return b.Scale }},
}

// moving is an edit that writes down how entities differ from how they were placed. It leaves expressions as they are.
type moving []struct {
	path      document.Path
	home, now engine.Body
}

// Apply goes one key at a time, since edits to different entities can share a reading of the file.
func (all moving) Apply(w *session.Work) error {
	for _, k := range bodyKeys {
		for i := range all {
			value := k.of(&all[i].now)
			if math.Abs(value-k.of(&all[i].home)) < 1e-4 {
				continue
			}
			v, err := w.At(all[i].path.To(k.key))
			if err == nil && !v.Node.Blank() && v.Node.Kind != source.Number {
				w.Text = "A place that is an expression was left as it is. Change it in the form."
			} else if err == nil {
				err = w.Set(v.Path(), tree.Number(value))
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *Canvas) land(name string) {
	selected := c.selected()
	all := make(moving, len(selected))
	for i, p := range selected {
		all[i].path, all[i].home, all[i].now = p.Path, p.Home, p.Body
	}
	if slices.ContainsFunc(selected, func(p *desk.Placed) bool { return p.Body != p.Home }) {
		c.Change(name, func(session.Reply) { c.Restore() }, all)
	}
}

// nudge moves what is selected by a step, and reports whether anything was.
func (c *Canvas) nudge(way [3]float64, far float64) bool {
	if c.World == nil || c.Outdated {
		return false
	}
	if c.nudgeShape(way, far) || c.nudgePoint(way, far) {
		return true
	}
	all := c.selected()
	for _, p := range all {
		if step := c.step(grid, 1) * far; c.flat(p) {
			p.X, p.Y, p.Z = p.X+way[0]*step, p.Y+way[1]*step, p.Z+way[2]
		} else {
			c.nudgeInSpace(p, way, far)
		}
	}
	c.land("nudging")
	return all != nil
}

func (c *Canvas) placingEntities() {
	if !c.pressed {
		return
	}
	entity := tree.Map().With("type", tree.Text(c.placing))
	with := func(key string, value float64) {
		if value != 0 {
			entity = entity.With(key, tree.Number(value))
		}
	}
	if s := c.scene(); s != nil && !c.isFlatType() {
		at := c.snappedInSpace(c.ground(s))
		with("x", at.X)
		with("y", at.Y)
		with("z", at.Z)
	} else if at := c.snapped(c.inRoom(c.at)); !slices.Contains(c.TypesWith("look", "tiles"), c.placing) { // a map goes at the corner
		with("x", at.X)
		with("y", at.Y)
	}
	c.Make("placing "+c.placing, session.Add{Path: c.Line.Room.To("entities"), Value: entity})
}

// isFlatType reports whether what is being placed has a look, and none that stands in the scene.
func (c *Canvas) isFlatType() bool {
	looks := c.At(document.Path("types").To(c.placing, "look")).Children()
	return len(looks) > 0 && !slices.ContainsFunc(looks, func(look *document.View) bool {
		return slices.ContainsFunc(look.Fields, func(p engine.Param) bool { return p.Name == "rz" })
	})
}

func (c *Canvas) entityInSpace(s *scene.Scene) *desk.Placed {
	for i := range c.Placed {
		if p := &c.Placed[i]; !c.flat(p) && c.unseen(s, p) && c.nearInSpace(s, scene.At(p.Entity)) {
			return p
		}
	}
	ray := s.RayAt(c.at.X, c.at.Y)
	struck := s.Strike(c.context(), &ray, func(*engine.Entity) bool { return false })
	for i := range c.Placed {
		if c.Placed[i].Entity == struck {
			return &c.Placed[i]
		}
	}
	return nil
}

// choice is one option of a tool. It is a button over the picture, and a line of the pop-up for the keyboard.
type choice struct {
	name, value, help string
	do                func(beside widget.Rect)
}

func (c *Canvas) toolChoices() []choice {
	switch c.tool.name {
	case "Place":
		return []choice{{"Type", c.placing, "What a click places.", func(widget.Rect) { c.PickType(c.Place) }}}
	case "Box", "Circle", "Polygon":
		return []choice{c.partChoice()}
	case "Tiles":
		return []choice{c.tileChoice()}
	case "Paint":
		return c.paintChoices()
	case "Walk":
		return []choice{{"Drawing", map[bool]string{false: "an area", true: "a hole"}[c.holes], "A hole cannot be walked on.", func(widget.Rect) { c.holes = !c.holes }}}
	}
	return nil
}

func (c *Canvas) choices() (options []widget.Option) {
	for _, ch := range c.toolChoices() {
		options = append(options, widget.Option{Name: ch.name, Note: ch.value, Help: ch.help, Do: func() { ch.do(widget.Rect{}) }})
	}
	return options
}

// options draws those of the tool in hand, and its help.
func (c *Canvas) options(bar *widget.Bar) {
	for _, ch := range c.toolChoices() {
		if bar.Push(ch.name+": "+ch.value, "Q   "+ch.help, widget.Usual) {
			ch.do(bar.Last())
		}
	}
	if c.tool == c.tools[0] && c.scene() != nil {
		for _, mode := range modes {
			if bar.Push(mode, "X   Changes what the handles do.", widget.LitIf(c.mode() == mode)) {
				c.handles = slices.Index(modes, mode)
			}
		}
		c.Button(bar, "Drop", "Drop to the surface", widget.Usual)
		c.Button(bar, "Ride", "Ride the rail", widget.LitIf(c.riding))
	}
	c.UI.Label(widget.Pad(bar.Rest, 6), widget.Small(widget.Dim), c.tool.help)
}
