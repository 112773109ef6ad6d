package drive

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"upright/appliance/bus"
	"upright/input"
	"upright/runtime/view"
	"upright/service/sheet"
)

// Hold presses a switch for so many ticks.
func (r *Run) Hold(name string, ticks int) {
	r.Line(fmt.Sprintf(`{"cmd":"press","switch":%q}`, name))
	r.Tick(ticks)
	r.Line(fmt.Sprintf(`{"cmd":"release","switch":%q}`, name))
}

// Aim points a gun at fractions of the screen.
func (r *Run) Aim(player input.Player, x, y float64) {
	r.send(bus.Command{Verb: bus.Verb(input.Aim), Player: player, X: x, Y: y})
}

// Simulate works a simulated device. What that does arrives in its own time.
func (r *Run) Simulate(format string, a ...any) {
	r.send(bus.Command{Verb: bus.Simulate, Text: fmt.Sprintf(format, a...)})
}

// Sheet gives what the service menu shows, or the zero value if it is closed.
func (r *Run) Sheet() (s sheet.Sheet) {
	_ = json.Unmarshal([]byte(r.Query().Text("sheet")), &s)
	return s
}

// Hands works the service menu in one of the ways that an operator can.
type Hands struct {
	*Run
	// Choose chooses something on the sheet that is showing.
	Choose func(s sheet.Sheet, target sheet.Target)
	// Escape leaves a page that has taken the controls for itself.
	Escape func()
	// Press is for a page that takes any button.
	Press func()
}

const pastAnyHold = 150

// TwoButtons uses the service and test switches alone.
func TwoButtons(r *Run) Hands {
	return Hands{r, func(s sheet.Sheet, target sheet.Target) {
		for left := len(s.Rows) + 2; s.Selected != target && left > 0; left-- {
			r.Tap("service")
			s = r.Sheet()
		}
		r.Tap("test")
	}, func() { r.Hold("service", pastAnyHold) }, func() { r.Tap("test") }}
}

// Gun uses player 1's gun alone, on that part of a screen of that size.
func Gun(r *Run, place view.Place, width, height float64) Hands {
	unit := place.Unit()
	layout := sheet.LayoutFor(view.Rect{W: place.W / unit, H: place.H / unit})
	return Hands{r, func(s sheet.Sheet, target sheet.Target) {
		at := layout.Place(&s, target)
		x, y := place.ToScreen((at.X+at.W*0.3)*unit, (at.Y+at.H/2)*unit)
		r.Shoot(1, x/width, y/height)
	}, func() { r.Hold("p1.reload", pastAnyHold) }, func() { r.Shoot(1, 0.5, 0.5) }}
}

// Go chooses, one after another, the rows whose labels start so.
func (h Hands) Go(labels ...string) error {
	for _, label := range labels {
		s := h.Sheet()
		find := func() int {
			if at := slices.IndexFunc(s.Rows, func(r sheet.Row) bool { return r.Label == label }); at >= 0 {
				return at
			}
			return slices.IndexFunc(s.Rows, func(r sheet.Row) bool { return strings.HasPrefix(r.Label, label) })
		}
		for turns := s.Count; find() < 0; turns-- {
			if turns <= 1 {
				return fmt.Errorf("the page %q has no %q (%s)", s.Title, label, s.Message)
			}
			h.Choose(s, sheet.More)
			s = h.Sheet()
		}
		h.Choose(s, sheet.Target(find()))
	}
	return nil
}

// Enter types on a keypad, and chooses OK.
func (h Hands) Enter(text string) error { return h.Go(append(strings.Split(text, ""), "OK")...) }

// Back leaves so many pages.
func (h Hands) Back(pages int) {
	for range pages {
		h.Choose(h.Sheet(), sheet.Back)
	}
}
