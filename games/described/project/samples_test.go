package project

import (
	"flag"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"upright/games/described"
	"upright/games/described/playtest"
	"upright/games/described/replay"
	"upright/games/described/route"
	"upright/runtime/stage/stagetest"
)

var record = flag.Bool("record", false, "play the samples afresh, and write their routes and traces")

func check(t *testing.T, err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}

func players() map[string]func(*playtest.Game) {
	all := maps.Clone(flatPlayers)
	maps.Copy(all, solidPlayers)
	return all
}

func newSample(t *testing.T, name string) string {
	dir := t.TempDir()
	_, err := New(t.Context(), dir, name, nil, nil)
	check(t, err)
	return dir
}

func traceOf(t *testing.T, dir string, r *route.Route) []byte {
	t.Helper()
	w, err := playtest.Compile(os.DirFS(dir))
	check(t, err)
	cabinet := &stagetest.Cabinet{}
	trace, err := replay.Run(w, r, &cabinet.Player, cabinet.Stage().Speaker)
	check(t, err)
	return trace
}

// recordWin writes a sample's route and trace, both for the next build and in its new folder.
func recordWin(t *testing.T, dir, name string, player func(*playtest.Game)) {
	var r route.Route
	g := playtest.PlayFiles(t, os.DirFS(dir))
	g.Watch = r.Add
	for g.Start(); len(g.Heard("gameOver")) == 0 && r.Ticks < 6000; {
		if g.Var("screen") == "play" {
			player(g)
		} else {
			g.Steer(1, 0, 0, 1)
			g.Run(1)
		}
	}
	g.Run(30)
	trace := traceOf(t, dir, &r)
	check(t, os.MkdirAll(filepath.Join(dir, route.Folder), 0o755))
	for _, base := range []string{filepath.Join(dir, route.Folder, "win"), filepath.Join("routes", name)} {
		check(t, os.WriteFile(base+route.Extension, r.Marshal(), 0o644))
		check(t, os.WriteFile(base+route.TraceExtension, trace, 0o644))
	}
}

func TestEverySampleStartsAGameWhoseRouteWins(t *testing.T) {
	for name, player := range players() {
		t.Run(name, func(t *testing.T) {
			dir := newSample(t, name)
			if *record {
				recordWin(t, dir, name, player)
			}
			path := filepath.Join(dir, route.Folder, "win"+route.Extension)
			text, err := os.ReadFile(path)
			check(t, err)
			r, err := route.Parse(name, text)
			check(t, err)
			kept, err := os.ReadFile(described.TraceOf(path))
			check(t, err)
			trace := traceOf(t, dir, r)
			if check(t, replay.Compare(name, kept, trace)); !strings.Contains(string(trace), "gameOver won=true") {
				t.Errorf("the route does not win: %s", trace[max(0, len(trace)-500):])
			}
		})
	}
}

func TestEverySampleWithNoRigidBodySavedAtAnyTickHasTheSameFuture(t *testing.T) {
	for name := range players() {
		if !strings.Contains(sampleText(name), "body3d") {
			t.Run(name, func(t *testing.T) { playtest.SameFuture(t, os.DirFS(newSample(t, name)), 2) })
		}
	}
}

func TestNoChangeToASampleMakesTheEnginePanic(t *testing.T) {
	for name := range players() {
		t.Run(name, func(t *testing.T) { playtest.Mangle(t, os.DirFS(newSample(t, name)), 4) })
	}
}
