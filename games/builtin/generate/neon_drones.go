package main

import (
	"math"
	"slices"
)

// A drone's life, in frames from its appearance.
const (
	droneArrives = 26
	droneFires   = 78
	droneLeaves  = 90
)

// model builds a drone inside the unit sphere, with its moving parts at an angle.
type model func(spin float64) mesh

func eye(colour rgb) mesh {
	return lathe(colour, 6, section{0, -1}, section{0.7, -0.7}, section{1, 0}).lit()
}

func hull(colour rgb) mesh {
	return lathe(colour, 6, section{0.26, -0.42}, section{0.46, -0.1}, section{0.36, 0.3}, section{0, 0.7})
}

func hornet(spin float64) mesh {
	flap := 0.1 * math.Sin(spin*3)
	upper := blade(cyan, vec{0.3, 0.3, 0}, vec{0.42, -0.08, -0.25}, vec{0.36, 0, 0.45}, vec{0.9, 0.42 + flap, -0.1})
	lower := blade(cyan, vec{0.42, -0.02, 0}, vec{0.16, -0.36, -0.2}, vec{0.25, -0.2, 0.4}, vec{0.74, -0.6 - flap, -0.25})
	return slices.Concat(hull(cyan), slices.Concat(upper, lower).mirrored(), eye(red).placed(vec{z: -0.42}, 0.27))
}

func halo(spin float64) mesh {
	ring := lathe(orange, 8, section{0.7, 0}, section{0.82, -0.16}, section{0.97, 0}, section{0.82, 0.16}, section{0.7, 0})
	return slices.Concat(hull(orange), ring.turned(attitude{spin, 0.6 * math.Sin(spin), 0}), eye(yellow).placed(vec{z: -0.42}, 0.27))
}

func razor(spin float64) mesh {
	claw := blade(lime, vec{0.3, 0.3, 0}, vec{0.42, -0.2, -0.22}, vec{0.4, -0.15, 0.3}, vec{0.88, 0.45, -0.1})
	return slices.Concat(hull(lime), claw.around(5).turned(attitude{roll: spin * 1.2}), eye(pink).placed(vec{z: -0.42}, 0.27))
}

// drone is one attacker. It flies in from the horizon, hovers, fires and peels away.
type drone struct {
	model   model
	appears int // frame of the clip
	post    point
}

// place is where the drone is at an age, in frames.
func (d drone) place(age float64) circle {
	side := math.Copysign(1, d.post.x-videoWidth/2)
	arrived := 1 - math.Pow(1-clamp(age/droneArrives), 2)
	gone := math.Pow(clamp((age-droneFires)/(droneLeaves-droneFires)), 2)
	sway := age/16 + float64(d.appears)
	return circle{
		x: lerp(videoWidth/2+side*50, d.post.x+26*math.Sin(sway), arrived*arrived) + side*gone*560,
		y: lerp(videoHorizon-20, d.post.y+12*math.Cos(sway*1.3), arrived) + gone*150,
		r: lerp(3, 54+age*0.12, arrived*arrived),
	}
}

func (d drone) draw(c *canvas, frame int) {
	age := float64(frame - d.appears)
	if age < 0 || age > droneLeaves {
		return
	}
	at := d.place(age)
	bank := (d.place(age+1).x - at.x) / 14
	pose := attitude{
		roll:  -math.Atan(bank) + turn*ramp(0, droneArrives, age),
		pitch: -0.15 + 0.2*math.Sin(age/13),
		yaw:   (at.x-videoWidth/2)/900 + 0.4*math.Sin(age/11),
	}
	c.drawMesh(d.model(age/14).turned(pose), at)
	c.glow(orange, 0.9*ramp(droneFires-30, droneFires, age), at.locate(pose.apply(vec{z: -0.6}), 0.6))
}

func (d drone) target() target {
	t := target{appears: d.appears, fires: d.appears + droneFires, hits: 1}
	for age := range droneLeaves + 1 {
		t.path = append(t.path, d.place(float64(age)))
	}
	return t
}
