package coinop

import (
	"cmp"
	"slices"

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
	// strangerTicks is how long a title may run without its attract mode being
	// seen. After that, it only looked like one of its family.
	strangerTicks = 60 * stage.TickRate
	// shortestGame tells a game from a look at a menu.
	shortestGame = 20 * stage.TickRate
)

// counted is the rules for a title whose own variables can be read.
type counted struct {
	*Till
	family *family
	script Globals

	// owed is how many credits were paid for and have not yet gone on a game.
	owed int
	// seen is how many credits the title held at the last tick.
	seen int
	// started says that Start has reached the title since it got those credits.
	started  bool
	nextCoin int
	// presses are Starts that wait their turn. The first is kept back until the title has its credits.
	presses   []press
	nextPress int
	// inGame says that a game is under way, and ended is when the last one finished.
	inGame bool
	ended  int
	// unpaid is for how many ticks a game has run on a credit that the title still holds.
	unpaid int
	// phase is that of the last tick, and recognised says that one has been other than Playing.
	phase      Phase
	recognised bool
}

// press is one Start. Until is 0 while nothing has been bought for it.
type press struct {
	input.Switch
	until int
}

func newCounted(t *Till, f *family, script Globals) *counted {
	c := &counted{Till: t, family: f, script: script}
	if !t.solo {
		c.owed = 1
	}
	return c
}

func (c *counted) held() int { return max(0, c.script.Global(c.family.Credits).Int()) }

// ownFreePlay is honoured only while the cabinet is free too.
func (c *counted) ownFreePlay() bool {
	return c.cabinet.Bank().FreePlay && c.family.Free.hold(c.script)
}

func (c *counted) start(s input.Switch) bool {
	if len(c.presses) == 0 && c.now >= c.nextPress && !c.pay(s.Player) {
		c.heard()
		return true
	}
	if !slices.ContainsFunc(c.presses, func(p press) bool { return p.Switch == s }) {
		c.presses = append(c.presses, press{Switch: s})
	}
	return false
}

// pay buys what a player's Start lacks, and reports whether it must wait for that to reach the title.
func (c *counted) pay(player input.Player) bool {
	needed := c.family.needed(c.script, player)
	if c.held() >= needed || c.ownFreePlay() {
		return false
	}
	for ; c.owed < needed; c.owed++ {
		// Of a two-player game, each player pays for their own half.
		purchase := bus.Purchase{Player: player + 1 - input.Player(needed-c.owed), Continue: c.family.phase(c.script) == Continue}
		if !c.cabinet.Buy(purchase) {
			return false
		}
	}
	return true
}

// heard follows a Start that the title has been given.
func (c *counted) heard() {
	c.breakChord()
	if c.held() == 0 && !c.ownFreePlay() {
		return
	}
	if c.started = true; c.family.phase(c.script) == Attract {
		c.change(c.family.Wake, lua.Bool(true))
	}
}

func (c *counted) breakChord() {
	for _, flag := range c.family.Chord {
		c.change(flag, lua.Bool(false))
	}
}

// change sets a variable, if the title has it.
func (c *counted) change(name string, value lua.Value) {
	if name != "" && c.script.Global(name).Type == value.Type {
		c.script.SetGlobal(name, value)
	}
}

func (c *counted) tick() error {
	if !c.ownFreePlay() && !c.ownerIsPlaying() {
		for _, price := range c.family.Prices {
			c.change(price, lua.Num(1))
		}
	}
	if c.family.CanStart != "" {
		c.script.SetGlobal(c.family.CanStart, lua.Bool(c.cabinet.CanBuy(bus.Purchase{Player: 1})))
	}
	phase := c.family.phase(c.script)
	if c.recognised = c.recognised || phase != Playing; !c.recognised && c.now > strangerTicks {
		c.sellByTime()
		return nil
	}
	if !c.ownFreePlay() {
		c.collect(phase)
		c.deliver(phase)
	}
	c.phase = phase
	c.passPress()
	return c.follow(phase)
}

func (c *counted) passPress() {
	if len(c.presses) == 0 || c.now < c.nextPress {
		return
	}
	first := &c.presses[0]
	if c.pay(first.Player) {
		if first.until = cmp.Or(first.until, c.now+patienceTicks); c.now < first.until {
			return
		}
	}
	c.tap(first.Switch, settleTicks)
	c.heard()
	c.presses, c.nextPress = c.presses[1:], c.now+retryTicks
}

// collect takes the credit from a title that forgets to, for a continue or a whole game.
func (c *counted) collect(phase Phase) {
	switch held := c.held(); {
	case !c.started || held == 0 || held < c.seen || c.ownerIsPlaying():
		c.unpaid = 0
	case c.phase == Continue && phase == Playing, phase != Playing && c.unpaid > shortestGame:
		c.script.SetGlobal(c.family.Credits, lua.Num(held-1))
	case phase == Playing && (c.phase == Attract || c.unpaid > 0):
		c.unpaid++
	case phase == Attract:
		c.unpaid = 0
	}
}

// deliver keeps offering paid credits until the title has spent them on a game.
func (c *counted) deliver(phase Phase) {
	held := c.held()
	// A credit that goes with no game begun was wiped by the title's own start-up.
	if held < c.seen && (c.started || phase == Playing) {
		c.owed, c.started = max(0, c.owed-(c.seen-held)), false
	}
	if held > c.owed && !c.cabinet.Bank().FreePlay {
		held = c.owed
		c.script.SetGlobal(c.family.Credits, lua.Num(held))
	}
	if held > c.seen {
		c.nextCoin = min(c.nextCoin, c.now+settleTicks)
	}
	c.seen = held
	invited := phase == Attract || phase == Continue
	if held < c.owed && c.now >= c.nextCoin && (invited || len(c.presses) > 0) {
		c.breakChord()
		c.insertCoin()
		c.nextCoin, c.started = c.now+retryTicks, false
	}
	if held == 0 && c.owed == 0 && invited && !c.ownerIsPlaying() && c.family.CanStart == "" {
		c.cabinet.Prompt(c.invitation())
	} else {
		c.cabinet.Prompt("")
	}
}

// follow watches games begin and end.
func (c *counted) follow(phase Phase) error {
	switch {
	case phase == Playing && !c.inGame && (c.started || c.owed == 0 && !c.ownFreePlay()):
		c.inGame = true
		if c.ownFreePlay() {
			if c.owed == 0 {
				c.cabinet.Buy(bus.Purchase{Player: 1}) // costs nothing, and counts the play
			}
			c.owed, c.started = 0, false
		}
	case phase != Attract:
	case c.inGame:
		c.inGame, c.ended = false, c.now
		if c.owed == 0 {
			c.cabinet.Settle()
		}
	case !c.solo && c.owed == 0 && c.ended > 0 && c.now-c.ended > lingerTicks:
		return stage.ErrQuit
	}
	return nil
}
