package moves

import (
	"upright/games/described/engine"
	"upright/games/described/source"
	"upright/input"
)

type verdict int

const (
	undecided verdict = iota
	right
	wrong
	missed
)

// answer is a verdict, the switch that brought it, and where it leads, if anywhere.
type answer struct {
	verdict
	by      input.Control
	outcome *outcome
}

// A judge embeds plain, and overrides what it needs.
type judge interface {
	open(*attempt)
	// press is told of each switch that closes, and tick of each tick after those.
	press(*attempt, input.Control) answer
	tick(*attempt) answer
	// expire is the answer when the window closes, and play the one that a film gives.
	expire(*attempt) answer
	play() answer
	// wants gives the switches to show, and their labels.
	wants(*attempt) (switches, labels string)
	caption() string
}

type plain struct{}

func (plain) open(*attempt)                        {}
func (plain) press(*attempt, input.Control) answer { return answer{} }
func (plain) tick(*attempt) answer                 { return answer{} }
func (plain) expire(*attempt) answer               { return answer{verdict: missed} }
func (plain) play() answer                         { return answer{verdict: right} }
func (plain) wants(*attempt) (string, string)      { return "", "" }
func (plain) caption() string                      { return "" }

// memory is all that an attempt keeps from tick to tick. It fits a sequence's scratch.
type memory = [8]float64

// What each place of a memory holds. Seconds is the window's length, and spent how much of it has gone.
const (
	ticks = iota
	seconds
	spent
	fill
	steps
	shuffle
	swapped
)

// attempt is one try at a move, as its judge sees it. Left and right are as the description has them.
type attempt struct {
	*engine.Context
	m *memory
}

func (a *attempt) mirror(control input.Control) input.Control {
	if a.m[swapped] != 0 && (control == input.Left || control == input.Right) {
		return input.Left + input.Right - control
	}
	return control
}

func (a *attempt) held(control input.Control) bool   { return a.Held(a.Seat(), a.mirror(control)) }
func (a *attempt) name(control input.Control) string { return a.mirror(control).String() }

// counts leaves out Start and the cabinet's own switches.
func counts(e engine.Edge) bool { return e.Down && e.Control.Seated() && e.Control != input.Start }

// task is what is asked of the player.
type task struct {
	Name    string                      `help:"What events call it. It is also the cause of its death."`
	Caption engine.Text                 `help:"The word under its prompt, in place of the judge's own."`
	Judges  []engine.Named[engine.Part] `words:"judge"`

	judge     judge
	judgeName string
	director  *director
}

type moveName struct{}

func (*moveName) Noun() string { return "move" }

func (t *task) Setup(c *engine.Compiler) {
	t.director, t.judge = engine.Shared[director](c), plain{}
	if t.Name != "" {
		engine.Introduce[moveName](c, c.Here("name"))
	}
	if len(t.Judges) != 1 {
		c.Problem(c.Here(""), "a move needs exactly one judge", "give "+source.OneOf(judgeNames)+", as in press: left")
		return
	}
	t.judge, t.judgeName = t.Judges[0].Value.(judge), t.Judges[0].Key.Text
	if usual := t.judge.caption(); !t.Caption.Given() {
		c.Bind(source.Word(source.Pos{}, usual), &t.Caption)
	}
}

// try lends the director's one attempt, which lasts until the next call.
func (t *task) try(c *engine.Context, m *memory) *attempt {
	t.director.attempt = attempt{c, m}
	return &t.director.attempt
}

func (t *task) begin(c *engine.Context, m *memory, length float64, mirrored bool) {
	*m = memory{seconds: length, swapped: engine.Bool(mirrored).Number}
	a := t.try(c, m)
	t.judge.open(a)
	switches, _ := t.judge.wants(a)
	t.raise(c, MoveOpen, switches)
}

// hear gives the judge one tick of input.
func (t *task) hear(c *engine.Context, m *memory) answer {
	a := t.try(c, m)
	m[ticks]++
	for _, e := range c.Edges {
		if counts(e) && e.Player == c.Seat() && c.Heeds(e.Player) {
			if said := t.judge.press(a, a.mirror(e.Control)); said.verdict != undecided {
				said.by = e.Control
				return said
			}
		}
	}
	return t.judge.tick(a)
}

// show makes this the move that prompts display.
func (t *task) show(c *engine.Context, m *memory, gone float64) {
	m[spent] = min(max(0, gone), 1)
	p := &t.director.state.Pending
	p.Input, p.Labels = t.judge.wants(t.try(c, m))
	p.Move, p.Judge, p.Caption, p.Fill, p.Left = t.Name, t.judgeName, t.Caption.Get(c), min(m[fill], 1), 1-m[spent]
}

func (t *task) raise(c *engine.Context, kind *engine.EventKind, switches string) {
	c.Raise(kind, engine.Cause{Player: c.Seat()},
		engine.Str(t.Name), engine.Str(t.director.sceneName()), engine.Num(c.Level()), engine.Str(t.judgeName), engine.Str(switches))
}

func (t *task) report(c *engine.Context, said answer) {
	t.raise(c, [...]*engine.EventKind{right: MoveRight, wrong: MoveWrong, missed: MoveMissed}[said.verdict], said.by.String())
}

// errand is a move outside any scene.
type errand struct {
	task
	Right  engine.Block `help:"What to do if it is made."`
	Wrong  engine.Block `help:"What to do for a wrong answer, and for none unless missed is given."`
	Missed engine.Block `help:"What to do if its time runs out."`

	forMissed bool
}

func (e *errand) Setup(c *engine.Compiler) {
	e.task.Setup(c)
	e.forMissed = c.Given("missed")
}

// settle gives the actions that an answer calls for.
func (e *errand) settle(c *engine.Context, said answer) engine.Block {
	e.report(c, said)
	e.director.follow(c, said.outcome)
	switch {
	case said.verdict == right:
		return e.Right
	case said.verdict == missed && e.forMissed:
		return e.Missed
	}
	return e.Wrong
}

type judging struct {
	Seconds engine.Number `help:"How long the player has." default:"2"`
	errand
}

func (j *judging) Do(c *engine.Context) { j.begin(c, &c.Scratch, j.Seconds.Get(c), false) }

func (j *judging) Done(c *engine.Context) bool {
	m, said := &c.Scratch, answer{}
	// In its first tick, the only input is whatever triggered the rule.
	const begun = len(m) - 1
	if m[begun]++; m[begun] > 1 {
		said = j.hear(c, m)
	}
	length := float64(max(1, engine.Ticks(m[seconds])))
	if said.verdict == undecided && m[ticks] >= length {
		said = j.judge.expire(j.try(c, m))
	}
	if said.verdict == undecided {
		j.show(c, m, m[ticks]/length)
		return false
	}
	c.Enter(j.settle(c, said))
	return true
}

type trackedMove struct {
	From float64 `help:"The frame or second at which its window opens." need:""`
	To   float64 `help:"The last of its window." need:""`
	errand

	// cells holds its memory, whose last place says that it is open.
	cells engine.Cell
}

func (t *trackedMove) Setup(c *engine.Compiler) {
	t.errand.Setup(c)
	checkWindow(c, t.From, t.To)
	t.From, t.To = c.Scope.Track.Place(c, c.Here("from"), t.From), c.Scope.Track.Place(c, c.Here("to"), t.To)
	t.cells = c.Cells(len(memory{}))
}

func checkWindow(c *engine.Compiler, from, to float64) {
	if to < from && c.Given("to") {
		c.Problem(c.Here("to"), "the window closes before it opens", "swap from and to")
	}
}

type moveTrack struct {
	Moves []trackedMove `whole:""`
	track *engine.Track
}

func (mt *moveTrack) Setup(c *engine.Compiler) { mt.track = c.Scope.Track }

func (mt *moveTrack) Play(c *engine.Context, before, now float64) {
	for i := range mt.Moves {
		t := &mt.Moves[i]
		m := (*memory)(c.CellRun(t.cells, len(memory{})))
		open, said := &m[len(m)-1], answer{}
		switch {
		case before < t.From && t.From <= now:
			length := t.To - t.From
			if mt.track.OnDisc() {
				length /= c.Disc.Rate()
			}
			t.begin(c, m, length, false)
			*open = c.Epoch(engine.PerRoom)
		case *open != c.Epoch(engine.PerRoom) || now < t.From:
			*open = 0
			continue
		default:
			if said = t.hear(c, m); said.verdict == undecided && (now > t.To || mt.track.OnDisc() && c.Disc.Past(int(t.To))) {
				said = t.judge.expire(t.try(c, m))
			}
		}
		if said.verdict == undecided {
			t.show(c, m, (now-t.From)/max(t.To-t.From, 1e-9))
		} else {
			*open = 0
			c.Run(t.settle(c, said))
		}
	}
}
