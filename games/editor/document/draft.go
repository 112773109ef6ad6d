package document

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"upright/games/described/engine"
	"upright/games/described/source"
	"upright/games/editor/folder"
	"upright/games/editor/tree"
)

// Draft is a change under way. Edits that do not touch one another wait, so that a thousand cost one reading of the file.
// After an error it must be thrown away.
type Draft struct {
	revision *Revision
	pending  map[*tree.File][]Splice
	// changed holds the nodes that pending splices are for, and above those that they lie within.
	changed, above map[*tree.Node]bool
}

// Revision gives the description with all edits so far.
func (d *Draft) Revision() (*Revision, error) {
	if d.pending == nil {
		return d.revision, nil
	}
	texts := map[string]*string{}
	for file, splices := range d.pending {
		text, err := file.Apply(splices)
		if err != nil {
			return nil, err
		}
		texts[file.Name] = &text
	}
	if *d = (Draft{revision: d.revision.with(texts)}); d.revision.Broken != nil {
		return nil, fmt.Errorf("that would leave a file that cannot be read: %w", d.revision.Broken)
	}
	return d.revision, nil
}

// Write replaces a whole file.
func (d *Draft) Write(name, text string) error {
	if _, err := d.Revision(); err != nil {
		return err
	}
	d.revision = d.revision.with(map[string]*string{name: &text})
	return folder.CheckName(name)
}

// At gives the view at a path, with all edits so far that bear on it.
func (d *Draft) At(path Path) (*View, error) {
	if d.revision.Broken != nil {
		return nil, d.revision.Broken
	}
	v := d.revision.At(path)
	stale := v.written() != nil && slices.ContainsFunc(v.written().Written(), func(n *tree.Node) bool { return d.above[n.Own()] })
	for outer := v; outer != nil && !stale; outer = outer.Parent {
		stale = outer.Exists() && slices.ContainsFunc(outer.written().Written(), func(n *tree.Node) bool { return d.changed[n] || d.changed[n.Own()] || d.changed[n.Parent] })
	}
	if !stale {
		return v, nil
	}
	r, err := d.Revision()
	if err != nil {
		return nil, err
	}
	return r.At(path), nil
}

// Existing is At for a value that must be written.
func (d *Draft) Existing(path Path) (*View, error) {
	v, err := d.At(path)
	if err == nil && !v.Exists() {
		err = v.Missing()
	}
	return v, err
}

// Missing says why a value is not there.
func (v *View) Missing() error {
	for !v.Parent.Exists() {
		v = v.Parent
	}
	var known []string
	for i := range min(v.Parent.Len(), 200) {
		if c := v.Parent.Child(i); c.Title() != "" && v.Parent.form() == listed {
			known = append(known, c.Title())
		} else {
			known = append(known, c.Name)
		}
	}
	return fmt.Errorf("there is nothing at %s; %s", v.Path(), source.Suggest(v.Name, known, "add it first"))
}

// errAgain says that the text has been readied for an edit, which must now be tried again.
var errAgain = errors.New("the edit could not be made")

func (d *Draft) edit(path Path, try func(*View) error) error {
	for range source.MaxDepth {
		v, err := d.At(path)
		if err == nil {
			err = try(v)
		}
		if !errors.Is(err, errAgain) {
			return err
		}
		if _, err := d.Revision(); err != nil {
			return err
		}
	}
	return errAgain
}

func (d *Draft) splice(n *tree.Node, splices ...Splice) error {
	if d.changed[n] || d.above[n] {
		return errAgain
	}
	if d.pending == nil {
		d.pending, d.changed, d.above = map[*tree.File][]Splice{}, map[*tree.Node]bool{}, map[*tree.Node]bool{}
	}
	d.pending[n.File], d.changed[n] = append(d.pending[n.File], splices...), true
	for outer := n.Parent; outer != nil; outer = outer.Parent {
		d.above[outer] = true
	}
	return nil
}

// ready makes a change that leaves the meaning as it was.
func (d *Draft) ready(n *tree.Node, splices ...Splice) error {
	_ = d.splice(n, splices...) // if it must wait, it is tried again too
	return errAgain
}

// lengthen writes out the outermost shorthand that a view stands in.
func (d *Draft) lengthen(v *View) error {
	for v.Parent.short {
		v = v.Parent
	}
	key := ""
	if v.Parent.form() == keyed {
		key = v.Name
	}
	return d.ready(v.written(), v.written().Wrap(key)...)
}

// Set gives a path a value, and makes whatever leads to it.
func (d *Draft) Set(path Path, value *tree.Node) error {
	return d.edit(path, func(v *View) error { return d.set(v, value) })
}

func (d *Draft) set(v *View, value *tree.Node) error {
	switch n := v.written(); {
	case v.Parent == nil || n != nil && n.Parts != nil:
		return fmt.Errorf("%s is too much to replace at once; change what is in it", v.Name)
	case v.sheet != nil:
		return d.setCell(v, value)
	case n == nil:
		return d.put(v.Parent, v.Name, value)
	case v.Node != nil && v.Node.Equal(value):
		return nil
	case v.short && !value.Scalar() && (v.named == nil || v.Parent.short):
		return d.lengthen(v)
	case v.inherited():
		return d.insert(v.Parent.Node.Own(), -1, tree.Map().With(v.Name, value))
	case v.named != nil:
		value = Use(v.Name, value)
	}
	n := v.written()
	if cramped := n.Cramped(value); cramped != nil && cramped != n {
		return d.ready(cramped, cramped.Unfold())
	}
	return d.splice(n, n.Replace(value))
}

// inherited reports whether a << brought the value in.
func (v *View) inherited() bool {
	return v.Parent.form() == keyed && !v.short && v.Parent.Node.Parts == nil && v.Node.Parent != v.Parent.Node.Own()
}

// Use gives a word as a list of them holds it.
func Use(name string, value *tree.Node) *tree.Node {
	if value.Blank() || value.Kind == source.Map && len(value.Keys) == 0 {
		return tree.Text(name)
	}
	return tree.Map().With(name, value)
}

// put gives a value a child that it lacks.
func (d *Draft) put(v *View, key string, value *tree.Node) error {
	_, notNumber := strconv.Atoi(key)
	switch form := v.form(); {
	case form == listed && key == strconv.Itoa(v.Len()):
		return d.add(v, -1, value)
	case form == listed || form == worded && notNumber == nil:
		return v.Get(key).Missing()
	case form == worded && v.Of == string(engine.KindLayer):
		return d.add(v, -1, tree.Map().With(key, value))
	case form == worded:
		return d.add(v, -1, Use(key, value))
	case v.Node.Blank() || form == leaf:
		return d.set(v, tree.Map().With(key, value))
	case v.shortened():
		return d.lengthen(v.Child(0))
	}
	// A key goes after those that the registry lists before it.
	parts := v.Node.Written()
	n, at := parts[len(parts)-1].Own(), -1
	if rank := slices.IndexFunc(v.Fields, func(p engine.Param) bool { return p.Name == key }); rank >= 0 {
		if v.Parent != nil {
			at = 0
		}
		for _, p := range v.Fields[:rank] {
			if before := n.Get(p.Name); before != nil && before.Parent == n {
				at = max(at, before.Place()+1)
			}
		}
	}
	return d.insert(n, at, tree.Map().With(key, value))
}

func (d *Draft) insert(n *tree.Node, at int, more *tree.Node) error {
	if cramped := n.Cramped(more); cramped != nil {
		return d.ready(cramped, cramped.Unfold())
	}
	if at < 0 {
		at = len(n.Entries())
	}
	return d.splice(n, n.Insert(at, more)...)
}

// setCell rewrites the row of CSV that a view is, or is within.
func (d *Draft) setCell(v *View, value *tree.Node) error {
	for ; v.Parent.sheet != nil; v = v.Parent {
		if v.Parent.form() == keyed {
			value = v.Parent.Node.With(v.Name, value)
		} else if items := slices.Clone(v.Parent.Node.Each()); v.Index >= 0 {
			items[v.Index] = value
			value = tree.List(items...)
		} else {
			return v.Missing()
		}
	}
	if value.Equal(v.Node) {
		return nil
	}
	return d.spliceRows(v.Parent, []int{v.Index}, v.Index+1, value)
}

func (d *Draft) spliceRows(v *View, drop []int, at int, rows ...*tree.Node) error {
	text, err := v.rows().spliced(drop, at, rows)
	if err != nil {
		return err
	}
	return d.setLines(v, text)
}

// SetLines changes what Lines gives.
func (d *Draft) SetLines(path Path, text string) error {
	return d.edit(path, func(v *View) error { return d.setLines(v, text) })
}

func (d *Draft) setLines(v *View, text string) error {
	if _, file := v.Lines(); file != "" {
		return d.Write(file, text)
	}
	if !strings.Contains(text, "\n") {
		text += "\n" // or it would be a file's name
	}
	return d.set(v, tree.Text(text))
}

// Merge sets what a path lacks of a mapping, adds to its lists what they lack, and leaves all else as it is.
func (d *Draft) Merge(path Path, value *tree.Node) error {
	v, err := d.At(path)
	switch {
	case err != nil:
		return err
	case !v.Exists():
		return d.Set(path, value)
	case value.Kind == source.List && v.form() == listed && v.Item != nil && v.Item.Type == engine.TypeFields:
		return d.Add(path, -1, slices.DeleteFunc(slices.Clone(value.Items), func(item *tree.Node) bool { return slices.ContainsFunc(v.Node.Each(), item.Equal) })...)
	}
	for i, key := range value.Keys {
		if err := d.Merge(path.To(key.Text), value.Items[i]); err != nil {
			return err
		}
	}
	return nil
}

// Rekey gives a table's entry another key.
func (d *Draft) Rekey(path Path, key string) error {
	return d.edit(path, func(v *View) error {
		switch {
		case !v.Exists():
			return v.Missing()
		case v.Parent == nil || v.Parent.Type != engine.TypeTable || v.inherited() || v.Node.Parts != nil:
			return fmt.Errorf("%s has no name of its own to change", path)
		case v.Parent.Get(key).Exists():
			return fmt.Errorf("there is already one called %q", key)
		}
		return d.splice(v.Node.Parent, v.Node.Key().Replace(tree.Text(key)))
	})
}
