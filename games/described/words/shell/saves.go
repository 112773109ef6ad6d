package shell

import (
	"slices"

	"upright/games/described/engine"
	"upright/input"
)

// savedProgress names levels, so that it outlasts a change to their order.
type savedProgress struct {
	Level           string
	Beaten, GivenUp []string
	Earned          [input.Players]earned
}

// Progress implements engine.Progress.
func (s *Shell) Progress(allVars bool) engine.Part {
	s.saved = savedProgress{}
	for i, record := range s.progress.Levels {
		switch l := &s.levels.All[i]; {
		case record.Beaten:
			s.saved.Beaten = append(s.saved.Beaten, l.Name)
		case record.GivenUp:
			s.saved.GivenUp = append(s.saved.GivenUp, l.Name)
		case l.number == s.progress.Level:
			s.saved.Level = l.Name
		}
	}
	for i := range s.players {
		// A score that starts again earns its lives again.
		if s.saved.Earned[i] = s.players[i].earned; !allVars && (s.Score.To == nil || !s.Score.To.Saved) {
			s.saved.Earned[i].Extras = 0
		}
	}
	return &s.saved
}

// Resume implements engine.Progress.
func (s *Shell) Resume(c *engine.Context) {
	c.Live, s.held, s.checkpoint, s.request, s.progress = false, nil, nil, nil, s.freshProgress()
	for i := range s.levels.All {
		l := &s.levels.All[i]
		s.progress.Levels[i] = standing{Beaten: slices.Contains(s.saved.Beaten, l.Name), GivenUp: slices.Contains(s.saved.GivenUp, l.Name)}
		if l.Name == s.saved.Level {
			s.progress.Next = l.number
		}
	}
	for p := range seats(c) {
		s.player(p).career = career{earned: s.saved.Earned[p-1]}
		v := s.Lives.Var.To
		s.settleSeat(c, p, v != nil && v.Saved && v.Get(p).Number > 0)
	}
	s.advance(c)
}

// settleSeat keeps a load from changing who is in the game, which only a credit does. A player who
// has no lives in the save gets a credit's worth, and one who is out stays out.
func (s *Shell) settleSeat(c *engine.Context, p input.Player, hasLives bool) {
	if v := s.Lives.Var.To; s.player(p).out && v != nil && v.PerPlayer {
		v.Set(p, engine.Num(0))
	} else if s.alive(p) && !hasLives {
		s.admit(c, p)
	}
}

// savedPlay is what an exact save needs beside a snapshot: all that a retry or another's turn leaves alone.
type savedPlay struct {
	Careers     [input.Players]career
	Alive       [input.Players]bool
	Turn        input.Player
	Checkpoint  *engine.Snapshot
	LevelDeaths int
	Movie       bool
	// Answers has the value of each setting that players are asked for.
	Answers []int
}

// Play implements engine.Progress.
func (s *Shell) Play() engine.Part {
	s.play = savedPlay{Turn: s.world.Turn, Checkpoint: s.checkpoint, LevelDeaths: s.levelDeaths, Movie: s.movie}
	for i := range s.players {
		s.play.Careers[i], s.play.Alive[i] = s.players[i].career, s.alive(input.Player(i+1))
	}
	for _, setting := range s.Ask {
		s.play.Answers = append(s.play.Answers, setting.To.Index)
	}
	return &s.play
}

// Rejoin implements engine.Progress.
func (s *Shell) Rejoin(c *engine.Context) {
	saved := &s.play
	s.checkpoint, s.levelDeaths, s.movie, s.request = saved.Checkpoint, saved.LevelDeaths, saved.Movie, nil
	for i, setting := range s.Ask {
		setting.To.Index = saved.Answers[i]
	}
	if s.alive(saved.Turn) {
		c.Turn = saved.Turn
	}
	for p := range seats(c) {
		s.player(p).career = saved.Careers[p-1]
		c.SeatOf(p).Playing = s.alive(p) && (!s.Turns || p == c.Turn)
		s.settleSeat(c, p, saved.Alive[p-1])
	}
}
