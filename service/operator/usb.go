package operator

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"upright/input"
	"upright/service/page"
	"upright/service/pins"
	"upright/service/sheet"
	"upright/service/sticks"
)

const (
	usbTitle     = "USB stick"
	safeToRemove = "The stick is safe to remove."
	// offerPatience gives the screen back to players when nobody takes up an offer.
	offerPatience = time.Minute
	// startUp is how long a stick that was left plugged in takes to appear.
	startUp = 20 * time.Second
)

// usb is what the menu remembers about sticks.
type usb struct {
	// waiting holds the sticks that have yet to be offered, and says of each whether it was there at power-on.
	waiting map[*sticks.Stick]bool
	known   []*sticks.Stick
	// offering is the stick whose games are being offered outside the service menu.
	offering *sticks.Stick
	// restoring stages a backup, and restartAt is then when the cabinet must start again.
	restoring *sticks.Job
	restartAt time.Duration
}

// WatchSticks is due after each Tick. Sticks are left alone until the operator
// is in the menu, unless play is free, there is no PIN, and no game is being
// played. It may then give a function that offers a stick's games.
func (m *Menu) WatchSticks(playing bool) (offer func()) {
	if !m.IsOpen() {
		m.usb.offering = nil
	}
	unattended := !m.IsOpen() && !playing && m.Settings().FreePlay && !m.Lock.Has(pins.Operator)
	m.Sticks.Tick(func(s *sticks.Stick) bool {
		_, waiting := m.usb.waiting[s]
		return m.IsOpen() && m.role != pins.Nobody || s == m.usb.offering || unattended && waiting && !s.IsDrive()
	})
	waiting := map[*sticks.Stick]bool{}
	for _, s := range m.Sticks.Sticks {
		leftIn, waits := m.usb.waiting[s]
		if !slices.Contains(m.usb.known, s) {
			leftIn, waits = m.now < m.Settings().Deadline(startUp), true
		}
		switch read := s.Contents != nil || s.Failure != nil || s.Problem != ""; {
		case !waits:
		case !unattended || !read || offer != nil:
			waiting[s] = leftIn
		case m.worthOffering(s, leftIn):
			offer = func() { m.offer(s) }
			m.usb.offering = s
		}
	}
	m.usb.waiting, m.usb.known = waiting, slices.Clone(m.Sticks.Sticks)
	m.Refresh()
	return offer
}

// worthOffering does not nag, at every power-on, about a stick that was left in.
func (m *Menu) worthOffering(s *sticks.Stick, leftIn bool) bool {
	if s.Contents == nil {
		return !leftIn
	}
	return len(s.Contents.Fresh()) > 0 || !leftIn && len(s.Contents.Games) > 0 || m.lacksSinden(s)
}

// offer shows a stick's games, and nothing that changes a setting.
func (m *Menu) offer(s *sticks.Stick) {
	m.begin(pins.Nobody)
	list := m.onStick(s, "Games on the stick", func() page.Page {
		p := m.stickGames(s)
		if m.lacksSinden(s) {
			p.Items = slices.Insert(p.Items, 0, m.sindenItem(s))
		}
		return p
	})
	m.Push(func() page.Page {
		p := list()
		p.BackLabel = "Close"
		p.Tick = func() {
			if !m.Sticks.Holds(s) || m.Idle() > m.Settings().Deadline(offerPatience) {
				m.PopTo(0)
			}
		}
		return p
	})
}

func (m *Menu) usbItem() page.Item {
	item := page.Item{Label: usbTitle, Value: "None", Open: m.usbPage, Help: "Install games, export audits and settings, back up and restore."}
	if m.role == pins.Collector {
		item.Help = "Export the audits."
	}
	if plugged := len(m.Sticks.Sticks); plugged > 0 {
		item.Value, item.Tone = fmt.Sprint(plugged, " plugged in"), sheet.Good
	}
	return item
}

func (m *Menu) usbPage() page.Page {
	p := page.Page{Title: usbTitle, Text: "Choose a stick."}
	switch plugged := m.Sticks.Sticks; len(plugged) {
	case 0:
		p.Text = "Plug in a stick. It may be formatted as FAT32, exFAT, NTFS or ext4."
	case 1:
		p = m.stickPage(plugged[0])()
	default:
		for _, s := range plugged {
			item := page.Item{Label: s.Name, Open: m.stickPage(s)}
			if s.IsDrive() {
				item.Value = "Drive of games"
			}
			p.Items = append(p.Items, item)
		}
	}
	if drive, there := m.Sticks.Drive(); drive.Serial != "" && !there && m.role == pins.Operator {
		p.Notice, p.Items = "", append(p.Items, m.confirmed("Forget the drive of games",
			drive.Name+" is not plugged in, so its games are off the menu.", "It is forgotten.", m.Sticks.ForgetDrive))
	}
	if len(m.Sticks.Sticks) == 0 && len(p.Items) == 0 {
		p.Notice = "Plug in a stick"
	}
	return p
}

// onStick gives a page that needs a stick's contents, or else says why there are none.
func (m *Menu) onStick(s *sticks.Stick, title string, build page.Builder) page.Builder {
	return func() page.Page {
		p := page.Page{Text: s.Name}
		switch {
		case !m.Sticks.Holds(s):
			p.Notice = "The stick is gone"
		case s.Problem != "":
			p.Notice, p.Text = "This stick cannot be used", s.Problem
		case s.Failure != nil:
			p.Notice, p.Text = "This stick cannot be read", sentence(s.Failure)
		case s.Contents == nil:
			p.Notice, p.Busy = "Reading the stick", true
		default:
			p = build()
		}
		p.Title = title
		return p
	}
}

func sentence(why error) string {
	text := why.Error()
	if first, _, _ := strings.Cut(text, " "); !strings.ContainsAny(first, ".:/") && text != "" { // or it is a file's name
		text = strings.ToUpper(text[:1]) + text[1:]
	}
	return strings.TrimSuffix(text, ".") + "."
}

func removal(s *sticks.Stick) string {
	if s.IsDrive() {
		return "Games are played from this drive, so leave it plugged in."
	}
	return safeToRemove
}

// restarting is a page that no press leaves.
func restarting(title string, s *sticks.Stick) page.Page {
	return page.Page{Title: title, Text: removal(s), Extras: sheet.Extras{Notice: "Restarting"}, Input: func(input.Event) {}, Busy: true}
}

func (m *Menu) stickPage(s *sticks.Stick) page.Builder {
	return m.onStick(s, usbTitle, func() page.Page {
		delete(m.usb.waiting, s) // the operator has seen it
		p := page.Page{Text: s.Name + "\n" + removal(s), Items: []page.Item{m.exportAudits(s)}}
		if m.role == pins.Collector {
			return p
		}
		games := page.Item{Label: "Install games", Value: "None found", Help: "See what the stick holds, and how each game stands to this cabinet's.",
			Open: m.onStick(s, "Games on the stick", func() page.Page { return m.stickGames(s) })}
		if found, fresh := len(s.Contents.Games), len(s.Contents.Fresh()); fresh > 0 {
			games.Value, games.Tone = fmt.Sprintf("%d new of %d", fresh, found), sheet.Good
		} else if found > 0 {
			games.Value = fmt.Sprint(found, " found")
		}
		p.Items = slices.Concat([]page.Item{games}, p.Items, m.editorItems(s), m.fileItems(s), []page.Item{m.driveItem(s)})
		return p
	})
}

func (m *Menu) driveItem(s *sticks.Stick) page.Item {
	if s.IsDrive() {
		return m.confirmed("Stop playing games from it", "Its games leave the menu, and stay on the drive. New ones go to the cabinet's own disk.",
			"It is an ordinary stick again.", m.Sticks.ForgetDrive)
	}
	const help = "For a drive that stays plugged in. Games that you install from now on go to its folder Upright/games. Nothing on it is erased."
	return m.confirmedJob("Keep games on this drive", help, func() {
		m.await("Setting up the drive", m.Sticks.KeepGamesOn(s), func() { m.Say("New games will be kept on this drive.") })
	})
}

// confirmedJob gives an item that asks before it starts a job.
func (m *Menu) confirmedJob(label, help string, start func()) page.Item {
	return page.Item{Label: label, Help: help, Open: m.Confirm(label, help, always(start))}
}

// await shows a job until it is done, and then calls worked or shows why not.
// The job stops if the menu is closed under it.
func (m *Menu) await(title string, job *sticks.Job, worked func()) {
	m.Push(func() page.Page {
		step := job.Step()
		p := page.Page{Title: title, Text: "Leave everything plugged in.", Busy: true, BackLabel: "Stop", Leave: job.Stop}
		p.Notice = "Please wait"
		if step.Text != "" {
			p.Text = step.Text + "\n\n" + p.Text
			p.Notice, p.Progress = fmt.Sprintf("%d%%", int(100*step.Fraction)), &step.Fraction
		}
		p.Back = func() { m.Push(m.Confirm("Stop", "Whatever is not finished is left as it was.", always(job.Stop))) }
		p.Tick = func() {
			if !job.Done {
				return
			}
			if m.Pop(); job.Err != nil {
				m.Push(page.Fixed(page.Page{Title: title, Text: sentence(job.Err), Extras: sheet.Extras{Notice: "It did not work"}}))
			} else {
				worked()
			}
		}
		return p
	})
}
