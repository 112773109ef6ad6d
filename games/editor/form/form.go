// Package form shows and changes what is selected. Every row, pop-up and line of help comes from the registry.
package form

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"upright/games/described/engine"
	"upright/games/described/source"
	"upright/games/editor/desk"
	"upright/games/editor/document"
	"upright/games/editor/session"
	"upright/games/editor/tree"
	"upright/games/editor/widget"
)

// A list of more than foldedAbove starts folded, and shows no more than mostChildren.
const foldedAbove, mostChildren = 24, 300

// Form is the panel on the right.
type Form struct {
	*desk.Desk
	list widget.List
	// rows is for one revision and subject. Its first is the subject.
	rows     []row
	revision *document.Revision
	subject  document.Path
	// turned holds what has been folded or unfolded. cursor is the row's path, which outlasts a change.
	turned map[document.Path]bool
	cursor document.Path
	beside widget.Rect
}

type row struct {
	*document.View
	path         document.Path
	depth        int
	label, value string
	folded       bool
	problem      *source.Problem
}

// New gives the form, and adds its actions to the desk.
func New(d *desk.Desk) *Form {
	f := &Form{Desk: d, turned: map[document.Path]bool{}}
	focused := func() bool { return d.Focus == desk.OnForm }
	written := func() bool { return focused() && f.row().Exists() && f.row().Parent != nil }
	movable := func() bool { return written() && f.row().Parent.Listed() }
	d.Actions = append(d.Actions,
		desk.Action{Name: "Change this value", Key: "Enter", Help: "Changes the row of the form, or adds to it.", When: focused, Do: f.open},
		desk.Action{Name: "Add beside this value", Key: "Ctrl+Enter", Help: "Adds to what holds the row of the form.", When: func() bool { return focused() && f.list.Cursor > 0 }, Do: func() { f.add(f.row().Parent) }},
		desk.Action{Name: "Remove this value", Key: "Delete", Help: "Takes the row of the form out.", When: written, Do: f.remove},
		desk.Action{Name: "Rename this value", Key: "Ctrl+R", Help: "Renames the row of the form, and every use of it.", When: func() bool { return written() && Renamable(f.row().View) }, Do: func() { Rename(d, f.row().View) }},
		desk.Action{Name: "Move this value up", Key: "Alt+Up", Help: "Puts the row earlier in its list.", When: movable, Do: func() { f.move(-1) }},
		desk.Action{Name: "Move this value down", Key: "Alt+Down", Help: "Puts the row later in its list.", When: movable, Do: func() { f.move(1) }},
		desk.Action{Name: "Type this value", Key: "Ctrl+T", Help: "Changes the row as one line of YAML, such as {choose: [1, 2]}.", When: func() bool { return focused() && f.row().Parent != nil }, Do: f.retype},
	)
	return f
}

// Reveal puts the cursor on a value of the subject, and gives the form the keyboard.
func (f *Form) Reveal(path document.Path) {
	f.cursor, f.revision, f.subject, f.Focus = path, nil, f.Subject(), desk.OnForm
}

func (f *Form) row() *row {
	f.refresh()
	return &f.rows[min(f.list.Cursor, len(f.rows)-1)]
}

// elsewhere reports whether a child is shown by a panel or a line of its own.
func elsewhere(v *document.View) bool {
	if v.Parent.Parent == nil {
		return v.Word || slices.Contains(desk.Sections, v.Name) || slices.Contains([]string{"format", "types", "rooms", "rules"}, v.Name)
	}
	return v.Parent.Parent.Name == "rooms" && slices.Contains([]string{"entities", "tracks"}, v.Name)
}

func (f *Form) refresh() {
	if f.revision == f.Revision && f.subject == f.Subject() {
		return
	}
	if f.subject != f.Subject() {
		f.cursor, f.list = "", widget.List{}
	}
	f.revision, f.subject = f.Revision, f.Subject()
	v := f.At(f.subject)
	f.rows = []row{{View: v, path: v.Path(), label: titleOf(v)}}
	if v.Type == engine.TypeFields {
		for _, p := range v.Fields {
			if c := v.Get(p.Name); !elsewhere(c) {
				f.flatten(c, 0)
			}
		}
	}
	for i := range min(v.Len(), mostChildren) {
		if c := v.Child(i); v.Type != engine.TypeFields || !slices.ContainsFunc(v.Fields, func(p engine.Param) bool { return p.Name == c.Name }) && !elsewhere(c) {
			f.flatten(c, 0)
		}
	}
	for i := range f.Problems[:min(len(f.Problems), 20)] {
		if at := f.deepest(f.Root.Locate(f.Problems[i].Pos).Path()); at >= 0 {
			f.rows[at].problem = &f.Problems[i]
		}
	}
	f.list.Cursor = max(0, f.deepest(f.At(f.cursor).Path()))
}

// deepest gives the row that a path is most nearly in, or -1.
func (f *Form) deepest(path document.Path) int {
	for i, r := range slices.Backward(f.rows) {
		if path.Within(r.path) {
			return i
		}
	}
	return -1
}

func titleOf(v *document.View) string {
	switch {
	case v.Parent == nil:
		return "Game"
	case v.Parent.Listed():
		return strings.TrimSpace(singular(v.Parent.Name) + " " + cmp.Or(v.Title(), v.Get("type").Text()))
	case v.Parent.Type == engine.TypeTable:
		return singular(v.Parent.Name) + " " + v.Name
	}
	return v.Name
}

func singular(plural string) string {
	return cmp.Or(map[string]string{"entities": "entity", "shapes": "key", "rail": "rail point"}[plural], strings.TrimSuffix(plural, "s"))
}

func summary(n *tree.Node) string {
	switch {
	case n.Blank():
		return ""
	case n.Scalar():
		return strings.ReplaceAll(n.Text[:min(len(n.Text), 400)], "\n", " / ")
	}
	return strings.TrimSuffix(strings.TrimPrefix(n.String(), "["), "]")
}

func (f *Form) flatten(v *document.View, depth int) {
	r, count := row{View: v, path: v.Path(), depth: depth, label: v.Name}, v.Len()
	if v.Parent.Listed() && !v.Word && v.Parent.Type != engine.TypeWords {
		r.label = fmt.Sprint(v.Index + 1)
	}
	holdsCursor := f.cursor.Within(r.path) && f.cursor != r.path && count <= mostChildren
	r.folded = count > foldedAbove != f.turned[r.path] && !holdsCursor
	switch {
	case !r.holds():
		r.value, count = summary(v.Node), 0
	case r.folded:
		r.value, count = fmt.Sprint(count, " inside"), 0
	case count > mostChildren:
		r.value = fmt.Sprintf("the first %d of %d", mostChildren, count)
	}
	f.rows = append(f.rows, r)
	for i := range min(count, mostChildren) {
		f.flatten(v.Child(i), depth+1)
	}
}

// holds reports whether the row has rows within it.
func (r *row) holds() bool { return !r.Leaf() && !numbers(&r.Shape) && r.Type != engine.TypeClip }

func (f *Form) asker() Asker { return Asker{f.Desk, f.beside} }

func (f *Form) change(name string, edits ...session.Edit) {
	f.Change(name, func(reply session.Reply) { f.Reveal(reply.Path) }, edits...)
}

func (f *Form) add(v *document.View) {
	if v.Parent == nil {
		f.Say("Add sections with New, in the Game panel.")
		return
	}
	f.asker().Child(v, func(e session.Edit) { f.change("adding to "+v.Name, e) })
}

func (f *Form) open() {
	switch r := f.row(); {
	case r.holds():
		f.add(r.View)
	case r.Exists() && Renamable(r.Parent) && r.Text() == r.Parent.Title() && (r.Name == "name" || r.Name == "id"):
		Rename(f.Desk, r.Parent)
	case strings.Contains(r.Text(), "\n"):
		f.retype()
	default:
		f.asker().Value(r.Param, r.Node, func(value *tree.Node) { f.change("changing "+r.Name, f.forAll(r, value)...) })
	}
}

// forAll sets a key of the subject in everything of its sort that is selected.
func (f *Form) forAll(r *row, value *tree.Node) (edits []session.Edit) {
	for _, other := range f.Selection {
		if r.depth == 0 && r.Name != "id" && other != f.subject && f.Entity(other) != nil && f.Entity(f.subject) != nil {
			edits = append(edits, session.Set{Path: other.To(r.Name), Value: value})
		}
	}
	return append(edits, session.Set{Path: r.path, Value: value})
}

func (f *Form) retype() {
	const longest = 4000
	r, present := f.row(), ""
	if r.Len() <= mostChildren && r.Node != nil {
		present = r.Value().String()
	}
	if r.Len() > mostChildren || len(present) > longest {
		f.Say("That is too long for one line. Change what is in it, or use a text editor.")
		return
	}
	f.Ask(widget.Popup{Title: r.label, Help: "One line of YAML. " + r.Help, Present: present, Done: func(text string) {
		if value, err := tree.Value(text); !f.Fail(err) {
			f.change("changing "+r.Name, session.Set{Path: r.path, Value: value})
		}
	}})
}

func (f *Form) remove() {
	r := f.row()
	f.Change("removing "+r.label, func(session.Reply) {
		if r.path == f.subject {
			f.Select()
		}
	}, session.Remove{Path: r.path})
}

func (f *Form) move(by int) {
	if r := f.row(); r.Index+by >= 0 && r.Index+by < r.Parent.Len() {
		f.Change("moving "+r.label, func(reply session.Reply) {
			if r.path == f.subject {
				f.Select(reply.Path)
			}
			f.Reveal(reply.Path)
		}, session.Move{Path: r.path, To: r.Index + by})
	}
}

// nouns gives, for each table or list, the noun that its entries are names of.
var nouns = map[string]string{
	"types": "type", "vars": "var", "rooms": "room", "tracks": "track", "clips": "clip", "entities": "id", "items": "item",
	"dialogues": "dialogue", "settings": "setting", "levels": "level", "scenes": "scene",
}

// Renamable reports whether a value has a name of its own.
func Renamable(v *document.View) bool {
	return v.Parent != nil && (v.Parent.Type == engine.TypeTable || v.Title() != "" && nouns[v.Parent.Name] != "")
}

// Rename asks for a new name. Every use follows, where the name is of one of the engine's nouns.
func Rename(d *desk.Desk, v *document.View) {
	noun, from, path := nouns[v.Parent.Name], v.Name, v.Path()
	if v.Parent.Listed() {
		from = v.Title()
	}
	help := "Every use of it is renamed too."
	if noun == "var" && v.Parent.Parent.Parent != nil || !slices.Contains(d.Names(noun), from) {
		noun, help = "", "Check afterward for uses of the old name."
	}
	d.Ask(widget.Popup{Title: "Rename " + from, Help: help, Present: from, Done: func(to string) {
		var edit session.Edit = session.Rename{Noun: noun, From: from, To: to}
		if noun == "" {
			edit = session.Rekey{Path: path, To: to}
		}
		selected := d.Selected(path)
		d.Change("renaming "+from, func(session.Reply) {
			if selected && !v.Parent.Listed() {
				d.Select(v.Parent.Path().To(to))
			}
		}, edit)
	}})
}

func (f *Form) steer() {
	u := f.UI
	switch r := f.row(); {
	case f.list.Steer(u, len(f.rows)):
	case u.Takes("Right") && r.folded:
		f.fold(r)
	case u.Takes("Left") && f.list.Cursor > 0:
		f.list.Cursor = f.deepest(r.Parent.Path())
	default:
		return
	}
	f.list.Cursor = max(0, f.list.Cursor)
	f.cursor = f.rows[f.list.Cursor].path
}

func (f *Form) fold(r *row) {
	f.turned[r.path], f.cursor, f.revision = !f.turned[r.path], r.path, nil
}
