// Package singe runs Singe laserdisc games, unmodified, as scenes.
package singe

import (
	_ "embed"
	"errors"
	"fmt"
	"image"
	"log/slog"
	"time"

	"upright/appliance/bus"
	"upright/games/lua"
	"upright/games/manifest"
	"upright/games/singe/coinop"
	"upright/games/singe/files"
	"upright/input"
	"upright/runtime/disc"
	"upright/runtime/stage"
)

// A script's limits.
const (
	memoryLimit  = 256 << 20
	mediaLimit   = 1 << 30 // sprites, fonts and sounds, decoded
	callbackTime = 2 * time.Second
	loadTime     = 10 * time.Second
)

var (
	//go:embed dialect.lua
	dialect string
	//go:embed io.lua
	ioLibrary string
)

// Game is a running title.
type Game struct {
	stage  stage.Stage
	title  manifest.Singe
	lua    *lua.State
	files  *files.Tree
	till   *coinop.Till
	ticks  int
	quit   bool
	failed bool
	// stumbled says that the last callback raised an error.
	stumbled bool
	forgiven error
	// deadline is when the callback under way must end, and waited how much of it went on the disc.
	deadline time.Time
	waited   time.Duration
	media    int
	vars     bus.Vars

	options  options
	memory   memory
	disc     discState
	video    videoState
	captions captionState
	picture  pictureState
	sprites  spriteState
	fonts    fontState
	sounds   soundState
	score    scoreState
	controls controlState
	random   randomState
}

// Load runs a title's entry script. Solo means that no menu launched it.
func Load(s stage.Stage, m *manifest.Game, saveDir string, solo bool) (*Game, error) {
	if err := m.Disc.Check(); err != nil {
		return nil, err
	}
	options, err := readOptions(m.Singe.Commands)
	if err != nil {
		return nil, err
	}
	tree, err := files.Open(m.Singe, saveDir)
	if err != nil {
		return nil, err
	}
	state, err := lua.New(memoryLimit)
	if err != nil {
		tree.Close()
		return nil, err
	}
	g := &Game{stage: s, title: m.Singe, lua: state, files: tree, options: options}
	g.memory.recall(saveDir)
	g.defineDisc(m.Disc)
	for _, define := range []func(){
		g.defineVideo, g.defineCaptions, g.definePicture, g.defineSprites, g.defineFonts, g.defineSounds, g.defineMusic,
		g.defineScore, g.defineControls, g.defineKeyboard, g.definePads, g.defineRandom, g.defineFiles, g.defineSystem,
	} {
		define()
	}
	if err = errors.Join(state.Run("dialect", dialect), state.Run("io", ioLibrary)); err == nil {
		_, err = g.call("start", loadTime, lua.Str(m.Singe.Script))
	}
	if err != nil {
		g.failed = true
		g.Leave()
		return nil, err
	}
	g.till = coinop.Open(state, s.Cabinet, s.Settings.Play, solo)
	return g, nil
}

func (g *Game) call(name string, allowed time.Duration, args ...lua.Value) (lua.Value, error) {
	allowed = g.stage.Settings.Deadline(allowed)
	g.deadline, g.waited = time.Now().Add(allowed), 0
	g.stage.Busy(allowed)
	return g.lua.Call(name, allowed, args...)
}

// callback calls one of the script's functions, if it has it. An error is
// forgiven, unless the callback before it failed too.
func (g *Game) callback(name string, args ...lua.Value) (lua.Value, error) {
	if g.lua.Global(name).Type != lua.Function {
		return lua.Value{}, nil
	}
	result, err := g.call("callback", callbackTime, append([]lua.Value{lua.Str(name)}, args...)...)
	_, raised := errors.AsType[lua.ScriptError](err)
	forgiven := raised && !g.stumbled
	g.stumbled = raised
	if forgiven {
		slog.Warn("script error", "callback", name, "error", err)
		g.forgiven = err
		_, err = g.call("dropFiles", callbackTime)
		return result, err
	}
	g.failed = err != nil
	return result, err
}

// Tick implements stage.Scene. Input comes before the update, so that the
// picture answers it on the same tick.
func (g *Game) Tick(events []input.Event) error {
	if g.quit {
		return stage.ErrQuit
	}
	g.ticks++
	g.disc.Advance()
	if g.controls.keyboard.raw {
		g.till.Uncount()
	}
	events, err := g.till.Tick(events)
	for _, step := range []func() error{func() error { return g.deliver(events) }, g.finishSounds, g.update, g.showCaption} {
		if err == nil {
			err = step()
		}
	}
	g.showScore()
	if g.ticks%keepTicks == 0 {
		g.memory.keep(g.disc.Tally().Searches)
	}
	if err == nil && g.quit {
		return stage.ErrQuit
	}
	return err
}

func (g *Game) update() error {
	result, err := g.callback("onOverlayUpdate")
	if result.Float() == 1 {
		g.picture.overlay.Show()
	}
	g.applyOverlaySize()
	return err
}

// Inspect implements stage.Scene, with the script's global numbers, strings and booleans.
func (g *Game) Inspect() (int, bus.Vars) {
	g.vars = bus.Vars{}
	if _, err := g.call("inspect", callbackTime); err != nil {
		slog.Warn("reading the script's variables", "error", err)
	}
	return g.disc.Frame(), g.vars
}

// Status is what a tool that plays titles can learn of one.
type Status struct {
	coinop.Status
	Frame int
	Seeks disc.Tally
	// Typing says that the title wants keys, not switches.
	Typing bool
	// Forgiven is the last error that play went on from.
	Forgiven error
}

// Status runs none of the script's code.
func (g *Game) Status() Status {
	return Status{g.till.Status(), g.disc.Frame(), g.disc.Tally(), g.controls.keyboard.raw, g.forgiven}
}

// Leave implements stage.Scene.
func (g *Game) Leave() {
	if !g.failed && g.ticks > 0 {
		if _, err := g.callback("onShutdown"); err != nil {
			slog.Warn("script error", "callback", "onShutdown", "error", err)
		}
	}
	if !g.failed {
		if _, err := g.call("closeFiles", callbackTime); err != nil {
			slog.Warn("saving", "error", err)
		}
	}
	g.memory.keep(g.disc.Tally().Searches)
	g.memory.writing.Wait()
	g.disc.Stop()
	g.freeSounds()
	g.lua.Close()
	g.files.Close()
}

// charge counts decoded media against the limit. Freeing is a negative charge.
func (g *Game) charge(bytes int) error {
	if g.media += bytes; g.media > mediaLimit {
		return fmt.Errorf("the script went past its memory limit of %d MiB of pictures, fonts and sounds", mediaLimit>>20)
	}
	return nil
}

func point(c *lua.Call, first int) image.Point {
	return image.Pt(c.Arg(first).Int(), c.Arg(first+1).Int())
}
