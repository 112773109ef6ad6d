package flat_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"upright/games/described/playtest"
)

const legend = `{"#": {type: solid, color: gray}, "-": oneWay, "^": hazard, H: ladder, "~": water, c: {type: crumbling, seconds: 0.25},
      ">": {type: conveyor, speed: 30}, "/": slopeUp, L: slopeDown, "@": {spawn: {type: hero, id: hero}}}`

// arena plays a platformer of 8 by 16 on tiles of 16, once it has settled.
func arena(t *testing.T, options, rows, more string) *playtest.Game {
	t.Helper()
	g := playtest.Play(t, fmt.Sprintf(`
vars: {count: 0}
types:
  hero: {look: {box: {w: 8, h: 16}}, behaviours: [platformer: {%s}]}
  map:
    look:
      tiles:
        rows: %q
        legend: %s
%s`, options, strings.ReplaceAll(rows, "|", "\n")+"\n", strings.ReplaceAll(legend, "\n", ""), withRooms(more)))
	g.Run(2)
	return g
}

func withRooms(more string) string {
	if strings.Contains(more, "rooms:") {
		return more
	}
	return more + "\nrooms: [{name: a, entities: [map]}]"
}

var plain = "@|" + strings.Repeat("#", 40)

func value(g *playtest.Game, expression string) float64 { return g.Eval(expression).Number }

// hold gives how far the hero goes, across and up, while some switches are held.
func hold(g *playtest.Game, ticks int, switches ...string) (across, up float64) {
	x, y := value(g, "hero.x"), value(g, "hero.y")
	g.Press(switches...)
	g.Run(ticks)
	g.Release(switches...)
	return value(g, "hero.x") - x, y - value(g, "hero.y")
}

// peak gives the highest that the hero gets in two seconds, pressing and letting go at these ticks.
func peak(g *playtest.Game, edges ...int) (highest float64) {
	floor := value(g, "hero.y")
	for tick := range 120 {
		for i, at := range edges {
			if at == tick && i%2 == 0 {
				g.Press("button1")
			} else if at == tick {
				g.Release("button1")
			}
		}
		g.Run(1)
		highest = max(highest, floor-value(g, "hero.y"))
	}
	return highest
}

func ticksUntil(g *playtest.Game, expression string) (ticks float64) {
	for ; ticks < 600 && !g.Eval(expression).True(); ticks++ {
		g.Run(1)
	}
	return ticks
}

func TestEachControllerOptionHasItsEffect(t *testing.T) {
	type game = *playtest.Game
	run := func(g game) float64 { x, _ := hold(g, 60, "right"); return x }
	jump := func(g game) float64 { return peak(g, 0) }
	fall := func(g game) float64 { g.Run(58); return value(g, "hero.vy") }
	lateJump := func(g game) float64 {
		g.Press("right")
		ticksUntil(g, "not hero.grounded")
		g.Run(9)
		return math.Min(1, peak(g, 0))
	}
	earlyJump := func(g game) float64 {
		ticksUntil(g, "hero.y > 40")
		g.Press("button1")
		ticksUntil(g, "hero.grounded")
		return math.Min(1, peak(g))
	}
	dash := func(g game) float64 {
		for range 10 {
			g.Tap("button2")
			g.Run(4)
		}
		return value(g, "hero.x") - 8
	}
	const shaft = "@#|.#|.#|.#|.#|.#|.#|.#|.#|.#"
	kick := func(g game) float64 {
		hold(g, 20, "right")
		x, _ := hold(g, 10, "button1")
		return x
	}
	const hill = "...../#|..../##|.../###|@./####|#######"
	for _, c := range []struct {
		options, rows string
		measure       func(game) float64
		want, within  float64
	}{
		{"", plain, run, 96, 0.01},
		{"speed: 200", plain, run, 200, 0.01},
		{"accel: 0.5", plain, func(g game) float64 { g.Press("right"); return ticksUntil(g, "hero.vx >= 95.99") }, 30, 0},
		{"decel: 0.25", plain, func(g game) float64 { hold(g, 5, "right"); return ticksUntil(g, "hero.vx < 0.001") }, 15, 0},
		{"airControl: 0", "@", run, 0, 0},
		{"airControl: 0.5, accel: 1", "@", func(g game) float64 { run(g); return value(g, "hero.vx") }, 48, 0.01},
		{"", plain, jump, 32, 0.2},
		{"jump: 50", plain, jump, 50, 0.2},
		{"button: button3", plain, jump, 0, 0},
		{"gravity: 100", "@", fall, 100, 0.01},
		{"gravity: 100, fallGravity: 2", "@", fall, 200, 0.01},
		{"maxFall: 70", "@", fall, 70, 0},
		{"", plain, func(g game) float64 { return peak(g, 0, 3) }, 32, 0.2},
		{"jumpCut: 0", plain, func(g game) float64 { return peak(g, 0, 3) }, 9.3, 0.1},
		{"jumpCut: 0", plain, jump, 32, 0.2},
		{"coyote: 0.1", "@|#", lateJump, 0, 0},
		{"coyote: 0.2", "@|#", lateJump, 1, 0},
		{"buffer: 0", "@|.|.|.|#", earlyJump, 0, 0},
		{"buffer: 0.2", "@|.|.|.|#", earlyJump, 1, 0},
		{"", plain, func(g game) float64 { return peak(g, 0, 17, 19) }, 32, 0.2},
		{"airJumps: 1", plain, func(g game) float64 { return peak(g, 0, 17, 19, 36, 38) }, 64, 0.5},
		{"dash: {speed: 600, seconds: 0.1, cooldown: 2}", plain, dash, 60, 0.01},
		{"dash: {speed: 600, seconds: 0.2, cooldown: 2}", plain, dash, 120, 0.01},
		{"dash: {speed: 600, seconds: 0.1, cooldown: 0.4}", plain, dash, 120, 0.01},
		{"dash: {speed: 600, button: button4}", plain, dash, 0, 0},
		{"wallSlide: 20", shaft, func(g game) float64 { hold(g, 30, "right"); return value(g, "hero.vy") }, 20, 0},
		{"wallSlide: 20", shaft, func(g game) float64 { g.Run(28); return value(g, "hero.vy") }, 320, 0.01},
		{"", shaft, kick, 0, 0},
		{"wallJump: 120", shaft, kick, -20, 0.01},
		{"climb: 30", "H.|H.|H.|H@|##", func(g game) float64 { hold(g, 10, "left"); _, up := hold(g, 60, "up"); return up }, 30, 0.01},
		{"climb: 0", "H.|H.|H.|H@|##", func(g game) float64 { hold(g, 10, "left"); _, up := hold(g, 60, "up"); return up }, 0, 0},
		{"swim: 40", "@|~|~|~|~|~|~", func(g game) float64 { g.Run(60); return value(g, "hero.vy") }, 10, 0.01},
		{"swim: 40", "@|~|~|~|~|~|~", func(g game) float64 { g.Run(120); hold(g, 10, "up"); return value(g, "hero.vy") }, -40, 0.01},
		{"swim: 0", "@|~|~|~|~|~|~", fall, 320, 0},
		{"", "@.######|########", run, 20, 0.01},
		{"ledge: 16", "@.######|########", run, 96, 0.01},
		{"", hill, func(g game) float64 { _, up := hold(g, 40, "right"); return up }, 44, 0.01},
		{"slope: 0.5", hill, func(g game) float64 { _, up := hold(g, 40, "right"); return up }, 22.4, 0.9},
	} {
		if got := c.measure(arena(t, c.options, c.rows, "")); math.Abs(got-c.want) > c.within {
			t.Errorf("with {%s} on %s the measure is %v, want %v", c.options, c.rows, got, c.want)
		}
	}
}

func TestEachTypeOfTileActsOnAPlatformer(t *testing.T) {
	g := arena(t, "jump: 40", "-|@|#", "")
	peak(g, 0)
	g.Expect("hero.y == -8", "hero.grounded", "hero.state == 'idle'")

	g = arena(t, "", "#|.|@|#", "rules: [{on: {bump: top}, do: [addVar: count]}]")
	if rise := peak(g, 0); math.Abs(rise-16) > 1e-9 {
		t.Error("rose under a roof by", rise)
	}
	g.Expect("count == 1")

	g = arena(t, "", "@|>>>>", "")
	if carried, _ := hold(g, 60); carried != 30 {
		t.Error("the conveyor carried it", carried)
	}

	g = arena(t, "", "@|c|.|#", "rules: [{on: [landed, jumped], when: onGround, do: [addVar: count]}]")
	g.Run(12)
	g.Expect("tileAt(8, 24) == 'crumbling'")
	g.Run(40)
	g.Expect("tileAt(8, 24) == ''", "hero.y == 40", "count == 2")

	g = arena(t, "", "@.^|###", "rules: [{on: {tile: hazard}, do: [setVar: {name: count, value: event.x}]}]")
	hold(g, 12, "right")
	g.Expect("count == 0")
	hold(g, 2, "right")
	g.Expect("count == 40")

	g = arena(t, "", "#H#|#H#|.H@|###", "")
	hold(g, 6, "left")
	hold(g, 60, "up")
	g.Run(20)
	g.Expect("abs(hero.y + 8) < 0.001", "abs(hero.x - 24) < 0.001")

	g = arena(t, "", "@|H#|H|#", "")
	g.Expect("hero.y == 8")
	hold(g, 60, "down")
	g.Expect("hero.y == 40", "hero.grounded")
	hold(g, 60, "up")
	g.Run(20)
	g.Expect("abs(hero.y - 8) < 0.001", "hero.grounded")
}

func TestARunnerStaysOnTheGroundOverAHill(t *testing.T) {
	for _, speed := range []int{30, 96, 400} {
		g := arena(t, fmt.Sprint("speed: ", speed), ".../#L...#|@./###L..#|##########", "")
		for _, way := range []string{"right", "left"} {
			g.Press(way)
			for !g.Eval(map[string]string{"right": "hero.x > 135", "left": "hero.x < 16"}[way]).True() && value(g, "time") < 12 {
				g.Run(1)
				g.Expect("hero.grounded", "tileAt(hero.x, hero.y + 7) != 'solid'")
			}
			g.Release(way)
			g.Expect("abs(hero.y - 24) < 0.001", "time < 12")
		}
	}
}

func TestSolidsStopAndCarry(t *testing.T) {
	for _, beat := range []string{"x: 100", "y: -100", "y: 100"} {
		g := arena(t, "", "@", `  lift: {look: {box: {w: 32, h: 8}}, behaviours: [solid: {oneWay: true}, patrol: {`+beat+`, speed: 50}]}
rooms: [{name: a, entities: [map, {type: lift, id: lift, x: 8, y: 24}]}]`)
		g.Run(30)
		apart := value(g, "hero.x - lift.x")
		for range 300 {
			g.Run(1)
			g.Expect("abs(lift.y - hero.y - 12) < 0.001", fmt.Sprintf("abs(hero.x - lift.x - %f) < 0.001", apart))
		}
	}
}

func TestStompsKnocksAndInvincibility(t *testing.T) {
	const foes = `  foe: {look: {box: {w: 16, h: 8}}}
  runner: {look: {box: {w: 8, h: 16}}, behaviours: [platformer, health: {max: 9, grace: 0.5}, trigger: foe]}
rules:
  - {on: {collision: {fromAbove: true}}, do: [launch: {y: -200}, destroy: other]}
  - {on: {collision: {fromAbove: false}}, do: [damage]}
  - {on: {pressed: button3}, each: runner, do: [launch: {x: 60, stun: 0.5}]}
  - {on: {pressed: button4}, each: runner, do: [jump: 20]}
rooms: [{name: a, entities: [map, {type: foe, x: 8, y: 12}, {type: runner, id: hero, x: 8, y: %d}]}]`
	g := arena(t, "", "|######", fmt.Sprintf(foes, -40))
	ticksUntil(g, "count(foe) == 0")
	g.Expect("hero.vy == -200", "hero.health == 9")
	g = arena(t, "", "|######", fmt.Sprintf(foes, 8))
	g.Run(57)
	g.Expect("hero.health == 7", "count(foe) == 1")
	if knocked, _ := hold(g, 60, "button3"); math.Abs(knocked-30) > 0.01 {
		t.Error("knocked by", knocked)
	}
	if g.Press("button4"); math.Abs(peak(g)-20) > 0.2 {
		t.Error("the jump action missed its height")
	}
}
