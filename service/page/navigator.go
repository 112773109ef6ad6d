package page

import (
	"strings"
	"time"

	"upright/input"
	"upright/runtime/view"
	"upright/service/sheet"
)

// Navigator is a stack of pages, and what is selected in each. Its zero value is a closed menu.
type Navigator struct {
	stack  []*level
	screen view.Rect
	// message stays until the next press.
	message string
	tone    sheet.Tone

	now, touched time.Duration
	pointers     [input.Players]pointer
	repeat       repeat
}

type level struct {
	build Builder
	Page
	// cursor is an item. The sheet that shows is the one that holds it.
	cursor int
	// button is the button that is selected in place of the item, or Nothing.
	button sheet.Target
}

// Resize gives the size of the screen, in units.
func (n *Navigator) Resize(screen view.Rect) { n.screen = screen }

// Depth is how many pages are open.
func (n *Navigator) Depth() int { return len(n.stack) }

func (n *Navigator) top() *level { return n.stack[len(n.stack)-1] }

// Push opens a page over the present one.
func (n *Navigator) Push(build Builder) {
	l := &level{build: build, Page: build(), button: sheet.Nothing}
	l.cursor = l.Start
	n.stack, n.repeat, n.touched = append(n.stack, l), repeat{}, n.now
	n.Refresh()
}

// Pop leaves the present page.
func (n *Navigator) Pop() { n.PopTo(len(n.stack) - 1) }

// PopTo leaves pages until so many are open.
func (n *Navigator) PopTo(depth int) {
	for len(n.stack) > max(0, depth) {
		l := n.top()
		if n.stack, n.repeat = n.stack[:len(n.stack)-1], (repeat{}); l.Leave != nil {
			l.Leave()
		}
	}
	if n.Refresh(); len(n.stack) == 0 {
		n.message = ""
	}
}

// Replace opens a page in place of the present one.
func (n *Navigator) Replace(build Builder) {
	message := n.message
	n.Pop()
	n.Push(build)
	n.message = message
}

// Say shows good news until the next press.
func (n *Navigator) Say(text string) { n.message, n.tone = text, sheet.Good }

// Report shows an error, if there is one, until the next press.
func (n *Navigator) Report(err error) {
	if err != nil {
		text := err.Error()
		n.message, n.tone = strings.ToUpper(text[:min(1, len(text))])+text[min(1, len(text)):], sheet.Bad
	}
}

// Refresh builds the present page again.
func (n *Navigator) Refresh() {
	if len(n.stack) == 0 {
		return
	}
	l := n.top()
	wasEmpty := len(l.Items) == 0
	if l.Page = l.build(); wasEmpty { // rows that arrive late are selected as if they had been there
		l.button = sheet.Nothing
	}
	if l.cursor = max(0, min(l.cursor, len(l.Items)-1)); len(l.Items) == 0 {
		l.button = sheet.Back
	}
}

// Tick moves time on. It is due ten times a second.
func (n *Navigator) Tick(now time.Duration) {
	if n.now = now; len(n.stack) == 0 {
		return
	}
	l := n.top()
	if l.Busy || l.Progress != nil {
		n.touched = now
	}
	if n.repeat.act != nil && now >= n.repeat.from {
		n.touched = now
		n.repeat.act()
	}
	if l.Tick != nil {
		l.Tick()
	}
	n.Refresh()
}

// Idle is how long the menu has gone without a press, or anything to wait for.
func (n *Navigator) Idle() time.Duration { return n.now - n.touched }

// capacity is how many of the present page's items make a sheet.
func (n *Navigator) capacity() int {
	l := n.top()
	if l.KeysAcross > 0 {
		return max(1, len(l.Items))
	}
	return sheet.LayoutFor(n.screen).Capacity(l.Headings[0] != "")
}

// Sheet gives what should be on screen. The menu must be open.
func (n *Navigator) Sheet() sheet.Sheet {
	l, capacity := n.top(), n.capacity()
	first := l.cursor / capacity * capacity
	s := sheet.Sheet{
		Title: l.Title, Text: l.Text, Message: n.message, Tone: n.tone, Headings: l.Headings,
		Selected: l.button, Number: first/capacity + 1, Count: max(1, (len(l.Items)+capacity-1)/capacity),
		KeysAcross: l.KeysAcross, Entry: l.Entry, Extras: l.Extras,
	}
	var trail []string
	for _, above := range n.stack[:len(n.stack)-1] {
		trail = append(trail, above.Title)
	}
	s.Trail = strings.Join(trail, "  /  ")
	if s.BackLabel = l.BackLabel; s.BackLabel == "" && l.Input == nil {
		s.BackLabel = "Back"
	}
	for _, item := range l.Items[first:min(first+capacity, len(l.Items))] {
		s.Rows = append(s.Rows, item.row())
	}
	if l.button == sheet.Nothing {
		s.Selected, s.Help = sheet.Target(l.cursor-first), l.Items[l.cursor].Help
	}
	return s
}
