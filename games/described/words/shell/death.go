package shell

import (
	"upright/games/described/engine"
)

type deathList struct {
	All []deathEntry `whole:""`
}

type deathEntry struct {
	Clip  engine.ClipRef `help:"The death." need:""`
	When  causeTests     `help:"What must hold. It can read event.cause."`
	After *aftermath     `help:"A clip that follows, which players can skip."`
}

type aftermath struct {
	Clip engine.ClipRef `help:"The clip." need:""`
	When causeTests     `help:"What must hold."`
}

// causeTests are conditions on a death event.
type causeTests struct{ engine.Conditions }

func (t *causeTests) Bind(c *engine.Compiler, n *engine.Node) {
	c.Within(engine.Scope{Event: engine.Death}, func() { t.Conditions.Bind(c, n) })
}

// pick gives the first entry that holds, and its aftermath if that does too.
func (ds *deathList) pick(c *engine.Context, cause string) (clip, after *engine.ClipRef) {
	outer := c.Event
	defer func() { c.Event = outer }()
	c.Event = engine.Event{Kind: engine.Death, Fields: [6]engine.Value{engine.Str(cause)}}
	for i := range ds.All {
		if entry := &ds.All[i]; entry.When.Holds(c) {
			if entry.After != nil && entry.After.When.Holds(c) {
				after = &entry.After.Clip
			}
			return &entry.Clip, after
		}
	}
	return nil, nil
}

func (s *Shell) deathClip(c *engine.Context, cause string, own *engine.ClipRef) (clip, after *engine.ClipRef) {
	if clip, after = s.deaths.pick(c, cause); own != nil && own.Given() {
		clip = own
	}
	return clip, after
}

// ForeseeDeath gives the disc's Later for a death that came now.
func (s *Shell) ForeseeDeath(c *engine.Context, cause string, own *engine.ClipRef) (later int) {
	c.Rehearse(func() {
		clip, _ := s.deathClip(c, cause, own)
		if clip == nil {
			clip = &s.Death.Clip
		}
		later = c.Foresee(clip)
	})
	return later
}

// Die takes a life and shows the death. Clip, if given, is used before any of the deaths table.
func (s *Shell) Die(c *engine.Context, cause string, clip *engine.ClipRef) {
	if s.state == play && s.request == nil && !s.movie {
		c.Raise(engine.Death, engine.Cause{Player: c.Seat()}, engine.Str(cause))
		s.loseLife(c, c.Player, cause, true)
		s.showDeath(c, cause, clip)
	}
}

func (s *Shell) showDeath(c *engine.Context, cause string, own *engine.ClipRef) {
	if s.request != nil {
		return
	}
	clip, after := s.deathClip(c, cause, own)
	s.ask(func(c *engine.Context) {
		s.progress.Levels[c.Level()-1].Deaths++
		s.aftermath = after
		s.enter(c, showing{state: death, screen: &s.Death, then: s.afterDeath}, clip)
		s.foreseeAfterDeath(c)
	})
}

func (s *Shell) foreseeAfterDeath(c *engine.Context) {
	switch {
	case s.aftermath != nil:
		c.Disc.Later = c.Foresee(s.aftermath)
	case !s.countLives(c):
		c.Disc.Later = c.Foresee(&s.Continue.Clip)
	case s.Ready.Clip.Given():
		c.Disc.Later = c.Foresee(&s.Ready.Clip)
	}
}

func (s *Shell) afterDeath(c *engine.Context) {
	if after := s.aftermath; after != nil {
		s.aftermath = nil
		s.enter(c, showing{state: death, screen: &s.Death, skippable: true, then: s.afterDeath}, after)
		s.foreseeAfterDeath(c)
		return
	}
	if s.countLives(c) {
		s.carryOn(c)
		return
	}
	for p := range seats(c) {
		c.SeatOf(p).Playing = false
	}
	if !s.mayContinue(c) {
		s.carryOn(c)
		return
	}
	s.credits = c.Stage.Bank().Credits
	s.enter(c, showing{state: continuing, screen: &s.Continue, then: s.carryOn}, nil)
	c.Disc.Later = c.Foresee(&s.GameOver.Clip)
}

// carryOn gives play to whoever should have it, if anyone is left.
func (s *Shell) carryOn(c *engine.Context) {
	switch next := s.nextTurn(c); {
	case next == 0:
		s.finish(c, false)
	case !s.Turns || next == c.Turn:
		if !s.alive(c.Turn) {
			c.Turn = next
		}
		s.retry(c)
	case s.passTurn(c, next):
		s.retry(c)
	default:
		s.advance(c)
	}
}

func (s *Shell) retry(c *engine.Context) {
	level, mode := s.Level(c), s.Retry.Get(c).Retry
	record := &s.progress.Levels[level.number-1]
	switch {
	case level.Failure == "next" || level.Failure == "later" || level.Failure == "once" && record.Deaths > 1:
		record.GivenUp = level.Failure != "later"
		s.advance(c)
		return
	case mode == FromLevel || mode == FromCheckpoint && s.checkpoint == nil || s.held == nil:
		s.beginLevel(c, level.number, false)
		return
	case mode == FromCheckpoint:
		progress, picture := s.progress, c.Disc.Cue
		c.Restore(s.checkpoint)
		s.progress, s.held = progress, suspend(c)
		c.Disc.Restore(picture)
	}
	s.enter(c, showing{state: ready, screen: &s.Ready, skippable: true, then: func(c *engine.Context) {
		s.progress.TicksLeft = level.Seconds.Ticks(c)
		if s.enterPlay(c); s.OnResume != nil && mode != FromCheckpoint {
			s.OnResume(c, mode)
		}
	}}, nil)
	if c.Disc.Later = s.held.Cue.Frame + 1; s.Ahead != nil && mode != FromCheckpoint {
		c.Disc.Later = s.Ahead(c, mode)
	}
}
