package shell

import (
	"math"
	"slices"
	"strconv"

	"upright/games/described/engine"
	"upright/input"
	"upright/runtime/view"
)

// option is something on screen that can be picked by stick, pointer or shot.
type option struct {
	view.Rect
	label  string
	closed bool
	// toward gives the option that up, down, left and right lead to, from 1. Zero leaves it to their places.
	toward [4]int
}

type picker struct {
	options []option
	cursor  int
	// only is the one player who may pick, or 0.
	only   input.Player
	picked func(c *engine.Context, option int)
	moved  func(c *engine.Context)
	// aims is where each gun last pointed, so that one at rest leaves the cursor to the stick.
	aims [input.Players][2]float64
}

func (k *picker) listens(c *engine.Context, p input.Player) bool {
	return p == k.only || k.only == 0 && p.Valid() && int(p) <= c.Players && c.SeatOf(p).Playing
}

func (k *picker) at(x, y float64) int {
	return slices.IndexFunc(k.options, func(o option) bool { return !o.closed && o.Contains(x, y) })
}

func (k *picker) move(c *engine.Context, to int) {
	if to >= 0 && to != k.cursor {
		if k.cursor = to; k.moved != nil {
			k.moved(c)
		}
	}
}

func (k *picker) hear(c *engine.Context) {
	for p := range seats(c) {
		if seat := c.SeatOf(p); k.listens(c, p) && k.aims[p-1] != [2]float64{seat.X, seat.Y} {
			k.aims[p-1] = [2]float64{seat.X, seat.Y}
			k.move(c, k.at(seat.X, seat.Y))
		}
	}
	for _, e := range c.Edges {
		switch {
		case !e.Down || !k.listens(c, e.Player) || len(k.options) == 0:
		case e.Control >= input.Up && e.Control <= input.Right:
			k.move(c, k.neighbour(int(e.Control-input.Up)))
		case e.Control == input.Trigger && k.at(e.X, e.Y) >= 0:
			k.picked(c, k.at(e.X, e.Y))
			return
		case (e.Control == input.Button1 || e.Control == input.Start) && !k.options[k.cursor].closed:
			k.picked(c, k.cursor)
			return
		}
	}
}

// neighbour gives the nearest open option in a direction, favouring those in line, or -1.
func (k *picker) neighbour(direction int) int {
	from := k.options[k.cursor]
	if to := from.toward[direction]; to != 0 {
		return to - 1
	}
	nearest, least := -1, math.Inf(1)
	for i, o := range k.options {
		along, across := (o.Y+o.Y+o.H)-(from.Y+from.Y+from.H), (o.X+o.X+o.W)-(from.X+from.X+from.W)
		if direction >= 2 {
			along, across = across, along
		}
		if direction%2 == 0 {
			along = -along
		}
		if cost := along + engine.Mul(3, math.Abs(across)); along > 1 && cost < least && !o.closed {
			nearest, least = i, cost
		}
	}
	return nearest
}

// cell gives part of the picture, in hundredths of it.
func cell(c *engine.Context, x, y, w, h float64) view.Rect {
	return view.Rect{X: x * c.Width / 100, Y: y * c.Height / 100, W: w * c.Width / 100, H: h * c.Height / 100}
}

// showList offers labels in a column. Time running out picks the one under the cursor.
func (s *Shell) showList(c *engine.Context, st state, labels []string, cursor int, picked func(*engine.Context, int)) {
	s.picker = picker{cursor: cursor, picked: picked}
	pitch := min(13, 62/float64(len(labels)))
	for i, label := range labels {
		s.picker.options = append(s.picker.options, option{Rect: cell(c, 28, 28+engine.Mul(float64(i), pitch), 44, engine.Mul(pitch, 0.82)), label: label})
	}
	s.enter(c, showing{state: st, screen: &s.menu, then: func(c *engine.Context) { picked(c, s.picker.cursor) }}, nil)
}

// askSetting asks for each setting from the nth on, and then for a slot.
func (s *Shell) askSetting(c *engine.Context, n int) {
	if s.asked = n; n == len(s.Ask) {
		if n > 0 {
			s.restartGame(c) // vars may depend on the answers
		}
		s.askSlot(c)
		return
	}
	setting := s.Ask[n].To
	s.showList(c, asking, setting.Values, setting.Index, func(c *engine.Context, picked int) {
		setting.Index = picked
		s.askSetting(c, n+1)
	})
}

func (s *Shell) askSlot(c *engine.Context) {
	if s.Slots == 0 {
		s.startPlay(c)
		return
	}
	var labels []string
	for slot := 1; slot <= s.Slots; slot++ {
		label := s.labels.newGame.Get(c)
		var saved savedProgress
		if c.SlotProgress(slot, &saved) && !c.Demo {
			label = saved.Level
			if at := slices.IndexFunc(s.levels.All, func(l Level) bool { return l.Name == saved.Level && l.Title.Given() }); at >= 0 {
				label = s.levels.All[at].Title.Get(c)
			}
		}
		labels = append(labels, strconv.Itoa(slot)+"   "+label)
	}
	s.showList(c, pickingSlot, append(labels, s.labels.noSave.Get(c)), 0, func(c *engine.Context, picked int) {
		if picked < s.Slots && !c.Demo {
			s.slot = picked + 1
		}
		s.startPlay(c)
	})
}

type levelMap struct {
	Nodes []mapNode `help:"Where each level is." need:""`
	Screen
	Marker  engine.Picture `help:"A picture for levels that have been beaten."`
	Plain   bool           `help:"The shell draws only the cursor and markers, for a map whose picture shows the levels."`
	Reveals []reveal       `help:"Clips that play before the map, once each, when something has been unlocked."`
}

type mapNode struct {
	Level engine.Ref[levelName] `help:"The level." need:""`
	X     float64               `help:"Its middle." need:""`
	Y     float64               `help:"As x." need:""`
	W     float64               `help:"The width that can be shot." default:"160"`
	H     float64               `help:"Its height." default:"90"`
	Clip  engine.ClipRef        `help:"What the disc shows while the cursor is on it."`
	Up    engine.Ref[levelName] `help:"Where the stick leads. The default is the nearest that way."`
	Down  engine.Ref[levelName] `help:"As up."`
	Left  engine.Ref[levelName] `help:"As up."`
	Right engine.Ref[levelName] `help:"As up."`
}

type reveal struct {
	Unlock engine.Ref[unlock] `help:"One of the order's unlocks." need:""`
	Clip   engine.ClipRef     `help:"The clip." need:""`
}

func (m *levelMap) Setup(c *engine.Compiler) {
	m.usual = 20
	bindText(c, &m.Text, "CHOOSE A LEVEL")
}

func (m *levelMap) index(level *levelName) int {
	return slices.IndexFunc(m.Nodes, func(n mapNode) bool { return level != nil && n.Level.To.number == level.number })
}

func (s *Shell) showMap(c *engine.Context) {
	m := &s.chart
	for i := range m.Reveals {
		if r := &m.Reveals[i]; !s.progress.Revealed[i] && r.Unlock.To.holds(c) {
			s.progress.Revealed[i], s.picker = true, picker{}
			s.enter(c, showing{state: onMap, screen: &s.menu, then: s.showMap}, &r.Clip)
			return
		}
	}
	open := s.open(c)
	s.picker = picker{cursor: -1, picked: s.pickLevel, moved: s.previewLevel}
	for i := range m.Nodes {
		n := &m.Nodes[i]
		level, r := &s.levels.All[n.Level.To.number-1], engine.Centred(n.W, n.H)
		o := option{Rect: view.Rect{X: n.X + r.X, Y: n.Y + r.Y, W: r.W, H: r.H}, label: level.Name, closed: !slices.Contains(open, level.number)}
		if level.Title.Given() {
			o.label = level.Title.Get(c)
		}
		for way, to := range []*levelName{n.Up.To, n.Down.To, n.Left.To, n.Right.To} {
			o.toward[way] = m.index(to) + 1
		}
		if s.picker.options = append(s.picker.options, o); s.picker.cursor < 0 && !o.closed {
			s.picker.cursor = i
		}
	}
	first := s.picker.cursor
	if first < 0 {
		s.beginLevel(c, open[0], true)
		return
	}
	s.enter(c, showing{state: onMap, screen: &m.Screen, then: func(c *engine.Context) {
		if !s.picker.options[s.picker.cursor].closed {
			first = s.picker.cursor
		}
		s.pickLevel(c, first)
	}}, nil)
	s.previewLevel(c)
}

func (s *Shell) previewLevel(c *engine.Context) {
	if n := &s.chart.Nodes[s.picker.cursor]; n.Clip.Given() {
		c.Disc.Play(n.Clip.Get(c), engine.Hold)
	}
}

func (s *Shell) pickLevel(c *engine.Context, node int) {
	number := s.chart.Nodes[node].Level.To.number
	s.beginLevel(c, number, true)
	c.Raise(MapChosen, engine.Cause{}, engine.Num(number))
}
