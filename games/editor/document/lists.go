package document

import (
	"errors"
	"fmt"
	"slices"

	"upright/games/described/engine"
	"upright/games/described/source"
	"upright/games/editor/tree"
)

// Add puts items into a list, before the one at a place, or with -1 at its end.
func (d *Draft) Add(path Path, at int, items ...*tree.Node) error {
	return d.edit(path, func(v *View) error { return d.add(v, at, items...) })
}

func (d *Draft) add(v *View, at int, items ...*tree.Node) error {
	if at < 0 {
		at = v.Len()
	}
	alone := v.form() == worded && len(items) == 1 && v.Of != string(engine.KindAction) && v.Of != string(engine.KindBehaviour)
	switch {
	case !v.Listed():
		return fmt.Errorf("%s is not a list; set a key of it", v.Path())
	case at > v.Len():
		return fmt.Errorf("%s has only %d items", v.Path(), v.Len())
	case len(items) == 0:
		return nil
	case v.sheet != nil:
		return d.setCell(v, tree.List(slices.Insert(slices.Clone(v.Node.Each()), at, items...)...))
	case v.rows() != nil:
		return d.spliceRows(v, nil, at, items...)
	case v.Node.Blank() && alone:
		return d.set(v, items[0])
	case v.Node.Blank():
		return d.set(v, tree.List(items...))
	case v.shortened():
		return d.lengthen(v.Child(0))
	case v.form() == worded:
		return d.addWords(v, at, items)
	}
	parts := v.Node.Written()
	for len(parts) > 1 && at >= len(parts[0].Items) {
		parts, at = parts[1:], at-len(parts[0].Items)
	}
	return d.insert(parts[0].Own(), at, tree.List(items...))
}

func (d *Draft) addWords(v *View, at int, items []*tree.Node) error {
	parts := v.Node.Written()
	n, place := parts[len(parts)-1].Own(), -1
	if at < v.Len() {
		entry := v.Child(at).entry()
		n, place = entry.Parent, entry.Place()
	}
	if n.Kind == source.List {
		return d.insert(n, place, tree.List(items...))
	}
	more := tree.Map()
	for _, item := range items {
		if item.Scalar() && v.revision.Word(engine.Kind(v.Of), item.Text) != nil {
			item = tree.Map().With(item.Text, tree.Map())
		}
		if len(item.Keys) != 1 || n.Get(item.Keys[0].Text) != nil || more.Get(item.Keys[0].Text) != nil {
			if v.Node.Kind == source.List || v.Node.Parts != nil {
				return fmt.Errorf("%v cannot go there; add it at the end", item)
			}
			return d.ready(v.Node, v.Node.Wrap("")...)
		}
		more = more.With(item.Keys[0].Text, item.Items[0])
	}
	return d.insert(n, place, more)
}

// entry gives the node that stands for a child in the list or mapping that holds it.
func (v *View) entry() *tree.Node {
	n := v.written()
	if v.Parent.form() == worded && v.Parent.Node.Kind == source.List && n.Parent.Kind == source.Map && len(n.Parent.Keys) == 1 {
		for _, item := range v.Parent.Node.Items {
			if item.Own() == n.Parent {
				return item
			}
		}
	}
	return n
}

// Remove takes values out. Their paths are as they stand before any has gone.
func (d *Draft) Remove(paths ...Path) error {
	if _, err := d.Revision(); err != nil {
		return err
	}
	// Those of one parent go together, and parents from the last to the first, so that no place shifts.
	type family struct {
		parent Path
		order  []int
		places []int
	}
	var families []*family
	byParent := map[Path]*family{}
	for _, path := range paths {
		v, err := d.Existing(path)
		if err != nil {
			return err
		} else if v.Parent == nil {
			return errors.New("the whole description cannot be removed")
		}
		f := byParent[v.Parent.Path()]
		if f == nil {
			f = &family{parent: v.Parent.Path()}
			for outer := v.Parent; outer.Parent != nil; outer = outer.Parent {
				f.order = slices.Insert(f.order, 0, outer.Index)
			}
			byParent[f.parent], families = f, append(families, f)
		}
		f.places = append(f.places, v.Index)
	}
	slices.SortFunc(families, func(a, b *family) int { return slices.Compare(b.order, a.order) })
	for _, f := range families {
		if err := d.edit(f.parent, func(v *View) error { return d.remove(v, f.places) }); err != nil {
			return err
		}
	}
	return nil
}

func (d *Draft) remove(v *View, places []int) error {
	switch {
	case v.rows() != nil:
		return d.spliceRows(v, places, 0)
	case v.sheet != nil:
		rest := &tree.Node{Kind: v.Node.Kind}
		for i, item := range v.Node.Items {
			if !slices.Contains(places, i) {
				if rest.Items = append(rest.Items, item); v.Node.Keys != nil {
					rest.Keys = append(rest.Keys, v.Node.Keys[i])
				}
			}
		}
		return d.setCell(v, rest)
	case v.shortened():
		return d.lengthen(v.Child(0))
	}
	var holders []*tree.Node
	entries := map[*tree.Node][]int{}
	for _, place := range places {
		c := v.Child(place)
		if c.inherited() {
			return fmt.Errorf("%s comes from a << merge; remove it where it is written", c.Path())
		}
		for _, n := range c.entry().Written() {
			if entries[n.Parent] == nil {
				holders = append(holders, n.Parent)
			}
			entries[n.Parent] = append(entries[n.Parent], n.Place())
		}
	}
	for _, n := range holders {
		if d.splice(n, n.Remove(entries[n]...)...) != nil {
			return errors.New("these cannot be removed together; remove them one at a time")
		}
	}
	return nil
}

// Move takes a list's item to another place in it.
func (d *Draft) Move(path Path, to int) error {
	return d.edit(path, func(v *View) error {
		switch {
		case !v.Exists():
			return v.Missing()
		case v.Parent == nil || to < 0 || to >= v.Parent.Len():
			return fmt.Errorf("%s cannot move to place %d", path, to)
		case to == v.Index:
			return nil
		case v.Parent.rows() != nil && to > v.Index:
			return d.spliceRows(v.Parent, []int{v.Index}, to+1, v.Node)
		case v.Parent.rows() != nil:
			return d.spliceRows(v.Parent, []int{v.Index}, to, v.Node)
		}
		from, other := v.entry(), v.Parent.Child(to).entry()
		if from.Parent == nil || from.Parent != other.Parent {
			return errors.New("those two places are in different files or brackets")
		}
		return d.splice(from.Parent, from.Parent.Move(from.Place(), other.Place())...)
	})
}
