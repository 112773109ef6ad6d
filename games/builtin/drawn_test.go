package builtin

import (
	"math"
	"slices"
	"strings"
	"testing"

	"upright/games/described/engine"
	"upright/games/described/playtest"
	"upright/input"
)

// drawn is what the checks must know of the games that have no disc.
var drawn = map[string]struct {
	front, clock string
	limit, lives int
	// second holds at the first tick of level 2, if there is one.
	second string
	// pace changes the table's speed for level 1 to 50, and mover is a type that then goes so far in a second.
	pace, mover string
	speed       float64
}{
	"fox-hollow": {"mascot poster", "seconds: 100", 100, 5, "count(key) == 4 and count(fox) == 1 and pace == 29", "pace: 28", "beetle", 50},
	"star-lance": {"poster sky", "seconds: 150", 150, 3, "count(dart) + count(bolt) + count(plasma) + cleared == 0 and pace == 230", "pace: 200", "dart", 60},
	"tide-clock": {front: "poster", clock: "seconds: 600", limit: 600, lives: 1},
}

// flyLances has each ship take the course that keeps it clear, and otherwise line up on something.
func flyLances(g *playtest.Game, _ int) {
	foes := g.All("dart", "weaver", "rock", "cannon", "raider", "leader", "warden", "plasma", "missile")
	speedX, speedY := g.Peek("vx"), g.Peek("vy")
	for _, ship := range g.All("ship") {
		goalX, goalY := 160+40*float64(ship.Player), 270.0
		for _, e := range slices.Backward(append(g.All("power", "gem"), g.All("leader", "warden", "raider", "weaver", "dart", "rock")...)) {
			if e.X > ship.X+20 && e.X < g.Width {
				goalY = e.Y
			}
		}
		if g.Level() == 2 {
			goalY = min(max(goalY, 190), 350)
		}
		var costs [9]float64
		for _, e := range foes {
			r, _ := g.For(nil, 0).BoundsOf(e)
			vx, vy := speedX(e).Number, speedY(e).Number
			for way := range costs {
				for seconds := 0.05; seconds < 0.5; seconds += 0.05 {
					flown := 300 * min(seconds, 0.25)
					if math.Abs(ship.X+float64(way%3-1)*flown-e.X-vx*seconds) < r.W/2+30 && math.Abs(ship.Y+float64(way/3-1)*flown-e.Y-vy*seconds) < r.H/2+22 {
						costs[way] += 500 / seconds
					}
				}
			}
		}
		for way := range costs {
			x, y := ship.X+float64(way%3-1)*30, ship.Y+float64(way/3-1)*30
			if costs[way] += math.Abs(x-goalX)/2 + math.Abs(y-goalY); g.Level() == 2 && math.Abs(y-270) > 115 {
				costs[way] += 5000
			}
		}
		best := slices.Index(costs[:], slices.Min(costs[:]))
		g.Steer(ship.Player, float64(best%3-1), float64(best/3-1), 0.5, "button1")
	}
	if !g.Live {
		g.Steer(1, 0, 0, 1)
		g.Steer(2, 0, 0, 1)
	}
	g.Run(5)
}

// tideSteps is the way through, as a line to type, places to shoot, and a sentence to build with the stick.
var tideSteps = []struct {
	typed    string
	shots    [][2]float64
	sentence string
}{
	{"get the crank", [][2]float64{{250, 124}}, "take iron crank"},
	{"", [][2]float64{{398, 150}}, ""},
	{"search net", [][2]float64{{62, 120}}, "look net"},
	{"unlock door with key", [][2]float64{{250, 238}, {150, 252}, {200, 110}}, "use tower door"},
	{"wind the clock", [][2]float64{{100, 100}}, "use clockwork"},
	{"descend steps", [][2]float64{{32, 165}}, "use stairs"},
	{"talk to the old man", [][2]float64{{300, 130}}, "talk keeper"},
	{"2", [][2]float64{{200, 241}}, ""},
	{"enter tower", [][2]float64{{200, 110}}, "use tower door"},
	{"ring bell", [][2]float64{{316, 60}}, "use bell"},
}

// solveTide plays by gun, or with other tastes by keyboard or stick.
func solveTide(g *playtest.Game, taste int) {
	if !g.Live || g.Eval("rung").True() {
		g.Run(1)
		return
	}
	for _, step := range tideSteps {
		g.Run(70)
		switch {
		case taste == 0:
			for _, at := range step.shots {
				glide(g, 1, 12, func() (x, y float64) { return at[0], at[1] })
				g.Shoot(1, at[0], at[1])
			}
		case step.typed == "":
			g.Press("right")
			g.Await("room", "square")
			g.Release("right")
		case taste == 1:
			g.Type(step.typed + "\n")
		case step.typed == "2":
			g.Tap("down", "button1")
		default:
			along := slices.Index([]string{"look", "take", "use", "talk"}, strings.Fields(step.sentence)[0])
			g.Tap(slices.Concat([]string{"button1"}, slices.Repeat([]string{"right"}, along), []string{"button1"})...)
			g.Until(step.sentence, func() bool {
				g.Tap("right")
				return g.Picture().Texts[slices.IndexFunc(g.Picture().Texts, func(text string) bool { return text[0] == '>' })] == "> "+step.sentence
			})
			g.Tap("button1")
		}
		g.Until("the order is done", func() bool { return !g.Occupied() })
	}
	g.Expect("rung")
}

func TestTheTideClockIsWonByGunKeyboardOrStickAlone(t *testing.T) {
	for taste := range 3 {
		g := playtest.PlayFiles(t, folder(t, "tide-clock"))
		g.Start()
		playUntil(t, "tide-clock", g, taste, "ending")
	}
}

func forEachDrawn(t *testing.T, check func(t *testing.T, id string, g *playtest.Game)) {
	for id := range drawn {
		t.Run(id, func(t *testing.T) { check(t, id, playtest.PlayFiles(t, folder(t, id))) })
	}
}

func checkFront(t *testing.T, id string, g *playtest.Game) {
	t.Helper()
	need(t, g.Var("screen") == "title" && present(g) == drawn[id].front, "the title has only its own entities", present(g))
	need(t, !strings.ContainsAny(strings.Join(g.Picture().Texts, ""), "0123456789"), "no digits of play show", g.Picture().Texts)
	need(t, g.Mixer.Tune() == "tune.ogg", "the title's music plays")
}

func TestADrawnGameIsLostToTheClockAndStartsAfresh(t *testing.T) {
	for id, k := range drawn {
		g := playtest.PlayFiles(t, folder(t, id, k.clock, "seconds: 1"))
		checkFront(t, id, g)
		g.Start()
		g.Await("screen", "gameOver")
		need(t, !strings.Contains(screens(g), "levelEnd") && len(g.Heard("lifeLost")) == k.lives && g.Heard("lifeLost")[0] == "p1 cause=time", "waiting ends no level, and time is a death", screens(g))
		g.Press("trigger", "button1", "start")
		g.Await("screen", "title")
		g.Run(10)
		checkFront(t, id, g)
		need(t, strings.HasSuffix(screens(g), "death continue gameOver title"), "a low score goes straight to the title, and a held press starts nothing", screens(g))
		g.Release("trigger", "button1", "start")
		g.Start()
		g.Expect("score == 0", "lives == "+engine.Num(k.lives).String(), "level == 1", "time == 0", "deaths == 0", "countdown == 1")
	}
}

func TestADrawnGameTakesItsSpeedFromTheLevelTable(t *testing.T) {
	for id, k := range drawn {
		if k.pace != "" {
			g := playtest.PlayFiles(t, folder(t, id, k.pace+"}", "pace: 50}"))
			g.Start()
			g.Run(70)
			mover := g.All(k.mover)[0]
			from := mover.X
			g.Run(60)
			need(t, math.Abs(math.Abs(mover.X-from)-k.speed) < 0.01, id+" follows the table", mover.X-from)
		}
	}
}

func TestADrawnGamesNextLevelStartsClean(t *testing.T) {
	forEachDrawn(t, func(t *testing.T, id string, g *playtest.Game) {
		g.Start()
		playUntil(t, id, g, 0, "levelEnd")
		if g.Expect("beaten(1)"); drawn[id].second == "" {
			return
		}
		playUntil(t, id, g, 0, "ready")
		need(t, !strings.Contains(present(g), " "), "the ready screen has only its backdrop", present(g))
		g.Press("button1")
		g.Run(180)
		need(t, g.Var("screen") == "ready", "play waits while fire is held")
		g.Release("button1")
		g.Run(1)
		g.Expect("screen == 'play'", "level == 2", "time == 0", "deaths == 0", "countdown == "+engine.Num(drawn[id].limit).String(), drawn[id].second)
	})
}

func TestADrawnGameAttractsAndGivesWay(t *testing.T) {
	forEachDrawn(t, func(t *testing.T, id string, g *playtest.Game) {
		g.Await("screen", "attract")
		g.Until("the demo scores", func() bool { return g.Number("score") >= 1000 })
		need(t, len(g.Heard("pressed")) > 2 && g.Cabinet.Bought == 0 && g.Var("screen") == "attract", "the demo plays through the players' own input, for nothing")
		g.Until("the board shows", func() bool { g.Run(20); return g.Picture().Shows("HIGH SCORES") })
		g.Run(60)
		need(t, len(g.Picture().Texts) >= 4*3, "the board is seeded", g.Picture().Texts)
		g.Await("screen", "title")
		g.Await("screen", "attract")
		g.Run(400)
		g.Send(input.Edge(input.Trigger.Of(1), true))
		g.Run(1)
		checkFront(t, id, g)
	})
}

func TestADrawnGameRanksAGoodScore(t *testing.T) {
	for id, k := range drawn {
		g := playtest.PlayFiles(t, folder(t, id, k.clock, "seconds: 1"))
		g.Start()
		g.Set("score", 9000)
		g.Await("screen", "nameEntry")
		g.Tap("button1")
		g.Await("screen", "rankings")
		g.Run(60)
		need(t, g.Picture().Shows("A") && g.Picture().Shows("9000"), "the entry closes by itself, and is ranked", g.Picture().Texts)
	}
}
