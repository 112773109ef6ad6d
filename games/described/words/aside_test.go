package words_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"upright/games/described/playtest"
)

// readAll reads the room in every way that finds its entities.
const readAll = "{count(mark)} {m.n} {m.alive} {distance(m, map)} {tileAt(8, 8)} {countTiles(solid)} {room} {floor(time)}"

const asLeft = "1 7 true 5 solid 2 field 1"

func suspendedGame(t *testing.T, shell, rules string) *playtest.Game {
	g := play(t, withDisc+strings.ReplaceAll(`
vars: {score: 0, lives: 3}
types:
  map: {look: {tiles: {legend: {"#": solid}, rows: "##\n"}}}
  mark:
    vars: {n: 7}
    look: [box: {w: 4, h: 4}, text: "room: ALL", text: {text: conditions, showWhen: [touching: map, inState: {state: idle, entity: m}, timeBetween: 1]}]
  panel: {look: [text: "hud: ALL", console: {text: "log {m.n}"}]}
  sign: {look: {text: "own: {count(mark)} {room}"}}
layers: [overlay, hud: [panel]]
rooms:
  - {name: field, entities: [{type: map, id: map}, {type: mark, id: m, x: 3, y: 4, vars: {state: idle}}]}
  - {name: lobby, entities: [sign]}
rules:
  - {on: {pressed: button2}, do: die}
  - {on: {pressed: button3}, do: endLevel}
  - {on: {pressed: button4}, do: {showScreen: bag}}
`+rules+"\nshell: "+shell, "ALL", readAll))
	g.Start()
	g.Run(70)
	return g
}

func TestLooksReadPlayAsItWasLeft(t *testing.T) {
	room, hud := []string{"room: " + asLeft, "conditions"}, []string{"hud: " + asLeft, "log 7"}
	for _, c := range []struct {
		button, screen, settings string
		want                     []string
	}{
		{"button1", "play", "", slices.Concat(room, hud)},
		{"button2", "death", "death: {seconds: 9}", slices.Concat(room, hud)},
		{"button3", "levelEnd", "levelEnd: {seconds: 9}", slices.Concat(room, hud, []string{"LEVEL CLEAR"})},
		{"button2", "death", "death: {clip: {from: 100, to: 400}}", hud},
		{"button4", "bag", "", append([]string{"own: 0 lobby"}, hud...)},
	} {
		g := suspendedGame(t, fmt.Sprintf("{screens: {bag: {room: lobby, hud: true}}, %s}", c.settings), "")
		g.Tap(c.button)
		if g.Await("screen", c.screen); c.screen != "play" {
			g.Run(130)
		}
		if got := g.Picture().Texts; !slices.Equal(got, c.want) {
			t.Errorf("%s, %s: drew %q, not %q", c.screen, c.settings, got, c.want)
		}
	}
}

func TestAScreensRulesReadPlayButCannotChangeIt(t *testing.T) {
	g := suspendedGame(t, "{death: {seconds: 1}, retry: onward, screens: {bag: {seconds: 1}}}", `
  - {on: {screenShown: death}, when: m.n == 7, do: [say: {text: "ALL", wait: false}, addVar: m.n, destroy: {type: mark}]}
  - {on: {screenShown: levelEnd}, do: {tally: {lines: [{label: LEFT, value: m.n * 100 + count(mark)}]}}}`)
	g.Tap("button2")
	g.Await("screen", "death")
	g.Said(asLeft)
	g.Await("screen", "play")
	g.Expect("count(mark) == 1", "m.n == 7")
	g.Tap("button3")
	g.Await("score", "701")
}

func TestTheRoomShowsAgainWhenAScreenUncoversADeath(t *testing.T) {
	g := suspendedGame(t, "{death: {seconds: 9}, screens: {bag: {seconds: 1}}}", `
  - {on: {screenShown: death}, when: score == 0, do: [addVar: score, showScreen: bag]}`)
	g.Tap("button2")
	g.Await("screen", "bag")
	g.Await("screen", "death")
	holds(t, g.Picture().Shows("room: "+asLeft), "the room is drawn")
}
