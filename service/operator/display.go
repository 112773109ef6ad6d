package operator

import (
	"fmt"
	"time"

	"upright/appliance/config"
	"upright/appliance/monitor"
	"upright/appliance/settings"
	"upright/service/page"
	"upright/service/sheet"
)

// trialLasts is how long a screen change stays without being kept.
const trialLasts = 25 * time.Second

// displayTrial is a screen change that is in force but not stored, since it may leave nothing to see.
type displayTrial struct {
	display settings.Display
	until   time.Duration
}

func (t *displayTrial) warning(now time.Duration) string {
	return fmt.Sprintf("The screen goes back in %d s unless you keep the change.", (t.until-now+time.Second-1)/time.Second)
}

func (m *Menu) tryDisplay(edit func(*settings.Settings) error) error {
	s := m.Settings()
	if err := edit(&s); err != nil {
		return err
	}
	if err := s.Check(); err != nil {
		return err
	}
	if m.trial = nil; s.Display != m.Config.Settings().Display {
		m.trial = &displayTrial{s.Display, m.now + s.Deadline(trialLasts)}
	}
	return nil
}

func (m *Menu) watchTrial() {
	if m.trial != nil && m.now >= m.trial.until {
		m.trial = nil
		m.Say("The screen has gone back to how it was.")
	}
}

func (m *Menu) keepDisplay() error {
	tried := m.Settings()
	err := m.Config.Change(func(s *settings.Settings) (err error) {
		for _, f := range settings.Fields() {
			if f.Parent == "display" && !config.Overridden(f) && err == nil {
				err = f.Set(s, f.Get(&tried))
			}
		}
		return err
	})
	if err == nil {
		m.trial = nil
		m.Say("The screen change is kept.")
	}
	return err
}

// afterTrial goes on once any screen change has been kept or undone.
func (m *Menu) afterTrial(then func()) {
	if m.trial == nil {
		then()
		return
	}
	goOn := func() {
		if m.trial == nil {
			m.Pop()
			then()
		}
	}
	m.Push(page.Fixed(page.Page{Title: "Keep this picture?", Tick: goOn, Items: []page.Item{
		{Label: "No, go back to how it was", Do: always(func() { m.trial = nil; goOn() })},
		{Label: "Yes, keep it", Tone: sheet.Good, Do: func() error { defer goOn(); return m.keepDisplay() }},
	}}))
}

func (m *Menu) display() page.Page {
	return page.Page{
		Title: "Display", Text: "Set the margins so that you can just see the whole of the thin frame.",
		Back: func() { m.afterTrial(m.Pop) }, Extras: sheet.Extras{Framed: true},
		Items: append(m.members("display"), m.resolution(), page.Item{Label: "Keep these changes", Tone: sheet.Good, Do: m.keepDisplay}),
	}
}

func (m *Menu) resolution() page.Item {
	const help = "Lower is lighter work for a small board. Each resolution has its own gun calibration."
	present := fmt.Sprintf("%dx%d", m.Screen.X, m.Screen.Y)
	return page.Item{Label: "Resolution", Value: present, Help: help, Open: page.Lazy(func() page.Builder {
		modes := monitor.Lit().Progressive()
		if len(modes) == 0 {
			modes = []string{"1920x1080", "1280x720", "1024x768", "640x480"}
		}
		var choices []page.Choice
		for _, mode := range modes {
			choices = append(choices, page.Choice{Value: mode, Label: mode})
		}
		return m.Choose("Resolution", help, choices, present, func(mode string) error {
			return m.tryDisplay(func(s *settings.Settings) error {
				_, err := fmt.Sscanf(mode, "%dx%d", &s.Display.Width, &s.Display.Height)
				return err
			})
		})
	})}
}
