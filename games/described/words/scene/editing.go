package scene

import (
	"upright/games/described/engine"
	"upright/games/described/space/geom"
)

// This file is what an editor needs of a posed world's scene.

// Survey looks from one point at another, in place of any camera.
func (s *Scene) Survey(c *engine.Context, from, at geom.Vec, fov float64) {
	const leastFar = 1000
	s.lens, s.within = newLens(c.World, geom.Facing(from, from.Sub(at)), fov, max(s.layer.Far, leastFar)), nil
	s.gather(c)
}

// Project gives where a point is on the picture and how far ahead, and whether it is ahead at all.
func (s *Scene) Project(p geom.Vec) (x, y, depth float64, ahead bool) {
	x, y, depth = s.lens.project(p)
	return x, y, depth, depth > near
}

// RayAt gives the ray through a point of the picture.
func (s *Scene) RayAt(x, y float64) geom.Ray { return s.lens.ray(x, y) }

// Spatial reports whether an entity belongs to the scene, and not to the flat picture over it.
func (s *Scene) Spatial(e *engine.Entity) bool {
	k := s.kinds[e.Type]
	return k != nil && (k.looks != nil || e.Type.Look == nil)
}

// Strike shortens a ray to the nearest entity that is drawn on it, solid or not, and gives that or nil.
func (s *Scene) Strike(c *engine.Context, r *geom.Ray, skip func(*engine.Entity) bool) (nearest *engine.Entity) {
	for _, e := range c.Entities() {
		if k := s.kinds[e.Type]; k != nil && e.Alive() && !skip(e) {
			As(c, e, func(c *engine.Context) {
				if _, met := k.strike(c, r); met {
					nearest = e
				}
			})
		}
	}
	return nearest
}
