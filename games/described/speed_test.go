package described

import (
	"fmt"
	"io/fs"
	"math"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"upright/games/described/playtest"
	"upright/input"
)

// swarm is so many moving and colliding instances, as crowded whatever their number.
func swarm(count int) string {
	return fmt.Sprintf(`
vars: {bumps: 0, side: %g}
types:
  bee:
    vars: {bumps: 0}
    look: {box: {w: 8, h: 8}}
    behaviours: [{drift: {vx: "random(-90, 90)", vy: "random(-90, 90)", edges: wrap}}, {trigger: bee}]
size: [%[1]g, %[1]g]
rooms: [{name: a, tracks: {t: {waves: [{at: 0, count: %d, spawn: {type: bee, x: random(side), y: random(side)}}]}}}]
rules: [{on: collision, each: bee, do: [{addVar: bumps}, {addVar: self.bumps}]}]`, math.Round(math.Sqrt(float64(800*count))), count)
}

func BenchmarkTick(b *testing.B) {
	for _, count := range []int{5_000, 20_000, 50_000, 80_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			g := playtest.Play(b, swarm(count), playtest.Untraced)
			g.Run(30)
			before := g.Eval("bumps").Number
			b.ReportAllocs()
			for b.Loop() {
				_ = g.Tick(nil)
			}
			b.ReportMetric((g.Eval("bumps").Number-before)/float64(b.N), "collisions/op")
		})
	}
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	everything := samples(t)[0]
	for name, description := range map[string]string{
		"a swarm": swarm(5_000),
		"things that come, wait and go": `
vars: {n: 0}
types:
  moth: {behaviours: [{timer: {seconds: 0.2, destroy: true}}, {health: 1}], look: {particles: {rate: 60, seconds: 0.1}}}
  lamp: {behaviours: {spawner: {spawn: moth, every: 0}}}
rooms: [{name: a, entities: [lamp]}]
layers: {bezel: {score: n}}
rules: [{on: spawn, each: moth, do: [{wait: 0.1}, {playSound: a.wav}, {tween: {name: self.x, to: {choose: [1, 2]}, seconds: 0.2}}, {addVar: n}]}]`,
		"moves and guns": strings.NewReplacer("seconds: 4\n", "seconds: 400\n", "to: 140", "to: 5000", "{from: 0, to: 5, skip: {}}", "{from: 0, to: 4000, when: true, choose: [{label: x}, {label: y}]}").Replace(everything),
	} {
		g := playtest.Play(t, description, playtest.Untraced)
		if g.Hosted() {
			g.Tap("start", "start")
			g.Await("screen", "play")
		}
		g.Run(200)
		aim := []input.Event{{Kind: input.Aim, Player: 1, X: 0.5, Y: 0.5}}
		if allocations := testing.AllocsPerRun(1, func() {
			for range 60 {
				_ = g.Tick(aim)
			}
		}); allocations != 0 || !g.Live {
			t.Errorf("%s: %v allocations in 60 ticks", name, allocations)
		}
	}
}

// boxes is a gun game with so many hit boxes, 100 to a track, in one of the forms that tracks take.
func boxes(count int, form string) fs.FS {
	files, out := playtest.Files(""), &strings.Builder{}
	out.WriteString("format: 1\ntitle: Boxes\ndisc: disc.mkv\ntypes: {foe: {behaviours: [hitbox, target]}}\nrooms:\n  - name: a\n    tracks:\n")
	for track := range count / 100 {
		var rows strings.Builder
		layout := map[string]string{"list": "          - {at: %d, x: %d, y: %d, w: 40, h: 90}\n", "text": "          %d,%d,%d,40,90\n", "files": "%d,%d,%d,40,90\n"}[form]
		for key := range 100 {
			fmt.Fprintf(&rows, layout, track*7%9000+key, 100+key, 200+track%50)
		}
		fmt.Fprintf(out, "      t%d:\n        type: foe\n        shapes: ", track)
		switch form {
		case "files":
			files[fmt.Sprintf("t%d.csv", track)] = &fstest.MapFile{Data: []byte("at,x,y,w,h\n" + rows.String())}
			fmt.Fprintf(out, "t%d.csv\n", track)
		case "text":
			out.WriteString("|\n          at,x,y,w,h\n" + rows.String())
		default:
			out.WriteString("\n" + rows.String())
		}
	}
	files["game.yaml"].Data = []byte(out.String())
	return files
}

func BenchmarkLoad(b *testing.B) {
	for _, size := range []struct {
		count int
		form  string
	}{{100_000, "text"}, {100_000, "files"}, {100_000, "list"}, {1_000_000, "text"}} {
		b.Run(fmt.Sprint(size.count, "/", size.form), func(b *testing.B) {
			dir := b.TempDir()
			if err := os.CopyFS(dir, boxes(size.count, size.form)); err != nil {
				b.Fatal(err)
			}
			b.ReportAllocs()
			for b.Loop() {
				if _, err := playtest.Compile(os.DirFS(dir)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestEveryFormOfATrackIsTheSameGame(t *testing.T) {
	sums := map[uint32]bool{}
	for _, form := range []string{"text", "files", "list"} {
		g := playtest.PlayFiles(t, boxes(500, form))
		g.Disc.Seek(30, true)
		g.Run(20)
		g.Expect("count(foe) == 5")
		sums[g.Fingerprint()] = true
	}
	if len(sums) != 1 {
		t.Fatal("they differ")
	}
}
