package canvas

import (
	"math"
	"slices"

	"upright/games/described/engine"
	"upright/games/described/space/geom"
	"upright/games/described/words/scene"
	"upright/games/editor/desk"
	"upright/games/editor/timeline"
	"upright/games/editor/widget"
	"upright/runtime/draw"
	"upright/runtime/ui"
	"upright/runtime/view"
)

const (
	fieldOfView = 50
	// eyeHeight is how far above the ground a new point of a rail is.
	eyeHeight = 1.6
	// handleLength is in units of the screen.
	handleLength = 70
)

var (
	modes       = []string{"Move", "Turn", "Scale"}
	axes        = [3]geom.Vec{{X: 1}, {Y: 1}, {Z: 1}}
	axisColours = [3]draw.Color{ui.Red, ui.Green, {R: 80, G: 140, B: 255, A: 255}}
)

// space is the view of a 3D scene. It circles a point.
type space struct {
	target               geom.Vec
	yaw, pitch, distance float64
	// handles is the place of their mode.
	handles int
	riding  bool
	// unseenOnes is the entities of one sight that have no shape.
	unseenOnes []*desk.Placed
	unseenOf   *desk.Sight
}

func (c *Canvas) mode() string { return modes[c.handles] }

func (c *Canvas) addSpaceActions(deep func() bool) {
	c.Actions = append(c.Actions,
		desk.Action{Name: "Change the handles", Key: "X", Help: "Goes from move to turn to scale. The arrows and page keys do what the handles do.", When: deep, Do: func() {
			c.handles = (c.handles + 1) % len(modes)
			c.take(c.tools[0])
		}},
		desk.Action{Name: "Drop to the surface", Key: "D", Help: "Sets each selected entity down on what is under it.", When: func() bool { return deep() && c.Entity(c.Subject()) != nil }, Do: c.drop},
		desk.Action{Name: "Ride the rail", Key: "0", Help: "Looks from the selected rail at the playhead, by straight lines between its points.", When: func() bool { return deep() && (c.riding || c.rail() != nil) }, Do: func() { c.riding = !c.riding }},
	)
}

func (c *Canvas) back() geom.Vec {
	sinYaw, cosYaw := engine.SinCos(c.yaw)
	sin, cos := engine.SinCos(c.pitch)
	return geom.V(sinYaw*cos, sin, cosYaw*cos)
}

func (c *Canvas) survey(s *scene.Scene) {
	if c.distance == 0 {
		c.frameSelection()
	}
	from, at := c.target.Along(c.back(), c.distance), c.target
	if lane := c.rail(); c.riding && lane != nil && len(lane.Marks) > 0 {
		from, at = c.along(lane)
	}
	s.Survey(c.context(), from, at, fieldOfView)
}

func (c *Canvas) frameSelection() {
	c.target, c.yaw, c.pitch, c.distance, c.riding = geom.V(0, 0, -4), 0, 32, 22, false
	if p := c.Entity(c.Subject()); p != nil && !c.flat(p) {
		box := c.scene().BoxOf(c.context(), p.Entity)
		c.target, c.distance = box.Middle(), max(7, box.Size().Len()*1.3)
	} else if at, isRail := c.railPoint(); isRail {
		c.target, c.distance = at, 12
	}
}

func (c *Canvas) orbit(dx, dy float64, slide bool) {
	if c.riding = false; !slide {
		c.yaw, c.pitch = c.yaw-dx/2, min(max(c.pitch+dy/2, -85), 85)
		return
	}
	back := c.back().Flat().Norm()
	c.target = c.target.Along(geom.Up.Cross(back), -dx*c.distance/500).Along(back, -dy*c.distance/500)
}

// project gives where a point of the scene is on the game's picture.
func project(s *scene.Scene, p geom.Vec) (point, bool) {
	x, y, _, ahead := s.Project(p)
	return point{X: x, Y: y}, ahead
}

// Project gives where a point of the scene is on the screen, and whether it is there at all.
func (c *Canvas) Project(p geom.Vec) (draw.Point, bool) {
	if c.scene() == nil {
		return point{}, false
	}
	at, ahead := project(c.scene(), p)
	return c.Screen(at), ahead
}

func (c *Canvas) nearInSpace(s *scene.Scene, p geom.Vec) bool {
	at, ahead := project(s, p)
	return ahead && c.near(at)
}

// segment draws what is ahead of a line, and within the picture.
func (c *Canvas) segment(s *scene.Scene, a, b geom.Vec, width float64, colour draw.Color) {
	const nearest = 0.3
	_, _, depthA, _ := s.Project(a)
	_, _, depthB, _ := s.Project(b)
	switch {
	case depthA < nearest && depthB < nearest:
		return
	case depthA < nearest:
		a = a.Mix(b, (nearest-depthA)/(depthB-depthA))
	case depthB < nearest:
		b = b.Mix(a, (nearest-depthB)/(depthA-depthB))
	}
	from, _ := project(s, a)
	to, _ := project(s, b)
	first, last := 0.0, 1.0
	for _, side := range [][3]float64{{from.X, to.X - from.X, c.Width}, {from.Y, to.Y - from.Y, c.Height}} {
		in, out := -side[0]/side[1], (side[2]-side[0])/side[1]
		first, last = max(first, min(in, out)), min(last, max(in, out))
	}
	if at := func(k float64) point {
		return c.Screen(point{X: engine.Mix(from.X, to.X, k), Y: engine.Mix(from.Y, to.Y, k)})
	}; first < last {
		c.UI.Line(at(first), at(last), width, colour)
	}
}

// onPlane gives where the pointer meets a level plane, or a point far toward the horizon.
func (c *Canvas) onPlane(s *scene.Scene, height float64) geom.Vec {
	const farthest = 200
	ray := s.RayAt(c.at.X, c.at.Y)
	far := (height - ray.From.Y) / ray.Way.Y
	if !(far > 0 && far < farthest) {
		far = farthest
	}
	at := ray.At(far)
	at.Y = height
	return at
}

// ground gives the surface under the pointer, or else the plane at 0.
func (c *Canvas) ground(s *scene.Scene) geom.Vec {
	ray := s.RayAt(c.at.X, c.at.Y)
	if s.Strike(c.context(), &ray, func(*engine.Entity) bool { return false }) != nil {
		return ray.At(ray.Far)
	}
	return c.onPlane(s, 0)
}

func (c *Canvas) snappedInSpace(p geom.Vec) geom.Vec {
	return geom.V(c.stepped(p.X, 0.5, 0.01), math.Round(p.Y*100)/100, c.stepped(p.Z, 0.5, 0.01))
}

// unseen reports whether an entity has no shape to click, as a camera or a light has not.
func (c *Canvas) unseen(s *scene.Scene, p *desk.Placed) bool {
	return p.Type.Look == nil || s.BoxOf(c.context(), p.Entity).Size() == geom.Vec{}
}

func (c *Canvas) markSpace(s *scene.Scene) {
	if !c.riding {
		const reach, step = 20, 2
		x, z := math.Round(c.target.X/step)*step, math.Round(c.target.Z/step)*step
		for i := -float64(reach); i <= reach; i += step {
			c.segment(s, geom.V(x+i, 0, z-reach), geom.V(x+i, 0, z+reach), 1, draw.Fade(ui.White, map[bool]float64{false: 0.08, true: 0.3}[x+i == 0]))
			c.segment(s, geom.V(x-reach, 0, z+i), geom.V(x+reach, 0, z+i), 1, draw.Fade(ui.White, map[bool]float64{false: 0.08, true: 0.3}[z+i == 0]))
		}
	}
	if c.unseenOf != c.Sight {
		c.unseenOf, c.unseenOnes = c.Sight, nil
		for i := range c.Placed {
			if p := &c.Placed[i]; !c.flat(p) && c.unseen(s, p) && len(c.unseenOnes) < mostMarks {
				c.unseenOnes = append(c.unseenOnes, p)
			}
		}
	}
	for _, p := range c.unseenOnes {
		if at, ahead := project(s, scene.At(p.Entity)); ahead && c.World.Inside(at.X, at.Y) {
			at = c.Screen(at)
			c.UI.Diamond(at.X, at.Y, 6, ui.Mist)
			c.tag(point{X: at.X + 9, Y: at.Y + 8}, p.Type.Name, ui.Mist)
		}
	}
	for _, p := range c.selected()[:min(len(c.selected()), mostMarks/8)] {
		box := s.BoxOf(c.context(), p.Entity)
		corner := func(i int) geom.Vec {
			return box.Min.Add(box.Size().Times(geom.V(float64(i&1), float64(i>>1&1), float64(i>>2))))
		}
		for i := 0; i < 8 && !c.flat(p); i++ {
			for _, bit := range [...]int{1, 2, 4} {
				if i&bit == 0 {
					c.segment(s, corner(i), corner(i|bit), 1.2, widget.Accent)
				}
			}
		}
	}
	for _, l := range c.Line.Lanes {
		if l.Kind == timeline.Rail && !c.riding {
			c.markRail(s, l)
		}
	}
}

func (c *Canvas) slideInSpace(s *scene.Scene, lead *desk.Placed) {
	all, moved, height := c.selected(), false, c.ground(s).Y
	start := c.onPlane(s, height)
	c.drag = func() {
		if moved = moved || c.moved(); moved {
			home := geom.V(lead.Home.X, lead.Home.Y, lead.Home.Z)
			c.shift(all, c.snappedInSpace(home.Add(c.onPlane(s, height).Sub(start))).Sub(home).Flat())
		}
		if c.released {
			c.land("moving")
		}
	}
}

func (c *Canvas) shift(all []*desk.Placed, by geom.Vec) {
	for _, p := range all {
		if !c.flat(p) {
			scene.Put(p.Entity, geom.V(p.Home.X, p.Home.Y, p.Home.Z).Add(by))
		}
	}
}

func (c *Canvas) turn(p *desk.Placed, axis int, degrees float64) {
	to := [3]*float64{&p.RX, &p.RY, &p.Rotation}[axis]
	*to = c.stepped(math.Remainder([3]float64{p.Home.RX + degrees, p.Home.RY + degrees, p.Home.Rotation - degrees}[axis], 360), 15, 1)
}

// gizmo draws and works the handles of what is selected, and reports whether one was grabbed.
func (c *Canvas) gizmo(s *scene.Scene) bool {
	pivot, isRail := c.railPoint()
	all, mode := c.selected(), "Move"
	if !isRail && (all == nil || c.flat(all[0])) {
		return false
	} else if !isRail {
		pivot, mode = scene.At(all[0].Entity), c.mode()
	}
	_, _, depth, ahead := s.Project(pivot)
	if !ahead {
		return false
	}
	sin, cos := engine.SinCos(fieldOfView / 2)
	length := handleLength * 2 * depth * sin / cos / c.picture.H
	middle, _ := project(s, pivot)
	for axis, way := range axes {
		tip, _ := project(s, pivot.Along(way, length))
		if !c.drawHandle(s, mode, axis, pivot, length) || !c.pressed || c.drag != nil {
			continue
		}
		dx, dy := tip.X-middle.X, tip.Y-middle.Y
		c.drag = func() {
			// pulled is how many lengths of the handle the pointer has gone along it.
			pulled := ((c.at.X-c.from.X)*dx + (c.at.Y-c.from.Y)*dy) / max(dx*dx+dy*dy, 1)
			by := way.Scale(c.stepped(pivot.Dot(way)+pulled*length, 0.5, 0.01) - pivot.Dot(way))
			swing := (math.Atan2(c.from.Y-middle.Y, c.from.X-middle.X) - math.Atan2(c.at.Y-middle.Y, c.at.X-middle.X)) * 180 / math.Pi
			for _, p := range all {
				switch mode {
				case "Turn":
					c.turn(p, axis, swing*math.Copysign(1, way.Dot(c.back())))
				case "Scale":
					p.Scale = c.scaled(p.Home.Scale * (1 + pulled))
				}
			}
			if mode == "Move" {
				c.shift(all, by)
				c.drawHandle(s, mode, axis, pivot.Add(by), length)
			}
			if c.released && isRail {
				c.moveRailPoint(pivot.Add(by))
			} else if c.released {
				c.land(map[string]string{"Move": "moving", "Turn": "turning", "Scale": "scaling"}[mode])
			}
		}
	}
	return c.drag != nil
}

// drawHandle reports whether the pointer is on it.
func (c *Canvas) drawHandle(s *scene.Scene, mode string, axis int, pivot geom.Vec, length float64) (under bool) {
	const steps = 48
	var line []point
	for i := range steps + 1 {
		p := pivot.Along(axes[axis], length*(0.15+0.85*float64(i)/steps))
		if sin, cos := engine.SinCos(360 * float64(i) / steps); mode == "Turn" {
			p = pivot.Along(axes[(axis+1)%3], length*cos).Along(axes[(axis+2)%3], length*sin)
		}
		at, _ := project(s, p)
		line = append(line, at)
	}
	colour := axisColours[axis]
	if under = slices.ContainsFunc(line, c.near); under {
		colour = ui.White
	}
	if mode != "Turn" {
		line = []point{line[0], line[steps]}
	}
	c.polyline(line, false, 2.5, colour)
	tip := c.Screen(line[len(line)-1])
	switch mode {
	case "Move":
		c.UI.Diamond(tip.X, tip.Y, 7, colour)
	case "Scale":
		c.UI.Fill(view.Around(tip.X, tip.Y, 5), colour)
	default:
		tip = c.Screen(line[steps/8])
	}
	c.UI.Spots = append(c.UI.Spots, widget.Spot{Label: "xyz"[axis:axis+1] + " handle", Rect: view.Around(tip.X, tip.Y, 4)})
	return under
}

// stride is how far an arrow or a page key moves something.
func (c *Canvas) stride(way [3]float64, far float64) geom.Vec {
	return geom.V(way[0], way[2], way[1]).Scale(far * c.step(0.5, 0.1))
}

func (c *Canvas) nudgeInSpace(p *desk.Placed, way [3]float64, far float64) {
	switch c.mode() {
	case "Move":
		c.shift([]*desk.Placed{p}, c.stride(way, far))
	case "Scale":
		p.Scale = c.scaled(p.Home.Scale + (way[0]-way[1]+way[2])*far*c.step(0.25, 0.05))
	default:
		for axis, by := range [3]float64{way[1], way[0], way[2]} {
			if by != 0 {
				c.turn(p, axis, by*far*c.step(15, 1))
			}
		}
	}
}

func (c *Canvas) drop() {
	const farthest = 10_000
	s, all := c.scene(), c.selected()
	falling := map[*engine.Entity]bool{}
	for _, p := range all {
		falling[p.Entity] = true
	}
	for _, p := range all {
		box, floor := s.BoxOf(c.context(), p.Entity), 0.0
		ray := geom.Ray{From: geom.V(box.Middle().X, box.Max.Y, box.Middle().Z), Way: geom.Up.Scale(-1), Far: farthest}
		if s.Strike(c.context(), &ray, func(e *engine.Entity) bool { return falling[e] }) != nil {
			floor = ray.At(ray.Far).Y
		}
		if !c.flat(p) {
			p.Y += floor - box.Min.Y
		}
	}
	c.land("dropping")
}
