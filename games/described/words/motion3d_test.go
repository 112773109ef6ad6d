package words_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"upright/games/described/playtest"
)

const course = `
vars: {top: 0}
types:
  floor: {look: {mesh: {w: 60, h: 1, y: -0.5}}, behaviours: solid3d}
  block: {vars: {w: 4, h: 1}, look: {mesh: {w: self.w, h: self.h, d: 4, y: self.h / 2}}, behaviours: solid3d}
  ramp: {vars: {h: 2}, look: {mesh: {shape: ramp, w: 4, h: self.h, y: self.h / 2}}, behaviours: solid3d}
  raft: {look: {mesh: {w: 4, h: 0.2}}, behaviours: [solid3d, {drift: {vx: 1, vy: 0.5}}]}
  ladder: {look: {mesh: {h: 12}}, behaviours: {solid3d: {is: ladder}}}
  pool: {look: {mesh: {w: 20}}, behaviours: {solid3d: {is: water}}}
  land: {look: {terrain: {file: hills.png, w: 40, d: 40, h: 3}}, behaviours: solid3d}
  crate: {look: {mesh: {y: 0.5}}, behaviours: body3d}
  gate:
    behaviours: {trigger3d: {with: hero, size: [2, 2, 1]}}
    rules: [{on: enter, do: {say: {text: in, wait: false}}}, {on: leave, do: {say: {text: out, wait: false}}}]
  hero: {behaviours: {character: {stick: world, speed: 4, jump: 2, gravity: 30, %s}}}
rules: [{on: frame, do: {setVar: {name: top, value: "max(top, hero.y)"}}}]
rooms: [{name: a, entities: [{type: hero, id: hero, y: 0.2}, %s]}]`

func TestACharacterAmongSolids(t *testing.T) {
	for name, c := range map[string]struct {
		options, things, hold string
		y, z                  float64
	}{
		"runs":              {"", "floor", "up", 0, -6},
		"stops at a wall":   {"", "floor, {type: block, z: -4}", "up", 0, -1.65},
		"takes a step":      {"", "floor, {type: block, z: -5, vars: {h: 0.3}}", "up", 0.3, -6},
		"climbs a slope":    {"", "floor, {type: ramp, z: -5}", "up", 1.5, -6},
		"not a steep one":   {"", "floor, {type: ramp, z: -5, vars: {h: 9}}", "up", 0, -2.95},
		"climbs a ladder":   {"climb: 2", "floor, {type: ladder, z: -0.5}, {type: block, z: -2.6, vars: {h: 9}}", "up", 3.2, -0.25},
		"slides on a wall":  {"wallSlide: 1", "{type: block, y: -20, z: -2.35, vars: {h: 30}}", "up", -1.3, 0},
		"sinks in water":    {"swim: 2", "pool", "", -0.55, 0},
		"dashes":            {"dash: {speed: 20, seconds: 0.2}", "floor", "up button2", 0, -9.2},
		"is slow to get on": {"accel: 1", "floor", "up", 0, -4},
	} {
		t.Run(name, func(t *testing.T) {
			g := play3d(t, fmt.Sprintf(course, c.options, c.things))
			g.Press(strings.Fields(c.hold)...)
			g.Run(90)
			about(t, g, "hero.y", c.y, 0.11)
			about(t, g, "hero.z", c.z, 0.15)
		})
	}
}

func TestACharacterJumpsPoundsRidesAndPushes(t *testing.T) {
	g := play3d(t, fmt.Sprintf(course, "airJumps: 1, pound: 30", "floor"))
	g.Run(20)
	g.Tap("button1")
	g.Run(60)
	about(t, g, "top", 2, 0.05)
	g.Tap("button1")
	g.Run(20)
	g.Tap("button1")
	g.Run(20)
	about(t, g, "top", 4, 0.1)
	g.Tap("button3")
	g.Expect("hero.state == 'pound'")
	g.Run(8)
	g.Expect("hero.grounded", "hero.y == 0")

	g = play3d(t, fmt.Sprintf(course, "", "raft"))
	g.Run(120)
	about(t, g, "hero.x", 2, 0.1)
	about(t, g, "hero.y", 1.1, 0.02)

	g = play3d(t, fmt.Sprintf(course, "", "land, {type: gate, z: -2}, {type: crate, id: crate, x: 3, z: -5}"))
	g.Press("up")
	g.Run(75)
	g.Said("in", "out")
	g.Release("up")
	g.Press("right")
	g.Run(80)
	g.Expect("crate.x > 3.5")
	g.Release("right")
	g.Press("up")
	g.Run(190)
	g.Expect("hero.grounded", "hero.y > 0.5")
}

func TestNoPlayGetsACharacterOutOfAPenAndASaveChangesNothing(t *testing.T) {
	const pen = "floor, {type: ramp, x: 1, z: -1, vars: {h: 0.5}}, {type: block, z: -5, vars: {w: 14, h: 9}}, {type: block, z: 5, vars: {w: 14, h: 9}}, {type: block, x: -5, ry: 90, vars: {w: 14, h: 9}}, {type: block, x: 5, ry: 90, vars: {w: 14, h: 9}}"
	description := fmt.Sprintf(course, "dash: {speed: 90, cooldown: 0}, pound: 200", pen)
	saved, plain := play3d(t, description), play3d(t, description)
	rapid.Check(t, func(r *rapid.T) {
		saved.Begin()
		plain.Begin()
		saved.Run(1)
		plain.Run(1)
		for _, name := range rapid.SliceOfN(rapid.SampledFrom([]string{"up", "down", "left", "right", "button1", "button2", "button3"}), 12, 12).Draw(r, "switches") {
			saved.Restore(saved.Capture())
			for _, g := range []*playtest.Game{saved, plain} {
				g.Press(name)
				g.Run(7)
				g.Release(name)
				g.Run(1)
				if e := g.Entities()[0]; max(math.Abs(e.X), math.Abs(e.Z)) > 2.66 || e.Y < -1e-6 {
					r.Fatal("it is out, at", e.Body)
				}
			}
			if a, b := saved.Entities()[0].Body, plain.Entities()[0].Body; a != b {
				r.Fatal("loading changed its path:", a, b)
			}
		}
	})
}

func TestAWalkerFindsItsWayRoundWallsAndUpRamps(t *testing.T) {
	g := play3d(t, `
types:
  floor: {look: {mesh: {w: 30, h: 1, y: -0.5}}, behaviours: solid3d}
  wall: {look: {mesh: {w: 12, h: 3, d: 0.2, y: 1.5}}, behaviours: solid3d}
  deck: {look: [{mesh: {w: 4, h: 0.2, y: 2.9}}, {mesh: {shape: ramp, w: 4, h: 3, d: 6, x: 5, y: 1.5, ry: 90}}], behaviours: solid3d}
  post: {}
  chaser: {behaviours: {walker3d: {speed: 4, follow: goal, stopAt: 0.5}}, rules: {on: arrived, do: {say: there}}}
  roamer: {behaviours: {walker3d: {speed: 4, wander: 3}}}
rooms:
  - name: a
    entities: [floor, {type: wall, z: 5}, {type: deck, z: -5}, {type: post, id: goal, y: 3, z: -5}, {type: chaser, id: it, z: 10}, {type: roamer, id: roamer, x: -11, z: -11}]`)
	walked, roamed := 0.0, 0.0
	g.Until("it arrives", func() bool {
		g.Expect("abs(it.z - 5) > 0.3 or abs(it.x) > 6.2", "abs(roamer.x + 11) <= 3 and abs(roamer.z + 11) <= 3")
		walked, roamed = walked+g.Eval("it.speed").Number/60, roamed+g.Eval("roamer.speed").Number/60
		return len(g.Cabinet.Printed) > 0
	})
	about(t, g, "it.y", 3, 1e-6)
	holds(t, walked > 20 && walked < 27 && roamed > 10, "the way is short, and the roamer keeps going", walked, roamed)
}

const workshop = `
vars: {knocks: 0}
types:
  floor: {look: {mesh: {w: 400, h: 1, y: -0.5}}, behaviours: solid3d}
  slope: {look: {mesh: {shape: ramp, w: 8, h: 2, y: 1}}, behaviours: solid3d}
  crate: {look: mesh, behaviours: {body3d: {knock: 5}}, rules: {on: {collision: {with: ball}}, do: {addVar: knocks}}}
  ball: {look: {mesh: sphere}, behaviours: {body3d: {shape: sphere, bounce: 0.5, mass: 4}}}
  pin: {look: {mesh: {w: 0.4, h: 2}}, behaviours: {body3d: capsule}}
  pendulum: {look: {mesh: sphere}, behaviours: [body3d, {joint: {kind: ball, anchor: [-2, 0, 0]}}]}
  door: {look: mesh, behaviours: [body3d, {joint: {motor: 90, limits: [-10, 60]}}]}
  lift: {look: mesh, behaviours: [body3d, {joint: {kind: slider, limits: [-1, 0]}}]}
  rider: {look: mesh, behaviours: [body3d, {joint: {kind: fixed, to: it}}]}
  car: {look: {mesh: {w: 1.8, h: 0.6, d: 3.6}}, behaviours: [{body3d: {mass: 800}}, {vehicle: {top: 20}}, racer], rules: {on: lapped, do: {say: "lap {event.lap}"}}}
  eye: {behaviours: [camera, gun]}
  doll:
    look: [{model: trooper.glb}, {light: {on: head}}]
    behaviours: [target, {health: {keep: true}}, {ragdoll: {bones: [hips, chest, head, armL, armR, thighL, shinL, thighR, shinR], seconds: 3}}]
rules: [{on: {pressed: button8}, do: {restart: game}}, {each: crate, on: {pressed: button7}, do: {setVar: {name: self.vx, value: 1e15}}}]
rooms:
  - name: a
    entities: [floor, %s]
    tracks: {ring: {rail: [{place: [0, 0, 0]}, {place: [0, 0, 50]}, {place: [50, 0, 50]}, {place: [50, 0, 0]}]}}`

func TestBodiesFallBounceRollAndKnock(t *testing.T) {
	g := play3d(t, fmt.Sprintf(workshop, "{type: crate, id: it, y: 5.4}, {type: ball, id: ball, x: 9, y: 4.5}, {type: pin, id: pin, x: -9, y: 2, rx: 20}"))
	g.Run(30)
	about(t, g, "it.y", 5.4-9.8/8, 0.03)
	g.Until("the ball turns back", func() bool { return g.Eval("ball.vy > 0").True() })
	about(t, g, "ball.vy", math.Sqrt(2*9.8*4)/2, 0.2)
	g.Run(240)
	about(t, g, "it.y", 0.5, 0.01)
	about(t, g, "pin.y", 0.2, 0.01)
	g.Tap("button7") // far too fast for the physics library, which must not abort
	g.Run(10)

	g = play3d(t, fmt.Sprintf(workshop, "slope, {type: ball, y: 2.4, z: -3}, {type: crate, id: it, y: 0.5, z: 6}"))
	g.Run(200)
	g.Expect("knocks > 0", "it.z > 6.1")

	g = play3d(t, fmt.Sprintf(workshop, "{type: eye, y: 0.5, z: 5}, {type: crate, id: it, y: 0.5}"))
	g.Run(5)
	g.Shoot(1, 480, 270)
	about(t, g, "it.vz", -5, 0.3)
}

func TestJointsHold(t *testing.T) {
	g := play3d(t, fmt.Sprintf(workshop, `{type: pendulum, id: bob, x: 2, y: 9}, {type: door, id: door, y: 3, z: 9},
  {type: lift, id: it, x: 9, y: 5}, {type: rider, id: rider, x: 9, y: 5, z: 1.5}`))
	g.Run(30)
	about(t, g, "door.ry", 45, 2)
	g.Run(25)
	about(t, g, "bob.y", 7, 0.05)
	g.Run(90)
	about(t, g, "bob.x * bob.x + (bob.y - 9) * (bob.y - 9)", 4, 0.05)
	about(t, g, "door.ry", 60, 2)
	about(t, g, "it.y", 4, 0.02)
	about(t, g, "rider.y", 4, 0.05)
}

func TestAVehicleDrivesSteersAndBrakesAndARacerLaps(t *testing.T) {
	g := play3d(t, fmt.Sprintf(workshop, "{type: car, id: it, player: 1, x: -60, y: 1, z: -150}, {type: car, id: rival, y: 1, track: ring}"))
	g.Run(120)
	about(t, g, "it.y", 0.6, 0.02)
	g.Press("button1")
	g.Run(360)
	about(t, g, "it.vz", 20, 0.5)
	g.Press("right")
	g.Run(60)
	g.Expect("it.vx < -8", "abs(it.rotation) < 10")
	g.Release("button1", "right")
	g.Press("button2")
	g.Run(45)
	g.Expect("it.speed < 3")
	g.Release("button2")
	g.Until("a lap", func() bool { return len(g.Cabinet.Printed) > 0 })
	g.Said("lap 1")
	g.Expect("time < 22", "rival.place == 1", "it.place == 2")
}

func TestARagdollFallsAndIsRemoved(t *testing.T) {
	g := play3d(t, fmt.Sprintf(workshop, "{type: eye, y: 1.2, z: 5}, {type: doll, id: it}"))
	g.Shoot(1, 480, 270)
	g.Run(150)
	head := layerOf(g).Scene.Lamps[0].Position
	holds(t, head[1] > 0 && head[1] < 0.4 && head[2] < -0.5 && head[2] > -4, "its head lies on the floor, away from the gun", head)
	g.Run(30)
	g.Expect("count(doll) == 0")
}
