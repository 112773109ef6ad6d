// Package page is how the service menu is described and worked. A page is a
// function that lists its items as they are now. Two buttons, a stick or a gun
// can each reach all of them.
package page

import (
	"sync"

	"upright/input"
	"upright/service/sheet"
)

// Builder makes a page. It runs after every press and ten times a second, so it must be quick.
type Builder func() Page

// Page is one level of the menu.
type Page struct {
	Title, Text string
	// Headings names the columns of Item.Value and Item.Second.
	Headings [2]string
	Items    []Item
	// Start is the item that is selected at first.
	Start int
	// KeysAcross, if set, makes the items a keypad under Entry.
	KeysAcross int
	Entry      string
	// Type takes a keyboard's character for a keypad, whose last item is OK.
	Type func(character rune)
	sheet.Extras

	// Back, if set, runs in place of leaving, and BackLabel names it.
	Back      func()
	BackLabel string
	// Input, if set, takes every event in place of the items. The page must pop itself.
	Input func(input.Event)
	// Tick runs ten times a second while the page shows.
	Tick func()
	// Leave runs when the page is popped, or the menu closes.
	Leave func()
	// Busy keeps the menu from closing for want of a press. A page with Progress is always busy.
	Busy bool
}

// Item is one row. With no Open, Do or Adjust it is only a fact.
type Item struct {
	Label, Value, Second, Help string
	Tone                       sheet.Tone
	// Choosing the item opens a page, or else does something, or else adjusts it by 1.
	Open Builder
	Do   func() error
	// Adjust takes -1 or 1, from the stick or a shot at an arrow.
	Adjust func(step int) error
}

func (i Item) row() sheet.Row {
	r := sheet.Row{Label: i.Label, Value: i.Value, Second: i.Second, Tone: i.Tone}
	switch {
	case i.Adjust != nil:
		r.Kind = sheet.Dial
	case i.Open != nil:
		r.Kind = sheet.Link
	case i.Do != nil:
		r.Kind = sheet.Action
	}
	return r
}

// Fixed gives a builder for a page that never changes.
func Fixed(p Page) Builder { return func() Page { return p } }

// Lazy makes a builder only when its page is opened, so that it can be slow to make or keep state.
func Lazy(prepare func() Builder) Builder {
	build := sync.OnceValue(prepare)
	return func() Page { return build()() }
}
