package page

import (
	"slices"
	"strings"
	"unicode"

	"upright/service/sheet"
)

// finish leaves a dialog unless what it was for fails. That may itself open or leave pages.
func (n *Navigator) finish(do func() error) error {
	dialog := n.top()
	if err := do(); err != nil {
		return err
	}
	n.stack = slices.DeleteFunc(n.stack, func(l *level) bool { return l == dialog })
	return nil
}

// Confirm asks before doing something that cannot be undone. The answer that is selected at first is no.
func (n *Navigator) Confirm(title, text string, do func() error) Builder {
	return Fixed(Page{Title: title + "?", Text: text, Items: []Item{
		{Label: "No, leave it", Do: func() error { n.Pop(); return nil }},
		{Label: "Yes, " + strings.ToLower(title[:1]) + title[1:], Tone: sheet.Bad, Do: func() error { return n.finish(do) }},
	}})
}

// Choice is one answer to Choose.
type Choice struct{ Value, Label string }

// Choose offers a list, starting on the present value.
func (n *Navigator) Choose(title, text string, choices []Choice, present string, pick func(value string) error) Builder {
	p := Page{Title: title, Text: text}
	for i, choice := range choices {
		item := Item{Label: choice.Label, Do: func() error { return n.finish(func() error { return pick(choice.Value) }) }}
		if choice.Value == present {
			p.Start, item.Value, item.Tone = i, "In use", sheet.Good
		}
		p.Items = append(p.Items, item)
	}
	return Fixed(p)
}

// Keys is a keypad's characters.
type Keys string

// The keypads.
const (
	Digits   Keys = "1234567890"
	Decimals Keys = "1234567890."
	Letters  Keys = "abcdefghijklmnopqrstuvwxyz0123456789 .,-_=:/!?'&$#+"
)

// Entry asks for text.
type Entry struct {
	Title, Text string
	Keys        Keys
	// Value is the text so far, of at most Most characters.
	Value string
	Most  int
	// Secret hides the text, and clears it when Done refuses it.
	Secret bool
	// Done takes the text. The keypad stays if it fails.
	Done func(text string) error
}

// Enter gives a keypad.
func (n *Navigator) Enter(e Entry) Builder {
	text, capitals := []rune(e.Value), false
	key := func(label string, tone sheet.Tone, do func()) Item {
		return Item{Label: label, Tone: tone, Do: func() error { do(); return nil }}
	}
	enter := func(character rune) {
		switch {
		case character == '\b':
			text = text[:max(0, len(text)-1)]
		case len(text) < e.Most && strings.ContainsRune(string(e.Keys), unicode.ToLower(character)):
			text = append(text, character)
		}
	}
	return func() Page {
		p := Page{Title: e.Title, Text: e.Text, KeysAcross: 5, Entry: string(text), Type: enter, BackLabel: "Cancel"}
		characters := string(e.Keys)
		if capitals {
			characters = strings.ToUpper(characters)
		}
		for _, character := range characters {
			p.Items = append(p.Items, key(strings.Replace(string(character), " ", "Space", 1), sheet.Plain, func() { enter(character) }))
		}
		if e.Keys == Letters {
			p.KeysAcross, p.Items = 11, append(p.Items, key("Caps", sheet.Warning, func() { capitals = !capitals }))
		}
		if e.Secret {
			p.Entry = strings.Repeat("•", len(text))
		}
		p.Items = append(p.Items,
			key("Del", sheet.Warning, func() { enter('\b') }),
			key("Clear", sheet.Warning, func() { text = nil }),
			Item{Label: "OK", Tone: sheet.Good, Do: func() error {
				entered := string(text)
				if e.Secret {
					text = nil
				}
				return n.finish(func() error { return e.Done(entered) })
			}})
		return p
	}
}
