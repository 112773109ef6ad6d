package coinop

import (
	"upright/appliance/bus"
	"upright/games/lua"
	"upright/input"
	"upright/runtime/stage"
)

const (
	// retryTicks is how long a title has to count a coin. One that is still
	// starting up ignores it, and is given another.
	retryTicks = stage.TickRate / 2
	// settleTicks lets a title redraw for its new credit before Start arrives.
	settleTicks = 6
	// patienceTicks is how long a Start press waits for its credit. Some
	// titles take no coin until their opening logo has played.
	patienceTicks = 20 * stage.TickRate
	// lingerTicks is how long a finished title waits for another game before the menu returns.
	lingerTicks = 10 * stage.TickRate
)

// counted is the rules for a title whose own variables can be read.
type counted struct {
	*Till
	family *family
	script Globals

	// unspent says that a credit was paid for and has not yet started a game.
	unspent bool
	// seen is how many credits the title held at the last tick.
	seen int
	// started says that Start has reached the title since it got that credit.
	started  bool
	nextCoin int
	// waiting is a Start press kept back until the title has its credit.
	waiting      input.Switch
	waitingUntil int
	// second is the other player's Start, pressed while the first was waiting, and when to judge it.
	second    input.Switch
	secondDue int
	// inGame says that a game is under way, and ended is when the last one finished.
	inGame bool
	ended  int
}

func (c *counted) held() int { return c.script.Global(c.family.Credits).Int() }

// ownFreePlay is honoured only while the cabinet is free too.
func (c *counted) ownFreePlay() bool {
	return c.cabinet.Bank().FreePlay && c.family.Free.hold(c.script)
}

// wantsCredit reports whether a credit would do anything for this player now.
func (c *counted) wantsCredit(player input.Player) bool {
	f := c.family
	return f.Attract.hold(c.script) || f.Continue.hold(c.script) || player == 2 && f.Join.hold(c.script)
}

func (c *counted) start(s input.Switch) bool {
	if s != c.waiting && c.unspent && (c.now < c.waitingUntil || len(c.scheduled) > 0) && c.waiting.Player != 0 {
		c.second, c.secondDue = s, c.now+retryTicks
		return false
	}
	if c.held() > 0 || c.ownFreePlay() {
		c.started = true
		return true
	}
	if !c.wantsCredit(s.Player) || !c.unspent && !c.cabinet.Buy(bus.Purchase{Player: s.Player, Continue: c.family.Continue.hold(c.script)}) {
		return true
	}
	c.unspent, c.waiting, c.waitingUntil = true, s, c.now+patienceTicks
	return false
}

func (c *counted) tick() error {
	if c.family.Price != "" && !c.ownFreePlay() && !c.ownerIsPlaying() {
		c.script.SetGlobal(c.family.Price, lua.Num(1))
	}
	if c.family.CanStart != "" {
		c.script.SetGlobal(c.family.CanStart, lua.Bool(c.cabinet.CanBuy(bus.Purchase{Player: 1})))
	}
	if c.now == c.secondDue && c.start(c.second) {
		c.tap(c.second, 0)
	}
	attract := c.family.Attract.hold(c.script)
	if !c.ownFreePlay() {
		c.deliver(attract)
	}
	return c.follow(attract)
}

// deliver keeps offering a paid credit until the title has spent it on a game.
func (c *counted) deliver(attract bool) {
	held := c.held()
	// A credit that goes with no game begun was wiped by the title's own start-up.
	if held < c.seen && (c.started || !attract) {
		c.unspent, c.started = false, false
	}
	c.seen = held
	waiting := c.now < c.waitingUntil
	switch {
	case held > 0 && waiting:
		c.tap(c.waiting, settleTicks)
		c.waitingUntil, c.started = 0, true
	case held == 0 && c.unspent && c.now >= c.nextCoin && (waiting || c.wantsCredit(1)):
		c.insertCoin()
		c.nextCoin, c.started = c.now+retryTicks, false
	}
	if held == 0 && !c.unspent && c.wantsCredit(1) && !c.ownerIsPlaying() && c.family.CanStart == "" {
		c.cabinet.Prompt(c.invitation())
	} else {
		c.cabinet.Prompt("")
	}
}

// follow watches games begin and end.
func (c *counted) follow(attract bool) error {
	switch {
	case !attract && !c.inGame && (c.started || !c.unspent && c.seen == 0 && !c.ownFreePlay()):
		c.inGame = true
		if c.ownFreePlay() {
			if !c.unspent {
				c.cabinet.Buy(bus.Purchase{Player: 1}) // costs nothing, and counts the play
			}
			c.unspent, c.started = false, false
		}
	case attract && c.inGame:
		c.inGame, c.ended = false, c.now
		if !c.unspent {
			c.cabinet.Settle()
		}
	case attract && !c.solo && !c.unspent && c.ended > 0 && c.now-c.ended > lingerTicks:
		return stage.ErrQuit
	}
	return nil
}
