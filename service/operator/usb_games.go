package operator

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"upright/games/library"
	"upright/games/manifest"
	"upright/input/devices"
	"upright/input/recognize"
	"upright/service/page"
	"upright/service/sheet"
	"upright/service/sticks"
)

// standings says how each status looks, what it means, and what installing is then called.
var standings = map[library.Status]struct {
	label         string
	tone          sheet.Tone
	meaning, verb string
}{
	library.New:      {"New", sheet.Good, "It is not on this cabinet.", "Install"},
	library.Newer:    {"Newer", sheet.Good, "It is newer than this cabinet's. Scores, saves and prices are kept.", "Upgrade"},
	library.Same:     {"Same", sheet.Plain, "This cabinet has it already.", "Install again"},
	library.Older:    {"Older", sheet.Warning, "It is older than this cabinet's. Scores, saves and prices are kept.", "Go back to this one"},
	library.Broken:   {label: "Broken", tone: sheet.Bad},
	library.Emulated: {label: "Needs emulation", tone: sheet.Warning},
}

func size(bytes int64) string { return humanize.Bytes(uint64(bytes)) }

func (m *Menu) stickGames(s *sticks.Stick) page.Page {
	p := page.Page{Text: s.Name, Headings: [2]string{"Status", "Size"}}
	if fresh := s.Contents.Fresh(); len(fresh) > 0 {
		var bytes int64
		for _, game := range fresh {
			bytes += game.Bytes
		}
		help := fmt.Sprintf("Installs all that are new or newer: %s in all, with %s free.", size(bytes), size(int64(s.Contents.Room[fresh[0].Dir])))
		item := m.confirmedJob("Install "+count(len(fresh), "game"), help, func() { m.install(s, fresh) })
		item.Second, item.Tone = size(bytes), sheet.Good
		p.Items = append(p.Items, item)
	}
	attached := m.attached()
	for i, game := range s.Contents.Games {
		standing := standings[game.Status]
		item := page.Item{Label: game.Title, Value: standing.label, Tone: standing.tone, Help: standing.meaning}
		if game.Heavy != nil && game.Status != library.Same {
			item.Value += ", heavy"
		}
		if game.Why != nil {
			item.Help = sentence(game.Why)
		} else {
			item.Second, item.Open = size(game.Bytes), m.onStick(s, game.Title, func() page.Page { return m.stickGame(s, i) })
		}
		if warnings := warningsFor(game, s.Contents, attached); len(warnings) > 0 {
			item.Tone, item.Help = sheet.Warning, strings.Join(append(warnings, item.Help), "\n")
		}
		p.Items = append(p.Items, item)
	}
	if len(p.Items) == 0 {
		p.Notice, p.Text = "No games found", "A Singe game is a .singe script or a zip rom, with a framefile of the same name, and its video."
	}
	return p
}

// attached says which controls there are. With no device open, it cannot tell, and says all.
func (m *Menu) attached() map[manifest.Control]bool {
	roster := m.roster()
	has := func(kinds ...recognize.Kind) bool {
		return m.Hub == nil || slices.ContainsFunc(roster, func(d devices.Device) bool { return slices.Contains(kinds, d.Kind) })
	}
	wiring, _ := m.Settings().Outputs.GPIO.Wiring() // it has been checked
	_, wiredStick := wiring["p1.up"]
	return map[manifest.Control]bool{
		manifest.Gun: has(recognize.Gun, recognize.Mouse), manifest.Keyboard: has(recognize.Keyboard),
		manifest.Joystick: wiredStick || has(recognize.Pad, recognize.Encoder, recognize.Keyboard, recognize.Buttons),
	}
}

func warningsFor(game library.Candidate, contents *sticks.Contents, attached map[manifest.Control]bool) (warnings []string) {
	if game.Why != nil {
		return nil
	}
	if room := int64(contents.Room[game.Dir]); game.Bytes > room && game.Status != library.Same {
		warnings = append(warnings, fmt.Sprintf("It needs %s, and only %s is free.", size(game.Bytes), size(room)))
	}
	if !attached[game.Controls] {
		warnings = append(warnings, fmt.Sprintf("It is played with a %s, and none is plugged in.", game.Controls))
	}
	if game.Heavy != nil && game.Status != library.Same {
		warnings = append(warnings, sentence(game.Heavy))
	}
	return warnings
}

func (m *Menu) stickGame(s *sticks.Stick, at int) page.Page {
	if at >= len(s.Contents.Games) {
		return page.Page{}
	}
	game, attached := s.Contents.Games[at], m.attached()
	standing := standings[game.Status]
	install := page.Item{Label: standing.verb, Tone: sheet.Good, Do: always(func() { m.install(s, []library.Candidate{game}) })}
	if game.Heavy != nil {
		install.Label, install.Help = "Convert and install", "The video is made lighter, with the same frame numbers. That can take longer than watching it."
	}
	controls := page.Item{Label: "Played with", Value: "A " + string(game.Controls)}
	if !attached[game.Controls] {
		controls.Value, controls.Tone = controls.Value+" (none here)", sheet.Warning
	}
	found := strings.TrimPrefix(game.Source, s.Contents.Dir+"/")
	return page.Page{Text: strings.Join(append(warningsFor(game, s.Contents, attached), standing.meaning), "\n"), Items: []page.Item{
		install,
		{Label: "Status", Value: standing.label, Tone: standing.tone},
		{Label: "Space needed", Value: size(game.Bytes)},
		{Label: "Space free", Value: size(int64(s.Contents.Room[game.Dir]))},
		controls,
		{Label: "Found as", Value: found, Help: found},
	}}
}

func (m *Menu) install(s *sticks.Stick, games []library.Candidate) {
	var outcomes []library.Outcome
	m.await("Installing", m.Sticks.Install(s, games, func(all []library.Outcome) { outcomes = all }), func() {
		p := page.Page{Title: "Safe to remove", BackLabel: "Done"}
		installed := 0
		for _, o := range outcomes {
			item := page.Item{Label: o.Title, Value: "Installed", Tone: sheet.Good}
			switch {
			case o.Refusal == nil:
				installed++
			case errors.Is(o.Refusal, sticks.ErrStopped):
				item.Value, item.Tone, item.Help = "Stopped", sheet.Warning, sentence(o.Refusal)
			default:
				item.Value, item.Tone, item.Help = "Refused", sheet.Bad, sentence(o.Refusal)
			}
			p.Items = append(p.Items, item)
		}
		slices.SortStableFunc(p.Items, func(a, b page.Item) int { return int(b.Tone - a.Tone) })
		if p.Text = fmt.Sprintf("%d of %s installed.\n", installed, count(len(outcomes), "game")); !m.Sticks.Holds(s) {
			p.Title, p.Text = "The stick is gone", p.Text+"No game was left half installed."
		} else if p.Text += removal(s); s.IsDrive() {
			p.Title = "Finished"
		}
		m.Push(page.Fixed(p))
	})
}
