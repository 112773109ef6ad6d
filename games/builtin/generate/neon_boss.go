package main

import (
	"math"
	"slices"
)

const bossFrames = 6 * barFrames

// reactors are the boss's weak points, in the order that they fire.
var reactors = [...]struct {
	at     vec
	radius float64
}{
	{vec{-0.86, -0.12, -0.22}, 0.16},
	{vec{0.86, -0.12, -0.22}, 0.16},
	{vec{0, 0, -0.36}, 0.19},
}

func bossMesh(spin float64) mesh {
	body := lathe(pink, 8, section{0.2, -0.36}, section{0.34, -0.26}, section{0.44, 0}, section{0.3, 0.3}, section{0, 0.6})
	crown := blade(violet, vec{0.38, 0.09, 0.2}, vec{0.38, -0.09, 0.2}, vec{0.3, 0, 0.36}, vec{0.68, 0, 0.25})
	pod := lathe(pink, 6, section{0.16, -0.22}, section{0.24, -0.08}, section{0.18, 0.2}, section{0, 0.45})
	wing := slices.Concat(
		pod.turned(attitude{roll: spin}).placed(vec{0.86, -0.12, 0}, 1),
		blade(pink, vec{0.36, 0.22, 0.05}, vec{0.42, -0.16, -0.06}, vec{0.36, 0, 0.3}, vec{0.8, -0.1, 0.1}),
		blade(cyan, vec{0.3, 0.3, 0.1}, vec{0.72, 0.02, 0}, vec{0.6, 0.05, 0.35}, vec{1.3, 0.5, 0.1}),
		blade(cyan, vec{1, 0.04, 0.05}, vec{1.02, -0.24, -0.02}, vec{0.96, -0.1, 0.25}, vec{1.42, -0.02, 0}),
		blade(cyan, vec{0.78, -0.3, 0}, vec{0.98, -0.28, 0}, vec{0.86, -0.24, 0.2}, vec{0.78, -0.66, -0.2}),
		blade(pink, vec{0.1, -0.38, -0.1}, vec{0.32, -0.26, -0.1}, vec{0.2, -0.3, 0.15}, vec{0.16, -0.66, -0.35}),
	)
	all := slices.Concat(body, crown.around(8).turned(attitude{roll: -spin / 2}), wing.mirrored())
	for _, reactor := range reactors {
		all = append(all, eye(yellow).turned(attitude{roll: -spin}).placed(reactor.at, reactor.radius)...)
	}
	return all
}

// bossPose is the boss's place and attitude at a frame of its looping patrol.
func bossPose(frame int) (circle, attitude) {
	t := turn * float64(frame) / bossFrames
	return circle{videoWidth/2 + 130*math.Sin(t), 215 + 26*math.Sin(2*t), 222},
		attitude{-0.17 * math.Sin(2*t), -0.12 + 0.1*math.Sin(3*t), 0.38 * math.Sin(t)}
}

func drawBoss(c *canvas, frame int, at circle, pose attitude) {
	c.drawMesh(bossMesh(2*turn*float64(frame)/bossFrames).turned(pose), at)
	for _, reactor := range reactors {
		c.glow(orange, 0.45+0.2*math.Cos(turn*float64(frame)/(2*beatFrames)), at.locate(pose.apply(reactor.at), reactor.radius*1.7))
	}
}

func bossTargets() []target {
	var targets []target
	for i, reactor := range reactors {
		t := target{kind: "reactor", fires: (i+1)*bossFrames/len(reactors) - beatFrames}
		for frame := range bossFrames {
			at, pose := bossPose(frame)
			t.path = append(t.path, at.locate(pose.apply(reactor.at), reactor.radius*1.25))
		}
		targets = append(targets, t)
	}
	return targets
}

// drawBossBreakup shakes the boss, then throws its plates outwards.
func drawBossBreakup(c *canvas, frame int) {
	const bursts = 40
	at, pose := bossPose(0)
	age := float64(frame - bursts)
	if age < 0 {
		at.x += 7 * math.Sin(float64(frame)*1.9)
		pose.roll = float64(frame) / 160
		drawBoss(c, frame, at, pose)
		for i := range 7 {
			c.drawBlast(circle{at.x + (noise(i, 7)-0.5)*480, at.y + (noise(i, 8)-0.5)*150, 95}, float64(frame-i*5)/16, i)
		}
		return
	}
	var plates mesh
	for i, f := range bossMesh(0) {
		if centre := f.centre(); i%2 == 0 {
			tumble := attitude{age * noise(i, 1) / 5, age * noise(i, 2) / 5, 0}
			flight := centre.plus(vec{centre.x, centre.y, 0}.unit().times(age * (0.03 + 0.07*noise(i, 3))))
			plates = append(plates, mesh{f}.placed(centre.times(-1), 1).turned(tumble).placed(flight, 1)...)
		}
	}
	c.drawMesh(plates, at)
	c.drawBlast(at.scaled(1.5), age/44, 9)
	c.arc(yellow, clamp(1-age/30), 14, circle{at.x, at.y, 40 + age*22}, 0, 1)
	c.glow(white, clamp(1-age/10), at.scaled(2))
}
