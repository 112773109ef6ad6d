package builtin

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"

	"upright/appliance/settings"
	"upright/games/described/engine"
	"upright/games/described/playtest"
	"upright/games/described/space/geom"
	"upright/games/described/words/scene"
	"upright/input"
	"upright/runtime/draw"
	"upright/runtime/view"
)

// weakSpot searches an entity's rectangle for a point that strikes a part.
func weakSpot(g *playtest.Game, e *engine.Entity, want string) (x, y float64, found bool) {
	const across, down = 7, 11
	c := g.For(nil, 0)
	r, _ := c.BoundsOf(e)
	count := 0.0
	for i := range across * down {
		px, py := r.X+r.W*(float64(i%across)+0.5)/across, r.Y+r.H*(float64(i/across)+0.5)/down
		if part, inside := c.PartAt(e, px, py); inside && g.Inside(px, py) && part == want {
			x, y, count = x+px, y+py, count+1
		}
	}
	return math.Round(x / count), math.Round(y / count), count > 0
}

var tinTargets = []struct{ kind, part string }{
	{"bomb", "body"}, {"barrel", ""}, {"lancer", "head"}, {"gull", "body"}, {"trooper", "head"}, {"brute", "head"}, {"supplies", "body"},
	{"harbourmaster", "left"}, {"harbourmaster", "right"}, {"harbourmaster", "core"}, {"signpost", ""},
}

// shootMachines takes the market at taste 0, and otherwise the foundry.
func shootMachines(g *playtest.Game, taste int) {
	if g.Run(14); g.Var("screen") != "play" || g.Eval("eye.stop == ''").True() {
		return
	}
	if g.Eval("boss.heat > 0.6").True() {
		g.Press("button2")
		g.Run(75)
		g.Release("button2")
		return
	}
	p := input.Player(1 + taste*(g.RoomTicks()/60%2))
	if !g.SeatOf(p).Playing {
		p = 1
	}
	if g.Eval("gun" + strconv.Itoa(int(p)) + ".ammo == 0").True() {
		g.Shoot(p, -20, 270)
		return
	}
	for _, want := range tinTargets {
		for _, e := range g.Entities() {
			if e.Type.Name != want.kind || !worthShooting(g, e, taste) {
				continue
			}
			if x, y, found := weakSpot(g, e, want.part); found {
				glide(g, p, 4, func() (float64, float64) { return x, y })
				if x, y, found = weakSpot(g, e, want.part); found && e.Alive() && !slices.ContainsFunc(g.Entities(), func(o *engine.Entity) bool {
					r, _ := g.For(nil, 0).BoundsOf(o)
					return o.Type.Name == "docker" && r.Contains(x, y)
				}) {
					g.Shoot(p, x, y)
				}
				return
			}
		}
	}
}

func worthShooting(g *playtest.Game, e *engine.Entity, taste int) bool {
	near := scene.At(e).To(geom.V(0, 0, g.Eval("eye.z").Number)) < 14
	switch e.Type.Name {
	case "signpost":
		return g.Eval("eye.stop == 'fork'").True() && (e.X > 0) == (taste > 0)
	case "barrel":
		return near && slices.ContainsFunc(g.Entities(), func(o *engine.Entity) bool { return o.State().Text == "aim" && scene.At(o).To(scene.At(e)) < 4 })
	case "supplies":
		return near
	case "harbourmaster":
		return e.State().Text != "dead"
	}
	return e.State().Text == "aim" || e.State().Text != "dead" && e.Ticks > 90
}

func TestTinTidesRoutesTakeBothForksAndUseEverything(t *testing.T) {
	for name, way := range map[string]string{"win": "toMarket", "two-players": "toFoundry"} {
		trace := string(replayed(t, "tin-tide", name))
		for _, want := range []string{"track=" + way, "part=head", "part=left", "part=right", "part=core", "weapon=repeater", "var rescued 1", "switch=button2"} {
			need(t, strings.Contains(trace, want), name+" has "+want)
		}
	}
}

func TestInTinTideCoverSavesALifeAndADockerCostsOne(t *testing.T) {
	g := playtest.PlayFiles(t, folder(t, "tin-tide"))
	g.Start()
	g.Aim(1, 480, 600)
	g.Run(900)
	g.Expect("lives == 3", "eye.cover == 1", "foes == 1")
	g.Aim(1, 480, 270)
	g.Await("lives", "2")
	for g.Eval("count(docker) == 0").True() {
		shootMachines(g, 0)
	}
	g.Run(120)
	x, y, _ := weakSpot(g, g.Entities()[slices.IndexFunc(g.Entities(), func(e *engine.Entity) bool { return e.Type.Name == "docker" })], "")
	g.Shoot(1, x, y)
	need(t, slices.Contains(g.Heard("lifeLost"), "p1 cause=civilian"), "shooting a docker costs a life", g.Heard("lifeLost"))
}

// mob starts the quay with thirty machines in view, who never stop running. They find their way round solids.
func mob(t testing.TB) *playtest.Game {
	g := playtest.PlayFiles(t, folder(t, "tin-tide", "\nrules:\n", `
types:
  runner:
    behaviours:
      - walker3d: {speed: 3, wander: 4, apart: 0.8}
      - animator: {states: {run: {clip: run, with: aim, mix: 0.3}}}
      - zones: {part: head, bone: head, r: 0.2}
      - target: {after: again}
    look: {model: {file: trooper.glb, shadow: 0.4}}
  mob: {behaviours: {spawner: {spawn: runner, every: 0, total: 30}}}
rules:
  - {on: levelStart, do: {spawn: {type: mob, z: -16}}}
  - {on: fired, do: reload}
  - {on: {pressed: button8}, do: {restart: game}}
`, "sound: ", "endless: true, sound: "), playtest.Untraced)
	g.Start()
	return g
}

func listOf(g *playtest.Game, list *draw.List) *draw.Layer {
	list.Reset()
	layer := list.Layer(view.Screen(1280, 720, settings.Display{}))
	g.Draw(layer)
	return layer
}

func residentBytes() int {
	debug.FreeOSMemory()
	return must(strconv.Atoi(strings.Fields(string(must(os.ReadFile("/proc/self/statm"))))[1])) * os.Getpagesize()
}

// Each round leaves a ragdoll lying, so that the physics library's memory counts too.
func TestMemoryIsFlatOverAHundredRestarts(t *testing.T) {
	runtime.LockOSThread() // C keeps a heap for each thread, so the first visit to another would count as growth
	defer runtime.UnlockOSThread()
	g := playtest.PlayFiles(t, folder(t, "tin-tide", "\nrules:\n", `
rules:
  - {on: levelStart, do: [{spawn: {type: trooper, id: victim, z: -4}}, {damage: {entity: victim, amount: 9}}, {wait: 0.2}, {addVar: rescued}]}
  - {on: {pressed: button8}, do: {restart: game}}
`), playtest.Untraced)
	var list draw.List
	var heap, resident [2]int
	g.Start()
	for i, restarts := range []int{10, 100} {
		for range restarts {
			g.Await("rescued", "1")
			listOf(g, &list)
			g.Tap("button8")
		}
		var stats runtime.MemStats
		resident[i] = residentBytes()
		runtime.ReadMemStats(&stats)
		heap[i] = int(stats.HeapAlloc)
	}
	t.Log("heap", heap, "resident", resident)
	need(t, heap[1]-heap[0] < 256<<10 && resident[1]-resident[0] < 2<<20, "memory is flat", heap, resident)
}

func BenchmarkThirtyAnimatedEnemies(b *testing.B) {
	var list draw.List
	for name, work := range map[string]func(*playtest.Game){
		"tick":          func(g *playtest.Game) { g.Run(1) },
		"tick and list": func(g *playtest.Game) { g.Run(1); listOf(g, &list) },
		"tick and shot": func(g *playtest.Game) {
			g.Aim(1, 480, 260)
			g.Send(input.Edge(input.Trigger.Of(1), true), input.Edge(input.Trigger.Of(1), false))
			g.Run(1)
		},
	} {
		b.Run(name, func(b *testing.B) {
			g := mob(b)
			for g.Run(300); b.Loop(); {
				work(g)
			}
		})
	}
}
