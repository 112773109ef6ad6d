package operator

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"upright/appliance/settings"
	"upright/games/library"
	"upright/service/page"
	"upright/service/sheet"
)

// InOrder gives the games as the operator has placed them.
func InOrder(games []library.Entry, choices map[string]settings.Game) []library.Entry {
	place := func(g library.Entry) int { return cmp.Or(choices[g.ID].Place, math.MaxInt) }
	return slices.SortedStableFunc(slices.Values(games), func(a, b library.Entry) int { return cmp.Compare(place(a), place(b)) })
}

func (m *Menu) games() page.Page {
	s := m.Settings()
	choices := s.Games.ByID()
	p := page.Page{Title: "Games", Text: "In the order of the menu."}
	for _, game := range InOrder(m.Games, choices) {
		item := page.Item{Label: game.Title, Open: func() page.Page { return m.game(game) }}
		if s.Play.Only == game.ID {
			item.Value, item.Tone = "The only game", sheet.Good
		} else if choices[game.ID].Hidden {
			item.Value, item.Tone = "Hidden", sheet.Warning
		}
		p.Items = append(p.Items, item)
	}
	p.Items = append(append(p.Items, m.members("play")...),
		page.Item{Label: "Make a game", Open: m.editorPage, Help: "The editor, and the games in its workspace."})
	return p
}

func (m *Menu) game(game library.Entry) page.Page {
	s := m.Settings()
	choices := s.Games.ByID()
	chosen, order := choices[game.ID], InOrder(m.Games, choices)
	place := slices.IndexFunc(order, func(g library.Entry) bool { return g.ID == game.ID })
	edit := func(change func(*settings.Game)) error {
		return m.change(func(s *settings.Settings) { change(s.Games.Edit(game.ID)) })
	}
	price := func(label string, own, usual int, of func(*settings.Game) *int) page.Item {
		value := fmt.Sprint(own)
		if own == 0 {
			value = fmt.Sprintf("As usual (%d)", usual)
		}
		return page.Item{Label: label, Value: value, Help: "This game's own price.", Adjust: func(step int) error {
			const prices = 10 // few enough for two buttons to go round
			return edit(func(g *settings.Game) { *of(g) = (*of(g) + step + prices) % prices })
		}}
	}
	p := page.Page{Title: game.Title, Text: "Id: " + game.ID, Items: []page.Item{
		{Label: "In the menu", Value: onOff(!chosen.Hidden), Help: "A hidden game keeps its scores and saves.",
			Adjust: func(int) error { return edit(func(g *settings.Game) { g.Hidden = !g.Hidden }) }},
		{Label: "Place", Value: fmt.Sprintf("%d of %d", place+1, len(order)), Adjust: func(step int) error { return m.moveGame(order, place, place+step) }},
		{Label: "Move to the front", Do: func() error { return m.moveGame(order, place, 0) }},
		price("Credits to start", chosen.Start, s.Pricing.Start, func(g *settings.Game) *int { return &g.Start }),
		price("Credits to continue", chosen.Continue, s.Pricing.Continue, func(g *settings.Game) *int { return &g.Continue }),
		{Label: "The only game", Value: onOff(s.Play.Only == game.ID), Help: "Makes this a one-game cabinet, with no list to choose from.", Adjust: func(int) error {
			only := game.ID
			if s.Play.Only == only {
				only = ""
			}
			return m.change(func(s *settings.Settings) { s.Play.Only = only })
		}},
	}}
	for _, option := range game.Options {
		present := cmp.Or(chosen.Options[option.Key], option.Default)
		p.Items = append(p.Items, page.Item{Label: option.Label, Value: present, Help: "One of the game's own settings. It comes as " + option.Default + ".", Adjust: func(step int) error {
			return edit(func(g *settings.Game) {
				if g.Options == nil {
					g.Options = map[string]string{}
				}
				g.Options[option.Key] = cycle(option.Choices, present, step)
			})
		}})
	}
	if !game.Builtin {
		depth := m.Depth()
		p.Items = append(p.Items, m.confirmedJob("Remove this game", "Its files are deleted. Its saves, scores, price and audits stay.", func() {
			m.await("Removing", m.Sticks.Remove(game), func() {
				m.PopTo(depth - 1)
				m.Say(game.Title + " is removed.")
			})
		}))
	}
	return p
}

// moveGame goes round the ends of the list.
func (m *Menu) moveGame(order []library.Entry, from, to int) error {
	to = (to + len(order)) % len(order)
	moved := slices.Insert(slices.Delete(slices.Clone(order), from, from+1), to, order[from])
	return m.change(func(s *settings.Settings) {
		placed := s.Games.ByID()
		for i, game := range moved {
			if i <= max(from, to) || placed[game.ID].Place != 0 {
				s.Games.Edit(game.ID).Place = i + 1
			}
		}
	})
}
