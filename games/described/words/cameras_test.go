package words_test

import (
	"fmt"
	"math"
	"testing"

	"upright/input"
	"upright/runtime/draw"
)

const yard = `
types:
  floor: {look: {mesh: {w: 80, h: 1, y: -0.5}}, behaviours: solid3d}
  wall: {look: {mesh: {w: 20, h: 8, d: 0.2}}, behaviours: solid3d}
  hero: {look: {mesh: {y: 0.5}}, behaviours: {character: {speed: 6, stick: %s}}}
  eye: {behaviours: {camera: %s}}
  other: {behaviours: camera}
rules:
  - {on: {pressed: button4}, do: {cameraCut: {camera: second, seconds: 1}}}
  - {on: {pressed: button5}, do: [{lookAt: {entity: eye, at: [10, 1.5, 6], seconds: 0.5}}, {lookAt: {entity: hero, at: [-5, 0, 0], seconds: 0.5}}]}
  - {on: {pressed: button6}, do: {lookAt: {entity: eye}}}
rooms: [{name: a, entities: [floor, {type: hero, id: hero, ry: 180}, {type: eye, id: eye, y: 1.5, z: 6}, {type: other, id: second, x: 10, y: 1.5, z: 6}, %s]}]`

func TestAFixedCameraWatchesCutsAndLooks(t *testing.T) {
	g := play3d(t, fmt.Sprintf(yard, "world", "{target: hero}", ""))
	g.Press("right")
	g.Run(60)
	g.Release("right")
	about(t, g, "eye.ry", -45, 0.5)
	g.Tap("button5")
	g.Run(62)
	about(t, g, "eye.ry", -90, 1e-6)
	about(t, g, "(hero.ry + 360) % 360", 270, 1e-6)
	g.Tap("button6")
	about(t, g, "eye.ry", -45, 0.5)
	g.Tap("button4")
	g.Run(28)
	holds(t, math.Abs(float64(layerOf(g).Scene.Eye[0])-5) < 0.01, "the view is half way", layerOf(g).Scene.Eye)
	g.Run(31)
	holds(t, layerOf(g).Scene.Eye == draw.Vector{10, 1.5, 6}, "the view is the second camera's")
}

func TestFollowingAndOrbitingCamerasStayThisSideOfWalls(t *testing.T) {
	g := play3d(t, fmt.Sprintf(yard, "turn", "{mode: follow, target: hero, pitch: 0, deadZone: 1}", ""))
	about(t, g, "eye.z", 6, 1e-9)
	g.Press("up")
	g.Run(8)
	about(t, g, "eye.z", 6, 1e-9) // still within the dead zone
	g.Release("up")
	g.Press("left")
	g.Run(36)
	g.Release("left")
	g.Run(300)
	about(t, g, "eye.x", 6, 0.05)

	g = play3d(t, fmt.Sprintf(yard, "camera", "{mode: orbit, target: hero, pitch: 0, speed: 90}", "{type: wall, z: 3}"))
	about(t, g, "eye.z", 2.6, 1e-6)
	g.Send(input.Event{Kind: input.Move, Player: 1, Axis: "rx", Value: 1})
	for range 60 {
		g.Run(1)
		g.Expect("eye.z <= 2.6001")
	}
	about(t, g, "eye.x", -6, 1e-6)
	g.Send(input.Event{Kind: input.Move, Player: 1, Axis: "rx"})
	g.Press("up")
	g.Run(30)
	about(t, g, "hero.x", 3, 0.01) // away from the camera
}

func TestAFirstPersonCameraIsItsTargetsEyes(t *testing.T) {
	g := play3d(t, fmt.Sprintf(yard, "turn", "{mode: first, target: hero, height: 1.6}", "{type: wall, z: -3}"))
	holds(t, len(layerOf(g).Scene.Parts) == 2, "the hero is not drawn")
	g.Press("up")
	g.Run(60)
	about(t, g, "eye.z", -2.55, 1e-6)
	g.Release("up")
	g.Press("right")
	g.Run(36)
	about(t, g, "eye.ry", -90, 1e-6)
	about(t, g, "eye.y", 1.6, 1e-6)
}

const railway = `
vars: {open: false, right: false}
types:
  eye: {behaviours: {camera: {mode: rail, cover: {keyHeld: down}}}}
  wall: {look: {mesh: {w: 9, d: 0.2}}, behaviours: solid3d}
rules:
  - {on: {pressed: button1}, do: pathNext}
  - {on: {pressed: button2}, do: {setVar: {name: open, value: true}}}
  - {on: {pressed: button3}, do: {setVar: {name: right, value: true}}}
  - {on: {pressed: button4}, do: {setTrack: {entity: eye, track: blocked}}}
  - {on: stopped, do: {say: "at {event.stop}"}}
  - {on: stopTimedOut, do: {say: "late {event.stop}"}}
  - {on: railEnd, do: {say: "end {event.track}"}}
rooms:
  - name: a
    entities: [{type: eye, id: eye, track: main}, {type: wall, x: 50, z: -5}]
    tracks:
      main:
        rail:
          - {place: [0, 2, 0]}
          - {place: [0, 2, -8], ease: in, stop: one, cover: [0, -1, 0], look: [5, 2, -8]}
          - {place: [0, 2, -16], stop: two, until: open}
          - {place: [0, 2, -24], stop: three, seconds: 2, forks: [{track: east, when: right}, west]}
      east: {rail: [{at: 1, place: [8, 2, -24], ease: linear}]}
      west: {rail: [{at: 1, place: [-8, 2, -24], ease: linear}]}
      blocked: {rail: [{place: [50, 0, 0]}, {place: [50, 0, -10]}]}`

func TestARailStopsEasesDucksTimesOutAndForks(t *testing.T) {
	for fork, side := range map[string]float64{"east": 1, "west": -1} {
		g := play3d(t, railway)
		g.Press("down")
		g.Run(30)
		about(t, g, "eye.z", -2, 1e-6)
		g.Expect("eye.cover == 0")
		g.Run(200)
		g.Said("at one")
		g.Expect("eye.stop == 'one'", "eye.cover == 1")
		about(t, g, "eye.y", 1, 1e-6)
		about(t, g, "eye.ry", -90, 1e-6)
		g.Release("down")
		g.Tap("button1")
		g.Run(28)
		about(t, g, "eye.z", -12, 0.3)
		g.Run(200)
		g.Said("at two")
		if g.Tap("button2"); side > 0 {
			g.Tap("button3")
		}
		g.Until("the last stop", func() bool { return g.Eval("eye.stop == 'three'").True() })
		g.Run(60)
		about(t, g, "eye.timeLeft", 1, 1e-6)
		g.Run(90)
		about(t, g, "eye.x", 4*side, 0.01)
		g.Run(60)
		g.Said("at three", "late three", "end "+fork)
		g.Tap("button4")
		g.Run(90)
		about(t, g, "eye.z", -4.6, 1e-6) // the wall is in its way
	}
}

func TestARailOfFramesFollowsTheDiscAndHoldsItAtAStop(t *testing.T) {
	g := play3d(t, `
disc: disc.mkv
types: {eye: {behaviours: {camera: rail}}}
rooms:
  - name: a
    clip: {clip: {from: 100, to: 400}}
    entities: [{type: eye, id: eye, track: main}]
    tracks: {main: {rail: [{at: 100, place: [0, 0, 0]}, {at: 130, place: [30, 0, 0], ease: linear, stop: here}, {at: 160, place: [60, 0, 0], ease: linear}]}}
rules: [{on: {pressed: button1}, do: pathNext}]`)
	g.Run(20)
	about(t, g, "eye.x - frame", -100, 1e-6)
	g.Run(200)
	g.Expect("frame == 130")
	g.Tap("button1")
	g.Run(20)
	g.Expect("frame > 135")
	about(t, g, "eye.x - frame", -100, 1e-6)
}
