package operator

import (
	"fmt"
	"slices"
	"time"

	"upright/appliance/settings"
	"upright/bezel"
	"upright/bezel/output"
	"upright/input"
	"upright/service/page"
	"upright/service/sheet"
)

// testing stands for a game's id while a test has the outputs.
const testing = "service"

const (
	leaveHold   = 2 * time.Second
	holdToLeave = "Hold any button for two seconds to go back."
	// flash keeps a switch lit long enough to see, however briefly it closed.
	flash = 250 * time.Millisecond
)

func (m *Menu) tests() page.Page {
	return page.Page{Title: "Tests", Items: slices.Concat([]page.Item{
		{Label: "Switches", Open: page.Lazy(m.switchTest), Help: "Every switch, live, with what it is wired to."},
		{Label: "Guns", Open: page.Lazy(m.gunTest), Help: "Raw and corrected aim, buttons and recoil."},
		{Label: "Recoil and rumble", Open: m.outputTest("Recoil and rumble", m.feedbackItems), Help: "Each gun's solenoid and motor."},
		{Label: "Lamps and scoreboard", Open: m.outputTest("Lamps and scoreboard", m.lampItems), Help: "Each lamp, and every segment of the digits."},
		{Label: "Meters, lockout and tickets", Open: m.outputTest("Meters, lockout and tickets", m.doorItems), Help: "The coin door's outputs."},
		{Label: "Screen", Open: page.Lazy(m.screenTest), Help: "A grid, colour bars and plain white. Any button shows the next."},
	}, m.speakerItems(), m.checkupItems())}
}

// watchSwitches gives a page that takes every switch, and is left by holding any of them.
func (m *Menu) watchSwitches(also func(input.Event)) page.Builder {
	held, pressed := map[input.Switch]bool{}, map[input.Switch]time.Duration{}
	take := func(e input.Event) {
		if e.Kind == input.Press {
			pressed[e.Switch] = m.now
		}
		held[e.Switch] = e.Kind == input.Press
		also(e)
	}
	tick := func() {
		for s, since := range pressed {
			if held[s] && m.now-since >= leaveHold {
				m.Pop()
				return
			}
		}
	}
	return func() page.Page {
		closed := slices.DeleteFunc(input.Switches(), func(s input.Switch) bool {
			since, ever := pressed[s]
			return !ever || !held[s] && m.now-since > flash
		})
		return page.Page{Input: take, Tick: tick, Extras: sheet.Extras{Closed: closed}}
	}
}

func (m *Menu) switchTest() page.Builder {
	last := "Press any switch."
	live := m.watchSwitches(func(e input.Event) {
		switch e.Kind {
		case input.Press:
			last = fmt.Sprintf("Last: %v\nFrom: %s", e.Switch, m.source)
		case input.Move:
			last = fmt.Sprintf("Last: p%d.%s at %+.2f\nFrom: %s", e.Player, e.Axis, e.Value, m.source)
		}
	})
	return func() page.Page {
		p := live()
		p.Title, p.Text = "Switches", last+"\n\n"+holdToLeave
		return p
	}
}

// outputTest has the outputs as a game would, and gives them back dark.
func (m *Menu) outputTest(title string, items func() func() []page.Item) page.Builder {
	return page.Lazy(func() page.Builder {
		m.Board.Playing(testing)
		list := items()
		return func() page.Page {
			return page.Page{Title: title, Items: list(), Leave: func() {
				m.Board.Playing("")
				m.Board.ShowDigits(bezel.Dark())
			}}
		}
	})
}

func (m *Menu) feedbackItems() func() []page.Item {
	var items []page.Item
	for seat := input.Player(1); seat.Valid(); seat++ {
		for _, kind := range []output.Kind{output.Recoil, output.Rumble} {
			items = append(items, page.Item{Label: fmt.Sprintf("Player %d %s", seat, kind), Help: "One pulse, within the duty limit.",
				Do: always(func() { m.Board.Output(output.Request{Kind: kind, Player: seat}) })})
		}
	}
	return func() []page.Item { return items }
}

// wiredTo says where a job's GPIO line is.
func (m *Menu) wiredTo(job settings.Job) string {
	wiring, _ := m.Settings().Outputs.GPIO.Wiring() // it has been checked
	if line, wired := wiring[job]; wired {
		return "It is on GPIO line " + line.String() + "."
	}
	return "It has no GPIO line. Give it one under Hardware."
}

func (m *Menu) lampItems() func() []page.Item {
	levels, digits := map[string]int{}, false
	dial := func(label, help string, r output.Request, names ...string) page.Item {
		return page.Item{Label: label, Value: names[levels[label]], Help: help, Adjust: func(step int) error {
			levels[label] = (levels[label] + step + len(names)) % len(names)
			if r.Value = levels[label]; r.Kind == output.Annunciator {
				r.Value = []int{output.Off, output.Ace, output.Cadet, output.Captain}[r.Value]
			}
			m.Board.Output(r)
			return nil
		}}
	}
	return func() (items []page.Item) {
		for seat := input.Player(1); seat.Valid(); seat++ {
			items = append(items,
				dial(fmt.Sprintf("Player %d start lamp", seat), m.wiredTo(settings.StartLamp(seat)), output.Request{Kind: output.StartLamp, Player: seat}, "Off", "On", "Blink"),
				dial(fmt.Sprintf("Player %d lamp", seat), m.wiredTo(settings.PlayerLamp(seat)), output.Request{Kind: output.PlayerLamp, Player: seat}, "Off", "On", "Blink"))
		}
		return append(items,
			dial("Annunciator", "On the serial scoreboard.", output.Request{Kind: output.Annunciator}, "Off", "Ace", "Cadet", "Captain"),
			page.Item{Label: "Scoreboard digits", Value: onOff(digits), Help: "Shows 8 on every digit.", Adjust: func(int) error {
				face := bezel.Dark()
				for i := range face {
					if !digits {
						face[i] = '8'
					}
				}
				digits = !digits
				m.Board.ShowDigits(face)
				return nil
			}})
	}
}

func (m *Menu) doorItems() func() []page.Item {
	// The log explains why a meter is ahead of the books.
	meter := func(chute int, job settings.Job) page.Item {
		return page.Item{Label: fmt.Sprint("Pulse coin meter ", chute), Help: m.wiredTo(job) + " The meter goes up by one, which the fault log records.", Do: func() error {
			err := m.Books.LogFault(fmt.Sprintf("Coin meter %d was pulsed once, as a test.", chute))
			if err == nil {
				m.Board.Meter(chute)
			}
			return err
		}}
	}
	items := []page.Item{
		meter(1, settings.Meter1), meter(2, settings.Meter2),
		{Label: "Lock coins out for 3 seconds", Help: m.wiredTo(settings.Lockout), Do: always(func() { m.lockoutUntil = m.now + 3*time.Second })},
		{Label: "Pay one ticket", Help: m.wiredTo(settings.TicketMotor), Do: func() error {
			if paid := m.Board.Output(output.Request{Kind: output.Tickets, Value: 1}); paid > 0 {
				return m.Books.Tickets(testing, paid)
			}
			return nil
		}},
	}
	return func() []page.Item { return items }
}

func (m *Menu) screenTest() page.Builder {
	left := []sheet.Backdrop{sheet.Grid, sheet.Bars, sheet.White}
	next := func(e input.Event) {
		if e.Kind == input.Press && len(left) == 1 {
			m.Pop()
		} else if e.Kind == input.Press {
			left = left[1:]
		}
	}
	return func() page.Page {
		return page.Page{Title: "Screen", Input: next, Extras: sheet.Extras{Backdrop: left[0]}}
	}
}

func (m *Menu) speakerItems() []page.Item {
	play := func(left bool) func() error {
		return always(func() { m.chime = sheet.Chime{Serial: m.chime.Serial + 1, Left: left, Right: !left} })
	}
	return []page.Item{
		{Label: "Play the left speaker", Do: play(true), Help: "A low chime, at the cabinet's volume."},
		{Label: "Play the right speaker", Do: play(false), Help: "A high chime, at the cabinet's volume."},
	}
}
