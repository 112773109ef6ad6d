package project

import (
	"image"
	"math"
	"slices"
	"strings"

	"upright/games/described/engine"
	"upright/games/described/playtest"
	"upright/games/described/words/paths"
)

// flatPlayers has a player for each 2D sample, which makes a few ticks of good play.
var flatPlayers = map[string]func(*playtest.Game){
	"breakout": func(g *playtest.Game) {
		g.Steer(1, g.Number("ball.x - bat.x + sin(time * 50) * 35"), 0, 10)
		g.Run(1)
	},
	"maze": eatDots, "blocks": placePiece,
	"towers": func(g *playtest.Game) {
		if g.Run(30); g.Number("gold") >= 50 {
			spot := [][2]float64{{270, 330}, {450, 330}, {570, 210}, {690, 210}, {330, 330}, {570, 270}, {690, 330}, {150, 210}, {390, 330}, {630, 210}}[int(g.Number("count(tower)"))%10]
			g.Shoot(1, spot[0], spot[1])
		}
	},
	"racing": func(g *playtest.Game) {
		x, y := g.Number("car.x"), g.Number("car.y")
		goal := [2]float64{1300, 240}
		switch {
		case x > 1170 && y < 570:
			goal = [2]float64{1370, 700}
		case x > 430 && y >= 570:
			goal = [2]float64{300, 730}
		case x <= 430 && y > 390:
			goal = [2]float64{230, 260}
		}
		g.Steer(1, math.Remainder(engine.Heading(goal[0]-x, goal[1]-y)-g.Number("car.rotation"), 360), 0, 5, "button1")
		g.Run(2)
	},
	"brawler": func(g *playtest.Game) {
		for _, thug := range g.All("thug")[:min(1, len(g.All("thug")))] {
			dx, dy := thug.X-g.Number("hero.x"), thug.Y-g.Number("hero.y")
			if g.Steer(1, dx, dy, 12); math.Abs(dx) < 80 {
				g.Run(1)
				g.Steer(1, 0, dy, 12)
				g.Tap("button1")
			}
		}
		g.Run(4)
	},
	"rhythm": func(g *playtest.Game) {
		if notes := g.All("note"); len(notes) > 0 && notes[0].Y > 450 {
			g.Tap([]string{"left", "down", "right"}[int(notes[0].X-360)/120])
		}
		g.Run(1)
	},
	"novel": func(g *playtest.Game) {
		g.Run(90)
		g.Tap("button1")
	},
}

func eatDots(g *playtest.Game) {
	cell := func(e *engine.Entity) image.Point { return image.Pt(int(e.X-80)/40, int(e.Y-80)/40) }
	_, rows, _ := strings.Cut(sampleText("maze"), "rows: |")
	walls := strings.Fields(rows)
	here, ghosts, brave := cell(g.All("eater")[0]), g.All("ghost"), g.Eval("brave").True()
	field := paths.Field{Size: image.Pt(21, 11), Square: true, Open: func(p image.Point) bool {
		return p == here || walls[p.Y][p.X] != '#' && !slices.ContainsFunc(ghosts, func(e *engine.Entity) bool {
			return !brave && math.Abs(e.X-100-40*float64(p.X))+math.Abs(e.Y-100-40*float64(p.Y)) < 70
		})
	}}
	var way image.Point
	least := math.MaxInt
	for _, dot := range append(g.All("dot"), g.All("star")...) {
		steps, last := 0, cell(dot)
		for at, ok := field.Next(last, here); ok; at, ok = field.Next(at, here) {
			if steps++; at == here {
				if steps < least {
					least, way = steps, last.Sub(here)
				}
				break
			}
			last = at
		}
	}
	g.Steer(1, float64(way.X), float64(way.Y), 0.5)
	g.Run(2)
}

// placePiece tries every turn and column, and takes the lowest that covers the fewest holes.
func placePiece(g *playtest.Game) {
	var filled [22][12]bool
	for y := range filled {
		for x := range filled[y] {
			filled[y][x] = y >= 20 || g.Eval("tileAt("+engine.Num(348+24*x).String()+", "+engine.Num(36+24*y).String()+")").True()
		}
	}
	piece := []image.Point{{}}
	for _, block := range []string{"a", "b", "c"} {
		piece = append(piece, image.Pt(int(g.Number(block+"x"))/24, int(g.Number(block+"y"))/24))
	}
	fits := func(at image.Point) bool {
		return !slices.ContainsFunc(piece, func(p image.Point) bool { return p.X+at.X < 0 || p.X+at.X > 11 || filled[p.Y+at.Y][p.X+at.X] })
	}
	best, turns, column := math.MinInt, 0, 0
	for turn := range 4 {
		for x := range 12 {
			at, worth := image.Pt(x, 2), 0
			for fits(at) && fits(at.Add(image.Pt(0, 1))) {
				at.Y++
			}
			for _, p := range piece {
				if worth += at.Y + p.Y; fits(at) && !filled[at.Y+p.Y+1][x+p.X] && !slices.Contains(piece, p.Add(image.Pt(0, 1))) {
					worth -= 8
				}
			}
			if fits(at) && worth > best {
				best, turns, column = worth, turn, x
			}
		}
		for i, p := range piece {
			piece[i] = image.Pt(-p.Y, p.X)
		}
	}
	g.Tap(slices.Concat(slices.Repeat([]string{"button1"}, turns), slices.Repeat([]string{"left"}, max(0, 5-column)), slices.Repeat([]string{"right"}, max(0, column-5)))...)
	pieces := len(g.Heard("roomStart"))
	g.Press("down")
	g.Until("the piece lands", func() bool { return len(g.Heard("roomStart")) > pieces || g.Var("screen") != "play" })
	g.Release("down")
	g.Run(22)
}

func sampleText(name string) string {
	text, _ := templates.ReadFile("templates/" + name + ".yaml")
	return string(text)
}
