package coinop

import (
	"fmt"
	"slices"

	"upright/appliance/bus"
	"upright/input"
	"upright/runtime/stage"
)

// warningTicks is when a timed play starts to count down on screen.
const warningTicks = 30 * stage.TickRate

// timed is the rules for a title whose credits cannot be read: each credit
// buys one coin and a length of time.
type timed struct {
	*Till
	// left is the time paid for, in ticks.
	left int
	// covered says that the next Start has been paid for.
	covered bool
	// banked is what the cabinet held after the last purchase.
	banked int
}

func newTimed(till *Till) *timed {
	t := &timed{Till: till}
	if !till.solo {
		t.grant()
		t.covered = true
	}
	return t
}

func (t *timed) grant() {
	t.left += t.play.TimedSeconds * stage.TickRate
	t.banked = t.cabinet.Bank().Credits
	t.insertCoin()
}

// start cannot tell whether the title wants a credit. So it spends one only
// when the player has shown that: with a new coin, or when time is short.
func (t *timed) start(s input.Switch) bool {
	bank := t.cabinet.Bank()
	switch {
	case t.ownerIsPlaying():
		return true
	case t.covered:
		t.covered = false
		return true
	case bank.FreePlay:
		t.insertCoin()
	case (bank.Credits > t.banked || t.left <= warningTicks) && t.cabinet.Buy(bus.Purchase{Player: s.Player}):
		t.grant()
	default:
		return t.left > 0
	}
	t.tap(s, settleTicks)
	return false
}

func (t *timed) tick() error {
	switch {
	case t.cabinet.Bank().FreePlay:
		return nil
	case t.left > warningTicks:
		t.cabinet.Prompt("")
	case t.left > 0:
		t.cabinet.Prompt(fmt.Sprintf("TIME %d   %s", (t.left+stage.TickRate-1)/stage.TickRate, t.invitation()))
	case t.solo:
		t.cabinet.Prompt(t.invitation())
		t.passed = slices.DeleteFunc(t.passed, func(e input.Event) bool { return e.Kind != input.Release && (e.Kind != input.Key || e.Down) })
		return nil
	default:
		return stage.ErrQuit
	}
	if t.left--; t.left == 0 {
		t.cabinet.Settle()
	}
	return nil
}
