package operator

import (
	"fmt"
	"strconv"

	"upright/appliance/settings"
	"upright/service/page"
	"upright/service/sheet"
)

// wiring edits a draft of the GPIO lines, since some make sense only in pairs.
func (m *Menu) wiring(f settings.Field) page.Builder {
	draft, _ := m.Settings().Outputs.GPIO.Wiring() // it has been checked
	save := func() error {
		err := m.set(f, settings.LinesFor(draft))
		if err == nil {
			m.Pop()
			m.Say("The wiring is saved.")
		}
		return err
	}
	return func() page.Page {
		p := page.Page{Title: "GPIO lines", Text: "Numbers are the chip's own, not the header's pins. Nothing changes until you save.",
			BackLabel: "Cancel", Items: []page.Item{{Label: "Save", Tone: sheet.Good, Do: save}}}
		for _, job := range settings.Jobs() {
			item := page.Item{Label: string(job), Open: m.line(draft, job)}
			if line, wired := draft[job]; wired {
				item.Value = "Line " + line.String()
			}
			p.Items = append(p.Items, item)
		}
		return p
	}
}

func (m *Menu) line(draft map[settings.Job]settings.Line, job settings.Job) page.Builder {
	return func() page.Page {
		line, wired := draft[job]
		number := page.Item{Label: "Line", Value: "None", Open: m.Enter(page.Entry{Title: "Line", Keys: page.Digits, Most: 4, Text: "Leave it empty for none.",
			Done: func(text string) (err error) {
				if delete(draft, job); text != "" {
					line.Offset, err = strconv.Atoi(text)
					draft[job] = line
				}
				return err
			}})}
		if !wired {
			return page.Page{Title: "Wiring of " + string(job), Items: []page.Item{number}}
		}
		number.Value = fmt.Sprint(line.Offset)
		return page.Page{Title: "Wiring of " + string(job), Items: []page.Item{number, {
			Label: "Inverted", Value: onOff(line.Inverted), Help: "An input is active when low and an output when high, unless inverted.",
			Adjust: func(int) error {
				draft[job] = settings.Line{Offset: line.Offset, Inverted: !line.Inverted}
				return nil
			},
		}}}
	}
}
