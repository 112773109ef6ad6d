package main

import (
	"image"
	"math"
)

const (
	blockLength = 12.0 // of road, for each piece of scenery
	lapBlocks   = 16   // the scenery repeats after these, which lets a clip loop
	lap         = blockLength * lapBlocks
	nearest     = 2.0
	farthest    = 170.0
	eyeHeight   = 4.0
	focalLength = 520.0
	roadEdge    = 7.0 // from the middle of the road
)

// view draws the world as seen from a place on the road.
type view struct {
	*canvas
	*district
	horizon  float64
	distance float64 // along the road
	winding  float64 // how much the road curves; 0 is straight
	skies    map[*district]*image.RGBA
}

func newView(w, h int, horizon float64) *view {
	return &view{canvas: newCanvas(w, h), horizon: horizon, skies: map[*district]*image.RGBA{}}
}

// drawRoad fills the picture with a district.
func (v *view) drawRoad(d *district, distance, winding float64) {
	v.district, v.distance, v.winding = d, distance, winding
	v.drawSky()
	v.drawSkyline()
	v.drawGround()
	for block := int((distance + farthest) / blockLength); block >= int(distance/blockLength); block-- {
		d.roadside(v, block)
	}
}

// drift is how far the road's middle lies to the right at some depth.
func (v *view) drift(depth float64) float64 {
	return v.winding * math.Sin(v.distance/lap*turn) * math.Pow(max(depth-16, 0), 2) * 0.0012
}

func (v *view) project(p vec) point {
	depth := max(p.z-v.distance, nearest)
	scale := focalLength / depth
	return point{v.w/2 + (p.x+v.drift(depth))*scale, v.horizon - (p.y-eyeHeight)*scale}
}

func (v *view) projectAll(corners []vec) []point {
	points := make([]point, len(corners))
	for i, corner := range corners {
		points[i] = v.project(corner)
	}
	return points
}

func (v *view) fogged(colour rgb, z float64) rgb {
	return colour.mix(v.haze, clamp((z-v.distance-10)/farthest))
}

// risen lifts far scenery out of the ground, so that it never pops into view.
func (v *view) risen(z float64) float64 {
	return ramp(farthest, farthest*0.6, z-v.distance)
}

func (v *view) wall(colour rgb, corners ...vec) {
	v.fill(v.fogged(colour, corners[0].z), 1, v.projectAll(corners)...)
}

func (v *view) tube(colour rgb, width float64, corners ...vec) {
	z := corners[0].z
	pixels := min(width*focalLength/max(z-v.distance, nearest), width*50)
	v.line(v.fogged(colour, z), v.risen(z), pixels, v.projectAll(corners)...)
}
