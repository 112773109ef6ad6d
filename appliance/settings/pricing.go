package settings

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
)

// MoneyUnit marks an amount in the currency's smallest unit.
const MoneyUnit = "money"

// Pricing is what coins are worth and what games cost.
type Pricing struct {
	Coin1    int    `json:"coin1" label:"Chute 1 coin" range:"1,1000000,5" unit:"money" help:"The value of a coin in the first chute."`
	Coin2    int    `json:"coin2" label:"Chute 2 coin" range:"1,1000000,5" unit:"money" help:"The value of a coin in the second chute."`
	Credit   int    `json:"credit" label:"One credit costs" range:"1,1000000,5" unit:"money" help:"Less than this shows as part of a credit."`
	Start    int    `json:"start" label:"Credits to start" range:"1,99" help:"For a game with no price of its own."`
	Continue int    `json:"continue" label:"Credits to continue" range:"1,99" help:"For a game with no price of its own."`
	Bonus1   Bonus  `json:"bonus1" label:"Bonus tier 1"`
	Bonus2   Bonus  `json:"bonus2" label:"Bonus tier 2"`
	Bonus3   Bonus  `json:"bonus3" label:"Bonus tier 3"`
	Separate bool   `json:"separate" label:"Credits per player" help:"Chute 1 pays for players 1 and 3, and chute 2 for players 2 and 4."`
	Limit    int    `json:"limit" label:"Credit limit" range:"1,999" help:"Coins are locked out at this many credits. One that slips by still counts."`
	Expiry   int    `json:"expiry_minutes" label:"Credits expire after" range:"0,1440,5" unit:"min" help:"Clears credits that sit unused for this long. 0 keeps them for ever."`
	Currency string `json:"currency" label:"Currency" range:"0,3" help:"Its three-letter code, such as USD, EUR or JPY."`
}

// Bonus is a better rate for more money.
type Bonus struct {
	Amount  int `json:"amount" label:"Amount" range:"0,1000000,25" unit:"money" help:"Money put in before a game starts. 0 turns the tier off."`
	Credits int `json:"credits" label:"Buys credits" range:"0,999" help:"What that amount buys in all."`
}

func defaultPricing() Pricing {
	return Pricing{Coin1: 25, Coin2: 25, Credit: 25, Start: 1, Continue: 1, Limit: 99, Currency: "USD"}
}

// Chute gives the value of a coin in chute 1 or 2.
func (p Pricing) Chute(chute int) int { return [...]int{p.Coin1, p.Coin2}[chute-1] }

// Bonuses lists the tiers that are on.
func (p Pricing) Bonuses() []Bonus {
	return slices.DeleteFunc([]Bonus{p.Bonus1, p.Bonus2, p.Bonus3}, func(b Bonus) bool { return b.Amount == 0 || b.Credits == 0 })
}

var currencyCode = regexp.MustCompile(`^[A-Za-z]{3}$`)

func (p Pricing) check() (err error) {
	if !currencyCode.MatchString(p.Currency) {
		err = fmt.Errorf("pricing.currency is %q; it must be three letters, such as USD", p.Currency)
	}
	if dearest := max(p.Start, p.Continue); p.Limit < dearest {
		err = errors.Join(err, fmt.Errorf("pricing.limit is %d, which is too few for a game that costs %d", p.Limit, dearest))
	}
	return err
}
