package books

import (
	"errors"
	"slices"

	"upright/appliance/bus"
	"upright/appliance/settings"
	"upright/input"
)

// SetTariff prices all that follows. Credits and part credits are kept: money
// that a lower price covers becomes credits at once.
func (b *Books) SetTariff(t Tariff) error {
	if err := t.Check(); err != nil {
		return err
	}
	fitted := b.balance
	if fitted.fit(t); fitted != b.balance {
		if err := b.change(func(c *change) { c.fit(t) }); err != nil {
			return err
		}
	}
	t.Bonuses = slices.Clone(t.Bonuses)
	b.tariff = t
	return nil
}

// Credits is how many are held, in all purses.
func (b *Books) Credits() int { return b.balance.held() }

// Bank is what players have to spend.
func (b *Books) Bank() bus.Bank {
	return bus.Bank{Credits: b.Credits(), FreePlay: b.tariff.FreePlay, Purses: b.Purses()}
}

// Purses gives the one that all share, or one for each side. Part credits are in lowest terms.
func (b *Books) Purses() []bus.Purse {
	purses := make([]bus.Purse, b.tariff.purses())
	for i := range purses {
		p := b.balance.purses[i]
		purses[i].Credits = p.held
		if p.part > 0 && !b.tariff.FreePlay {
			divisor := p.part
			for rest := b.tariff.PerCredit; rest != 0; {
				divisor, rest = rest, divisor%rest
			}
			purses[i].Part, purses[i].Whole = p.part/divisor, b.tariff.PerCredit/divisor
		}
	}
	return purses
}

func (b *Books) side(number int) int { return bus.Side(number, b.tariff.purses()) }

// Coin counts a coin and its value, and gives its chute's purse what that buys.
func (b *Books) Coin(chute, value int) error {
	if err := settings.Within("a coin's value", value, 0, MaxAmount); err != nil {
		return err
	}
	return b.change(func(c *change) {
		c.count(chuteSubject(chute), coins, 1)
		c.count(chuteSubject(chute), moneyIn(b.tariff.Currency), value)
		if b.tariff.FreePlay {
			return
		}
		p := &c.purses[b.side(chute)]
		plain, gift := p.part+value, b.tariff.gift(p.run, value)
		p.part, p.run = plain+gift, p.run+value
		c.count(cabinet, bonusCredits, p.part/b.tariff.PerCredit-plain/b.tariff.PerCredit)
		c.fit(b.tariff)
	})
}

// ServiceCredit gives a player's purse a credit that is no coin and no money.
func (b *Books) ServiceCredit(player input.Player) error {
	return b.change(func(c *change) {
		c.purses[b.side(int(player))].held++
		c.granted++
		c.count(cabinet, serviceCredits, 1)
	})
}

// ErrNoCredit is the answer to a charge for more than is held.
var ErrNoCredit = errors.New("there is no credit; insert a coin")

// Charge counts a start or a continue and takes its price in credits from the
// player's purse, or nothing in free play. It settles the charge before it.
func (b *Books) Charge(game string, purchase bus.Purchase, price int) error {
	if err := settings.Within("a price", price, 0, MaxCredits); err != nil {
		return err
	}
	if b.tariff.FreePlay {
		price = 0
	}
	side := b.side(int(purchase.Player))
	if price > b.balance.purses[side].held {
		return ErrNoCredit
	}
	return b.change(func(c *change) {
		c.purses[side].held -= price
		c.purses[side].run = 0
		c.spent += price
		c.open = charge{game, side, price}
		bought := plays
		if purchase.Continue {
			bought = continues
		}
		c.count(gameSubject(game), bought, 1)
		c.count(gameSubject(game), creditsSpent, price)
	})
}

// Settle closes the last charge for good.
func (b *Books) Settle() error {
	if b.balance.open.price == 0 {
		return nil
	}
	return b.change(func(c *change) { c.open = charge{} })
}

// Refund gives back the last charge, and reports whether it was still open.
func (b *Books) Refund() (bool, error) {
	if b.balance.open.price == 0 {
		return false, nil
	}
	err := b.change(func(c *change) { c.refund(b.tariff.purses()) })
	return err == nil, err
}

func (c *change) refund(purses int) {
	c.purses[c.open.side%purses].held += c.open.price
	c.granted += c.open.price
	c.count(gameSubject(c.open.game), refunds, 1)
	c.open = charge{}
}

// ExpireCredits clears credits and part credits that were left unused. With none, it writes nothing.
func (b *Books) ExpireCredits() error {
	if b.balance.purses == [2]purse{} {
		return nil
	}
	return b.change((*change).clearCredits)
}

func (c *change) clearCredits() {
	c.count(cabinet, creditsCleared, c.held())
	c.cleared += c.held()
	c.purses = [2]purse{}
}
