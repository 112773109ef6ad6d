package operator

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"upright/appliance/config"
	"upright/appliance/hardware"
	"upright/appliance/settings"
	"upright/appliance/soundcard"
	"upright/service/page"
	"upright/service/sheet"
)

// longestText bounds a text setting that declares no length.
const longestText = 200

// members gives an item for each labelled setting of a section.
func (m *Menu) members(section string) (items []page.Item) {
	for _, f := range settings.Fields() {
		if f.Parent == section && f.Label != "" {
			items = append(items, m.field(f))
		}
	}
	return items
}

func (m *Menu) fields(keys ...string) (items []page.Item) {
	for _, key := range keys {
		items = append(items, m.field(settings.Lookup(key)))
	}
	return items
}

// field makes a setting's item from its declaration.
func (m *Menu) field(f settings.Field) page.Item {
	item := page.Item{Label: f.Label, Help: f.Help}
	if f.Kind == settings.Section {
		item.Open = func() page.Page { return page.Page{Title: f.Label, Items: m.members(f.Key)} }
		return item
	}
	item.Value = m.show(f)
	present := f.Get(new(m.Settings()))
	switch choices := f.Choices; {
	case config.Overridden(f):
		item.Tone, item.Help = sheet.Warning, f.Help+"\n\nIt cannot be changed here while "+f.Variable()+" is set."
	case f.Kind == settings.Flag:
		choices = []string{"false", "true"}
		fallthrough
	case len(choices) > 0:
		item.Adjust = func(step int) error { return m.set(f, cycle(choices, present, step)) }
	case f.Kind == settings.Text:
		item.Open = page.Lazy(func() page.Builder { return m.textEditor(f, present) })
	default:
		item.Adjust = func(step int) error {
			// The next multiple of the step, so that an odd value falls back into line.
			steps := f.Number(new(m.Settings()))/f.Step + float64(step)*0.501
			return m.set(f, strconv.FormatFloat(min(max(f.Least, math.Round(steps)*f.Step), f.Most), 'f', -1, 64))
		}
		item.Open = page.Lazy(func() page.Builder { return m.numberEditor(f) })
	}
	return item
}

func cycle(choices []string, present string, step int) string {
	if len(choices) == 0 {
		return present
	}
	return choices[(max(0, slices.Index(choices, present))+step+len(choices))%len(choices)]
}

func (m *Menu) show(f settings.Field) string {
	s := m.Settings()
	switch value := f.Get(&s); {
	case f.Kind == settings.Flag:
		return onOff(value == "true")
	case f.Unit == settings.MoneyUnit:
		return m.money(int(f.Number(&s)))
	case f.Unit == "%" || f.Unit == "°":
		return value + f.Unit
	case f.Unit == "" && len(f.Choices) > 0:
		return strings.ToUpper(value[:1]) + value[1:]
	case value == "0" && f.Key == "pricing.expiry_minutes":
		return "Never"
	case value == "" && f.Key == "cabinet.time_zone":
		name, _ := time.Now().Zone()
		return name
	case value == "" && (f.Key == "sound.output" || f.Key == "outputs.gpio.chip"):
		return "Automatic"
	default:
		return cmp.Or(strings.TrimSpace(value+" "+f.Unit), "None")
	}
}

func onOff(on bool) string {
	if on {
		return "On"
	}
	return "Off"
}

func (m *Menu) set(f settings.Field, value string) error {
	edit := func(s *settings.Settings) error { return f.Set(s, value) }
	if f.Parent == "display" {
		return m.tryDisplay(edit)
	}
	return m.Config.Change(edit)
}

func (m *Menu) change(edit func(*settings.Settings)) error {
	return m.Config.Change(func(s *settings.Settings) error { edit(s); return nil })
}

func (m *Menu) numberEditor(f settings.Field) page.Builder {
	e := page.Entry{Title: f.Label, Keys: page.Digits, Most: 7, Done: func(text string) error { return m.set(f, text) }}
	limits := strings.TrimSpace(fmt.Sprintf("From %.7g to %.7g %s", f.Least, f.Most, f.Unit))
	if f.Unit == settings.MoneyUnit {
		limits = "Enter it with no decimal point: 150 is " + m.money(150)
	}
	if e.Text = fmt.Sprintf("Now %s. %s.\n\n%s", m.show(f), limits, f.Help); f.Kind == settings.Decimal {
		e.Keys = page.Decimals
	}
	return m.Enter(e)
}

// textEditor offers a list where the machine knows the likely answers.
func (m *Menu) textEditor(f settings.Field, present string) page.Builder {
	set := func(text string) error { return m.set(f, text) }
	var choices []page.Choice
	switch {
	case f.Key == "cabinet.time_zone":
		return m.regions(f, present)
	case f.Key == "outputs.gpio.lines":
		return m.wiring(f)
	case f.Key == "sound.output":
		choices = []page.Choice{{Label: "Automatic"}}
		for _, output := range soundcard.Outputs() {
			choices = append(choices, page.Choice{Value: output.Name, Label: output.Description})
		}
	case f.Key == "pricing.currency":
		for _, code := range strings.Fields("USD EUR GBP JPY CAD AUD MXN BRL CHF") {
			choices = append(choices, page.Choice{Value: code, Label: code})
		}
		p, depth := m.Choose(f.Label, f.Help, choices, present, set)(), m.Depth()
		p.Items = append(p.Items, page.Item{Label: "Another", Open: m.Enter(page.Entry{Title: f.Label, Text: f.Help, Keys: page.Letters, Most: 3, Done: func(code string) error {
			err := set(strings.ToUpper(code))
			if err == nil {
				m.PopTo(depth)
			}
			return err
		}})})
		return page.Fixed(p)
	case strings.HasSuffix(f.Key, ".port"):
		choices = []page.Choice{{Label: "None"}}
		for _, port := range hardware.SerialPorts() {
			choices = append(choices, page.Choice{Value: port, Label: strings.TrimPrefix(port, "/dev/")})
		}
	default:
		return m.Enter(page.Entry{Title: f.Label, Text: f.Help, Keys: page.Letters, Value: present, Most: cmp.Or(int(f.Most), longestText), Done: set})
	}
	return m.Choose(f.Label, f.Help, choices, present, set)
}
