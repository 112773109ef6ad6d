package words_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"upright/appliance/bus"
	"upright/bezel/output"
	"upright/games/described/engine"
	"upright/games/described/playtest"
	"upright/runtime/stage"
)

// arcade scores on button 1, dies on button 2, ends a level on button 3 and loses a life on button 4.
const arcade = `
vars: {score: {value: 0, perPlayer: true}, lives: {value: 2, perPlayer: true}, gems: {value: 0, saved: true}}
players: 2
types: {mark: {vars: {n: 0}}}
rooms: [{name: field, entities: [{type: mark, id: m}]}, {name: aside, rules: [{on: {pressed: down}, do: {showScreen: play}}]}]
rules:
  - {on: {pressed: button1}, do: [{addVar: {name: score, amount: 1500}}, {addVar: m.n}, {addVar: gems}]}
  - {on: {pressed: button2}, do: {die: fell}}
  - {on: {pressed: button3}, do: endLevel}
  - {on: {pressed: button4}, do: loseLife}
`

func screens(g *playtest.Game) string {
	return strings.ReplaceAll(strings.Join(g.Heard("screenShown"), " "), "screen=", "")
}

func TestACreditBuysLivesAndAnotherContinues(t *testing.T) {
	g := play(t, arcade+`
  - {on: [gameStart, levelStart, levelDone, lifeLost, continued, gameOver], do: {say: {text: "{screen}", wait: false}}}
  - {on: {screenShown: continue}, do: {say: {text: "{countdown} after {deaths}", wait: false}}}
shell: {}`, playtest.Priced(0))
	g.Tap("start", "button1")
	holds(t, g.Var("screen") == "title" && g.Picture().Shows("INSERT COIN"), "nothing starts without a credit")
	g.Cabinet.Money.Credits = 2
	g.Start()
	g.Tap("button1", "button2")
	g.Await("screen", "play")
	g.Expect("lives == 1", "m.n == 0")
	g.Tap("button4")
	g.Await("screen", "continue")
	g.Start()
	g.Expect("lives == 2", "score == 1500", "credits == 0")
	g.Tap("button4", "button4")
	g.Await("screen", "continue")
	g.Tap("start")
	holds(t, g.Cabinet.Settled == 0, "the credit is open until the game is over")
	g.Await("screen", "nameEntry")
	holds(t, g.Cabinet.Bought == 2 && g.Cabinet.Settled == 1, "two credits were spent, and settled")
	g.Said("ready", "play", "play", "play", "play", "10 after 2", "continue", "play", "play", "play", "10 after 4", "gameOver")
	for _, want := range []output.Request{{Kind: output.Damage, Player: 1}, {Kind: output.Life, Player: 1, Value: 2}, {Kind: output.StartLamp, Player: 2, Value: output.Blink}} {
		holds(t, slices.Contains(g.Cabinet.Outputs, want), "the cabinet hears", want)
	}
}

func TestALaunchFromTheMenuCoversOneStartAndAnIdleGameLeaves(t *testing.T) {
	g := play(t, arcade+"shell: {continue: {seconds: 0}}", playtest.Priced(0), func(_ *playtest.Game, _ *stage.Stage, o *engine.Options) { o.Paid, o.Solo = true, false })
	idle := (g.Stage.Settings.Play.IdleSeconds + 1) * stage.TickRate
	g.Run(idle)
	g.Start()
	g.Tap("p2.start", "button4", "button4")
	g.Await("screen", "title")
	g.Tap("start")
	holds(t, g.Cabinet.Bought == 0 && g.Var("screen") == "title" && !strings.Contains(screens(g), "continue"), "only the first start was covered")
	g.MayEnd = true
	g.Run(idle)
	holds(t, errors.Is(g.Err, stage.ErrQuit), "it goes back to the menu")
}

func TestTwoPlayTogetherJoinAndTie(t *testing.T) {
	g := play(t, arcade+`
  - {on: joined, do: {say: "{player} joined"}}
  - {on: tie, do: [{showScreen: duel}, {addVar: p2.score}]}
shell: {lives: {grace: 1, extraAt: 3000, extraEvery: 3000}, screens: {duel: {seconds: 1}}}`, playtest.Priced(3))
	g.Start()
	g.Tap("p2.button1", "p2.start", "p2.button1", "p2.button1", "p2.button4")
	g.Said("2 joined")
	g.Expect("p2.score == 3000", "p2.lives == 3", "p1.score == 0")
	for range 2 {
		g.Run(61)
		g.Tap("button4", "button4")
	}
	g.Expect("not p1.playing", "p2.playing", "screen == 'play'")
	g.Tap("button1", "start", "button1", "button1", "button3")
	g.Expect("p1.lives == 3", "credits == 0")
	for range 2 {
		g.Await("screen", "nameEntry")
		g.Run(30 * stage.TickRate)
	}
	same(t, g.Heard("score"), "score --- 3000", "score --- 3001")
	holds(t, strings.HasSuffix(screens(g), "ending duel ending nameEntry nameEntry rankings"), "the tie was played off", screens(g))
}

func TestPlayersWhoTakeTurnsEachHaveAGame(t *testing.T) {
	g := play(t, arcade+"shell: {turns: true, retry: onward, continue: {seconds: 0}}\nlevels: [{}, {}]")
	g.Press("start", "p2.start")
	g.Await("screen", "play")
	g.Tap("button3")
	g.Await("screen", "play")
	g.Tap("button1", "p2.button1", "button2")
	g.Await("screen", "play")
	g.Expect("player == 2", "level == 1", "m.n == 0", "not beaten(1)", "p2.score == 0")
	g.Tap("p2.button2")
	g.Await("screen", "play")
	g.Expect("player == 1", "level == 2", "m.n == 1", "beaten(1)")
	g.Tap("button2")
	g.Await("screen", "play")
	g.Tap("p2.button2")
	g.Await("screen", "gameOver")
}

func TestDeathsCheckpointsAndPausing(t *testing.T) {
	g := play(t, withDisc+arcade+`
  - {on: {pressed: up}, do: [{discTo: 500}, checkpoint]}
  - {on: {pressed: left}, do: [{giveLife: 5}, {die: {cause: pushed}}]}
shell: {}
deaths:
  - {when: event.cause == 'pushed', clip: one, after: {clip: {from: 1000, to: 2000}}}
  - {clip: two}`)
	g.Start()
	g.Tap("button1", "up", "button1", "pause", "button1")
	g.Run(100)
	g.Expect("frame == 502", "m.n == 2", "screen == 'pause'")
	g.Tap("pause", "left")
	g.Run(100)
	g.Tap("button1")
	g.Await("screen", "play")
	g.Expect("m.n == 1", "score == 3000", "lives == 6", "frame == 500")
	g.Tap("button2")
	same(t, g.Cabinet.Seeks, 500, 100, 1000, 500, 300)
}

func levelsPlayed(t *testing.T, description string, seed uint64) string {
	t.Helper()
	g := play(t, arcade+description, playtest.Seed(seed))
	var names []string
	for g.Tap("start"); len(names) < 9; g.Tap("button3") {
		g.Until("a level or the end", func() bool { return g.Var("screen") == "play" || g.Var("screen") == "ending" })
		if g.Var("screen") == "ending" {
			break
		}
		names = append(names, g.Eval("levelName").Text)
	}
	return strings.Join(names, "")
}

func TestOrders(t *testing.T) {
	const abcd = "shell: {}\nlevels: [{name: a, tier: 1}, {name: b, tier: 2}, {name: c, tier: 1}, {name: d, tier: 2}, {name: s, secret: true}]\n"
	for description, want := range map[string]string{
		abcd:                          "abcd",
		abcd + "order: {mode: tiers}": "acbd acdb cabd cadb",
		abcd + "order: {mode: random, last: a, counts: [[c, d]]}":                                                    "bca bda cba dba",
		abcd + "order: {sequence: {choose: [[d, a], [b, c]], per: game}}":                                            "bc da",
		abcd + "order: {unlocks: {way: 'beatenCount(a, b, d) == 2'}, next: [{level: s, when: unlocked(way)}]}":       "abscd",
		"  - {on: {levelDone: a}, do: {setNextLevel: c}}\n" + abcd:                                                   "acdb",
		"  - {on: {levelStart: b}, when: not beaten(d), do: {goLevel: d}}\n" + abcd:                                  "adbc",
		"  - {on: {levelStart: [2, c]}, do: nextLevel}\n  - {on: gameOver, when: beatenAll(), do: restart}\n" + abcd: "ad",
	} {
		var got []string
		for seed := range uint64(16) {
			got = append(got, levelsPlayed(t, description, seed))
		}
		slices.Sort(got)
		same(t, slices.Compact(got), strings.Fields(want)...)
	}
}

func TestALevelsTableTimeAndFailure(t *testing.T) {
	g := play(t, arcade+`
  - {on: lifeLost, do: {say: {text: "{levelName} {event.cause}", wait: false}}}
shell: {lives: {endless: true}}
levels:
  - {name: a, seconds: 1, failure: later}
  - {name: b, seconds: 1, failure: once}
  - {name: c, until: score > 0, vars: {gems: {byLevel: {3: 30}, base: 1}}}`)
	g.Start()
	g.Until("level c", func() bool { return g.Var("level") == "3" && g.Live })
	g.Said("a time", "b time", "b time")
	g.Expect("gems == 30", "lives == 2")
	g.Tap("button1")
	g.Await("level", "1")
}

func TestTheMapByStickShotAndTimeout(t *testing.T) {
	g := play(t, withDisc+arcade+`
  - {on: mapChosen, do: {say: {text: "{event.level}", wait: false}}}
shell: {}
levels: [{title: WEST}, {title: EAST}, {title: SOUTH}, {title: PEAK, when: unlocked(peak)}]
order: {unlocks: {peak: beatenCount() == 3}}
map:
  seconds: 5
  reveals: [{unlock: peak, clip: one}]
  nodes: [{level: 1, x: 200, y: 200}, {level: 2, x: 700, y: 200, clip: two}, {level: 3, x: 450, y: 400}, {level: 4, x: 450, y: 60}]`)
	next := func() {
		g.Await("screen", "play")
		g.Tap("button3")
		g.Await("screen", "map")
	}
	g.Tap("start")
	holds(t, g.Picture().Shows("WEST"), "the map names its levels")
	g.Shoot(1, 450, 60)
	g.Tap("right", "right", "button1")
	next()
	g.Shoot(1, 700, 200)
	g.Shoot(1, 450, 400)
	next()
	next()
	g.Await("screen", "play")
	g.Said("2", "3", "1", "4")
	same(t, g.Cabinet.Seeks, 300, 100)
}

func TestEveryStyleOfNameEntry(t *testing.T) {
	for entry, spell := range map[string]func(g *playtest.Game){
		"{}": func(g *playtest.Game) {
			g.Tap("right", "right", "button1", "left", "left", "button1", "right", "button1")
		},
		"{style: stick}": func(g *playtest.Game) {
			g.Tap("up", "up", "right", "right", "left", "down", "down", "button1", "up", "right")
		},
		"{style: keyboard}": func(g *playtest.Game) { g.Type("c!x\bab") },
		"{style: shoot}": func(g *playtest.Game) {
			for _, x := range []float64{290, 10, 130, 210} {
				g.Shoot(1, x, 250)
			}
		},
		"{track: letters, clip: 0}": func(g *playtest.Game) {
			for _, x := range []float64{30, 500, 10, 20} {
				g.Shoot(1, x, 10)
			}
		},
	} {
		g := play(t, withDisc+strings.Replace(arcade, "{name: aside,", "{name: aside, tracks: {letters: {shapes: [{at: 0, x: 10, y: 10, r: 4, part: A}, {at: 0, x: 20, y: 10, r: 4, part: B}, {at: 0, x: 30, y: 10, r: 4, part: C}]}},", 1)+"shell: {nameEntry: "+entry+"}")
		g.Start()
		g.Tap("button1", "button3")
		g.Await("screen", "nameEntry")
		spell(g)
		same(t, g.Cabinet.Recorded, bus.Score{Board: "score", Name: "CAB", Value: 1500, Today: true})
		g.Run(60)
		holds(t, g.Picture().Shows("CAB"), "the rankings show the name", entry)
	}
}

func TestSeveralBoardsTalliesAndOwnScreens(t *testing.T) {
	g := play(t, arcade+`
  - {on: {pressed: up}, do: [{showScreen: shop}, {submitScore: {board: fewest}}, {say: "back in {room}, best {best}"}]}
  - {on: levelDone, do: {tally: {lines: [{label: GEMS, value: gems * 100}, {label: NEVER, value: 9, when: false}]}}}
shell:
  screens: {shop: {room: aside}}
  boards: [{by: score, size: 1, seed: [{name: TOP, value: 9000}]}, {by: gems, name: fewest, lowest: true}]`)
	g.Start()
	g.Tap("button1", "up", "button1")
	g.Expect("room == 'aside'", "screen == 'shop'", "gems == 1")
	g.Tap("down", "button1", "button3")
	g.Said("back in field, best 9000")
	g.Run(80)
	same(t, g.Picture().Texts[1:], "LEVEL CLEAR", "GEMS", "200", "TOTAL", "200")
	g.Await("screen", "rankings")
	g.Expect("score == 3200")
	same(t, g.Heard("score"), "fewest P1 1", "fewest --- 2")
}

func TestSlotsQuestionsAndTheSecret(t *testing.T) {
	const description = arcade + `
settings: {difficulty: [Easy, Hard]}
shell: {slots: 2, ask: difficulty, secret: {inputs: [up, up, down], level: s}}
levels: [{name: a}, {name: b, title: SECOND}, {name: s, secret: true}]`
	g := play(t, description)
	g.Tap("start", "down", "button1", "down", "button1")
	g.Await("screen", "play")
	g.Tap("button1", "button3")
	g.Await("level", "2")
	g.Expect("settings.difficulty == 'Hard'")

	g = play(t, description, playtest.After(g))
	g.Tap("start", "start")
	holds(t, g.Picture().Shows("2   SECOND"), "the slot says where it is", g.Picture().Texts)
	g.Shoot(1, 480, 240)
	g.Await("screen", "play")
	g.Expect("level == 2", "beaten(a)", "gems == 1", "score == 0", "lives == 2", "settings.difficulty == 'Easy'")

	g = play(t, description)
	g.Tap("up", "up", "up", "down")
	g.Start()
	g.Expect("levelName == 's'")
}

func TestADemoMeetsTheScreensAndLuckOfItsRecording(t *testing.T) {
	const description = arcade + `
  - {on: {screenShown: play}, do: {setVar: {name: gems, value: random(1000000)}}}
  - {on: {pressed: up}, do: [{say: up}, {tickets: 5}]}
shell: {attract: [{demo: demo.route}]}`
	files := playtest.Files(description, "demo.route", "upright route 1\nseed 7\n50 press p1.start\n200 press p1.up\n300 end\n")
	original := playtest.PlayFiles(t, files, playtest.Seed(7))
	original.Start()
	g := playtest.PlayFiles(t, files, playtest.Priced(0))
	g.Await("screen", "attract")
	g.Run(200)
	g.Expect("demo", "screen == 'play'", "gems == "+original.Var("gems"))
	g.Await("screen", "title")
	g.Said()
	holds(t, len(g.Heard("pressed")) == 1 && g.Cabinet.Outputs == nil && g.Cabinet.Bought == 0, "nothing of it reaches the cabinet", g.Cabinet.Outputs)

	// It says PRESS START, so one press is enough, given a credit.
	for credits, want := range []string{"title", "ready"} {
		g.Cabinet.Money.Credits = credits
		g.Await("screen", "title")
		g.Await("screen", "attract")
		g.Run(100)
		g.Tap("start")
		holds(t, g.Var("screen") == want && g.Cabinet.Bought == credits, "Start in a demo leads to "+want, g.Var("screen"))
	}
}
