package main

// The description assumes this many frames.
const (
	fireCell   = 192
	fireFrames = 8
)

// neonPictures draws every picture that the game lays over the video, and its box art, by file name.
func neonPictures() (all map[string]*canvas, err error) {
	all = map[string]*canvas{
		"blast.png":  strip(func(c *canvas, at circle, t float64) { c.drawBlast(at, t, 1) }),
		"wreck.png":  strip((*canvas).drawWreck),
		"bolt.png":   strip(drawBolt),
		"lock.png":   strip(drawLock),
		"round.png":  round(white),
		"shield.png": shield(),
	}
	all["cover.png"], err = neonCover()
	return all, err
}

// strip lays the frames of an animation side by side; t runs from 0 towards 1.
func strip(draw func(c *canvas, at circle, t float64)) *canvas {
	c := newCanvas(fireCell*fireFrames, fireCell)
	for i := range fireFrames {
		draw(c, circle{(float64(i) + 0.5) * fireCell, fireCell / 2, fireCell/2 - 1}, float64(i)/fireFrames)
	}
	return c
}

// drawBolt is a drone's shot bursting on the windscreen.
func drawBolt(c *canvas, at circle, t float64) {
	for layer, colour := range []rgb{red, orange, white} {
		var star []point
		for i := range 24 {
			reach := 0.3 * (1 - t)
			if i%2 == 0 {
				reach = 0.6 + 0.4*noise(i)
			}
			star = append(star, at.scaled(reach*(1-0.3*float64(layer))).rim(float64(i)/24))
		}
		c.fill(colour, 1-t*0.6, star...)
	}
}

// drawLock is the bracket that reddens and closes on a target about to fire.
func drawLock(c *canvas, at circle, t float64) {
	colour := gradient{lime, yellow, red, red}.at(t)
	for i := range 4 {
		middle, half := float64(i)/4+t/4+0.125, 0.04+0.07*t
		c.arc(ink, 1, 10, at.scaled(0.92), middle-half-0.004, middle+half+0.004)
		c.arc(colour, 1, 6, at.scaled(0.92), middle-half, middle+half)
	}
}

// shield is one life.
func shield() *canvas {
	c, at := newCanvas(40, 40), circle{20, 20, 19}
	c.fill(ink, 1, at.polygon(6, 0.25)...)
	c.fill(white, 1, at.scaled(0.82).polygon(6, 0.25)...)
	c.fill(ink, 0.55, at.scaled(0.5).polygon(6, 0.25)...)
	return c
}

// round is one shot in the magazine.
func round(colour rgb) *canvas {
	c := newCanvas(24, 40)
	c.fill(ink, 1, point{0, 40}, point{6, 9}, point{17, 0}, point{24, 9}, point{18, 40})
	c.fill(colour, 1, point{3, 37}, point{8, 11}, point{16, 4}, point{21, 10}, point{16, 37})
	c.fill(colour.mix(white, 0.5), 1, point{5, 28}, point{8, 11}, point{16, 4}, point{11, 28})
	return c
}

// neonCover draws the portrait box art.
func neonCover() (*canvas, error) {
	s, err := newStudio(600, 800, 560)
	if err != nil {
		return nil, err
	}
	s.drawRoad(downtown, lap+3, 0)
	s.drawMesh(halo(0.9).turned(attitude{0.2, -0.2, -0.5}), circle{100, 395, 62})
	s.drawMesh(razor(0.3).turned(attitude{0, -0.2, 0.5}), circle{520, 410, 58})
	hero, pose := circle{370, 590, 175}, attitude{0.25, -0.2, 0.4}
	s.drawMesh(hornet(0).turned(pose), hero)
	s.glow(red, 0.8, hero.locate(pose.apply(vec{z: -0.6}), 0.5))
	s.drawBlast(circle{115, 620, 125}, 0.3, 4)
	s.bloom()
	s.title("NEON", 190, chrome, 108)
	s.title("RUN", 190, chrome, 256)
	s.title("2 PLAYER LIGHT GUN ACTION", 30, frost, 760)
	return s.canvas, nil
}
