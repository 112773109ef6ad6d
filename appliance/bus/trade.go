package bus

import (
	"fmt"

	"upright/input"
)

// Game is an entry of the menu.
type Game struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Manifest is the path of the file that describes the rest.
	Manifest string `json:"manifest"`
	Price    Price  `json:"price"`
	// Options holds the operator's choices among the game's own settings, by key.
	Options map[string]string `json:"options,omitzero"`
}

// Price is what a game costs, in credits.
type Price struct {
	Start    int `json:"start"`
	Continue int `json:"continue"`
}

// Purchase is what a player asks to pay for. Joining is a start.
type Purchase struct {
	Player   input.Player `json:"player"`
	Continue bool         `json:"continue,omitzero"`
}

// Of gives the cost of a purchase.
func (p Price) Of(purchase Purchase) int {
	if purchase.Continue {
		return p.Continue
	}
	return p.Start
}

// Bank is what players have to spend.
type Bank struct {
	// Credits is all that are held.
	Credits  int  `json:"credits"`
	FreePlay bool `json:"free_play"`
	// Purses holds one that all share, or one for each side of the cabinet.
	Purses []Purse `json:"purses,omitzero"`
}

// Purse is whole credits, and Part of the Whole that buys another.
type Purse struct {
	Credits int `json:"credits"`
	Part    int `json:"part,omitzero"`
	Whole   int `json:"whole,omitzero"`
}

// Side gives the purse, from 0, of a player or chute, where there are so many purses.
func Side(number, purses int) int { return max(0, number-1) % max(1, purses) }

// Of gives the credits that a player may spend.
func (b Bank) Of(player input.Player) int {
	if len(b.Purses) == 0 {
		return b.Credits
	}
	return b.Purses[Side(int(player), len(b.Purses))].Credits
}

// Covers reports whether a player could pay a price.
func (b Bank) Covers(player input.Player, price int) bool { return b.FreePlay || b.Of(player) >= price }

// Label is the bank as the screen words it.
func (b Bank) Label() string {
	switch {
	case b.FreePlay:
		return "FREE PLAY"
	case len(b.Purses) == 2:
		return fmt.Sprintf("CREDITS  P1 %v  P2 %v", b.Purses[0], b.Purses[1])
	case len(b.Purses) == 1:
		return fmt.Sprint("CREDITS ", b.Purses[0])
	}
	return fmt.Sprint("CREDITS ", b.Credits)
}

func (p Purse) String() string {
	switch {
	case p.Part == 0:
		return fmt.Sprint(p.Credits)
	case p.Credits == 0:
		return fmt.Sprintf("%d/%d", p.Part, p.Whole)
	}
	return fmt.Sprintf("%d + %d/%d", p.Credits, p.Part, p.Whole)
}

// Score is one line of a high-score board.
type Score struct {
	Board string `json:"board"`
	Name  string `json:"name"`
	Value int64  `json:"value"`
	// Lowest ranks the board with its lowest value first, as for a time.
	Lowest bool `json:"lowest,omitzero"`
	// Today says that it was set today. The core decides that.
	Today bool `json:"today,omitzero"`
}
