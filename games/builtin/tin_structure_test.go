package builtin

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	"upright/games/described/playtest"
	"upright/games/described/route"
	"upright/input"
)

// These are the checks of structure_test.go, for the game that has a scene where those have a disc.

const tin = "tin-tide"

func checkTinTitle(t *testing.T, g *playtest.Game) {
	t.Helper()
	need(t, g.Var("screen") == "title" && present(g) == "drifter extra extra giant logo quayside", "the title has only its own entities", present(g))
	need(t, !slices.ContainsFunc(g.Picture().Texts, func(text string) bool { return strings.Trim(text, "0123456789") == "" }), "no digits of play show")
	need(t, g.Mixer.Tune() == "theme.ogg", "the title's music plays", g.Mixer.Tune())
}

// followWin plays the winning route on until the shell shows a screen.
func followWin(t *testing.T, g *playtest.Game) func(screen string) {
	reader := must(route.Parse("", must(fs.ReadFile(media, "media/"+tin+"/routes/win.route")))).From(1)
	return func(screen string) {
		t.Helper()
		g.Until(screen, func() bool {
			reached := g.Var("screen") == screen
			if !reached {
				g.Send(reader.Next()...)
			}
			return reached
		})
	}
}

func TestTinTideIsLostAndStartsAfresh(t *testing.T) {
	g := playtest.PlayFiles(t, folder(t, tin))
	checkTinTitle(t, g)
	scoreAndLose(tin, g)
	g.Press("trigger", "button1", "start")
	g.Await("screen", "title")
	g.Run(10)
	checkTinTitle(t, g)
	need(t, strings.HasSuffix(screens(g), "death continue gameOver title"), "a low score goes straight to the title, and a held press starts nothing", screens(g))
	g.Release("trigger", "button1", "start")
	g.Start()
	g.Expect("score == 0", "lives == 3", "level == 1", "time == 0", "countdown == 180", "foes == 0", "shots == 0", "way == ''")
}

func TestInTinTideWaitingEndsNoLevelAndSpeedComesFromTheTable(t *testing.T) {
	g := playtest.PlayFiles(t, folder(t, tin, "sound: ", "endless: true, sound: "))
	g.Start()
	g.Run(200 * 60)
	need(t, g.Var("level") == "1" && screens(g) == "title ready play death ready play", "an idle player is still in level 1, and time running out is a death", screens(g))

	var ticks []int
	for _, pace := range []string{"1", "2"} {
		g := playtest.PlayFiles(t, folder(t, tin, "[0.7, 0.9,", "[0.7, "+pace+","))
		g.Start()
		g.Until("a machine aims", func() bool { return len(g.Heard("arrived")) > 0 })
		from := g.RoomTicks()
		g.Await("lives", "2")
		ticks = append(ticks, g.RoomTicks()-from)
	}
	need(t, ticks[0] > 150 && ticks[0]-2*ticks[1] < 3 && 2*ticks[1]-ticks[0] < 3, "twice the pace fires in half the time", ticks)
}

func TestTinTidesNextLevelStartsClean(t *testing.T) {
	g := playtest.PlayFiles(t, folder(t, tin))
	until := followWin(t, g)
	until("levelEnd")
	until("ready")
	need(t, present(g) == "drifter quayside", "the ready screen has no entities of play", present(g))
	g.Press("trigger")
	g.Run(180)
	need(t, g.Var("screen") == "ready", "play waits while fire is held")
	g.Release("trigger")
	g.Run(1)
	need(t, strings.HasSuffix(screens(g), "ready play levelEnd ready play"), "play starts once, on the release", screens(g))
	g.Expect("level == 2", "room == 'market'", "time == 0", "countdown == 180", "foes == 0", "shots == 0", "count(trooper) + count(quayside) == 0", "pace == 1")
}

func TestTinTideAttractsAndGivesWay(t *testing.T) {
	g := playtest.PlayFiles(t, folder(t, tin))
	g.Await("screen", "attract")
	outputs := len(g.Cabinet.Outputs)
	g.Run(900)
	need(t, g.Eval("score").Number > 1000 && len(g.Heard("lifeLost")) == 0, "the demo plays well")
	need(t, g.Cabinet.Bought == 0 && len(g.Cabinet.Outputs) == outputs, "the demo spends nothing and works no gun")
	g.Await("room", "harbour")
	g.Until("the board shows", func() bool { return g.Picture().Shows("COG") })
	g.Await("screen", "title")
	g.Await("screen", "attract")
	g.Run(400)
	g.Send(input.Edge(input.Trigger.Of(1), true))
	g.Run(1)
	checkTinTitle(t, g)
}

func TestTinTideRanksAGoodScore(t *testing.T) {
	for letters, name := range map[int]string{3: "AAA", 1: "A"} {
		g := playtest.PlayFiles(t, folder(t, tin, "\nrules:\n", "\nrules:\n  - {on: levelStart, do: [{addVar: {name: score, amount: 60000}}, endGame]}\n"))
		g.Tap("start")
		g.Await("screen", "nameEntry")
		g.Tap(slices.Repeat([]string{"button1"}, letters)...)
		need(t, (g.Var("screen") == "rankings") == (letters == 3), "three letters close the entry")
		g.Await("screen", "rankings")
		g.Run(60)
		texts := g.Picture().Texts
		need(t, slices.Index(texts, "TIN") < slices.Index(texts, name) && slices.Index(texts, name) < slices.Index(texts, "COG"), "the line is in its place", texts)
	}
}
