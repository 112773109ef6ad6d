package builtin

import (
	"io/fs"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"upright/games/described/engine"
	"upright/games/described/playtest"
	"upright/input"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// folder gives a game's files, with each pair of texts replaced in its description.
func folder(t testing.TB, id string, changes ...string) fs.FS {
	t.Helper()
	files, from := fstest.MapFS{}, must(fs.Sub(media, "media/"+id))
	for _, name := range slices.Concat(must(fs.Glob(from, "*.*")), must(fs.Glob(from, "*/*"))) {
		if files[name] = playtest.Sound(12); !strings.HasSuffix(name, ".wav") && !strings.HasSuffix(name, ".mkv") {
			files[name].Data = must(fs.ReadFile(from, name))
		}
	}
	for pair := range slices.Chunk(changes, 2) {
		texts := append([]string{"game.yaml"}, must(fs.Glob(from, "*.yaml"))...)
		at := slices.IndexFunc(texts, func(name string) bool { return strings.Contains(string(files[name].Data), pair[0]) })
		if at < 0 {
			t.Fatalf("%s has no %q", id, pair[0])
		}
		files[texts[at]].Data = []byte(strings.Replace(string(files[texts[at]].Data), pair[0], pair[1], 1))
	}
	return files
}

// A player makes a few ticks of good play, from what is on screen. Taste picks among the game's branches.
type player func(g *playtest.Game, taste int)

var players = map[string]player{"neon-run": shootDrones, "last-lantern": makeMoves, "fox-hollow": runFox, "star-lance": flyLances, "tide-clock": solveTide, tin: shootMachines}

// playUntil plays well until the shell shows one of some screens.
func playUntil(t testing.TB, id string, g *playtest.Game, taste int, screens ...string) {
	t.Helper()
	for turns := 0; !slices.Contains(screens, g.Var("screen")); turns++ {
		if players[id](g, taste); turns > 30_000 {
			t.Fatalf("never reached %v, and is at %s", screens, g.Var("screen"))
		}
	}
}

// glide moves a gun over some ticks, as a hand would.
func glide(g *playtest.Game, p input.Player, ticks int, to func() (x, y float64)) {
	for ; ticks > 0; ticks-- {
		seat := g.SeatOf(p)
		x, y := to()
		g.Aim(p, math.Round(engine.Mix(seat.X, x, 1/float64(ticks))/15)*15, math.Round(engine.Mix(seat.Y, y, 1/float64(ticks))/8.4375)*8.4375)
		g.Run(2)
	}
}

func shootDrones(g *playtest.Game, taste int) {
	if g.Var("screen") == "map" {
		g.Run(40)
		for _, x := range [][]float64{{290, 670}, {670, 290}}[taste] {
			if g.Var("screen") == "map" {
				g.Shoot(1, x, 250)
			}
		}
		return
	}
	var ripe *engine.Entity
	for _, e := range g.Entities() {
		open := slices.Index(e.Type.VarNames(), "open") >= 0 && e.Track != nil && e.State().Text != "dead" && e.Type.Name != "medic"
		if now := float64(g.Disc.Frame); open && g.Live && now >= min(e.Track.Open+16, e.Track.Shut-30) && now < e.Track.Shut && ripe == nil {
			ripe = e
		}
	}
	p := input.Player(1)
	if ripe != nil && g.SeatOf(2).Playing && ripe.X > g.Width/2 || !g.SeatOf(1).Playing && g.Live {
		p = 2
	}
	switch ammo := []string{"", "gun1.ammo", "gun2.ammo"}[p]; {
	case g.Live && g.Eval(ammo).Number == 0:
		g.Tap(input.Reload.Of(p).String())
		g.Run(10)
	case ripe == nil:
		g.Run(2)
	default:
		glide(g, p, 3, func() (float64, float64) { return ripe.X, ripe.Y })
		g.Tap(input.Trigger.Of(p).String())
	}
}

func makeMoves(g *playtest.Game, taste int) {
	judge := g.Var("judge")
	if judge == "" || judge == "skip" {
		g.Run(2)
		return
	}
	seat := "p" + engine.Num(g.Turn).String() + "."
	wanted := strings.Fields(seat + strings.ReplaceAll(g.Var("promptInput"), " ", " "+seat))
	g.Run(16)
	switch judge {
	case "chord", "hold":
		g.Press(wanted...)
		g.Until("the move is made", func() bool { return g.Var("judge") != judge })
		if judge == "hold" {
			g.Await("judge", "letGo")
			g.Run(50)
		}
		g.Release(wanted...)
	case "timed":
		g.Await("promptFill", "1")
		g.Run(4)
		g.Tap(wanted...)
	case "path", "yesNo":
		g.Run(30)
		g.Tap(wanted[taste])
	case "choose":
		g.Run(30)
		g.Tap(wanted[slices.Index(strings.Split(g.Var("promptLabels"), "|"), []string{"GREAT", "SMALL"}[taste])])
	default:
		for i := 0; g.Var("judge") == judge; i++ {
			g.Tap(wanted[i%len(wanted)])
			g.Run(6)
		}
	}
	g.Run(1)
}
