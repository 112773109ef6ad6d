package words_test

import (
	"slices"
	"strings"
	"testing"

	"upright/games/described/playtest"
)

const aviary = `
format: 1
title: Aviary
size: [720, 480]
layers: {overlay: {}, bezel: {score: score}}
vars: {score: 0, birds: {value: 0, min: 0, max: 10, saved: true}}
types:
  wren: {look: {box: {w: 24, h: 16}}, vars: {worth: 50}}
  counter: {look: {digits: {bind: birds}}}
rooms:
  - name: garden
    entities:
      - {type: counter, x: 16, y: 16}
      - {type: wren, id: first, x: 200, y: 120}
      - {type: wren, x: 400, y: 90, vars: {worth: 200}}
  - name: secret
rules:
  - on: {pressed: {switch: button1}}
    each: wren
    when: birds < 10
    do:
      - addVar: {name: birds, amount: 1}
      - addVar: {name: score, amount: self.worth * 2}
  - on: {varReached: {name: birds, value: 10}}
    do:
      - say: The flock lifts you away.
      - wait: {seconds: 1}
      - goTo: {room: secret}
`

func TestAviaryPlaysHoweverItWasSaved(t *testing.T) {
	for _, description := range []string{aviary, "\ufeff" + strings.ReplaceAll(aviary, "\n", "\r\n\r\n")} {
		g := play(t, description)
		g.Tap(slices.Repeat([]string{"button1"}, 6)...)
		g.Expect("birds == 10", "score == 2500", "room == 'garden'")
		g.Said("The flock lifts you away.")
		holds(t, g.Picture().Shows("10") && string(g.Cabinet.Digits[:6]) == "002500", "the count and the score show")
		g.Await("room", "secret")
	}
}

func TestJSONIsADescriptionToo(t *testing.T) {
	g := play(t, "{\n\t\"format\": 1, \"title\": \"J\",\n\t\"vars\": {\"n\": 1},\n\t\"rules\": [{\"on\": \"frame\", \"do\": [{\"addVar\": \"n\"}]}]\n}")
	g.Run(3)
	g.Expect("n == 4")
}

func TestAGameWithNoRoomsHasOneThatStarts(t *testing.T) {
	g := play(t, "shell: {}\ntypes: {a: {}}\nrules: [{on: roomStart, do: [{spawn: a}, {say: '{room}'}]}]")
	g.Start()
	g.Said("main")
	g.Expect("count(a) == 1")
}

func TestExpressions(t *testing.T) {
	g := play(t, `
players: 2
vars: {n: 7, name: wren, own: {value: "{player * 10}", perPlayer: true}}
settings: {lives: {values: [3, 5], default: 5}}
types: {dot: {vars: {hp: 2}}}
rooms: [{name: a, entities: [{type: dot, id: one, x: 1, y: 2}, {type: dot, id: two, x: 4, y: 6, z: 12}]}]`, playtest.Priced(3))
	g.Aim(1, 30, 40)
	g.Run(30)
	g.Expect("1 + 2 * 3 == 7", "(1 + 2) * 3 == 9", "10 - 3 - 2 == 5", "-n % 5 == 3", "n / 0 == 0", "n % 0 == 0", "not n < 3 and (false or true)",
		"name == 'wren' and name != 0", "abs(-2) + floor(2.7) == 4", "min(3, 1, 2) + max(1, 5) == 6", "abs(sin(30) - 0.5) < 0.000000000001", "sin(270) == -1",
		"count(dot) == 2", "distance(one, two) == 13", "one.hp + two.x == 6", "one.type == 'dot'", "two.age == 0.5", "settings.lives == 5",
		"own == 10 and p2.own == 20 and player.own == 10", "time == 0.5 and frame == 0 and credits == 3 and p2.playing", "aimX + aimY == 70",
		"1e15 * 1e15 == 1e15")
	seen := map[float64]bool{}
	for range 200 {
		seen[g.Eval("random(3, 6)").Number] = true
		g.Expect("random() < 1 and random(1) == 1")
	}
	holds(t, len(seen) == 4 && seen[3] && seen[6], "random gives both its ends", seen)
}

func TestCountersAndSpending(t *testing.T) {
	g := play(t, `
vars: {gold: {value: 5, min: 0, max: 12}, streak: {value: 0, resetOn: {released: button2}}, word: ""}
rules:
  - {on: {pressed: button1}, do: {spend: {name: gold, amount: 3, then: [{wait: 0}, {say: {text: bought, wait: false}}], else: {say: {text: short, wait: false}}}}}
  - {on: {pressed: button2}, do: [{addVar: {name: gold, amount: 100}}, {addVar: streak}, {setVar: {name: word, text: "streak {streak}"}}]}
  - {on: {varReached: {name: gold, value: 10}}, do: {say: "passed 10 from {event.before} to {event.value}"}}`)
	g.Tap("button1", "button1", "button2")
	g.Said("bought", "short", "passed 10 from 2 to 12")
	g.Expect("gold == 12", "streak == 0", "word == 'streak 1'")
}

func TestARunningRuleIsRestartedOnlyIfItSaysSo(t *testing.T) {
	g := play(t, `
vars: {a: 0, b: 0, moves: 0}
rules:
  - {on: {pressed: button1}, do: [{wait: 1}, {addVar: a}]}
  - {on: {pressed: button1}, interrupt: true, do: [{wait: 1}, {addVar: b}]}
  - {on: {pressed: button2}, controls: false, do: {wait: {until: a == 2, seconds: 1}}}
  - {on: {pressed: left}, do: {addVar: moves}}`)
	g.Tap("button1")
	g.Run(28)
	g.Tap("button1")
	g.Run(28)
	g.Expect("a == 0")
	g.Run(1)
	g.Expect("a == 1", "b == 0")
	g.Run(30)
	g.Expect("a == 1", "b == 1")
	g.Tap("button2", "left")
	g.Run(60)
	g.Tap("left")
	g.Expect("moves == 1")
}

func TestRoomsKeepTheirEntitiesAndTheirEvents(t *testing.T) {
	g := play(t, `
vars: {made: 0}
types: {crate: {vars: {n: 0}}}
rooms:
  - {name: kept, entities: [{type: crate, id: a}], rules: [{on: roomEnd, do: {say: {text: "leaving with {a.n}", wait: false}}}]}
  - {name: fresh, reset: true, entities: [{type: crate, id: b}], background: blue}
rules:
  - {on: spawn, do: {addVar: made}}
  - {on: {pressed: button1}, each: crate, do: {addVar: self.n}}
  - {on: {pressed: right}, do: [{goTo: fresh}, {say: {text: "{count(crate)} in {room}", wait: false}}]}
  - {on: {pressed: left}, do: [{goTo: kept}, {wait: 0.5}, {say: outlived}]}
  - {on: {roomStart: fresh}, when: {once: game}, do: {say: first visit}}`)
	g.Tap("button1", "right", "button1")
	holds(t, len(g.Picture().Boxes(blue)) == 1, "the room has its background")
	g.Tap("left")
	g.Expect("a.n == 1", "b.alive == false")
	g.Tap("right")
	g.Run(30)
	g.Expect("b.n == 0", "made == 3")
	g.Said("leaving with 1", "1 in fresh", "first visit", "leaving with 1", "1 in fresh", "outlived")
}

func TestConditions(t *testing.T) {
	g := play(t, `
vars: {first: 0, lucky: 0, spaced: 0, inStep: 0, held: 0, hit: 0, either: 0, timed: 0, inside: 0, away: 0, seen: 0, angry: 0}
types: {mark: {look: {none: {w: 20, h: 20}}}}
rooms: [{name: a, entities: [{type: mark, id: m, x: 100, y: 100}, {type: mark, x: -50, vars: {state: angry}}]}]
rules:
  - {on: frame, each: mark, when: once, do: {addVar: first}}
  - {on: frame, when: {chance: 25}, do: {addVar: lucky}}
  - {on: frame, when: {every: 2}, do: {addVar: spaced}}
  - {on: frame, when: {every: {seconds: 2, from: room}}, do: {addVar: inStep}}
  - {on: frame, when: {keyHeld: up}, do: {addVar: held}}
  - {on: frame, when: {keyPressed: up}, do: {addVar: hit}}
  - {on: frame, when: {any: [{test: time == 1}, [time > 8, {not: time > 8.05}]]}, do: {addVar: either}}
  - {on: frame, when: {timeBetween: {from: 1, to: 2}}, do: {addVar: timed}}
  - {on: frame, when: {pointerIn: m}, do: {addVar: inside}}
  - {on: frame, when: pointerOffscreen, do: {addVar: away}}
  - {on: {pressed: up}, each: mark, when: onScreen, do: {addVar: seen}}
  - {on: {pressed: up}, each: mark, when: {inState: [angry, sad]}, do: {addVar: angry}}`)
	g.Press("up")
	g.Aim(1, 109, 91)
	g.Run(5)
	g.Release("up")
	g.Aim(1, 111, 91)
	g.Run(5)
	g.Aim(1, -1, 91)
	g.Run(529)
	g.Expect("first == 2", "lucky > 100 and lucky < 170", "spaced == 5", "inStep == 4", "held == 5", "hit == 1", "either == 4", "timed == 61",
		"inside == 5", "away == 529", "seen == 1", "angry == 1")
}

func TestChoicesLastAsLongAsTheySay(t *testing.T) {
	g := play(t, `
vars: {kept: 0, twin: 0, bag: 0, heavy: 0}
rooms: [a, b]
rules:
  - on: {pressed: button1}
    do:
      - setVar: {name: kept, value: {choose: [1, 2, 3, 4], per: room, key: k}}
      - setVar: {name: twin, value: {choose: [10, 20, 30, 40], per: room, key: k}}
      - setVar: {name: bag, value: {choose: [1, 2, 3], noRepeat: true}}
      - addVar: {name: heavy, amount: {choose: [0, 1, 1000], weights: [1, 9, 0]}}
  - {on: {pressed: button2}, do: {goTo: {choose: [a, b]}}}`)
	draws, last := map[string]bool{}, ""
	for range 40 {
		var kept, bag []string
		for range 3 {
			g.Tap("button1")
			g.Expect("twin == kept * 10")
			holds(t, g.Var("bag") != last, "nothing comes up twice running")
			kept, bag, last = append(kept, g.Var("kept")), append(bag, g.Var("bag")), g.Var("bag")
		}
		same(t, slices.Sorted(slices.Values(bag)), "1", "2", "3")
		same(t, kept, kept[0], kept[0], kept[0])
		draws[kept[0]] = true
		g.Tap("button2")
	}
	holds(t, len(draws) == 4, "each room draws afresh", draws)
	g.Expect("heavy > 95 and heavy < 119")
}

func TestSettingsGateForceAndTranslate(t *testing.T) {
	const description = `
settings:
  difficulty: {values: [Easy, Normal, Hard], default: Normal, forces: {Hard: {hints: "Off"}}}
  hints: ["On", "Off"]
  language: [English, French]
texts: {French: {"Worth {worth}": "Vaut {worth}"}}
vars: {worth: {byDifficulty: [80, 100]}, other: {base: 1, bySetting: {hints: {"Off": 2}}}}
types: {tip: {when: settings.hints == 'On'}}
rooms: [{name: a, entities: [tip, {type: tip, when: worth == 80}]}]
rules: [{on: roomStart, do: {say: "Worth {worth}"}}]`
	g := play(t, description, playtest.Setting("difficulty", "Easy"))
	g.Said("Worth 80")
	g.Expect("count(tip) == 2", "other == 1")
	g = play(t, description, playtest.Setting("difficulty", "Hard"), playtest.Setting("language", "French"), playtest.Setting("hints", "gone"))
	g.Said("Vaut 100")
	g.Expect("count(tip) == 0", "other == 2")
}

func TestDrawingChangesNothing(t *testing.T) {
	const description = `
vars: {n: 0}
types: {d: {look: {box: {w: "random(5, 50)", color: {choose: [red, blue], per: room}, showWhen: [{chance: 100}]}}}}
rooms: [{name: a, entities: [d]}]
rules: [{on: frame, do: {addVar: {name: n, amount: random(100)}}}]`
	drawn, undrawn := play(t, description), play(t, description)
	first := drawn.Picture().Quads[0].Colors
	for range 50 {
		drawn.Run(1)
		holds(t, drawn.Picture().Quads[0].Colors == first, "the colour lasts for the room")
	}
	undrawn.Run(50)
	holds(t, drawn.Fingerprint() == undrawn.Fingerprint() && drawn.Var("n") == undrawn.Var("n"), "both runs agree")
}
