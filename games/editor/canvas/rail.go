package canvas

import (
	"upright/games/described/space/geom"
	"upright/games/described/words/scene"
	"upright/games/editor/document"
	"upright/games/editor/session"
	"upright/games/editor/timeline"
	"upright/games/editor/tree"
	"upright/games/editor/widget"
	"upright/runtime/draw"
	"upright/runtime/ui"
)

// rail gives the selected track's, or nil.
func (c *Canvas) rail() *timeline.Lane { return c.Line.Lane(c.Owner(), timeline.Rail) }

func vectorOf(v *document.View) geom.Vec {
	n := append(v.Numbers(), 0, 0, 0)
	return geom.V(n[0], n[1], n[2])
}

// railPoint gives the place of the selected one, if one is.
func (c *Canvas) railPoint() (geom.Vec, bool) {
	v := c.At(c.Subject())
	return vectorOf(v.Get("place")), v.Parent != nil && v.Parent.Name == "rail" && v.Parent.Word
}

func (c *Canvas) moveRailPoint(to geom.Vec) {
	c.Change("moving a point", nil, session.Set{Path: c.Subject().To("place"), Value: tree.Numbers(to.X, to.Y, to.Z)})
}

// along gives a rail's place at the playhead, and what it looks at.
func (c *Canvas) along(l *timeline.Lane) (from, at geom.Vec) {
	frame, list := float64(c.Deck.Frame), c.At(l.List())
	next := min(max(l.After(frame), 1), len(l.Marks)-1)
	a, b := l.Marks[max(0, next-1)], l.Marks[next]
	fraction := min(max((frame-a.From)/max(b.From-a.From, 1e-6), 0), 1)
	places := [2]geom.Vec{vectorOf(list.Child(a.Row).Get("place")), vectorOf(list.Child(b.Row).Get("place"))}
	var looks [2]geom.Vec
	for i, m := range [2]timeline.Mark{a, b} {
		if looks[i] = places[i].Add(places[1].Sub(places[0])).Add(geom.V(0, 0, -1e-3)); list.Child(m.Row).Get("look").Exists() {
			looks[i] = vectorOf(list.Child(m.Row).Get("look"))
		}
	}
	return places[0].Mix(places[1], fraction), looks[0].Mix(looks[1], fraction)
}

func (c *Canvas) markRail(s *scene.Scene, l *timeline.Lane) {
	list := c.At(l.List())
	var before geom.Vec
	for row := range min(list.Len(), mostMarks) {
		v := list.Child(row)
		place, colour := vectorOf(v.Get("place")), ui.Amber
		if row > 0 {
			c.segment(s, before, place, 2, colour)
		}
		if before = place; c.Selected(l.List().Item(row)) {
			colour = widget.Accent
		}
		c.segment(s, place, place.Flat(), 1, draw.Fade(colour, 0.5))
		if at, ahead := project(s, place); ahead && c.World.Inside(at.X, at.Y) {
			if c.handle(at, colour); v.Get("stop").Exists() {
				c.tag(point{X: c.Screen(at).X + 8, Y: c.Screen(at).Y}, "stop "+v.Get("stop").Text(), colour)
			}
		}
	}
	if l == c.rail() && len(l.Marks) > 0 {
		from, _ := c.along(l)
		if at, ahead := project(s, from); ahead && c.World.Inside(at.X, at.Y) {
			c.UI.Ring(c.Screen(at).X, c.Screen(at).Y, 8, ui.Pink)
		}
	}
}

func (c *Canvas) grabRailPoint(s *scene.Scene) bool {
	for _, l := range c.Line.Lanes {
		for _, m := range l.Marks {
			if l.Kind == timeline.Rail && c.nearInSpace(s, vectorOf(c.At(l.List()).Child(m.Row).Get("place"))) {
				c.Select(l.List().Item(m.Row))
				return true
			}
		}
	}
	return false
}

func (c *Canvas) railing() {
	if c.pressed {
		lane, edits := c.TrackFor(timeline.Rail, "rail1")
		at := c.snappedInSpace(c.ground(c.scene()))
		c.Make("adding a point", append(edits, session.Add{Path: lane.List(), Value: tree.Map().With("place", tree.Numbers(at.X, at.Y+eyeHeight, at.Z)).With("at", c.nextKey(lane, 3))})...)
	}
}
