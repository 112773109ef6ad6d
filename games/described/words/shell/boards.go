package shell

import (
	"cmp"
	"slices"
	"strings"

	"upright/appliance/bus"
	"upright/games/described/engine"
	"upright/games/described/source"
	"upright/input"
)

type board struct {
	By     engine.Ref[engine.Var]  `help:"The var that it ranks." need:""`
	Name   string                  `help:"What it is kept under. The default is the var's name."`
	Title  engine.Text             `help:"Its heading." default:"HIGH SCORES"`
	Lowest bool                    `help:"The lowest value is best, as for a time."`
	Size   int                     `help:"How many lines it has." default:"8" range:"1 10"`
	Seed   engine.Rows[seededLine] `help:"The lines that it starts with." default:"[{name: ACE, value: 5000}, {name: BEE, value: 4000}, {name: CAT, value: 3000}, {name: DOT, value: 2000}, {name: ELM, value: 1000}]"`
	When   engine.Conditions       `help:"A game counts for it only if this holds at the end."`

	lines []bus.Score
	// fresh holds the lines that this game's players have just set.
	fresh []bus.Score
}

type seededLine struct {
	Name  string  `help:"The initials." need:""`
	Value float64 `help:"The value." need:"" range:"0 1e15"`
}

// boardName leads to a board.
type boardName struct{ *board }

func (*boardName) Noun() string { return "board" }

func (b *board) Setup(c *engine.Compiler) {
	b.Name = cmp.Or(b.Name, c.Here("by").Text)
	engine.Define[boardName](c, source.Word(c.Here("name").Pos, b.Name)).board = b
	if !c.Given("seed") && b.Lowest {
		b.Seed.Items = nil
	}
}

func (s *Shell) setUpBoards(c *engine.Compiler) {
	if v := s.Score.To; !c.Given("boards") && v != nil && v.Name != "" {
		c.Bind(source.Word(c.Here("").Pos, v.Name), &s.Boards)
	}
	for i := 0; !c.Given("attract") && i < len(s.Boards); i++ {
		step := attractStep{Board: engine.Ref[boardName]{To: &boardName{&s.Boards[i]}}}
		step.Setup(c)
		s.Attract = append(s.Attract, step)
	}
}

func (b *board) compare(x, y bus.Score) int {
	if b.Lowest {
		return cmp.Compare(x.Value, y.Value)
	}
	return cmp.Compare(y.Value, x.Value)
}

func (s *Shell) refreshBoards(c *engine.Context) {
	for i := range s.Boards {
		b := &s.Boards[i]
		b.lines = b.lines[:0]
		for _, seed := range b.Seed.Items {
			b.lines = append(b.lines, bus.Score{Name: seed.Name, Value: int64(seed.Value)})
		}
		b.lines = append(b.lines, c.Stage.Scores(b.Name)...)
		slices.SortStableFunc(b.lines, b.compare)
		b.lines = b.lines[:min(len(b.lines), b.Size)]
	}
}

func (s *Shell) best() float64 {
	if len(s.Boards) == 0 || len(s.Boards[0].lines) == 0 {
		return 0
	}
	return float64(s.Boards[0].lines[0].Value)
}

func (b *board) line(p input.Player, name string) bus.Score {
	return bus.Score{Board: b.Name, Name: name, Value: int64(b.By.To.Get(p).Number), Lowest: b.Lowest}
}

// takes reports whether a player's value would reach the board. A shared var counts once.
func (b *board) takes(c *engine.Context, p input.Player) bool {
	line := b.line(p, "")
	ranks := len(b.lines) < b.Size || b.compare(line, b.lines[len(b.lines)-1]) < 0
	worthy := line.Value > 0 && (len(b.lines) == 0 || b.Lowest || line.Value > b.floor())
	return ranks && worthy && (b.By.To.PerPlayer || len(b.fresh) == 0) && b.When.Holds(c.For(nil, p))
}

// floor is the value to beat: that of the lowest seeded line, even while the board has room below it.
func (b *board) floor() int64 {
	if len(b.Seed.Items) == 0 {
		return 0
	}
	return int64(slices.MinFunc(b.Seed.Items, func(x, y seededLine) int { return cmp.Compare(x.Value, y.Value) }).Value)
}

func (s *Shell) record(c *engine.Context, b *board, p input.Player, name string) {
	if line := b.line(p, name); !c.Demo && !s.movie {
		c.Stage.Record(line)
		c.Trace("score", b.Name, name, engine.Num(float64(line.Value)).String())
		b.fresh = append(b.fresh, line)
		s.refreshBoards(c)
	}
}

type nameEntry struct {
	Screen
	Style   string                   `help:"A grid to pick from by stick or shot, the same for guns, letters that the stick turns through, or a keyboard." default:"grid" choices:"grid shoot stick keyboard"`
	Letters string                   `help:"The letters on offer." default:"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-"`
	Length  int                      `help:"How many letters a name has." default:"3" range:"1 10"`
	Track   engine.Ref[engine.Track] `help:"For letters that are in the picture: shapes whose parts are the letters, DEL and END."`

	letters []string
}

func (n *nameEntry) Setup(c *engine.Compiler) {
	const most = 58
	n.letters = strings.Split(n.Letters, "")
	c.Expect(c.Here("letters"), len(n.letters) > 0 && len(n.letters) <= most, "from 1 to 58 letters")
}

// entry is a name being entered.
type entry struct {
	player input.Player
	name   []string
	// wheel is the letter that the stick has turned to.
	wheel int
	// board is the one that the rankings show.
	board *board
}

func (s *Shell) beginNames(c *engine.Context) {
	for i := range s.Boards {
		s.Boards[i].fresh = nil
	}
	s.entry = entry{}
	s.nextName(c)
}

// nextName asks the next player who has reached a board.
func (s *Shell) nextName(c *engine.Context) {
	for p := s.entry.player + 1; int(p) <= c.Players && !s.movie; p++ {
		for i := range s.Boards {
			if s.player(p).joined && s.Boards[i].takes(c, p) {
				s.entry = entry{player: p, board: &s.Boards[i]}
				s.layOutLetters(c)
				s.enter(c, showing{state: naming, screen: &s.NameEntry.Screen, then: s.closeName}, nil)
				return
			}
		}
	}
	if s.entry.board == nil {
		s.wake(c)
		return
	}
	s.enter(c, showing{state: rankings, screen: &s.Rankings, skippable: true, then: s.wake}, nil)
}

func (s *Shell) closeName(c *engine.Context) {
	name := cmp.Or(strings.TrimSpace(strings.Join(s.entry.name, "")), "---")
	for i := range s.Boards {
		if b := &s.Boards[i]; b.takes(c, s.entry.player) {
			s.record(c, b, s.entry.player, name)
		}
	}
	s.nextName(c)
}

// The keys that are not letters.
const rubOut, done = "DEL", "END"

func (s *Shell) layOutLetters(c *engine.Context) {
	const columns = 10
	n := &s.NameEntry
	keys := append(slices.Clone(n.letters), rubOut, done)
	s.picker = picker{only: s.entry.player, picked: func(c *engine.Context, key int) { s.spell(c, keys[key]) }}
	if n.Track.To != nil || n.Style == "stick" || n.Style == "keyboard" {
		return
	}
	pitch := 48 / float64(max(4, (len(keys)+columns-1)/columns))
	for i, key := range keys {
		switch key {
		case rubOut:
			key = s.labels.del.Get(c)
		case done:
			key = s.labels.end.Get(c)
		}
		r := cell(c, float64(10+i%columns*8), 42+engine.Mul(float64(i/columns), pitch), 7.4, pitch-1)
		s.picker.options = append(s.picker.options, option{Rect: r, label: key})
	}
}

func (s *Shell) spell(c *engine.Context, key string) {
	e := &s.entry
	switch {
	case key == rubOut:
		e.name = e.name[:max(0, len(e.name)-1)]
	case key != done && slices.Contains(s.NameEntry.letters, key):
		e.name = append(e.name, key)
	}
	if key == done || len(e.name) == s.NameEntry.Length {
		s.closeName(c)
	}
}

func (s *Shell) hearName(c *engine.Context) {
	n, e, player := &s.NameEntry, &s.entry, s.entry.player
	if n.Style == "keyboard" && c.Typed != "" {
		for _, char := range strings.ToUpper(c.Typed) {
			if key := map[rune]string{'\b': rubOut, '\n': done}[char]; s.state == naming && e.player == player {
				s.spell(c, cmp.Or(key, string(char)))
			}
		}
		return
	}
	if s.picker.options != nil {
		s.picker.hear(c)
		return
	}
	for _, edge := range c.Edges {
		if edge.Down && edge.Player == player && s.state == naming && e.player == player {
			s.turnWheel(c, edge)
		}
	}
}

// turnWheel serves every style that has no grid, so that a cabinet without a gun or keyboard is never stuck.
func (s *Shell) turnWheel(c *engine.Context, edge engine.Edge) {
	n, e := &s.NameEntry, &s.entry
	switch edge.Control {
	case input.Up:
		e.wheel = (e.wheel + 1) % len(n.letters)
	case input.Down:
		e.wheel = (e.wheel + len(n.letters) - 1) % len(n.letters)
	case input.Left:
		s.spell(c, rubOut)
	case input.Right, input.Button1:
		s.spell(c, n.letters[e.wheel])
	case input.Start:
		s.spell(c, done)
	case input.Trigger:
		if t := n.Track.To; t != nil {
			key, _ := t.PartAt(t.Seen(c), edge.X, edge.Y)
			s.spell(c, key)
		}
	}
}
