package shell

import (
	"fmt"
	"slices"

	"upright/appliance/bus"
	"upright/games/described/engine"
)

// startPlay follows the questions that come before a game.
func (s *Shell) startPlay(c *engine.Context) {
	s.movie = s.Movie != nil && s.Movie.Holds(c)
	if s.secretFound {
		s.progress.Next, s.secretFound = s.Secret.Level.Number(c), false
	}
	if s.slot != 0 && c.HasSlot(s.slot) {
		c.Fail(c.Load(s.slot))
	} else {
		s.advance(c)
	}
	c.Raise(GameStart, engine.Cause{Player: c.Turn})
}

// advance goes to whatever comes next: a level, the map or the ending.
func (s *Shell) advance(c *engine.Context) {
	number := s.askedFor(c)
	if s.progress.Next = 0; number == 0 && s.chart.Nodes != nil && len(s.open(c)) > 0 {
		s.showMap(c)
		return
	}
	if number == 0 {
		number = s.following(c)
	}
	if number == 0 {
		s.finish(c, true)
	} else {
		s.beginLevel(c, number, true)
	}
}

// beginLevel clears the last level away behind the ready screen. Afresh is false for a retry.
func (s *Shell) beginLevel(c *engine.Context, number int, afresh bool) {
	c.Live, s.held, s.under, s.checkpoint = false, nil, nil, nil
	c.ClearRooms()
	c.SetLevel(number)
	level := s.Level(c)
	var intro *engine.ClipRef
	if s.progress.Level = number; afresh {
		c.Renew(engine.PerLevel)
		intro, s.levelDeaths, s.progress.Played = &level.Clip, 0, s.progress.Played+1
		if slices.Contains(s.sequence(c), number) {
			s.progress.Place = number
		}
		s.autosave(c)
	}
	for i, v := range level.vars {
		for p := range seats(c) {
			if v.PerPlayer || p == 1 {
				v.Set(p, level.Vars[i].Value.Get(c))
			}
		}
	}
	s.enter(c, showing{state: ready, screen: &s.Ready, skippable: true, then: s.playLevel}, intro)
	c.Disc.Later = level.opening(c)
}

func (l *Level) room(c *engine.Context) *engine.Room {
	if l.Room.To != nil {
		return l.Room.To
	}
	return c.FirstRoom()
}

func (l *Level) opening(c *engine.Context) int {
	for _, part := range slices.Concat(l.Parts, l.room(c).Parts) {
		if opener, ok := part.Value.(engine.Opener); ok {
			return opener.Opening(c)
		}
	}
	return 0
}

func (s *Shell) autosave(c *engine.Context) {
	if s.slot != 0 && !c.Demo && !s.movie {
		if err := c.Save(s.slot, false); err != nil {
			c.Print(fmt.Sprint("The game could not be saved: ", err))
		}
	}
}

func (s *Shell) playLevel(c *engine.Context) {
	level := s.Level(c)
	s.progress.TicksLeft = level.Seconds.Ticks(c)
	s.enterPlay(c)
	c.Mixer.SetMusic(level.Music, 1, 0, true)
	c.GoTo(level.room(c))
	c.Dispatch()
	c.Raise(LevelStart, engine.Cause{}, engine.Num(level.number))
}

// EndLevel shows the level's end once this tick's rules are done.
func (s *Shell) EndLevel(beaten bool) {
	if s.state == play || s.state == ownState && s.under.live {
		s.ask(func(c *engine.Context) { s.showLevelEnd(c, beaten) })
	}
}

func (s *Shell) showLevelEnd(c *engine.Context, beaten bool) {
	if s.under = nil; beaten {
		s.beat(c.Level())
	}
	s.enter(c, showing{state: levelEnd, screen: &s.LevelEnd, then: s.advance}, nil)
	c.Raise(LevelDone, engine.Cause{}, engine.Num(c.Level()), engine.Bool(beaten))
	c.Rehearse(func() {
		if next := s.following(c); next != 0 {
			c.Disc.Later = c.Foresee(&s.levels.All[next-1].Clip)
		} else {
			c.Disc.Later = c.Foresee(&s.Ending.Clip)
		}
	})
}

// AfterLevel foresees the frame that the level's end will show.
func (s *Shell) AfterLevel(c *engine.Context) int { return c.Foresee(&s.LevelEnd.Clip) }

// GoLevel leaves for a level once this tick's rules are done.
func (s *Shell) GoLevel(number int) {
	s.ask(func(c *engine.Context) { s.beginLevel(c, number, true) })
}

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

// finish ends the game, unless another player has turns still to take.
func (s *Shell) finish(c *engine.Context, won bool) {
	s.player(c.Turn).out = true
	if won && s.Turns && s.nextTurn(c) != 0 {
		s.enter(c, showing{state: levelEnd, screen: &s.Ending, then: s.carryOn}, nil)
		return
	}
	c.Live, s.held, s.under = false, nil, nil
	c.ClearRooms()
	c.Mixer.Stop(engine.Effects, nil, 0)
	next := showing{state: gameOver, screen: &s.GameOver, then: s.beginNames}
	if won {
		next.state, next.screen = ending, &s.Ending
	}
	s.enter(c, next, nil)
	c.Disc.Later = c.Foresee(&s.NameEntry.Clip)
	if !c.Demo {
		c.Stage.Settle()
		announceEnd(c, won)
	}
	c.Raise(GameOver, engine.Cause{}, engine.Bool(won))
	if s.tied(c) {
		c.Raise(Tie, engine.Cause{})
	}
}

func announceEnd(c *engine.Context, won bool) {
	if won {
		c.Stage.Announce(bus.Event{Topic: bus.WonTopic})
	}
}

func (s *Shell) tied(c *engine.Context) bool {
	var scores []float64
	for p := range seats(c) {
		if v := s.Score.To; v != nil && v.PerPlayer && s.player(p).joined {
			scores = append(scores, v.Get(p).Number)
		}
	}
	slices.Sort(scores)
	return len(scores) > 1 && scores[len(scores)-1] == scores[len(scores)-2]
}
