package core

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"time"

	"upright/appliance/bus"
	"upright/games/library"
)

// shelf is the list of games, read again when an install has changed it.
type shelf struct {
	builtin, installed string
	games              []bus.Game
	modified           time.Time
}

// refresh reports whether the list was read.
func (s *shelf) refresh() bool {
	var modified time.Time
	if info, err := os.Stat(s.installed); err == nil {
		modified = info.ModTime()
	}
	if s.games != nil && modified.Equal(s.modified) {
		return false
	}
	entries, err := library.List(s.builtin, s.installed)
	if err != nil {
		slog.Warn("some games cannot be read", "error", err)
	}
	s.games, s.modified = make([]bus.Game, len(entries)), modified
	for i, e := range entries {
		s.games[i] = bus.Game{ID: e.ID, Title: e.Title, Manifest: e.Manifest, Price: bus.Price{Start: 1, Continue: 1}}
	}
	return true
}

func (c *core) refreshGames() {
	if c.Solo == nil && c.shelf.refresh() {
		c.order(bus.Order{Games: c.shelf.games})
	}
}

// launch charges for a game from the menu, and gives the order that starts it.
func (c *core) launch(id string) (bus.Order, error) {
	if c.playing != "" {
		return bus.Order{}, fmt.Errorf("%s cannot be launched while %s is being played", id, c.playing)
	}
	c.refreshGames()
	at := slices.IndexFunc(c.shelf.games, func(g bus.Game) bool { return g.ID == id })
	if at < 0 {
		return bus.Order{}, fmt.Errorf("there is no game called %q", id)
	}
	if err := c.charge(id); err != nil {
		return bus.Order{}, err
	}
	c.setPlaying(id)
	return bus.Order{Launch: &c.shelf.games[at]}, nil
}

func (c *core) setPlaying(id string) {
	c.playing = id
	c.board.Playing(id)
}

// gameLeft closes the charge for a game that ended, or refunds it if the game
// failed. It gives what to tell the player.
func (c *core) gameLeft(failure error) *bus.Notice {
	id := c.playing
	c.setPlaying("")
	if failure == nil {
		c.settle()
		return nil
	}
	refunded := c.refund()
	c.fault(fmt.Errorf("%s: %w", id, failure))
	if c.Solo != nil {
		c.result = errors.Join(c.result, failure)
	}
	return cannotPlay(failure, refunded)
}

func cannotPlay(why error, refunded bool) *bus.Notice {
	return &bus.Notice{Heading: "THIS GAME HAD TO STOP", Detail: why.Error(), Refunded: refunded}
}
