package widget

import (
	"cmp"
	"slices"
	"strings"

	"upright/runtime/draw"
	"upright/runtime/ui"
)

// Option is one line of a pop-up.
type Option struct {
	Name, Help string
	// Note stands at its right, and Swatch at its left.
	Note   string
	Swatch draw.Color
	// Do, if set, is what picking it does, in place of the pop-up's Done.
	Do func()
}

// Popup asks for some text, or for one of some options, which typing narrows.
type Popup struct {
	Title, Help string
	Options     []Option
	// Present is the text that it starts with, or the option that it starts on.
	Present string
	// Free takes what is typed if no option has that very name.
	Free bool
	// Beside is what it drops down from. With none, it is in the middle of the screen.
	Beside Rect
	Done   func(answer string)

	field   Field
	list    List
	matches []Option
	begun   bool
}

// Names makes options of names.
func Names(names ...string) (options []Option) {
	for _, name := range names {
		options = append(options, Option{Name: name})
	}
	return options
}

// narrow ranks by the name, and then by the help.
func (p *Popup) narrow() {
	typed := strings.ToLower(strings.TrimSpace(p.field.String()))
	rank := func(o Option) int {
		name := strings.ToLower(o.Name)
		return slices.Index([]bool{typed == "", name == typed, strings.HasPrefix(name, typed), strings.Contains(name, typed), !p.Free && strings.Contains(strings.ToLower(o.Help), typed)}, true)
	}
	p.matches, p.list = slices.DeleteFunc(slices.Clone(p.Options), func(o Option) bool { return rank(o) < 0 }), List{}
	slices.SortStableFunc(p.matches, func(a, b Option) int { return cmp.Compare(rank(a), rank(b)) })
	if p.Free && typed != "" && p.Options != nil && (len(p.matches) == 0 || rank(p.matches[0]) > 1) {
		p.matches = append(p.matches, Option{Name: p.field.String(), Note: "as typed"})
	}
}

func (p *Popup) begin() {
	at := slices.IndexFunc(p.Options, func(o Option) bool { return o.Name == p.Present })
	if p.begun = true; at < 0 && (p.Free || p.Options == nil) {
		p.field.Set(p.Present)
	}
	p.narrow()
	p.list.Cursor = max(0, at)
}

const mostRows = 12

func (p *Popup) place(u *UI, helpLines int) Rect {
	r := Rect{W: 380, H: 72 + 16*float64(helpLines) + RowHeight*float64(min(mostRows, len(p.Options)))}
	if p.Options != nil && p.Free {
		r.H += RowHeight
	}
	if r.X, r.Y = p.Beside.X, p.Beside.Y+p.Beside.H+2; p.Beside.W == 0 {
		r.W = min(640, u.W-40)
		r.X, r.Y = (u.W-r.W)/2, 90
	} else if r.Y+r.H > u.H-8 {
		r.Y = p.Beside.Y - r.H - 2
	}
	r.X, r.Y = max(8, min(r.X, u.W-r.W-8)), max(8, min(r.Y, u.H-r.H-8))
	return r
}

// Work draws the pop-up and takes all input. Once it is over, it gives what to do, which does nothing if it was dismissed.
func (p *Popup) Work(u *UI) (then func()) {
	if !p.begun {
		p.begin()
	}
	if p.field.Work(u) {
		p.narrow()
	}
	p.list.Steer(u, len(p.matches))
	const helpLines = 3
	r := p.place(u, helpLines)
	if u.Takes("Esc") || u.Pressed && !u.Over(r) {
		return func() {}
	}
	u.Fill(u.Rect, draw.Fade(Back, 0.35))
	u.Glow(r, 24, draw.Color{A: 230})
	u.Fill(r, Panel)
	u.Outline(r, 1, draw.Mix(Edge, Accent, 0.5))
	inner := r.Inset(8)
	u.Label(Cut(&inner, 24), Heading(Accent), p.Title)
	p.field.Draw(u, Cut(&inner, 26), map[bool]string{false: "Type to search"}[p.Options == nil], true)
	Cut(&inner, 4)
	foot, picked, help := Cut(&inner, -16*helpLines), u.Takes("Enter"), p.Help
	p.list.Rows(u, inner, len(p.matches), RowHeight, func(i int, row Rect) {
		if p.row(u, i, row) {
			p.list.Cursor, picked = i, true
		}
	})
	if len(p.matches) > 0 {
		help = cmp.Or(p.matches[p.list.Cursor].Help, help)
	} else if p.Options != nil {
		u.Label(Pad(Cut(&inner, RowHeight), 8), Plain(Dim), "Nothing matches.")
	}
	u.Lines(foot.X+2, foot.Y+11, 16, Small(ui.Mist), u.Wrap(Small(Dim), help, foot.W-4, helpLines))
	switch {
	case picked && p.Options == nil:
		return func() { p.Done(p.field.String()) }
	case !picked || len(p.matches) == 0:
		return nil
	case p.matches[p.list.Cursor].Do != nil:
		return p.matches[p.list.Cursor].Do
	}
	return func() { p.Done(p.matches[p.list.Cursor].Name) }
}

func (p *Popup) row(u *UI, i int, row Rect) bool {
	o, text := p.matches[i], Pad(row, 8)
	if u.Row(row, i == p.list.Cursor, true); o.Swatch.A > 0 {
		u.Fill(Side(&text, 20).Inset(4), o.Swatch)
	}
	note := Small(ui.Amber)
	note.Align = ui.Right
	Side(&text, -u.Label(text, note, o.Note)-8)
	Side(&text, u.Label(text, Plain(Ink), o.Name)+12)
	u.Label(text, Small(Dim), o.Help)
	return u.Clicked(row, o.Name)
}
