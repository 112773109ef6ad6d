package operator

import (
	"context"
	"fmt"
	"log/slog"
	"path/filepath"
	"time"

	"aead.dev/minisign"

	"upright/appliance/update"
	"upright/service/page"
	"upright/service/sticks"
)

const updateTitle = "Update the system"

// updateItems are for a flashed cabinet alone.
func (m *Menu) updateItems(s *sticks.Stick) []page.Item {
	if m.Updater == nil {
		return nil
	}
	return []page.Item{
		m.filePicker(s, updateTitle, "Books, settings, games and saves are kept.", []string{update.Extension}, m.offerUpdate),
		m.filePicker(s, "Enrol an update key", "Lets this cabinet take updates from another builder.", []string{update.KeyExtension}, m.offerKey),
	}
}

// refusing logs why an update was refused, and gives that in words for the screen.
func refusing(file string, why error) error {
	if why == nil {
		return nil
	}
	slog.Info("update refused", "file", filepath.Base(file), "why", why)
	return fmt.Errorf("%s was not installed: %w", filepath.Base(file), why)
}

func (m *Menu) offerUpdate(s *sticks.Stick, file string) {
	var version string
	m.inBackground(s, updateTitle, func() (err error) {
		version, err = m.Updater.Check(file)
		return refusing(file, err)
	}, func() {
		help := fmt.Sprintf("This cabinet has version %s, and the stick has %s.\nThe cabinet restarts. If the new version does not reach the menu, this one comes back by itself.", m.Version, version)
		m.Push(m.Confirm("Install it", help, always(func() { m.installUpdate(s, file) })))
	})
}

func (m *Menu) installUpdate(s *sticks.Stick, file string) {
	job := m.Sticks.Start(s, func(ctx context.Context, report func(sticks.Step)) error {
		return refusing(file, m.Updater.Install(ctx, file, func(fraction float64) {
			report(sticks.Step{Text: "Writing the spare system, and reading it back.", Fraction: fraction})
		}))
	})
	m.await(updateTitle, job, func() {
		slog.Info("update written", "file", filepath.Base(file))
		restartAt := m.now + 2*time.Second
		p := restarting(updateTitle, s)
		p.Tick = func() {
			if m.now >= restartAt {
				m.Pop()
				m.Report(m.Updater.Target.Restart())
			}
		}
		m.Push(page.Fixed(p))
	})
}

func (m *Menu) offerKey(s *sticks.Stick, file string) {
	var key minisign.PublicKey
	m.inBackground(s, "Enrol an update key", func() (err error) {
		key, err = update.ReadKey(file)
		return err
	}, func() {
		help := fmt.Sprintf("Its ID is %s. Whoever holds its secret half can replace all of this cabinet's software.", update.KeyID(key))
		m.Push(m.Confirm("Trust this key", help, m.saying("The key is enrolled.", func() error { return m.Updater.Keys.Enrol(key) })))
	})
}

func (m *Menu) keyItems() []page.Item {
	if m.Updater == nil {
		return nil
	}
	keys := m.Updater.Keys
	list := reading(m, "Update keys", func() ([]minisign.PublicKey, error) { return keys.Trusted(), nil }, func(trusted []minisign.PublicKey) page.Page {
		p := page.Page{Text: "Only an update that one of these has signed is installed. Enrol another from a USB stick."}
		for i, key := range trusted {
			item := m.confirmed("Stop trusting it", "Updates that it has signed will be refused.", "The key is removed.", func() error { return keys.Remove(key) })
			if item.Label, item.Value = update.KeyID(key), "Enrolled"; i == 0 {
				item = page.Item{Label: item.Label, Value: "Built in", Help: "The key of whoever built this version."}
			}
			p.Items = append(p.Items, item)
		}
		return p
	})
	return []page.Item{{Label: "Update keys", Open: list, Help: "Whose updates this cabinet takes."}}
}
