package canvas

import (
	"cmp"
	"math"
	"slices"

	"upright/games/described/engine"
	"upright/games/described/strokes"
	"upright/games/editor/document"
	"upright/games/editor/session"
	"upright/games/editor/timeline"
	"upright/games/editor/tracker"
	"upright/games/editor/tree"
	"upright/games/editor/widget"
	"upright/runtime/draw"
	"upright/runtime/ui"
)

// shown is one part's shape in the frame on screen. Its row is -1 between keys.
type shown struct {
	lane *timeline.Lane
	engine.Key
	row int
}

// shapes visits those of the frame on screen.
func (c *Canvas) shapes(visit func(shown)) {
	frame := float64(c.Deck.Shown)
	for _, l := range c.Line.Lanes {
		if l.Kind != timeline.Shapes || l.Relative || len(l.Marks) == 0 || frame < l.Marks[0].From || frame > l.Marks[len(l.Marks)-1].To {
			continue
		}
		for part := range l.Parts {
			if k, row, there := l.Shape(part, frame); there {
				visit(shown{l, k, row})
			}
		}
	}
}

// current gives the shape that is selected, or else the selected track's in the part being drawn, or its largest.
func (c *Canvas) current() (found shown, ok bool) {
	owner, part := c.Owner(), c.part
	if subject := c.At(c.Subject()); subject.Parent != nil && subject.Parent.Name == "shapes" {
		part = subject.Get("part").Text()
	}
	c.shapes(func(s shown) {
		if s.lane.Owner == owner && (!ok || s.Part == part) {
			found, ok = s, true
		}
	})
	return found, ok
}

// Current gives the selected shape's lane, and its key at the playhead, whether or not that is written.
func (c *Canvas) Current() (*timeline.Lane, engine.Key, bool) {
	s, ok := c.current()
	return s.lane, s.Key, ok
}

func rectOf(b tracker.Box) widget.Rect {
	return widget.Rect{X: b.X - b.W/2, Y: b.Y - b.H/2, W: b.W, H: b.H}
}
func boxOf(r widget.Rect) tracker.Box {
	return tracker.Box{X: r.X + r.W/2, Y: r.Y + r.H/2, W: r.W, H: r.H}
}

func cornersOf(r widget.Rect) []point {
	return []point{{X: r.X, Y: r.Y}, {X: r.X + r.W, Y: r.Y}, {X: r.X + r.W, Y: r.Y + r.H}, {X: r.X, Y: r.Y + r.H}}
}

func pointsOf(numbers []float64, from point) (points []point) {
	for i := 0; i+1 < len(numbers); i += 2 {
		points = append(points, point{X: from.X + numbers[i], Y: from.Y + numbers[i+1]})
	}
	return points
}

func numbersOf(points []point, from point) (numbers []float64) {
	for _, p := range points {
		numbers = append(numbers, math.Round(p.X-from.X), math.Round(p.Y-from.Y))
	}
	return numbers
}

func oval(r widget.Rect) (points []point) {
	const sides = 32
	for i := range sides {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
		points = append(points, point{X: r.X + r.W/2*(1+cos), Y: r.Y + r.H/2*(1+sin)})
	}
	return points
}

// handlesOf gives a polygon's corners, or those of the box around any other shape.
func handlesOf(k engine.Key) []point {
	if len(k.Points) > 0 {
		return pointsOf(k.Points, point{X: k.X, Y: k.Y})
	}
	return cornersOf(rectOf(session.Bounds(k)))
}

func (c *Canvas) drawShape(k engine.Key, width float64, colour draw.Color) {
	outline := handlesOf(k)
	if k.R > 0 {
		outline = oval(rectOf(session.Bounds(k)))
	}
	c.polyline(outline, true, width+2, draw.Fade(ui.Night, 0.6))
	c.polyline(outline, true, width, colour)
}

func (c *Canvas) markLanes() {
	current, chosen := c.current()
	marks := 0
	c.shapes(func(s shown) {
		mine := chosen && s.lane == current.lane && s.Part == current.Part
		if marks++; marks > mostMarks && !mine {
			return
		}
		colour := ui.Pink
		if mine {
			colour = widget.Accent
		}
		if w := s.lane.Window; len(w) == 2 && (s.At < w[0] || s.At > w[1]) {
			colour = draw.Mix(colour, ui.Slate, 0.6)
		}
		c.drawShape(s.Key, map[bool]float64{false: 1.2, true: 2.5}[s.row >= 0], colour)
		if r := rectOf(session.Bounds(s.Key)); marks < 40 && (s.Part == "" || len(s.lane.Parts) == 1) || mine {
			c.tag(c.Screen(point{X: r.X, Y: r.Y - 2}), s.lane.Name+map[bool]string{true: " " + s.Part}[s.Part != ""], colour)
		}
		if mine && c.tool == c.tools[0] {
			for _, p := range handlesOf(s.Key) {
				c.handle(p, ui.White)
			}
		}
	})
	for _, l := range c.Line.Lanes {
		if l.Kind == timeline.Points && c.scene() == nil {
			c.markPath(l)
		}
	}
	if wave := c.At(c.Subject()); wave.Parent != nil && wave.Parent.Name == string(timeline.Waves) && c.scene() == nil {
		c.markWave(wave)
	}
}

// markWave shows where each entity of a wave appears.
func (c *Canvas) markWave(wave *document.View) {
	offset := append(wave.Get("offset").Numbers(), 0, 0)
	for _, spawn := range wave.Get("spawn").Children() {
		for i := range int(min(max(wave.Get("count").Number(), 1), mostMarks)) {
			at := c.Screen(c.fromRoom(point{X: spawn.Get("x").Number() + float64(i)*offset[0], Y: spawn.Get("y").Number() + float64(i)*offset[1]}))
			if c.UI.Diamond(at.X, at.Y, 7, ui.Orange); i == 0 {
				name := spawn.Get("type").Text()
				c.tag(point{X: at.X - c.UI.Width(widget.Small(ui.Orange), name) - 18, Y: at.Y + 8}, name, ui.Orange)
			}
		}
	}
}

func (c *Canvas) setKey(name string, lane *timeline.Lane, k engine.Key, before ...session.Edit) {
	k.At = lane.Key(float64(c.Deck.Shown))
	c.Make(name, append(before, session.BoxOf(lane.Owner, k))...)
}

// grabShape starts to move or stretch the shape under the pointer, and reports whether there is one.
func (c *Canvas) grabShape() bool {
	s, corner := shown{}, -1
	if current, ok := c.current(); ok {
		s, corner = current, slices.IndexFunc(handlesOf(current.Key), c.near)
	}
	if least := math.Inf(1); corner < 0 {
		s = shown{}
		c.shapes(func(other shown) {
			b := session.Bounds(other.Key)
			if rectOf(b).Contains(c.at.X, c.at.Y) && b.W*b.H < least && (other.Points == nil || strokes.Inside(other.Points, c.at.X-other.X, c.at.Y-other.Y)) {
				s, least = other, b.W*b.H
			}
		})
	}
	if s.lane == nil {
		return false
	}
	if c.part = s.Part; s.row >= 0 {
		c.Select(s.lane.List().Item(s.row))
	} else {
		c.Select(s.lane.Owner)
	}
	c.drag = func() {
		if !c.moved() {
			return
		}
		k, box := s.Key, session.Bounds(s.Key)
		switch handles := handlesOf(k); {
		case corner < 0:
			box.X, box.Y = box.X+c.at.X-c.from.X, box.Y+c.at.Y-c.from.Y
		case k.Points != nil:
			handles[corner] = c.at
			k.Points = numbersOf(handles, point{X: k.X, Y: k.Y})
			box = session.Bounds(k)
		default:
			box = boxOf(between(handles[(corner+2)%4], c.at))
		}
		if c.drawShape(session.Fitted(k, box), 2, ui.White); c.released {
			c.setKey("changing a box", s.lane, session.Fitted(k, box))
		}
	}
	return true
}

// nudgeShape moves the selected shape, or with the page keys grows and shrinks it.
func (c *Canvas) nudgeShape(way [3]float64, far float64) bool {
	s, ok := c.current()
	if ok {
		b := session.Bounds(s.Key)
		c.setKey("nudging a box", s.lane, session.Fitted(s.Key, tracker.Box{X: b.X + way[0]*far, Y: b.Y + way[1]*far, W: max(2, b.W+2*way[2]*far), H: max(2, b.H+2*way[2]*far)}))
	}
	return ok
}

func (c *Canvas) boxing(round bool) {
	if !c.pressed {
		return
	}
	c.drag = func() {
		k := session.Fitted(engine.Key{}, boxOf(between(c.from, c.at)))
		if round {
			k = engine.Key{X: math.Round(c.from.X), Y: math.Round(c.from.Y), R: math.Round(math.Hypot(c.at.X-c.from.X, c.at.Y-c.from.Y))}
		}
		if c.drawShape(k, 2, ui.White); c.released && c.moved() {
			c.addShape(k)
		}
	}
}

func (c *Canvas) outlining() {
	if corners := c.polygon(ui.Pink); corners != nil {
		k := engine.Key{Points: numbersOf(corners, point{})}
		c.addShape(session.Fitted(k, session.Bounds(k)))
	}
}

// addShape gives a new track the type that has a hitbox, and asks which if there are several.
func (c *Canvas) addShape(k engine.Key) {
	k.Part = c.part
	types := c.TypesWith("behaviours", "hitbox")
	add := func(typeName string) {
		lane, edits := c.TrackFor(timeline.Shapes, cmp.Or(typeName, "track")+"1")
		if edits != nil && typeName != "" {
			edits = append(edits, session.Set{Path: lane.Owner.To("type"), Value: tree.Text(typeName)})
		}
		c.setKey("drawing a box", lane, k, edits...)
	}
	if _, fresh := c.TrackFor(timeline.Shapes, "track"); fresh != nil && len(types) > 1 {
		c.Ask(widget.Popup{Title: "What is in this box?", Options: widget.Names(types...), Done: add})
	} else {
		add(append(types, "")[0])
	}
}

func (c *Canvas) partChoice() choice {
	return choice{"Part", cmp.Or(c.part, "whole"), "Which part of the target is being drawn, such as head.", func(beside widget.Rect) {
		c.Ask(widget.Popup{Title: "Part", Help: "Pick one, or type a new name.", Options: widget.Names(append([]string{"whole"}, c.Names("part")...)...), Free: true, Beside: beside, Done: func(name string) {
			if c.part = name; name == "whole" {
				c.part = ""
			}
		}})
	}}
}

// pathOf gives the first points of a lane of them, on the picture.
func (c *Canvas) pathOf(l *timeline.Lane) (points []point) {
	list := c.At(l.List())
	for row := range min(list.Len(), mostMarks) {
		v := list.Child(row)
		points = append(points, c.fromRoom(point{X: v.Get("x").Number(), Y: v.Get("y").Number()}))
	}
	return points
}

func (c *Canvas) markPath(l *timeline.Lane) {
	points := c.pathOf(l)
	c.polyline(points, false, 1.5, ui.Amber)
	for row, p := range points {
		c.handle(p, map[bool]draw.Color{false: ui.Amber, true: widget.Accent}[c.Selected(l.List().Item(row))])
	}
}

// nextKey is at the playhead if that is after a lane's last point, and otherwise some seconds after it.
func (c *Canvas) nextKey(l *timeline.Lane, seconds float64) *tree.Node {
	frame := float64(c.Deck.Frame)
	if len(l.Marks) > 0 && frame <= l.Marks[len(l.Marks)-1].From {
		frame = l.Marks[len(l.Marks)-1].From + math.Round(seconds*c.Line.Rate)
	}
	return tree.Number(l.Key(frame))
}

func (c *Canvas) pathing() {
	if c.pressed {
		lane, edits := c.TrackFor(timeline.Points, "path1")
		at := c.snapped(c.inRoom(c.at))
		c.Make("adding a point", append(edits, session.Add{Path: lane.List(), Value: tree.Map().With("at", c.nextKey(lane, 1)).With("x", tree.Number(at.X)).With("y", tree.Number(at.Y))})...)
	}
}

func (c *Canvas) movePoint(path document.Path, to point) {
	c.Change("moving a point", nil, session.Set{Path: path.To("x"), Value: tree.Number(to.X)}, session.Set{Path: path.To("y"), Value: tree.Number(to.Y)})
}

// nudgePoint moves a selected point of a path or of a rail.
func (c *Canvas) nudgePoint(way [3]float64, far float64) bool {
	v := c.At(c.Subject())
	if at, isRail := c.railPoint(); isRail {
		c.moveRailPoint(at.Add(c.stride(way, far)))
		return true
	}
	if v.Parent == nil || v.Parent.Name != "points" || v.Parent.Type != engine.TypeRows {
		return false
	}
	c.movePoint(v.Path(), point{X: v.Get("x").Number() + way[0]*far, Y: v.Get("y").Number() + way[1]*far})
	return true
}

// grabCorner starts to move a point of a path or a corner of a walk area, and reports whether there is one.
func (c *Canvas) grabCorner() bool {
	grab := func(points []point, closed bool, done func(index int, to point)) bool {
		at := slices.IndexFunc(points, c.near)
		if at >= 0 {
			c.drag = func() {
				if points[at] = c.fromRoom(c.snapped(c.inRoom(c.at))); c.moved() && c.released {
					done(at, c.inRoom(points[at]))
				}
				c.polyline(points, closed, 2, ui.White)
			}
		}
		return at >= 0
	}
	for _, l := range c.Line.Lanes {
		if l.Kind != timeline.Points || c.scene() != nil {
			continue
		}
		if points := c.pathOf(l); grab(points, false, func(row int, to point) { c.movePoint(l.List().Item(row), to) }) {
			c.Select(l.List().Item(slices.IndexFunc(points, c.near)))
			return true
		}
	}
	for _, area := range c.walkAreas() {
		if grab(pointsOf(area.Numbers(), c.fromRoom(point{})), true, func(corner int, to point) {
			numbers := area.Numbers()
			numbers[2*corner], numbers[2*corner+1] = to.X, to.Y
			c.Change("moving a corner", nil, session.Set{Path: area.Path(), Value: tree.Numbers(numbers...)})
		}) {
			c.Select(area.Parent.Parent.Path())
			return true
		}
	}
	return false
}
