package main

import "math"

// drawSky paints the gradient, stars and striped sun once for each district.
func (v *view) drawSky() {
	if sky, ok := v.skies[v.district]; ok {
		copy(v.pixels.Pix, sky.Pix)
		return
	}
	sky := newCanvas(int(v.w), int(v.h))
	sun := circle{v.w / 2, v.horizon - 92, 132}
	for y := range int(v.horizon) {
		down := (float64(y) - sun.y + sun.r) / (2 * sun.r)
		solid := 1 - stripe(float64(y), 17, max(down-0.3, 0)*15, 1)
		for x := range int(v.w) {
			away := math.Hypot(float64(x)-sun.x, float64(y)-sun.y) - sun.r
			colour := v.sky.at(float64(y)/v.horizon).mix(v.sun.at(0.9), 0.3*math.Exp(-max(away, 0)/70))
			sky.set(x, y, colour.mix(v.sun.at(down*1.15), clamp(-away)*solid*0.88))
		}
	}
	for i := range 60 {
		star := circle{noise(i, 1) * v.w, noise(i, 2) * v.horizon * 0.6, 1.4 + noise(i, 3)*1.2}
		if math.Hypot(star.x-sun.x, star.y-sun.y) > sun.r+20 {
			sky.glow(white, 0.9-star.y/v.horizon, star)
		}
	}
	v.skies[v.district] = sky.pixels
	v.drawSky()
}

// drawSkyline draws far mountains and a nearer city, which slide apart on bends.
func (v *view) drawSkyline() {
	slide := v.winding * math.Cos(v.distance/lap*turn)
	ridge := []point{{v.w + 100, v.horizon}, {-100, v.horizon}}
	for i := range int(v.w)/44 + 6 {
		x := float64(i)*44 - 100
		height := (20 + 75*noise(i, 4)) * (0.15 + ramp(60, 380, math.Abs(x-v.w/2)))
		ridge = append(ridge, point{x + slide*14, v.horizon - height})
	}
	v.fill(v.haze.mix(v.sky.at(0.7), 0.4).mix(ink, 0.2), 1, ridge...)
	for i := -30; i < 30; i++ {
		x := v.w/2 + float64(i)*17 + slide*34
		top := v.horizon - (6+58*noise(i, 5)*noise(i, 6))*(0.35+ramp(22, 2, math.Abs(float64(i))))
		v.trace(point{x, v.horizon}, point{x, top}, point{x + 15, top}, point{x + 15, v.horizon})
	}
	v.paint(v.haze.mix(ink, 0.45), 1)
}

// stripe is the share of a pixel, footprint wide, that repeating lines cover.
func stripe(at, spacing, width, footprint float64) float64 {
	covered := func(x float64) float64 {
		x += width / 2
		whole := math.Floor(x / spacing)
		return whole*width + min(x-whole*spacing, width)
	}
	return (covered(at+footprint/2) - covered(at-footprint/2)) / footprint
}

// drawGround shades the wet road and the grid beside it. The grid does not bend
// with the road, since lines that hold still cost the video almost nothing.
func (v *view) drawGround() {
	const motionBlur = 0.25
	sheen := v.sun.at(0.75)
	for y := int(v.horizon); y < int(v.h); y++ {
		below := float64(y) - v.horizon + 0.5
		depth := eyeHeight * focalLength / below
		across, along := depth/focalLength, depth/below+motionBlur
		blur, drift := across*1.5+depth/below*0.1, v.drift(min(depth, farthest*1.5))
		gridLight := 0.8 * ramp(14, 70, below) // far lines would only shimmer
		fog := math.Exp(-below / 26)
		rung := stripe(v.distance+depth, blockLength, 0.6, along) * 0.7
		dash := stripe(v.distance+depth, blockLength, 4, along)
		for x := range int(v.w) {
			offset := float64(x) - v.w/2
			side := math.Abs(offset*across - drift)
			colour := ink
			if side < roadEdge {
				shine := max(1-offset*offset/((70+below*0.7)*(70+below*0.7)), 0)
				colour = colour.mix(sheen, 0.03+shine*shine*0.5*45/(45+below))
				colour = colour.mix(white, 0.7*dash*clamp((0.09-math.Abs(side-roadEdge/3))/blur+0.5))
			} else {
				colour = colour.mix(v.grid, 0.07+gridLight*max(rung, stripe(offset*across+2, 4, 0.16, blur)))
			}
			colour = colour.mix(v.kerb, clamp((0.17-math.Abs(side-roadEdge))/blur+0.5))
			v.set(x, y, colour.mix(v.haze, fog))
		}
	}
}
