package session_test

import (
	"encoding/json"
	"errors"
	"flag"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"upright/games/builtin"
	"upright/games/described"
	"upright/games/described/engine"
	"upright/games/described/replay"
	"upright/games/described/route"
	"upright/games/editor/document"
	"upright/games/editor/folder"
	"upright/games/editor/kit"
	. "upright/games/editor/session" //nolint:revive,staticcheck // nearly every line names a command
	"upright/games/editor/tree"
	"upright/hwtest/testkit"
	"upright/runtime/stage/stagetest"
)

var must = testkit.Must

// quickly is folder.Write without its waits for the disk.
func quickly(dir string, files []folder.File) (err error) {
	for _, f := range files {
		if name := filepath.Join(dir, f.Name); f.Gone {
			err = errors.Join(err, os.Remove(name))
		} else {
			err = errors.Join(err, os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, f.Data, 0o644))
		}
	}
	return err
}

type game struct {
	*Session
	t *testing.T
}

func open(t *testing.T, dir string) game {
	s, err := Open(t.Context(), dir, Workshop{Write: quickly, Builtin: builtin.File})
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return game{s, t}
}

// written takes names and contents in turn.
func written(t *testing.T, files ...string) game {
	dir := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		must(t, quickly(dir, []folder.File{{Name: files[i], Data: []byte(files[i+1])}}))
	}
	return open(t, dir)
}

func copied(t *testing.T, id string) string {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("../../builtin/media/"+id)))
	return dir
}

func (g game) try(edits ...Edit) error {
	_, err := g.Do(g.t.Context(), Change{Name: "a test", Edits: edits})
	return err
}

func (g game) edit(edits ...Edit) {
	g.t.Helper()
	must(g.t, g.try(edits...))
}

func (g game) text(name string) string {
	data, err := os.ReadFile(filepath.Join(g.Dir, name))
	must(g.t, err)
	return string(data)
}

func texts(t testkit.T, dir string) map[string]string {
	all := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if extension := path.Ext(name); extension == ".yaml" || extension == ".txt" || extension == ".csv" {
			data, err := os.ReadFile(filepath.Join(dir, name))
			all[name] = string(data)
			return err
		}
		return err
	}))
	return all
}

func value(text string) *tree.Node {
	n, err := tree.Value(text)
	if err != nil {
		panic(err)
	}
	return n
}

func everyView(v *document.View, visit func(*document.View)) {
	for i := range min(v.Len(), 12) {
		visit(v.Child(i))
		everyView(v.Child(i), visit)
	}
}

func TestLoadingAndSavingABuiltInGameChangesNoByte(t *testing.T) {
	for _, id := range builtin.IDs() {
		g := open(t, copied(t, id))
		before, title := texts(t, g.Dir), g.At("title").Node
		var same []Edit
		everyView(g.Root, func(v *document.View) {
			if v.Node.Scalar() {
				same = append(same, Set{Path: v.Path(), Value: v.Node})
			}
		})
		// Every value is written over itself, and the file is really saved twice.
		g.edit(append(same, Set{Path: "title", Value: tree.Text("Another")})...)
		g.edit(Set{Path: "title", Value: title})
		if undo, _ := g.History(); g.Problems != nil || len(same) < 100 || undo == "" || !maps.Equal(before, texts(t, g.Dir)) {
			t.Errorf("%s changed, with %d values set: %v", id, len(same), g.Problems)
		}
	}
}

func anyView(t *rapid.T, v *document.View) *document.View {
	for depth := rapid.IntRange(1, 8).Draw(t, "depth"); depth > 0 && v.Len() > 0; depth-- {
		v = v.Child(rapid.IntRange(0, v.Len()-1).Draw(t, "child"))
	}
	return v
}

func TestRandomEditsLandWhereAskedAndUndoToTheByte(t *testing.T) {
	var dirs []string
	for _, id := range builtin.IDs() {
		dirs = append(dirs, copied(t, id))
	}
	landed := 0
	rapid.Check(t, func(t *rapid.T) {
		dir := rapid.SampledFrom(dirs).Draw(t, "game")
		d, err := document.Open(dir, described.Registry().Words(), quickly)
		must(t, err)
		defer d.Close()
		before := texts(t, dir)
		defer func() {
			for name, text := range before { // for the next try, if this one has failed
				_ = os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644)
			}
		}()
		for range 6 {
			if draft := d.Draft(); randomEdit(t, d.Root, draft) {
				next, _ := draft.Revision()
				must(t, d.Commit("a test", next))
			}
		}
		after := texts(t, dir)
		for d.Undo() == nil {
			landed++
		}
		if !maps.Equal(before, texts(t, dir)) {
			t.Fatal("undoing did not restore the files")
		}
		for _, step := d.History(); step != ""; _, step = d.History() {
			must(t, d.Redo())
		}
		if !maps.Equal(after, texts(t, dir)) {
			t.Fatal("redoing did not restore the files")
		}
	})
	if landed < 300 {
		t.Fatalf("only %d edits landed", landed)
	}
}

// randomEdit makes one, checks what it did, and reports whether it was taken.
func randomEdit(t *rapid.T, root *document.View, draft *document.Draft) bool {
	v := anyView(t, root)
	number, at, siblings := tree.Number(rapid.IntRange(1000, 2000).Draw(t, "number")), v.Path(), v.Parent.Len()
	var err error
	var holds func(*document.Revision) bool
	switch op := rapid.IntRange(0, 4).Draw(t, "op"); {
	case op == 0:
		err, holds = draft.Remove(at), func(r *document.Revision) bool {
			// Removing an override uncovers what a << brings in.
			left := r.At(v.Parent.Path())
			return left.Len() == siblings-1 || r.At(at).Exists() && !v.Parent.Listed() && r.At(at).Node.Parent != left.Node.Own()
		}
	case op == 1 && v.Parent.Listed():
		to := rapid.IntRange(0, siblings-1).Draw(t, "to")
		err, holds = draft.Move(at, to), func(r *document.Revision) bool { return r.At(v.Parent.Path().Item(to)).Whole().Equal(v.Whole()) }
	case op == 2 && v.Parent.Listed():
		to := rapid.IntRange(0, siblings).Draw(t, "to")
		err, holds = draft.Add(v.Parent.Path(), to, v.Whole()), func(r *document.Revision) bool {
			return r.At(v.Parent.Path()).Len() == siblings+1 && r.At(v.Parent.Path().Item(to)).Len() == v.Len()
		}
	case v.Type == engine.TypeFields && len(v.Fields) > 0:
		at = at.To(rapid.SampledFrom(v.Fields).Draw(t, "field").Name)
		fallthrough
	case v.Leaf() && v.Name != "test":
		err, holds = draft.Set(at, number), func(r *document.Revision) bool {
			return r.At(at).Node.Equal(number) || r.At(at).Node.Equal(tree.List(number))
		}
	default:
		return false
	}
	if at.Within("include") || err != nil && refusable(err) {
		return false
	}
	next, unread := draft.Revision()
	if unread != nil && refusable(unread) {
		return false
	}
	if must(t, errors.Join(err, unread)); !holds(next) {
		t.Fatalf("at %s, %v became %v", at, v.Parent.Value(), next.At(v.Parent.Path()).Value())
	}
	return true
}

// refusable lists the edits that the editor turns down, and says why.
func refusable(err error) bool {
	for _, why := range []string{"unknown anchor", "<< merge", "different files or brackets", "too much to replace", "cannot go there"} {
		if strings.Contains(err.Error(), why) {
			return true
		}
	}
	return false
}

var (
	everyName  = flag.Bool("every-name", false, "rename every name of the built-in games, and not only a few")
	finalScore = regexp.MustCompile(` score=\d+\s|$`)
)

// replayed gives the trace of the winning route.
func (g game) replayed() string {
	w, err := g.World(g.t.Context())
	must(g.t, err)
	r, err := route.Parse("win.route", []byte(g.text("routes/win.route")))
	must(g.t, err)
	trace, err := replay.Run(w, r, &stagetest.Player{}, new(stagetest.Cabinet).Stage().Speaker)
	must(g.t, err)
	return string(trace)
}

func TestEveryNameOfTheBuiltInGamesCanBeRenamed(t *testing.T) {
	for _, id := range builtin.IDs() {
		g := open(t, copied(t, id))
		var renames []Edit
		for _, noun := range []string{"type", "var", "room", "track", "clip", "id", "item", "dialogue", "setting"} {
			// The engine itself looks for some settings and vars by name.
			for _, name := range g.Names(noun) {
				if !slices.Contains([]string{"difficulty", "language", "score", "lives"}, name) {
					renames = append(renames, Rename{Noun: noun, From: name, To: name + "_" + noun})
				}
			}
		}
		if id != "tide-clock" && !*everyName { // whose names mean most, and which is quick to check
			renames = []Edit{renames[0], renames[len(renames)/2], renames[len(renames)-1]}
		}
		for _, r := range renames {
			if err := g.try(r); err != nil {
				t.Errorf("%s: %v: %v", id, r, err)
			}
		}
		if trace := g.replayed(); !strings.Contains(g.text("routes/win.trace"), finalScore.FindString(trace)) || !strings.Contains(trace, "gameOver") {
			t.Errorf("%s plays differently: %s", id, trace[strings.LastIndex(trace, " end "):])
		}
	}
}

const small = `format: 1
title: Small   # a comment
vars: {key: 0, score: 0}
types:
  key: {look: {text: "key {key} of {count(key)}"}}
  door:
    behaviours:
      spin: 3   # slowly
rooms:
  - name: hall
    entities: [key, {type: door, id: gate, x: key + 1}]
    tracks:
      talk: {subtitles: lines.csv}
      boxes:
        shapes: |
          at,x,y,r
          # the first
          0,1,2,3
          5,6,7,8
rules:
  - on: frame
    when: count(key) > p1.key and room == 'hall' and gate.x > 0
    do: flash
`

func smallGame(t *testing.T) game {
	return written(t, "game.yaml", small, "lines.csv", "\ufeffat,text\r\n1,\"the key, {key}\"\r\n")
}

func TestEditsChangeOnlyWhatTheyMust(t *testing.T) {
	for _, c := range []struct {
		edit    Edit
		changes []string
	}{
		{Rename{"var", "key", "held"}, []string{"{key: 0", "{held: 0", "key {key} of", "key {held} of", "x: key + 1", "x: held + 1", "p1.key", "p1.held"}},
		{Rename{"type", "key", "coin"}, []string{"  key: {look", "  coin: {look", "count(key)", "count(coin)", "[key,", "[coin,"}},
		{Rename{"room", "hall", "cave"}, []string{"hall", "cave"}},
		{Rename{"id", "gate", "exit"}, []string{"gate", "exit"}},
		{Set{"rules/0/do/flash/color", value("red")}, []string{"do: flash", "do: {flash: {color: red}}"}},
		{Add{Path: "rules/0/do", Value: value("shake")}, []string{"do: flash", "do: [flash, shake]"}},
		{Set{"types/door/behaviours/spin/ry", value("2")}, []string{"spin: 3 ", "spin: {speed: 3, ry: 2} "}},
		{Add{Path: "types/door/behaviours", Value: value("spin")}, []string{"      spin: 3   # slowly\n", "      - spin: 3   # slowly\n      - spin\n"}},
		{Set{"rooms/hall/entities/0/x", value("5")}, []string{"[key,", "[{type: key, x: 5},"}},
		{Remove{Path: "rooms/hall/entities/gate/x"}, []string{", x: key + 1", ""}},
		{Duplicate{Path: "rooms/hall/entities/gate"}, []string{"1}]", "1}, {type: door, id: gate2, x: key + 1}]"}},
		{Box{Track: "boxes", At: 2, X: 1, Y: 1, W: 4, H: 4}, []string{"at,x,y,r\n", "at,x,y,r,w,h\n", "2,3\n", "2,3\n          2,1,1,,4,4\n"}},
		{Set{"rooms/0/tracks/boxes/shapes/1/y", value("70")}, []string{"6,7,8", "6,70,8"}},
		{Remove{Path: "rooms/0/tracks/boxes/shapes/0"}, []string{"          0,1,2,3\n", ""}},
	} {
		g := smallGame(t)
		if err, want := g.try(c.edit), strings.NewReplacer(c.changes...).Replace(small); err != nil || g.text("game.yaml") != want {
			t.Errorf("%+v gave (%v)\n%s", c.edit, err, g.text("game.yaml"))
		}
	}
}

func TestFilesOfRowsKeepTheirLineEnds(t *testing.T) {
	g := smallGame(t)
	g.edit(Rename{"var", "key", "held"}, Add{Path: "rooms/0/tracks/talk/subtitles", Value: value(`{at: 2, text: '"so", then'}`)})
	if got := g.text("lines.csv"); got != "\ufeffat,text\r\n1,\"the key, {held}\"\r\n2,\"\"\"so\"\", then\"\r\n" {
		t.Fatalf("%q", got)
	}
	g = written(t, "game.yaml", "format: 1\ntitle: A\ntypes: {map: {look: {tiles: {rows: map.txt, legend: {x: solid}}}}}\n", "map.txt", "x.\r\n")
	if g.edit(Tiles{"types/map/look/tiles", [][2]int{{1, 0}, {3, 2}}, "x"}); g.text("map.txt") != "xx\r\n.\r\n...x\r\n" {
		t.Fatalf("%q", g.text("map.txt"))
	}
}

func TestAChangeThatAddsAProblemIsRefusedUnlessForced(t *testing.T) {
	g, wrong := smallGame(t), Set{"rooms/0/entities/gate/type", value("dor")}
	refusal, refused := errors.AsType[Refusal](g.try(Set{"title", value("Changed")}, wrong))
	if !refused || !strings.Contains(refusal.Error(), `did you mean "door"`) || g.text("game.yaml") != small {
		t.Fatal(refusal, g.text("game.yaml"))
	}
	reply, err := g.Do(t.Context(), Change{Edits: []Edit{wrong}, Force: true})
	if must(t, err); len(reply.Problems) != 1 || g.Root.Locate(reply.Problems[0].Pos).Path() != "rooms/0/entities/1/type" {
		t.Fatal(reply.Problems)
	}
	g.edit(Set{"title", value("Still editable")})
	for _, e := range []Edit{WriteText{"../out.yaml", "a"}, Set{"cover", value("../../etc/passwd")}, WriteText{"game.yaml", "a: ["}, Remove{}, Set{"rooms/7/name", value("x")}, Rename{"type", "key", "door"}, Tiles{Path: "title", Letter: "x"}} {
		if g.try(e) == nil {
			t.Errorf("%+v was taken", e)
		}
	}
}

func TestAnotherProgramsChangeIsKept(t *testing.T) {
	g := smallGame(t)
	must(t, os.WriteFile(g.Dir+"/game.yaml", []byte(small+"players: ["), 0o644))
	if err := g.try(Set{"title", value("Mine")}); err == nil || g.text("game.yaml") != small+"players: [" {
		t.Fatal("a file that cannot be read was written over")
	}
	must(t, os.WriteFile(g.Dir+"/game.yaml", []byte(small+"players: 2\n"), 0o644))
	if g.edit(Set{"title", value("Mine")}); g.text("game.yaml") != strings.Replace(small, "Small", "Mine", 1)+"players: 2\n" {
		t.Fatal(g.text("game.yaml"))
	}
}

func TestAJSONDescriptionStaysJSON(t *testing.T) {
	g := written(t, "game.json", `{"format": 1, "title": "J"}`)
	if g.edit(Take{"ship"}, Add{Path: "rooms", Value: value("{name: a, entities: [ship]}")}, Rename{"type", "ship", "boat"}); !json.Valid([]byte(g.text("game.json"))) {
		t.Fatal(g.text("game.json"))
	}
}

func TestEveryStartAndPartOfTheKitIsSound(t *testing.T) {
	for _, start := range kit.Starts {
		if g := written(t, "game.yaml", string(start.Description(`"A": b`))); g.Problems != nil {
			t.Error(start.Name, g.Problems)
		}
	}
	for _, part := range kit.Parts() {
		if err := written(t, "game.yaml", string(kit.Starts[0].Description("A"))).try(Take{part.Name}); err != nil {
			t.Error(part.Name, err)
		}
	}
	for name, source := range kit.Files {
		if _, err := builtin.File(source); err != nil || path.Ext(name) != path.Ext(source) {
			t.Error(name, err)
		}
	}
}
