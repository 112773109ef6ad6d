package words_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"upright/games/described/playtest"
)

// act does a script: +switch closes, -switch opens, a number waits, and any other word taps.
func act(g *playtest.Game, script string) {
	for word := range strings.FieldsSeq(script) {
		switch ticks, err := strconv.Atoi(word); {
		case err == nil:
			g.Run(ticks)
		case word[0] == '+':
			g.Press(word[1:])
		case word[0] == '-':
			g.Release(word[1:])
		default:
			g.Tap(word)
		}
	}
}

func TestEveryJudge(t *testing.T) {
	// Each script begins just as a window of two seconds opens, with down held.
	for judge, scripts := range map[string]map[string]string{
		"press: left":                               {"left": "right", "up": "wrong", "start": "missed", "118 left": "right", "120 left": "missed"},
		"press: {input: left, or: up}":              {"up": "right"},
		"chord: [up, button1]":                      {"-down +up 5 +button1 1": "right", "-down up button1": "missed", "+up +button1 5": "missed", "+up +left 1": "wrong"},
		"hold: {input: up, seconds: 1}":             {"+up 60": "right", "+up 59 -up 1 +up 59 -up": "missed", "left": "wrong"},
		"hold: {input: up, strict: true}":           {"+up 9 -up 1": "wrong"},
		"letGo: down":                               {"50 -down 1": "right", "": "missed"},
		"letGo: up":                                 {"": "wrong", "10 +up 40 -up 1": "right"},
		"mash: {inputs: up, rate: 2}":               {"up up up up up": "right", "up 30 up 30 up 30 up 9 up": "missed", "left left left left left": "missed"},
		"mash: {inputs: [left, right], rate: 2}":    {"left right left right left": "right", "left left left left left": "missed"},
		"mash: {inputs: up, rate: 2, any: true}":    {"left left right up button2": "right"},
		"count: {input: up, times: 2}":              {"up up up": "right", "up": "missed", "up left": "wrong"},
		"count: {input: up, times: 2, exact: true}": {"up up": "right", "up up up": "wrong"},
		"sequence: [up, left, up]":                  {"up left up": "right", "up up": "wrong", "up left": "missed"},
		"circle: {from: down, turn: quarter, way: anticlockwise, then: button1}": {"right button1": "right", "left up right button1": "right", "button1": "wrong"},
		"circle: {}":                   {"-down up right down left up": "right", "-down up left down right up": "missed"},
		"timed: {input: up, to: 0.75}": {"50 up": "wrong", "70 up": "right", "100 up": "wrong"},
		"skip: {}":                     {"button5": "right", "": "right"},
		"jump: {do: {say: jumped}}":    {"": "jumped right"},
		"path: {left: {do: {say: west}}, right: {do: {say: east}}}":                           {"right": "east right", "up": "wrong", "": "missed"},
		"yesNo: {yes: {do: {say: aye}}, no: {do: {say: nay}}, default: no}":                   {"left": "aye right", "right": "nay right", "up": "nay right"},
		"choose: {options: [{do: {say: a}}, {do: {say: b}}, {do: {say: c}}], shuffle: false}": {"up": "b right", "button1": "missed"},
	} {
		for script, want := range scripts {
			t.Run(judge+"/"+script, func(t *testing.T) {
				g := play(t, "rules: [{on: {pressed: down}, when: once, do: {judge: {"+judge+", right: {say: right}, wrong: {say: wrong}, missed: {say: missed}}}}]")
				act(g, "+down 1 "+script+" 130")
				g.Said(strings.Fields(want)...)
			})
		}
	}
}

func TestChooseShufflesItsOptionsAndThePromptShowsThem(t *testing.T) {
	orders := map[string]bool{}
	for seed := range uint64(40) {
		g := play(t, `
types: {cue: {look: prompt}}
rooms: [{name: a, entities: [cue]}]
rules: [{on: roomStart, do: {judge: {choose: [{label: A, do: {say: A}}, {label: B, do: {say: B}}, {label: C, do: {say: C}}]}}}]`, playtest.Seed(seed))
		texts := g.Picture().Texts
		orders[strings.Join(texts, "")] = true
		g.Tap("right")
		g.Said(texts[2])
		holds(t, !g.Picture().Shows("CHOOSE"), "the prompt is gone")
	}
	holds(t, len(orders) == 6 && orders["ABCCHOOSE"], "every order comes up", orders)
}

func TestMovesOnATrack(t *testing.T) {
	g := play(t, withDisc+`
rooms: [{name: a, clip: one, tracks: {t: {clip: one, moves: [{from: 5, to: 9, press: up, right: {say: made}}, {from: 20, to: 29, name: last, press: up}]}}}]
rules: [{on: {moveMissed: last}, do: {say: "missed at {frame}"}}]`)
	act(g, "8 up up 70")
	g.Said("made", "missed at 129")
}

// story has scenes of 100 frames at 1000, 2000 and so on, and deaths at 9000 and after.
func story(shell, qte, scenes string) string {
	return fmt.Sprintf(`
disc: disc.mkv
clips: {a: {from: 1000, to: 1099}, b: {from: 2000, to: 2099}, c: {from: 3000, to: 3099}, fall: {from: 9000, to: 9009}, drown: {from: 9100, to: 9109}}
settings: {difficulty: [Easy, Hard]}
vars: {score: 0, lives: 9, bar: 2, strays: 0}
types: {story: {behaviours: {qte: {%s}}}}
rooms: [{name: stage, entities: [story]}]
shell: {ready: {seconds: 0}, %s}
deaths: [{clip: drown}]
levels:
  - scenes: %s
`, qte, shell, scenes)
}

const twoMoves = "[{clip: a, moves: [{from: 10, to: 19, press: up}, {from: 70, to: 79, press: left, death: fall, name: ledge, hint: Go left.}]}, b]"

func reach(g *playtest.Game, frame int) {
	g.Until(fmt.Sprint("frame ", frame), func() bool { return g.Disc.Frame == frame && g.Live })
}

func TestScenesScoreAndTellTheRules(t *testing.T) {
	g := play(t, story("", "points: {move: 10, scene: 100, death: -1}", twoMoves)+`
rules:
  - {on: [sceneStart, sceneDone], do: {say: {text: "{scene}", wait: false}}}
  - {on: moveOpen, do: {say: {text: "{event.judge} {event.input} at {frame}", wait: false}}}
  - {on: {moveRight: {move: ledge, level: 1, scene: a}}, do: {say: {text: "made {event.move}", wait: false}}}
  - {on: moveWrong, do: {say: {text: "{event.input} is wrong", wait: false}}}`)
	g.Start()
	reach(g, 1009)
	g.Expect("judge == ''", "nextInput == 'up'", "nextJudge == 'press'")
	reach(g, 1019)
	g.Expect("promptInput == 'up'", "promptLeft == 0", "promptFill == 0", "promptLabels == ''", "promptCaption == ''", "nextInput == 'left'")
	g.Tap("up")
	reach(g, 1070)
	g.Expect("move == 'ledge'")
	g.Tap("down")
	g.Expect("hint == 'Go left.'", "frame == 9000")
	reach(g, 1010)
	g.Tap("up")
	reach(g, 1070)
	g.Tap("left")
	g.Await("screen", "levelEnd")
	g.Said("a", "press up at 1010", "press left at 1070", "down is wrong", "a", "press up at 1010", "press left at 1070", "made ledge", "b", "b", "")
	g.Expect("score == 229", "hint == ''")
}

func TestFiveWaysToRetry(t *testing.T) {
	for mode, want := range map[string]int{"level": 2000, "checkpoint": 1030, "scene": 1000, "move": 1040, "onward": 1080} {
		g := play(t, story("retry: "+mode, "leadIn: 1", "[b, "+twoMoves[1:len(twoMoves)-4]+"]")+"rules: [{on: {frameReached: 1030}, do: checkpoint}]")
		g.Start()
		reach(g, 1010)
		g.Tap("up")
		g.Await("screen", "death")
		g.Await("screen", "play")
		same(t, g.Cabinet.Seeks, 2000, 1000, 9000, want)
		if mode != "onward" && mode != "level" && mode != "scene" {
			reach(g, 1070)
			g.Expect("move == 'ledge'")
		}
	}
}

func TestBranches(t *testing.T) {
	const scenes = `
      - {clip: a, moves: [{from: 0, to: 30, skip: {}}, {from: 40, to: 60, path: {left: c, right: {scene: c, now: true}, up: {death: fall}, down: {end: true}, button1: {frame: 90}}}]}
      - {clip: b, moves: [{from: 10, to: 20, jump: {level: 2}}]}
      - {clip: c, branch: true, next: {end: true}}
  - scenes: [{clip: a, name: other}, {clip: c, name: far}]
rules: [{on: {pressed: button7}, do: {goScene: far}}, {on: {pressed: button8}, do: skipMove}]`
	for script, want := range map[string][]int{
		"button2 20 left 200":        {1000, 1031, 3000},
		"82 right 2":                 {1000, 3000},
		"82 up 2":                    {1000, 9000},
		"82 down 200":                {1000},
		"82 button1 60":              {1000, 1090, 2000, 1000},
		"70 button8 130 button8 100": {1000, 2000},
		"70 button7 9":               {1000, 3000},
	} {
		g := play(t, story("", "", scenes))
		g.Start()
		act(g, script)
		holds(t, slices.Equal(g.Cabinet.Seeks, want), script+" leads to", want, g.Cabinet.Seeks)
	}
}

func TestDifficultyTiltAndTheLifeBar(t *testing.T) {
	const scenes = "[{clip: a, moves: [{from: 10, to: 19, chord: [up, left], simple: {press: up}}, {from: 30, to: 39, press: up, wrong: harmless, missed: right}, {from: 50, to: 59, press: up}, {from: 70, to: 79, press: up}]}]"
	description := story("", "delay: {byDifficulty: [0, 5]}, simple: settings.difficulty == 'Easy', bar: {var: bar, regain: 1}, tilt: {var: strays, limit: 4, warn: {say: careful}}", scenes)
	g := play(t, description)
	g.Start()
	reach(g, 1010)
	g.Expect("judge == 'press'")
	reach(g, 1030)
	g.Expect("bar == 1", "lives == 9")
	g.Tap("down")
	reach(g, 1045)
	g.Expect("bar == 2")
	g.Await("screen", "death")
	g.Expect("bar == 2", "lives == 8")

	g = play(t, description, playtest.Setting("difficulty", "Hard"))
	g.Start()
	reach(g, 1012)
	g.Tap("up", "up")
	g.Said("careful")
	reach(g, 1015)
	g.Expect("judge == 'chord'")
	reach(g, 1021)
	g.Tap("up", "up")
	same(t, g.Heard("lifeLost"), "p1 cause=tilt")
}

func TestAMirroredSceneSwapsLeftAndRight(t *testing.T) {
	g := play(t, story("", "", "[{clip: a, mirror: {offset: 4000, deaths: 500, percent: 100}, moves: [{from: 10, to: 19, sequence: [left, up]}, {from: 30, to: 39, press: left, death: fall}]}]"))
	g.Start()
	reach(g, 5010)
	g.Expect("mirrored", "promptInput == 'right up'")
	g.Tap("right", "up")
	reach(g, 5030)
	g.Tap("left")
	same(t, g.Cabinet.Seeks, 5000, 9500)
}

func TestAFilmPlaysItselfForNoScore(t *testing.T) {
	g := play(t, story("movie: true", "points: {move: 5000}", twoMoves))
	g.Start()
	g.Expect("movie")
	g.Await("screen", "title")
	holds(t, screens(g) == "title ready play levelEnd ending title" && len(g.Heard("moveRight")) == 2, "it plays through", screens(g))
}

func TestEveryBranchOfAStoryIsExpected(t *testing.T) {
	g := play(t, story("retry: move, levelEnd: {clip: c}", "leadIn: 1", twoMoves), live)
	player, seeks := &g.Cabinet.Player, 0
	g.Tap("start")
	for tick := 0; g.Var("screen") != "ending"; tick++ {
		expected := player.Expected.Picture
		if player.Speed > 0 && tick%2 == 0 {
			player.At.Picture++
		}
		if g.Var("judge") != "" && (len(g.Cabinet.Seeks) > 2 || g.Disc.Frame == 1015) {
			g.Release(g.Var("promptInput"))
			g.Press(g.Var("promptInput"))
		}
		if g.Run(1); len(g.Cabinet.Seeks) > max(seeks, 1) {
			holds(t, player.At.Picture == expected, "the jump was expected", g.Cabinet.Seeks, expected)
		}
		seeks = len(g.Cabinet.Seeks)
	}
	same(t, g.Cabinet.Seeks, 1000, 9000, 1040, 2000, 3000)
}
