package described

import (
	"errors"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"upright/games/described/engine"
	"upright/games/described/playtest"
	"upright/games/described/replay"
	"upright/games/described/route"
	"upright/games/described/source"
	"upright/runtime/stage"
	"upright/runtime/stage/stagetest"
)

func runBare(w *engine.World, ticks int) error {
	cabinet := &stagetest.Cabinet{}
	_, err := replay.Run(w, &route.Route{Ticks: ticks}, &cabinet.Player, cabinet.Stage().Speaker)
	return err
}

// tryOut wants a description either refused with places and remedies, or played and drawn with no panic.
func tryOut(t *testing.T, description string, switches ...string) {
	if problems := problemsOf(t, description); problems != nil {
		if slices.ContainsFunc(problems, func(p source.Problem) bool { return p.File == "" || p.Line < 1 || p.Remedy == "" }) {
			t.Fatalf("a problem lacks its place or remedy:\n%v\n%s", problems, description)
		}
		return
	}
	g := playtest.Play(t, description, func(g *playtest.Game, _ *stage.Stage, _ *engine.Options) { g.MayEnd = true })
	for _, name := range append([]string{"start", "start", "button1", "trigger"}, switches...) {
		g.Aim(1, 480, 270)
		g.Tap(name)
		if g.Run(35); g.Err == nil {
			g.Picture()
			g.Fingerprint()
		}
	}
	if _, placed := errors.AsType[source.Problem](g.Err); g.Err != nil && !placed && !errors.Is(g.Err, stage.ErrQuit) {
		t.Fatalf("%v\n%s", g.Err, description)
	}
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
	f.Fuzz(func(t *testing.T, description string) {
		if !strings.Contains(description, "lua") { // or the fuzzer spends its time in endless loops
			tryOut(t, description)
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

var values = regexp.MustCompile(`[:,\[] ?([\w.#"']+|\[[^\[\]{}\n]*\]|\{[^\[\]{}\n]*\})`)

// Changing bytes seldom gets past the parser, so this changes whole values.
func TestNoChangeOfValuesMakesTheEnginePanic(t *testing.T) {
	description := samples(t)[0]
	if problems := problemsOf(t, description); problems != nil {
		t.Fatal(problems)
	}
	odd := []string{"", "0", "-1", "1", "2.5", "99999", "1e15", "-1e9", "[]", "{}", `""`, "true", "self", "[[]]", "{choose: []}", "{choose: [0, 1]}", "{byLevel: []}", "score", "p4.score"}
	rapid.Check(t, func(r *rapid.T) {
		changed := description
		for range rapid.IntRange(1, 2).Draw(r, "changes") {
			found := values.FindAllStringSubmatchIndex(changed, -1)
			// Scattered, since rapid favours small numbers.
			pick := func() []int { return found[rapid.Uint32().Draw(r, "place")*2654435761%uint32(len(found))] }
			at, other := pick(), pick()
			changed = changed[:at[2]] + rapid.SampledFrom(append(odd, changed[other[2]:other[3]])).Draw(r, "value") + changed[at[3]:]
		}
		tryOut(t, changed, rapid.SliceOfN(rapid.SampledFrom(engine.ControlNames), 12, 12).Draw(r, "switches")...)
	})
}
