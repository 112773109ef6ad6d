package shell

import (
	"cmp"
	"slices"
	"strconv"

	"upright/games/described/engine"
	"upright/games/described/source"
)

// Level is one row of the game's table of levels.
type Level struct {
	Name    string                       `help:"What rules call it, beside its number."`
	Title   engine.Text                  `help:"What the ready screen and the map call it."`
	Room    engine.Ref[engine.Room]      `help:"Where it begins. The default is the first room."`
	Clip    engine.ClipRef               `help:"An introduction, in place of the ready screen's clip."`
	Music   []engine.SoundFile           `help:"Its music."`
	Vars    engine.Table[engine.Initial] `help:"Its tunables: vars of the game that are set as it begins."`
	Until   engine.Conditions            `help:"It is beaten when this holds."`
	Seconds engine.Number                `help:"A time limit. Running out is a death, with the cause time."`
	Failure string                       `help:"After a death: try again, move on for good, come back to it later, or move on after one more try." default:"retry" choices:"retry next later once"`
	When    engine.Conditions            `help:"It is open only while this holds."`
	Tier    int                          `help:"In the order tiers, lower tiers come first."`
	Secret  bool                         `help:"No order reaches it: only a rule, or the shell's secret."`
	Parts   []engine.Named[engine.Part]  `words:"levelPart"`

	number int
	vars   []*engine.Var
}

// Setup implements engine.Setter.
func (l *Level) Setup(c *engine.Compiler) {
	for _, v := range l.Vars {
		l.vars = append(l.vars, engine.Find[engine.Var](c, v.Key))
	}
}

// levelName is a level's name or number.
type levelName struct{ number int }

func (*levelName) Noun() string { return "level" }

// LevelRef is a parameter that takes a level's name or number.
type LevelRef struct {
	engine.Vary[engine.Ref[levelName]]
}

// Number gives the level, or 0 if the parameter was left out.
func (r *LevelRef) Number(c *engine.Context) int {
	if !r.Given() {
		return 0
	}
	return r.Get(c).To.number
}

type levelList struct {
	All []Level `whole:""`
}

func (ls *levelList) Setup(c *engine.Compiler) {
	for i, item := range c.Here("").Each() {
		l, number := &ls.All[i], strconv.Itoa(i+1)
		engine.Define[levelName](c, source.Word(item.Pos, number)).number = i + 1
		if l.Name != "" && l.Name != number {
			engine.Define[levelName](c, source.Word(item.Pos, l.Name)).number = i + 1
		}
		l.number, l.Name = i+1, cmp.Or(l.Name, number)
	}
}

func (ls *levelList) complete(c *engine.Compiler) {
	if len(ls.All) == 0 {
		ls.All = []Level{{Name: "1", number: 1}}
		engine.Introduce[levelName](c, source.Word(source.Pos{}, "1")).number = 1
	}
}

// Levels lists them all.
func (s *Shell) Levels() []Level { return s.levels.All }

// Level is the level under way, or else the first.
func (s *Shell) Level(c *engine.Context) *Level { return &s.levels.All[max(1, c.Level())-1] }

type order struct {
	Mode       string                               `help:"In turn, at random within the lowest tier left, or at random. With a map, players pick." default:"sequence" choices:"sequence tiers random"`
	Sequence   engine.Vary[[]engine.Ref[levelName]] `help:"The levels in turn. The default is as they are listed. Choose among lists with per: game."`
	Next       []nextRule                           `help:"Tried first. The first that holds names the next level."`
	Last       engine.Ref[levelName]                `help:"A level that waits until no other is left."`
	SkipBeaten bool                                 `help:"False lets the sequence and the rules lead to a level that has been beaten." default:"true"`
	Counts     [][]engine.Ref[levelName]            `help:"Groups of levels, of which beating one beats all."`
	Unlocks    engine.Table[engine.Conditions]      `help:"Named conditions, for unlocked() and the map's reveals."`

	given bool
}

type nextRule struct {
	Level LevelRef          `help:"The level." need:""`
	When  engine.Conditions `help:"What must hold."`
}

type unlock struct {
	when engine.Conditions
	// asking guards against an unlock that depends on itself.
	asking bool
}

func (*unlock) Noun() string { return "unlock" }

func (u *unlock) holds(c *engine.Context) bool {
	if u.asking {
		return false
	}
	u.asking = true
	holds := u.when.Holds(c)
	u.asking = false
	return holds
}

func (o *order) Setup(c *engine.Compiler) {
	o.given = true
	for _, entry := range o.Unlocks {
		engine.Define[unlock](c, entry.Key).when = entry.Value
	}
}

// standing is how a player has fared in one level.
type standing struct {
	Beaten, GivenUp bool
	Deaths          int
}

// progress is how far one game has got.
type progress struct {
	Levels []standing
	// Level is under way, Next has been asked for, and Place is the last that the sequence gave.
	Level, Next, Place int
	Played, TicksLeft  int
	Revealed           []bool
}

func (s *Shell) freshProgress() progress {
	return progress{Levels: make([]standing, len(s.levels.All)), Revealed: make([]bool, len(s.chart.Reveals))}
}

// Kept implements engine.Keeper.
func (s *Shell) Kept() engine.Part { return &s.progress }

func (s *Shell) beaten(number int) bool {
	return number >= 1 && number <= len(s.progress.Levels) && s.progress.Levels[number-1].Beaten
}

func (s *Shell) countBeaten(names []*levelName) (beaten, of int) {
	for _, name := range names {
		beaten, of = beaten+int(engine.Bool(s.beaten(name.number)).Number), of+1
	}
	for i := range s.levels.All {
		if len(names) == 0 && !s.levels.All[i].Secret {
			beaten, of = beaten+int(engine.Bool(s.beaten(i+1)).Number), of+1
		}
	}
	return beaten, of
}

func (s *Shell) beat(number int) {
	s.progress.Levels[number-1].Beaten = true
	for _, group := range s.order.Counts {
		if slices.ContainsFunc(group, func(r engine.Ref[levelName]) bool { return r.To.number == number }) {
			for _, r := range group {
				s.progress.Levels[r.To.number-1].Beaten = true
			}
		}
	}
}

func (s *Shell) skipsBeaten() bool { return s.order.SkipBeaten || !s.order.given }

// sequence lists the levels that the order may give, in turn.
func (s *Shell) sequence(c *engine.Context) (numbers []int) {
	for _, r := range *s.order.Sequence.Get(c) {
		numbers = append(numbers, r.To.number)
	}
	for i := range s.levels.All {
		if !s.order.Sequence.Given() && !s.levels.All[i].Secret {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

// open lists those of the sequence that are still to be played.
func (s *Shell) open(c *engine.Context) []int {
	open := slices.DeleteFunc(s.sequence(c), func(n int) bool {
		return s.beaten(n) || s.progress.Levels[n-1].GivenUp || !s.levels.All[n-1].When.Holds(c)
	})
	if last := s.order.Last.To; last != nil && len(open) > 1 {
		open = slices.DeleteFunc(open, func(n int) bool { return n == last.number })
	}
	return open
}

// askedFor gives the level that a rule has named, or 0.
func (s *Shell) askedFor(c *engine.Context) int {
	if s.progress.Next != 0 {
		return s.progress.Next
	}
	for i := range s.order.Next {
		if rule := &s.order.Next[i]; rule.When.Holds(c) {
			if n := rule.Level.Number(c); !s.beaten(n) || !s.skipsBeaten() {
				return n
			}
		}
	}
	return 0
}

// following gives the next level of the order, or 0 if there is none.
func (s *Shell) following(c *engine.Context) int {
	open := s.open(c)
	if s.order.Mode == "" || s.order.Mode == "sequence" {
		sequence := s.sequence(c)
		for _, n := range sequence[slices.Index(sequence, s.progress.Place)+1:] {
			if slices.Contains(open, n) || s.beaten(n) && !s.skipsBeaten() {
				return n
			}
		}
		return append(open, 0)[0]
	}
	if len(open) == 0 {
		return 0
	}
	if tier := func(n int) int { return s.levels.All[n-1].Tier }; s.order.Mode == "tiers" {
		lowest := tier(slices.MinFunc(open, func(a, b int) int { return cmp.Compare(tier(a), tier(b)) }))
		open = slices.DeleteFunc(open, func(n int) bool { return tier(n) > lowest })
	}
	if len(open) > 1 {
		open = slices.DeleteFunc(open, func(n int) bool { return n == s.progress.Level })
	}
	return open[engine.Int(c.Random()*float64(len(open)))]
}
