package operator

import (
	"fmt"
	"slices"
	"time"

	"upright/appliance/settings"
	"upright/service/page"
	"upright/service/pins"
	"upright/service/sheet"
)

// welcomePatience lets a cabinet with nothing plugged in go on to its menu. It asks again at the next boot.
const welcomePatience = time.Minute

// GuideIsDue is false once there is a price or a PIN, since the guide is open to whoever is there.
func (m *Menu) GuideIsDue() bool {
	s := m.Settings()
	return !s.Setup.Done && s.FreePlay && !m.Lock.Has(pins.Operator)
}

// OpenGuide shows the first-boot guide.
func (m *Menu) OpenGuide() {
	m.begin(pins.Operator)
	m.Push(m.guide(0))
}

func (m *Menu) guideSteps() []func() page.Page {
	step := func(title, text string, items ...[]page.Item) page.Page {
		return page.Page{Title: title, Text: text, Items: slices.Concat(items...)}
	}
	return []func() page.Page{
		func() page.Page {
			return step("Welcome", "A few questions will set this cabinet up. You can skip any of them, and change your answers later in the service menu.\n\n"+howToSteer)
		},
		func() page.Page {
			p := step("Screen", "Turn the picture the right way up. Then set the margins so that you can just see the whole of the thin frame.",
				m.fields("display.rotation", "display.margin_left", "display.margin_top", "display.margin_right", "display.margin_bottom"))
			p.Framed = true
			return p
		},
		func() page.Page {
			return step("Sound", "Play each speaker. If you hear nothing, choose another output.", m.speakerItems(), m.members("sound"))
		},
		func() page.Page {
			return step("Guns and seats", "Plug everything in now. Calibrating a gun also gives it that player's seat.", m.calibrationItems(), m.deviceItems())
		},
		func() page.Page {
			if m.Settings().FreePlay {
				return step("Home or coin play", "At home, leave free play on. Turn it off to charge for each game.", m.fields("free_play"))
			}
			return step("Home or coin play", "Bonuses and prices for each game are under Pricing in the service menu.",
				m.fields("free_play", "pricing.currency", "pricing.coin1", "pricing.coin2", "pricing.credit"))
		},
		func() page.Page { return step("PIN", "A PIN is optional. "+pinAdvice, m.pinItems()) },
		func() page.Page { return step("Clock", m.clockAdvice(), m.clockItems(), m.fields("cabinet.name")) },
		func() page.Page {
			return step("Ready to play", "To open the service menu, press the test switch (F2). Or, in the game menu, point a gun away from the screen and hold its trigger, or hold Pause.")
		},
	}
}

func (m *Menu) guide(number int) page.Builder {
	return func() page.Page {
		steps := m.guideSteps()
		p := steps[number]()
		goTo := func(to int) { m.afterTrial(func() { m.Replace(m.guide(to)) }) }
		next := page.Item{Label: "Next", Value: fmt.Sprintf("Step %d of %d", number+1, len(steps)), Tone: sheet.Good, Do: always(func() { goTo(number + 1) })}
		p.BackLabel, p.Back = "Previous", func() { goTo(number - 1) }
		switch number {
		case 0:
			p.BackLabel, p.Back = "Not now", m.leaveGuide
			p.Items = []page.Item{{Label: "Skip the guide for good", Do: m.finishGuide}}
			p.Tick = func() {
				if m.Idle() > m.Settings().Deadline(welcomePatience) {
					m.Pop()
				}
			}
		case len(steps) - 1:
			next.Label, next.Do = "Finish", m.finishGuide
		}
		p.Items = slices.Insert(p.Items, 0, next)
		return p
	}
}

func (m *Menu) finishGuide() error {
	err := m.change(func(s *settings.Settings) { s.Setup.Done = true })
	if err == nil {
		m.leaveGuide()
	}
	return err
}

func (m *Menu) leaveGuide() {
	if m.Depth() > 1 {
		m.Pop()
	} else {
		m.exit()
	}
}
