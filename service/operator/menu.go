// Package operator is the service menu and the first-boot guide. It runs in
// the core, on the core's goroutine, and changes the machine directly.
package operator

import (
	"image"
	"time"

	"upright/appliance/clock"
	"upright/appliance/config"
	"upright/appliance/hardware"
	"upright/appliance/health"
	"upright/appliance/settings"
	"upright/appliance/storage"
	"upright/appliance/update"
	"upright/games/library"
	"upright/guns/sinden"
	"upright/input"
	"upright/input/devices"
	"upright/runtime/view"
	"upright/service/alerts"
	"upright/service/books"
	"upright/service/checkup"
	"upright/service/page"
	"upright/service/pins"
	"upright/service/sheet"
	"upright/service/sticks"
)

// Machine is the parts of a cabinet that the core shares with the menu. After
// each press, the core brings the kiosk and the hardware into line with them.
type Machine struct {
	Data    storage.Data
	Version string
	// Builtin is the folder of the built-in games.
	Builtin string
	Config  *config.Store
	Books   *books.Books
	Lock    *pins.Lock
	Clock   *clock.Clock
	Alerts  *alerts.Board
	Board   *hardware.Board
	// Hub and Sinden are nil when no input device is opened.
	Hub    *devices.Hub
	Sinden *sinden.Supervisor
	Sticks *sticks.Desk
	// Updater and Health are nil on a desktop.
	Updater *update.Updater
	Health  *health.Monitor
	// Faults counts those that have been logged in this run.
	Faults int
	// Games lists every game, hidden ones too.
	Games []library.Entry
	// Screen is the physical screen's size, and Border says whether the gun border is on it.
	Screen image.Point
	Border bool
}

// idleLimit closes a menu that was left open where players can reach it.
const idleLimit = 10 * time.Minute

// Menu is the service menu. It is closed until one of its Open methods is called.
type Menu struct {
	*Machine
	page.Navigator

	now  time.Duration
	role pins.Role
	// hasTestSwitch says that one has been pressed, so the operator cannot be locked out.
	hasTestSwitch bool
	// changes counts whatever may have changed the books, so that pages know to read them again.
	changes int
	trial   *displayTrial
	usb     usb
	editing bool
	// lockoutUntil is when a test of the coin lockout ends.
	lockoutUntil time.Duration
	chime        sheet.Chime
	// measuring, if set, adds up the kiosk's disc exercise.
	measuring *checkup.Disc
	// source says where the event in hand came from.
	source string
	// listen, if set, hears every device report before it becomes an event.
	listen func(devices.Report)
	// doorHeld holds when the service and test switches closed.
	doorHeld map[input.Control]time.Duration
}

// New gives a closed menu.
func New(machine *Machine) *Menu {
	return &Menu{Machine: machine, doorHeld: map[input.Control]time.Duration{}}
}

// IsOpen reports whether the menu has the screen and the controls.
func (m *Menu) IsOpen() bool { return m.Depth() > 0 }

// Open shows the first page, behind the PIN if there is one.
func (m *Menu) Open(byTestSwitch bool) {
	m.begin(pins.Operator)
	m.hasTestSwitch = m.hasTestSwitch || byTestSwitch
	if m.Lock.Has(pins.Operator) {
		m.role = pins.Nobody
		m.Push(m.gate())
	} else {
		m.Push(m.root)
	}
}

// OpenCalibration shows that page and no other.
func (m *Menu) OpenCalibration() {
	m.begin(pins.Nobody)
	m.Push(m.calibration(0))
}

func (m *Menu) begin(role pins.Role) {
	m.role = role
	clear(m.doorHeld)
	m.fit()
}

// Settings gives what is in force, with any screen change that is on trial.
func (m *Menu) Settings() settings.Settings {
	s := m.Config.Settings()
	if m.trial != nil {
		s.Display = m.trial.display
	}
	return s
}

// TestingLockout reports whether coins should be refused for a test.
func (m *Menu) TestingLockout() bool { return m.IsOpen() && m.now < m.lockoutUntil }

func (m *Menu) places() (visible, inside view.Place) {
	return view.Arrange(m.Screen.X, m.Screen.Y, m.Settings().Display, m.Border)
}

func (m *Menu) fit() view.Place {
	_, inside := m.places()
	m.Resize(view.Rect{W: inside.W / inside.Unit(), H: inside.H / inside.Unit()})
	return inside
}

// Hear takes what a device reported, before Input takes its event.
func (m *Menu) Hear(r devices.Report) {
	if m.listen != nil {
		m.listen(r)
		m.Refresh()
	}
}

// Input takes an event, and words for what it came from.
func (m *Menu) Input(source string, e input.Event) {
	place := m.fit()
	switch control := e.Switch.Control; {
	case e.Kind == input.Aim:
		e.X, e.Y = place.Locate(e.X, e.Y)
	case e.Kind == input.Release:
		delete(m.doorHeld, control)
	case control == input.Test || control == input.Service:
		m.doorHeld[control], m.hasTestSwitch = m.now, m.hasTestSwitch || control == input.Test
	}
	if e.Kind == input.Press || e.Kind == input.Type {
		m.changes++
	}
	m.source = source
	m.Navigator.Input(e)
	m.settle()
}

// CoinFell tells the audits and the switch test of a coin, which may have come with no edges.
func (m *Menu) CoinFell(s input.Switch, source string) {
	m.Input(source, input.Edge(s, true))
	m.Input(source, input.Edge(s, false))
}

// Tick is due ten times a second, open or not.
func (m *Menu) Tick(now time.Duration) {
	m.now = now
	m.watchTrial()
	if m.Navigator.Tick(now); m.IsOpen() && m.Idle() > idleLimit {
		m.PopTo(0)
	}
	m.settle()
}

func (m *Menu) settle() {
	if !m.IsOpen() {
		m.trial, m.role = nil, pins.Nobody
	}
}

// Sheet gives what should be on screen. The menu must be open.
func (m *Menu) Sheet() sheet.Sheet {
	m.fit()
	s := m.Navigator.Sheet()
	s.Corner, s.Chime = m.Settings().Cabinet.Name, m.chime
	if s.Text == "" && s.Help == "" {
		s.Help = howToSteer
	}
	if m.trial != nil && s.Message == "" {
		s.Message, s.Tone = m.trial.warning(m.now), sheet.Warning
	}
	return s
}

// reading gives a page of something that is read again only when it may have changed.
func reading[T any](m *Menu, title string, read func() (T, error), build func(T) page.Page) page.Builder {
	var (
		value T
		err   error
		at    = -1
	)
	return func() page.Page {
		if at != m.changes {
			value, err = read()
			at = m.changes
		}
		if err != nil {
			return page.Page{Title: title, Text: "This cannot be read: " + err.Error()}
		}
		p := build(value)
		p.Title = title
		return p
	}
}

// saying gives an action that says so when it has worked.
func (m *Menu) saying(done string, do func() error) func() error {
	return func() error {
		err := do()
		if err == nil {
			m.Say(done)
		}
		return err
	}
}

// confirmed gives an item that asks first. Its help is also the question's text.
func (m *Menu) confirmed(label, help, done string, do func() error) page.Item {
	return page.Item{Label: label, Help: help, Open: m.Confirm(label, help, m.saying(done, do))}
}
