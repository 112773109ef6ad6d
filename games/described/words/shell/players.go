package shell

import (
	"upright/appliance/bus"
	"upright/bezel/output"
	"upright/games/described/engine"
	"upright/input"
)

// player is what the shell knows of one seat, beside the game's vars.
type player struct {
	// joined says that the player has been in this game, and out that the player has no life or no level left.
	joined, out bool
	lamp, life  int
	career
}

// career is the part of a player that a save keeps.
type career struct {
	earned
	// World is the player's own game, while it is another's turn.
	World, Checkpoint *engine.Snapshot
}

// earned is the ticks of grace that are left, and how many extra lives the score has given.
type earned struct{ Safe, Extras int }

func (s *Shell) player(p input.Player) *player { return &s.players[p-1] }

func (s *Shell) canBuy(c *engine.Context, p input.Player, again bool) bool {
	return s.paid && !again || c.Stage.CanBuy(bus.Purchase{Player: p, Continue: again})
}

func (s *Shell) buy(c *engine.Context, p input.Player, again bool) bool {
	if c.Demo {
		return true
	}
	if s.paid && !again {
		s.paid = false
		return true
	}
	return s.canBuy(c, p, again) && c.Stage.Buy(bus.Purchase{Player: p, Continue: again})
}

func (s *Shell) beginGame(c *engine.Context, first input.Player) {
	// Others may have pressed Start in this same tick, and a new screen forgets its input.
	var others []input.Player
	for _, e := range c.Edges {
		if e.Down && e.Control == input.Start && e.Player != first && int(e.Player) <= c.Players {
			others = append(others, e.Player)
		}
	}
	s.idling, s.slot, c.Turn = c.Demo, 0, first
	s.resetGame(c)
	s.admit(c, first)
	for _, p := range others {
		if s.buy(c, p, false) {
			s.admit(c, p)
		}
	}
	s.askSetting(c, 0)
}

func (s *Shell) resetGame(c *engine.Context) {
	c.Live, s.held, s.under, s.checkpoint = false, nil, nil, nil
	c.NewGame()
	s.progress = s.freshProgress()
	for i := range s.players {
		s.players[i] = player{lamp: s.players[i].lamp, life: s.players[i].life}
	}
}

// restartGame keeps the players who have joined.
func (s *Shell) restartGame(c *engine.Context) {
	before := s.players
	s.resetGame(c)
	for p := range seats(c) {
		if c.SeatOf(p).Playing = false; before[p-1].joined {
			s.admit(c, p)
		}
	}
}

// admit gives a player a credit's worth of lives.
func (s *Shell) admit(c *engine.Context, p input.Player) {
	me, own := s.player(p), c.For(nil, p)
	me.joined, me.out, me.Safe = true, false, s.Lives.Grace.Ticks(own)
	c.SeatOf(p).Playing = !s.Turns || p == c.Turn
	if v := s.Lives.Var.To; v != nil {
		count := max(1, s.Lives.PerCredit.Or(own, v.Value.Get(own).Number))
		if !v.PerPlayer && c.Live {
			count += v.Get(p).Number
		}
		v.Set(p, engine.Num(count))
	}
}

func (s *Shell) mayContinue(c *engine.Context) bool { return s.Continue.Seconds.Or(c, 1) > 0 }

// mayEnter reports whether Start would bring a player in, credit allowing, and whether as a continue.
func (s *Shell) mayEnter(c *engine.Context, p input.Player) (may, again bool) {
	switch me := s.player(p); {
	case s.state <= attract:
		return true, false
	case !s.underWay() || s.movie:
		return false, false
	case !me.joined:
		return s.Join || s.state <= ready && s.progress.Played == 0, false
	default:
		return me.out && s.mayContinue(c) && (!s.Turns || s.state == continuing && p == c.Turn), true
	}
}

// hearJoin reports whether anyone came in.
func (s *Shell) hearJoin(c *engine.Context) (came bool) {
	for _, e := range c.Edges {
		if !e.Down || e.Control != input.Start || int(e.Player) > c.Players {
			continue
		}
		if may, again := s.mayEnter(c, e.Player); may && s.buy(c, e.Player, again) {
			s.admit(c, e.Player)
			came = true
			if again {
				c.Raise(Continued, engine.Cause{Player: e.Player})
			} else {
				c.Raise(Joined, engine.Cause{Player: e.Player})
			}
		}
	}
	return came
}

func (s *Shell) hearContinue(c *engine.Context) {
	if credits := c.Stage.Bank().Credits; credits > s.credits {
		s.ticks = 0 // a coin buys time to press Start
	}
	s.credits = c.Stage.Bank().Credits
	if s.hearJoin(c) {
		s.request = s.carryOn
	}
}

func (s *Shell) alive(p input.Player) bool { return s.player(p).joined && !s.player(p).out }

// loseLife gives the player in question one life fewer, or with none in question everyone in play.
func (s *Shell) loseLife(c *engine.Context, who input.Player, cause string, always bool) {
	v, taken := s.Lives.Var.To, false
	for p := range seats(c) {
		me := s.player(p)
		if who != 0 && who != p || !c.SeatOf(p).Playing || me.out || s.movie || me.Safe > 0 && !always {
			continue
		}
		me.Safe, s.levelDeaths = s.Lives.Grace.Ticks(c), s.levelDeaths+1
		switch {
		case s.Lives.Endless != nil && s.Lives.Endless.Holds(c):
		case v == nil:
			me.out = true
		case v.PerPlayer || !taken:
			v.Set(p, engine.Num(max(0, v.Get(p).Number-1)))
		}
		taken = true
		c.Output(output.Damage, p, 0)
		c.Raise(LifeLost, engine.Cause{Player: p}, engine.Str(cause))
	}
}

// countLives goes by the var, which any rule may have changed. It reports whether anyone in play has a life.
func (s *Shell) countLives(c *engine.Context) (anyone bool) {
	for p := range seats(c) {
		me, seat := s.player(p), c.SeatOf(p)
		if !seat.Playing {
			continue
		}
		if v := s.Lives.Var.To; v != nil {
			s.earnLives(c, p)
			me.out = v.Get(p).Number <= 0
		}
		anyone = anyone || !me.out
	}
	for p := range seats(c) {
		if seat := c.SeatOf(p); anyone && seat.Playing {
			if seat.Playing = !s.player(p).out; seat.Playing && !c.SeatOf(c.Turn).Playing {
				c.Turn = p
			}
		}
	}
	return anyone
}

func (s *Shell) earnLives(c *engine.Context, p input.Player) {
	l, me := &s.Lives, s.player(p)
	if !l.ExtraAt.Given() && !l.ExtraEvery.Given() || !s.Score.To.PerPlayer && p != c.Turn {
		return
	}
	if !s.Score.To.PerPlayer {
		me = s.player(1) // one score earns each life once, whoever's turn it is
	}
	own := c.For(nil, p)
	every := l.ExtraEvery.Get(own)
	if goal := l.ExtraAt.Or(own, every) + engine.Mul(every, float64(me.Extras)); s.Score.To.Get(p).Number >= goal && goal > 0 && (every > 0 || me.Extras == 0) {
		me.Extras++
		l.Var.To.Add(p, 1)
		c.Mixer.Effect(l.Sound.Sound)
	}
}

func (s *Shell) watchPlay(c *engine.Context) {
	for i := range s.players {
		s.players[i].Safe = max(0, s.players[i].Safe-1)
	}
	level := s.Level(c)
	if !s.countLives(c) {
		s.showDeath(c, "lives", nil)
	}
	if level.Until != nil && level.Until.Holds(c) {
		s.EndLevel(true)
	}
	if s.progress.TicksLeft > 0 && !s.movie {
		if s.progress.TicksLeft--; s.progress.TicksLeft == 0 {
			s.Die(c, "time", nil)
			c.Dispatch()
		}
	}
}

// light keeps each seat's start lamp and life display up to date.
func (s *Shell) light(c *engine.Context) {
	for p := range seats(c) {
		me, lamp, life := s.player(p), output.Off, 0
		if may, again := s.mayEnter(c, p); may && s.canBuy(c, p, again) {
			lamp = output.Blink
		} else if s.underWay() && s.alive(p) {
			lamp, life = output.On, min(max(1, engine.Int(s.Lives.Var.To.Get(p).Number)), output.MaxCount)
		}
		if lamp != me.lamp && !c.Demo {
			me.lamp = lamp
			c.Output(output.StartLamp, p, lamp)
		}
		if life != me.life && !c.Demo {
			me.life = life
			c.Output(output.Life, p, life)
		}
	}
}

// Close puts out the lamps.
func (s *Shell) Close() {
	if w := s.world; w != nil && w.Stage.Cabinet != nil {
		w.Demo = false
		for p := range seats(w.For(nil, 0)) {
			w.Output(output.StartLamp, p, output.Off)
		}
	}
}

// nextTurn gives the next player round the table who is still in, which may be this one, or 0.
func (s *Shell) nextTurn(c *engine.Context) input.Player {
	for step := 1; step <= c.Players; step++ {
		if p := input.Player((int(c.Turn)-1+step)%c.Players + 1); s.alive(p) {
			return p
		}
	}
	return 0
}

// passTurn sets one player's game aside and brings in another's. It reports whether that one had begun.
func (s *Shell) passTurn(c *engine.Context, to input.Player) bool {
	if s.held != nil {
		s.held.resume(c)
	}
	me := s.player(c.Turn)
	me.World, me.Checkpoint, s.held, s.checkpoint = c.Capture(), s.checkpoint, nil, s.player(to).Checkpoint
	c.SeatOf(c.Turn).Playing, c.SeatOf(to).Playing, c.Turn = false, true, to
	theirs := s.player(to).World
	if theirs == nil {
		s.progress = s.freshProgress()
		return false
	}
	c.Restore(theirs)
	s.held = suspend(c)
	return true
}
