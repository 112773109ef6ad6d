package main

import "math"

// pose is the runner's joints. Angles are in radians from straight down, positive forward.
type pose struct {
	// lift is how far her hips are above where they are when she stands, and spin turns all of her.
	lift, lean, spin             float64
	thigh, knee, thigh2, knee2   float64
	arm, elbow, freeArm, freeBow float64
}

func (p pose) toward(q pose, t float64) pose {
	mix := func(a, b float64) float64 { return lerp(a, b, clamp(t)) }
	return pose{
		mix(p.lift, q.lift), mix(p.lean, q.lean), mix(p.spin, q.spin), mix(p.thigh, q.thigh), mix(p.knee, q.knee), mix(p.thigh2, q.thigh2),
		mix(p.knee2, q.knee2), mix(p.arm, q.arm), mix(p.elbow, q.elbow), mix(p.freeArm, q.freeArm), mix(p.freeBow, q.freeBow),
	}
}

// during takes another pose between two frames, easing in and out.
func (p pose) during(from, to, t float64, q pose) pose {
	return p.toward(q, ramp(from-4, from+2, t)*ramp(to+4, to-2, t))
}

var (
	standing = pose{0, 0.04, 0, 0.16, 0.12, -0.14, 0.05, 0.75, 0.7, -0.15, 0.3}
	leaping  = pose{0, 0.3, 0, 1.35, 0.9, -0.9, 0.7, 1.9, 0.3, -1.3, 0.3}
	tucked   = pose{0, 0.7, 0, 1.9, 2.3, 1.6, 2.3, 1.3, 0.8, 0.8, 1.4}
	sliding  = pose{-44, -1.05, 0, 1.5, 0.1, 1.25, 0.9, 1.7, 0.2, -1.2, 0.2}
	winding  = pose{-6, -0.15, 0, 0.6, 0.5, -0.5, 0.3, 3.3, 0.6, 0.6, 0.8}
	striking = pose{-12, 0.55, 0, 0.95, 0.9, -0.8, 0.15, 1.45, 0, -1.2, 0.3}
	hanging  = pose{0, 0.1, 0, -0.3, 0.5, -0.6, 0.7, 1.3, 0.3, 3, 0}
	heaving  = pose{-14, 0.5, 0, 0.8, 1.1, -0.6, 0.3, 1.7, 0.5, 1.8, 0.5}
	raising  = pose{0, -0.08, 0, 0.25, 0.1, -0.25, 0.05, 2.4, 0.2, -0.3, 0.3}
	flailing = pose{0, -0.3, 0, 1.1, 0.9, 0.3, 1.1, 2.6, 0.4, -2.2, 0.4}
)

func running(distance float64) pose {
	phase := distance / 160 * turn
	leg := func(phase float64) (thigh, knee float64) {
		return 0.25 + 0.8*math.Sin(phase), 0.35 + 1.25*max(0, math.Cos(phase+0.5))
	}
	p := pose{lift: -5 + 5*math.Abs(math.Sin(phase)), lean: 0.32, arm: 1 + 0.12*math.Sin(2*phase), elbow: 0.6, freeArm: -0.3 - 0.9*math.Sin(phase), freeBow: 1.3}
	p.thigh, p.knee = leg(phase)
	p.thigh2, p.knee2 = leg(phase + turn/2)
	return p
}

func (p point) reach(angle, length float64) point {
	return point{p.x + length*math.Sin(angle), p.y + length*math.Cos(angle)}
}

// limb is a tapering stroke with round ends.
func (c *canvas) limb(colour rgb, a, b point, from, to float64) {
	across := math.Atan2(b.x-a.x, b.y-a.y) + turn/4
	c.fill(colour, 1, a.reach(across, from), b.reach(across, to), b.reach(across, -to), a.reach(across, -from))
	c.disc(colour, 1, circle{a.x, a.y, from})
	c.disc(colour, 1, circle{b.x, b.y, to})
}

func (c *canvas) disc(colour rgb, alpha float64, at circle) {
	c.pen.DrawCircle(at.x, at.y, at.r)
	c.paint(colour, alpha)
}

var (
	scarlet = hex(0xe8402a)
	ember   = hex(0xffa63a)
	cream   = hex(0xfff1cf)
)

// drawRunner stands her on a point, at a scale. Wind streams her scarf, and light is how bright her lantern is.
func (c *canvas) drawRunner(shade rgb, feet point, k float64, p pose, wind, light, t float64) {
	hip := point{feet.x, feet.y - (66+p.lift)*k}
	up := turn/2 - p.lean - p.spin
	neck := hip.reach(up, 44*k)
	head := neck.reach(up, 13*k)
	for i, at := 0, neck; i < 9; i++ {
		next := at.reach(-lerp(0.35, 1.55, wind)+math.Sin(t*0.55-float64(i)*0.8)*0.07*float64(i)*(0.3+wind*0.7), 9*k)
		c.limb(scarlet.mix(shade, 0.5-light/2), at, next, (5-float64(i)*0.4)*k, (4.6-float64(i)*0.4)*k)
		at = next
	}
	for _, leg := range [][2]float64{{p.thigh, p.knee}, {p.thigh2, p.knee2}} {
		knee := hip.reach(leg[0]-p.spin, 33*k)
		ankle := knee.reach(leg[0]-leg[1]-p.spin, 32*k)
		c.limb(shade, hip, knee, 9*k, 6.5*k)
		c.limb(shade, knee, ankle, 6*k, 3.2*k)
		c.limb(shade, ankle, ankle.reach(leg[0]-leg[1]-p.spin+1.4, 10*k), 3.2*k, 2*k)
	}
	hem := up + turn/2 - 0.25 - wind*(0.55+0.12*math.Sin(t*0.7))
	c.fill(shade, 1, neck.reach(up+1.6, 8*k), neck.reach(hem-0.25, 62*k), neck.reach(hem+0.1, 58*k), hip.reach(up+turn/2+0.7, 18*k), neck.reach(up-1.6, 8*k))
	c.limb(shade, hip, neck, 10*k, 8*k)
	c.disc(shade, 1, circle{head.x, head.y, 10 * k})
	crown := head.reach(up, 2*k)
	c.fill(shade, 1, crown.reach(up+1.62, 31*k), crown.reach(up, 19*k), crown.reach(up-1.62, 31*k))
	var hand point
	for _, arm := range [][2]float64{{p.freeArm, p.freeBow}, {p.arm, p.elbow}} {
		shoulder := neck.reach(up, -5*k)
		elbow := shoulder.reach(arm[0]-p.spin, 23*k)
		hand = elbow.reach(arm[0]+arm[1]-p.spin, 22*k)
		c.limb(shade, shoulder, elbow, 6*k, 5*k)
		c.limb(shade, elbow, hand, 5*k, 3*k)
	}
	tip := hand.reach(p.arm+p.elbow-p.spin+0.35, 30*k)
	lamp := tip.reach(-0.4*wind+0.2*math.Sin(t*0.35), 22*k)
	c.line(shade, 1, 2.2*k, hand, tip, lamp)
	c.drawLantern(shade, circle{lamp.x, lamp.y, 12 * k}, light)
}

func (c *canvas) drawLantern(shade rgb, at circle, light float64) {
	c.glow(ember, 0.6*light, at.scaled(9))
	c.pen.DrawEllipse(at.x, at.y, at.r, at.r*1.15)
	c.paint(shade.mix(ember, light), 1)
	c.pen.DrawEllipse(at.x, at.y, at.r*0.6, at.r)
	c.paint(shade.mix(cream, light), 1)
	for _, end := range bothSides {
		c.line(shade, 1, at.r*0.3, point{at.x - at.r*0.55, at.y + end*at.r*1.1}, point{at.x + at.r*0.55, at.y + end*at.r*1.1})
	}
}
