package scene

import (
	"upright/games/described/engine"
	"upright/games/described/words/adventure"
)

// serveAdventure lets an adventure's pointer reach into the scene, if the game has one.
func (s *Scene) serveAdventure(c *engine.Compiler) {
	if c.World.Used(engine.KindLayer, "parser") {
		adventure.Of(c).Lens = s
	}
}

// Covers implements adventure.Lens.
func (*Scene) Covers(c *engine.Context, e *engine.Entity, x, y float64) (float64, bool) {
	_, nearness, inside := c.Reach(e, x, y)
	return -nearness, inside
}

// Floor implements adventure.Lens. With no solid under the point, the ground is at y = 0.
func (s *Scene) Floor(_ *engine.Context, x, y float64) (engine.Body, bool) {
	r := s.lens.ray(x, y)
	hit := s.Cast(r, Filter{Sight: true})
	if !hit.Found() && r.Way.Y < 0 {
		hit.At = r.At(-r.From.Y / r.Way.Y)
	}
	return engine.Body{X: hit.At.X, Y: hit.At.Y, Z: hit.At.Z}, hit.Found() || r.Way.Y < 0
}
