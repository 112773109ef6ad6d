package described

import (
	"os"
	"slices"
	"strings"
	"testing"

	"upright/games/described/engine"
	"upright/games/described/playtest"
	"upright/games/described/replay"
	"upright/games/described/route"
	"upright/games/described/source"
	"upright/runtime/stage/stagetest"
)

func runBare(w *engine.World, ticks int) error {
	cabinet := &stagetest.Cabinet{}
	_, err := replay.Run(w, &route.Route{Ticks: ticks}, &cabinet.Player, cabinet.Stage().Speaker)
	return err
}

// samples gives descriptions that between them use most of the language.
func samples(t testing.TB) []string {
	everything, err := os.ReadFile("testdata/everything.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return []string{string(everything), sound}
}

func FuzzDescription(f *testing.F) {
	for _, description := range samples(f) {
		f.Add(description)
	}
	for _, name := range []string{"maze", "towers", "racing", "novel"} {
		template, err := os.ReadFile("project/templates/" + name + ".yaml")
		if err != nil {
			f.Fatal(err)
		}
		f.Add(strings.Replace(string(template), `<<printf "%q" .Title>>`, name, 1))
	}
	f.Fuzz(func(t *testing.T, description string) {
		if !strings.Contains(description, "lua") { // or the fuzzer spends its time in endless loops
			if err := playtest.TryOut(t, playtest.Files(description)); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func FuzzExpression(f *testing.F) {
	for _, expression := range []string{"1 + 2 * -score", "not (first.x >= 3 or 'a' != \"b\")", "min(random(1, 6), count(wren)) % 0", "p2.lives / distance(first, first)"} {
		f.Add(expression)
	}
	f.Fuzz(func(t *testing.T, expression string) {
		g := playtest.Play(t, sound)
		at := source.Word(source.Pos{File: "fuzz", Line: 1}, expression)
		var read engine.Expr
		if g.Extend(at, func(c *engine.Compiler) { read = c.Expression(at, expression) }) == nil {
			if n := read(g.For(nil, 0)).Number; !(n >= -2*engine.Largest && n <= 2*engine.Largest) {
				t.Fatalf("%s is %v", expression, n)
			}
		}
	})
}

func FuzzRoute(f *testing.F) {
	f.Add("upright route 1\nseed 7\nsetting a b c\n1 press p1.start\n2 aim 1 0.5 -3\n2 axis 2 x 1\n3 type \"a\\n\"\n9 end\n")
	f.Fuzz(func(t *testing.T, text string) {
		r, err := route.Parse("fuzz", []byte(text))
		if err != nil {
			return
		}
		again, err := route.Parse("fuzz", r.Marshal())
		if err != nil || !slices.Equal(again.Steps, r.Steps) || again.Ticks != r.Ticks {
			t.Fatalf("%v after writing\n%s", err, r.Marshal())
		}
		g := playtest.Play(t, sound)
		for _, step := range r.Steps {
			g.Send(step.Event)
		}
		g.Run(2)
	})
}

func TestNoChangeOfValuesMakesTheEnginePanic(t *testing.T) {
	playtest.Mangle(t, playtest.Files(samples(t)[0]), 100)
}
