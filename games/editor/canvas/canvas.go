// Package canvas is the picture in the middle of the editor, and the tools that work on it.
package canvas

import (
	"fmt"
	"math"
	"slices"

	"upright/games/described/engine"
	"upright/games/described/words/scene"
	"upright/games/editor/desk"
	"upright/games/editor/widget"
	"upright/runtime/draw"
	"upright/runtime/ui"
	"upright/runtime/view"
)

type point = draw.Point

// tool is one way of using the pointer.
type tool struct {
	name, key, help string
	// offered, if set, says whether it suits the game. drags says that it is used by dragging, and not by clicks.
	offered, drags func() bool
	use            func()
}

// Canvas is the picture.
type Canvas struct {
	*desk.Desk
	// PickType asks what to place.
	PickType func(done func(name string))

	tools []*tool
	tool  *tool
	// area is the room that the picture has, and picture where it is, which when zoomed is larger.
	area, picture widget.Rect
	// centre is the point of the picture that is in the middle, in fractions, and scroll the room's point at its corner.
	zoom           float64
	centre, scroll point
	seen           *desk.Sight

	hand
	snap, meanings, panning bool
	placing                 string
	part                    string
	holes                   bool
	letter                  string
	brush                   brush
	// maps is the tile maps of one sight.
	maps   []*tileMap
	mapsOf *desk.Sight
	space
}

// hand is the pointer, which the keyboard can work too.
type hand struct {
	pressed, released, down bool
	// byKey says that Enter holds it down.
	byKey bool
	// at is where it is on the game's picture, and from where it went down.
	at, from, last point
	// drag, while there is one, is called in every pass, the last time with released.
	drag func()
	// landing is the last drag, which is still drawn while its change is checked and saved.
	landing func()
	// corners is the polygon or the stroke under way.
	corners []point
}

// New gives the canvas, and adds its actions to the desk.
func New(d *desk.Desk) *Canvas {
	c := &Canvas{Desk: d, brush: brush{shape: "brush", colour: "white", meaning: "none", size: 4}}
	yes, flat, deep := func() bool { return true }, func() bool { return c.scene() == nil }, func() bool { return c.scene() != nil }
	c.tools = []*tool{
		{name: "Select", key: "V", help: "Click or drag over things to select them, and drag them to move them. Shift adds to the selection.", drags: yes, use: c.selecting},
		{name: "Place", key: "E", help: "Click to place an entity.", use: c.placingEntities},
		{name: "Box", key: "B", help: "Drag a hit box. It is a key of the selected track, or with none selected it starts a new track.", offered: c.hasBoxes, drags: yes, use: func() { c.boxing(false) }},
		{name: "Circle", key: "C", help: "Drag a hit circle out from its middle.", offered: c.hasBoxes, drags: yes, use: func() { c.boxing(true) }},
		{name: "Polygon", key: "P", help: "Click each corner of a hit shape, and then the first again.", offered: c.hasBoxes, use: c.outlining},
		{name: "Tiles", key: "L", help: "Drag to paint tiles. Shift fills a rectangle.", offered: func() bool { return c.tileMap() != nil }, drags: yes, use: c.tiling},
		{name: "Paint", key: "S", help: "Paint the room, and what its ground means.", offered: flat, drags: func() bool { return c.brush.drags() }, use: c.painting},
		{name: "Walk", key: "A", help: "Click each corner of an area that can be walked on, and then the first again.", offered: flat, use: c.walking},
		{name: "Path", key: "R", help: "Click to add a point to the selected track's path, or to start a new one.", offered: flat, use: c.pathing},
		{name: "Rail", key: "R", help: "Click the ground to add a point to the selected track's rail, or to start a new one.", offered: deep, use: c.railing},
	}
	for _, t := range c.tools {
		d.Actions = append(d.Actions, desk.Action{Name: t.name + " tool", Key: t.key, Help: t.help, When: t.offered, Do: func() { c.take(t) }})
	}
	c.tool = c.tools[0]
	d.Actions = append(d.Actions,
		desk.Action{Name: "Let go", Key: "Esc", Help: "Drops what is being drawn, or else the tool, or else the selection.", Do: c.letGo},
		desk.Action{Name: "Tool's options", Key: "Q", Help: "Lists the options of the tool in hand.", When: func() bool { return c.choices() != nil }, Do: func() { d.Ask(widget.Popup{Title: c.tool.name, Options: c.choices()}) }},
		desk.Action{Name: "Snap", Key: "N", Help: "Moves things in steps: 8 units, or in 3D half a unit, 15 degrees and a quarter of their size.", Do: func() { c.snap = !c.snap }},
		desk.Action{Name: "Show meanings", Key: "Y", Help: "Colours each tile and painted pixel by what it means.", When: flat, Do: func() { c.meanings = !c.meanings }},
		desk.Action{Name: "Zoom in", Key: "=", Help: "Enlarges the picture. So does the wheel.", Do: func() { c.magnify(1) }},
		desk.Action{Name: "Zoom out", Key: "-", Help: "Shrinks the picture.", Do: func() { c.magnify(-1) }},
		desk.Action{Name: "Find the selection", Key: "F", Help: "Brings what is selected into view, or else resets the view.", Do: c.find},
	)
	c.addSpaceActions(deep)
	return c
}

// Place takes the tool that places entities of a type.
func (c *Canvas) Place(typeName string) {
	c.placing = typeName
	c.take(c.tools[1])
}

func (c *Canvas) take(t *tool) {
	if c.tool, c.hand, c.Focus = t, (hand{}), desk.OnPicture; t == c.tools[1] && !slices.Contains(c.Names("type"), c.placing) {
		c.tool = c.tools[0]
		c.PickType(c.Place)
	}
}

func (c *Canvas) letGo() {
	switch {
	case c.drag != nil || c.corners != nil:
		c.hand = hand{}
		c.Restore()
	case c.tool != c.tools[0]:
		c.tool = c.tools[0]
	default:
		c.Select()
	}
}

func (c *Canvas) hasBoxes() bool { return c.Disc != nil || c.scene() == nil }

func (c *Canvas) scene() *scene.Scene {
	if c.World == nil {
		return nil
	}
	return engine.SystemOf[scene.Scene](c.World)
}

func (c *Canvas) context() *engine.Context { return c.World.For(nil, 0) }

// Screen gives where a point of the game's picture is.
func (c *Canvas) Screen(p draw.Point) draw.Point {
	return point{X: c.picture.X + p.X/c.Width*c.picture.W, Y: c.picture.Y + p.Y/c.Height*c.picture.H}
}

func (c *Canvas) screenRect(r widget.Rect) widget.Rect {
	a, b := c.Screen(point{X: r.X, Y: r.Y}), c.Screen(point{X: r.X + r.W, Y: r.Y + r.H})
	return widget.Rect{X: a.X, Y: a.Y, W: b.X - a.X, H: b.Y - a.Y}
}

// inRoom takes a point of the picture to the room, which scrolls, and fromRoom back.
func (c *Canvas) inRoom(p point) point   { return point{X: p.X + c.scroll.X, Y: p.Y + c.scroll.Y} }
func (c *Canvas) fromRoom(p point) point { return point{X: p.X - c.scroll.X, Y: p.Y - c.scroll.Y} }

// near reports whether the pointer is on a handle at a point of the picture.
func (c *Canvas) near(p point) bool {
	const reach = 7
	at := c.Screen(p)
	return math.Hypot(at.X-c.UI.X, at.Y-c.UI.Y) <= reach
}

// moved reports whether the pointer has gone far enough since it went down to mean it.
func (c *Canvas) moved() bool {
	a, b := c.Screen(c.at), c.Screen(c.from)
	return math.Hypot(a.X-b.X, a.Y-b.Y) > 3
}

func (c *Canvas) step(snapping, fine float64) float64 {
	if c.snap {
		return snapping
	}
	return fine
}

func (c *Canvas) stepped(value, snapping, fine float64) float64 {
	return math.Round(value/c.step(snapping, fine)) * c.step(snapping, fine)
}

const grid = 8

func (c *Canvas) snapped(p point) point {
	return point{X: c.stepped(p.X, grid, 1), Y: c.stepped(p.Y, grid, 1)}
}

func between(a, b point) widget.Rect {
	return widget.Rect{X: min(a.X, b.X), Y: min(a.Y, b.Y), W: math.Abs(a.X - b.X), H: math.Abs(a.Y - b.Y)}
}

func (c *Canvas) magnify(steps float64) {
	if c.scene() != nil {
		c.distance = min(max(c.distance*math.Pow(0.85, steps), 1), 600)
		return
	}
	zoom := min(max(c.zoom*math.Pow(2, steps/2), 1), 8)
	if c.UI.Over(c.area) {
		k := 1 - c.zoom/zoom
		c.centre = point{X: c.centre.X + (c.at.X/c.Width-c.centre.X)*k, Y: c.centre.Y + (c.at.Y/c.Height-c.centre.Y)*k}
	}
	c.zoom = zoom
}

// pan slides the picture by some of its own units, and past its edge scrolls a room that can.
func (c *Canvas) pan(dx, dy float64) {
	edge := 0.5 / c.zoom
	wanted := point{X: c.centre.X - dx/c.Width, Y: c.centre.Y - dy/c.Height}
	c.centre = point{X: min(max(wanted.X, edge), 1-edge), Y: min(max(wanted.Y, edge), 1-edge)}
	if c.World != nil && c.World.Used(engine.KindLayer, "world2d") {
		c.scroll.X, c.scroll.Y = c.scroll.X+(wanted.X-c.centre.X)*c.Width, c.scroll.Y+(wanted.Y-c.centre.Y)*c.Height
	}
}

func (c *Canvas) find() {
	c.zoom, c.centre, c.scroll = 1, point{X: 0.5, Y: 0.5}, point{}
	if c.scene() != nil {
		c.frameSelection()
	} else if e := c.Entity(c.Subject()); e != nil && !e.Common && !c.World.Inside(e.X, e.Y) {
		c.pan(c.Width/2-e.X, c.Height/2-e.Y)
	}
}

// Layout says where the game's picture goes within some room.
func (c *Canvas) Layout(r widget.Rect) widget.Rect {
	if c.seen != c.Sight {
		if c.seen == nil || c.seen.Line.Place != c.Line.Place || c.seen.Dir != c.Dir {
			c.hand, c.tool, c.space = hand{}, c.tools[0], space{}
			c.find()
		}
		c.seen = c.Sight
	}
	if c.tool.offered != nil && !c.tool.offered() {
		c.tool = c.tools[0]
	}
	aspect := c.Width / c.Height
	if c.World != nil {
		aspect = c.World.Aspect()
	}
	widget.Cut(&r, barHeight)
	whole := r.Inset(8).Fit(aspect)
	c.area, c.picture = r, widget.Rect{W: whole.W * c.zoom, H: whole.H * c.zoom}
	c.pan(0, 0)
	c.picture.X, c.picture.Y = r.X+r.W/2-c.centre.X*c.picture.W, r.Y+r.H/2-c.centre.Y*c.picture.H
	return c.picture
}

// Paint draws the game itself, on a layer that is where Layout said.
func (c *Canvas) Paint(l *draw.Layer) {
	l.Fill(l.Bounds(), draw.Color{A: 255})
	if c.World == nil {
		if picture := c.Deck.Picture(); picture != nil {
			l.Image(picture, l.Bounds(), draw.White)
		}
		return
	}
	if s := c.scene(); s != nil {
		c.survey(s)
	}
	c.World.Disc.Borrow(c.Deck.Picture())
	c.World.View, c.World.Disc.Frame = c.scroll, c.Deck.Shown
	c.World.Draw(l)
}

// barHeight is that of the tools, and of the options under them.
const barHeight = 58

// Work draws what lies over the picture, and takes its input.
func (c *Canvas) Work() {
	u, focused := c.UI, c.Claim(c.area, desk.OnPicture)
	c.pressed, c.released = false, false
	if focused {
		c.steer()
	}
	if u.Clicked(c.area, "") {
		c.pressed, c.byKey = true, false
	}
	c.released = c.released || c.down && !c.byKey && !u.Down
	c.at = point{X: (u.X - c.picture.X) / c.picture.W * c.Width, Y: (u.Y - c.picture.Y) / c.picture.H * c.Height}
	if c.down = c.down || c.pressed; c.pressed {
		c.from = c.at
	}
	c.navigate()
	c.mark()
	if c.drag == nil && !c.Outdated && c.World != nil {
		c.tool.use()
	}
	if c.Busy() == "" {
		c.landing = nil
	} else if c.landing != nil {
		c.landing()
	}
	if c.drag != nil {
		c.drag()
	}
	if c.released {
		c.down, c.byKey, c.drag, c.landing = false, false, nil, c.drag
	}
	c.Dragging = c.down
	if c.Outdated || c.World == nil {
		u.Fill(c.area, draw.Fade(widget.Back, 0.55))
		c.tag(point{X: c.area.X + 12, Y: c.area.Y + 26}, "The picture waits until the problems are put right. F8 lists them.", ui.Amber)
	}
}

func (c *Canvas) navigate() {
	u := c.UI
	if u.Over(c.area) && u.Wheel != 0 {
		c.magnify(u.Wheel)
	}
	if c.panning = u.Right && (c.panning || u.RightPressed && u.Over(c.area)); c.panning && !u.RightPressed {
		dx, dy := u.X-c.last.X, u.Y-c.last.Y
		if c.scene() != nil {
			c.orbit(dx, dy, u.Shift)
		} else {
			c.pan(dx/c.picture.W*c.Width, dy/c.picture.H*c.Height)
		}
	}
	c.last = point{X: u.X, Y: u.Y}
}

// steer lets the arrows move the selection, the pointer or the view, and Enter be the button.
func (c *Canvas) steer() {
	u := c.UI
	for key, way := range map[string][3]float64{"Left": {-1}, "Right": {1}, "Up": {0, -1}, "Down": {0, 1}, "PageUp": {0, 0, 1}, "PageDown": {0, 0, -1}} {
		far := 1.0
		switch {
		case u.Takes("Alt+"+key) && c.scene() != nil:
			c.orbit(-way[0]*30, -way[1]*30, false)
			continue
		case u.Takes("Ctrl+" + key):
			if c.scene() != nil {
				c.orbit(-way[0]*40, -way[1]*40, true)
			} else {
				c.pan(-way[0]*c.Width/8, -way[1]*c.Height/8)
			}
			continue
		case u.Takes("Shift+" + key):
			far = 10
		case !u.Takes(key):
			continue
		}
		if c.tool != c.tools[0] || c.down || !c.nudge(way, far) {
			if !c.area.Contains(u.X, u.Y) {
				u.X, u.Y = c.area.X+c.area.W/2, c.area.Y+c.area.H/2
			}
			u.X, u.Y = min(max(u.X+way[0]*far*2, c.area.X), c.area.X+c.area.W-1), min(max(u.Y+way[1]*far*2, c.area.Y), c.area.Y+c.area.H-1)
		}
	}
	if c.area.Contains(u.X, u.Y) && u.Takes("Enter") {
		c.pressed, c.released, c.byKey = !c.down, c.down || c.tool.drags == nil || !c.tool.drags(), true
	}
}

// Bar draws the tools, and the options of the one in hand.
func (c *Canvas) Bar() {
	r := widget.Rect{X: c.area.X, Y: c.area.Y - barHeight, W: c.area.W, H: barHeight}
	c.UI.Fill(r, widget.Panel)
	bar := &widget.Bar{UI: c.UI, Rest: widget.Cut(&r, 32).Inset(4)}
	for _, t := range c.tools {
		if t.offered == nil || t.offered() {
			c.Button(bar, t.name, t.name+" tool", widget.LitIf(t == c.tool))
		}
	}
	bar.Next(8)
	if c.Button(bar, "Snap", "Snap", widget.LitIf(c.snap)); c.scene() == nil {
		c.Button(bar, "Meanings", "Show meanings", widget.LitIf(c.meanings))
	}
	c.options(&widget.Bar{UI: c.UI, Rest: widget.Rect{X: r.X + 4, Y: r.Y, W: r.W - 8, H: r.H - 4}})
}

// Where says where the pointer is, in the game's measure.
func (c *Canvas) Where() string {
	if !c.UI.Over(c.area) {
		return ""
	}
	if s := c.scene(); s != nil && (c.tool == c.tools[1] || c.tool.name == "Rail" || c.tool == c.tools[0]) {
		at := c.ground(s)
		return fmt.Sprintf("%.1f, %.1f, %.1f", at.X, at.Y, at.Z)
	}
	at := c.inRoom(c.at)
	return fmt.Sprintf("%.0f, %.0f", at.X, at.Y)
}

func (c *Canvas) tag(at point, text string, colour draw.Color) {
	style := widget.Small(colour)
	c.UI.Fill(widget.Rect{X: at.X, Y: at.Y - 16, W: c.UI.Width(style, text) + 8, H: 16}, draw.Fade(ui.Night, 0.8))
	c.UI.Text(at.X+4, at.Y-8, style, text)
}

func (c *Canvas) handle(p point, colour draw.Color) {
	at := c.Screen(p)
	c.UI.Fill(view.Around(at.X, at.Y, 4), ui.Night)
	c.UI.Fill(view.Around(at.X, at.Y, 3), colour)
}

func (c *Canvas) polyline(points []point, closed bool, width float64, colour draw.Color) {
	for i := range points {
		if i > 0 || closed {
			c.UI.Line(c.Screen(points[(i+len(points)-1)%len(points)]), c.Screen(points[i]), width, colour)
		}
	}
}

// polygon gathers corners, and gives them once the first is clicked again.
func (c *Canvas) polygon(colour draw.Color) []point {
	corners := c.corners
	if c.pressed && len(corners) >= 3 && (c.near(corners[0]) || c.UI.Double) {
		c.corners = nil
		return corners
	}
	if c.pressed && (corners == nil || !c.near(corners[len(corners)-1])) {
		c.corners = append(c.corners, c.snapped(c.at))
	}
	if c.corners != nil {
		c.polyline(append(slices.Clip(c.corners), c.at), false, 2, colour)
		c.handle(c.corners[0], ui.White)
	}
	return nil
}
