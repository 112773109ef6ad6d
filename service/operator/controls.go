package operator

import (
	"fmt"
	"slices"
	"strings"

	"upright/input"
	"upright/input/devices"
	"upright/input/mapping"
	"upright/input/recognize"
	"upright/service/page"
	"upright/service/sheet"
)

func (m *Menu) roster() []devices.Device {
	if m.Hub == nil {
		return nil
	}
	return m.Hub.Roster()
}

func (m *Menu) controls() page.Page {
	p := page.Page{Title: "Controls and guns", Items: slices.Concat(m.calibrationItems(), m.deviceItems(), m.members("controls"))}
	if m.Hub != nil {
		p.Items = append(p.Items, m.confirmed("Forget unplugged devices", "Their seats and mappings go, and so does any alert for a missing gun.", "They are forgotten.", m.Hub.ForgetAbsent))
	}
	return p
}

// calibrationItems offers as many seats as there are guns, and any other that a gun is in.
func (m *Menu) calibrationItems() (items []page.Item) {
	guns := slices.DeleteFunc(slices.Clone(m.roster()), func(d devices.Device) bool { return d.Kind != recognize.Gun || d.Status != devices.Ready })
	for seat := input.Player(1); seat.Valid(); seat++ {
		item := page.Item{Label: fmt.Sprintf("Calibrate player %d's gun", seat), Open: m.calibration(seat),
			Help: "The first gun whose trigger is pulled takes this seat. Stand where a player would."}
		switch at := slices.IndexFunc(guns, func(d devices.Device) bool { return d.Seat == seat }); {
		case at >= 0 && guns[at].Calibrated:
			item.Value, item.Tone = "Calibrated", sheet.Good
		case at >= 0:
			item.Value, item.Tone = "Not yet", sheet.Warning
		case int(seat) > len(guns):
			continue
		}
		items = append(items, item)
	}
	if len(items) == 0 {
		return []page.Item{{Label: "No gun is plugged in", Help: "Plug one in, in its mouse mode, and it can be calibrated here."}}
	}
	return items
}

func (m *Menu) deviceItems() []page.Item {
	return []page.Item{{Label: "Seats and mapping", Open: m.deviceList, Help: "Which player each device is, and what its buttons do."}}
}

func (m *Menu) deviceList() page.Page {
	p := page.Page{Title: "Seats and mapping", Text: "A device keeps its seat by its serial number or, without one, its USB port."}
	for _, d := range m.roster() {
		item := page.Item{Label: d.Name, Value: fmt.Sprint("Player ", d.Seat), Help: fmt.Sprintf("A %s in port %s.", d.Kind, d.Port), Open: m.device(d.ID)}
		if d.Status != devices.Ready {
			item.Value, item.Help, item.Open, item.Tone = "Not in use", "It is not in use: "+d.Reason+".", nil, sheet.Warning
		}
		p.Items = append(p.Items, item)
	}
	return orEmpty(p, "Nothing is plugged in")
}

func (m *Menu) device(id devices.ID) page.Builder {
	return func() page.Page {
		roster := m.roster()
		at := slices.IndexFunc(roster, func(d devices.Device) bool { return d.ID == id })
		if at < 0 {
			return page.Page{Title: "Seats and mapping", Text: "Plug the device in again to go on.", Extras: sheet.Extras{Notice: "Unplugged"}}
		}
		d := roster[at]
		p := page.Page{Title: d.Name, Text: strings.TrimSpace(fmt.Sprintf("A %s in port %s.\n\n%s", d.Kind, d.Port, d.Advice)), Items: []page.Item{
			{Label: "Seat", Value: fmt.Sprint("Player ", d.Seat), Help: "It swaps with whichever of its kind has that seat.", Adjust: func(step int) error {
				return m.Hub.SetSeat(id, input.Player((int(d.Seat)-1+step+input.Players)%input.Players+1))
			}},
			{Label: "Map the stick and buttons", Open: m.mapper(id, mapping.Panel()), Help: "Press each one as it is named."},
		}}
		for _, s := range input.Switches() {
			if !s.Control.Seated() {
				p.Items = append(p.Items, page.Item{Label: "Choose its " + s.String() + " switch", Open: m.mapper(id, []mapping.Target{mapping.To(s.Control)}),
					Help: "Keep coin, service and test switches where players cannot reach them."})
			}
		}
		if d.Mapped {
			p.Items = append(p.Items, m.confirmed("Restore its own mapping", "Everything that you have mapped on it is forgotten.", "Done.", func() error { return m.Hub.Bind(id, nil) }))
		}
		return p
	}
}

// mapper takes the device's controls for itself, so it ends by running out of time and needs no button to leave.
func (m *Menu) mapper(id devices.ID, targets []mapping.Target) page.Builder {
	return page.Lazy(func() page.Builder {
		mapper := mapping.NewMapper(targets, input.Now())
		m.Report(m.Hub.Capture(id))
		m.listen = func(r devices.Report) {
			if r.Device == id && r.Edge != nil {
				mapper.Edge(*r.Edge, input.Now())
			}
		}
		p := page.Page{Title: "Mapping", BackLabel: "Cancel", Text: "Press each control as it is named. One that you do not press is passed over."}
		p.Leave = func() {
			m.listen = nil
			m.Report(m.Hub.Capture(""))
		}
		p.Tick = func() {
			if mapper.Tick(input.Now()); mapper.Done() {
				m.Pop()
				if m.Say(count(len(mapper.Result()), "control") + " mapped."); len(mapper.Result()) > 0 {
					m.Report(m.Hub.Bind(id, mapper.Result()))
				}
			}
		}
		return func() page.Page {
			v := mapper.View(input.Now())
			p.Progress = new(float64(v.Step-1) / float64(v.Steps))
			p.Notice = fmt.Sprintf("Press %s\n%d", strings.TrimPrefix(v.Asking.String(), "p1."), v.SecondsLeft)
			if v.Release || v.Done {
				p.Notice = "Let go"
			} else if v.Taken {
				p.Notice += "\nThat one is taken"
			}
			return p
		}
	})
}
