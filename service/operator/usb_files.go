package operator

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"upright/appliance/config"
	"upright/appliance/settings"
	"upright/appliance/storage"
	"upright/bezel/art"
	"upright/games/library"
	"upright/guns/sinden"
	"upright/service/backup"
	"upright/service/books"
	"upright/service/page"
	"upright/service/sticks"
)

func (m *Menu) fileItems(s *sticks.Stick) []page.Item {
	items := []page.Item{
		m.export(s, "Export settings", "For copying to other cabinets. This one's name, screen, PINs, calibration and totals are left out.", "settings", ".yaml",
			func() func(io.Writer) error {
				text, err := config.EncodeForOthers(m.Config.Stored())
				return func(w io.Writer) error {
					_, writeErr := w.Write(text)
					return errors.Join(err, writeErr)
				}
			}),
		m.filePicker(s, "Import settings", "Takes the settings that another cabinet has exported.", []string{".yaml", ".yml"}, m.importSettings),
		m.export(s, "Back up", "The books, scores, settings, PINs, calibration and saves, in one file. Games are left out.", "", backup.Extension,
			func() func(io.Writer) error {
				label := backup.Label{Cabinet: m.Settings().Cabinet.Name, Made: m.stamp()}
				return func(w io.Writer) error { return backup.Write(w, m.Data, label) }
			}),
		m.filePicker(s, "Restore a backup", "Brings a cabinet back, as on a new card.", []string{backup.Extension}, m.restore),
		m.export(s, "Export a support bundle", "Faults, logs, devices and settings, for whoever is helping you. It holds no PIN.", "support", ".zip",
			func() func(io.Writer) error {
				notes := m.supportNotes()
				return func(w io.Writer) error { return backup.WriteSupport(w, m.Data, notes) }
			}),
	}
	items = append(items, m.filePicker(s, "Bezel artwork", "A picture with a transparent window, to frame games that have none of their own.", []string{".png"}, m.installBezel))
	if s.Contents.Sinden != "" {
		items = append(items, m.sindenItem(s))
	}
	return append(append(items, m.exportReports(s)), m.updateItems(s)...)
}

func (m *Menu) stamp() books.Stamp {
	now, trusted := m.Clock.Now()
	return books.StampOf(now.In(m.zone()), trusted)
}

// export gives an item that writes a file under the cabinet's name. Prepare
// runs when it is chosen, and what that gives runs in the background.
func (m *Menu) export(s *sticks.Stick, label, help, kind, extension string, prepare func() func(io.Writer) error) page.Item {
	return page.Item{Label: label, Help: help, Do: always(func() {
		date, _, _ := strings.Cut(string(m.stamp()), " ")
		name := strings.Join(strings.Fields(m.Settings().Cabinet.Name+" "+kind+" "+date), " ")
		m.await(label, m.Sticks.Export(s, name, extension, prepare(), func(saved string) { name = saved }), func() {
			p := page.Page{Title: label, Text: "Saved as " + name + "\n\n" + removal(s), BackLabel: "Done"}
			if p.Notice = "Safe to remove"; s.IsDrive() {
				p.Notice = "Saved"
			}
			m.Push(page.Fixed(p))
		})
	})}
}

func (m *Menu) exportAudits(s *sticks.Stick) page.Item {
	return m.export(s, "Export audits", "A spreadsheet of totals, collections and days, under this cabinet's name.", "audits", ".csv", func() func(io.Writer) error {
		cabinet, titles := m.Settings().Cabinet.Name, library.Titles(m.Games)
		return func(w io.Writer) error {
			report, err := books.Read(m.Data.Books())
			if err != nil {
				return err
			}
			if _, err := io.WriteString(w, "\ufeff"); err != nil { // or Excel takes it for a Windows code page
				return err
			}
			return report.WriteCSV(w, cabinet, titles)
		}
	})
}

func (m *Menu) supportNotes() map[string][]byte {
	var status bytes.Buffer
	fmt.Fprintf(&status, "%s\nVersion %s\nClock %s\nScreen %v\n\n", m.Settings().Cabinet.Name, m.Version, m.stamp(), m.Screen)
	for _, alert := range m.Alerts.List() {
		fmt.Fprintln(&status, "Fault:", alert.Text)
	}
	for _, game := range m.Games {
		fmt.Fprintf(&status, "Game: %s (%s)\n", game.ID, game.Title)
	}
	configured, settingsErr := config.Encode(m.Config.Stored())
	attached, devicesErr := json.MarshalIndent(m.roster(), "", "  ")
	if err := errors.Join(settingsErr, devicesErr); err != nil {
		fmt.Fprintln(&status, "Left out:", err)
	}
	return map[string][]byte{"status.txt": status.Bytes(), "settings.yaml": configured, "attached.json": attached}
}

// filePicker gives an item that lists a stick's files of one kind.
func (m *Menu) filePicker(s *sticks.Stick, label, help string, endings []string, use func(s *sticks.Stick, file string)) page.Item {
	item := page.Item{Label: label, Help: help, Value: "None found"}
	if files := s.Contents.Ending(endings...); len(files) > 0 {
		item.Value = count(len(files), "file")
	}
	item.Open = m.onStick(s, label, func() page.Page {
		p := page.Page{Text: help}
		for _, file := range s.Contents.Ending(endings...) {
			p.Items = append(p.Items, page.Item{Label: strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)),
				Help: strings.TrimPrefix(file, s.Contents.Dir+"/"), Do: always(func() { use(s, file) })})
		}
		return orEmpty(p, "No "+endings[0]+" file is on the stick")
	})
	return item
}

// inBackground runs work that reports no progress.
func (m *Menu) inBackground(s *sticks.Stick, title string, work func() error, worked func()) {
	m.await(title, m.Sticks.Start(s, func(context.Context, func(sticks.Step)) error { return work() }), worked)
}

func (m *Menu) importSettings(s *sticks.Stick, file string) {
	var read config.File
	present := m.Config.Stored()
	m.inBackground(s, "Import settings", func() error {
		opened, err := os.Open(file)
		if err != nil {
			return err
		}
		defer opened.Close()
		text, err := io.ReadAll(io.LimitReader(opened, config.MaxFile+1))
		if err == nil {
			read, err = config.Parse(text, present)
		}
		if err == nil && read.HasPINs() {
			err = errors.New("it sets a PIN, which is done under System")
		}
		if err != nil {
			return fmt.Errorf("%s: %w", filepath.Base(file), err)
		}
		return nil
	}, func() {
		const help = "Prices and other settings become those in the file. This cabinet keeps its screen, PINs, calibration and totals."
		m.Push(m.Confirm("Import settings", help, m.saying("The settings are imported.", func() error {
			return m.change(func(s *settings.Settings) {
				read.Settings.Display = s.Display // a change to it must be seen to be confirmed
				*s = read.Settings
			})
		})))
	})
}

func (m *Menu) installBezel(s *sticks.Stick, file string) {
	m.inBackground(s, "Bezel artwork", func() error {
		if _, err := art.Load(file); err != nil {
			return fmt.Errorf("%s: %w", filepath.Base(file), err)
		}
		picture, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		return storage.WriteFile(m.Data.Bezel(), picture)
	}, func() { m.Say("The artwork is installed. " + removal(s)) })
}

func (m *Menu) restore(s *sticks.Stick, file string) {
	var label backup.Label
	m.inBackground(s, "Restore a backup", func() (err error) {
		label, err = backup.Describe(file)
		return err
	}, func() {
		help := fmt.Sprintf("From %s (%s).\nSettings, PINs, calibration, scores and saves are replaced, and the cabinet restarts. "+
			"Its totals are taken only if it has counted more than this cabinet.", label.Cabinet, label.Made)
		m.Push(m.Confirm("Restore it", help, always(func() {
			// Once begun it is seen through, whatever becomes of the menu.
			m.usb.restoring = m.Sticks.Start(s, func(context.Context, func(sticks.Step)) error { return backup.Stage(m.Data, file) })
			m.await("Restore a backup", m.usb.restoring, func() { m.Push(page.Fixed(restarting("Restore a backup", s))) })
		})))
	})
}

// RestartIsDue reports that a backup has been staged, and that there has been time to read so.
func (m *Menu) RestartIsDue() bool {
	if job := m.usb.restoring; job != nil && job.Done && job.Err == nil {
		m.usb.restoring, m.usb.restartAt = nil, m.now+2*time.Second
	}
	return m.usb.restartAt != 0 && m.now >= m.usb.restartAt
}

func (m *Menu) lacksSinden(s *sticks.Stick) bool {
	return s.Contents.Sinden != "" && !sinden.Installed(m.Data)
}

func (m *Menu) sindenItem(s *sticks.Stick) page.Item {
	file := s.Contents.Sinden
	return m.confirmedJob("Install the Sinden software", "The vendor's own, from "+filepath.Base(file)+". Sinden guns need it to aim.", func() {
		m.inBackground(s, "Sinden software", func() error { return sinden.Install(m.Data, file) }, func() {
			if m.Sinden != nil {
				m.Sinden.Restart(m.Settings().Controls.SindenRecoil)
			}
			m.Say("The Sinden software is installed. " + removal(s))
		})
	})
}
