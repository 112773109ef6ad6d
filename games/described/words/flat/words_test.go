package flat_test

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"

	"upright/games/described/playtest"
	"upright/runtime/draw"
)

func TestMain(m *testing.M) { playtest.Main(m) }

// TestWords plays each description for a second at a time, and checks one line of expressions after each.
func TestWords(t *testing.T) {
	const maze = `map: {look: {tiles: {size: 10, legend: {"#": solid, x: mark}, rows: "#######\n#..#..#\n#..#.x#\n#.....#\n#######\n"}}}`
	const dot = "look: {box: {w: 8, h: 8}}"
	for name, c := range map[string]struct{ types, entities, rules, held, checks string }{
		"patrol": {"a: {behaviours: {patrol: {x: 30, speed: 60, pause: 0.5}}}", "{type: a, id: a, x: 5}", "{on: patrolEnd, do: [addVar: n]}", "",
			"a.x == 35 and n == 1 | a.x == 5 and a.facing == -1 and n == 2"},
		"patrol loop": {"a: {behaviours: {patrol: {points: [[60, 0], [60, 60], [0, 60]], loop: true}}}", "{type: a, id: a}", "", "",
			"a.x == 60 and a.y == 0 | a.y == 60 | a.x == 0 | a.y == 0"},
		"groundWalker turns at edges and walls": {`map: {look: {tiles: {legend: {"#": solid}, rows: "...#\n####\n"}}}, a: {` + dot + `, behaviours: {groundWalker: 30}}`,
			"map, {type: a, id: a, x: 24, y: 12}", "{on: patrolEnd, do: [addVar: n]}", "", "n == 1 and a.facing == -1 | n == 1 | n == 2 and a.y == 12"},
		"groundWalker falls": {`map: {look: {tiles: {legend: {"#": solid}, rows: ".\n#\n"}}}, a: {` + dot + `, behaviours: {groundWalker: {edges: fall}}}`, "map, {type: a, id: a, x: 8, y: 12}", "", "", "a.y > 99"},
		"seek": {"a: {behaviours: {seek: {type: b, speed: 30, within: 10}}}, b: {}", "{type: a, id: a}, {type: b, x: 30, y: 40}, {type: b, x: 99}", "{on: {arrived: {with: b}}, do: [addVar: n]}", "",
			"abs(a.y - 24) < 0.001 and n == 0 | abs(a.x - 24) < 0.001 and n == 1 | n == 1"},
		"seek homes": {"a: {behaviours: {seek: {x: 9999, y: 0, turn: 45}}}", "{type: a, id: a}", "", "", "a.rotation == 45 and a.y < -60"},
		"seek finds a path, and a new one": {maze + ", a: {behaviours: {seek: {x: 45, y: 15, speed: 30, path: square}}}", "map, {type: a, id: a, x: 25, y: 15}",
			"{on: arrived, when: n == 0, do: [addVar: n, moveTo: {x: 25}, setTile: {x: 35, y: 15}]}, {on: frame, when: \"tileAt(a.x, a.y) == 'solid'\", do: [addVar: {name: n, amount: 9}]}", "",
			"abs(a.x - 35) + abs(a.y - 35) < 0.001 | n == 1 | a.x == 45 and n == 1"},
		"shooter and projectile": {"a: {behaviours: {shooter: {shot: s, button: button1, every: 0.5, angle: 90}}}, s: {" + dot + ", behaviours: {projectile: {speed: 100, hits: b, damage: 2}}}, b: {" + dot + ", behaviours: {health: 4}}, mate: {" + dot + "}",
			"{type: a, x: 10, y: 10, player: 1}, {type: mate, x: 40, y: 10}, {type: b, id: b, x: 100, y: 10}", "{on: death, do: [setVar: {name: n, value: event.player}]}", "button1", "b.health == 2 | count(b) == 0 and n == 1 and count(mate) == 1"},
		"a fan of shots leaves the picture": {"a: {behaviours: {shooter: {shot: s, count: 3, spread: 90, every: 9, delay: 0.5}}}, s: {behaviours: {projectile: 600}}", "{type: a, x: 480, y: 100}", "", "", "count(s) == 2 | count(s) == 0"},
		"a wall ends a shot":                {maze + ", s: {behaviours: {projectile: 5000}, look: {box: {w: 1, h: 1}}}", "map, {type: s, x: 15, y: 15, rotation: 90}", "{on: {bump: right}, do: [setVar: {name: n, value: event.x}]}", "", "n == 35 and count(s) == 0"},
		"turret": {"a: {behaviours: {turret: {shot: s, at: b, range: 200, turn: 80, every: 9}}}, s: {}, b: {}", "{type: a, id: a}, {type: b, x: 100, y: 100}, {type: b, y: -300}", "", "",
			"abs(a.rotation - 80) < 0.001 and count(s) == 0 | abs(a.rotation - 135) < 0.000001 and count(s) == 1"},
		"thrust":          {"a: {behaviours: {thrust: {power: 100, max: 150}}}", "{type: a, id: a, rotation: 90}", "", "up", "abs(a.vx - 100) < 0.001 | abs(a.speed - 150) < 0.001 and a.y == 0"},
		"thrust turns":    {"a: {behaviours: {thrust: {turn: 90, gravity: 60, wrap: true}}}", "{type: a, id: a, y: 530}", "", "right", "a.rotation == 90 and abs(a.vy - 60) < 0.001 and a.y < 30"},
		"grip":            {"a: {vars: {vx: 100}, behaviours: {thrust: {grip: 8}}}", "{type: a, id: a}", "", "", "a.vx < 1"},
		"topDown":         {maze + ", a: {" + dot + ", behaviours: [keys, topDown: 60]}", "map, {type: a, id: a, x: 15, y: 35}", "", "right", "a.x == 56"},
		"topDown lanes":   {maze + ", a: {" + dot + ", vars: {dx: -1}, behaviours: [topDown: {speed: 47, lanes: 10}]}", "map, {type: a, id: a, x: 55, y: 35}", "{on: frame, when: a.x < 40, do: [setVar: {name: a.dx, value: 0}, setVar: {name: a.dy, value: -1}]}", "", "a.x == 25 | abs(a.y - 15) < 0.001"},
		"push and bounce": {"a: {" + dot + ", behaviours: {topDown: {bounce: 0.5}}}, wall: {" + dot + ", behaviours: solid}", "{type: a, id: a}, {type: wall, x: 50}", "{on: roomStart, each: a, do: [push: 30, push: 30]}, {on: {bump: {with: wall}}, do: [addVar: n]}", "", "a.vx == -30 and n == 1"},
		"collectible":     {"a: {" + dot + ", behaviours: {drift: 60}}, gem: {" + dot + ", behaviours: {collectible: {by: a, add: {n: 5}, sound: a.wav, do: [launch: {x: 0, entity: other}]}}}", "{type: a, id: a}, a, {type: gem, x: 30}", "", "", "n == 5 and count(gem) == 0 and a.x < 30"},
		"enter and leave": {"a: {" + dot + ", behaviours: [drift: 10, trigger: b]}, b: {" + dot + "}", "a, {type: b, id: b, x: 15}", "{on: enter, when: {touching: b}, do: [addVar: n]}, {on: leave, do: [addVar: {name: n, amount: other.x}]}", "", "n == 1 | n == 1 | n == 16"},
		"tiles change": {maze, "map", "{on: roomStart, do: [setTile: {x: 15, y: 15, to: x}, wait: 1.5, shiftTiles: {x: 10, y: 10, w: 20, h: 10, dy: 2}]}", "",
			"countTiles(mark) == 2 and countTiles(solid, 0, 0, 70, 10) == 7 | tileAt(15, 35) == 'mark' and tileAt(15, 15) == ''"},
		"bodies stack": {maze + ", a: {" + dot + ", behaviours: body}", "map, {type: a, id: a, x: 15, y: 15}, {type: a, id: b, x: 15, y: 30}", "{on: {bump: {side: bottom, with: map}}, do: [addVar: n]}", "",
			"abs(b.y - 36) < 0.5 and abs(a.y - 28) < 1 and a.grounded and n > 0"},
		"a ball bounces":        {"floor: {look: {box: {w: 99}}, behaviours: solid}, a: {" + dot + ", behaviours: {body: {shape: circle, bounce: 0.9, gravity: 200}}}", "{type: floor, y: 80}, {type: a, id: a}", "", "", "a.vy < -80"},
		"a ball rolls downhill": {`map: {look: {tiles: {legend: {L: slopeDown}, rows: "L\n.L\n..L\n"}}}, a: {` + dot + ", behaviours: {body: {shape: circle, gravity: 100}}}", "map, {type: a, id: a, x: 6, y: -2}", "", "", "a.x > 15 and a.spin > 90"},
	} {
		t.Run(name, func(t *testing.T) {
			g := playtest.Play(t, fmt.Sprintf("vars: {n: 0}\ntypes: {%s}\nrooms: [{name: a, entities: [%s]}]\nrules: [%s]", c.types, c.entities, c.rules))
			g.Press(strings.Fields(c.held)...)
			for check := range strings.SplitSeq(c.checks, "|") {
				g.Run(60)
				g.Expect(strings.Split(check, " and ")...)
			}
		})
	}
}

var red = draw.Color{R: 255, A: 255}

func TestTheViewFollows(t *testing.T) {
	for options, want := range map[string]float64{
		"follow: a":                           500,
		"follow: a, deadZone: [100, 0]":       450,
		"follow: a, lookAhead: 30":            530,
		"follow: a, bounds: [0, 0, 420, 100]": 220,
		"follow: a, lock: room":               600,
		"scrollX: 45":                         45,
		"follow: a, smooth: 0.1":              495,
	} {
		g := playtest.Play(t, `
size: [200, 100]
layers: {world2d: {`+options+`}}
types:
  a: {vars: {facing: 1}, behaviours: {drift: 300}, look: none}
  hill: {look: {box: {w: 2, h: 2, color: red, parallax: 0.5}}}
  flag: {}
rooms: [{name: a, entities: [{type: a, x: 300, y: 50}, {type: hill, x: 401, y: 11}]}]
rules: [{on: {pressed: trigger}, do: [spawnAtPointer: {type: flag, id: flag, snap: 10}]}]`)
		g.Run(60)
		g.Expect(fmt.Sprintf("abs(viewX - %v) < 0.001", want), "viewY == 0")
		if got := g.Picture().Boxes(red); !slices.Equal(got, []string{fmt.Sprintf("%v,10 2x2", 400-want/2)}) {
			t.Errorf("with %s the hill is at %v", options, got)
		}
		g.Shoot(1, 22, 22)
		g.Expect(fmt.Sprintf("abs(flag.x - %v - 22) <= 5", want), "flag.y == 25")
	}
}

func TestAutotilesPickACellByTheirNeighbours(t *testing.T) {
	g := playtest.Play(t, `{format: 1, title: T, rooms: [{name: a, entities: [map]}],
  types: {map: {look: {tiles: {file: sheet.png, size: 4, legend: {"#": {cell: 0, auto: true}}, rows: "....\n.##.\n.#..\n....\n"}}}}}`)
	var cells []int
	for _, q := range g.Picture().Quads {
		cells = append(cells, int(q.Source.X*20))
	}
	if !slices.Equal(cells, []int{2 + 4, 8, 1}) {
		t.Error(cells)
	}
}

func tiledMap(data string) string {
	return `{"orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 8, "tileheight": 8,
"tilesets": [{"firstgid": 1, "source": "sets/land.tsj"}],
"layers": [{"type": "group", "layers": [{"type": "tilelayer", "name": "ground", ` + data + `}]},
 {"type": "objectgroup", "objects": [{"name": "gem", "type": "gem", "x": 8, "y": 0, "width": 8, "height": 8, "properties": [{"name": "worth", "type": "int", "value": 7}]}]}]}`
}

const tiledGame = "types: {map: {look: {tiles: {map: maps/one.tmj}}}, gem: {vars: {worth: 0}}}\nrooms: [{name: a, entities: [{type: map, x: 100}]}]"

func tiledFiles(text string) []string {
	return []string{"maps/one.tmj", text, "maps/sets/land.tsj",
		`{"image": "../../sheet.png", "columns": 10, "tilecount": 10, "tilewidth": 8, "tileheight": 8, "tiles": [{"id": 0, "type": "solid"}, {"id": 2, "class": "hazard"}]}`}
}

func TestTiledMapsLoad(t *testing.T) {
	var packed bytes.Buffer
	z := zlib.NewWriter(&packed)
	if binary.Write(z, binary.LittleEndian, []uint32{0, 2, 1, 3 | 1<<31}) != nil || z.Close() != nil {
		t.Fatal("cannot pack")
	}
	for _, data := range []string{`"data": [0, 2, 1, 2147483651]`, fmt.Sprintf(`"encoding": "base64", "compression": "zlib", "data": %q`, base64.StdEncoding.EncodeToString(packed.Bytes()))} {
		g := playtest.PlayFiles(t, playtest.Files(tiledGame, tiledFiles("\ufeff"+tiledMap(data))...))
		g.Expect("tileAt(104, 12) == 'solid'", "tileAt(112, 12) == 'hazard'", "tileAt(112, 4) == ''", "gem.x == 112", "gem.y == 4", "gem.worth == 7")
		if got := g.Picture().Boxes(draw.White); !slices.Equal(got, []string{"108,0 8x8", "100,8 8x8", "116,8 -8x8"}) {
			t.Error(got)
		}
	}
}

func FuzzTiled(f *testing.F) {
	f.Add(tiledMap(`"data": [0, 2, 1, 3]`))
	f.Add(tiledMap(`"compression": "gzip", "data": "AAAA"`))
	f.Fuzz(func(t *testing.T, text string) {
		files := playtest.Files(tiledGame, tiledFiles(text)...)
		if _, err := playtest.Compile(files); err == nil {
			playtest.PlayFiles(t, files).Picture()
		}
	})
}

func TestMistakesAreNamed(t *testing.T) {
	for want, description := range map[string]string{
		`game.yaml:7: the legend has no "?"`: "types:\n a:\n  look:\n   tiles:\n    rows: |\n     ..\n     .?\n",
		`did you mean "oneWay"`:              `types: {a: {look: {tiles: {rows: "-\n", legend: {"-": oneway}}}}}`,
		`runs past the 10 cells`:             `types: {a: {look: {tiles: {rows: "-\n", file: sheet.png, size: 8, legend: {"-": {cell: 10}}}}}}`,
		`no tile type called "lava"`:         `rules: [{on: {tile: lava}}]`,
		`has no speed to change`:             `types: {a: {rules: [{on: frame, do: [push: 1]}]}}`,
		`it has 3 tiles where the map has 4`: tiledGame,
	} {
		if _, err := playtest.Compile(playtest.Files(description, tiledFiles(tiledMap(`"data": [0, 2, 1]`))...)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestASavedGameHasTheSameFuture(t *testing.T) {
	everything := `
size: [100, 80]
vars: {n: 0}
layers: {world2d: {follow: hero, smooth: 0.3, lookAhead: 9, deadZone: [8, 8]}}
types:
  map: {look: {tiles: {rows: "#H.....~~#\n#H.-...~~#\n#cc>>/#~~#\n#........#\n##########\n", legend: ` + strings.Replace(legend, "\n", "", 1) + `}}}
  hero:
    look: {box: {w: 8, h: 12}}
    behaviours: [platformer: {accel: 0.2, airJumps: 1, jumpCut: 0.5, dash: 200, wallJump: 90, wallSlide: 20}, trigger: [foe, ghost], shooter: {shot: shot, button: trigger, angle: 90}]
  shot: {look: {box: {w: 2, h: 2}}, behaviours: {projectile: {speed: 90, gravity: 50, hits: foe}}}
  foe: {look: {box: {w: 8, h: 8}}, behaviours: [groundWalker, health: 3, turret: {shot: gem, at: hero, every: 1, turn: 99, rotate: false}]}
  gem: {look: {box: {w: 4, h: 4}}, behaviours: {collectible: {by: hero, add: {n: 1}}}}
  ghost: {look: {box: {w: 8, h: 8}}, behaviours: {seek: {type: hero, path: diagonal, speed: 30}}}
  lift: {look: {box: {w: 16, h: 4}}, behaviours: [solid, patrol: {x: 40, pause: 0.2}]}
  car: {look: {box: {w: 4, h: 4}}, behaviours: thrust}
  ball: {look: {box: {w: 4, h: 4}}, behaviours: [keys, topDown: {lanes: 16}]}
rooms:
  - name: a
    entities: [map, {type: hero, x: 40, y: 20}, {type: foe, x: 60, y: 58}, {type: ghost, x: 130, y: 56}, {type: lift, x: 60, y: 10}, {type: car, x: 50, y: 56}, {type: ball, x: 24, y: 56}]
rules:
  - {on: enter, do: [setTile: {x: "random(16, 140)", y: 56, to: c}]}
  - {on: leave, do: [addVar: n]}`
	playtest.SameFuture(t, playtest.Files(everything), 15)
}
