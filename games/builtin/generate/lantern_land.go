package main

import (
	"image"
	"math"
)

const groundY = 430

// land is one backdrop of cut paper: a sky, and layers that darken toward the viewer.
type land struct {
	sky        gradient
	orb        circle
	orbColour  rgb
	far, shade rgb
	// plant draws one piece of scenery that stands on a point, at a scale.
	plant   func(c *canvas, colour rgb, at point, k float64, seed int)
	spacing float64
	// drops is how hard it rains, and motes the colour of what drifts in the air.
	drops int
	motes rgb
}

var (
	bambooRoad = &land{gradient{hex(0x4a1c4e), hex(0xc2413f), hex(0xf58a42), hex(0xffd98a)}, circle{660, 235, 105}, hex(0xfff0c0), hex(0xe0734a), hex(0x1c0a1e), drawBamboo, 130, 0, cream}
	highRidge  = &land{gradient{hex(0x0c1a48), hex(0x24509a), hex(0x6fa4d8), hex(0xcfe6f2)}, circle{700, 150, 80}, hex(0xf4f8ff), hex(0x6f9ccf), hex(0x080e26), drawPine, 210, 0, white}
	reedMarsh  = &land{gradient{hex(0x083236), hex(0x14706a), hex(0x6cc09a), hex(0xe2f2b8)}, circle{600, 270, 90}, hex(0xf6ffd8), hex(0x58ac8c), hex(0x04181c), drawReeds, 90, 0, yellow}
	oldTemple  = &land{gradient{hex(0x25154e), hex(0x6a3488), hex(0xd0709c), hex(0xffcfb4)}, circle{690, 200, 120}, hex(0xffe8e0), hex(0xb8689c), hex(0x140a26), drawPagoda, 430, 0, hex(0xffd0e0)}
	stormPeak  = &land{gradient{hex(0x161c30), hex(0x38486a), hex(0x7c90ac), hex(0xc4d0d8)}, circle{720, 170, 70}, hex(0xc8d4e4), hex(0x72849f), hex(0x080a14), drawCrag, 260, 70, white}
	firstLight = &land{gradient{hex(0x3a4a9a), hex(0xb870a0), hex(0xffa878), hex(0xfff0b0)}, circle{700, 330, 130}, white, hex(0xe8907c), hex(0x24122c), drawPine, 300, 0, cream}
)

// theatre draws lands and what happens in them.
type theatre struct {
	*canvas
	*land
	skies map[*land]*image.RGBA
}

func newTheatre(w, h int) *theatre {
	return &theatre{canvas: newCanvas(w, h), skies: map[*land]*image.RGBA{}}
}

// floor is where the ground is. A taller picture has more sky.
func (th *theatre) floor() float64 { return th.h - (videoHeight - groundY) }

func (th *theatre) drawSky() {
	if th.skies[th.land] == nil {
		sky, orb := newCanvas(int(th.w), int(th.h)), circle{th.orb.x * th.w / videoWidth, th.orb.y + th.h - videoHeight, th.orb.r}
		for y := range int(th.h) {
			for x := range int(th.w) {
				away := math.Hypot(float64(x)-orb.x, float64(y)-orb.y) - orb.r
				sky.set(x, y, th.sky.at(float64(y)/th.floor()).mix(th.orbColour, max(0.4*math.Exp(-max(away, 0)/60), clamp(-away))))
			}
		}
		th.skies[th.land] = sky.pixels
	}
	copy(th.pixels.Pix, th.skies[th.land].Pix)
}

func ridge(x float64, seed int) float64 {
	phase := noise(seed) * 40
	return 0.55*(1-math.Abs(math.Sin(x/310+phase))) + 0.3*math.Sin(x/127+2*phase) + 0.1*math.Sin(x/47+phase)
}

// drawBackdrop draws all that lies behind the road, from a distance along it. Between, if set, goes behind the nearer hills.
func (th *theatre) drawBackdrop(l *land, distance float64, between func()) {
	th.land = l
	th.drawSky()
	for layer, speed := range [...]float64{0.03, 0.1, 0.25, 0.5} {
		if layer == 2 && between != nil {
			between()
		}
		depth, gone := float64(layer)/3, math.Round(distance*speed)
		colour := l.far.mix(l.sky.at(0.75), 0.35*(1-depth)).mix(l.shade, 0.5*depth*depth+0.08*depth)
		height := func(x float64) float64 { return th.floor() - lerp(95, 8, depth) - lerp(130, 22, depth)*ridge(x, layer) }
		outline := []point{{th.w + 16, th.h}, {-16, th.h}}
		for x := math.Floor(gone/16) * 16; x < gone+th.w+16; x += 16 {
			outline = append(outline, point{x - gone, height(x)})
		}
		th.fill(colour, 1, outline...)
		spacing := l.spacing * (0.6 + depth)
		for i := int(gone/spacing) - 2; layer >= 2 && float64(i-2)*spacing < gone+th.w; i++ {
			x := (float64(i) + 0.7*noise(i, layer)) * spacing
			l.plant(th.canvas, colour, point{x - gone, height(x) + 8}, (0.35+0.55*depth)*(0.8+0.4*noise(i, layer, 1)), i*7+layer)
		}
	}
}

// span is a stretch of the road, in its own distance.
type span struct{ from, to float64 }

// drawRoad draws the ground, but for its pits.
func (th *theatre) drawRoad(distance float64, pits []span) {
	y, left := th.floor(), -40.0
	for _, pit := range append(pits, span{distance + th.w + 40, math.Inf(1)}) {
		if right := min(pit.from-distance, th.w+40); right > left {
			th.fill(th.shade, 1, point{left, y}, point{right, y}, point{right - 16, y + 34}, point{right - 8, y + 60}, point{right - 30, th.h}, point{left + 26, th.h}, point{left + 12, y + 44})
			for i := int((left+distance)/22) + 1; float64(i)*22 < right+distance-14; i++ {
				x, tall := float64(i)*22-distance, 22*noise(i, 1)*noise(i/4, 2)
				th.trace(point{x, y + 1}, point{x + 10*noise(i, 3) - 2, y - tall}, point{x + 7, y + 1})
			}
			th.paint(th.shade, 1)
		}
		left = max(left, pit.to-distance)
	}
}

func (th *theatre) drawAir(distance, t float64) {
	for i := range 16 {
		x := th.w * fraction(noise(i, 1)-(distance*(0.4+noise(i, 2)*0.6)+t)/th.w)
		y := th.floor()*noise(i, 3) + 14*math.Sin(t/barFrames*turn/2+float64(i))
		th.disc(th.motes, 0.75, circle{x, y, 1.4 + 1.6*noise(i, 4)})
	}
	for i := range th.drops {
		at := point{th.w * fraction(noise(i, 5)-t/40), th.h * fraction(noise(i, 6)+t/14)}
		th.line(white, 0.22, 1.4, at, point{at.x - 20, at.y + 30})
	}
}

func drawBamboo(c *canvas, colour rgb, at point, k float64, seed int) {
	lean := turn/2 + (noise(seed)-0.5)*0.22
	for joint := range 9 {
		next := at.reach(lean, 72*k)
		c.line(colour, 1, 13*k, at, at.reach(lean, 69*k))
		if at = next; joint >= 2 && noise(seed, joint) < 0.6 {
			side := bothSides[joint%2]
			for leaf := range 3 {
				angle := side * (0.9 + 0.42*float64(leaf))
				c.trace(at, at.reach(angle-0.16, 34*k), at.reach(angle, 78*k), at.reach(angle+0.16, 34*k))
			}
			c.paint(colour, 1)
		}
	}
}

func drawPine(c *canvas, colour rgb, at point, k float64, seed int) {
	for tier := range 4 {
		next := at.reach(turn/2+(noise(seed, tier)-0.5)*0.8, 66*k)
		c.limb(colour, at, next, (11-2*float64(tier))*k, (9-2*float64(tier))*k)
		at = next
		pad, wide := at.reach(bothSides[tier%2]*1.7, float64(3-tier)*20*k), (74-9*float64(tier))*k
		c.line(colour, 1, 4*k, at, pad)
		c.fill(colour, 1, point{pad.x - wide, pad.y}, point{pad.x - wide/2, pad.y - 19*k}, point{pad.x, pad.y - 27*k}, point{pad.x + wide/2, pad.y - 17*k}, point{pad.x + wide, pad.y})
	}
}

func drawReeds(c *canvas, colour rgb, at point, k float64, seed int) {
	for i := range 5 {
		lean := turn/2 + (float64(i)-2)*0.13 + 0.1*noise(seed, i)
		tip := at.reach(lean, (120+150*noise(seed, i, 1))*k)
		c.fill(colour, 1, point{at.x - 4*k, at.y}, tip, point{at.x + 5*k, at.y})
		if i%2 == 0 {
			c.limb(colour, tip.reach(lean, -52*k), tip.reach(lean, -22*k), 6*k, 5*k)
		}
	}
}

// roof draws eaves that curl up, centred on a point.
func (c *canvas) roof(colour rgb, at point, wide, tall float64) {
	c.fill(colour, 1, point{at.x - wide, at.y - tall*0.45}, point{at.x - wide*0.8, at.y}, point{at.x + wide*0.8, at.y}, point{at.x + wide, at.y - tall*0.45},
		point{at.x + wide*0.6, at.y - tall*0.42}, point{at.x + wide*0.25, at.y - tall}, point{at.x - wide*0.25, at.y - tall}, point{at.x - wide*0.6, at.y - tall*0.42})
}

func drawPagoda(c *canvas, colour rgb, at point, k float64, seed int) {
	at.y += 14
	for storey := range 3 + int(noise(seed)*3) {
		wide, top := (104-13*float64(storey))*k, point{at.x, at.y - 64*k}
		c.line(colour, 1, wide*0.95, at, top)
		c.line(colour.mix(ember, 0.55), 1, 12*k, point{at.x, top.y + 26*k}, point{at.x, top.y + 8*k})
		c.roof(colour, top, wide, 30*k)
		at = top
	}
	c.line(colour, 1, 4*k, at, point{at.x, at.y - 80*k})
}

func drawCrag(c *canvas, colour rgb, at point, k float64, seed int) {
	tall := (130 + 170*noise(seed)) * k
	c.fill(colour, 1, point{at.x - 70*k, at.y + 20}, point{at.x - 38*k, at.y - tall*0.5}, point{at.x - 20*k, at.y - tall*0.45},
		point{at.x + 4*k, at.y - tall}, point{at.x + 30*k, at.y - tall*0.62}, point{at.x + 44*k, at.y - tall*0.66}, point{at.x + 76*k, at.y + 20})
}

// drawSerpent winds the storm's dragon across the sky, facing the runner.
func (th *theatre) drawSerpent(t float64) {
	colour := th.far.mix(th.shade, 0.62)
	spine := func(i float64) point {
		return point{500 + 60*math.Sin(t/50) + i*15 + 30*math.Sin(i*0.2-t/17), 165 + (26+i*2)*math.Sin(i*0.27-t/13)}
	}
	for i := 40.0; i > 0; i-- {
		a, b, girth := spine(i), spine(i-1), 27-i*0.4
		th.limb(colour, a, b, girth, girth)
		th.fill(colour, 1, a, a.reach(math.Atan2(b.x-a.x, b.y-a.y)-turn/4-0.5, girth+20), b)
	}
	head, gape := spine(0), 0.25+0.2*math.Sin(t/9)
	th.limb(colour, head, head.reach(-1.5-gape/2, 70), 27, 12)
	th.limb(colour, head, head.reach(-1.1+gape, 62), 19, 5)
	for _, horn := range []float64{2.3, 2.65} {
		th.limb(colour, head, head.reach(horn, 92), 9, 1.5)
	}
	eye := head.reach(-2, 24)
	th.glow(cyan, 0.8, circle{eye.x, eye.y, 34})
	th.limb(white, eye, eye.reach(1.9, 9), 4, 2)
}
