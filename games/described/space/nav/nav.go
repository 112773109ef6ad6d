// Package nav finds where a walker can stand among triangles, on any number of floors,
// and the way from one such place to another. Recast makes the mesh, and Detour searches it.
package nav

import "upright/games/described/space/geom"

// Walker is the size of those that a mesh is for.
type Walker struct{ Radius, Height, Step float64 }

// Mesh is the floor that a walker can use.
type Mesh interface {
	// Next gives the point to walk straight to, on the way to a goal or as near to it as can be reached.
	Next(from, goal geom.Vec) geom.Vec
	// Holds reports whether a walker can stand at a point.
	Holds(geom.Vec) bool
	Close()
}

// floorless is the mesh of a world with nowhere to stand, in which every way is straight.
type floorless struct{}

func (floorless) Next(_, goal geom.Vec) geom.Vec { return goal }
func (floorless) Holds(geom.Vec) bool            { return true }
func (floorless) Close()                         {}
