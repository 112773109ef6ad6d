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

// bastion is armoured, and takes several shots unless its eye is hit.
func bastion(spin float64) mesh {
	body := lathe(violet, 8, section{0.3, -0.5}, section{0.62, -0.3}, section{0.7, 0.1}, section{0, 0.7})
	plate := lathe(pink, 4, section{0, -0.34}, section{0.3, -0.1}, section{0, 0.3}).placed(vec{x: 0.74}, 1)
	return slices.Concat(body, plate.around(6).turned(attitude{roll: -spin / 2}), eye(red).placed(vec{z: -0.5}, 0.3))
}

// medic is a rescue shuttle, which must not be shot.
func medic(float64) mesh {
	body := lathe(hex(0xc8d4e8), 8, section{0, -0.5}, section{0.5, -0.46}, section{0.62, 0}, section{0, 0.6}).lit()
	wing := blade(hex(0x9fb0cc), vec{0.55, 0.16, 0}, vec{0.55, -0.22, -0.1}, vec{0.5, 0, 0.4}, vec{1.1, -0.2, 0.1}).lit()
	green := hex(0x00b850)
	bar := mesh{{[]vec{{-0.36, -0.12, -0.7}, {0.36, -0.12, -0.7}, {0.36, 0.12, -0.7}, {-0.36, 0.12, -0.7}}, green, true}}
	return slices.Concat(body, wing.mirrored(), bar, bar.turned(attitude{roll: turn / 4}))
}

// prize is a spinning gem.
func prize(colour rgb) model {
	return func(spin float64) mesh {
		gem := lathe(colour, 4, section{0, -0.8}, section{0.55, 0}, section{0, 0.8}).lit()
		return gem.turned(attitude{roll: spin * 2, pitch: turn / 4})
	}
}

// models holds each of the description's types of target.
var models = map[string]model{
	"hornet": hornet, "halo": halo, "razor": razor, "bastion": bastion, "medic": medic, "power": prize(yellow), "repair": prize(lime),
}

// drone is one craft. It flies in from the horizon, hovers, fires if it is hostile, and peels away.
type drone struct {
	kind    string
	appears int // frame of the clip
	post    point
}

func (d drone) hostile() bool { return d.kind != "medic" && d.kind != "power" && d.kind != "repair" }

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

func (d drone) pose(age float64) attitude {
	at := d.place(age)
	bank := (d.place(age+1).x - at.x) / 14
	pose := attitude{
		roll:  -math.Atan(bank) + turn*ramp(0, droneArrives, age),
		pitch: -0.15 + 0.2*math.Sin(age/13),
		yaw:   (at.x-videoWidth/2)/900 + 0.4*math.Sin(age/11),
	}
	if !d.hostile() {
		pose.yaw, pose.pitch = pose.yaw/3, 0
	}
	return pose
}

func (d drone) draw(c *canvas, frame int) {
	age := float64(frame - d.appears)
	if age < 0 || age > droneLeaves {
		return
	}
	at, pose := d.place(age), d.pose(age)
	c.drawMesh(models[d.kind](age/14).turned(pose), at)
	if d.hostile() {
		c.glow(orange, 0.9*ramp(droneFires-30, droneFires, age), at.locate(pose.apply(vec{z: -0.6}), 0.6))
	}
}

func (d drone) target() target {
	t := target{kind: d.kind, appears: d.appears, fires: d.appears + droneFires}
	for frame := range droneLeaves + 1 {
		age := float64(frame)
		at := d.place(age)
		if t.path = append(t.path, at); d.hostile() {
			t.eye = append(t.eye, at.locate(d.pose(age).apply(vec{z: -0.55}), 0.32))
		}
	}
	return t
}
