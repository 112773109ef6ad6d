package engine

import (
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"

	"upright/appliance/bus"
	"upright/bezel/output"
	"upright/games/described/source"
	"upright/input"
	"upright/runtime/draw"
	"upright/runtime/stage"
	"upright/runtime/view"
)

// Options is what a world needs beside its stage.
type Options struct {
	Letters Letters
	Saves   Saves
	// Paid says that the first start has been paid for, and Solo that there is no menu to go back to.
	Paid, Solo bool
	// Trace, if set, gets a line for everything that happens.
	Trace io.Writer
}

// World is one compiled game and all of its state. It implements stage.Scene.
type World struct {
	Title         string
	Width, Height float64
	Players       int
	Settings      []*Setting
	// stretch is how many times wider than high a unit is drawn.
	stretch float64
	// crisp says that pictures are enlarged without smoothing.
	crisp bool

	Stage   stage.Stage
	Options Options
	Disc    Disc
	Mixer   Mixer

	// Edges and Typed are this tick's input.
	Edges []Edge
	Typed string
	// Sent is where the bus has asked for the player's character to walk in this tick.
	Sent []draw.Point
	// Turn is the player that a rule means when nothing names one.
	Turn input.Player
	// Live is true in play, when the game's rules run. Deaf keeps the controls from them, and Frozen stops time.
	Live, Deaf, Frozen bool
	// Demo says that nobody is playing, so that nothing may reach the cabinet or the saves.
	Demo bool
	// Aside is the room of suspended play, which expressions and conditions still read. InView is the same, if it is still drawn.
	Aside, InView *Room
	// Sway shifts the picture.
	SwayX, SwayY float64
	// View is the point of the room that is at the picture's top left.
	View draw.Point
	// Transcript, if set, takes every line that is printed, and shows it in place of a subtitle.
	Transcript func(line string)
	// Errands reports whether the game is still carrying out what it was last told to.
	Errands func() bool

	state  state
	random rand.PCG
	seats  [input.Players]Seat
	ticks  int
	// untouched counts the ticks since anyone was known to be there.
	untouched int
	err       error
	tracer    io.Writer

	compiled
	entities, dead []*Entity
	deadHeld       int
	room, next     *Room
	recalled       *Room
	nextDepth      int

	queue           []queued
	fields          []Value
	depth           int
	lastRule        source.Pos
	sequences, idle []*Context
	sleeping        map[identity]*Context
	cutScenes       int
	spare, own      Context
	afterRules      []func()
	rehearsed       []float64

	canvas         Canvas
	drawing        bool
	pixel          draw.Color
	pixelX, pixelY float64
	readPixel      func(draw.Pixels)
}

// compiled is what does not change in play.
type compiled struct {
	compiler *Compiler
	// edition sums the text files that the game was compiled from.
	edition uint32
	files   map[string]bool
	used    map[[2]string]bool
	vars    []*Var
	types   []*Type
	// rooms begins with the one that is no room.
	rooms    []*Room
	common   Room
	rules    map[*EventKind][]*listener
	ruleList []*Rule
	blocks   []*block
	draws    []*drawing

	sensers, movers, followers []habit
	systems                    []Part
	host                       Host
	steppers                   []Stepper
	finishers                  []Finisher
	gliders                    []Glider
	trailers                   []Follower
	clearers                   []Clearer
	drawers                    []Drawer
}

// state is the plain data of a world.
type state struct {
	Level, Tickets int
	Pace           pace
	// Epochs numbers the stretch of each span that is under way.
	Epochs    [PerLoad + 1]float64
	LastEpoch float64
	Cells     []float64
}

func newWorld() *World {
	w := &World{Width: 960, Height: 540, Players: 1, Turn: 1, stretch: 1, sleeping: map[identity]*Context{}}
	w.compiled = compiled{files: map[string]bool{}, used: map[[2]string]bool{}, rules: map[*EventKind][]*listener{}, rooms: []*Room{{}}}
	w.room, w.spare.World, w.own.World, w.Disc.world, w.Mixer.world = w.rooms[0], w, w, w, w
	w.Disc.Cue = Cue{Reading: Reading{Blank: true}, Speed: 1}
	w.readPixel = func(p draw.Pixels) {
		size := p.Rect.Size()
		w.pixel = p.NRGBAAt(p.Rect.Min.X+min(Int(w.pixelX*float64(size.X)), size.X-1), p.Rect.Min.Y+min(Int(w.pixelY*float64(size.Y)), size.Y-1))
	}
	w.ReleaseAll()
	return w
}

// Used reports whether the description has a word.
func (w *World) Used(kind Kind, name string) bool { return w.used[[2]string{string(kind), name}] }

// Hosted reports whether something decides when play begins.
func (w *World) Hosted() bool { return w.host != nil }

// Cell is a number that a word keeps for the whole game. Cells are saved with it.
type Cell int

// Cells sets aside so many, which start at 0, and gives the first.
func (c *Compiler) Cells(count int) Cell {
	s := &c.World.state
	s.Cells = append(s.Cells, make([]float64, count)...)
	return Cell(len(s.Cells) - count)
}

// Cell gives a cell's number.
func (w *World) Cell(c Cell) *float64 { return &w.state.Cells[c] }

// CellRun gives several cells in a row.
func (w *World) CellRun(first Cell, count int) []float64 { return w.state.Cells[first:][:count] }

// Level is the number of the level under way, from 1, or 0.
func (w *World) Level() int { return w.state.Level }

// SetLevel sets what Level gives.
func (w *World) SetLevel(number int) { w.state.Level = number }

// Epoch is a number that changes whenever a span begins anew. It is never 0.
func (w *World) Epoch(s Span) float64 { return w.state.Epochs[s] }

// Renew begins a span anew, and with it the shorter ones.
func (w *World) Renew(s Span) {
	w.state.LastEpoch++
	for shorter := range s + 1 {
		if shorter != PerRoom || s != PerScene {
			w.state.Epochs[shorter] = w.state.LastEpoch
		}
	}
}

// Seed starts the one random stream again.
func (w *World) Seed(seed uint64) { w.random.Seed(seed, 0x9e3779b97f4a7c15) }

// Random draws a number from 0 up to 1.
func (w *World) Random() float64 { return Mul(float64(w.random.Uint64()>>11), 1.0/(1<<53)) }

// Rehearse works something out ahead of time, and undoes any draws that it made.
func (w *World) Rehearse(foresee func()) {
	random, epochs, mark := w.random, w.state.Epochs, len(w.rehearsed)
	w.rehearsed = append(w.rehearsed, w.state.Cells...)
	foresee()
	copy(w.state.Cells, w.rehearsed[mark:])
	w.random, w.state.Epochs, w.rehearsed = random, epochs, w.rehearsed[:mark]
}

// Fail ends the game at the end of this tick. Nil does nothing.
func (w *World) Fail(err error) { w.err = cmp.Or(w.err, err) }

// AfterRules does something that replaces the state of play, once no rule is running.
func (w *World) AfterRules(do func()) { w.afterRules = append(w.afterRules, do) }

// Trace adds a line to the trace, if there is one.
func (w *World) Trace(words ...string) {
	if w.tracer != nil {
		_, err := fmt.Fprintln(w.tracer, w.ticks, strings.Join(words, " "))
		w.Fail(err)
	}
}

// Print puts a line on the bus.
func (w *World) Print(text string) {
	if w.Transcript != nil {
		w.Transcript(text)
	}
	w.Announce(text)
}

// Announce is Print for a line that is no part of any transcript.
func (w *World) Announce(text string) {
	if !w.Demo {
		w.Stage.Announce(bus.Print(text))
		w.Trace("say", text)
	}
}

// Output asks something of the cabinet's guns, lamps or dispenser.
func (w *World) Output(kind output.Kind, p input.Player, value int) {
	if !w.Demo {
		w.Stage.Output(output.Request{Kind: kind, Player: p, Value: value})
	}
}

// Aspect implements stage.Scene.
func (w *World) Aspect() float64 { return w.stretch * w.Width / w.Height }

// Occupied implements stage.Runner.
func (w *World) Occupied() bool { return w.Errands != nil && w.Live && !w.Frozen && w.Errands() }

// Window is the picture, as an entity's position measures it. Only those of the room scroll.
func (w *World) Window(e *Entity) view.Rect {
	if e != nil && e.Common {
		return view.Rect{W: w.Width, H: w.Height}
	}
	return view.Rect{X: w.View.X, Y: w.View.Y, W: w.Width, H: w.Height}
}

// Inspect implements stage.Scene. A player's own var is also there under its bare name, for player 1.
func (w *World) Inspect() (int, bus.Vars) {
	vars := bus.Vars{}
	bus.SetVar(vars, "room", w.room.Name)
	for _, system := range w.systems {
		if inspector, ok := system.(Inspector); ok {
			inspector.Inspect(vars)
		}
	}
	for _, v := range w.vars {
		for p := input.Player(w.Players); p >= 1; p-- {
			vars[v.label(p)], _ = v.Get(p).MarshalJSON() // every value is finite
			vars[v.Name] = vars[v.label(p)]
		}
	}
	return w.Disc.Frame, vars
}

// Leave implements stage.Scene.
func (w *World) Leave() {
	for _, system := range w.systems {
		if closer, ok := system.(interface{ Close() }); ok {
			closer.Close()
		}
	}
	for _, s := range w.Mixer.sounds {
		if s.loaded != nil {
			s.loaded.Free()
		}
	}
	if w.Disc.transport != nil {
		w.Disc.transport.Stop()
	}
}
