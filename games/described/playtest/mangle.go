package playtest

import (
	"errors"
	"io/fs"
	"regexp"
	"slices"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"upright/games/described/engine"
	"upright/games/described/source"
	"upright/runtime/stage"
)

// TryOut wants a game either refused with places and remedies, or played and drawn with no panic.
func TryOut(t testing.TB, files fs.FS, switches ...string) error {
	w, err := Compile(files)
	if problems, listed := errors.AsType[source.Problems](err); listed && !slices.ContainsFunc(problems, func(p source.Problem) bool {
		return p.File == "" || p.Line < 1 || p.Remedy == ""
	}) {
		return nil
	} else if err != nil {
		return err
	}
	g := start(t, w, func(g *Game, _ *stage.Stage, _ *engine.Options) { g.MayEnd = true })
	defer g.Leave()
	for _, name := range append([]string{"start", "start", "button1", "trigger"}, switches...) {
		g.Aim(1, 480, 270)
		g.Tap(name)
		if g.Run(35); g.Err == nil {
			g.Picture()
			g.Fingerprint()
		}
	}
	if _, placed := errors.AsType[source.Problem](g.Err); placed || errors.Is(g.Err, stage.ErrQuit) {
		return nil
	}
	return g.Err
}

var (
	values = regexp.MustCompile(`[:,\[] ?([\w.#"']+|\[[^\[\]{}\n]*\]|\{[^\[\]{}\n]*\})`)
	odd    = []string{"", "0", "-1", "1", "2.5", "99999", "1e15", "-1e9", "[]", "{}", `""`, "true", "self", "[[]]", "{choose: []}", "{choose: [0, 1]}", "{byLevel: []}", "score", "p4.score"}
)

// described is a folder with another description.
type described struct {
	fs.FS
	text string
}

func (d described) Open(name string) (fs.File, error) {
	if name == engine.FileNames[0] {
		return fstest.MapFS{name: {Data: []byte(d.text)}}.Open(name)
	}
	return d.FS.Open(name)
}

// Mangle tries a game out with some values changed, in so many cases unless -rapid.checks was given.
// Changing bytes, as a fuzzer does, seldom gets past the parser.
func Mangle(t *testing.T, files fs.FS, cases int) {
	text, err := fs.ReadFile(files, engine.FileNames[0])
	if err != nil {
		t.Fatal(err)
	}
	PlayFiles(t, files)
	Fewer(t, cases)
	rapid.Check(t, func(r *rapid.T) {
		changed := string(text)
		for range rapid.IntRange(1, 2).Draw(r, "changes") {
			found := values.FindAllStringSubmatchIndex(changed, -1)
			// Scattered, since rapid favours small numbers.
			pick := func() []int { return found[rapid.Uint32().Draw(r, "place")*2654435761%uint32(len(found))] }
			at, other := pick(), pick()
			value := rapid.SampledFrom(append(odd[:len(odd):len(odd)], changed[other[2]:other[3]])).Draw(r, "value")
			r.Logf("%q becomes %q", changed[max(0, at[2]-40):at[3]], value)
			changed = changed[:at[2]] + value + changed[at[3]:]
		}
		if err := TryOut(t, described{files, changed}, rapid.SliceOfN(rapid.SampledFrom(engine.ControlNames), 12, 12).Draw(r, "switches")...); err != nil {
			r.Fatal(err)
		}
	})
}
