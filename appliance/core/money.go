package core

import (
	"errors"
	"fmt"
	"log/slog"

	"upright/appliance/bus"
	"upright/service/books"
)

func (c *core) bank() *bus.Bank { return new(c.books.Bank()) }

// coin books a coin, and only then lets anyone know of it.
func (c *core) coin(chute int) {
	c.unbooked = append(c.unbooked, chute)
	if err := c.bookCoins(); err != nil && len(c.unbooked) == 1 {
		c.cannotSave(err)
	}
}

// bookCoins keeps the lockout closed for as long as any coin is not on disk.
func (c *core) bookCoins() error {
	for ; len(c.unbooked) > 0; c.unbooked = c.unbooked[1:] {
		chute := c.unbooked[0]
		if err := c.books.Coin(chute, 1); err != nil {
			return err
		}
		slog.Info("coin", "chute", chute, "credits", c.books.Credits())
		c.announce(bus.Coin(chute, c.books.Credits()))
		c.board.Meter(chute)
		c.order(bus.Order{Bank: c.bank()})
	}
	c.board.Accept(true)
	return nil
}

func (c *core) cannotSave(err error) {
	c.board.Accept(false)
	err = fmt.Errorf("the books cannot be written, so coins are locked out: %w", err)
	c.fault(err)
	c.order(bus.Order{Notice: &bus.Notice{Heading: "OUT OF ORDER", Detail: err.Error()}})
}

// charge takes the price of one play.
func (c *core) charge(game string) error {
	err := c.books.Charge(game, bus.Purchase{Player: 1}, 1)
	switch {
	case err == nil:
		c.order(bus.Order{Bank: c.bank()})
	case !errors.Is(err, books.ErrNoCredit):
		c.cannotSave(err)
	}
	return err
}

func (c *core) settle() {
	if err := c.books.Settle(); err != nil {
		c.cannotSave(err)
	}
}

func (c *core) refund() bool {
	refunded, err := c.books.Refund()
	if err != nil {
		c.cannotSave(err)
	}
	return refunded
}
