package words_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"upright/appliance/settings"
	"upright/games/builtin/generate/lowpoly"
	"upright/games/described/playtest"
	"upright/runtime/draw"
	"upright/runtime/view"
)

// solidFiles has a 3D scene, a figure with the clips idle, run, aim and flinch, and a picture of hills.
func solidFiles(t testing.TB, description string) fstest.MapFS {
	t.Helper()
	if !strings.Contains(description, "layers:") {
		description += "\nlayers: {scene3d: {}}"
	}
	files := playtest.Files(description)
	for _, name := range []string{"trooper.glb", "hills.png"} {
		data, err := lowpoly.Make(name)
		if err != nil {
			t.Fatal(err)
		}
		files[name] = &fstest.MapFile{Data: data}
	}
	return files
}

func play3d(t *testing.T, description string) *playtest.Game {
	t.Helper()
	g := playtest.PlayFiles(t, solidFiles(t, description))
	return g
}

func layerOf(g *playtest.Game) *draw.Layer {
	var list draw.List
	layer := list.Layer(view.Screen(int(g.Width), int(g.Height), settings.Display{}))
	g.Draw(layer)
	return layer
}

// about fails the test unless an expression is within some distance of a number.
func about(t *testing.T, g *playtest.Game, expression string, want, within float64) {
	t.Helper()
	if got := g.Eval(expression).Number; math.Abs(got-want) > within {
		t.Fatalf("%s is %v, want %v within %v", expression, got, want, within)
	}
}

// firingRange looks along -z from the origin, with 270 of the picture's units to one of the scene's at a distance of 1.
const firingRange = `
vars: {part: "", struck: ""}
rules: [{on: hit, do: [{setVar: {name: part, value: event.part}}, {setVar: {name: struck, value: self.id}}]}, {on: miss, do: {setVar: {name: struck, text: none}}}]
types:
  eye: {behaviours: [{camera: {fov: 90}}, gun]}
  wall: {look: {mesh: {w: 2, d: 0.1}}, behaviours: solid3d}
  glass: {look: {mesh: {w: 2, d: 0.1, color: "#ffffff40"}}, behaviours: {solid3d: {seeThrough: true}}}
  ball: {look: {mesh: sphere}, behaviours: {target: {after: again}}}
  card: {look: {billboard: {file: sheet.png, w: 1, h: 1}}, behaviours: {target: {after: again}}}
  figure:
    look: {model: trooper.glb}
    behaviours:
      - animator: {states: {idle: idle, aim: aim}}
      - target: {after: again}
      - zones:
          - {part: body, at: [0, 1.2, 0], r: 0.6}
          - {part: head, bone: head, at: [0, 0.15, 0], r: 0.2}
          - {part: hand, bone: handR, r: 0.1}
          - {part: key, at: [0, 1.3, -0.9], r: 0.1}
rooms: [{name: range, entities: [{type: eye}, %s]}]`

func shootAt(t *testing.T, g *playtest.Game, x, y, distance float64) {
	t.Helper()
	g.Shoot(1, 480+270*x/distance, 270-270*y/distance)
}

func TestAWallStopsAShotAndGlassPassesIt(t *testing.T) {
	g := play3d(t, fmt.Sprintf(firingRange, `{type: ball, id: hidden, x: -4, z: -6}, {type: wall, x: -2, z: -3}, {type: ball, id: glazed, x: 4, z: -6},
  {type: glass, x: 2, z: -3}, {type: ball, id: open, z: -2}, {type: wall, z: -4}, {type: card, id: sign, y: 3, z: -5}`))
	shootAt(t, g, -4, 0, 6)
	g.Expect("struck == 'none'")
	marks := layerOf(g).Scene.Sprites
	holds(t, len(marks) == 2 && math.Abs(float64(marks[0].Corners[0][2])+2.94) < 0.001, "the wall's face has a mark", marks)
	for want, at := range map[string][3]float64{"glazed": {4, 0, 6}, "open": {0, 0, 2}, "sign": {0.45, 3.45, 5}, "none": {0.55, 3, 5}} {
		shootAt(t, g, at[0], at[1], at[2])
		g.Expect("struck == '" + want + "'")
	}
}

func TestTheNearerTargetAndTheNearerZoneWin(t *testing.T) {
	for _, order := range []string{"{type: ball, id: far, z: -9, scale: 4}, {type: ball, id: near, z: -3}", "{type: ball, id: near, z: -3}, {type: ball, id: far, z: -9, scale: 4}"} {
		g := play3d(t, fmt.Sprintf(firingRange, order))
		shootAt(t, g, 0, 0, 1)
		g.Expect("struck == 'near'")
	}
	// The head's ball lies almost wholly within the body's.
	g := play3d(t, fmt.Sprintf(firingRange, "{type: figure, id: it, y: -1.5, z: -4}"))
	for _, shot := range []struct {
		x, y float64
		part string
	}{{0, 1.67, "head"}, {0, 1.58, "head"}, {0, 1.52, "body"}, {0, 1.3, "body"}, {0.1, 0.3, ""}, {-0.39, 0.88, "hand"}} {
		shootAt(t, g, shot.x, shot.y-1.5, 4)
		g.Expect("struck == 'it'", "part == '"+shot.part+"'")
	}
	shootAt(t, g, 0, 0.3-1.5, 4)
	g.Expect("struck == 'none'") // between its legs

	*g.Entities()[1].State() = g.Eval("'aim'")
	g.Run(20)
	shootAt(t, g, -0.39, 0.88-1.5, 4)
	g.Expect("part != 'hand'")
}

func TestEachLookReachesTheDrawList(t *testing.T) {
	g := play3d(t, `
disc: disc.mkv
layers: {scene3d: {sun: {color: red, from: [0, 2, 0]}}}
types:
  things:
    look:
      - mesh: {color: "#0000ff80", z: -1}
      - mesh: {shape: panel, video: true, unlit: true}
      - mesh: {shape: cone, occluder: true}
      - mesh: {z: 50}
      - model: {file: trooper.glb, animation: run, y: 1, shadow: 0.5}
      - light: {color: blue, strength: 1, on: head, angle: 120}
      - billboard: {file: sheet.png, columns: 10, frame: 3}
      - text3d: HELLO
      - label3d: {y: 1.6, look: {box: {w: 10, h: 10, color: red}}}
      - label3d: {y: -3, look: {box: {color: blue}}}
  land: {look: {terrain: {file: hills.png, w: 40, d: 40, h: 5}}, behaviours: solid3d}
  fountain: {look: {particles3d: {rate: 60, seconds: 0.5}}}
rooms:
  - {name: over, clip: 5, entities: [things, land]}
  - {name: misty, atmosphere: {sky: navy, fog: {color: blue, from: 2, to: 9}}, entities: [fountain]}
rules:
  - {on: {pressed: button1}, do: {goTo: misty}}
  - {on: {pressed: button2}, do: {emit3d: {type: fountain, count: 100, y: 1}}}`)
	l := layerOf(g)
	s := &l.Scene
	holds(t, s.Shown && s.Under == 1 && l.Quads[0].Image == g.Disc.Picture(), "the scene is over the disc", s.Under)
	holds(t, len(s.Parts) == 6, "the box behind the camera is left out", len(s.Parts))
	holds(t, s.Parts[0].Occluder && s.Parts[1].Image == g.Disc.Picture() && s.Parts[2].Bones > 10 && s.Parts[5].Blend, "occluders come first and glass last")
	holds(t, s.SunColor == draw.Vector{1, 0, 0} && s.SunFrom == draw.Vector{0, 1, 0} && s.FogTo == 0, "the light is the layer's", s.Shot)
	lamp := s.Lamps[0]
	holds(t, lamp.Color == draw.Vector{0, 0, 1} && lamp.Position[1] > 2.4 && math.Abs(float64(lamp.Cone)-0.5) < 1e-6, "the lamp rides on the head", lamp)
	holds(t, len(s.Sprites) == 2 && math.Abs(float64(s.Sprites[0].Corners[0][1])-0.01) < 1e-4 && math.Abs(s.Sprites[1].Source.X-0.3) < 1e-9, "a shadow lies on the ground, under the billboard", s.Sprites)
	picture := g.Picture()
	same(t, picture.Boxes(red), "475,265 10x10")
	same(t, picture.Boxes(blue)) // it is underground
	holds(t, picture.Shows("HELLO"), "the lettering is set")

	g.Tap("button1")
	g.Run(60)
	s = &layerOf(g).Scene
	holds(t, len(s.Parts) == 1 && s.Parts[0].Sky && s.Fog == draw.Vector{0, 0, 1} && s.FogTo == 9, "the room has its own air", s.Shot)
	holds(t, len(s.Sprites) >= 29 && len(s.Sprites) <= 30, "half a second of particles is in the air", len(s.Sprites))
	g.Tap("button2")
	holds(t, len(layerOf(g).Scene.Sprites) >= 129, "a burst joins them")
}

func TestAnAnimatorBlendsBetweenClips(t *testing.T) {
	g := play3d(t, `
vars: {mix: 0}
types:
  figure:
    look: [{model: trooper.glb}, {light: {on: handR}}, {light: {on: footR, range: 9}}]
    behaviours: {animator: {fade: 0.5, states: {idle: {clip: idle, speed: 0, with: aim, mix: mix}, aim: {clip: aim, speed: 0}, gone: {clip: flinch, end: destroy}}}}
    rules:
      - {on: {pressed: button1}, do: {setState: aim}}
      - {on: {pressed: button2}, do: [{playAnimation: {clip: flinch, bone: chest}}, {say: done}]}
      - {on: {pressed: button3}, do: [{setState: idle}, {setVar: {name: mix, value: 1}}]}
      - {on: {pressed: button4}, do: {setState: gone}}
      - {on: animationDone, do: {say: "{event.state}"}}
rooms: [{name: a, entities: [figure]}]`)
	hand := func() float32 { return layerOf(g).Scene.Lamps[0].Position[1] }
	down := hand()
	g.Tap("button1")
	g.Run(14)
	between := hand()
	g.Run(30)
	up, foot := hand(), layerOf(g).Scene.Lamps[1]
	holds(t, down < between-0.05 && between < up-0.1, "the hand rises over the fade", down, between, up)
	g.Tap("button2")
	g.Run(8)
	holds(t, hand() != up && layerOf(g).Scene.Lamps[1] == foot, "a clip from the chest leaves the legs alone")
	g.Run(15)
	g.Said("done")
	g.Tap("button3")
	g.Run(40)
	holds(t, hand() == up, "a full mix is the second clip", hand(), up)
	g.Tap("button4")
	g.Run(25)
	g.Said("gone")
	g.Expect("count(figure) == 0")
}

func TestSlowMotionSlowsTheGameAndNotTheGun(t *testing.T) {
	g := play3d(t, `
types:
  drone: {behaviours: [{walker3d: {way: fly, speed: 6}}, gun]}
  mote: {behaviours: {drift: {vx: 60}}}
rooms: [{name: a, entities: [{type: drone, id: d, vars: {goalX: 100}}, {type: mote, id: m}]}]
rules: [{on: roomStart, do: {timeScale: {to: 0.25, seconds: 1}}}]`)
	g.Run(1)
	about(t, g, "d.x", 0.025, 1e-9)
	for range 10 {
		g.Shoot(1, 5, 5)
	}
	g.Run(39)
	g.Expect("d.shots == 10", "time == 0.25", "m.x == 15")
	g.Run(60)
	about(t, g, "d.x", 7.5, 1e-6)
}

func TestSightNeedsAClearLineWithinItsCone(t *testing.T) {
	for extra, sees := range map[string]bool{
		"{type: guard}": true, "{type: guard}, {type: glass, z: 2}": true, "{type: guard}, {type: wall, z: 2}": false,
		"{type: guard, ry: 50}": false, "{type: guard, ry: 40}": true, "{type: guard, z: -6}": false,
	} {
		g := play3d(t, `
vars: {seen: false}
types:
  guard: {look: mesh, rules: {on: roomStart, when: {canSee: {target: thief, range: 10, angle: 90}}, do: {setVar: {name: seen, value: true}}}}
  thief: {look: mesh, behaviours: solid3d}
  wall: {look: {mesh: {w: 3, d: 0.1}}, behaviours: solid3d}
  glass: {look: {mesh: {w: 3, d: 0.1}}, behaviours: {solid3d: {seeThrough: true}}}
rooms: [{name: a, entities: [{type: thief, id: thief, z: 5}, `+extra+`]}]`)
		holds(t, g.Eval("seen").True() == sees, extra)
	}
}

func TestMistakesInThreeDimensionsAreNamed(t *testing.T) {
	for description, want := range map[string]string{
		"types: {a: {look: mesh}}\nlayers: {}":                                                    "add scene3d",
		"types: {a: {look: {model: {file: trooper.glb, animation: rum}}}}":                        `no clip called "rum"`,
		"types: {a: {look: {model: trooper.glb}, behaviours: {zones: {part: p, r: 1, bone: x}}}}": `no bone called "x"`,
		"types: {a: {look: {model: sheet.png}, behaviours: {animator: {states: {a: b}}}}}":        "not a sound glTF model",
		"types: {a: {look: model, behaviours: {animator: {states: {a: b}}}}}":                     "model has no file",
		"types: {a: {look: {model: {}}, rules: {on: frame, do: {playAnimation: a}}}}":             "no animator",
		"types: {a: {behaviours: {ragdoll: {bones: a}}}}":                                         "has no model",
		"types: {a: {behaviours: body3d}}":                                                        "has no shape",
		"types: {a: {look: mesh, behaviours: vehicle}}":                                           "no body3d",
		"types: {a: {behaviours: {camera: follow}}}":                                              "has no target",
		"rooms: [{name: a, tracks: {t: {rail: [{place: [1, 2]}]}}}]":                              "three numbers",
		"rooms: [{name: a, tracks: {t: {rail: [{place: [1, 2, 3], forks: u}]}, u: {}}}]":          "has no rail",
	} {
		_, err := playtest.Compile(solidFiles(t, description))
		holds(t, err != nil && strings.Contains(err.Error(), want), description+" is refused with "+want, err)
	}
}
