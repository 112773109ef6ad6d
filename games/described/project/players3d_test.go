package project

import (
	"math"

	"upright/games/described/engine"
	"upright/games/described/playtest"
	"upright/games/described/space/geom"
	"upright/games/described/words/scene"
	"upright/input"
)

// solidPlayers is flatPlayers for the 3D samples.
var solidPlayers = map[string]func(*playtest.Game){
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
	"adventure3d": func(g *playtest.Game) {
		pointAt := func(kind string) {
			r, _ := g.For(nil, 0).BoundsOf(first(g, kind))
			g.Shoot(1, math.Round(r.X+r.W*0.4), math.Round(r.Y+r.H*0.3))
			g.Run(300)
		}
		tell := func(line string) {
			g.Type(line + "\n")
			g.Run(400)
		}
		g.Run(200)
		tell("take crank")
		g.Press("right")
		g.Await("room", "square")
		g.Release("right")
		tell("search net")
		pointAt("door")
		tell("use clockwork")
		tell("use stairs")
		tell("talk keeper")
		tell("2")
		pointAt("door")
		tell("ring bell")
		g.Run(400)
	},
}

func first(g *playtest.Game, kind string) *engine.Entity { return g.All(kind)[0] }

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
