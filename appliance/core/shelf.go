package core

import (
	"cmp"
	"log/slog"
	"os"
	"slices"
	"time"

	"upright/appliance/bus"
	"upright/appliance/settings"
	"upright/games/library"
	"upright/service/operator"
)

// shelf is the games, read again when an install has changed them.
type shelf struct {
	builtin, installed string
	modified           time.Time
	// changes is the count that the sticks had reached.
	changes int
	// games is what the menu offers, and the prices are the least and most of those.
	games             []bus.Game
	cheapest, dearest int
}

// readGames reports whether the list was read.
func (c *core) readGames() bool {
	var modified time.Time
	if info, err := os.Stat(c.shelf.installed); err == nil {
		modified = info.ModTime()
	}
	desk := c.machine.Sticks
	if c.Solo != nil || c.machine.Games != nil && modified.Equal(c.shelf.modified) && desk.Changes == c.shelf.changes {
		return false
	}
	var err error
	if c.machine.Games, err = library.List(c.shelf.builtin, desk.GameDirs()...); err != nil {
		slog.Warn("some games cannot be read", "error", err)
	}
	c.shelf.modified, c.shelf.changes = modified, desk.Changes
	return true
}

func (c *core) refreshGames() {
	if c.readGames() {
		c.menu.Refresh()
		c.order(bus.Order{Games: c.offered()})
	}
}

// offered gives the menu's games, as the operator has arranged them.
func (c *core) offered() []bus.Game {
	all, choices, s := c.machine.Games, c.settings.Games.ByID(), &c.shelf
	only := slices.IndexFunc(all, func(e library.Entry) bool { return e.ID == c.settings.Play.Only })
	if only >= 0 {
		all = all[only : only+1]
	}
	s.games, s.cheapest, s.dearest = []bus.Game{}, settings.MostCredits, 0
	for _, e := range operator.InOrder(all, choices) {
		if only >= 0 || !choices[e.ID].Hidden {
			game := c.priced(bus.Game{ID: e.ID, Title: e.Title, Manifest: e.Manifest}, choices[e.ID])
			s.games = append(s.games, game)
			s.cheapest, s.dearest = min(s.cheapest, game.Price.Start), max(s.dearest, game.Price.Start, game.Price.Continue)
		}
	}
	return s.games
}

func (c *core) priced(game bus.Game, chosen settings.Game) bus.Game {
	usual := c.settings.Pricing
	game.Price, game.Options = bus.Price{Start: cmp.Or(chosen.Start, usual.Start), Continue: cmp.Or(chosen.Continue, usual.Continue)}, chosen.Options
	return game
}
