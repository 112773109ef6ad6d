package moves

import (
	"slices"

	"upright/games/described/engine"
	"upright/games/described/words/shell"
)

type qte struct {
	Points points            `help:"What is added to the shell's score."`
	Delay  engine.Number     `help:"How many frames late every window opens, which makes it harder."`
	LeadIn engine.Number     `help:"For the retry move, how many seconds before the move play picks up." default:"2"`
	Bar    *lifeBar          `help:"Failures drain a bar, and only an empty one is a death."`
	Tilt   *tilt             `help:"Presses outside any window count against the player."`
	Simple engine.Conditions `help:"While this holds, moves use their simple judges."`

	d *director
}

type points struct {
	Move  engine.Number `help:"For each move made."`
	Scene engine.Number `help:"For each scene finished."`
	Death engine.Number `help:"For each death by a move. Make it negative."`
}

type lifeBar struct {
	Var    engine.Ref[engine.Var] `help:"The var that holds it. Its first value is a full bar." need:""`
	Cost   engine.Number          `help:"What a failure takes." default:"1"`
	Regain engine.Number          `help:"How many moves in a row give 1 back."`
}

type tilt struct {
	Var   engine.Ref[engine.Var] `help:"The var that counts them, within a scene." need:""`
	Limit engine.Number          `help:"How many are a death, with the cause tilt." default:"6"`
	Warn  engine.Block           `help:"What to do at half that."`
}

func (q *qte) Setup(c *engine.Compiler) {
	q.d = engine.Shared[director](c)
	if q.d.qte != nil {
		c.Problem(c.Here(""), "another type already has the qte behaviour", "keep one, and vary its numbers with byLevel")
	}
	q.d.qte, q.d.shell = q, shell.Of(c)
	q.d.shell.OnResume, q.d.shell.Ahead = q.resume, q.ahead
}

func (q *qte) award(c *engine.Context, points float64) {
	if !q.d.shell.IsMovie() && points != 0 {
		q.d.shell.Score.To.Add(c.Seat(), points)
	}
}

func (q *qte) calm(c *engine.Context) {
	if q.Tilt != nil {
		q.Tilt.Var.To.Set(c.Seat(), engine.Num(0))
	}
}

// rolling is false while a rule has borrowed the disc for a clip of its own.
func (q *qte) rolling(c *engine.Context) bool {
	return c.Live && q.d.state.Scene != 0 && (c.Disc.Ticket == q.d.state.Ticket || c.Disc.Ticket == 0)
}

func (q *qte) taskOf(m *move) *task {
	if q.d.state.Simple && m.Simple != nil {
		return m.Simple
	}
	return &m.task
}

// Follow starts the level's scenes before their room is first drawn.
func (q *qte) Follow(c *engine.Context) {
	d := q.d
	if list := scenesOf(d.shell.Level(c)); c.Live && !d.state.Begun && list != nil {
		first := d.entry
		if d.entry, d.state.Begun = nil, true; first == nil || first.list != list {
			first = list.after(c, 0)
		}
		if first == nil {
			d.shell.EndLevel(true)
		} else {
			d.cut(c, first)
		}
	}
}

// Sense judges by the window that was open in the picture that the player saw.
func (q *qte) Sense(c *engine.Context) {
	st := &q.d.state
	switch m := q.d.current(); {
	case !q.rolling(c) || q.d.shell.IsMovie():
	case st.Open:
		q.settle(c, m, q.taskOf(m).hear(c, &st.Memory))
	case q.Tilt != nil && c.Heeds(c.Seat()) && slices.ContainsFunc(c.Edges, func(e engine.Edge) bool { return counts(e) && e.Player == c.Seat() }):
		q.tilt(c)
	}
}

func (q *qte) tilt(c *engine.Context) {
	v, limit := q.Tilt.Var.To, q.Tilt.Limit.Int(c)
	v.Add(c.Seat(), 1)
	if strays := engine.Int(v.Get(c.Seat()).Number); strays >= limit {
		q.d.shell.Die(c, "tilt", nil)
	} else if strays == (limit+1)/2 {
		c.Run(q.Tilt.Warn)
	}
}

func (q *qte) Step(c *engine.Context) {
	d, st := q.d, &q.d.state
	if !q.rolling(c) || d.shell.Leaving() {
		return
	}
	ticket := st.Ticket
	for m := d.current(); m != nil && q.watch(c, m); m = d.current() {
		if st.Ticket != ticket || d.shell.Leaving() {
			return
		}
	}
	if c.Disc.Past(st.Clip.To) {
		d.endScene(c)
		return
	}
	q.preview(c)
}

// watch opens, shows and closes a move, and reports whether it is over.
func (q *qte) watch(c *engine.Context, m *move) bool {
	st := &q.d.state
	frame, from := c.Disc.Frame-st.Clip.From, min(m.From+max(0, q.Delay.Int(c)), m.To)
	if !st.Open {
		if frame < from {
			return false
		}
		if !m.When.Holds(c) {
			q.d.pass(c)
			return true
		}
		st.Open, st.Simple = true, q.Simple != nil && q.Simple.Holds(c)
		q.taskOf(m).begin(c, &st.Memory, float64(m.To-from+1)/c.Disc.Rate(), st.Mirrored)
	}
	t, gone := q.taskOf(m), float64(frame-from)/float64(max(1, m.To-from))
	_, skips := t.judge.(*skip)
	switch movie := q.d.shell.IsMovie(); {
	case movie && !skips && (gone >= 0.5 || frame >= m.To):
		q.settle(c, m, t.judge.play())
	case c.Disc.Past(st.Clip.From + m.To):
		q.settle(c, m, t.judge.expire(t.try(c, &st.Memory)))
	default:
		if !movie {
			t.show(c, &st.Memory, gone)
		}
		return false
	}
	return true
}

// preview asks the next judge what it will want, on a memory that is thrown away.
func (q *qte) preview(c *engine.Context) {
	st, moves := &q.d.state, q.d.scene().Moves
	if next := st.Move + int(engine.Bool(st.Open).Number); next < len(moves) {
		t := q.taskOf(&moves[next])
		q.d.spare = memory{swapped: engine.Bool(st.Mirrored).Number}
		c.Rehearse(func() {
			a := t.try(c, &q.d.spare)
			t.judge.open(a)
			st.Pending.NextInput, _ = t.judge.wants(a)
		})
		st.Pending.NextJudge = t.judgeName
	}
}

func (q *qte) settle(c *engine.Context, m *move, said answer) {
	d, t := q.d, q.taskOf(m)
	treatment := m.Wrong
	if said.verdict == missed {
		treatment = m.Missed
	}
	if said.verdict == undecided || said.verdict == wrong && treatment == "harmless" {
		return
	}
	if said.verdict != right && treatment == "right" {
		said = t.judge.play()
	}
	t.report(c, said)
	switch {
	case said.verdict == right:
		q.succeed(c, m, said)
	case treatment == "harmless":
		d.pass(c)
	default:
		q.fail(c, m, said.verdict)
	}
}

func (q *qte) succeed(c *engine.Context, m *move, said answer) {
	d, st := q.d, &q.d.state
	switch q.taskOf(m).judge.(type) {
	case *skip:
		if said.by != 0 {
			c.Disc.Skip(min(st.Clip.From+m.To+1, st.Clip.To))
		}
	case *jump:
	default:
		q.award(c, m.Points.Or(c, q.Points.Move.Get(c)))
		q.regain(c)
	}
	if st.Hint == m.Hint.Get(c) {
		st.Hint = ""
	}
	if st.Open = false; said.outcome == nil || !said.outcome.Death.Given() {
		st.Move++
	}
	ticket := st.Ticket
	if d.follow(c, said.outcome); st.Ticket == ticket && !d.shell.Leaving() {
		d.follow(c, m.Then)
	}
	d.foresee(c)
}

func (q *qte) regain(c *engine.Context) {
	st := &q.d.state
	if st.Streak++; q.Bar != nil && q.Bar.Regain.Given() && st.Streak >= q.Bar.Regain.Int(c) {
		v := q.Bar.Var.To
		st.Streak = 0
		v.Set(c.Seat(), engine.Num(min(v.Get(c.Seat()).Number+1, v.Value.Get(c).Number)))
	}
}

func (q *qte) fail(c *engine.Context, m *move, v verdict) {
	d := q.d
	d.state.Streak, d.state.Hint, d.state.Open = 0, m.Hint.Get(c), false
	if bar := q.Bar; bar != nil {
		if bar.Var.To.Add(c.Seat(), -bar.Cost.Get(c)); bar.Var.To.Get(c.Seat()).Number > 0 {
			d.pass(c)
			return
		}
		bar.Var.To.Set(c.Seat(), bar.Var.To.Value.Get(c))
	}
	q.award(c, q.Points.Death.Get(c))
	d.shell.Die(c, m.cause(v), d.mirrored(c, &m.Death))
}

// pickUp gives the frame of the scene and the move that a retry goes on from.
func (q *qte) pickUp(c *engine.Context, mode shell.Retry) (frame, move int) {
	st, moves := &q.d.state, q.d.scene().Moves
	if mode == shell.FromScene || len(moves) == 0 {
		return 0, 0
	}
	move = min(st.Move, len(moves)-1)
	if mode == shell.Onward {
		return moves[move].To + 1, move + 1
	}
	return max(0, moves[move].From-engine.Int(q.LeadIn.Get(c)*c.Disc.Rate())), move
}

func (q *qte) resume(c *engine.Context, mode shell.Retry) {
	if q.d.scene() != nil {
		frame, move := q.pickUp(c, mode)
		q.d.startAt(c, frame, move)
	}
}

func (q *qte) ahead(c *engine.Context, mode shell.Retry) int {
	if q.d.scene() == nil {
		return 0
	}
	frame, _ := q.pickUp(c, mode)
	return min(q.d.state.Clip.From+frame, q.d.state.Clip.To) + 1
}
