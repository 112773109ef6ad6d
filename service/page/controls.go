package page

import (
	"time"

	"upright/input"
	"upright/service/sheet"
)

// repeatDelay is how long a switch is held before it acts again at every tick.
const repeatDelay = 450 * time.Millisecond

type repeat struct {
	held input.Switch
	from time.Duration
	act  func()
}

// pointer is a gun's aim in fractions of the screen, and what it was last over.
type pointer struct {
	x, y float64
	over sheet.Target
}

// Input takes an event, whose aim is in fractions of the screen that Resize described.
func (n *Navigator) Input(e input.Event) {
	if len(n.stack) == 0 {
		return
	}
	pressed := e.Kind == input.Press || e.Kind == input.Type && e.Text == "\n"
	if pressed {
		n.touched, n.message = n.now, ""
	}
	if e.Kind == input.Aim {
		n.pointers[e.Player-1].x, n.pointers[e.Player-1].y = e.X, e.Y
	}
	switch {
	case n.top().Input != nil:
		n.top().Input(e)
	case pressed:
		n.press(e.Switch)
	case e.Kind == input.Aim:
		n.hover(e.Player)
		return
	case e.Kind == input.Release && e.Switch == n.repeat.held:
		n.repeat = repeat{}
	}
	n.Refresh()
}

// AtKeypad reports whether the page takes text.
func (n *Navigator) AtKeypad() bool { return len(n.stack) > 0 && n.top().Type != nil }

// Type gives a keypad a keyboard's text, and selects OK for the Enter key.
func (n *Navigator) Type(text string) {
	if !n.AtKeypad() {
		return
	}
	l := n.top()
	for _, character := range text {
		l.Type(character)
	}
	l.button, l.cursor, n.touched, n.message = sheet.Nothing, len(l.Items)-1, n.now, ""
	n.Refresh()
}

// Repeating reports whether a switch is being held that will act again.
func (n *Navigator) Repeating() bool { return n.repeat.act != nil }

func (n *Navigator) press(s input.Switch) {
	hold := func(act func()) {
		n.repeat = repeat{s, n.now + repeatDelay, act}
		act()
	}
	across := max(1, n.top().KeysAcross)
	switch s.Control {
	case input.Service:
		hold(n.next)
	case input.Up:
		hold(func() { n.move(-across) })
	case input.Down:
		hold(func() { n.move(across) })
	case input.Left:
		hold(func() { n.sideways(-1) })
	case input.Right:
		hold(func() { n.sideways(1) })
	case input.Test, input.Start, input.Button1, input.None: // the last is the Enter key
		n.choose()
	case input.Button2, input.Reload, input.Exit:
		n.back()
	case input.Trigger:
		switch hit, step := n.under(s.Player); {
		case hit == sheet.Nothing:
		case step != 0:
			n.focus(hit)
			hold(func() { n.sideways(step) })
		default:
			n.focus(hit)
			n.choose()
		}
	}
}

func (n *Navigator) under(player input.Player) (sheet.Target, int) {
	p, s := n.pointers[player-1], n.Sheet()
	return sheet.LayoutFor(n.screen).Hit(&s, p.x*n.screen.W, p.y*n.screen.H)
}

// hover selects only when the aim reaches something new, so a gun at rest does not fight the buttons.
func (n *Navigator) hover(player input.Player) {
	hit, _ := n.under(player)
	if p := &n.pointers[player-1]; hit != p.over {
		if p.over = hit; hit != sheet.Nothing {
			n.repeat = repeat{}
			n.focus(hit)
		}
	}
}

func (n *Navigator) focus(t sheet.Target) {
	l := n.top()
	if l.button = t; t >= 0 {
		l.button, l.cursor = sheet.Nothing, l.cursor/n.capacity()*n.capacity()+int(t)
	}
}

// next goes round one sheet and its buttons, so that Back is never far from an operator with two buttons.
func (n *Navigator) next() {
	switch s := n.Sheet(); {
	case s.Selected == sheet.Back && len(s.Rows) > 0:
		n.focus(0)
	case s.Selected >= 0 && int(s.Selected) < len(s.Rows)-1:
		n.focus(s.Selected + 1)
	case s.Selected != sheet.More && s.Count > 1:
		n.focus(sheet.More)
	default:
		n.focus(sheet.Back)
	}
}

// move goes through the whole list, with Back between its end and its start.
func (n *Navigator) move(by int) {
	l := n.top()
	switch to := l.cursor + by; {
	case len(l.Items) == 0:
	case l.button != sheet.Nothing && by > 0:
		l.button, l.cursor = sheet.Nothing, 0
	case l.button != sheet.Nothing:
		l.button, l.cursor = sheet.Nothing, len(l.Items)-1
	case to < 0 || to >= len(l.Items):
		l.button = sheet.Back
	default:
		l.cursor = to
	}
}

func (n *Navigator) sideways(step int) {
	switch l := n.top(); {
	case l.KeysAcross > 0:
		n.move(step)
	case l.button == sheet.Nothing && l.Items[l.cursor].Adjust != nil:
		n.Report(l.Items[l.cursor].Adjust(step))
	default:
		n.turn(step)
	}
}

func (n *Navigator) turn(by int) {
	if s := n.Sheet(); s.Count > 1 {
		n.top().cursor = (s.Number - 1 + by + s.Count) % s.Count * n.capacity()
	}
}

func (n *Navigator) choose() {
	l := n.top()
	switch l.button {
	case sheet.Back:
		n.back()
	case sheet.Previous:
		n.turn(-1)
	case sheet.More:
		n.turn(1)
	default:
		switch item := l.Items[l.cursor]; {
		case item.Open != nil:
			n.Push(item.Open)
		case item.Do != nil:
			n.Report(item.Do())
		case item.Adjust != nil:
			n.Report(item.Adjust(1))
		}
	}
}

func (n *Navigator) back() {
	if back := n.top().Back; back != nil {
		back()
	} else {
		n.Pop()
	}
}
