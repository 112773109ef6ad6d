package acceptance

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/image/draw"

	"upright/appliance/bus"
	"upright/appliance/storage"
	"upright/games/described"
	"upright/games/described/engine"
	"upright/games/described/project"
	"upright/games/described/replay"
	"upright/games/described/route"
	"upright/hwtest/barcode"
	"upright/hwtest/drive"
	"upright/runtime/disc"
	"upright/runtime/disc/mpvplayer"
	"upright/runtime/disc/prepare"
	pixels "upright/runtime/draw"
	"upright/runtime/stage/stagetest"
)

const builtinMedia = "../../games/builtin/media"

func runTool(t *testing.T, program string, args ...string) []byte {
	t.Helper()
	var log bytes.Buffer
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Stderr = &log
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s%s", program, args, err, out, &log)
	}
	return out
}

// phoneClip is two seconds of numbered pictures as a phone stores them: HEVC, lying on its side, at an uneven rate.
func phoneClip(t *testing.T, path string, first int) {
	t.Helper()
	stored := filepath.Join(t.TempDir(), "stored.mov")
	must(t, barcode.Video{Width: 320, Height: 180, First: first, Pictures: 60, Rate: "30", Encoding: []string{"-qp", "0"}}.Write(stored+".mkv"))
	runTool(t, "ffmpeg", "-v", "error", "-i", stored+".mkv", "-vf", "select='not(between(n,20,24))',transpose=clock", "-fps_mode", "vfr",
		"-c:v", "libx265", "-preset", "ultrafast", "-x265-params", "log-level=none", "-tag:v", "hvc1", stored)
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	// ffmpeg 7 takes the rotation only as this option, which ffmpeg 5 lacks.
	rest := []string{"-v", "error", "-i", stored, "-f", "lavfi", "-i", "sine=d=1.5", "-c:v", "copy", "-metadata:s:v", "rotate=90", "file:" + path}
	if exec.Command("ffmpeg", append([]string{"-display_rotation", "90"}, rest...)...).Run() != nil {
		runTool(t, "ffmpeg", rest...)
	}
}

// manualBlocks gives the making-games page's blocks of one language.
func manualBlocks(t *testing.T, language string) (blocks []string) {
	t.Helper()
	page, err := os.ReadFile("../../docs/making-games.md")
	must(t, err)
	for _, block := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllSubmatch(page, -1) {
		blocks = append(blocks, string(block[1]))
	}
	return blocks
}

// The manual's commands and description are run as they are printed.
func TestTheManualLeadsFromFootageToTheMenu(t *testing.T) {
	t.Parallel()
	c := newCabinet(t)
	home := t.TempDir()
	for i, name := range []string{"clips/Street.MOV", "clips/Vault.MOV", "getaway.mov"} {
		phoneClip(t, filepath.Join(home, name), 100*(i+1))
	}
	for line := range strings.Lines(strings.Join(manualBlocks(t, "sh"), "")) {
		args := strings.Fields(line)[1:]
		cmd := c.command(args...)
		if cmd.Dir = home; args[0] == "play" {
			cmd.Args = append(cmd.Args, "--headless")
			playHeist(t, cmd)
		} else if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%s%v\n%s", line, err, out)
		}
		if args[0] == "play" && len(args) == 2 {
			must(t, os.WriteFile(filepath.Join(home, "heist", "game.yaml"), []byte(manualBlocks(t, "yaml")[0]), 0o644))
		}
	}
	run := c.headless("run")
	run.Launch("heist")
	run.Tick(9)
	if state := run.Query(); state.Game != "heist" || state.Text("screen") != "title" {
		t.Fatalf("%+v after %q", state, run.Texts(bus.ErrorTopic))
	}
	must(t, run.Finish())
	if out := string(c.output("games", "test", "heist")); !strings.Contains(out, "ok   routes/win.route") {
		t.Fatal(out)
	}

	// Every clip is upright and whole, wherever it came in, and a picture that was dropped is filled by its neighbour.
	must(t, os.WriteFile(filepath.Join(home, "heist", "game.yaml"), []byte("format: 1\ntitle: Heist\ninclude: footage.yaml\n"+
		"rules: [{on: roomStart, do: [{playClip: street}, {playClip: vault}, {playClip: getaway}]}]"), 0o644))
	run = c.headless("play", filepath.Join(home, "heist"))
	var seen []int
	for _, ticks := range []int{0, 44, 16, 59, 1, 119, 1, 200} {
		run.Tick(ticks)
		seen = append(seen, barcode.Read(c.screenshot(run), image.Rect(0, 0, 1280, 720)))
	}
	if want := []int{100, 119, 130, 159, 200, 259, 300, 359}; !slices.Equal(seen, want) {
		t.Fatalf("saw pictures %v, want %v", seen, want)
	}
	test := c.command("games", "test", filepath.Join(home, "heist"))
	if out, err := test.CombinedOutput(); err == nil || !strings.Contains(string(out), "routes/win.trace:1: the trace has") {
		t.Fatalf("a changed game passes its old route: %s", out)
	}
}

func playHeist(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	run, err := drive.Start(cmd)
	must(t, err)
	run.Tap("p1.start")
	run.Tick(150)
	run.Shoot(1, 0.48, 0.5)
	run.Tick(400)
	state := run.Query()
	if err := run.Finish(); err != nil || state.Number("score") < 500 {
		t.Fatalf("%v: %+v after %q", err, state, run.Texts(bus.ErrorTopic))
	}
}

func TestEveryTemplateAndExampleIsSound(t *testing.T) {
	t.Parallel()
	c, clips := newCabinet(t), t.TempDir()
	for _, name := range []string{"street", "vault"} {
		must(t, barcode.Video{Width: 160, Height: 90, Pictures: 90, Rate: "30"}.Write(filepath.Join(clips, name+".mp4")))
	}
	for _, template := range project.Templates() {
		dir, args := filepath.Join(t.TempDir(), `it's "new"`), []string{"--template", template}
		if template == "gun" || template == "moves" {
			args = append(args, "--video", clips)
		}
		c.output(append([]string{"games", "new", dir}, args...)...)
		c.output("games", "check", dir)
		for _, example := range manualBlocks(t, "yaml") {
			if template == "moves" && strings.HasPrefix(example, "format: 1") {
				must(t, os.WriteFile(filepath.Join(dir, "game.yaml"), []byte(example), 0o644))
				c.output("games", "check", dir)
			}
		}
		if out, err := c.command("games", "new", dir).CombinedOutput(); err == nil || !strings.Contains(string(out), "already holds a game") {
			t.Fatalf("a game was started over another: %s", out)
		}
	}
}

func TestABrokenDescriptionIsRefusedWholeWithItsProblems(t *testing.T) {
	c, dir := newCabinet(t), t.TempDir()
	must(t, storage.WriteFile(filepath.Join(dir, "game.yaml"), []byte("format: 1\ntitle: Bad\nrules:\n  - {on: frame, do: {adVar: n}}\n  - {on: frame, when: m > 1}\n")))
	for _, verb := range []string{"check", "pack", "install"} {
		if out, err := c.command("games", verb, dir).CombinedOutput(); err == nil || !regexp.MustCompile(`(?s)game.yaml:4: .*"addVar".*game.yaml:5: `).Match(out) {
			t.Errorf("games %s gave %v: %s", verb, err, out)
		}
	}
	if list := c.output("games", "list"); bytes.Contains(list, []byte("Bad")) {
		t.Fatalf("%s", list)
	}
}

// numberedGame plays two clips of the numbered disc in turn. Its one target is somewhere else in every frame.
func numberedGame(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	must(t, os.Link(filepath.Join(scratch, "disc.m2v"), filepath.Join(dir, "disc.m2v")))
	must(t, os.WriteFile(filepath.Join(dir, "game.yaml"), []byte(`
format: 1
title: Numbers
disc: disc.m2v
vars: {hits: 0}
types: {pistol: {behaviours: gun}, dot: {behaviours: [hitbox, {target: {after: again}}]}}
rooms: [{name: a, entities: [pistol], tracks: {t: {type: dot, shapes: [{at: 20, x: 20, y: 200, r: 4}, {at: 39, x: 210, y: 200, r: 4}]}}}]
rules:
  - {on: [roomStart, timer], do: [{playClip: {clip: {from: 20, to: 39}}}, {playClip: {clip: {from: 200, to: 205}}}, {timerStart: 0.01}]}
  - {on: hit, do: {addVar: hits}}`), 0o644))
	return dir
}

func TestAShotMeetsTheFrameThatWasRendered(t *testing.T) {
	c := newCabinet(t)
	run := c.headless("play", numberedGame(t))
	for i, ahead := range []int{0, 1, 0, -1} {
		run.Tick(1)
		shown, before := barcode.Read(c.screenshot(run), image.Rect(160, 0, 1120, 720)), run.Query().Number("hits")
		run.Shoot(1, (160+3*float64(20+10*(shown-20+ahead)))/1280, 200.0/240)
		if hit := run.Query().Number("hits") > before; hit != (ahead == 0) {
			t.Errorf("shot %d, at where frame %d has the target while %d showed, hit: %v", i, shown+ahead, shown, hit)
		}
	}
}

func TestALateTickNeverLetsThePlayerRunPastAClip(t *testing.T) {
	dir := numberedGame(t)
	w, err := described.Compile(dir, func(name string) (disc.File, error) {
		video, err := prepare.Video(t.Context(), filepath.Join(dir, name), filepath.Join(t.TempDir(), "disc"))
		return disc.File{Video: video.Video, Index: video.Index, Format: video.Format}, err
	})
	must(t, err)
	player, cabinet := mpvplayer.New(mpvplayer.Options{Patience: time.Minute}), &stagetest.Cabinet{}
	defer player.Close()
	defer w.Leave()
	s := cabinet.Stage()
	s.Drive.Player, s.Drive.LockStep = player, false
	must(t, w.Start(s, engine.Options{Saves: replay.Memory{}}))
	for len(cabinet.Seeks) < 5 {
		// Logic stalls for ten pictures between ticks, while the screen goes on looking.
		for range 33 {
			shown := -1
			player.Read(func(p pixels.Pixels) { shown = barcode.Read(p.NRGBA, p.Rect) })
			if (shown < 20 || shown > 39) && (shown < 200 || shown > 205) {
				t.Fatalf("picture %d showed after the jumps %v", shown, cabinet.Seeks)
			}
			time.Sleep(10 * time.Millisecond)
		}
		must(t, w.Tick(nil))
	}
}

const thumbWidth, thumbHeight = 96, 54

// likeness is the correlation of two pictures, which a flash or a dimming leaves as it is.
func likeness(a, b []byte) float64 {
	var sumA, sumB, sumAA, sumBB, sumAB float64
	for i := range a {
		x, y := float64(a[i]), float64(b[i])
		sumA, sumB, sumAA, sumBB, sumAB = sumA+x, sumB+y, sumAA+x*x, sumBB+y*y, sumAB+x*y
	}
	n := float64(len(a))
	return (n*sumAB - sumA*sumB) / math.Sqrt(1+(n*sumAA-sumA*sumA)*(n*sumBB-sumB*sumB))
}

// branchesOf gives the ticks at which a route's trace jumps, each jump from one frame to another once.
func branchesOf(trace []byte) (ticks []int) {
	seen, last := map[string]bool{}, ""
	for _, seek := range regexp.MustCompile(`(?m)^(\d+) seek (\d+)$`).FindAllStringSubmatch(string(trace), -1) {
		if tick, _ := strconv.Atoi(seek[1]); !seen[last+" "+seek[2]] && tick > 0 {
			seen[last+" "+seek[2]], ticks = true, append(ticks, tick)
		}
		last = seek[2]
	}
	return ticks
}

func TestEveryBranchOfTheBuiltInRoutesRendersItsOwnFrame(t *testing.T) {
	for _, id := range []string{"neon-run", "last-lantern"} {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			c, shots := newCabinet(t), map[int][]byte{}
			for _, name := range []string{"win", "lose"} {
				photographBranches(t, c, id, name, shots)
			}
			truth := map[int][]byte{}
			for frame := range shots {
				truth[frame] = runTool(t, "ffmpeg", "-v", "error", "-ss", fmt.Sprintf("%.3f", max(0, float64(frame)-0.5)/30), "-i", filepath.Join(builtinMedia, id, "disc.mkv"),
					"-frames:v", "1", "-vf", fmt.Sprintf("scale=%d:%d:flags=area", thumbWidth, thumbHeight), "-pix_fmt", "gray", "-f", "rawvideo", "-")
			}
			for frame, shot := range shots {
				own := likeness(shot, truth[frame])
				for other, picture := range truth {
					// Some clips have nearly the same picture, and the game draws over them all.
					if theirs := likeness(shot, picture); own < 0.25 || theirs > own+0.05 {
						t.Errorf("frame %d was rendered %.2f like itself, and %.2f like frame %d", frame, own, theirs, other)
						break
					}
				}
			}
			t.Log(len(shots), "frames")
		})
	}
}

// photographBranches plays a route, and keeps the rendered picture just before and just after each jump.
func photographBranches(t *testing.T, c *cabinet, id, name string, shots map[int][]byte) {
	t.Helper()
	path := filepath.Join(builtinMedia, id, route.Folder, name+route.Extension)
	text, err := os.ReadFile(path)
	must(t, err)
	trace, err := os.ReadFile(described.TraceOf(path))
	must(t, err)
	r, err := route.Parse(path, text)
	must(t, err)
	run, branches, now := c.headless("play", id), branchesOf(trace), 0
	for reader := r.From(1); reader.Tick() < slices.Max(branches); {
		events := reader.Next()
		tick := reader.Tick()
		if len(events) > 0 {
			run.Tick(tick - 1 - now)
			now = tick - 1
		}
		for _, e := range events {
			line, _ := json.Marshal(bus.Command{Verb: bus.Verb(e.Kind), Switch: e.Switch, Player: max(1, e.Player), X: e.X, Y: e.Y})
			run.Line(string(line))
		}
		if slices.Contains(branches, tick) || slices.Contains(branches, tick+1) {
			run.Tick(tick - now)
			now = tick
			if frame := run.Query().Frame; shots[frame] == nil {
				thumb, shot := image.NewGray(image.Rect(0, 0, thumbWidth, thumbHeight)), c.screenshot(run)
				draw.BiLinear.Scale(thumb, thumb.Rect, shot, shot.Rect, draw.Src, nil)
				shots[frame] = thumb.Pix
			}
		}
	}
	must(t, run.Finish())
}

func TestArm64ReplaysEveryRouteAndFusesNoArithmetic(t *testing.T) {
	if os.Getenv("UPRIGHT_TEST_ARM64") == "" {
		t.Skip("NOT RUN: it compiles for arm64 and needs qemu-user; `make hwtest` runs it")
	}
	samples := t.TempDir()
	for _, name := range project.Templates() {
		// These have no route, or need ODE or Recast, which round in their own ways.
		if !slices.Contains([]string{"arcade", "gun", "moves", "arena", "bowling", "rally"}, name) {
			newCabinet(t).output("games", "new", filepath.Join(samples, name), "--template", name)
		}
	}
	t.Setenv("GOARCH", "arm64")
	t.Setenv("CGO_ENABLED", "0")
	program := filepath.Join(t.TempDir(), "builtin.test")
	runTool(t, "go", "test", "-c", "-o", program, "upright/games/builtin")
	if out := runTool(t, "qemu-aarch64", program, "-test.v", "-test.run", "EveryRouteReplays", "-games", samples); !bytes.Contains(out, []byte("replayed maze")) {
		t.Fatalf("%s", out)
	}
	// A fused multiply and add rounds once where x86 rounds twice. Only what is seen or heard may use one, and
	// the flat rigid bodies, whose library does.
	listing := runTool(t, "go", "tool", "objdump", "-s", `^upright/games/described/`, program)
	drawing := regexp.MustCompile(`[dD]raw|Canvas|Stencil|engine\.init|\.(Fit|Part)\(|painter|\.sees|gradient|textureTransform|/chip\.|flat\.\(\*(body|piece)\)`)
	fused := regexp.MustCompile(`\sFN?M(ADD|SUB)D\s`)
	function, inDrawing := "", 0
	for line := range strings.Lines(string(listing)) {
		switch {
		case strings.HasPrefix(line, "TEXT"):
			function = strings.Fields(line)[1]
		case fused.MatchString(line) && drawing.MatchString(function):
			inDrawing++
		case fused.MatchString(line):
			t.Errorf("%s at %s fuses a product with a sum: use engine.Mul", function, strings.Fields(line)[0])
		}
	}
	if inDrawing == 0 {
		t.Error("the listing shows no fused instruction at all, so the check is blind")
	}
}
