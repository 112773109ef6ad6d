package playtest

import (
	"flag"
	"slices"
	"strconv"
	"testing"

	"upright/games/described/engine"
	"upright/games/described/source"
	"upright/input"
)

// Number works an expression out, as a number.
func (g *Game) Number(expression string) float64 { return g.Eval(expression).Number }

// All gives the living entities of some types.
func (g *Game) All(types ...string) []*engine.Entity {
	return slices.DeleteFunc(slices.Clone(g.Entities()), func(e *engine.Entity) bool { return !e.Alive() || !slices.Contains(types, e.Type.Name) })
}

// Steer holds the stick toward an offset that is past some slack, and any buttons, from the next tick. It lets the rest go.
func (g *Game) Steer(p input.Player, dx, dy, slack float64, buttons ...string) {
	ways := map[input.Control]bool{input.Left: dx < -slack, input.Right: dx > slack, input.Up: dy < -slack, input.Down: dy > slack}
	for control := input.Up; control <= input.Reload; control++ {
		if wanted := ways[control] || slices.Contains(buttons, control.String()); wanted != g.SeatOf(p).Closed(control) {
			g.Send(input.Edge(control.Of(p), wanted))
		}
	}
}

func (g *Game) compile(with func(*engine.Compiler, *engine.Node), text string) {
	at := source.Word(source.Pos{File: "test"}, text)
	if err := g.Extend(at, func(c *engine.Compiler) { with(c, at) }); err != nil {
		g.t.Fatal(err)
	}
}

// Peek gives a reader of a var that an entity may have.
func (g *Game) Peek(name string) (read func(*engine.Entity) engine.Value) {
	g.compile(func(c *engine.Compiler, _ *engine.Node) { read = c.Peek(name) }, name)
	return read
}

// Set changes a var.
func (g *Game) Set(name string, value float64) {
	var place engine.Place
	g.compile(place.Bind, name)
	place.Set(g.For(nil, 0), engine.Num(value))
}

// Fewer has a costly property test try only so many cases, unless -rapid.checks was given.
func Fewer(t testing.TB, cases int) {
	if checks := flag.Lookup("rapid.checks"); checks.Value.String() == checks.DefValue {
		_ = checks.Value.Set(strconv.Itoa(cases)) // it is a number
		t.Cleanup(func() { _ = checks.Value.Set(checks.DefValue) })
	}
}
