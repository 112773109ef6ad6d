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
