package acceptance

import (
	"bytes"
	"flag"
	"fmt"
	"image/jpeg"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"upright/appliance/bus"
	"upright/appliance/storage"
	"upright/hwtest/drive"
	"upright/runtime/draw"
)

var (
	rewrite     = flag.Bool("rewrite", false, "write each tutorial's pictures and description again")
	everyWindow = flag.Bool("windows", false, "follow five tutorials in a window, and not only the one")
)

const tutorialsDir = "../../docs/tutorials"

type tutorial struct{ path, text, steps, description string }

func readTutorial(t testing.TB, name string) tutorial {
	path := filepath.Join(tutorialsDir, name)
	text, err := os.ReadFile(path)
	must(t, err)
	_, rest, _ := strings.Cut(string(text), "## Steps\n")
	steps, rest, _ := strings.Cut(rest, "\n## ")
	_, description, _ := strings.Cut(rest, "```yaml\n")
	return tutorial{path, string(text), steps, strings.TrimSuffix(description, "```\n")}
}

const target = `(\*\*[^*]+\*\*(?: in the form)?|\([-\d, ]+\))`

var (
	// instruction is all that a step can tell its reader to do.
	instruction = regexp.MustCompile("(?i)hold <kbd>([^<]+)</kbd> for (\\d) second|<kbd>([^<]+)</kbd>|\\b(?:pick|enter) `([^`]+)`|click " + target +
		`|(shift-)?drag from ` + target + ` to ` + target + `|wait (\d) second|!\[[^]]*\]\(([^)]+)\)`)
	sequel = regexp.MustCompile(`goes on from \[[^]]*\]\(([^)]+)\)`)
	// tracked keys depend on how the machine's ffmpeg rounds colours. The win shows that they are right.
	trackedKeys = regexp.MustCompile(`(?m)(^ *- \{at: \d+, x: \d+, y: \d+, w: \d+, h: \d+\}\n)+`)
)

func (e *editor) aimAt(target string) {
	e.t.Helper()
	if label, named := strings.CutPrefix(target, "**"); named {
		label, rest, _ := strings.Cut(label, "**")
		e.point(fmt.Sprintf(`"label":%q,"last":%v`, label, rest != ""))
	} else {
		e.point(`"point":[` + strings.Trim(target, "()") + `]`)
	}
}

func (e *editor) follow(step []string) {
	e.t.Helper()
	seconds, _ := strconv.Atoi(step[2] + step[9])
	switch held, key, text, clicked, shift, from, to, picture := step[1], step[3], step[4], step[5], step[6] != "", step[7], step[8], step[10]; {
	case held != "":
		e.key(held, true)
		e.wait(seconds)
		e.key(held, false)
	case seconds > 0:
		e.wait(seconds)
	case key != "":
		e.press(key)
	case text != "":
		e.enter(text)
	case clicked != "":
		e.aimAt(clicked)
		e.button(true)
		e.button(false)
	case from != "":
		if shift {
			e.key("Shift", true)
			defer e.key("Shift", false)
		}
		e.aimAt(from)
		e.button(true)
		e.aimAt(to)
		e.button(false)
	case e.window == nil:
		e.photograph(filepath.Join(tutorialsDir, picture))
	}
	if state := e.state(); string(state.Vars["failed"]) == "true" {
		e.t.Fatalf("%s: the editor says %s", step[0], state.Vars["message"])
	}
}

// photograph checks that the screen still looks much as the tutorial shows it.
func (e *editor) photograph(path string) {
	e.t.Helper()
	taken, err := draw.Decode(e.ask(`{"cmd":"screenshot"}`).Picture)
	if must(e.t, err); *rewrite {
		var file bytes.Buffer
		must(e.t, jpeg.Encode(&file, taken, &jpeg.Options{Quality: 80}))
		must(e.t, os.WriteFile(path, file.Bytes(), 0o644))
	}
	file, err := os.ReadFile(path)
	must(e.t, err)
	kept, err := draw.Decode(file)
	must(e.t, err)
	differing := 0
	for i := range kept.Pix {
		if by := int(kept.Pix[i]) - int(taken.Pix[i]); by*by > 64*64 {
			differing++
		}
	}
	if differing > len(kept.Pix)/100 {
		e.t.Errorf("%s no longer shows what the editor does; write it again with -rewrite", path)
	}
}

// follows does what a tutorial says, and then packs, installs and wins its game.
func (tut tutorial) follows(t *testing.T, inWindow bool) {
	c := newCabinet(t)
	workspace := storage.Data(c.data).Workspace()
	if earlier := sequel.FindStringSubmatch(tut.text); earlier != nil {
		must(t, storage.WriteFile(filepath.Join(workspace, "hollow", "game.yaml"), []byte(readTutorial(t, earlier[1]).description)))
	}
	e := c.editor(inWindow)
	defer func() {
		if dir := os.Getenv("UPRIGHT_PICTURES"); t.Failed() && dir != "" {
			_ = os.WriteFile(filepath.Join(dir, filepath.Base(tut.path)+".png"), e.try(`{"cmd":"screenshot"}`).Picture, 0o644)
		}
	}()
	for _, step := range instruction.FindAllStringSubmatch(tut.steps, -1) {
		e.follow(step)
	}
	if state := e.state(); state.Screen != bus.EditorScreen || state.Vars["popup"] != nil || string(state.Vars["problems"]) != "0" {
		t.Fatalf("it ends on %s with %s: %v", state.Screen, state.Vars, e.try(`{"cmd":"check"}`).Problems)
	}
	made := e.ask(`{"cmd":"read","file":"game.yaml"}`).Text
	if *rewrite && !inWindow {
		must(t, os.WriteFile(tut.path, []byte(strings.TrimSuffix(tut.text, tut.description+"```\n")+made+"```\n"), 0o644))
	} else if trackedKeys.ReplaceAllString(made, "keys\n") != trackedKeys.ReplaceAllString(tut.description, "keys\n") {
		t.Fatalf("the steps made\n%s", made)
	}
	e.press("Ctrl+E")
	e.state()
	packs, _ := filepath.Glob(workspace + "/*.upright")
	if len(packs) != 1 {
		t.Fatalf("packed %v: %s", packs, e.state().Vars)
	}
	c.output("games", "install", packs[0])
	installed, _ := filepath.Glob(storage.Data(c.data).Games() + "/[a-z]*")
	run := c.headless("play", filepath.Base(installed[0]))
	run.Tick(10)
	run.Tap("p1.start")
	for i := 0; i < 100 && string(run.Query().Vars["screen"]) != `"play"`; i++ {
		run.Tick(5)
	}
	wins[filepath.Base(tut.path)[:2]](run)
	run.Tick(600)
	if state := run.Query(); run.Err() != nil || !slices.ContainsFunc(run.Events, func(e bus.Event) bool { return e.Topic == bus.WonTopic }) || string(state.Vars["lives"]) != "3" {
		t.Fatalf("it was not won at the first try (%v): %s", run.Err(), state.Vars)
	}
}

func hold(run *drive.Run, name string, ticks int) {
	run.Line(`{"cmd":"press","switch":"` + name + `"}`)
	run.Tick(ticks)
}

func atFrame(run *drive.Run, frame int) {
	for i := 0; i < 200 && run.Query().Frame < frame; i++ {
		run.Tick(4)
	}
}

func overTheThorns(run *drive.Run) {
	hold(run, "p1.right", 118)
	hold(run, "p1.button1", 1)
}

// wins plays each tutorial's game, by its number, from the start of play.
var wins = map[string]func(*drive.Run){
	"01": func(run *drive.Run) { hold(run, "p1.right", 1) },
	"02": overTheThorns, "03": overTheThorns, "10": overTheThorns,
	"04": func(run *drive.Run) { hold(run, "p1.button1", 300) },
	"05": func(run *drive.Run) {
		atFrame(run, 318+55)
		run.Tap("p1.up")
		atFrame(run, 318+130)
		run.Tap("p1.down")
	},
	// These are where the built-in game's own tracks have the drones, far from the frames that were drawn on.
	"06": func(run *drive.Run) {
		atFrame(run, 198+96)
		run.Shoot(1, 284.0/960, 200.0/540)
		atFrame(run, 198+150)
		run.Shoot(1, 709.0/960, 191.0/540)
	},
	"07": func(run *drive.Run) {
		run.Line(`{"cmd":"parse","text":"talk to keeper"}`)
		run.Tick(400)
		run.Line(`{"cmd":"choose","n":1}`)
	},
	"08": func(run *drive.Run) { hold(run, "p1.up", 1) },
	"09": func(run *drive.Run) {
		run.Tick(200)
		run.Shoot(1, 332.0/960, 300.0/540)
		run.Shoot(1, 628.0/960, 300.0/540)
	},
}

func TestTutorials(t *testing.T) {
	paths, _ := filepath.Glob(tutorialsDir + "/[0-9]*.md")
	if len(paths) != len(wins) {
		t.Fatal(paths)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) { readTutorial(t, filepath.Base(path)).follows(t, false) })
	}
}

func TestGamesAreMadeWithARealMouseAndKeyboard(t *testing.T) {
	names := []string{"06-light-gun.md", "05-quick-time.md", "02-platformer.md", "07-adventure.md", "09-rail-shooter.md"}
	if !*everyWindow {
		names = names[:1]
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) { readTutorial(t, name).follows(t, true) })
	}
}
