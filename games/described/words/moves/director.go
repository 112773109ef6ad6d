package moves

import (
	"upright/appliance/bus"
	"upright/games/described/engine"
	"upright/games/described/words/shell"
)

// prompt is what is being asked of the player.
type prompt struct {
	Move, Judge, Input, Labels, Caption string
	Fill, Left                          float64
	NextJudge, NextInput                string
}

// place is how far the scenes have got.
type place struct {
	// Scene and Then are the ids of the scene and of the outcome that follows it.
	Scene, Then int
	Clip        engine.Clip
	Ticket      int
	Mirrored    bool
	// Move is the one that is open or comes next.
	Move         int
	Open, Simple bool
	Memory       memory
	// Begun says that the level's scenes have been started.
	Begun  bool
	Streak int
	Hint   string
	// Pending is gathered during a tick, and Shown after it.
	Pending, Shown prompt
}

// director is the one set of scenes under way, and the prompt that every kind of move shares.
type director struct {
	state    place
	shell    *shell.Shell
	qte      *qte
	scenes   []*scene
	outcomes []*outcome
	attempt  attempt
	spare    memory
	// entry is the scene that the next level begins with, if goScene has said.
	entry *scene
}

func (d *director) Kept() engine.Part { return &d.state }
func (d *director) Clear()            { d.state = place{Hint: d.state.Hint} }

func (d *director) Finish(c *engine.Context) {
	if !c.Frozen {
		d.state.Shown, d.state.Pending = d.state.Pending, prompt{}
	}
}

func (d *director) Inspect(vars bus.Vars) {
	shown := &d.state.Shown
	bus.SetVar(vars, "scene", d.sceneName())
	bus.SetVar(vars, "judge", shown.Judge)
	bus.SetVar(vars, "promptInput", shown.Input)
	bus.SetVar(vars, "promptLabels", shown.Labels)
	bus.SetVar(vars, "promptFill", shown.Fill)
}

func (d *director) scene() *scene {
	if d.state.Scene == 0 {
		return nil
	}
	return d.scenes[d.state.Scene-1]
}

func (d *director) sceneName() string {
	if s := d.scene(); s != nil {
		return s.Name
	}
	return ""
}

// current gives the move that is open or comes next, or nil.
func (d *director) current() *move {
	if s := d.scene(); s != nil && d.state.Move < len(s.Moves) {
		return &s.Moves[d.state.Move]
	}
	return nil
}

func (d *director) pass(c *engine.Context) {
	d.state.Move, d.state.Open = d.state.Move+1, false
	d.foresee(c)
}

// cut begins a scene, in whichever level has it.
func (d *director) cut(c *engine.Context, s *scene) {
	if d.qte == nil || !c.Live {
		d.entry = s
		return
	}
	for i, levels := 0, d.shell.Levels(); scenesOf(d.shell.Level(c)) != s.list && i < len(levels); i++ {
		if scenesOf(&levels[i]) == s.list {
			d.entry, d.state.Scene = s, 0
			d.shell.GoLevel(i + 1)
			return
		}
	}
	c.Renew(engine.PerScene)
	d.state.Scene = s.id
	d.state.Clip, d.state.Mirrored = s.take(c)
	d.startAt(c, 0, 0)
}

// startAt plays the present scene from a frame of it, with a move to come.
func (d *director) startAt(c *engine.Context, frame, move int) {
	st := &d.state
	st.Begun, st.Move, st.Open = true, move, false
	st.Ticket = c.Disc.Play(st.Clip, engine.Hold)
	if frame > 0 {
		c.Disc.Skip(min(st.Clip.From+frame, st.Clip.To))
	}
	if move == 0 && frame == 0 {
		st.Then = 0
		c.Raise(SceneStart, engine.Cause{Player: c.Seat()}, engine.Str(d.sceneName()), engine.Num(c.Level()), engine.Bool(st.Mirrored))
	}
	d.qte.calm(c)
	d.foresee(c)
}

// follow does what an outcome says.
func (d *director) follow(c *engine.Context, o *outcome) {
	if o == nil {
		return
	}
	c.Run(o.Do)
	st := &d.state
	if o.Scene.Given() || o.Level.Given() || o.End {
		st.Then = o.id
	}
	switch {
	case o.Death.Given():
		d.shell.Die(c, "path", d.mirrored(c, &o.Death))
	case o.Frame != nil && st.Scene != 0:
		c.Disc.Skip(min(st.Clip.From+max(*o.Frame, c.Disc.Frame-st.Clip.From), st.Clip.To))
		for m := d.current(); m != nil && m.From < *o.Frame; m = d.current() {
			st.Move++
		}
	case o.Now && st.Scene != 0, st.Scene == 0 && st.Then != 0:
		d.endScene(c)
	}
}

func (d *director) mirrored(c *engine.Context, death *engine.ClipRef) *engine.ClipRef {
	if s := d.scene(); s == nil || !d.state.Mirrored || !death.Given() {
		return death
	}
	clip, offset := death.Get(c), d.scene().Mirror.Deaths
	clip.From, clip.To = clip.From+offset, clip.To+offset
	return new(engine.Only(clip))
}

// sequel gives what follows the scene: another, or a level, or neither at the level's end.
func (d *director) sequel(c *engine.Context) (next *scene, level int) {
	s := d.scene()
	var o *outcome
	if d.state.Then != 0 {
		o = d.outcomes[d.state.Then-1]
	} else {
		o = s.Next
	}
	switch {
	case o != nil && o.Scene.Given():
		return o.Scene.Get(c).To, 0
	case o != nil && (o.End || o.Level.Given()):
		return nil, o.Level.Number(c)
	}
	return s.list.after(c, s.place+1), 0
}

func (d *director) endScene(c *engine.Context) {
	if s := d.scene(); s != nil {
		c.Raise(SceneDone, engine.Cause{Player: c.Seat()}, engine.Str(s.Name), engine.Num(c.Level()))
		d.qte.award(c, d.qte.Points.Scene.Get(c))
		if s.Next != nil && d.state.Then == 0 {
			c.Run(s.Next.Do)
		}
	}
	next, level := d.sequel(c)
	switch d.state.Scene, d.state.Then, d.state.Open = 0, 0, false; {
	case next != nil:
		d.cut(c, next)
	case level != 0:
		d.shell.GoLevel(level)
	default:
		d.shell.EndLevel(true)
	}
}

// foresee tells the disc the likeliest jump: the death of a move to come, and once none is left, what follows the scene.
func (d *director) foresee(c *engine.Context) {
	s := d.scene()
	if s == nil || c.Disc.Ticket != d.state.Ticket {
		return
	}
	later := 0
	c.Rehearse(func() {
		for i := d.state.Move; i < len(s.Moves) && later == 0 && !d.shell.IsMovie(); i++ {
			m := &s.Moves[i]
			if _, skips := m.judge.(*skip); skips {
				later = d.state.Clip.From + min(m.To+1, d.state.Clip.To-d.state.Clip.From) + 1
			} else if fails := m.Wrong == "fail" || m.Missed == "fail"; fails && m.When.Holds(c) {
				later = d.shell.ForeseeDeath(c, m.cause(wrong), d.mirrored(c, &m.Death))
			}
		}
		if later != 0 {
			return
		}
		if next, _ := d.sequel(c); next != nil {
			later = next.opening(c)
		} else {
			later = d.shell.AfterLevel(c)
		}
	})
	c.Disc.Later = later
}

func (m *move) cause(v verdict) string {
	switch {
	case m.Name != "":
		return m.Name
	case v == wrong:
		return "wrong"
	}
	return "timeout"
}
