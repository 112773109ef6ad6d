package main

import "math"

// window is the frames of a stunt in which the description asks for its move.
type window struct{ opens, shuts int }

// stunt is one obstacle and the way past it. Its times count from its own first frame.
type stunt struct {
	frames  int
	windows []window
	// mark is when the runner is at the obstacle, and pit is how wide a gap there is around it.
	mark, pit float64
	// ahead moves the obstacle on from there. Halt is when she stands still, if she does.
	ahead float64
	halt  span
	act   func(p pose, t float64) pose
	// prop draws the obstacle, given where it stands. Won is false if she has failed.
	prop func(th *theatre, at point, t float64, won bool)
}

// arc is the height of a jump between two frames.
func arc(from, to, height, t float64) float64 {
	u := clamp((t - from) / (to - from))
	return 4 * height * u * (1 - u)
}

func jump(p pose, from, to, height, t float64) pose {
	p = p.during(from, to-3, t, leaping)
	p.lift += arc(from, to, height, t)
	return p
}

func swing(p pose, at, t float64) pose {
	return p.during(at-8, at-4, t, winding).during(at, at+2, t, striking)
}

func still(p pose, _ float64) pose { return p }

var (
	leap  = &stunt{frames: 80, windows: []window{{10, 40}}, mark: 56, pit: 160, act: func(p pose, t float64) pose { return jump(p, 43, 69, 90, t) }}
	slide = &stunt{frames: 78, windows: []window{{8, 38}}, mark: 54, prop: drawBough, act: func(p pose, t float64) pose { return p.during(43, 64, t, sliding) }}
	wolf  = &stunt{frames: 76, windows: []window{{8, 38}}, mark: 50, ahead: 130, prop: drawWolf, act: func(p pose, t float64) pose { return swing(p, 50, t) }}
	vault = &stunt{frames: 98, windows: []window{{8, 44}}, mark: 67, pit: 280, act: func(p pose, t float64) pose {
		p = jump(p, 48, 86, 0, t).during(58, 74, t, tucked)
		p.spin, p.lift = turn*ramp(53, 81, t), p.lift+arc(48, 86, 150, t)
		return p
	}}
	glide = &stunt{frames: 140, windows: []window{{6, 52}, {53, 104}}, mark: 90, pit: 580, prop: drawKite, act: func(p pose, t float64) pose {
		p = p.during(56, 120, t, hanging)
		p.lift += kiteLift(t) * ramp(128, 112, t)
		return p
	}}
	gate = &stunt{frames: 132, windows: []window{{26, 92}}, mark: 40, ahead: 74, halt: span{28, 108}, prop: drawGate, act: func(p pose, t float64) pose {
		return p.during(34, 88, t, heaving.toward(striking, 0.2+0.2*math.Sin(t))).during(94, 104, t, raising)
	}}
	bats = &stunt{frames: 104, windows: []window{{6, 52}}, mark: 62, ahead: 110, prop: drawBats, act: func(p pose, t float64) pose {
		return swing(swing(swing(p, 62, t), 75, t), 88, t)
	}}
	stones = &stunt{frames: 124, windows: []window{{4, 54}}, mark: 85, pit: 440, prop: drawStones, act: func(p pose, t float64) pose {
		return jump(jump(jump(p, 58, 76, 55, t), 76, 94, 55, t), 94, 112, 55, t)
	}}
	winch = &stunt{frames: 160, windows: []window{{26, 86}}, mark: 40, ahead: 240, pit: 240, halt: span{28, 112}, prop: drawWinch, act: func(p pose, t float64) pose {
		turning := heaving
		turning.freeArm += 0.5 * math.Sin(t/2)
		return p.during(34, 104, t, turning)
	}}
	blades = &stunt{frames: 128, windows: []window{{26, 86}}, mark: 40, ahead: 215, halt: span{28, 90}, prop: drawPendulum, act: func(p pose, t float64) pose {
		return p.during(102, 120, t, sliding)
	}}
	signpost = &stunt{frames: 140, windows: []window{{28, 112}}, mark: 40, ahead: 190, halt: span{28, 118}, prop: drawSignpost, act: still}
	shrine   = &stunt{frames: 160, windows: []window{{28, 132}}, mark: 40, ahead: 190, halt: span{28, 138}, prop: drawShrine, act: still}
	bells    = &stunt{frames: 160, windows: []window{{28, 132}}, mark: 40, ahead: 250, halt: span{28, 138}, prop: drawBells, act: still}
	beacon   = &stunt{frames: 150, windows: []window{{28, 110}}, mark: 40, ahead: 150, halt: span{28, 400}, prop: drawBeacon, act: func(p pose, t float64) pose {
		return p.during(36, 400, t, raising)
	}}
	// stroll has no obstacle, and any switch skips it.
	stroll = &stunt{frames: 130, windows: []window{{0, 110}}, halt: span{-20, 100}, act: func(p pose, t float64) pose { return p.during(30, 80, t, raising) }}
)

func kiteLift(t float64) float64 { return 110*ramp(52, 72, t) + 8*math.Sin(t/6)*ramp(60, 72, t) }

func drawKite(th *theatre, at point, t float64, won bool) {
	hand := point{at.x + (min(max(t, 56), 400)-90)*runSpeed + 14, at.y - 150 - kiteLift(t) - 9*max(0, t-112)}
	if !won {
		hand = point{at.x - 290 + max(0, t-56)*14, at.y - 190 - max(0, t-50)*6}
	}
	top := hand.reach(2.6, 85)
	th.line(th.shade, 1, 2, hand, top)
	th.fill(scarlet, 1, top.reach(2, 64), top.reach(3.5, 34), top.reach(5.1, 76), top.reach(0.4, 34))
	th.line(th.shade, 1, 2.5, top.reach(2, 64), top.reach(5.1, 76))
	th.line(th.shade, 1, 2.5, top.reach(3.5, 34), top.reach(0.4, 34))
}

func drawBough(th *theatre, at point, _ float64, _ bool) {
	th.limb(th.shade, point{at.x + 50, -20}, point{at.x + 14, at.y - 200}, 26, 20)
	th.limb(th.shade, point{at.x + 14, at.y - 200}, point{at.x, at.y - 138}, 20, 26)
	for i := range 9 {
		centre := point{at.x, at.y - 138}
		th.fill(th.shade, 1, centre.reach(float64(i)*0.7-0.4, 22), centre.reach(float64(i)*0.7, 44+10*noise(i)), centre.reach(float64(i)*0.7+0.4, 22))
	}
}

// drawSparks is a spirit going out, so many frames ago.
func (th *theatre) drawSparks(at point, age float64) {
	if left := 1 - age/18; left > 0 {
		th.glow(cream, left, circle{at.x, at.y, 150})
		for i := range 18 {
			p := at.reach(float64(i)*0.35+noise(i), 20+age*(4+6*noise(i, 1)))
			th.disc(ember.mix(cream, noise(i, 2)), left, circle{p.x, p.y, 7 * left})
		}
	}
}

func drawWolf(th *theatre, at point, t float64, won bool) {
	if won && t >= 50 {
		th.drawSparks(point{at.x, at.y - 80}, t-50)
		return
	}
	chest := point{at.x + (50-t)*5, at.y - 54 - arc(36, 66, 44, t) - 4*math.Sin(t*0.7)}
	rump, head := point{chest.x + 66, chest.y + 2}, point{chest.x - 30, chest.y - 16}
	for i, root := range []point{chest, chest, rump, rump} {
		stride := math.Sin(t*0.7 + float64(i)*0.6 + float64(i/2)*2)
		knee := root.reach(stride*0.8, 30)
		th.limb(th.shade, root, knee, 11, 5)
		th.limb(th.shade, knee, knee.reach(stride*0.9+0.3, 26), 5, 3)
	}
	th.limb(th.shade, chest, rump, 24, 15)
	th.limb(th.shade, rump, rump.reach(1.9+0.2*math.Sin(t*0.7), 56), 9, 2)
	th.limb(th.shade, chest, head, 20, 14)
	th.limb(th.shade, head, head.reach(-1.55, 32), 11, 4)
	th.limb(th.shade, head, head.reach(-0.95, 28), 8, 2)
	th.limb(th.shade, head, head.reach(2.7, 30), 8, 1)
	th.glow(cyan, 0.9, circle{head.x - 7, head.y - 4, 20})
	th.disc(white, 1, circle{head.x - 7, head.y - 4, 3})
}

func drawBats(th *theatre, at point, t float64, won bool) {
	for i := range 3 {
		due := 62 + 13*float64(i)
		p := point{at.x + (due-62)*runSpeed + (due-t)*3, at.y - 105 - (due-t)*1.3 + 9*math.Sin(t/3+float64(i))}
		if won && t >= due {
			th.drawSparks(point{at.x + (due-62)*runSpeed, at.y - 105}, (t-due)*1.5)
			continue
		}
		for _, side := range bothSides {
			flap := 1.9 + 0.7*math.Sin(t*0.9+float64(i))
			th.fill(th.shade, 1, p, p.reach(side*(flap+0.4), 28), p.reach(side*flap, 56), p.reach(side*(flap-0.3), 34), p.reach(side*(flap-0.6), 38), p.reach(side*(flap-1), 16))
		}
		th.disc(th.shade, 1, circle{p.x, p.y, 11})
		th.disc(cyan, 1, circle{p.x - 4, p.y - 2, 2.5})
	}
}

func drawStones(th *theatre, at point, _ float64, _ bool) {
	for _, side := range bothSides {
		x := at.x + side*9*runSpeed
		th.fill(th.shade, 1, point{x - 28, at.y}, point{x + 28, at.y}, point{x + 14, at.y + 40}, point{x + 20, th.h}, point{x - 18, th.h}, point{x - 12, at.y + 36})
	}
}

func drawGate(th *theatre, at point, t float64, won bool) {
	raised := 45*ramp(36, 90, t) + 4*math.Sin(t)*ramp(30, 40, t)*ramp(92, 86, t) + 135*ramp(90, 104, t)
	if !won {
		raised = 45 * ramp(96, 90, t)
	}
	for bar := range 4 {
		x := at.x + float64(bar)*17
		th.limb(th.shade, point{x, at.y - raised - 210}, point{x, at.y - raised - 4}, 5, 4)
		th.line(th.shade, 1, 8, point{at.x - 8, at.y - raised - 36 - 50*float64(bar)}, point{at.x + 59, at.y - raised - 36 - 50*float64(bar)})
	}
	th.line(th.shade, 1, 104, point{at.x + 26, at.y - 205}, point{at.x + 26, at.y - 300})
	th.roof(th.shade, point{at.x + 26, at.y - 205}, 100, 34)
	th.roof(th.shade, point{at.x + 26, at.y - 295}, 120, 50)
}

func drawWinch(th *theatre, at point, t float64, won bool) {
	lowered := ramp(40, 106, t)
	if !won {
		lowered = ramp(40, 106, min(t, 70))
	}
	hinge, wheel := point{at.x + 120, at.y + 6}, circle{at.x - 168, at.y - 78, 30}
	tip := hinge.reach(-turn/4-1.35*(1-lowered), 246)
	th.line(th.shade, 1, 13, hinge, tip)
	th.line(th.shade, 1, 2, point{wheel.x, wheel.y}, tip)
	th.line(th.shade, 1, 9, point{wheel.x, wheel.y}, point{wheel.x, at.y})
	th.arc(th.shade, 1, 6, wheel, 0, 1)
	for spoke := range 6 {
		th.line(th.shade, 1, 4, point{wheel.x, wheel.y}, wheel.scaled(1.4).rim(float64(spoke)/6+lowered*3))
	}
}

func drawPendulum(th *theatre, at point, t float64, won bool) {
	swung := 0.6 * math.Cos((t-121)*turn/56)
	if !won {
		swung = -0.85 * math.Cos((t-88)*turn/56)
	}
	pivot := point{at.x + 30, at.y - 360}
	axe := pivot.reach(swung, 262)
	th.roof(th.shade, pivot, 150, 56)
	th.line(th.shade, 1, 70, pivot, point{pivot.x, 0})
	th.line(th.shade, 1, 6, pivot, axe)
	th.fill(th.shade, 1, axe.reach(swung+1.9, 66), axe.reach(swung+1, 56), axe.reach(swung, 50), axe.reach(swung-1, 56), axe.reach(swung-1.9, 66), axe)
	th.line(cream, 0.8, 2.5, axe.reach(swung+1.9, 66), axe.reach(swung+1, 56), axe.reach(swung, 50), axe.reach(swung-1, 56), axe.reach(swung-1.9, 66))
}

func drawSignpost(th *theatre, at point, _ float64, _ bool) {
	th.line(th.shade, 1, 10, at, point{at.x, at.y - 175})
	for i, slope := range []float64{2, 1.15} {
		root := point{at.x - 16, at.y - 145 + 42*float64(i)}
		th.limb(th.shade, root, root.reach(slope, 70), 13, 13)
		th.limb(th.shade, root.reach(slope, 70), root.reach(slope, 100), 13, 1)
	}
}

func drawShrine(th *theatre, at point, t float64, _ bool) {
	for _, side := range bothSides {
		th.line(th.shade, 1, 12, point{at.x + side*58, at.y}, point{at.x + side*52, at.y - 150})
	}
	th.roof(th.shade, point{at.x, at.y - 145}, 110, 50)
	th.line(th.shade, 1, 60, at, point{at.x, at.y - 36})
	th.drawLantern(th.shade, circle{at.x, at.y - 62, 18}, 0.8+0.1*math.Sin(t/4))
}

func drawBells(th *theatre, at point, t float64, _ bool) {
	th.roof(th.shade, point{at.x, at.y - 215}, 200, 50)
	for i, size := range []float64{20, 29, 39} {
		hook := point{at.x + float64(i-1)*96, at.y - 216}
		sway := 0.08 * math.Sin(t/8+float64(i))
		top := hook.reach(sway, 52)
		th.line(th.shade, 1, 3, hook, top)
		th.limb(th.shade, top, top.reach(sway, size*0.5), size*0.62, size*0.7)
		th.fill(th.shade, 1, top.reach(sway+1, size*0.8), top.reach(sway+0.55, size*1.9), top.reach(sway-0.55, size*1.9), top.reach(sway-1, size*0.8))
	}
	for _, side := range bothSides {
		th.line(th.shade, 1, 12, point{at.x + side*156, at.y}, point{at.x + side*150, at.y - 220})
	}
}

func drawBeacon(th *theatre, at point, t float64, won bool) {
	if size := 0.25*ramp(40, 110, t) + ramp(110, 130, t); won && size > 0 {
		th.glow(ember, min(0.45, size), circle{at.x, at.y - 190, 120 + 160*size})
		for i, colour := range []rgb{scarlet, ember, cream} {
			for tongue := range 5 {
				wide := (1 - 0.3*float64(i)) * size
				root := point{at.x + float64(tongue-2)*15*wide, at.y - 140}
				tall := (150 - 36*math.Abs(float64(tongue-2)) + 22*math.Sin(t*turn/12+float64(tongue*2+i))) * wide
				th.limb(colour, root, root.reach(turn/2+0.14*math.Sin(t*turn/24+float64(tongue)), tall), 20*wide, 1)
			}
		}
	}
	th.fill(th.shade, 1, point{at.x - 62, at.y - 142}, point{at.x + 62, at.y - 142}, point{at.x + 40, at.y - 104}, point{at.x + 15, at.y - 96},
		point{at.x + 34, at.y}, point{at.x - 34, at.y}, point{at.x - 15, at.y - 96}, point{at.x - 40, at.y - 104})
}
