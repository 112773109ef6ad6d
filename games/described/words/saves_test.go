package words_test

import (
	"fmt"
	"strings"
	"testing"

	"upright/games/described/playtest"
)

// slotted is arcade with an exact save on button 5, a save of progress on 6 and a load on 7.
const slotted = arcade + `
  - {on: {pressed: button5}, do: saveGame}
  - {on: {pressed: button6}, do: {saveGame: {keep: progress}}}
  - {on: {pressed: button7}, do: loadGame}
`

func TestLoadingNeverAwardsALifeAgain(t *testing.T) {
	description := strings.ReplaceAll(slotted, "perPlayer: true", "perPlayer: true, saved: true") + "shell: {lives: {extraEvery: 1000}}"
	for _, save := range []string{"button5", "button6"} {
		first := play(t, description)
		first.Start()
		first.Tap("button1", "button1", save)
		second := play(t, description, playtest.After(first))
		second.Start()
		for _, g := range []*playtest.Game{second, first} {
			g.Tap("button7")
			g.Await("screen", "play")
			g.Run(10)
			g.Expect("score == 3000", "lives == 5")
			g.Tap("button1")
			g.Expect("lives == 6")
		}
	}
}

func TestAScoreThatIsNotSavedEarnsItsLivesAfresh(t *testing.T) {
	g := play(t, slotted+"shell: {lives: {extraAt: 1000}}")
	g.Start()
	g.Tap("button1", "button6", "button7")
	g.Await("screen", "play")
	g.Expect("score == 0", "lives == 2")
	g.Tap("button1")
	g.Expect("lives == 3")
}

func TestASharedScoreEarnsEachLifeOnce(t *testing.T) {
	g := play(t, strings.Replace(arcade, "{value: 0, perPlayer: true}", "0", 1)+"shell: {lives: {extraAt: 1000}}")
	g.Start()
	g.Tap("p2.start", "button1", "button4", "button4", "button4")
	g.Run(5)
	g.Expect("p1.lives == 0", "p2.lives == 2")
}

func TestLoadingNeverChangesWhoHasPaid(t *testing.T) {
	playing := func(g *playtest.Game) bool { return g.SeatOf(2).Playing }
	pair := play(t, slotted+"shell: {}")
	pair.Start()
	pair.Tap("p2.start", "button5", "p2.button4", "p2.button4", "button7")
	holds(t, !playing(pair) && pair.Number("p2.lives") == 0, "one who is out stays out")

	alone := play(t, slotted+"shell: {}", playtest.After(pair), playtest.Priced(2))
	alone.Start()
	alone.Tap("button7")
	holds(t, !playing(alone), "a save brings in nobody")
	alone.Tap("button5", "p2.start", "button7")
	holds(t, playing(alone) && alone.Number("p2.lives") == 2 && alone.Cabinet.Bought == 2, "one who joined since keeps the credit")
}

func TestASaveAsALevelEndsCanBePlayedOn(t *testing.T) {
	g := play(t, slotted+`
  - {on: {pressed: button8}, do: [destroy: m, endLevel, saveGame]}
shell: {}
levels: [{name: a}, {name: b}]`)
	g.Start()
	g.Tap("button8")
	g.Await("screen", "play")
	g.Tap("button7")
	g.Await("screen", "play")
	g.Expect("level == 1", "count(mark) == 1")
}

func TestAGameWithTheShellSavedAtAnyTickHasTheSameFuture(t *testing.T) {
	const description = `
players: 2
settings: {pace: [1, 2, 3]}
vars: {score: {value: 0, perPlayer: true}, lives: {value: 2, perPlayer: true}, seen: 0}
types: {mark: {vars: {n: 0}, behaviours: {drift: {vx: settings.pace}}}}
rooms: [{name: field, entities: [{type: mark, id: m}]}]
levels: [{name: a, seconds: 3}, {name: b, failure: once}, {name: c}, {name: d, until: m.n > 9}]
rules:
  - {on: {pressed: [button1, trigger]}, do: [{addVar: {name: score, amount: random(900)}}, {addVar: m.n}, {addVar: {name: seen, amount: deaths}}]}
  - {on: {pressed: left}, do: checkpoint}
  - {on: {pressed: right}, do: loseLife}
  - {on: {pressed: button2}, do: die}
  - {on: {pressed: up}, when: {chance: 20}, do: endLevel}
shell: {turns: %v, ask: pace, lives: {extraEvery: 1000, grace: 0.7}, ready: {seconds: 0.1}, death: {seconds: 0.1}, levelEnd: {seconds: 0.1}}`
	for _, turns := range []bool{false, true} {
		t.Run(fmt.Sprint("turns=", turns), func(t *testing.T) { playtest.SameFuture(t, playtest.Files(fmt.Sprintf(description, turns)), 30) })
	}
}
