package project

import (
	"errors"
	"flag"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"upright/games/described/engine"
	"upright/games/described/playtest"
	"upright/games/described/replay"
	"upright/games/described/route"
	"upright/games/described/space/geom"
	"upright/games/described/words/scene"
	"upright/input"
	"upright/runtime/stage/stagetest"
)

var recordSolid = flag.Bool("record3d", false, "play the 3D samples afresh, and write their routes and traces")

// solidSamples has a player for each, which makes a few ticks of good play.
var solidSamples = map[string]func(*playtest.Game){
	"platformer3d": gatherGems,
	"arena": func(g *playtest.Game) {
		tilt(g, math.Round(g.Eval("sin(time * 60 + 90)").Number)*0.1, -engine.Bool(g.RoomTicks() < 50).Number)
		g.Run(15)
		for _, e := range g.Entities() {
			r, _ := g.For(nil, 0).BoundsOf(e)
			x, y := math.Round(r.X+r.W/2), math.Round(r.Y+r.H*0.3)
			if _, inside := g.For(nil, 0).PartAt(e, x, y); inside && e.Type.Name == "hunter" && e.State().Text != "dead" && g.Inside(x, y) {
				g.Shoot(1, x, y)
				return
			}
		}
	},
	"rally": func(g *playtest.Game) {
		car := first(g, "car")
		gate := scene.RailOf(car.Track).Points[int(g.Eval("car.gate").Number)].Place
		off := geom.Swing(car.RY, gate.Sub(scene.At(car)).Yaw())
		tilt(g, -off/20, -engine.Bool(math.Abs(off) < 30 || g.Eval("car.speed").Number < 14).Number)
		g.Run(6)
	},
	"bowling": func(g *playtest.Game) {
		if tilt(g, -engine.Bool(first(g, "ball").X > 0.15).Number, 0); first(g, "ball").X <= 0.15 {
			g.Run(20)
			g.Tap("button1")
			g.Run(245)
		}
		g.Run(1)
	},
}

func first(g *playtest.Game, kind string) *engine.Entity {
	return g.Entities()[slices.IndexFunc(g.Entities(), func(e *engine.Entity) bool { return e.Type.Name == kind })]
}

// tilt holds the stick, in tenths.
func tilt(g *playtest.Game, x, y float64) {
	for i, value := range []float64{x, y} {
		if value = math.Round(min(max(value, -1), 1)*10) / 10; value != g.Axis(1, i) {
			g.Send(input.Event{Kind: input.Move, Player: 1, Axis: input.Axes[i], Value: value})
		}
	}
}

// gatherGems runs at each in turn, and takes the ferry to the last.
func gatherGems(g *playtest.Game) {
	if g.Eval("gems == 5").True() {
		g.Run(1)
		return
	}
	hero, gem, ferry := scene.At(first(g, "hero")), scene.At(first(g, "gem")), scene.At(first(g, "ferry"))
	if aboard := hero.X > 2.5; gem.X > 10 && (aboard && ferry.X < 13.9 || !aboard && ferry.X < 4.1) {
		gem = ferry.Along(geom.Up, 1)
	} else if gem.X > 10 && !aboard {
		gem = hero
	}
	way, back := gem.Sub(hero).Flat(), geom.Heading(first(g, "chase").RY)
	tilt(g, way.Dot(geom.Up.Cross(back)), way.Dot(back))
	if gem.Y > hero.Y+1.5 && way.Len() < 5.6 && g.Eval("hero.grounded").True() {
		g.Release("button1")
		g.Press("button1")
	}
	g.Run(3)
}

func writeWinningRoute(t *testing.T, dir, name string) error {
	var r route.Route
	g := playtest.PlayFiles(t, os.DirFS(dir))
	g.Watch = r.Add
	for g.Start(); g.Var("screen") == "play" && r.Ticks < 5000; {
		solidSamples[name](g)
	}
	g.Release("button1")
	g.Run(200)
	return os.WriteFile("routes/"+name+route.Extension, r.Marshal(), 0o644)
}

func TestEverySolidSampleStartsAGameWhoseRouteWins(t *testing.T) {
	for name := range solidSamples {
		t.Run(name, func(t *testing.T) {
			dir, cabinet, kept := t.TempDir(), &stagetest.Cabinet{}, filepath.Join("routes", name)
			_, err := New(t.Context(), dir, name, nil, nil)
			if err == nil && *recordSolid {
				err = writeWinningRoute(t, dir, name)
			}
			text, readErr := os.ReadFile(kept + route.Extension)
			r, parseErr := route.Parse(name, text)
			w, compileErr := playtest.Compile(os.DirFS(dir))
			if err = errors.Join(err, readErr, parseErr, compileErr); err != nil {
				t.Fatal(err)
			}
			trace, err := replay.Run(w, r, &cabinet.Player, cabinet.Stage().Speaker)
			if *recordSolid {
				err = errors.Join(err, os.WriteFile(kept+route.TraceExtension, trace, 0o644))
			}
			want, readErr := os.ReadFile(kept + route.TraceExtension)
			if err = errors.Join(err, readErr, replay.Compare(name, want, trace)); err != nil || !strings.Contains(string(trace), "gameOver won=true") {
				t.Errorf("the route does not win: %v\n%s", err, trace[max(0, len(trace)-500):])
			}
		})
	}
}
