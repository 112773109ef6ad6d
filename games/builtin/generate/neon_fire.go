package main

import "math"

var flame = gradient{white, yellow, orange, pink, hex(0x5a1668), hex(0x1e0c38)}

// drawPuff is one faceted ball of fire, which cools to smoke as cold nears 1.
func (c *canvas) drawPuff(at circle, cold, angle float64) {
	corners := at.polygon(7, angle)
	peak := point{at.x - at.r*0.2, at.y - at.r*0.25}
	c.fill(flame.at(cold+0.1), 1, corners...)
	for i, a := range corners {
		b := corners[(i+1)%len(corners)]
		c.fill(flame.at(cold+0.05*(a.y+b.y-2*at.y)/at.r), 1, peak, a, b)
	}
}

// drawBlast is an explosion that fills the circle, at an age from 0 to 1.
func (c *canvas) drawBlast(at circle, age float64, seed int) {
	if age < 0 || age >= 1 {
		return
	}
	spread, left := math.Sqrt(age+0.05), 1-age*age
	c.arc(flame.at(age*0.6), left, at.r*0.025*left, at.scaled(0.45+0.5*spread), 0, 1)
	for i := range 12 {
		angle, reach := (float64(i)+noise(seed, i))/12, spread*(0.7+0.25*noise(seed, i, 1))
		c.fill(yellow, 1, at.scaled(reach).rim(angle), at.scaled(reach*age).rim(angle-0.02*left), at.scaled(reach*age).rim(angle+0.02*left))
	}
	for i := range 14 {
		out := 1 - float64(i)/14
		p := at.scaled(0.55 * spread * out).rim(float64(i)*0.382 + noise(seed))
		c.drawPuff(circle{p.x, p.y, at.r * 0.24 * left}, out*0.55+age*0.5, noise(seed, i, 2))
	}
}

// drawWreck is a looping fireball. It is solid over the middle two thirds of
// the circle, where it hides a drone that the video still shows.
func (c *canvas) drawWreck(at circle, cycle float64) {
	c.fill(flame.at(0.9), 1, at.scaled(0.7).polygon(14, 0)...)
	const puffs = 34
	for i := range puffs {
		out := math.Sqrt(1 - float64(i)/puffs)
		beat := turn * (cycle + noise(i, 1))
		p := at.scaled(0.58*out + 0.04*math.Sin(beat)).rim(float64(i) * 0.382)
		c.drawPuff(circle{p.x, p.y, at.r * (0.21 + 0.05*math.Cos(beat))}, out*out*0.85+0.08*math.Sin(beat), noise(i, 2)+cycle/7)
	}
	for i := range 9 {
		flown := fraction(cycle + noise(i, 3))
		p := at.scaled(0.5 + 0.44*flown).rim(float64(i) / 9)
		c.fill(flame.at(0.1+flown*0.4), 1, circle{p.x, p.y, at.r * 0.09 * (1.1 - flown)}.polygon(3, flown)...)
	}
}
