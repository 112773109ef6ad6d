package adventure_test

import (
	"strings"
	"testing"

	"upright/games/described/playtest"
	"upright/input"
	"upright/runtime/draw"
)

func TestMain(m *testing.M) { playtest.Main(m) }

// story names no place, so it runs over any room.
const story = `
size: [260, 260]
vars: {word: "", lit: false}
layers: {parser: {verbs: {use: {words: [pry open]}, give: {joins: to}}}}
items: {key: {label: brass key, description: Worn.}}
dialogues:
  guard:
    - {name: top, says: Halt., choices: [{text: "Why?", goto: why}, {text: I have a key., when: has(key), do: [win]}, Bye.]}
    - {name: why, says: Orders., choices: [{text: Oh., goto: top}]}
rules:
  - {on: {verb: use}, do: [say: {text: general, wait: false}]}
  - {on: {verb: {verb: use, noun: chest, using: key}}, do: [take: key, say: {text: opened, wait: false}]}
  - {on: {verb: {verb: use, noun: chest}}, do: [say: {text: locked, wait: false}]}
  - {on: {verb: {verb: use, noun: chest}}, when: lit, do: [say: {text: gleaming, wait: false}]}
  - {on: {verb: {verb: take, noun: key}}, do: [give: key, destroy]}
  - {on: {verb: {verb: talk, noun: guard}}, do: [talk: guard, say: {text: over, wait: false}]}
  - {on: {said: light lamp}, do: [setVar: {name: lit, value: true}, setVerb: take]}
  - {on: {said: riddle}, do: [ask: {text: "Word?", name: word, offers: [fish]}]}
  - {on: {said: parade}, controls: false, do: [walkTo: {to: chest}, face: left, say: {text: there, wait: false}]}
  - {on: frame, when: [{hover: chest}, once], do: [say: {text: hovering, wait: false}]}
types:
  hero: {behaviours: {walker: {hero: true, speed: 300}}, look: {box: {w: 4, h: 4, color: red}}}
  key: {behaviours: {hotspot: {label: brass key, verb: take}}, look: box}
  chest: {behaviours: {hotspot: {synonyms: [box], description: Oak., stand: [-10]}}, look: box}
  guard: {behaviours: hotspot, look: box}
`

const flat = `
rooms:
  - name: hall
    walk: {areas: [0, 0, 256, 0, 256, 180, 0, 180], holes: [100, 0, 120, 0, 120, 150, 100, 150], scale: [0, 0.5, 100, 1]}
    entities: [{type: hero, id: hero, x: 20, y: 20}, {type: key, x: 50, y: 100}, {type: chest, id: chest, x: 200, y: 20}, {type: guard, x: 200, y: 120}]`

const deep = `
rooms:
  - name: hall
    walk: {plane: xz, areas: [0, 0, 256, 0, 256, 180, 0, 180], holes: [100, 0, 120, 0, 120, 150, 100, 150]}
    entities: [{type: hero, id: hero, x: 20, z: 20}, {type: key, x: 50, z: 100}, {type: chest, id: chest, x: 200, z: 20}, {type: guard, x: 200, z: 120}]`

func settle(g *playtest.Game) {
	g.Run(1)
	g.Until("the end of the errand", func() bool { return !g.Occupied() })
}

// converse takes lines of "what is typed > what is answered | and answered".
func converse(t *testing.T, g *playtest.Game, script string) {
	t.Helper()
	for line := range strings.Lines(strings.TrimSpace(script)) {
		typed, want, _ := strings.Cut(strings.TrimSpace(line), " >")
		g.Cabinet.Printed = nil
		g.Type(typed + "\n")
		settle(g)
		if got := strings.Join(g.Cabinet.Printed[1:], " | "); got != strings.TrimSpace(want) {
			t.Fatalf("%q got %q, want %q", typed, got, want)
		}
	}
}

func TestTheSameRulesRunInAFlatRoomAndADeepOne(t *testing.T) {
	for _, room := range []string{flat, deep} {
		g := playtest.Play(t, story+room)
		converse(t, g, `
			look > You see: brass key, chest, guard.
			Please, EXAMINE the box! > Oak.
			dance wildly > I don't understand 'dance wildly'.
			take moon > You don't see that here.
			take > You need to say what.
			i > You are carrying nothing.
			talk to guard > Halt. | 1. Why? | 2. Bye.
			1 > Orders. | 1. Oh.
			1 > Halt. | 1. Why? | 2. Bye.
			2 > over
			use guard > general
			pry open chest > locked
			now light lamp >
			open chest > gleaming
			pick up the brass key >
			inventory > You are carrying: brass key.
			look at key > Worn.
			give key to guard > Nothing happens.
			talk guard > Halt. | 1. Why? | 2. I have a key. | 3. Bye.
			2 > over
			unlock chest with key > opened
			riddle > Word? | 1. fish
			Swordfish >
			parade > there`)
		g.Expect("not has(key)", "word == 'Swordfish'", "hero.x == 190", "hero.heading == 'left'", "transcript == 'there'")
		if len(g.Heard("won")) != 1 || !strings.Contains(strings.Join(g.Heard("verb"), "\n"), "verb=give noun=guard using=key") {
			t.Error(g.Heard("won"), g.Heard("verb"))
		}
	}
}

func TestKeyboardGunAndStickRaiseTheSameEvents(t *testing.T) {
	for name, play := range map[string][2]func(*playtest.Game){
		"keyboard": {func(g *playtest.Game) { g.Type("get kez\by\n") }, func(g *playtest.Game) { g.Type("use key on chest\n") }},
		"gun": {func(g *playtest.Game) { g.Shoot(1, 50, 100) }, func(g *playtest.Game) {
			g.Shoot(1, 160, 238)
			g.Expect("verb == 'use'")
			g.Shoot(1, 20, 252)
			g.Shoot(1, 200, 20)
		}},
		"stick": {func(g *playtest.Game) { g.Tap("button1", "right", "button1", "button1") }, func(g *playtest.Game) {
			g.Tap("button1", "left", "left", "button1", "right", "button1", "right", "button1")
		}},
	} {
		g := playtest.Play(t, story+flat)
		for _, order := range play {
			order(g)
			settle(g)
		}
		if got := strings.Join(g.Heard("verb"), "; "); got != "key verb=take noun=key using=none; chest#chest verb=use noun=chest using=key" {
			t.Errorf("by %s: %s", name, got)
		}
		if hovered := strings.Contains(strings.Join(g.Cabinet.Printed, ""), "hovering"); hovered == (name == "keyboard") {
			t.Errorf("by %s, hover is %v", name, hovered)
		}
		if p := g.Picture(); !p.Shows("opened") || !p.Shows("TALK") {
			t.Error(p.Texts)
		}
	}
}

func TestAWalkerGoesRoundHolesAndShrinksWithDistance(t *testing.T) {
	g := playtest.Play(t, story+flat)
	g.Expect("abs(hero.scale - 0.6) < 0.001", "hero.z == 20")
	g.Watch = func([]input.Event) { g.Expect("groundAt(hero.x, hero.y) == 'floor'") }
	g.Shoot(1, 150, 60)
	settle(g)
	g.Expect("abs(hero.x - 150) < 0.001", "time < 1.1", "hero.state == 'idle'")
	g.Send(input.Event{Kind: input.Walk, X: 115, Y: 60})
	settle(g)
	g.Expect("hero.x == 120")
	g.Press("left", "down")
	g.Run(60)
	g.Expect("hero.x < 100", "hero.y > 170", "hero.scale == 1")
	if len(g.Heard("arrived")) != 2 {
		t.Error(g.Heard("arrived"))
	}
}

func TestStrokesPaintMeaningsAndWalkBehinds(t *testing.T) {
	g := playtest.Play(t, story+`  pillar: {look: {paint: {size: [8, 40], strokes: [{rect: [0, 0, 8, 40], color: gray}]}}}
rooms:
  - name: hall
    exits: {east: yard, west: {room: yard, when: lit}}
    paint:
      size: [260, 180]
      strokes:
        - {polygon: [0, 0, 40, 0, 0, 40], meaning: wall}
        - {ellipse: [100, 0, 40, 20], color: blue, meaning: water}
        - {line: [200, 0, 200, 30, 259, 30], color: red, size: 2}
        - {fill: [230, 10], color: lime, meaning: trigger}
    entities: [{type: hero, id: hero, x: 50, y: 50}, {type: pillar, id: chest, x: 46, y: 20, z: 60}]
  - {name: yard, entities: [{type: hero, id: hero, x: 99, y: 99}]}`)
	g.Expect("groundAt(5, 5) == 'wall'", "groundAt(30, 30) == 'floor'", "groundAt(120, 10) == 'water'", "groundAt(101, 1) == 'floor'", "groundAt(250, 20) == 'trigger'", "groundAt(250, 40) == 'floor'")
	inFront := func() bool { return g.Picture().Quads[2].Colors[0] == draw.Color{R: 255, A: 255} }
	behind := !inFront()
	g.Send(input.Event{Kind: input.Walk, X: 0, Y: 70})
	if settle(g); !behind || !inFront() {
		t.Error("the hero is drawn on the wrong side of the pillar")
	}
	g.Expect("room == 'hall'")
	g.Send(input.Event{Kind: input.Walk, X: 300, Y: 70})
	settle(g)
	g.Expect("room == 'yard'", "hero.x == 18", "hero.y == 70")
	if got := g.Heard("exit"); len(got) != 1 || got[0] != "hero#hero side=east room=yard" {
		t.Error(got)
	}
}

func TestAConsoleShowsTypedAnswers(t *testing.T) {
	g := playtest.Play(t, `
vars: {name: ""}
layers: {parser: {panel: 0}}
types: {screen: {look: [console: "{transcript}", text: "? {typed}"]}}
rooms: [{name: a, entities: [screen]}]
rules: [{on: roomStart, do: [ask: {text: "Who?", name: name}, say: "Hello, {name}."]}]`)
	g.Type("Ad")
	if p := g.Picture(); !p.Shows("Who?") || !p.Shows("? Ad") {
		t.Error(p.Texts)
	}
	g.Type("a\n")
	if g.Run(1); !g.Picture().Shows("Hello, Ada.") {
		t.Error(g.Picture().Texts)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for want, description := range map[string]string{
		`no thing called "chets"; did you mean "chest"`: strings.Replace(story, "noun: chest", "noun: chets", 1),
		`no node called "wyh"`:                          strings.Replace(story, "goto: why", "goto: wyh", 1),
		`needs the parser layer`:                        "types: {a: {behaviours: hotspot}}",
		`needs one shape`:                               "rooms: [{name: a, paint: [{rect: [1, 2]}]}]",
		`three corners`:                                 "rooms: [{name: a, walk: [1, 2]}]",
	} {
		if _, err := playtest.Compile(playtest.Files(description)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestASavedGameHasTheSameFuture(t *testing.T) {
	playtest.SameFuture(t, playtest.Files(story+flat), 15, "take key\n", "talk guard\n", "1", "2\n", "riddle\n", "parade\n", "use key on chest\n", "loo")
}

func TestEveryExitOfAWalkAreaCanBeTaken(t *testing.T) {
	for side, way := range map[string]string{"north": "up", "east": "right", "south": "down", "west": "left"} {
		g := playtest.Play(t, `
layers: parser
types: {hero: {behaviours: {walker: {hero: true, speed: 300}}}}
rooms: [{name: a, exits: {`+side+`: b}, walk: {areas: [0, 0, 512, 0, 512, 256, 0, 256]}, entities: [{type: hero, x: 99, y: 99}]}, b]`)
		g.Press(way)
		g.Run(100)
		g.Expect("room == 'b'")
	}
}

func TestARoomsDialogueGivesWhatItsExitAsksFor(t *testing.T) {
	g := playtest.Play(t, `
vars: {left: ""}
layers: parser
items: {pass: {}}
types: {hero: {behaviours: {walker: {hero: true, speed: 600}}}}
rooms:
  - name: gate
    exits: {east: {room: road, when: {has: pass}}}
    entities: [{type: hero, x: 800, y: 99}]
    dialogues: {porter: [{name: top, says: "Papers?", choices: [{text: None., do: [give: pass]}]}]}
  - road
rules: [{on: {said: hello}, do: [talk: porter]}, {on: {exit: east}, do: [setVar: {name: left, value: event.room}]}]`)
	for _, want := range []string{"room == 'gate' and left == ''", "room == 'road' and left == 'road'"} {
		g.Press("right")
		g.Run(30)
		g.Release("right")
		g.Expect(want)
		g.Type("hello\n")
		g.Type("1\n")
	}
}
