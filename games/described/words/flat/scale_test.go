package flat_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"upright/appliance/settings"
	"upright/games/described/engine"
	"upright/games/described/playtest"
	"upright/runtime/draw"
	"upright/runtime/stage"
	"upright/runtime/view"
)

// crowd is so many movers, as dense at any count, inside a wall of tiles. Each notices all the others.
func crowd(t testing.TB, count int) *playtest.Game {
	side := int(math.Sqrt(float64(count)) * 1.5)
	wall := strings.Repeat("#", side) + "\n"
	g := playtest.PlayFiles(t, playtest.Files(fmt.Sprintf(`
vars: {met: 0}
types:
  map: {look: {tiles: {rows: map.txt, legend: {"#": solid}}}}
  ball:
    look: {box: {w: 6, h: 6}}
    vars: {vx: "{random(-90, 90)}", vy: "{random(-90, 90)}"}
    behaviours: [topDown: {bounce: 1}, trigger: ball]
rooms:
  - name: a
    entities: [map]
    tracks: {all: {waves: [{at: 0, count: %d, spawn: {type: ball, x: "random(24, %d)", y: "random(24, %[2]d)"}}]}}
rules: [{on: collision, do: [addVar: met]}]`, count, side*16-24), "map.txt", wall+strings.Repeat("#"+strings.Repeat(".", side-2)+"#\n", side-2)+wall), playtest.Untraced)
	g.Run(30)
	g.Expect(fmt.Sprint("count(ball) == ", count), fmt.Sprint("met > ", count))
	return g
}

func TestACrowdAllocatesNothing(t *testing.T) {
	g := crowd(t, 500)
	g.Run(200)
	if count := testing.AllocsPerRun(50, func() { g.Run(1) }); count != 0 {
		t.Error("allocations a tick:", count)
	}
}

func BenchmarkCrowd(b *testing.B) {
	for _, count := range []int{5000, 50000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			g := crowd(b, count)
			b.ReportAllocs()
			for b.Loop() {
				g.Run(1)
			}
		})
	}
}

func field(t testing.TB, columns, rows int) *playtest.Game {
	g := playtest.PlayFiles(t, playtest.Files(`
layers: {world2d: {follow: a}}
size: [480, 272]
types: {a: {}, map: {look: {tiles: {rows: map.txt, file: sheet.png, size: 4, legend: {"#": {type: solid, cell: 0, auto: true}}}}}}
rooms: [{name: a, entities: [map, {type: a, x: 2000, y: 2000}]}]`, "map.txt", strings.Repeat(strings.Repeat("#", columns)+"\n", rows)))
	g.Run(1)
	return g
}

func TestOnlyTheTilesInViewAreDrawn(t *testing.T) {
	if got := len(field(t, 1000, 1000).Picture().Quads); got != 120*68 {
		t.Error("quads:", got)
	}
}

func BenchmarkDrawTiles(b *testing.B) {
	for _, size := range [][2]int{{120, 68}, {1000, 1000}} {
		b.Run(fmt.Sprint(size[0], "x", size[1]), func(b *testing.B) {
			g, list := field(b, size[0], size[1]), draw.List{}
			for b.Loop() {
				list.Reset()
				g.Draw(list.Layer(view.Screen(960, 544, settings.Display{})))
			}
		})
	}
}

func TestAHeapOfEntitiesEndsTheGameByName(t *testing.T) {
	g := playtest.Play(t, `
types: {ball: {look: box, behaviours: {trigger: ball}}}
rooms: [{name: a, tracks: {all: {waves: [{at: 0, count: 50000, spawn: ball}]}}}]`, func(g *playtest.Game, _ *stage.Stage, _ *engine.Options) { g.MayEnd = true })
	if g.Run(2); g.Err == nil || !strings.Contains(g.Err.Error(), "game.yaml:2: more than the limit of 4000000 pairs") {
		t.Error(g.Err)
	}
}
