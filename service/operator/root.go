package operator

import (
	"fmt"
	"slices"
	"strings"

	"upright/service/books"
	"upright/service/page"
	"upright/service/pins"
	"upright/service/sheet"
)

const howToSteer = "SERVICE moves and TEST chooses. A stick with START works too, and so do a gun and a keyboard's arrows and Enter."

func (m *Menu) root() page.Page {
	p := page.Page{Title: "Service menu", BackLabel: "Exit", Back: m.exit}
	p.Text = fmt.Sprintf("%s\nVersion %s\n", m.Settings().Cabinet.Name, m.Version)
	open := m.Alerts.List()
	status := page.Item{Label: "Status and faults", Value: "All is well", Tone: sheet.Good, Open: m.status, Help: howToSteer}
	if len(open) > 0 {
		status.Value, status.Tone = count(len(open), "fault"), sheet.Bad
		for _, alert := range open[:min(2, len(open))] {
			p.Text += "\n" + alert.Text
		}
	}
	p.Items = []page.Item{status, {Label: "Audits", Open: m.audits(), Help: "Coins, money and plays, and closing a collection."}}
	if m.role == pins.Collector {
		p.Items = append(p.Items, m.usbItem())
		return p
	}
	p.Items = append(p.Items,
		page.Item{Label: "Pricing", Value: m.priceSummary(), Open: m.pricing, Help: "Free play, what coins are worth and what games cost."},
		page.Item{Label: "Games", Value: fmt.Sprint(len(m.Games)), Open: m.games, Help: "Hide, order, price and remove games, change their own settings, and make new ones."},
		m.usbItem(),
		page.Item{Label: "High scores", Open: m.scoredGames(), Help: "See each game's boards, and remove an entry."},
		page.Item{Label: "Tests", Open: m.tests, Help: "Switches, guns, lamps, meters, the screen and the speakers."},
		page.Item{Label: "Controls and guns", Open: m.controls, Help: "Calibration, seats and button mapping."},
		page.Item{Label: "Display", Open: m.display, Help: "Rotation, margins, resolution and the gun border."},
		page.Item{Label: "Sound and attract", Open: m.soundAndAttract, Help: "Volume, the sound output, and what an idle cabinet does."},
		page.Item{Label: "Hardware", Open: m.hardware, Help: "The coin door, scoreboard, recoil and GPIO wiring."},
		page.Item{Label: "System", Open: m.system, Help: "The cabinet's name, clock, PINs and resets."},
	)
	return p
}

func count(n int, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return fmt.Sprint(n, " ", thing)
}

// exit first warns an owner who would have no way back in.
func (m *Menu) exit() {
	leave := func() error { m.PopTo(0); return nil }
	if m.hasTestSwitch || m.Settings().FreePlay || m.Lock.Has(pins.Operator) {
		_ = leave()
		return
	}
	m.Push(page.Fixed(page.Page{
		Title: "Before you go",
		Text:  "Now that play has a price, a long hold opens this menu only if there is a PIN. Without one, you will need a test switch.",
		Items: []page.Item{
			{Label: "Set a PIN", Open: m.newPIN(pins.Operator, leave)},
			{Label: "I have a test switch", Do: leave, Help: "On a keyboard it is F2."},
		},
	}))
}

func (m *Menu) status() page.Page {
	p := page.Page{Title: "Status and faults"}
	for _, alert := range m.Alerts.List() {
		p.Items = append(p.Items, page.Item{Label: alert.Text, Tone: sheet.Bad, Help: alert.Text + "\n\n" + alert.Remedy})
	}
	if len(p.Items) == 0 {
		p.Items = []page.Item{{Label: "No faults", Tone: sheet.Good}}
	}
	if owed := m.Board.TicketsOwed(); owed > 0 {
		p.Items = append(p.Items,
			page.Item{Label: "Pay the tickets owed", Value: fmt.Sprint(owed), Do: always(m.Board.RetryTickets), Help: "Starts the dispenser again, after a refill."},
			m.confirmed("Forget the tickets owed", "For when you have paid them by hand.", "No tickets are owed.", always(m.Board.ClearTickets)))
	}
	p.Items = append(p.Items,
		page.Item{Label: "Fault log", Open: m.faultLog(), Help: "What has gone wrong, and when."},
		page.Item{Label: "Cabinet", Value: m.Settings().Cabinet.Name},
		page.Item{Label: "Version", Value: m.Version},
		page.Item{Label: "Clock", Value: m.timeNow()},
		page.Item{Label: "Screen", Value: fmt.Sprintf("%dx%d", m.Screen.X, m.Screen.Y)},
		page.Item{Label: "Credits", Value: strings.TrimSpace(strings.TrimPrefix(m.Books.Bank().Label(), "CREDITS"))},
	)
	return p
}

// always makes an action of something that cannot fail.
func always(do func()) func() error { return func() error { do(); return nil } }

func (m *Menu) faultLog() page.Builder {
	return reading(m, "Fault log", m.Books.Audit, func(a books.Audit) page.Page {
		p := page.Page{Text: "The newest is first."}
		for _, fault := range slices.Backward(a.Faults) {
			p.Items = append(p.Items, page.Item{Label: fault.Text, Value: string(fault.At), Help: fault.Text})
		}
		return orEmpty(p, "Nothing has gone wrong")
	})
}

func orEmpty(p page.Page, nothing string) page.Page {
	if len(p.Items) == 0 {
		p.Items, p.Headings = []page.Item{{Label: nothing}}, [2]string{}
	}
	return p
}

func (m *Menu) priceSummary() string {
	s := m.Settings()
	if s.FreePlay {
		return "Free play"
	}
	return m.money(s.Pricing.Start*s.Pricing.Credit) + " a play"
}

func (m *Menu) money(amount int) string {
	code := strings.ToUpper(m.Settings().Pricing.Currency)
	return books.Decimal(amount, code) + " " + code
}

func (m *Menu) pricing() page.Page {
	credit := page.Item{Label: "Give a service credit", Value: fmt.Sprint(m.Books.Credits(), " held"),
		Help: "It is counted apart from paid credits, and does not move the coin meter.",
		Do:   func() error { return m.Books.ServiceCredit(1) }}
	return page.Page{Title: "Pricing", Text: m.priceSummary(), Items: slices.Concat(m.fields("free_play"), m.members("pricing"), []page.Item{credit})}
}

func (m *Menu) soundAndAttract() page.Page {
	return page.Page{Title: "Sound and attract", Items: slices.Concat(m.members("sound"), m.speakerItems(), m.members("attract"))}
}

func (m *Menu) hardware() page.Page {
	return page.Page{Title: "Hardware", Text: "Changes take effect a moment after you make them.", Items: m.fields("money", "bezel", "outputs")}
}

func (m *Menu) system() page.Page {
	return page.Page{Title: "System", Items: append(append(m.fields("cabinet.name"),
		page.Item{Label: "Clock", Value: m.timeNow(), Open: m.clockPage, Help: "The date, time and time zone, for the audits."},
		page.Item{Label: "PINs", Open: m.pinsPage, Help: "Guard this menu, and let a collector read the books."},
		page.Item{Label: "Resets", Open: m.resets, Help: "Clear audits, scores, credits or settings, each on its own."},
		page.Item{Label: "Set-up guide", Open: m.guide(0), Help: "The first-boot questions, again."},
	), m.keyItems()...)}
}
