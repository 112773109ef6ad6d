package operator

import (
	"errors"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"upright/appliance/settings"
	"upright/service/page"
	"upright/service/sheet"
)

const zoneTable = "/usr/share/zoneinfo/zone.tab"

func (m *Menu) zone() *time.Location {
	zone, _ := m.Settings().Cabinet.Zone() // it has been checked
	return zone
}

func (m *Menu) timeNow() string {
	if now, trusted := m.Clock.Now(); trusted {
		return now.In(m.zone()).Format("2006-01-02 15:04")
	}
	return "Not set"
}

func (m *Menu) clockPage() page.Page {
	return page.Page{Title: "Clock", Text: m.clockAdvice(), Items: m.clockItems()}
}

func (m *Menu) clockAdvice() string {
	switch {
	case !m.Clock.Settable():
		return "The date and time are this computer's own."
	case !m.Clock.HasBattery():
		return "This board has no battery clock, so it forgets the time when switched off. Until it is set again, trade is counted as undated."
	}
	return "Choose the time zone first."
}

func (m *Menu) clockItems() []page.Item {
	item := page.Item{Label: "Date and time", Value: m.timeNow()}
	if m.Clock.Settable() {
		item.Open = page.Lazy(m.clockSetter)
	}
	return append(m.fields("cabinet.time_zone"), item)
}

func (m *Menu) clockSetter() page.Builder {
	now, _ := m.Clock.Now()
	return m.Enter(page.Entry{
		Title: "Date and time", Keys: page.Digits, Most: 12,
		Text: "Enter the year, month, day, hour and minute as twelve digits. The cabinet's own guess is " + now.In(m.zone()).Format("2006 01 02 15 04") + ".",
		Done: func(digits string) error {
			to, err := time.ParseInLocation("200601021504", digits, m.zone())
			if err != nil {
				return errors.New("that is not a date and time")
			}
			if err := m.Clock.Set(to); err != nil {
				return err
			}
			m.Say("The clock is set to " + m.timeNow() + ".")
			return m.Books.Rewind()
		},
	})
}

// regions lists the time zones by their first part.
func (m *Menu) regions(f settings.Field, present string) page.Builder {
	table, err := os.ReadFile(zoneTable)
	cities := map[string][]page.Choice{}
	for line := range strings.Lines(string(table)) {
		if columns := strings.Fields(line); len(columns) > 2 && line[0] != '#' {
			region, city, _ := strings.Cut(columns[2], "/")
			cities[region] = append(cities[region], page.Choice{Value: columns[2], Label: strings.ReplaceAll(city, "_", " ")})
		}
	}
	depth := m.Depth()
	pick := func(zone string) error {
		err := m.set(f, zone)
		if err == nil {
			m.PopTo(depth)
		}
		return err
	}
	p := page.Page{Title: f.Label, Text: f.Help, Items: []page.Item{{Label: "UTC", Do: func() error { return pick("UTC") }}}}
	if err != nil {
		p.Items = append(p.Items, page.Item{Label: "The tzdata package is missing", Tone: sheet.Bad})
	}
	for _, region := range slices.Sorted(maps.Keys(cities)) {
		slices.SortFunc(cities[region], func(a, b page.Choice) int { return strings.Compare(a.Label, b.Label) })
		p.Items = append(p.Items, page.Item{Label: region, Open: m.Choose(region, "Choose a city that keeps your time.", cities[region], present, pick)})
	}
	return page.Fixed(p)
}
