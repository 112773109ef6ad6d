// Package playtest plays descriptions in tests, with no window, video or clock.
package playtest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"upright/appliance/settings"
	"upright/games/described/engine"
	"upright/games/described/replay"
	"upright/games/described/words"
	"upright/input"
	"upright/runtime/disc"
	"upright/runtime/draw"
	"upright/runtime/stage"
	"upright/runtime/stage/stagetest"
	"upright/runtime/view"
)

// Frames is the length of every video, at 30 a second.
const Frames = 10_000

// Registry has the plain families. A test may replace it.
var Registry = engine.NewRegistry(words.Families()...)

// Sound gives a file that the fake speaker plays for so many ticks, from 8 up.
func Sound(ticks int) *fstest.MapFile {
	return &fstest.MapFile{Data: []byte("RIFFWAVE" + strings.Repeat("\x00", ticks-8))}
}

// Files gives a folder with a description, a sheet of 80 by 8, two sounds of 30 ticks, and any names and texts more.
func Files(description string, more ...string) fstest.MapFS {
	var sheet bytes.Buffer
	_ = png.Encode(&sheet, image.NewNRGBA(image.Rect(0, 0, 80, 8))) // to memory
	if !strings.Contains(description, "format") {
		description += "\nformat: 1\ntitle: Test\n"
	}
	files := fstest.MapFS{
		"game.yaml": {Data: []byte(description)}, "sheet.png": {Data: sheet.Bytes()}, "a.wav": Sound(30), "b.wav": Sound(30), "disc.mkv": {},
	}
	for pair := range slices.Chunk(more, 2) {
		files[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return files
}

// Compile takes any file that the description calls a video for one.
func Compile(files fs.FS) (*engine.World, error) {
	return engine.Compile(Registry, engine.Folder{FS: files, Reel: func(name string) (disc.File, error) {
		_, err := fs.Stat(files, name)
		return disc.File{Origin: name, Format: disc.Format{Width: 960, Height: 540, Pictures: Frames, Aspect: 16.0 / 9, Rate: 30}}, err
	}})
}

// Game is a description being played.
type Game struct {
	*engine.World
	Cabinet *stagetest.Cabinet
	Saves   replay.Memory
	// Err is what ended it. Unless MayEnd is set, that fails the test.
	Err    error
	MayEnd bool
	// Watch, if set, is called after each tick, with its input.
	Watch func([]input.Event)

	t       testing.TB
	trace   bytes.Buffer
	pending []input.Event
	letters letters
}

// Setup changes a game before it starts.
type Setup func(*Game, *stage.Stage, *engine.Options)

// Priced ends free play, with so many credits.
func Priced(credits int) Setup {
	return func(g *Game, _ *stage.Stage, _ *engine.Options) {
		g.Cabinet.Money.FreePlay, g.Cabinet.Money.Credits = false, credits
	}
}

// Setting makes an operator's choice.
func Setting(key, value string) Setup {
	return func(g *Game, _ *stage.Stage, _ *engine.Options) { g.Cabinet.Options[key] = value }
}

// Seed sets the seed.
func Seed(seed uint64) Setup {
	return func(_ *Game, s *stage.Stage, _ *engine.Options) { s.Seed = seed }
}

// Untraced keeps no trace, as on a cabinet.
func Untraced(_ *Game, _ *stage.Stage, o *engine.Options) { o.Trace = nil }

// After keeps the saves and boards of an earlier game.
func After(earlier *Game) Setup {
	return func(g *Game, _ *stage.Stage, o *engine.Options) {
		g.Saves, o.Saves, g.Cabinet.Recorded = earlier.Saves, earlier.Saves, earlier.Cabinet.Recorded
	}
}

// Play starts a description in free play.
func Play(t testing.TB, description string, setups ...Setup) *Game {
	t.Helper()
	return PlayFiles(t, Files(description), setups...)
}

// PlayFiles starts a folder in free play.
func PlayFiles(t testing.TB, files fs.FS, setups ...Setup) *Game {
	t.Helper()
	w, err := Compile(files)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		notePlayed(w)
		w.Leave()
	})
	return start(t, w, setups...)
}

func start(t testing.TB, w *engine.World, setups ...Setup) *Game {
	t.Helper()
	g := &Game{World: w, Cabinet: &stagetest.Cabinet{Options: map[string]string{}}, Saves: replay.Memory{}, t: t}
	g.Cabinet.Money.FreePlay = true
	s, o := g.Cabinet.Stage(), engine.Options{Letters: &g.letters, Saves: g.Saves, Solo: true, Trace: &g.trace}
	for _, setup := range setups {
		setup(g, &s, &o)
	}
	g.note(w.Start(s, o))
	return g
}

func (g *Game) note(err error) {
	g.t.Helper()
	if g.Err = err; err != nil && !g.MayEnd {
		g.t.Fatalf("%v\n%s", err, g.tail())
	}
}

func (g *Game) tail() string {
	lines := strings.Split(g.trace.String(), "\n")
	return strings.Join(lines[max(0, len(lines)-25):], "\n")
}

// Run goes on for so many ticks.
func (g *Game) Run(ticks int) {
	g.t.Helper()
	for ; ticks > 0 && g.Err == nil; ticks-- {
		events := g.pending
		g.pending = nil
		if g.note(g.Tick(events)); g.Watch != nil {
			g.Watch(events)
		}
	}
}

// Until runs until something holds, for five minutes at most.
func (g *Game) Until(what string, holds func() bool) {
	g.t.Helper()
	for ticks := 0; !holds(); ticks++ {
		if g.Run(1); ticks > 300*stage.TickRate || g.Err != nil {
			g.t.Fatalf("never reached: %s\n%s", what, g.tail())
		}
	}
}

// Await runs until a var reads so.
func (g *Game) Await(name, value string) {
	g.t.Helper()
	g.Until(name+"="+value, func() bool { return g.Var(name) == value })
}

// Send queues input for the next tick.
func (g *Game) Send(events ...input.Event) { g.pending = append(g.pending, events...) }

func (g *Game) edges(down bool, names []string) {
	g.t.Helper()
	for _, name := range names {
		s, err := input.ParseSwitch(name)
		if err != nil {
			if s, err = input.ParseSwitch("p1." + name); err != nil {
				g.t.Fatal(err)
			}
		}
		g.Send(input.Edge(s, down))
	}
}

// Press closes switches in the next tick. A name with no seat is player 1's.
func (g *Game) Press(names ...string) { g.edges(true, names) }

// Release opens them.
func (g *Game) Release(names ...string) { g.edges(false, names) }

// Tap presses and releases each switch in turn, for a tick each.
func (g *Game) Tap(names ...string) {
	g.t.Helper()
	for _, name := range names {
		g.Press(name)
		g.Run(1)
		g.Release(name)
		g.Run(1)
	}
}

// Aim points a gun in the next tick, in the game's own measure.
func (g *Game) Aim(p input.Player, x, y float64) {
	g.Send(input.Event{Kind: input.Aim, Player: p, X: x / g.Width, Y: y / g.Height})
}

// Shoot aims and taps the trigger.
func (g *Game) Shoot(p input.Player, x, y float64) {
	g.t.Helper()
	g.Aim(p, x, y)
	g.Tap(input.Trigger.Of(p).String())
}

// Type types text, and runs a tick.
func (g *Game) Type(text string) {
	g.t.Helper()
	g.Send(input.Event{Kind: input.Type, Text: text})
	g.Run(1)
}

// Start presses Start, and runs until play.
func (g *Game) Start() {
	g.t.Helper()
	g.Tap("start")
	g.Await("screen", "play")
}

// Var gives what a query would, as text.
func (g *Game) Var(name string) string {
	_, vars := g.Inspect()
	var v engine.Value
	if err := json.Unmarshal(vars[name], &v); err != nil {
		g.t.Helper()
		g.t.Fatalf("there is no var %s", name)
	}
	return v.String()
}

// Eval works an expression out.
func (g *Game) Eval(expression string) engine.Value {
	g.t.Helper()
	var read engine.Expr
	at := &engine.Node{Text: expression}
	at.File = "test"
	if err := g.Extend(at, func(c *engine.Compiler) { read = c.Expression(at, expression) }); err != nil {
		g.t.Fatal(err)
	}
	return read(g.For(nil, 0))
}

// Expect fails the test unless each expression is true.
func (g *Game) Expect(expressions ...string) {
	g.t.Helper()
	for _, expression := range expressions {
		if !g.Eval(expression).True() {
			left, _, _ := strings.Cut(expression, " ==")
			g.t.Fatalf("%s does not hold: %s is %v\n%s", expression, left, g.Eval(left), g.tail())
		}
	}
}

// Heard gives what follows a word on each line of the trace that begins with it.
func (g *Game) Heard(word string) (rests []string) {
	for line := range strings.Lines(g.trace.String()) {
		if fields := strings.Fields(line); len(fields) > 1 && fields[1] == word {
			rests = append(rests, strings.Join(fields[2:], " "))
		}
	}
	return rests
}

// Said fails the test unless these lines, and no others, have been printed since it was last called.
func (g *Game) Said(lines ...string) {
	g.t.Helper()
	if !slices.Equal(g.Cabinet.Printed, lines) {
		g.t.Fatalf("said %q, want %q\n%s", g.Cabinet.Printed, lines, g.tail())
	}
	g.Cabinet.Printed = nil
}

// Picture is what was drawn, at one pixel to a unit.
type Picture struct {
	Quads []draw.Quad
	Texts []string
}

// Picture draws the game.
func (g *Game) Picture() Picture {
	var list draw.List
	layer := list.Layer(view.Screen(int(g.Width), int(g.Height), settings.Display{}))
	g.letters = nil
	g.Draw(layer)
	return Picture{layer.Quads, g.letters}
}

// Shows reports whether some text was drawn.
func (p Picture) Shows(text string) bool { return slices.Contains(p.Texts, text) }

// Boxes gives the rectangle of each quad of a colour, as "x,y wxh".
func (p Picture) Boxes(colour draw.Color) (boxes []string) {
	for _, q := range p.Quads {
		if a, b := q.Corners[0], q.Corners[2]; q.Colors[0] == colour {
			boxes = append(boxes, fmt.Sprintf("%v,%v %vx%v", engine.Num(a.X), engine.Num(a.Y), engine.Num(b.X-a.X), engine.Num(b.Y-a.Y)))
		}
	}
	return boxes
}

// letters notes text. Each letter is half as wide as it is high.
type letters []string

func (l *letters) Text(_ *draw.Layer, _, _ float64, _ engine.Style, text string) {
	*l = append(*l, text)
}

func (*letters) Width(_ *draw.Layer, s engine.Style, text string) float64 {
	return float64(len(text)) * s.Size / 2
}
