package core

import (
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	"upright/appliance/bus"
	"upright/appliance/hardware"
	"upright/bezel/output"
	"upright/input"
	"upright/input/devices"
	"upright/service/alerts"
	"upright/service/books"
)

// till is the money that is not in the books.
type till struct {
	// unbooked holds the chutes of coins that could not be written yet.
	unbooked []int
	// held is the state of the bus's coin switches. One that is held closed is one coin.
	held [2]bool
	// broken says that the last write failed.
	broken bool
}

func (c *core) applyTariff() {
	p := c.settings.Pricing
	tariff := books.Tariff{FreePlay: c.settings.FreePlay, PerCredit: p.Credit, Split: p.Separate, Currency: strings.ToUpper(p.Currency)}
	for _, bonus := range p.Bonuses() {
		tariff.Bonuses = append(tariff.Bonuses, books.Bonus(bonus))
	}
	c.save(c.machine.Books.SetTariff(tariff))
}

// coin books a coin, and only then lets anyone know of it.
func (c *core) coin(coin hardware.Coin) {
	if c.Appliance.Trial {
		return
	}
	c.till.unbooked, c.traded = append(c.till.unbooked, coin.Chute), c.now()
	c.bookCoins()
	if c.menu.IsOpen() {
		c.menu.CoinFell(input.Switch{Control: input.Coin1 + input.Control(coin.Chute-1)}, c.deviceName(devices.ID(coin.Device)))
	}
}

func (c *core) bookCoins() {
	for b := c.machine.Books; len(c.till.unbooked) > 0; c.till.unbooked = c.till.unbooked[1:] {
		chute := c.till.unbooked[0]
		if !c.save(b.Coin(chute, c.settings.Pricing.Chute(chute))) {
			return
		}
		slog.Info("coin", "chute", chute, "credits", b.Credits())
		c.announce(bus.Coin(chute, b.Credits()))
		c.machine.Board.Meter(chute)
	}
}

// retryCoins opens the lockout again only once a write has worked, and every coin is on disk.
func (c *core) retryCoins() {
	if !c.till.broken || c.machine.Books.LogFault("The books could not be written for a while, and coins were locked out.") != nil {
		return
	}
	c.till.broken = false
	c.applyTariff()
	if c.bookCoins(); !c.till.broken {
		c.machine.Alerts.Set("books")
	}
}

// save takes the result of writing the books, and reports whether that worked.
func (c *core) save(err error) bool {
	if err != nil && !c.till.broken {
		c.till.broken = true
		err = fmt.Errorf("the books cannot be written, so coins are locked out: %w", err)
		c.announce(bus.Error(err))
		c.machine.Alerts.Set("books", alerts.Alert{Code: "unwritable", Public: true, Text: "Out of order: " + err.Error(), Remedy: "Make a backup, and replace the card."})
		c.order(bus.Order{Notice: &bus.Notice{Heading: "OUT OF ORDER", Detail: err.Error()}})
	}
	return err == nil
}

// gateCoins closes the lockout when a coin could not be stored, or could not be spent.
func (c *core) gateCoins(bank bus.Bank) {
	limit := max(c.settings.Pricing.Limit, c.shelf.dearest)
	full := !bank.FreePlay && !slices.ContainsFunc(bank.Purses, func(p bus.Purse) bool { return p.Credits < limit })
	accept := !c.till.broken && !full && !c.menu.TestingLockout() && !c.menu.Editing() && !c.Appliance.Trial
	if c.rig.accepting == nil || accept != *c.rig.accepting {
		c.rig.accepting = &accept
		c.machine.Board.Accept(accept)
	}
}

// charge takes a game's price from a player.
func (c *core) charge(game bus.Game, purchase bus.Purchase) error {
	if !purchase.Player.Valid() {
		return fmt.Errorf("there is no player %d", purchase.Player)
	}
	err := c.machine.Books.Charge(game.ID, purchase, game.Price.Of(purchase))
	if !errors.Is(err, books.ErrNoCredit) && c.save(err) {
		c.traded, c.play.scores = c.now(), 0
	}
	return err
}

func (c *core) settle() { c.save(c.machine.Books.Settle()) }

func (c *core) refund() bool {
	refunded, err := c.machine.Books.Refund()
	return c.save(err) && refunded
}

func (c *core) output(r output.Request) {
	if tickets := c.machine.Board.Output(r); tickets > 0 {
		c.save(c.machine.Books.Tickets(c.play.game.ID, tickets))
	}
}

func (c *core) keepTime(elapsed time.Duration) {
	if !c.till.broken {
		c.save(c.machine.Books.TimeOn(elapsed))
	}
}

func (c *core) expireCredits() {
	lasts := time.Duration(c.settings.Pricing.Expiry) * time.Minute
	if c.play.game.ID != "" || c.menu.IsOpen() {
		c.traded = c.now()
	} else if lasts > 0 && c.now()-c.traded >= lasts {
		c.traded = c.now()
		c.save(c.machine.Books.ExpireCredits())
	}
}
