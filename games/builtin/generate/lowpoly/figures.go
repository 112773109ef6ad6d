package lowpoly

import (
	"math"

	"upright/games/described/space/geom"
)

const (
	iron  paint = 0x30343f
	steel paint = 0xaebccb
	brass paint = 0xe0a63c
	skin  paint = 0xe8b48c
	ember       = 0xff5a2a | lit
	lamp        = 0xffd98a | lit
)

// outfit dresses the one skeleton that every figure has.
type outfit struct {
	coat, limbs, trim paint
	// bulk multiplies the width of its body and limbs.
	bulk              float64
	head, chest, hand func()
}

func (k *kit) figure(o outfit) {
	b := o.bulk
	k.bone("hips", v(0, 0.95, 0), func() {
		k.taper(o.trim, v(0, -0.1, 0), v(0.3*b, 0.2, 0.2*b), 0.32*b, 0.22*b)
		k.bone("chest", v(0, 0.1, 0), func() {
			k.taper(o.coat, vec{}, v(0.32*b, 0.44, 0.22*b), 0.48*b, 0.3*b)
			k.bone("head", v(0, 0.47, 0), o.head)
			o.chest()
			sides(func(side float64, name string) { k.arm(o, side, name) })
		})
		sides(func(side float64, name string) {
			k.bone("thigh"+name, v(side*0.1*b, -0.06, 0), func() {
				k.taper(o.limbs, v(0, -0.42, 0), v(0.12*b, 0.42, 0.13*b), 0.16*b, 0.18*b)
				k.bone("shin"+name, v(0, -0.42, 0), func() {
					k.taper(o.limbs, v(0, -0.38, 0), v(0.1*b, 0.4, 0.11*b), 0.13*b, 0.15*b)
					k.bone("foot"+name, v(0, -0.38, 0), func() { k.taper(o.trim, v(0, -0.09, 0.04), v(0.14*b, 0.12, 0.28), 0.12*b, 0.18) })
				})
			})
		})
	})
}

func (k *kit) arm(o outfit, side float64, name string) {
	b := o.bulk
	k.bone("arm"+name, v(side*0.3*b, 0.38, 0), func() {
		k.gem(o.coat, vec{}, 0.11*b)
		k.block(o.limbs, v(0, -0.3, 0), v(0.1*b, 0.28, 0.1*b))
		k.bone("fore"+name, v(0, -0.3, 0), func() {
			k.taper(o.coat, v(0, -0.26, 0), v(0.1*b, 0.27, 0.1*b), 0.13*b, 0.13*b)
			k.bone("hand"+name, v(0, -0.27, 0), func() {
				if k.gem(o.trim, v(0, -0.04, 0), 0.065*b); side < 0 && o.hand != nil {
					o.hand()
				}
			})
		})
	})
}

// clockwork is the key in every machine's back, and a dial on its front.
func (k *kit) clockwork(bulk float64) {
	k.beam(brass, v(0, 0.26, 0), v(0, 0.26, -0.3*bulk), 0.04)
	sides(func(side float64, _ string) { k.block(brass, v(side*0.1, 0.18, -0.3*bulk), v(0.16, 0.16, 0.03)) })
	k.at(v(0, 0.26, 0.12*bulk), v(90, 0, 0), func() { k.drum(brass, vec{}, 8, 0.09*bulk, 0.08*bulk, 0.04) })
}

func (k *kit) visor(shell, eye paint) {
	k.drum(shell, vec{}, 8, 0.15, 0.17, 0.24)
	k.drum(shell, v(0, 0.24, 0), 8, 0.17, 0.08, 0.08)
	k.block(iron, v(0, 0.1, 0.12), v(0.25, 0.11, 0.09))
	sides(func(side float64, _ string) { k.block(eye, v(side*0.06, 0.125, 0.16), v(0.075, 0.06, 0.03)) })
}

func (k *kit) cannon(radius float64) {
	k.drum(iron, v(0, -0.36, 0), 6, radius, radius*1.5, 0.34)
	k.drum(brass, v(0, -0.4, 0), 6, radius*1.4, radius*1.4, 0.06)
}

func trooper(k *kit) {
	k.figure(outfit{0x4f86c6, steel, iron, 1.05, func() {
		k.visor(steel, ember)
		k.drum(0xd8443c, v(0, 0.31, 0), 4, 0.03, 0.05, 0.12)
	}, func() { k.clockwork(1.05) }, func() { k.cannon(0.04) }})
	k.clips = []clip{idle, run, aim, flinch}
}

func lancer(k *kit) {
	k.figure(outfit{0xd8443c, iron, steel, 0.9, func() {
		k.visor(0xd8443c, 0xfff06a|lit)
		k.taper(steel, v(0, 0.28, 0), v(0.03, 0.22, 0.26), 0.01, 0.05)
	}, func() { k.clockwork(0.9) }, func() { k.taper(0x9ff4ff|lit, v(0, -0.85, 0), v(0.01, 0.8, 0.02), 0.03, 0.1) }})
	k.clips = []clip{idle, run, {"aim", 0.9, raised}, flinch}
}

func brute(k *kit) {
	k.figure(outfit{0x5d8a4a, iron, brass, 1.65, func() { k.visor(brass, ember) }, func() {
		k.clockwork(1.65)
		sides(func(side float64, _ string) { k.drum(iron, v(side*0.22, 0.3, -0.24), 6, 0.06, 0.08, 0.5) })
	}, func() { k.cannon(0.09) }})
	k.clips = []clip{idle, {"run", 1.1, stride(28, 4)}, aim, flinch}
}

// boss is drawn several times its size. Its weak points are its shoulders and its furnace.
func boss(k *kit) {
	k.figure(outfit{0x28365e, iron, brass, 1.9, func() {
		k.visor(steel, ember)
		k.drum(0x28365e, v(0, 0.25, 0), 8, 0.18, 0.24, 0.1)
		k.drum(0xf2efe6, v(0, 0.35, 0), 8, 0.24, 0.2, 0.04)
		k.block(brass, v(0, 0.24, 0.18), v(0.28, 0.025, 0.16))
		k.taper(0xf2efe6, v(0, -0.1, 0.15), v(0.06, 0.18, 0.04), 0.26, 0.1)
	}, func() {
		k.clockwork(1.9)
		sides(func(side float64, _ string) {
			k.drum(iron, v(side*0.28, 0.3, -0.26), 6, 0.07, 0.1, 0.62)
			k.block(brass, v(side*0.36, 0.44, 0), v(0.2, 0.04, 0.4))
		})
	}, func() { k.cannon(0.1) }})
	k.clips = []clip{{"idle", 1.6, stride(14, 2)}, aim, flinch, {"throw", 1.2, func(t float64) stance {
		swing := math.Sin(math.Pi * t)
		return stance{"armL": v(-200*swing, 0, 15), "foreL": v(-40*swing, 0, 0), "chest": v(-8*math.Sin(2*math.Pi*t), 20*math.Sin(2*math.Pi*t), 0)}
	}}}
}

// docker is the game's civilian, and the hero of the templates.
func docker(k *kit) {
	const hat = 0xffd53d
	k.figure(outfit{hat, 0xf2efe6, 0x6b4630, 0.95, func() {
		k.taper(skin, vec{}, v(0.18, 0.25, 0.2), 0.23, 0.23)
		k.drum(hat, v(0, 0.21, 0), 8, 0.25, 0.15, 0.06)
		k.drum(hat, v(0, 0.27, 0), 8, 0.15, 0.1, 0.1)
		sides(func(side float64, _ string) { k.block(iron, v(side*0.05, 0.13, 0.11), v(0.03, 0.04, 0.02)) })
	}, func() { k.block(0xf2efe6, v(0, 0.4, 0), v(0.24, 0.07, 0.3)) }, nil})
	k.clips = []clip{{"flee", 0.55, func(t float64) stance {
		s, wave := run.at(t), 14*math.Sin(4*math.Pi*t)
		s["armL"], s["armR"], s["foreL"], s["foreR"] = v(0, 0, 150+wave), v(0, 0, -150+wave), vec{}, vec{}
		return s
	}}, idle, {"walk", 1, stride(25, 2)}, run, {"jump", 0.3, func(t float64) stance {
		return stance{"armL": v(0, 0, 130*t), "armR": v(0, 0, -130*t), "thighL": v(-60*t, 0, 0), "shinL": v(80*t, 0, 0), "thighR": v(20*t, 0, 0), "shinR": v(30*t, 0, 0)}
	}}}
}

// stride swings the legs so many degrees, and leans into it.
func stride(swing, lean float64) func(float64) stance {
	return func(t float64) stance {
		sin, cos := math.Sincos(2 * math.Pi * t)
		s := stance{shift: v(0, -swing/900*sin*sin, 0), "chest": v(lean, swing/5*sin, 0)}
		sides(func(side float64, name string) {
			s["thigh"+name], s["shin"+name] = v(side*swing*sin-lean, 0, 0), v(swing*(0.3+1.3*max(0, -side*cos)), 0, 0)
			s["arm"+name], s["fore"+name] = v(-side*swing*sin, 0, side*8), v(-swing*1.4, 0, 0)
		})
		return s
	}
}

func raised(t float64) stance {
	up := min(1, 2.5*t)
	return stance{"armR": v(-165*up, 0, -18), "foreR": v(-35*up, 0, 0), "armL": v(-40*up, 0, 30), "chest": v(-6*up, -18*up, 0), "thighL": v(-22, 0, 6), "shinL": v(22, 0, 0), "thighR": v(14, 0, -6)}
}

var (
	run  = clip{"run", 0.62, stride(45, 12)}
	idle = clip{"idle", 2, func(t float64) stance {
		breath := math.Sin(2 * math.Pi * t)
		return stance{"chest": v(2*breath, 0, 0), "head": v(0, 12*breath, 0), "armL": v(0, 0, 8+2*breath), "armR": v(0, 0, -8-2*breath), "foreL": v(-15, 0, 0), "foreR": v(-15, 0, 0)}
	}}
	aim = clip{"aim", 1.4, func(t float64) stance {
		sway := math.Sin(2 * math.Pi * t)
		return stance{
			shift: v(0.02*sway, -0.05, 0), "chest": v(4, 14+2*sway, 0), "head": v(0, -14, 0), "armR": v(-84+2*sway, -6, 0), "foreR": v(-8, 0, 0),
			"armL": v(-20, 0, 24), "foreL": v(-70, 0, 0), "thighL": v(-24, 0, 9), "shinL": v(32, 0, 0), "thighR": v(-4, 0, -10), "shinR": v(24, 0, 0),
		}
	}}
	flinch = clip{"flinch", 0.35, func(t float64) stance {
		jolt := math.Sin(math.Pi * math.Sqrt(t))
		return stance{"chest": v(-24*jolt, 0, 0), "head": v(-20*jolt, 0, 0), "armL": v(-30*jolt, 0, 45*jolt), "armR": v(-50, 0, -40*jolt)}
	}}
)

// gull is a flying machine.
func gull(k *kit) {
	k.bone("body", vec{}, func() {
		k.at(v(0, 0, -0.4), v(90, 0, 0), func() {
			k.drum(0xf2efe6, vec{}, 6, 0.06, 0.24, 0.5)
			k.drum(steel, v(0, 0.5, 0), 6, 0.24, 0.16, 0.25)
			k.drum(brass, v(0, 0.75, 0), 4, 0.08, 0, 0.25)
		})
		sides(func(side float64, name string) {
			k.gem(ember, v(side*0.11, 0.1, 0.33), 0.06)
			k.bone("wing"+name, v(side*0.18, 0.08, 0), func() {
				k.at(vec{}, v(0, 0, -90*side), func() {
					k.taper(0xf2efe6, vec{}, v(0.09, 0.45, 0.45), 0.07, 0.4)
					k.taper(iron, v(0, 0.45, 0), v(0.07, 0.4, 0.4), 0.02, 0.1)
				})
			})
		})
	})
	k.clips = []clip{{"fly", 0.45, func(t float64) stance {
		beat := math.Sin(2 * math.Pi * t)
		return stance{shift: geom.Up.Scale(-0.06 * beat), "wingL": v(0, 0, 38*beat), "wingR": v(0, 0, -38*beat)}
	}}}
}

func barrel(k *kit) {
	k.drum(0xe23b2e, vec{}, 10, 0.36, 0.36, 1)
	k.drum(0xffd53d, v(0, 0.38, 0), 10, 0.37, 0.37, 0.24)
	k.drum(iron, v(0, 0.96, 0), 10, 0.38, 0.38, 0.06)
}

func supplies(k *kit) {
	k.block(0xf2efe6, v(0, -0.22, 0), v(0.7, 0.44, 0.44))
	sides(func(side float64, _ string) { k.block(brass, v(side*0.26, -0.24, 0), v(0.08, 0.48, 0.48)) })
}

// barrier is what the players duck behind.
func barrier(k *kit) {
	for row := range 4 {
		k.block(k.pick(0x9a6b3e, 0x8a5c34, 0xa87848), v(0, 0.29*float64(row), 0), v(2, 0.27, 0.3))
	}
	k.block(iron, vec{}, v(1.9, 1.1, 0.24))
	sides(func(side float64, _ string) { k.block(0x59606e, v(side*0.7, 0, 0), v(0.12, 1.17, 0.36)) })
}
