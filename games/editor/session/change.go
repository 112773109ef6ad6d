package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"upright/games/described/engine"
	"upright/games/described/project"
	"upright/games/described/source"
	"upright/games/editor/document"
	"upright/games/editor/kit"
	"upright/games/editor/tree"
)

// Work is a change under way.
type Work struct {
	*document.Draft
	ctx     context.Context
	session *Session
	// Reply's Path is what was last made, if anything.
	Reply
}

// Edit is one part of a change.
type Edit interface{ Apply(*Work) error }

// Change makes some edits as one step. It is refused whole if it adds a problem, unless it is forced.
type Change struct {
	// Name says what it is, for undo.
	Name  string
	Edits []Edit
	Force bool
}

// Refusal is the error for a change that would add problems. Their lines are as they would have been.
type Refusal struct{ source.Problems }

func (r Refusal) Error() string {
	return "nothing was changed, since that would add problems:\n" + r.Problems.Error()
}

// Run implements Command.
func (c Change) Run(ctx context.Context, s *Session) (Reply, error) {
	w := &Work{Draft: s.Draft(), ctx: ctx, session: s}
	for i, e := range c.Edits {
		if err := e.Apply(w); err != nil && len(c.Edits) > 1 {
			return Reply{}, fmt.Errorf("edit %d of %d: %w", i+1, len(c.Edits), err)
		} else if err != nil {
			return Reply{}, err
		}
	}
	next, err := w.Revision()
	if err != nil {
		return Reply{}, err
	}
	found, world := s.check(ctx, next)
	if added := addedProblems(s.Problems, found.Problems); added != nil && !c.Force && s.Broken == nil {
		return Reply{}, Refusal{added}
	}
	if err = ctx.Err(); err == nil {
		err = s.Commit(c.Name, next)
	}
	if err != nil {
		if world != nil {
			world.Leave()
		}
		return Reply{}, err
	}
	s.accept(found, world)
	w.Problems = s.Problems
	return w.Reply, nil
}

var lineNumbers = regexp.MustCompile(`:\d+`)

// addedProblems goes by wording, since an edit moves lines.
func addedProblems(before, after source.Problems) (added source.Problems) {
	known := map[string]int{}
	for _, p := range before {
		known[lineNumbers.ReplaceAllString(p.Message, "")]++
	}
	for _, p := range after {
		message := lineNumbers.ReplaceAllString(p.Message, "")
		if known[message]--; known[message] < 0 {
			added = append(added, p)
		}
	}
	return added
}

var errNoValue = errors.New(`this needs a "value"`)

// Set gives a path a value.
type Set struct {
	Path  document.Path `json:"path" jsonschema:"such as types/hero/look/box/color or rooms/cave/entities/0/x; whatever leads to it is made"`
	Value *tree.Node    `json:"value"`
}

// Apply implements Edit.
func (e Set) Apply(w *Work) error {
	if w.Path = e.Path; e.Value == nil {
		return errNoValue
	}
	return w.Set(e.Path, e.Value)
}

// Add puts an item in a list.
type Add struct {
	Path  document.Path `json:"path" jsonschema:"a list, such as rules, rules/0/do or rooms/cave/entities"`
	Value *tree.Node    `json:"value"`
	At    *int          `json:"at,omitempty" jsonschema:"its place, from 0; the default is the end"`
}

// Apply implements Edit.
func (e Add) Apply(w *Work) error {
	list, err := w.At(e.Path)
	if err != nil || e.Value == nil {
		return cmp.Or(err, errNoValue)
	}
	at := list.Len()
	if e.At != nil && *e.At >= 0 {
		at = *e.At
	}
	w.Path = list.Path().Item(at)
	return w.Add(e.Path, at, e.Value)
}

// Remove takes values out.
type Remove struct {
	Path  document.Path   `json:"path,omitempty"`
	Paths []document.Path `json:"paths,omitempty" jsonschema:"several at once, each as it stands before any has gone"`
}

func (e Remove) all() []document.Path {
	if e.Path != "" || e.Paths == nil {
		return append(slices.Clip(e.Paths), e.Path)
	}
	return e.Paths
}

// Apply implements Edit.
func (e Remove) Apply(w *Work) error { return w.Remove(e.all()...) }

// Move reorders a list.
type Move struct {
	Path document.Path `json:"path" jsonschema:"an item of a list"`
	To   int           `json:"to" jsonschema:"its new place, from 0"`
}

// Apply implements Edit.
func (e Move) Apply(w *Work) error {
	v, err := w.Existing(e.Path)
	if err != nil || v.Parent == nil {
		return cmp.Or(err, fmt.Errorf("%q cannot be moved", e.Path))
	}
	w.Path = v.Parent.Path().Item(e.To)
	return w.Move(e.Path, e.To)
}

// Duplicate copies items of lists and entries of tables. A copy's name or id is made new.
type Duplicate Remove

// Apply implements Edit.
func (e Duplicate) Apply(w *Work) error {
	r, err := w.Revision()
	if err != nil {
		return err
	}
	taken := map[string]bool{}
	for _, n := range w.session.Namings {
		taken[n.Name] = true
	}
	var lists []document.Path
	copies := map[document.Path][]*tree.Node{}
	for _, path := range Remove(e).all() {
		v := r.At(path)
		switch {
		case !v.Exists():
			return v.Missing()
		case v.Parent != nil && v.Parent.Type == engine.TypeTable:
			w.Path = v.Parent.Path().To(FreshName(v.Name, taken))
			if err := w.Set(w.Path, v.Value()); err != nil {
				return err
			}
		case v.Parent != nil && v.Parent.Listed():
			list := v.Parent.Path()
			if copies[list] == nil {
				lists, w.Path = append(lists, list), list.Item(v.Parent.Len())
			}
			copies[list] = append(copies[list], renamedCopy(v, taken))
		default:
			return fmt.Errorf("there can be only one %s", v.Name)
		}
	}
	for _, list := range lists {
		if err := w.Add(list, -1, copies[list]...); err != nil {
			return err
		}
	}
	return nil
}

func renamedCopy(v *document.View, taken map[string]bool) *tree.Node {
	value := v.Whole()
	if v.Title() == "" || v.Word {
		return value
	}
	if value.Scalar() {
		return tree.Text(FreshName(value.Text, taken))
	}
	for _, key := range []string{"name", "id"} {
		if name := value.Get(key); name != nil {
			value = value.With(key, tree.Text(FreshName(name.Text, taken)))
		}
	}
	return value
}

// FreshName gives a name like another that is not taken, and takes it.
func FreshName(like string, taken map[string]bool) string {
	name := like
	for n := 2; taken[name]; n++ {
		name = strings.TrimRight(like, "0123456789") + strconv.Itoa(n)
	}
	taken[name] = true
	return name
}

// Rename changes a name and every use of it.
type Rename struct {
	Noun string `json:"noun" jsonschema:"what it names: type, var, room, track, clip, id, item, dialogue, setting, level or scene"`
	From string `json:"from"`
	To   string `json:"to"`
}

// Apply implements Edit.
func (e Rename) Apply(w *Work) error {
	r, err := w.Revision()
	if err != nil {
		return err
	}
	found := w.session.Findings
	if r != w.session.Revision {
		var world *engine.World
		if found, world = w.session.check(w.ctx, r); world != nil {
			world.Leave()
		}
	}
	if err = w.Rename(found.Namings, e.Noun, e.From, e.To); err == nil {
		r, err = w.Revision()
	}
	if err == nil && r.Holds("'"+e.From+"'") {
		w.Text = fmt.Sprintf("An expression still has the text '%s'. If that means this %s, change it too.", e.From, e.Noun)
	}
	return err
}

// Rekey gives a table's entry another key, and follows no use of it.
type Rekey struct {
	Path document.Path `json:"path"`
	To   string        `json:"to"`
}

// Apply implements Edit.
func (e Rekey) Apply(w *Work) error { return w.Rekey(e.Path, e.To) }

// WriteText replaces a text file.
type WriteText struct {
	File string `json:"file" jsonschema:"a name within the game's folder, such as game.yaml"`
	Text string `json:"text"`
}

// Apply implements Edit.
func (e WriteText) Apply(w *Work) error { return w.Write(e.File, e.Text) }

// Take adds one of the kit's parts.
type Take struct {
	Part string `json:"part" jsonschema:"its name, from the kit command"`
}

// Apply implements Edit.
func (e Take) Apply(w *Work) error {
	var names []string
	for _, p := range kit.Parts() {
		if names = append(names, p.Name); p.Name == e.Part {
			return take(w, p)
		}
	}
	return fmt.Errorf("the kit has no part called %q; %s", e.Part, source.Suggest(e.Part, names, ""))
}

func take(w *Work, p kit.Part) error {
	for _, needed := range p.Needs {
		if err := (Take{needed}).Apply(w); err != nil {
			return err
		}
	}
	if p.Footage == "" {
		w.Path = document.Path("types").To(p.Name)
		return w.Merge("", p.Adds)
	}
	r, err := w.Revision()
	if _, missing := r.Stat(project.FootageName); err != nil || missing == nil || r.At("disc").Exists() {
		return errors.Join(err, errors.New("the game already has footage"))
	}
	return errors.Join(w.Write(project.FootageName, p.Footage), includeFootage{}.Apply(w))
}

type includeFootage struct{}

func (includeFootage) Apply(w *Work) error {
	v, err := w.At("include")
	if err != nil || slices.ContainsFunc(v.Node.Each(), tree.Text(project.FootageName).Equal) {
		return err
	}
	return w.Add("include", -1, tree.Text(project.FootageName))
}
