package operator

import (
	"errors"
	"time"

	"upright/input"
	"upright/service/page"
	"upright/service/pins"
)

const (
	// resetHold is how long both of the coin door's switches are held to remove the PIN.
	resetHold = 10 * time.Second
	// gatePatience gives the screen back to players when nobody is entering a PIN.
	gatePatience = 30 * time.Second
)

// gate asks for a PIN.
func (m *Menu) gate() page.Builder {
	keypad := m.Enter(page.Entry{Title: "Enter PIN", Text: howToSteer + "\n\nTo type it on a keyboard, press Backspace first.", Keys: page.Digits, Most: pins.MostDigits, Secret: true, Done: func(pin string) error {
		role, err := m.Lock.Try(pin, m.now)
		if err == nil {
			m.admit(role)
		}
		return err
	}})
	return func() page.Page {
		p := keypad()
		p.Tick = func() {
			if m.resetHeld() {
				m.resetPIN()
			} else if m.Idle() > m.Settings().Deadline(gatePatience) {
				m.Pop()
			}
		}
		return p
	}
}

func (m *Menu) admit(role pins.Role) {
	m.role = role
	m.Replace(m.root)
}

// resetHeld is never true where there is a collector, who has the key to the coin door.
func (m *Menu) resetHeld() bool {
	service, serviceHeld := m.doorHeld[input.Service]
	test, testHeld := m.doorHeld[input.Test]
	return serviceHeld && testHeld && m.now-max(service, test) >= resetHold && !m.Lock.Has(pins.Collector)
}

func (m *Menu) resetPIN() {
	clear(m.doorHeld)
	err := m.Books.LogFault("The PIN was removed with the service and test switches.")
	if err == nil {
		err = m.Lock.Set(pins.Operator, "")
	}
	if m.Report(err); err == nil {
		m.admit(pins.Operator)
		m.Say("The PIN has been removed.")
	}
}

func (m *Menu) pinsPage() page.Page {
	return page.Page{Title: "PINs", Text: pinAdvice, Items: m.pinItems()}
}

const pinAdvice = "If you forget yours, hold SERVICE and TEST for ten seconds at the keypad. Once there is a collector's PIN, only the settings file on the card can reset it."

func (m *Menu) pinItems() (items []page.Item) {
	add := func(role pins.Role, name, help string) {
		item := page.Item{Label: "Set the " + name + " PIN", Value: "None", Help: help, Open: m.newPIN(role, func() error { return nil })}
		if !m.Lock.Has(role) {
			items = append(items, item)
			return
		}
		item.Value = "Set"
		items = append(items, item, m.confirmed("Remove the "+name+" PIN", help, "The PIN is removed.", func() error { return m.Lock.Set(role, "") }))
	}
	if add(pins.Operator, "operator's", "It guards the whole service menu."); m.Lock.Has(pins.Operator) {
		add(pins.Collector, "collector's", "It reads the audits and closes a collection, and changes nothing else.")
	}
	return items
}

// newPIN asks twice, since a slip would lock the operator out.
func (m *Menu) newPIN(role pins.Role, then func() error) page.Builder {
	entry := page.Entry{Title: "New PIN", Text: "From 4 to 8 digits.", Keys: page.Digits, Most: pins.MostDigits, Secret: true}
	again := entry
	entry.Done = func(pin string) error {
		if len(pin) < 4 {
			return errors.New("a PIN has at least 4 digits")
		}
		again.Title, again.Done = "The same again", func(second string) error {
			if second != pin {
				return errors.New("that is not the same")
			}
			if err := m.Lock.Set(role, pin); err != nil {
				return err
			}
			m.Say("The PIN is set.")
			return then()
		}
		m.Push(m.Enter(again))
		return nil
	}
	return m.Enter(entry)
}
