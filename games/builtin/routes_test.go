package builtin

import (
	"bytes"
	"flag"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"upright/games/described/playtest"
	"upright/games/described/replay"
	"upright/games/described/route"
	"upright/runtime/stage/stagetest"
)

var otherGames = flag.String("games", "", "a folder of games whose winning routes are to be replayed too")

var record = flag.Bool("record", false, "play the routes afresh, and write them and their traces")

// scripts play each route. A game's win is also its attract demo.
var scripts = map[string]func(t *testing.T, id string, g *playtest.Game){
	"win": func(t *testing.T, id string, g *playtest.Game) {
		playUntil(t, id, g, 0, "nameEntry")
		g.Tap("button1", "right", "button1", "down", "button1")
	},
	"two-players": func(t *testing.T, id string, g *playtest.Game) {
		g.Tap("p2.start")
		playUntil(t, id, g, 1, "nameEntry")
	},
	"lose": func(_ *testing.T, id string, g *playtest.Game) {
		g.Await("screen", "play")
		for g.Var("score") == "0" {
			players[id](g, 0)
		}
		g.Await("screen", "continue")
		g.Tap("start")
		g.Await("screen", "gameOver")
	},
}

// scriptsOf leaves out what does not apply: a drawn game has its win, and for two if it takes two.
func scriptsOf(id string) map[string]func(*testing.T, string, *playtest.Game) {
	own := maps.Clone(scripts)
	maps.DeleteFunc(own, func(name string, _ func(*testing.T, string, *playtest.Game)) bool {
		return drawn[id].limit > 0 && name != "win" && (name != "two-players" || id != "star-lance")
	})
	return own
}

func replayed(t testing.TB, id, name string) []byte {
	t.Helper()
	return replayedFrom(t, folder(t, id), name)
}

func replayedFrom(t testing.TB, files fs.FS, name string) []byte {
	t.Helper()
	path := "routes/" + name + route.Extension
	cabinet := &stagetest.Cabinet{}
	trace, err := replay.Run(must(playtest.Compile(files)), must(route.Parse(path, must(fs.ReadFile(files, path)))), &cabinet.Player, cabinet.Stage().Speaker)
	if err != nil {
		t.Fatal(err)
	}
	return trace
}

// TestWriteRoutes is a tool, for after a game has been changed.
func TestWriteRoutes(t *testing.T) {
	if !*record {
		t.Skip("give -record to write the routes again")
	}
	for _, id := range IDs() {
		for name, script := range scriptsOf(id) {
			t.Run(id+"/"+name, func(t *testing.T) {
				var r route.Route
				g := playtest.PlayFiles(t, folder(t, id))
				g.Watch = r.Add
				g.Run(30)
				g.Tap("start")
				script(t, id, g)
				g.Await("screen", "title")
				base := filepath.Join("media", id, route.Folder, name)
				cabinet := &stagetest.Cabinet{}
				trace := must(replay.Run(must(playtest.Compile(folder(t, id))), &r, &cabinet.Player, cabinet.Stage().Speaker))
				if os.WriteFile(base+route.Extension, r.Marshal(), 0o644) != nil || os.WriteFile(base+route.TraceExtension, trace, 0o644) != nil {
					t.Fatal("cannot write", base)
				}
			})
		}
	}
}

// The same test runs on arm64, from hwtest/acceptance.
func TestEveryRouteReplaysByteForByte(t *testing.T) {
	for _, id := range IDs() {
		for name := range scriptsOf(id) {
			trace, kept := replayed(t, id, name), must(fs.ReadFile(folder(t, id), "routes/"+name+route.TraceExtension))
			if !bytes.Equal(trace, kept) {
				t.Error(id, replay.Compare(name+route.TraceExtension, kept, trace))
			}
			if won := strings.Contains(string(trace), "gameOver won=true"); won == (name == "lose") || !strings.Contains(string(trace), "gameOver") {
				t.Errorf("%s: the route %s ends otherwise than its name says", id, name)
			}
		}
	}
	if *otherGames == "" {
		return
	}
	for _, game := range must(os.ReadDir(*otherGames)) {
		files := os.DirFS(filepath.Join(*otherGames, game.Name()))
		if err := replay.Compare(game.Name(), must(fs.ReadFile(files, "routes/win.trace")), replayedFrom(t, files, "win")); err != nil {
			t.Error(err)
		}
		t.Log("replayed", game.Name())
	}
}

func TestEveryGameSavedAtAnyTickHasTheSameFuture(t *testing.T) {
	for _, id := range IDs() {
		t.Run(id, func(t *testing.T) { playtest.SameFuture(t, folder(t, id), 3) })
	}
}

// BenchmarkReplay reports how many times faster than real time a winning route plays, loading and trace included.
func BenchmarkReplay(b *testing.B) {
	for _, id := range IDs() {
		b.Run(id, func(b *testing.B) {
			ticks := must(route.Parse("", must(fs.ReadFile(folder(b, id), "routes/win.route")))).Ticks
			for b.Loop() {
				replayed(b, id, "win")
			}
			b.ReportMetric(float64(b.N*ticks)/60/b.Elapsed().Seconds(), "x-real-time")
		})
	}
}
