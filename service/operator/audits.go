package operator

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"upright/appliance/settings"
	"upright/games/library"
	"upright/service/books"
	"upright/service/page"
	"upright/service/sheet"
)

// figure is one line of an audit.
type figure struct {
	label string
	of    func(books.Figures) string
}

func counted(label string, of func(books.Figures) int) figure {
	return figure{label, func(f books.Figures) string { return fmt.Sprint(of(f)) }}
}

var (
	takings = []figure{
		{"Money", func(f books.Figures) string { return f.Money.String() }},
		counted("Coins", func(f books.Figures) int { return f.Coins }),
	}
	giveaways = []figure{
		counted("Bonus credits", func(f books.Figures) int { return f.BonusCredits }),
		counted("Service credits", func(f books.Figures) int { return f.ServiceCredits }),
		counted("Credits cleared", func(f books.Figures) int { return f.CreditsCleared }),
	}
	tickets = []figure{counted("Tickets", func(f books.Figures) int { return f.Tickets })}
	trade   = []figure{
		counted("Plays", func(f books.Figures) int { return f.Plays }),
		counted("Continues", func(f books.Figures) int { return f.Continues }),
		counted("Credits spent", func(f books.Figures) int { return f.CreditsSpent }),
		counted("Refunds", func(f books.Figures) int { return f.Refunds }),
		{"Average game", func(f books.Figures) string { return span(f.AverageGame()) }},
	}
	timeOn = []figure{{"Time on", func(f books.Figures) string { return span(f.TimeOn()) }}}

	periodAndLifetime = [2]string{"Period", "Lifetime"}
)

func span(d time.Duration) string {
	if d >= time.Hour {
		return fmt.Sprintf("%d h %02d min", d/time.Hour, d/time.Minute%60)
	}
	return fmt.Sprintf("%d min %02d s", d/time.Minute, d/time.Second%60)
}

func sideBySide(prefix string, t books.Totals, figures ...[]figure) (items []page.Item) {
	for _, f := range slices.Concat(figures...) {
		items = append(items, page.Item{Label: prefix + f.label, Value: f.of(t.Period), Second: f.of(t.Lifetime)})
	}
	return items
}

func alone(prefix string, of books.Figures, figures ...[]figure) (items []page.Item) {
	for _, f := range slices.Concat(figures...) {
		items = append(items, page.Item{Label: prefix + f.label, Value: f.of(of)})
	}
	return items
}

func (m *Menu) audits() page.Builder {
	return reading(m, "Audits", m.Books.Audit, func(a books.Audit) page.Page {
		return page.Page{
			Text: fmt.Sprintf("The cash box should hold %v, in %s.\n\nLast cleared: %s", a.Period.Money, count(a.Period.Coins, "coin"), a.LastCleared[books.CoinAudits]),
			Items: []page.Item{
				{Label: "Coins and money", Value: a.Period.Money.String(), Open: m.coinAudit()},
				{Label: "Plays", Value: fmt.Sprint(a.Period.Plays), Open: m.playAudit()},
				{Label: "By game", Open: m.gameAudits()},
				{Label: "By day", Open: m.dayAudits()},
				{Label: "Past collections", Open: m.collections()},
				{Label: "Close this collection", Tone: sheet.Warning, Open: m.Confirm("Close this collection",
					"Do this when you empty the cash box. Its figures are kept under a number, and the period starts again from nothing.", m.collect)},
			},
		}
	})
}

func (m *Menu) collect() error {
	collected, err := m.Books.Collect()
	if err == nil {
		m.Say(fmt.Sprintf("Collection %d is closed, with %v.", collected.Number, collected.Money))
	}
	return err
}

func (m *Menu) coinAudit() page.Builder {
	return reading(m, "Coins and money", m.Books.Audit, func(a books.Audit) page.Page {
		items := sideBySide("", a.Totals, takings)
		for _, chute := range slices.Sorted(maps.Keys(a.Chutes)) {
			items = append(items, sideBySide(fmt.Sprintf("Chute %d: ", chute), a.Chutes[chute], takings)...)
		}
		return page.Page{Text: "Last cleared: " + string(a.LastCleared[books.CoinAudits]) + "\n\nNothing clears a lifetime total.",
			Headings: periodAndLifetime, Items: append(items, sideBySide("", a.Totals, giveaways, tickets)...)}
	})
}

func (m *Menu) playAudit() page.Builder {
	return reading(m, "Plays", m.Books.Audit, func(a books.Audit) page.Page {
		return page.Page{Text: "Last cleared: " + string(a.LastCleared[books.PlayAudits]) + "\n\nNothing clears a lifetime total.",
			Headings: periodAndLifetime, Items: sideBySide("", a.Totals, trade, timeOn)}
	})
}

// listing reads rows only when they may have changed, since there can be thousands.
func (m *Menu) listing(title, nothing string, p page.Page, read func() ([]page.Item, error)) page.Builder {
	return reading(m, title, read, func(items []page.Item) page.Page {
		p.Items = items
		return orEmpty(p, nothing)
	})
}

func (m *Menu) gameAudits() page.Builder {
	return m.listing("By game", "No game has been played", page.Page{Text: "Plays, with the most played first.", Headings: periodAndLifetime}, func() (items []page.Item, err error) {
		a, err := m.Books.Audit()
		titles := library.Titles(m.Games)
		for _, id := range a.GamesByPlays() {
			totals, title := a.Games[id], cmp.Or(titles[id], id)
			items = append(items, page.Item{Label: title, Value: fmt.Sprint(totals.Period.Plays), Second: fmt.Sprint(totals.Lifetime.Plays), Open: func() page.Page {
				return page.Page{Title: title, Headings: periodAndLifetime, Items: sideBySide("", totals, trade, tickets)}
			}})
		}
		return items, err
	})
}

// listed is how many days or collections a page goes back. An export has them all.
const listed = 400

func (m *Menu) dayAudits() page.Builder {
	p := page.Page{Text: "Trade while the clock was not set is undated.", Headings: [2]string{"Money", "Plays"}}
	return m.listing("By day", "There has been no trade", p, func() (items []page.Item, err error) {
		days, err := m.Books.Days(listed)
		for _, day := range days {
			items = append(items, page.Item{Label: day.Date, Value: day.Money.String(), Second: fmt.Sprint(day.Plays), Open: func() page.Page {
				return page.Page{Title: day.Date, Items: alone("", day.Figures, takings, giveaways, tickets, trade, timeOn)}
			}})
		}
		return items, err
	})
}

func (m *Menu) collections() page.Builder {
	return m.listing("Past collections", "None has been closed", page.Page{Headings: [2]string{"Money", "Coins"}}, func() (items []page.Item, err error) {
		all, err := m.Books.Collections(listed)
		for _, c := range all {
			items = append(items, page.Item{Label: fmt.Sprintf("No. %d, %s", c.Number, c.At), Value: c.Money.String(), Second: fmt.Sprint(c.Coins), Open: func() page.Page {
				p := page.Page{Title: fmt.Sprint("Collection ", c.Number), Text: fmt.Sprintf("From: %s\nTo: %s", strings.Replace(string(c.Since), string(books.Never), "the first coin", 1), c.At), Items: alone("", c.Figures, takings, giveaways, tickets)}
				for _, chute := range slices.Sorted(maps.Keys(c.Chutes)) {
					p.Items = append(p.Items, alone(fmt.Sprintf("Chute %d: ", chute), c.Chutes[chute], takings)...)
				}
				return p
			}})
		}
		return items, err
	})
}

func (m *Menu) scoredGames() page.Builder {
	return m.listing("High scores", "No scores yet", page.Page{Text: "A Singe title keeps its own scores, among its saves."}, func() (items []page.Item, err error) {
		ids, err := m.Books.ScoredGames()
		titles := library.Titles(m.Games)
		for _, id := range ids {
			title := cmp.Or(titles[id], id)
			items = append(items, page.Item{Label: title, Open: m.scores(id, title)})
		}
		return items, err
	})
}

func (m *Menu) scores(id, title string) page.Builder {
	p := page.Page{Text: "Choose an entry to remove it. Today's are green.", Headings: [2]string{"Board", "Score"}}
	return m.listing(title, "No scores", p, func() (items []page.Item, err error) {
		entries, err := m.Books.Entries(id)
		for _, e := range entries {
			item := page.Item{Label: e.Name, Value: e.Board, Second: fmt.Sprint(e.Value), Help: "Set: " + string(e.At),
				Open: m.Confirm("Remove this entry", fmt.Sprintf("%s, with %d.", e.Name, e.Value), func() error { return m.Books.RemoveScore(e.ID) })}
			if e.Today {
				item.Tone = sheet.Good
			}
			items = append(items, item)
		}
		if len(items) > 0 {
			items = append(items, m.confirmed("Clear this game's scores", "Other games keep theirs.", "The scores are cleared.", func() error { return m.Books.ResetScores(id) }))
		}
		return items, err
	})
}

func (m *Menu) resets() page.Page {
	reset := func(label, help string, part books.Part) page.Item {
		return m.confirmed(label, help, "Done.", func() error { return m.Books.Reset(part) })
	}
	return page.Page{Title: "Resets", Text: "No reset lowers a lifetime total.", Items: []page.Item{
		reset("Clear the coin audits", "The period's coins, money and tickets start again. No collection is recorded.", books.CoinAudits),
		reset("Clear the play audits", "The period's plays, continues and times start again.", books.PlayAudits),
		reset("Clear the high scores", "Every game's boards are emptied.", books.HighScores),
		reset("Clear the credits", "Credits that are held now are taken away.", books.HeldCredits),
		m.confirmed("Reset the settings", "Every setting goes back to how it came, and play becomes free. PINs, seats and calibration stay.", "Done.", func() error {
			return m.change(func(s *settings.Settings) {
				*s = settings.Default()
				s.Setup.Done = true
			})
		}),
	}}
}
