package director

import (
	"upright/appliance/bus"
	"upright/bezel"
	"upright/bezel/output"
	"upright/input"
)

// cabinet implements stage.Cabinet and menu.Desk.
type cabinet struct{ d *Director }

func (c cabinet) Announce(e bus.Event)     { c.d.link.Send(bus.Report{Event: &e}) }
func (c cabinet) Output(r output.Request)  { c.d.link.Send(bus.Report{Output: &r}) }
func (c cabinet) Prompt(text string)       { c.d.prompt = text }
func (c cabinet) Bank() bus.Bank           { return c.d.bank }
func (c cabinet) Buy(p bus.Purchase) bool  { return c.d.ask(bus.Report{Buy: &p}) }
func (c cabinet) Record(s bus.Score)       { c.d.ask(bus.Report{Score: &s}) }
func (c cabinet) Option(key string) string { return c.d.playing.Options[key] }
func (c cabinet) Settle()                  { c.d.link.Send(bus.Report{Settle: true}) }

func (c cabinet) ShowDigits(digits bezel.Digits, needed bool) {
	c.d.digitsShown = needed
	if digits != c.d.digits {
		c.d.digits = digits
		c.d.link.Send(bus.Report{Digits: new(digits)})
	}
}

func (c cabinet) Guns() (highest int) {
	for _, aim := range c.d.aims {
		if aim.Kind == input.Aim {
			highest = int(aim.Player)
		}
	}
	return max(highest, c.d.surround.Guns)
}

func (c cabinet) CanBuy(p bus.Purchase) bool {
	return c.d.bank.Covers(p.Player, c.d.playing.Price.Of(p))
}

func (c cabinet) Scores(board string) (scores []bus.Score) {
	for _, s := range c.d.scores {
		if s.Board == board {
			scores = append(scores, s)
		}
	}
	return scores
}

func (c cabinet) Pick(p bus.Pick) bool { return c.d.ask(bus.Report{Pick: &p}) }

func (c cabinet) Rankings(id string) []bus.Score {
	c.d.scores = nil
	c.d.ask(bus.Report{Rankings: id})
	return c.d.scores
}
