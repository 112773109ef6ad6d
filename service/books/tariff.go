package books

import (
	"errors"

	"upright/appliance/settings"
)

// Tariff says what money buys. Amounts are in the currency's smallest unit.
type Tariff struct {
	// FreePlay counts coins, gives nothing for them, and charges nothing.
	FreePlay bool
	// PerCredit is the price of a credit.
	PerCredit int
	Bonuses   []Bonus
	// Split keeps a purse for each side of the cabinet, as bus.Side deals them.
	Split bool
	// Currency is an ISO 4217 code. Anything else counts whole units, such as tokens.
	Currency string
}

// Bonus says that Amount, inserted since a purse last paid for a play, buys
// Credits in all. Past the highest Amount, the tiers start again. One that is
// no bargain does nothing.
type Bonus struct{ Amount, Credits int }

// These bound any one amount and number of credits, so that no total can overflow.
const (
	MaxAmount  = 10_000_000
	MaxCredits = 1000
)

// Check reports what makes no sense.
func (t Tariff) Check() error {
	if t.FreePlay {
		return nil
	}
	err := settings.Within("the price of a credit", t.PerCredit, 1, MaxAmount)
	for _, bonus := range t.Bonuses {
		err = errors.Join(err, settings.Within("a bonus's amount", bonus.Amount, 1, MaxAmount), settings.Within("a bonus", bonus.Credits, 0, MaxCredits))
	}
	return err
}

func (t Tariff) purses() int {
	if t.Split {
		return 2
	}
	return 1
}

// gift gives the money that the tiers add to a coin which follows so much in a row.
func (t Tariff) gift(run, coin int) int {
	highest := 1
	for _, tier := range t.Bonuses {
		highest = max(highest, tier.Amount)
	}
	upTo := func(inserted int) (best int) {
		for _, tier := range t.Bonuses {
			if tier.Amount <= inserted {
				best = max(best, tier.Credits*t.PerCredit-tier.Amount)
			}
		}
		return best
	}
	before := run % highest
	after := before + coin
	return after/highest*upTo(highest) + upTo(after%highest) - upTo(before)
}
