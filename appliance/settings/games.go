package settings

import (
	"errors"
	"fmt"
	"slices"
)

// Games is what the operator has decided about particular games.
type Games []Game

// Game is the operator's choices for one game. They outlast its upgrade or removal.
type Game struct {
	ID     string `json:"id" yaml:"id"`
	Hidden bool   `json:"hidden,omitzero" yaml:"hidden,omitempty"`
	// Place orders the menu, from 1. Games without one follow, by title.
	Place int `json:"place,omitzero" yaml:"place,omitempty"`
	// Start and Continue are prices in credits. Zero takes the cabinet's.
	Start    int               `json:"start,omitzero" yaml:"start,omitempty"`
	Continue int               `json:"continue,omitzero" yaml:"continue,omitempty"`
	Options  map[string]string `json:"options,omitzero" yaml:"options,omitempty"`
}

// MostCredits is the highest price of a game.
const MostCredits = 99

// Edit gives a game's entry to change, adding one if need be.
func (g *Games) Edit(id string) *Game {
	at := slices.IndexFunc(*g, func(game Game) bool { return game.ID == id })
	if at < 0 {
		at, *g = len(*g), append(*g, Game{ID: id})
	}
	return &(*g)[at]
}

// ByID indexes the entries. A game that has none gets the zero value.
func (g Games) ByID() map[string]Game {
	index := make(map[string]Game, len(g))
	for _, game := range g {
		index[game.ID] = game
	}
	return index
}

func (g Games) check() (err error) {
	seen := make(map[string]bool, len(g))
	for _, game := range g {
		if game.ID == "" || seen[game.ID] {
			err = errors.Join(err, fmt.Errorf("games: each needs an id of its own, and %q is not one", game.ID))
		}
		seen[game.ID] = true
		err = errors.Join(err,
			Within("games: "+game.ID+": start", game.Start, 0, MostCredits),
			Within("games: "+game.ID+": continue", game.Continue, 0, MostCredits))
	}
	return err
}

// GameKeys lists what a game's entry in the settings file may hold.
var GameKeys = []string{"id", "hidden", "place", "start", "continue", "options"}
