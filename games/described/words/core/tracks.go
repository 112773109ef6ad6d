package core

import (
	"cmp"
	"slices"
	"sort"

	"upright/games/described/engine"
)

// schedule puts a track's rows in order, with their keys in the track's own count.
func schedule[T any](c *engine.Compiler, rows *engine.Rows[T], key func(*T) *float64) {
	for i := range rows.Items {
		at := key(&rows.Items[i])
		*at = c.Scope.Track.Place(c, &engine.Node{Pos: rows.At[i]}, *at)
	}
	slices.SortStableFunc(rows.Items, func(a, b T) int { return cmp.Compare(*key(&a), *key(&b)) })
}

// reached gives the rows whose keys are above before, up to now.
func reached[T any](rows []T, key func(*T) *float64, before, now float64) []T {
	after := func(moment float64) int {
		return sort.Search(len(rows), func(i int) bool { return *key(&rows[i]) > moment })
	}
	return rows[after(min(before, now)):after(now)]
}

type subtitle struct {
	At      float64       `help:"The frame or second." need:""`
	Text    engine.Text   `help:"The line." need:""`
	Seconds engine.Number `help:"How long it stays. The default suits its length."`
}

func (s *subtitle) key() *float64 { return &s.At }

type subtitles struct {
	Lines  engine.Rows[subtitle] `whole:""`
	screen *screen
}

func (s *subtitles) Setup(c *engine.Compiler) {
	s.screen = engine.Shared[screen](c)
	schedule(c, &s.Lines, (*subtitle).key)
}

func (s *subtitles) Play(c *engine.Context, before, now float64) {
	lines := reached(s.Lines.Items, (*subtitle).key, before, now)
	for i := range lines {
		s.screen.say(c, lines[i].Text.Get(c), &lines[i].Seconds)
	}
}

type wave struct {
	At     float64            `help:"The frame or second." need:""`
	Spawn  []engine.Placement `help:"The entities." need:""`
	Count  engine.Number      `help:"How many of each." default:"1"`
	Offset []float64          `help:"The x and y from each of those to the next." default:"[0, 0]"`
}

func (w *wave) key() *float64 { return &w.At }

func (w *wave) Setup(c *engine.Compiler) {
	c.Expect(c.Here("offset"), len(w.Offset) == 2, "an offset of two numbers")
}

type waves struct {
	Waves []wave `whole:""`
}

func (ws *waves) Setup(c *engine.Compiler) {
	rows := engine.Rows[wave]{Items: ws.Waves}
	for _, item := range c.Here("").Each() {
		rows.At = append(rows.At, item.Pos)
	}
	schedule(c, &rows, (*wave).key)
}

func (ws *waves) Play(c *engine.Context, before, now float64) {
	due := reached(ws.Waves, (*wave).key, before, now)
	for i := range due {
		w := &due[i]
		for n := range min(w.Count.Int(c), engine.MaxEntities) {
			for j := range w.Spawn {
				if e := w.Spawn[j].Spawn(c, engine.Body{}); e != nil {
					e.X, e.Y = e.X+engine.Mul(float64(n), w.Offset[0]), e.Y+engine.Mul(float64(n), w.Offset[1])
				}
			}
		}
	}
}

type railPoint struct {
	At    float64           `help:"The seconds from the rail's start, stops aside." need:""`
	X     float64           `help:"Where it is."`
	Y     float64           `help:"As x."`
	Z     float64           `help:"As x."`
	Ease  ease              `help:"How the way here gathers and loses speed."`
	Stop  float64           `help:"The seconds to wait here. With until, the most." range:"0 1e6"`
	Until engine.Conditions `help:"Waits here until this holds."`
}

type rail struct {
	Points engine.Rows[railPoint] `whole:""`
}

func (r *rail) Setup(c *engine.Compiler) {
	c.Expect(c.Here(""), len(r.Points.Items) > 0, "some points")
	slices.SortStableFunc(r.Points.Items, func(a, b railPoint) int { return cmp.Compare(a.At, b.At) })
}
