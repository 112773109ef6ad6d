package lowpoly

import "math"

// Each place is a lane along -z, from x = -7 to 7. Machines come in by the gaps in its sides.
var gaps = []float64{-11, -33, -55}

// frontage visits the middle of each stretch of 6 m between the gaps.
func frontage(visit func(z float64)) {
	for _, gap := range gaps {
		for _, z := range []float64{17, 11, 5} {
			visit(gap + z)
		}
	}
	visit(-60)
	visit(-66)
}

const timber paint = 0x9a6b3e

func (k *kit) crate(foot vec, side float64) {
	k.turned(foot, k.between(-15, 15), func() {
		k.block(k.pick(timber, 0xb58450), vec{}, v(side, side, side))
		for _, y := range []float64{0, 0.88} {
			k.block(0x6b4630, v(0, y*side, 0), v(side*1.05, side*0.13, side*1.05))
		}
	})
}

// container is 6 m along z, and 2.6 m high.
func (k *kit) container(foot vec) {
	p := k.pick(0xc9452f, 0x2f8f9d, 0xe09a2d, 0x3d5fa8, 0x5d8a4a)
	k.block(p, foot, v(2.4, 2.6, 5.8))
	for z := -2.7; z < 3; z += 0.9 {
		k.block(p-0x181818, foot.Add(v(0, 0.1, z)), v(2.52, 2.4, 0.25))
	}
	sides(func(side float64, _ string) { k.block(steel, foot.Add(v(side*0.3, 0.1, 0)), v(0.06, 2.4, 5.9)) })
}

func (k *kit) lampPost(foot vec) {
	k.drum(iron, foot, 6, 0.14, 0.06, 4)
	k.drum(lamp, foot.Add(v(0, 4, 0)), 4, 0.16, 0.28, 0.45)
	k.drum(iron, foot.Add(v(0, 4.45, 0)), 4, 0.36, 0, 0.25)
}

// house faces +z, with its front at the origin.
func (k *kit) house(w float64, floors int) {
	const storey, depth = 2.9, 7
	h := storey * float64(floors)
	k.block(k.pick(0xd9735b, 0xe8c07a, 0x7fb0a8, 0xe6dccb, 0x9a86b8), v(0, 0, -depth/2.0), v(w, h, depth))
	k.taper(k.pick(0x8c3b32, 0x3d4658), v(0, h, -depth/2.0), v(w+0.3, 2.4, depth+0.7), 0.1, depth+0.7)
	k.block(0x6b4630, v(w/4, h, -2), v(0.6, 2.6, 0.6))
	windows := func(count int, z float64) {
		for floor := range floors {
			for i := range count {
				at := v((float64(i)-float64(count-1)/2)*1.8, storey*float64(floor)+1, z)
				k.block(0xf2efe6, at.Add(v(0, -0.1, 0)), v(1, 1.5, 0.12))
				k.pane(k.pick(lamp, lamp, 0x28365e), at.Add(v(0, 0, 0.1)), 0.76, 1.3)
			}
		}
	}
	windows(int(w/1.9), 0)
	sides(func(side float64, _ string) { k.turned(v(0, 0, -depth/2.0), 90*side, func() { windows(2, w/2) }) })
}

// sea is facets, with hills on the skyline.
func (k *kit) sea(paints ...paint) {
	const side = 9
	wave := func(x, z float64) vec { return v(x+2*math.Sin(z), -1.7+0.4*math.Sin(x*1.3+z*0.7), z+2*math.Sin(x*2)) }
	for x := -135.0; x < 135; x += side {
		for z := -180.0; z < 27; z += side {
			k.face(k.pick(paints...), wave(x, z), wave(x, z+side), wave(x+side, z+side))
			k.face(k.pick(paints...), wave(x, z), wave(x+side, z+side), wave(x+side, z))
		}
	}
	for x := -130.0; x < 140; x += 26 {
		k.drum(0x4a4468, v(x, -2, k.between(-165, -140)), 5, k.between(20, 30), 2, k.between(10, 26))
	}
}

func (k *kit) crane(z float64) {
	const yellow = 0xf0b429
	sides(func(side float64, _ string) {
		k.beam(yellow, v(side*10.5, 0, z-1.5), v(side*10.5, 13, z), 0.6)
		k.beam(yellow, v(side*10.5, 0, z+1.5), v(side*10.5, 13, z), 0.6)
	})
	for x := -24.0; x < 12; x += 3 {
		k.beam(yellow, v(x, 13, z), v(x+1.5, 14.6, z), 0.2)
		k.beam(yellow, v(x+1.5, 14.6, z), v(x+3, 13, z), 0.2)
	}
	k.beam(yellow, v(-24, 13, z), v(12, 13, z), 0.5)
	k.beam(yellow, v(-22.5, 14.6, z), v(10.5, 14.6, z), 0.3)
	k.beam(iron, v(-2, 13, z), v(-2, 9.6, z), 0.1)
	k.turned(v(-2, 7, z), 70, func() { k.container(vec{}) })
}

func (k *kit) ship(at vec) {
	k.turned(at, 0, func() {
		k.taper(0x8c3b32, vec{}, v(7, 2, 30), 8, 33)
		k.taper(iron, v(0, 2, 0), v(8, 3, 33), 9.5, 38)
		k.block(0xf2efe6, v(0, 5, -8), v(7, 5, 9))
		k.drum(0xd8443c, v(0, 10, -10), 8, 1.4, 1.2, 4)
		for x := -2.4; x < 3; x += 1.2 {
			k.pane(lamp, v(x, 8.3, -3.4), 0.8, 0.8)
		}
		k.container(v(1.5, 5, 4))
		k.container(v(-1.5, 5, 8))
	})
}

// quay ends at a fork, on either side of the customs house.
func quay(k *kit) {
	k.sea(0x2a6f8f, 0x2f7d9b, 0x3a86a0)
	k.paving(v(-14, 0, -84), v(18, 0, 14), 2, 0x9a9088, 0x8f8680, 0xa39a90)
	k.block(0x59545a, v(2, -3, -35), v(32, 2.9, 98))
	k.ship(v(-22, -2, -34))
	k.crane(-27)
	k.crane(-49)
	frontage(func(z float64) {
		if z < -58 {
			return
		}
		if k.container(v(8.2, 0, z)); int(-z)%4 != 0 {
			k.container(v(10.9, 0, z))
			k.container(v(10.9, 2.6, z))
		}
		k.drum(iron, v(-13.4, 0, z), 6, 0.25, 0.35, 0.6)
	})
	for _, gap := range gaps {
		k.container(v(-8.2, 0, gap+5))
		k.lampPost(v(-6.4, 0, gap-3))
		k.crate(v(-6, 0, gap+6), 1.2)
		k.crate(v(6, 0, gap-4), 1.3)
		k.crate(v(6, 1.3, gap-4), 0.9)
	}
	for z := 10.0; z > -58; z -= 4 {
		sides(func(side float64, _ string) { k.face(0xe8c84a, oblong(v(side*4.6, 0.03, z), 0.18, 2)...) })
	}
	k.turned(v(0, 0, -70), 0, func() { k.house(8, 3) })
	sides(func(side float64, _ string) {
		k.turned(v(side*13, 0, -70), 0, func() { k.house(6, 2) })
		k.turned(v(side*7, 0, -84), 0, func() { k.house(10, 3) })
		k.lampPost(v(side*4.4, 0, -69))
	})
}

func (k *kit) stall() {
	p := k.pick(0xd8443c, 0x2fb5a0, 0x4f86c6)
	k.block(timber, vec{}, v(2.8, 0.9, 1.1))
	for i := range 6 {
		x := float64(i)*0.5 - 1.25
		k.at(v(x, 2.4, 0), v(16, 0, 0), func() { k.block([]paint{p, 0xf2efe6}[i%2], vec{}, v(0.5, 0.06, 1.9)) })
		k.gem(k.pick(0xff8c2e, 0x8cc63f, 0xe23b2e), v(x*0.9, 1.05, 0.2), 0.19)
	}
	sides(func(side float64, _ string) { k.block(0x6b4630, v(side*1.35, 0, 0.5), v(0.08, 2.3, 0.08)) })
}

func (k *kit) lanterns(z float64) {
	const count = 8
	at := func(i int) vec { x := 14*float64(i)/count - 7; return v(x, 4.9+x*x/50, z) }
	for i := range count {
		if k.beam(iron, at(i), at(i+1), 0.03); i > 0 {
			k.drum(k.pick(ember, lamp, 0xff6fa8|lit), at(i).Add(v(0, -0.42, 0)), 6, 0.15, 0.22, 0.4)
		}
	}
}

// market has a bridge over the lane beyond each gap, with its deck at 3.6 m.
func market(k *kit) {
	k.paving(v(-16, 0, -72), v(16, 0, 12), 1.6, 0x6f6a7c, 0x7c7486, 0x666274)
	frontage(func(z float64) {
		sides(func(side float64, _ string) {
			k.turned(v(side*7, 0, z), -90*side, func() { k.house(6, 2+k.random.IntN(2)) })
		})
	})
	for _, gap := range gaps {
		k.lanterns(gap + 1)
		k.lanterns(gap + 12)
		k.block(0xb8a898, v(0, 3.2, gap-6), v(14, 0.4, 2))
		k.beam(iron, v(-7, 4.1, gap-5), v(7, 4.1, gap-5), 0.06)
		sides(func(side float64, _ string) {
			k.turned(v(side*5.7, 0, gap+5), -90*side, k.stall)
			k.taper(0xb8a898, v(side*6.4, 0, gap-6), v(1, 3.2, 2), 2, 2)
			k.block(0x3d4658, v(side*15, 0, gap), v(1, 7, 5))
		})
	}
	k.turned(v(0, 0, -69), 0, func() {
		k.house(14, 2)
		k.block(0xe6dccb, v(0, 0, -1.8), v(4, 14, 4))
		k.drum(0x2f8f9d, v(0, 14, -1.8), 4, 3.4, 0, 4)
		k.at(v(0, 11.4, 0.2), v(90, 0, 0), func() { k.drum(lamp, vec{}, 12, 1.4, 1.4, 0.1) })
		k.beam(iron, v(0, 11.4, 0.4), v(0.7, 12.2, 0.4), 0.12)
	})
}

func (k *kit) furnace() {
	k.taper(0x7a4638, vec{}, v(4.4, 4, 2.6), 3.4, 2.2)
	k.drum(iron, v(0, 4, 0), 8, 0.9, 0.7, 5)
	k.block(iron, v(0, 0.5, 1.2), v(2.2, 1.7, 0.3))
	for x := -0.7; x < 1; x += 0.46 {
		k.pane(0xff8c2e|lit, v(x, 0.7, 1.4), 0.32, 1.3)
	}
}

// foundry has a gantry beyond each gap, with its deck at 3.6 m.
func foundry(k *kit) {
	k.paving(v(-16, 0, -72), v(16, 0, 12), 2, 0x565c66, 0x4c525c, 0x5e636b)
	k.block(0x2a2c36, v(0, 9, -30), v(32, 0.5, 86))
	frontage(func(z float64) {
		sides(func(side float64, _ string) {
			k.turned(v(side*8, 0, z), -90*side, func() {
				k.block(0x6a5650, v(0, 0, -3.5), v(6, 9, 7))
				k.block(0x3d6a78, v(2.8, 0, 0.2), v(0.4, 9, 0.5))
				if k.pane(0x5fb0d8|lit, v(0, 6, 0.06), 3.6, 1.6); int(-z)%2 == 0 {
					k.furnace()
				} else {
					k.crate(v(0, 0, 1), 1.4)
				}
				k.beam(brass, v(-3, 5, 0.3), v(3, 5, 0.3), 0.3)
			})
		})
		k.beam(0x3d6a78, v(-8, 8.4, z), v(8, 8.4, z), 0.5)
		k.drum(lamp, v(0, 7.6, z), 6, 0.55, 0.1, 0.5)
	})
	for _, gap := range gaps {
		k.block(0x3d6a78, v(0, 3.35, gap-6), v(16, 0.25, 2))
		k.beam(0xf0b429, v(-8, 4.1, gap-5), v(8, 4.1, gap-5), 0.07)
		k.face(0xff7a24|lit, oblong(v(0, 0.03, gap-3.2), 16, 0.6)...)
		sides(func(side float64, _ string) {
			k.block(0xf0b429, v(side*5.6, 0, gap-6), v(0.3, 3.4, 0.3))
			k.block(0x2a2c36, v(side*15, 0, gap), v(1, 9, 5))
		})
	}
	k.block(0x6a5650, v(0, 0, -70), v(32, 9, 2))
	k.turned(v(0, 0, -68), 0, k.furnace)
}

// beacon is a pier that leads to a round yard and a lighthouse.
func beacon(k *kit) {
	k.sea(0x1c3a5e, 0x22466c, 0x2a5278)
	for z := 12.0; z > -24; z -= 0.6 {
		k.block(k.pick(timber, 0x8a5c34, 0x7c5430), v(0, -0.2, z), v(9, 0.2, 0.56))
	}
	for z := 10.0; z > -24; z -= 5.5 {
		sides(func(side float64, _ string) {
			k.drum(0x6b4630, v(side*4.4, -3, z), 6, 0.2, 0.2, 4.1)
			k.beam(0xd8c8a0, v(side*4.4, 0.9, z), v(side*4.4, 0.9, max(z-5.5, -23)), 0.05)
			if int(z)%2 == 0 {
				k.lampPost(v(side*4.1, 0, z))
			}
		})
	}
	k.drum(0x7c7486, v(0, -3, -40), 14, 19, 17, 2.99)
	for yaw := 40.0; yaw <= 320; yaw += 14 {
		k.turned(v(0, 0, -40), yaw, func() { k.drum(0x4a4858, v(0, -2, 18), 5, k.between(2, 3.4), 0.7, k.between(2.6, 5)) })
	}
	for band := range 6 {
		b := float64(band)
		k.drum([]paint{0xf2efe6, 0xd8443c}[band%2], v(9, 3*b, -52), 10, 3.4-0.25*b, 3.15-0.25*b, 3)
	}
	k.drum(iron, v(9, 18, -52), 10, 2.8, 2.8, 0.4)
	k.drum(lamp, v(9, 18.4, -52), 8, 1.5, 1.5, 2)
	k.drum(0xd8443c, v(9, 20.4, -52), 8, 2.2, 0, 1.8)
	k.turned(v(-9, 0, -47), 25, func() { k.house(6, 1) })
}
