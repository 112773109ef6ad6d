// Package panel is the editor's lists: entities, types, rules, tracks, dialogues, and the rest of the game.
package panel

import (
	"fmt"
	"slices"
	"strings"

	"upright/games/editor/desk"
	"upright/games/editor/document"
	"upright/games/editor/form"
	"upright/games/editor/session"
	"upright/games/editor/widget"
	"upright/runtime/ui"
)

// Panel is the column on the left.
type Panel struct {
	*desk.Desk
	form *form.Form
	// place is what puts an entity of some type in the picture.
	place   func(typeName string)
	showing desk.Panel
	list    widget.List
	filter  widget.Field
	// Filtering says that the filter has the keyboard.
	Filtering bool
	// entries is for one sight, panel and filter. followed is the selection that the cursor was last put on.
	entries  []desk.Entry
	sight    *desk.Sight
	followed document.Path
}

// New gives the panels, and adds their actions to the desk.
func New(d *desk.Desk, f *form.Form, place func(typeName string)) *Panel {
	p := &Panel{Desk: d, form: f, place: place}
	for which, name := range desk.PanelNames {
		d.Actions = append(d.Actions, desk.Action{Name: name + " panel", Key: fmt.Sprint("Ctrl+", which+1), Help: hints[which], Do: func() {
			p.Show(desk.Panel(which))
			d.Focus = desk.OnList
		}})
	}
	some := func() bool { return len(d.Selection) > 0 && d.Subject() != "" }
	d.Actions = append(d.Actions,
		desk.Action{Name: "New", Key: "Ctrl+N", Help: "Adds one of what the panel lists.", Do: p.create},
		desk.Action{Name: "Duplicate", Key: "Ctrl+D", Help: "Copies what is selected.", When: some, Do: p.duplicate},
		desk.Action{Name: "Rename", Key: "Ctrl+R", Help: "Renames what is selected, and every use of it.", When: func() bool { return form.Renamable(d.At(d.Subject())) }, Do: func() { form.Rename(d, d.At(d.Subject())) }},
		desk.Action{Name: "Delete", Key: "Delete", Help: "Removes what is selected.", When: some, Do: p.remove},
		desk.Action{Name: "Select all", Key: "Ctrl+A", Help: "Selects all that the panel lists.", When: func() bool { return p.showing != desk.Game }, Do: p.selectAll},
		desk.Action{Name: "Filter the panel", Key: "Ctrl+F", Help: "Narrows the list to what you type.", Do: func() { p.Filtering, d.Focus = true, desk.OnList }},
		desk.Action{Name: "Go to a room or scene", Key: "Ctrl+G", Help: "Shows another room or scene, or adds one.", Do: p.travel},
		desk.Action{Name: "Add footage", Help: "Puts a video of the game's folder, or of the starter kit, on the disc.", Do: p.footage},
	)
	return p
}

var hints = [desk.Panels]string{
	"What is placed in this room, and in the hud.", "What entities look like and do.", "What happens when.",
	"Boxes, moves, rails, waves and subtitles, by time.", "Conversations, with their choices.", "Vars, settings, layers, screens, levels and rooms.",
}

// Show changes the panel.
func (p *Panel) Show(which desk.Panel) {
	if p.showing != which {
		p.showing, p.sight, p.list, p.followed = which, nil, widget.List{Cursor: -1}, ""
		p.filter.Set("")
	}
}

// Reveal selects the entry that holds a path, in whichever panel has it.
func (p *Panel) Reveal(path document.Path) {
	var best desk.Entry
	in := desk.Game
	for which, entries := range p.Lists {
		for _, e := range entries {
			if path.Within(e.Path) && len(e.Path) >= len(best.Path) {
				best, in = e, desk.Panel(which)
			}
		}
	}
	p.Show(in)
	p.Select(best.Path)
	p.form.Reveal(path)
}

func (p *Panel) refresh() {
	if p.sight != p.Sight {
		p.sight, p.entries, p.followed = p.Sight, p.Lists[p.showing], ""
		if wanted := strings.ToLower(p.filter.String()); wanted != "" {
			p.entries = slices.DeleteFunc(slices.Clone(p.entries), func(e desk.Entry) bool { return !strings.Contains(strings.ToLower(e.Name+" "+e.Aside), wanted) })
		}
	}
	if subject := p.Subject(); subject != p.followed {
		p.followed = subject
		p.list.Cursor = slices.IndexFunc(p.entries, func(e desk.Entry) bool { return e.Path == subject || e.Path == p.Owner() && e.Path != "" })
	}
}

func (p *Panel) selectAll() {
	p.refresh()
	p.Selection = nil
	for _, e := range p.entries {
		p.Selection = append(p.Selection, e.Path)
	}
}

func (p *Panel) remove() {
	owner := p.Owner()
	p.Change("deleting", func(session.Reply) {
		if p.Select(); owner != p.Line.Place && owner != "" && p.At(owner).Exists() {
			p.Select(owner)
		}
	}, session.Remove{Paths: p.Selection})
}

func (p *Panel) duplicate() {
	count, list := len(p.Selection), p.At(p.Subject()).Parent
	p.Change("duplicating", func(r session.Reply) {
		p.Select(r.Path)
		for at := list.Len() + 1; list.Listed() && at < min(list.Len()+count, p.At(list.Path()).Len()); at++ {
			p.Toggle(list.Path().Item(at))
		}
		p.Say("The copy is selected.")
	}, session.Duplicate{Paths: p.Selection})
}

// choose selects an entry, and goes there if it is a room or a scene.
func (p *Panel) choose(index int) {
	path := p.entries[index].Path
	p.Select(path)
	for _, place := range p.Places {
		if place.Path == path && path != p.Line.Place {
			p.Go(path, nil)
		}
	}
	if lane := p.Lane(); p.showing == desk.Tracks && lane != nil && len(lane.Marks) > 0 {
		if frame := float64(p.Deck.Frame); frame < lane.Marks[0].From || frame > lane.Marks[len(lane.Marks)-1].To {
			p.Seek(int(lane.Marks[0].From))
		}
	}
}

// Type gives the filter the keys, before any action has them.
func (p *Panel) Type() {
	u := p.UI
	if p.Filtering = p.Filtering && p.Focus == desk.OnList; !p.Filtering {
		return
	}
	switch {
	case p.filter.Work(u):
		p.sight = nil
	case u.Takes("Esc"):
		p.filter.Set("")
		p.sight, p.Filtering = nil, false
	case u.Takes("Enter"), u.Takes("Down"):
		if p.Filtering = false; len(p.entries) > 0 {
			p.choose(0)
		}
	}
}

// Draw shows the panel, and takes its input.
func (p *Panel) Draw(r widget.Rect) {
	u, focused := p.UI, p.Claim(r, desk.OnList)
	u.Fill(r, widget.Panel)
	tabs := widget.Cut(&r, 58).Inset(4)
	for which, name := range desk.PanelNames {
		const across = 3
		tab := widget.Rect{X: tabs.X + float64(which%across)*(tabs.W+2)/across, Y: tabs.Y + float64(which/across)*26, W: (tabs.W+2)/across - 2, H: 24}
		if u.Button(tab, name, fmt.Sprint("Ctrl+", which+1, "   ", hints[which]), widget.LitIf(p.showing == desk.Panel(which))) {
			p.Show(desk.Panel(which))
		}
	}
	if p.filter.Draw(u, widget.Pad(widget.Cut(&r, 24), 4), "Filter", p.Filtering) {
		p.Filtering = true
	}
	widget.Cut(&r, 4)
	bar := &widget.Bar{UI: u, Rest: widget.Cut(&r, -32).Inset(4)}
	for _, button := range [][2]string{{"New", "New"}, {"Copy", "Duplicate"}, {"Rename", "Rename"}, {"Delete", "Delete"}} {
		p.Button(bar, button[0], button[1], widget.Usual)
	}
	if p.refresh(); focused && p.list.Steer(u, len(p.entries)) {
		p.choose(p.list.Cursor)
	} else if focused && u.Takes("Enter") {
		p.Focus = desk.OnForm
	}
	if len(p.entries) == 0 {
		style, hint := widget.Small(widget.Dim), "Nothing here yet. "+hints[p.showing]+" Ctrl+N adds one."
		if p.filter.String() != "" {
			hint = "Nothing matches the filter."
		}
		u.Lines(r.X+12, r.Y+18, 17, style, u.Wrap(style, hint, r.W-24, 5))
	}
	p.list.Rows(u, r, len(p.entries), widget.RowHeight, func(i int, row widget.Rect) { p.drawEntry(i, row, focused) })
}

func (p *Panel) drawEntry(i int, row widget.Rect, focused bool) {
	u, e, text := p.UI, &p.entries[i], widget.Pad(row, 10)
	u.Row(row, i == p.list.Cursor || p.Selected(e.Path), focused)
	widget.Side(&text, u.Label(text, widget.Plain(ui.White), e.Name)+10)
	u.Label(text, widget.Small(widget.Dim), e.Aside)
	if !u.Clicked(row, e.Name) {
		return
	}
	switch p.Filtering = false; {
	case u.Ctrl:
		p.Toggle(e.Path)
	case u.Shift && p.list.Cursor >= 0:
		p.Select(p.entries[p.list.Cursor].Path)
		for at := min(i, p.list.Cursor); at <= max(i, p.list.Cursor); at++ {
			if at != p.list.Cursor {
				p.Selection = append(p.Selection, p.entries[at].Path)
			}
		}
	default:
		p.choose(i)
	}
}
