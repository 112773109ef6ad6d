package nav

// Naming libstdc++'s file has a cross build link the board's own, and not its compiler's older one.

/*
#cgo LDFLAGS: -lRecast -lDetour -l:libstdc++.so.6
#include "recast.h"
*/
import "C"

import (
	"errors"
	"fmt"
	"math"

	"upright/games/described/engine"
	"upright/games/described/space/geom"
)

const (
	// mostColumns bounds the work, so that a wider world gets coarser voxels.
	mostColumns = 250_000
	// widest is well within what the libraries' numbers can tell apart.
	widest = 100_000
	// tileWidth keeps any such world within the tiles that recast.cpp allows.
	tileWidth = 48
	// mostLayers is within the 13 bits that Recast keeps a height in.
	mostLayers = 8000
	// flattest is the cosine of the steepest floor, and steepest is its tangent.
	flattest, steepest = 0.64, 1.2
	// walkable is RC_WALKABLE_AREA.
	walkable = 63
)

// recast keeps its points relative to a corner of the world, since the libraries have only 32-bit numbers.
type recast struct {
	plan *C.floorplan
	box  geom.Box
	// slack is how far from the mesh a point may be and still stand on it.
	slack C.point
}

func narrow(v geom.Vec) C.point { return C.point{C.float(v.X), C.float(v.Y), C.float(v.Z)} }

// Build makes the mesh of a world. It gives one that can be used even with an error.
func Build(world []geom.Triangle, w Walker) (Mesh, error) {
	if len(world) == 0 {
		return floorless{}, nil
	}
	m := &recast{box: geom.Around(world[0][0], geom.Vec{})}
	for i := range world {
		m.box = m.box.With(world[i][0]).With(world[i][1]).With(world[i][2])
	}
	if !(m.box.Size().Len() <= widest) {
		return floorless{}, fmt.Errorf("the room's solids lie more than the limit of %d apart, for walkers to find a way among them", widest)
	}
	margin := geom.V(w.Radius, w.Height, w.Radius)
	m.box.Min, m.box.Max = m.box.Min.Sub(margin), m.box.Max.Add(margin)
	v := voxelsFor(m.box.Size(), w)
	m.plan, m.slack = C.plan_new(v), C.point{near, C.float(max(v.step+1, v.height/2)) * v.rise, near}
	polygons, err := m.addTiles(geom.NewTree(world), v)
	if polygons == 0 {
		m.Close()
		return floorless{}, err
	}
	return m, nil
}

// addTiles meshes the world piece by piece, since Recast's time grows far faster than the piece.
func (m *recast) addTiles(world *geom.Tree, v C.voxels) (polygons int, err error) {
	width, border, size := float64(C.float(v.tile)*v.side), float64(C.float(v.border+1)*v.side), m.box.Size()
	columns := engine.Int(size.X/width) + 1
	var corners []C.point
	var level []C.uchar
	for i := range columns * (engine.Int(size.Z/width) + 1) {
		low := m.box.Min.Add(geom.V(float64(i%columns), 0, float64(i/columns)).Scale(width))
		tile := geom.Box{Min: low.Sub(geom.V(border, 0, border)), Max: low.Add(geom.V(width+border, size.Y, width+border))}
		corners, level = corners[:0], level[:0]
		world.Search(tile.Meets, func(t *geom.Triangle) {
			corners = append(corners, m.within(t[0]), m.within(t[1]), m.within(t[2]))
			level = append(level, walkable*C.uchar(engine.Bool(math.Abs(t.Normal().Y) >= flattest).Number))
		})
		if len(level) == 0 {
			continue
		}
		made := C.plan_add(m.plan, C.int(i%columns), C.int(i/columns), &corners[0].x, &level[0], C.int(len(level)))
		if made < 0 {
			return 0, errors.New("the room's solids are too intricate for walkers to find a way among")
		}
		polygons += int(made)
	}
	return polygons, nil
}

func voxelsFor(size geom.Vec, w Walker) C.voxels {
	side := max(w.Radius/3, math.Sqrt(size.X*size.Z/mostColumns), max(size.X, size.Z)/mostColumns*32)
	// Recast takes for a ledge any slope that rises by more than a step over two voxels.
	step := max(w.Step, side*2*steepest)
	rise := max(step/8, size.Y/mostLayers, w.Height/250)
	count := func(length, voxel float64) C.int { return C.int(engine.Int(math.Ceil(length/voxel - 1e-6))) }
	return C.voxels{
		size: narrow(size), side: C.float(side), rise: C.float(rise),
		height: max(3, count(w.Height, rise)), step: count(step, rise), radius: count(w.Radius, side),
		tile: tileWidth, border: count(w.Radius, side) + 3,
	}
}

func (m *recast) within(p geom.Vec) C.point {
	p, size := p.Sub(m.box.Min), m.box.Size()
	return narrow(geom.V(min(max(p.X, 0), size.X), min(max(p.Y, 0), size.Y), min(max(p.Z, 0), size.Z)))
}

func (m *recast) place(p C.point) geom.Vec {
	return m.box.Min.Add(geom.V(float64(p.x), float64(p.y), float64(p.z)))
}

// near is the distance at which two points of the floor are one.
const near = 0.02

func (m *recast) Next(from, goal geom.Vec) geom.Vec {
	corner := C.plan_corner(m.plan, m.within(from), m.within(goal), near)
	if at := m.place(corner.at); corner.found != 0 || !m.same(at, goal) {
		return at
	}
	return goal
}

func (m *recast) same(floor, p geom.Vec) bool {
	return floor.Sub(p).Flat().Len() <= near && math.Abs(floor.Y-p.Y) <= float64(m.slack.y)
}

func (m *recast) Holds(p geom.Vec) bool {
	floor := C.plan_nearest(m.plan, m.within(p), m.slack)
	return floor.found != 0 && m.same(m.place(floor.at), p)
}

func (m *recast) Close() { C.plan_free(m.plan) }
