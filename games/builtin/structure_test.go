package builtin

import (
	"io/fs"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"upright/games/described/engine"
	"upright/games/described/playtest"
	"upright/input"
)

// These are the checks that any finished arcade game should pass, run against every built-in game.

// facts is what the checks must know of a game.
type facts struct {
	// front lists the types on its title screen, and opening those in play at the first tick of level 2.
	front, opening string
	// title and second are the disc frames of its title and of level 2's start.
	title  [2]int
	second int
	limit  int
	// fresh holds at the start of any level.
	fresh string
}

var known = map[string]facts{
	"neon-run":     {"record", "mission pistol pistol rounds1 rounds2 status status", [2]int{0, 191}, 1266, 110, "downed == 0 and shots == 0 and reactors == 0"},
	"last-lantern": {"", "advice cue purse status story", [2]int{0, 191}, 1916, 120, "judge == ''"},
}

func forEachGame(t *testing.T, check func(t *testing.T, id string, g *playtest.Game), changes ...string) {
	for id := range known {
		t.Run(id, func(t *testing.T) { check(t, id, playtest.PlayFiles(t, folder(t, id, changes...))) })
	}
}

func present(g *playtest.Game) string {
	var types []string
	for _, e := range g.Entities() {
		types = append(types, e.Type.Name)
	}
	slices.Sort(types)
	return strings.Join(types, " ")
}

func screens(g *playtest.Game) string {
	return strings.ReplaceAll(strings.Join(g.Heard("screenShown"), " "), "screen=", "")
}

func need(t *testing.T, ok bool, what string, got ...any) {
	t.Helper()
	if !ok {
		t.Fatal(append([]any{"it is not so that", what}, got...)...)
	}
}

func checkTitle(t *testing.T, id string, g *playtest.Game) {
	t.Helper()
	k := known[id]
	need(t, g.Var("screen") == "title" && present(g) == k.front, "the title has only its own entities", present(g))
	need(t, !slices.ContainsFunc(g.Picture().Texts, func(text string) bool { return strings.Trim(text, "0123456789") == "" }), "no digits of play show", g.Picture().Texts)
	need(t, g.Disc.Playing && g.Disc.Speed == 1 && g.Disc.Frame >= k.title[0] && g.Disc.Frame <= k.title[1] && len(g.Mixer.Voices) == 0, "only the title's music plays", g.Disc.Frame)
}

func scoreAndLose(id string, g *playtest.Game) {
	for g.Start(); g.Var("score") == "0"; {
		players[id](g, 0)
	}
	g.Await("screen", "gameOver")
}

func TestOneStateOwnsTheMachine(t *testing.T) {
	forEachGame(t, func(t *testing.T, id string, g *playtest.Game) {
		checkTitle(t, id, g)
		scoreAndLose(id, g)
		g.Press("trigger", "button1", "start")
		g.Await("screen", "title")
		g.Run(10)
		checkTitle(t, id, g)
		need(t, strings.HasSuffix(screens(g), "death continue gameOver title"), "a low score goes straight to the title, and a held press starts nothing", screens(g))
		g.Release("trigger", "button1", "start")
		g.Start()
		g.Expect("score == 0", "lives == 3", "level == 1", "time == 0", "deaths == 0", "countdown >= 120", "beatenCount() == 0", known[id].fresh)
	})
}

func TestWaitingEndsNoLevelAndTimeIsADeath(t *testing.T) {
	forEachGame(t, func(t *testing.T, id string, g *playtest.Game) {
		for g.Start(); g.Var("score") == "0"; {
			players[id](g, 0)
		}
		g.Run(200 * 60)
		need(t, g.Var("level") == "1" && !strings.Contains(screens(g), "levelEnd"), "an idle player is still in level 1", screens(g))
	}, "sound: ", "endless: true, sound: ")
	for id, limit := range map[string]string{"neon-run": "seconds: 150", "last-lantern": "seconds: 120"} {
		g := playtest.PlayFiles(t, folder(t, id, limit, "seconds: 1"))
		g.Start()
		g.Run(60)
		need(t, screens(g) == "title ready play death" && slices.Equal(g.Heard("lifeLost"), []string{"p1 cause=time"}), "time running out is a death", screens(g))
	}
}

func TestSpeedComesFromTheLevelTable(t *testing.T) {
	for pace, frames := range map[string]int{"1": 15, "2": 30} {
		forEachGame(t, func(t *testing.T, _ string, g *playtest.Game) {
			g.Start()
			from := g.Disc.Frame
			g.Run(30)
			need(t, g.Disc.Frame-from == frames, "the disc follows the table", g.Disc.Frame-from)
		}, "pace: {byDifficulty: [", "pace: {byDifficulty: [1, "+pace+", ")
	}
}

func TestALevelEndsOnWhatThePlayerDidAndTheNextStartsClean(t *testing.T) {
	forEachGame(t, func(t *testing.T, id string, g *playtest.Game) {
		k := known[id]
		g.Start()
		playUntil(t, id, g, 0, "levelEnd")
		need(t, g.Eval("countdown").Number < 10 && g.Eval("beaten(1)").True() && g.Eval("deaths").Number == 0, "good play beats the level")
		playUntil(t, id, g, 0, "ready")
		need(t, present(g) == "", "the ready screen has no entities of play", present(g))
		g.Press("trigger", "button1")
		g.Run(180)
		need(t, g.Var("screen") == "ready", "play waits while fire is held")
		g.Release("trigger", "button1")
		g.Run(1)
		need(t, strings.HasSuffix(strings.Replace(screens(g), " map", "", 1), "ready play levelEnd ready play"), "play starts once, on the release", screens(g))
		need(t, present(g) == k.opening && g.Disc.Frame == k.second, "level 2 is as its row says, with nothing left of level 1", present(g), g.Disc.Frame)
		g.Expect("level == 2", "time == 0", "deaths == 0", "countdown == "+engine.Num(k.limit).String(), k.fresh)
	})
}

func TestAttractPlaysARecordingAndGivesWay(t *testing.T) {
	forEachGame(t, func(t *testing.T, id string, g *playtest.Game) {
		g.Await("screen", "attract")
		outputs := len(g.Cabinet.Outputs)
		g.Until("the demo scores", func() bool { return g.Eval("score").Number > 1000 })
		need(t, len(g.Heard("pressed")) > 2 && len(g.Heard("lifeLost")) == 0, "the demo plays well, through the players' own input")
		need(t, g.Cabinet.Bought == 0 && len(g.Cabinet.Outputs) == outputs && g.Var("screen") == "attract", "the demo spends nothing and works no gun")
		g.Until("the board shows", func() bool { return g.Picture().Shows("HIGH SCORES") })
		g.Run(60)
		need(t, len(g.Picture().Texts) >= 6*3, "the board is seeded", g.Picture().Texts)
		g.Await("screen", "title")
		checkTitle(t, id, g)

		g.Await("screen", "attract")
		g.Run(400)
		g.Send(input.Edge(input.Trigger.Of(1), true))
		g.Run(1)
		checkTitle(t, id, g)
		g.Expect("score == 0")
	})
}

func TestAGoodScoreIsEnteredAndRanked(t *testing.T) {
	for letters, name := range map[int]string{3: "AAA", 1: "A"} {
		forEachGame(t, func(t *testing.T, id string, g *playtest.Game) {
			g.Start()
			playUntil(t, id, g, 0, "nameEntry")
			g.Aim(1, -1, -1)
			g.Tap("up", "up", "up")
			g.Tap(slices.Repeat([]string{"left"}, 9)...)
			g.Tap(slices.Repeat([]string{"button1"}, letters)...)
			need(t, (g.Var("screen") == "rankings") == (letters == 3), "three letters close the entry")
			g.Await("screen", "rankings")
			g.Run(60)
			texts := g.Picture().Texts
			at := slices.Index(texts, name)
			need(t, at > 0 && texts[at+1] == g.Var("score") && len(texts[at+4]) <= len(texts[at+1]) && at < 7, "the line is in its place", texts)
			g.Await("screen", "title")
		})
	}
}

func TestBuiltInMediaIsSmallAndHasNoLuaOrStrayFile(t *testing.T) {
	var total int64
	for _, id := range IDs() {
		used := must(playtest.Compile(folder(t, id))).Files()
		need(t, (known[id].limit > 0 || drawn[id].limit > 0 || id == tin) && players[id] != nil, "the checks know "+id)
		for _, name := range must(fs.Glob(media, "media/"+id+"/*.*")) {
			total += must(fs.Stat(media, name)).Size()
			need(t, slices.Contains(used, strings.TrimPrefix(name, "media/"+id+"/")) && !strings.HasSuffix(name, ".lua"), name+" is used, and is not Lua")
		}
	}
	need(t, total < 30_000_000, "the media is under 30 MB", total)
}

// Whatever is pressed, nobody plays without paying, and the game neither fails nor gets stuck.
func TestRandomPlayKeepsTheMoneyRight(t *testing.T) {
	for _, id := range IDs() {
		for seed := range uint64(2) {
			random, coins := rand.New(rand.NewPCG(seed, 1)), 0
			g := playtest.PlayFiles(t, folder(t, id), playtest.Priced(0), playtest.Seed(seed))
			for range 2500 {
				p := input.Player(1 + random.IntN(3))
				control := []input.Control{input.Start, input.Trigger, input.Button1, input.Reload, input.Up, input.Down, input.Left, input.Right}[random.IntN(8)]
				g.Aim(p, random.Float64()*1000, random.Float64()*560)
				g.Send(input.Edge(control.Of(p), random.IntN(2) == 0))
				switch random.IntN(400) {
				case 0:
					coins, g.Cabinet.Money.Credits = coins+1, g.Cabinet.Money.Credits+1
				case 1:
					g.Tap("pause", "pause")
				case 2:
					g.Run(2000)
				}
				g.Run(random.IntN(12))
				g.Picture()
				need(t, !g.Live || g.Demo || g.Cabinet.Bought > g.Cabinet.Settled, "play has been paid for", screens(g))
			}
			g.Run(5 * 60 * 60)
			g.Await("screen", "title")
			need(t, coins == g.Cabinet.Bought+g.Cabinet.Money.Credits && g.Cabinet.Settled > 0, "every coin is spent or held", coins, g.Cabinet.Bought)
		}
	}
}
