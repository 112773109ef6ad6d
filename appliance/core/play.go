package core

import (
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"upright/appliance/bus"
	"upright/bezel/output"
	"upright/input"
	"upright/service/books"
)

// scoresPerPurchase keeps a game from wearing the card out.
const scoresPerPurchase = 64

// play is the game that has been launched and has not left.
type play struct {
	game   bus.Game
	since  time.Duration
	scores int
}

// launch charges for a game from the menu, and gives the order that starts it.
func (c *core) launch(id string, player input.Player) (bus.Order, error) {
	if c.play.game.ID != "" {
		return bus.Order{}, fmt.Errorf("%s cannot be launched while %s is being played", id, c.play.game.ID)
	}
	if c.menu.IsOpen() {
		return bus.Order{}, fmt.Errorf("%s cannot be launched while the service menu is open", id)
	}
	c.refreshGames()
	at := slices.IndexFunc(c.shelf.games, func(g bus.Game) bool { return g.ID == id })
	if at < 0 {
		return bus.Order{}, fmt.Errorf("there is no game called %q in the menu", id)
	}
	game := c.shelf.games[at]
	if err := c.charge(game, bus.Purchase{Player: player}); err != nil {
		return bus.Order{}, err
	}
	order := c.begin(game)
	c.seat(player)
	return order, nil
}

func (c *core) begin(game bus.Game) bus.Order {
	c.play, c.kiosk.ranGame = play{game: game, since: c.now()}, true
	c.machine.Board.Playing(game.ID)
	c.gestures.Cancel()
	c.switches.GameBegan()
	return bus.Order{Launch: &game, Scores: c.scores(game.ID)}
}

// seat lights a player's lamp, for games that light none of their own.
func (c *core) seat(player input.Player) {
	c.machine.Board.Output(output.Request{Kind: output.PlayerLamp, Player: player, Value: output.On})
}

func (c *core) buy(purchase bus.Purchase) bool {
	if c.play.game.ID == "" || c.charge(c.play.game, purchase) != nil {
		return false
	}
	c.seat(purchase.Player)
	return true
}

func (c *core) scores(id string) []bus.Score {
	scores, err := c.machine.Books.Scores(id)
	if err != nil {
		slog.Warn("the high scores cannot be read", "game", id, "error", err)
	}
	return scores
}

func (c *core) record(score bus.Score) bus.Order {
	id := c.play.game.ID
	if c.play.scores++; id == "" || c.play.scores > scoresPerPurchase {
		return bus.Order{Answer: new(false)}
	}
	ranks, err := c.machine.Books.Record(id, score)
	if !errors.Is(err, books.ErrScoreLimit) && c.save(err) && ranks {
		slog.Info("score", "game", id, "board", score.Board, "value", score.Value)
	}
	return bus.Order{Scores: c.scores(id), Answer: &ranks}
}

func (c *core) countPlayTime() {
	if id := c.play.game.ID; id != "" {
		c.save(c.machine.Books.Played(id, c.now()-c.play.since))
	}
}

func (c *core) endPlay() {
	c.countPlayTime()
	if err := c.switches.GameEnded(c.play.game.ID); err != nil {
		slog.Warn("the record of switches cannot be stored", "error", err)
	}
	c.play = play{}
	c.machine.Board.Playing("")
	c.gestures.Cancel()
}

// gameLeft closes the charge for a game that ended, or refunds it if the game
// failed. It gives what to tell the player.
func (c *core) gameLeft(failure error) *bus.Notice {
	id := c.play.game.ID
	if id == "" {
		return nil
	}
	if c.endPlay(); failure == nil {
		c.settle()
		return nil
	}
	refunded := c.refund()
	c.fault(fmt.Errorf("%s: %w", id, failure))
	if c.Solo != nil {
		c.result = errors.Join(c.result, failure)
	}
	return &bus.Notice{Heading: "THIS GAME HAD TO STOP", Detail: failure.Error(), Refunded: refunded}
}
