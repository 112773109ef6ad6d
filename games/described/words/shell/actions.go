package shell

import (
	"upright/games/described/engine"
	"upright/games/described/words/core"
	"upright/input"
	"upright/runtime/stage"
)

// steering is what an action that needs the shell embeds.
type steering struct{ shell *Shell }

func (st *steering) Setup(c *engine.Compiler) { st.shell = Of(c) }

type loseLife struct {
	Cause  engine.Text   `help:"What lifeLost tells its rules." default:"hit"`
	Player engine.Number `help:"Whose. The default is the player in question, or if there is none, everyone in play."`
	steering
}

func (l *loseLife) Do(c *engine.Context) {
	if s := l.shell; s.state == play {
		s.loseLife(c, input.Player(min(max(0, engine.Int(l.Player.Or(c, float64(c.Player)))), input.Players)), l.Cause.Get(c), false)
	}
}

type giveLife struct {
	Count engine.Number `help:"How many." default:"1"`
	core.Whose
	steering
}

func (g *giveLife) Setup(c *engine.Compiler) {
	g.steering.Setup(c)
	c.Later(func() {
		if g.shell.Lives.Var.To == nil {
			c.Problem(c.Here(""), "there is no var to keep the lives in", "declare lives under vars")
		}
	})
}

func (g *giveLife) Do(c *engine.Context) {
	if s := g.shell; s.underWay() {
		s.Lives.Var.To.Add(g.Seat(c), max(0, g.Count.Get(c)))
		c.Mixer.Effect(s.Lives.Sound.Sound)
	}
}

type die struct {
	Cause engine.Text    `help:"What the deaths table and the events are told." default:"died"`
	Clip  engine.ClipRef `help:"The death to show, whatever that table says."`
	steering
}

func (d *die) Do(c *engine.Context) { d.shell.Die(c, d.Cause.Get(c), &d.Clip) }

type checkpoint struct{ steering }

func (k *checkpoint) Do(c *engine.Context) {
	if w := c.World; w.Live {
		w.AfterRules(func() { k.shell.checkpoint = w.Capture() })
	}
}

// alone is for an action that also works with no shell.
type alone struct{ shell *Shell }

func (a *alone) Setup(c *engine.Compiler) { a.shell = &engine.Shared[holder](c).shell }

type endGame struct {
	Won engine.Flag `help:"It is a win, which shows the ending."`
	alone
}

func (e *endGame) Do(c *engine.Context) {
	won := e.Won.Get(c)
	if s := e.shell; c.Hosted() {
		s.ask(func(c *engine.Context) { s.finish(c, won) })
		return
	}
	announceEnd(c, won)
	c.Raise(GameOver, engine.Cause{}, engine.Bool(won))
	w := c.World
	w.AfterRules(func() { w.Fail(stage.ErrQuit) })
}

type restart struct {
	What string `help:"With no shell, it is always the game." default:"level" choices:"level game"`
	alone
}

func (r *restart) Do(c *engine.Context) {
	s := r.shell
	switch {
	case !c.Hosted():
		c.AfterRules(c.Begin)
	case r.What == "game":
		s.ask(func(c *engine.Context) {
			s.restartGame(c)
			s.startPlay(c)
		})
	default:
		s.ask(func(c *engine.Context) { s.beginLevel(c, max(1, c.Level()), false) })
	}
}

type nextLevel struct{ steering }

func (n *nextLevel) Do(*engine.Context) {
	if s := n.shell; s.state == play {
		s.ask(func(c *engine.Context) {
			s.beat(c.Level())
			c.Raise(LevelDone, engine.Cause{}, engine.Num(c.Level()), engine.Bool(true))
			c.Dispatch()
			s.advance(c)
		})
	}
}

type goLevel struct {
	Level LevelRef `help:"The level." need:""`
	steering
}

func (g *goLevel) Do(c *engine.Context) { g.shell.GoLevel(g.Level.Number(c)) }

type setNextLevel struct{ goLevel }

func (n *setNextLevel) Do(c *engine.Context) { n.shell.progress.Next = n.Level.Number(c) }

type endLevel struct {
	Beaten engine.Flag `help:"False leaves it to be played again." default:"true"`
	steering
}

func (e *endLevel) Do(c *engine.Context) { e.shell.EndLevel(e.Beaten.Get(c)) }

type showScreen struct {
	Screen engine.Ref[screenName] `help:"One of the shell's screens, or play." need:""`
	steering
}

func (sh *showScreen) Setup(c *engine.Compiler) {
	sh.steering.Setup(c)
	c.Later(func() {
		if name := sh.Screen.To; name != nil && name.own == nil && name.name != "" && name.name != stateNames[play] {
			c.Problem(c.Here("screen"), "only the shell itself shows "+name.name, "declare a screen of your own under the shell's screens")
		}
	})
}

func (sh *showScreen) Do(*engine.Context) {
	switch s, name := sh.shell, sh.Screen.To; {
	case s.request != nil || s.state <= attract || s.state >= naming:
	case name.own != nil:
		s.request = func(c *engine.Context) { s.cover(c, name) }
	case s.state == ownState:
		s.request = s.uncover
	}
}

func (sh *showScreen) Done(*engine.Context) bool {
	return sh.Screen.To.own == nil || sh.shell.request == nil && sh.shell.state != ownState
}

type submitScore struct {
	Board engine.Ref[boardName] `help:"The board. The default is the first."`
	Name  engine.Text           `help:"The name on the line." default:"P{player}"`
	steering
}

func (sub *submitScore) Setup(c *engine.Compiler) {
	sub.steering.Setup(c)
	c.Later(func() {
		if boards := sub.shell.Boards; sub.Board.To == nil && len(boards) > 0 {
			sub.Board.To = &boardName{&boards[0]}
		} else if sub.Board.To == nil {
			c.Problem(c.Here(""), "the game has no boards", "declare a var called score, or add boards to the shell")
		}
	})
}

func (sub *submitScore) Do(c *engine.Context) {
	if s := sub.shell; s.state > attract {
		s.record(c, sub.Board.To.board, c.Seat(), sub.Name.Get(c))
	}
}
