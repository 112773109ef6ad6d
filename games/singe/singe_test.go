package singe

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"upright/appliance/bus"
	"upright/appliance/storage"
	"upright/bezel/output"
	"upright/games/manifest"
	"upright/input"
	"upright/runtime/disc"
	"upright/runtime/fonts"
	"upright/runtime/stage"
	"upright/runtime/stage/stagetest"
)

// rig is a title in root/game, beside root/Framework and root/secret.txt.
type rig struct {
	t *testing.T
	stagetest.Cabinet
	root string
	solo bool
	game *Game
	// commands is the path of the .commands file, and leave leaves the last game loaded.
	commands string
	leave    func()
}

func newRig(t *testing.T) *rig {
	r := &rig{t: t, root: t.TempDir(), solo: true}
	r.Money = bus.Bank{FreePlay: true}
	var picture bytes.Buffer
	r.must(png.Encode(&picture, image.NewNRGBA(image.Rect(0, 0, 12, 5))))
	for name, contents := range map[string]string{
		"secret.txt": "secret", "Framework/shared.singe": "shared = 1", "game/disc.mkv": "",
		"game/Cfg/Game.cfg": "a = 1\r\n2.5 rest\r\n", "game/beep.wav": "12345",
		"game/dot.png": picture.String(), "game/font.ttf": string(fonts.Bold),
	} {
		r.must(storage.WriteFile(filepath.Join(r.root, name), []byte(contents)))
	}
	r.must(os.Symlink("../secret.txt", filepath.Join(r.root, "game/link.txt")))
	return r
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) load(script string) (err error) {
	folder := filepath.Join(r.root, "game")
	r.must(os.WriteFile(filepath.Join(folder, "test.singe"), []byte(script), 0o644))
	r.game, err = Load(r.Stage(), &manifest.Game{
		Singe: manifest.Singe{Script: "singe/test/test.singe", Folder: folder, Commands: r.commands, Frameworks: map[string]string{"framework": filepath.Join(r.root, "Framework")}},
		Disc:  disc.Disc{{Video: filepath.Join(folder, "disc.mkv"), Format: disc.Format{Width: 720, Height: 480, Pictures: 1000, Rate: 30, Aspect: 1.5}}},
	}, filepath.Join(r.root, "saves"), r.solo)
	if err == nil {
		r.leave = sync.OnceFunc(r.game.Leave)
		r.t.Cleanup(r.leave)
	}
	return err
}

// run gives the events to the first of so many ticks.
func (r *rig) run(ticks int, events ...input.Event) error {
	for range ticks {
		if err := r.game.Tick(events); err != nil {
			return err
		}
		events = nil
	}
	return nil
}

func (r *rig) tap(s input.Switch) {
	r.t.Helper()
	r.must(errors.Join(r.run(4, input.Edge(s, true)), r.run(4, input.Edge(s, false))))
}

func (r *rig) expect(lines ...string) {
	r.t.Helper()
	if !slices.Equal(r.Printed, lines) {
		r.t.Fatalf("printed %q, want %q", r.Printed, lines)
	}
	r.Printed = nil
}

func TestTheDialect(t *testing.T) {
	for script, want := range map[string]string{
		`print(10/2, tonumber(nil), tonumber("z"), math.floor(nil), ("%d %s"):format(nil, 3.5))`:                      "5 0 0 0 0 3.5",
		`math.randomseed(os.clock() * 100000) print(math.random(1), math.random(7, 7), os.time())`:                    "1 7 1000000000",
		`print(random.new(1):value(), random.new(1):clone()(10))`:                                                     "0.41702200470257 5",
		`print(select("#", dofile("SINGE//framework\\Shared.singe")), shared, SWITCH_UP)`:                             "0 1 nil",
		`io.input("singe/renamed/cfg/game.CFG") print(io.read("*line", "*n", 3, "*l", "*l"))`:                         "a = 1 2.5  re st nil",
		`for name in require("lfs").dir("singe/test/Cfg") do s = (s or "") .. name end print(s)`:                      "...Game.cfg",
		`print(lfs.attributes("singe/test/cfg", "mode"), lfs.attributes("beep.wav").mode)`:                            "directory file",
		`print(spriteLoad(), spriteLoad("dot.png"), spriteGetWidth(nil), spriteGetHeight(0))`:                         "-1 0 12 5",
		`s = spriteLoad("dot.png") spriteRotate(90, s) print(spriteGetWidth(s), spriteGetHeight(s))`:                  "6 12",
		`a = fontToSprite("x") fontLoad("font.ttf", 20) print(a, spriteGetHeight(fontToSprite("x")))`:                 "-1 24",
		`print(discGetState(), discGetFrame(), vldpGetWidth(), overlayGetWidth(), vldpGetPixel(1))`:                   "2 0 720 320 -1 -1 -1",
		`discSearch(77) discChangeSpeed(2) print(discGetState(), vldpGetPixel(0, 0))`:                                 "4 77 0 0",
		`for _ = 1, 2 do discSkipToFrame(9) discStop() end print(discGetState(), discGetFrame(), vldpGetPixel(0, 0))`: "2 0 9 0 0",
		`discSearch(5) discSearch(-1) print(discGetState(), discGetFrame())`:                                          "0 5",
	} {
		r := newRig(t)
		if err := r.load(script); err != nil || len(r.Printed) != 1 || strings.ReplaceAll(r.Printed[0], "\t", " ") != want {
			t.Errorf("%s\nprinted %q, want %q (%v)", script, r.Printed, want, err)
		}
	}
}

func TestFatalMistakesNameTheirLineAndCannotBeCaught(t *testing.T) {
	for script, want := range map[string]string{
		"\npcall(spriteLoad, 'no.png')":  "test.singe:2: spriteLoad: no.png: No such file",
		"pcall(dofile, 'no.singe')":      "test.singe:1: no.singe: No such file",
		"spriteDraw(1, 2, 3)":            "test.singe:1: spriteDraw: nothing is loaded with handle 3",
		"overlayBox(1)":                  "test.singe:1: overlayBox",
		"setOverlayResolution(9000, 10)": "limit of 8192",
		"\n\nx = = 1":                    "test.singe:3:",
		"io.popen('true')":               "test.singe:1: io.popen is not allowed",
		"require('socket')":              "test.singe:1: module 'socket' is not allowed",
		"io.output('x') io.write('\\27Lua') io.close() dofile('x')":               "bytecode that it wrote",
		"io.output('x') s = ('x'):rep(2^20) while true do pcall(io.write, s) end": "limit of 64 MiB of saves",
	} {
		if err := newRig(t).load(script); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot %v, want %s", script, err, want)
		}
	}
}

func TestAScriptReadsAndWritesOnlyItsOwn(t *testing.T) {
	r := newRig(t)
	outside := filepath.Join(r.root, "secret.txt")
	r.must(r.load(`
		for _, path in ipairs {"` + outside + `", "../secret.txt", "singe/test/../../../secret.txt", "..\\secret.txt", "C:/x"} do
			for _, mode in ipairs {"r", "w", "a"} do assert(select(2, io.open(path, mode)):find("own folder")) end
			assert(not pcall(lfs.dir, path))
		end
		assert(select(2, io.open("link.txt")):find("own folder"))
		io.output("singe/test/Cfg/Game.cfg") io.write("a = ", 2) -- and never closed`))
	r.must(r.load(`print(io.open("singe/test/cfg/game.cfg"):read("*a"))`))
	r.expect("a = 2")
	for path, want := range map[string]string{outside: "secret", filepath.Join(r.root, "game/Cfg/Game.cfg"): "a = 1\r\n2.5 rest\r\n"} {
		if got, err := os.ReadFile(path); err != nil || string(got) != want {
			t.Errorf("%s now holds %q (%v)", path, got, err)
		}
	}
}

func TestOneErrorIsForgivenButNotTwoRunning(t *testing.T) {
	r := newRig(t)
	r.must(r.load("n = 0\nfunction onOverlayUpdate() n = n + 1; if n == 2 or n > 3 then error('bad') end end"))
	r.must(r.run(4))
	if err := r.run(1); err == nil || err.Error() != "test.singe:2: bad" {
		t.Fatal(err)
	}
}

func TestQuitLetsItsCallbackFinish(t *testing.T) {
	r := newRig(t)
	r.must(r.load("function onOverlayUpdate() singeQuit() print('after') end"))
	if err := r.run(1); !errors.Is(err, stage.ErrQuit) {
		t.Fatal(err)
	}
	r.expect("after")
}

func TestAShotArrivesAtItsOverlayPixel(t *testing.T) {
	r := newRig(t)
	r.must(r.load(`
		function onMouseMoved(x, y, _, _, device) print(x, y, device) end
		function onInputPressed(code, device) print("down", code, device) end
		function onInputReleased(code) print("up", code) end`))
	r.must(r.run(2, input.Event{Kind: input.Aim, Player: 1, X: 0.25, Y: 0.5}, input.Event{Kind: input.Aim, Player: 2, X: 1.5, Y: -1}))
	r.expect("90\t120\t0", "359\t0\t1")
	r.must(r.run(1, input.Edge(input.Trigger.Of(1), true), input.Edge(input.Trigger.Of(1), false)))
	r.expect("90\t120\t0", "down\t8\t0")
	r.must(r.run(1))
	r.expect("up\t8")
	if want := []output.Request{{Kind: output.Recoil, Player: 1}}; !slices.Equal(r.Outputs, want) {
		t.Fatalf("outputs %v", r.Outputs)
	}
}

func TestPauseHoldsTheDiscAndSendsOnlyARelease(t *testing.T) {
	r := newRig(t)
	r.must(r.load(`discSkipToFrame(100) function onInputReleased(code) print(code, discGetState(), discGetFrame()) end`))
	r.must(r.run(59))
	r.tap(input.Pause.Of(0))
	r.tap(input.Pause.Of(0))
	r.expect("19\t4\t130", "19\t3\t130")
}

func TestSoundsEndOnTheirTickInRotatingSlots(t *testing.T) {
	r := newRig(t)
	r.must(r.load(`s = soundLoad("beep.wav") print(soundPlay(s), soundPlay(s), soundPlay(9)) soundPause(1)
		function onSoundCompleted(slot) print(slot, soundIsPlaying(slot)) end`))
	r.must(r.run(4))
	r.expect("0\t1")
	r.must(r.run(1))
	r.expect("0\tfalse")
}

func TestTheBezelShowsLowDigitsAndCodes(t *testing.T) {
	r := newRig(t)
	r.must(r.load(`scoreBezelEnable(true) scoreBezelScore(1, 7001250) scoreBezelLives(1, 13) scoreBezelCredits(2)
		scoreBezelLives(2, 5) scoreBezelTwinScoreOn(true) scoreBezelScore(2, -2)`))
	r.must(r.run(1))
	if got := string(r.Digits[:]); got != "001250------3 02" {
		t.Fatalf("the board shows %q", got)
	}
}
