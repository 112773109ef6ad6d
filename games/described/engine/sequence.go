package engine

import (
	"slices"

	"upright/games/described/source"
	"upright/input"
)

// Action is a word that a rule can do.
type Action interface{ Do(*Context) }

// Lasting is an action that suspends its rule. Done is asked straight after
// Do, and then once a tick. What it must remember goes in the context's Scratch.
type Lasting interface {
	Action
	Done(*Context) bool
}

// Block is a parameter that takes a list of actions.
type Block struct{ *block }

type block struct {
	id    int
	steps []step
}

type step struct {
	Action
	lasting Lasting
}

// Bind implements Binder.
func (b *Block) Bind(c *Compiler, n *Node) {
	b.block = &block{id: len(c.World.blocks)}
	c.World.blocks = append(c.World.blocks, b.block)
	// A block within an action may never run, so it is not sure to raise anything.
	sure, outer := c.cause, c.inBlock
	if c.inBlock = true; outer {
		c.cause = nil
	}
	c.Uses(KindAction, n, func(name, value *Node) {
		if action, ok := c.build(KindAction, name, value).(Action); ok {
			lasting, waits := action.(Lasting)
			if b.steps = append(b.steps, step{action, lasting}); waits {
				c.cause = nil
			}
		}
	})
	c.cause, c.inBlock = sure, outer
}

// Shape implements Binder.
func (*Block) Shape() Shape { return Shape{Type: TypeWords, Of: string(KindAction)} }

// Context is where a word runs: the world, and who and what it concerns.
type Context struct {
	*World
	Cause
	Event Event
	// Scratch belongs to the action that is waiting. It is zero when that begins.
	Scratch [8]float64

	rule    *Rule
	stack   []frame
	waiting Lasting
	// inPlay says that the sequence began in play, and so only runs then.
	inPlay, asleep, awaitsRoom bool
	key                        identity
}

type frame struct {
	block *block
	next  int
}

// identity is what makes two runs of a rule the same one.
type identity struct {
	rule   *Rule
	self   *Entity
	player input.Player
}

func (c *Context) identity() identity { return identity{c.rule, c.Self, c.Player} }

// Seat is the player in question: the event's, or self's, or the one whose turn it is.
func (c *Context) Seat() input.Player {
	if c.Player != 0 {
		return c.Player
	}
	return c.Turn
}

// For gives a context for working out values. It lasts until the next call.
func (w *World) For(self *Entity, player input.Player) *Context {
	if player == 0 && self != nil {
		player = self.Player
	}
	w.spare.Cause = Cause{Self: self, Player: player}
	return &w.spare
}

func (w *World) borrow() *Context {
	if last := len(w.idle) - 1; last >= 0 {
		c := w.idle[last]
		w.idle = w.idle[:last]
		return c
	}
	return &Context{World: w}
}

func (w *World) giveBack(c *Context) {
	c.stack, c.rule, c.waiting, c.awaitsRoom = c.stack[:0], nil, nil, false
	w.idle = append(w.idle, c)
}

// Run starts a block as a sequence of its own, with this context's self, player and event.
func (c *Context) Run(b Block) {
	if b.block != nil {
		fork := c.borrow()
		fork.Cause, fork.Event = c.Cause, c.Event
		fork.begin(b)
	}
}

// Enter has the running sequence do a block before it goes on.
func (c *Context) Enter(b Block) {
	if b.block != nil {
		c.stack = append(c.stack, frame{block: b.block})
	}
}

// Ahead visits the actions that the sequence has still to do, until visit gives true.
func (c *Context) Ahead(visit func(Action) bool) {
	for _, f := range slices.Backward(c.stack) {
		for _, s := range f.block.steps[f.next:] {
			if visit(s.Action) {
				return
			}
		}
	}
}

// maxSequences bounds the rules that wait at one time.
const maxSequences = 200_000

func (c *Context) begin(b Block) {
	c.inPlay = c.Live
	if c.Enter(b); c.proceed() {
		c.giveBack(c)
		return
	}
	if len(c.sequences) >= maxSequences {
		c.Fail(source.Problem{Pos: c.lastRule, Message: "too many rules are waiting at once", Remedy: "start fewer of them"})
	}
	c.sleep()
}

func (c *Context) sleep() {
	c.asleep, c.key = true, c.identity()
	c.sequences = append(c.sequences, c)
	c.hold(1)
	if c.rule != nil {
		c.sleeping[c.key] = c
	}
}

// hold keeps the entities of a sleeping sequence from being used again, and counts it.
func (c *Context) hold(by int) {
	for _, e := range [...]*Entity{c.Self, c.Other, c.Event.Self} {
		if e != nil {
			e.holds += by
		}
	}
	if c.rule != nil {
		if c.rule.sleepers += by; !c.rule.Controls {
			c.cutScenes += by
		}
	}
}

// stop ends a sleeping sequence. It stays in the list until the sweep.
func (c *Context) stop() {
	if c.asleep {
		c.asleep, c.stack = false, c.stack[:0]
		c.hold(-1)
		delete(c.sleeping, c.key)
	}
}

// proceed does actions until one waits, and reports whether none is left.
func (c *Context) proceed() bool {
	for c.err == nil {
		if c.waiting != nil && !c.waiting.Done(c) {
			return false
		}
		c.waiting, c.awaitsRoom = nil, false
		for len(c.stack) > 0 && c.stack[len(c.stack)-1].next == len(c.stack[len(c.stack)-1].block.steps) {
			c.stack = c.stack[:len(c.stack)-1]
		}
		if len(c.stack) == 0 {
			break
		}
		top := &c.stack[len(c.stack)-1]
		s := top.block.steps[top.next]
		if top.next++; s.lasting != nil {
			c.waiting, c.Scratch = s.lasting, [8]float64{}
		}
		s.Do(c)
	}
	return true
}

// Countdown is Done for an action that put its ticks in Scratch[0].
func (c *Context) Countdown() bool {
	c.Scratch[0]--
	return c.Scratch[0] < 0
}

// resume gives sleeping sequences their tick, or only wakes those that wait for a room.
func (w *World) resume(count int, onlyRoom bool) {
	for _, c := range w.sequences[:count] {
		if c.asleep && (w.Live || !c.inPlay) && (c.awaitsRoom || !onlyRoom) && c.proceed() {
			c.stop()
		}
	}
}

// StopSequences ends the sequences that began in play, or those that began outside it.
func (w *World) StopSequences(inPlay bool) {
	for _, c := range w.sequences {
		if c.inPlay == inPlay {
			c.stop()
		}
	}
}

// Busy reports whether a rule that heard an event outside play is still going.
func (w *World) Busy() bool {
	return slices.ContainsFunc(w.sequences, func(c *Context) bool {
		return c.asleep && !c.inPlay && c.rule != nil && c.rule.room == nil && c.Event.Kind.Always
	})
}

// Answering reports whether a rule that took an exclusive event is still going.
func (w *World) Answering() bool {
	return slices.ContainsFunc(w.sequences, func(c *Context) bool { return c.asleep && c.Event.Kind != nil && c.Event.Kind.Exclusive })
}

func (w *World) sweepSequences() {
	w.sequences = slices.DeleteFunc(w.sequences, func(c *Context) bool {
		if !c.asleep {
			w.giveBack(c)
		}
		return !c.asleep
	})
}
