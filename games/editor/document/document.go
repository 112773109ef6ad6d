// Package document is a game's description as an editor sees it: one tree over
// all of its files, with every shorthand in full, changed a draft at a time.
// Each change is saved as it is made, and can be undone to the byte.
package document

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"upright/games/described/engine"
	"upright/games/described/painted"
	"upright/games/editor/folder"
)

// The history drops its oldest steps past either of these.
const (
	maxSteps        = 10_000
	maxHistoryBytes = 256 << 20
)

// Document is one open game. It belongs to one goroutine at a time.
type Document struct {
	*Revision
	Dir string

	root         *os.Root
	write        folder.Writer
	done, undone []step
}

// step is one change, which may be to several files.
type step struct {
	name    string
	patches []patch
}

// patch turns one state of a file into another, and back.
type patch struct {
	file string
	at   int
	// Each of these is before, and then after.
	text   [2]string
	exists [2]bool
	sum    [2]uint32
}

// Open reads the game in a folder.
func Open(dir string, words []engine.Word, write folder.Writer) (*Document, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	d := &Document{Dir: dir, root: root, write: write}
	if err = write(dir, nil); err == nil && painted.Holds(root.FS()) {
		err = errors.New("this is a painted adventure, which is played as it is and has no description to edit")
	}
	d.Revision = (&Revision{shared: shared{root.FS(), words, &shelf{}}}).with(nil)
	if _, missing := d.Read(d.mainName()); err != nil || missing != nil {
		return nil, errors.Join(err, missing, root.Close())
	}
	return d, nil
}

// Close lets go of the folder. Nothing is left to save.
func (d *Document) Close() error { return d.root.Close() }

// Learn replaces the registry, for a game that brings words of its own.
func (d *Document) Learn(words []engine.Word) {
	if len(words) != len(d.words) {
		d.Revision = (&Revision{shared: shared{d.disk, words, d.shelf}, texts: d.texts, files: d.files}).with(nil)
	}
}

// Draft starts a change.
func (d *Document) Draft() *Draft { return &Draft{revision: d.Revision} }

// Stamp differs whenever the description or any of some further files has changed on disk.
func (d *Document) Stamp(others []string) string {
	var stamp strings.Builder
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(d.texts)), others) {
		if info, err := d.root.Stat(name); err == nil {
			fmt.Fprintln(&stamp, name, info.Size(), info.ModTime().UnixNano())
		}
	}
	return stamp.String()
}

// Reload takes in what another program has written, as a step that can be undone.
func (d *Document) Reload() {
	next := (&Revision{shared: d.shared, files: d.files}).with(nil)
	s := step{name: "a change made outside"}
	for name, text := range next.texts {
		if old := d.texts[name]; old != nil && *old != *text {
			s.patches = append(s.patches, diff(name, old, text))
		}
	}
	if d.Revision = next; s.patches != nil {
		d.remember(s)
	}
}

func (r *Revision) textOf(name string) (*string, error) {
	text, err := r.Read(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return &text, err
}

// Commit saves a draft's revision as one step, unless it changes nothing.
func (d *Document) Commit(name string, next *Revision) error {
	s := step{name: name}
	for _, file := range slices.Sorted(maps.Keys(next.texts)) {
		old, err := d.textOf(file)
		if text := next.texts[file]; err != nil {
			return err
		} else if (old == nil) != (text == nil) || old != nil && *old != *text {
			s.patches = append(s.patches, diff(file, old, text))
		}
	}
	if s.patches == nil {
		return nil
	}
	err := d.save(s, next)
	if err == nil {
		d.remember(s)
	}
	return err
}

func (d *Document) save(s step, next *Revision) error {
	var files []folder.File
	for _, p := range s.patches {
		if text := next.texts[p.file]; text == nil {
			files = append(files, folder.File{Name: p.file, Gone: true})
		} else {
			files = append(files, folder.File{Name: p.file, Data: []byte(*text)})
		}
	}
	if err := d.write(d.Dir, files); err != nil {
		return err
	}
	// Other files are read from the disk again, where another program may change them.
	kept := &Revision{shared: d.shared, texts: map[string]*string{}, files: next.files}
	for name := range next.files {
		kept.texts[name] = next.texts[name]
	}
	d.Revision = kept.with(nil)
	d.shelf.age()
	return nil
}

func (d *Document) remember(s step) {
	d.done, d.undone = append(d.done, s), nil
	size := 0
	for i, s := range slices.Backward(d.done) {
		for _, p := range s.patches {
			size += len(p.text[0]) + len(p.text[1])
		}
		if size > maxHistoryBytes && i < len(d.done)-1 || len(d.done)-i > maxSteps {
			d.done = slices.Delete(d.done, 0, i+1)
			return
		}
	}
}

func diff(file string, before, after *string) patch {
	p := patch{file: file}
	for i, text := range []*string{before, after} {
		if p.exists[i] = text != nil; text != nil {
			p.text[i], p.sum[i] = *text, crc32.ChecksumIEEE([]byte(*text))
		}
	}
	a, b, tail := p.text[0], p.text[1], 0
	for p.at < min(len(a), len(b)) && a[p.at] == b[p.at] {
		p.at++
	}
	for tail < min(len(a), len(b))-p.at && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	p.text = [2]string{strings.Clone(a[p.at : len(a)-tail]), strings.Clone(b[p.at : len(b)-tail])}
	return p
}

// History names the steps that Undo and Redo would take. Either is "" if there is none.
func (d *Document) History() (undo, redo string) {
	last := func(steps []step) string {
		if len(steps) == 0 {
			return ""
		}
		return steps[len(steps)-1].name
	}
	return last(d.done), last(d.undone)
}

// Undo takes back the last step.
func (d *Document) Undo() error { return d.travel("undo", &d.done, &d.undone, 1, 0) }

// Redo takes the last step that was undone.
func (d *Document) Redo() error { return d.travel("redo", &d.undone, &d.done, 0, 1) }

func (d *Document) travel(verb string, from, to *[]step, present, wanted int) error {
	if len(*from) == 0 {
		return errors.New("there is nothing to " + verb)
	}
	s, texts := (*from)[len(*from)-1], map[string]*string{}
	for _, p := range s.patches {
		text, err := d.textOf(p.file)
		if err != nil {
			return err
		}
		if (text != nil) != p.exists[present] || text != nil && crc32.ChecksumIEEE([]byte(*text)) != p.sum[present] {
			return fmt.Errorf("another program has changed %s since, so this cannot be taken back or forward", p.file)
		}
		if text == nil {
			text = new("")
		}
		if texts[p.file] = new((*text)[:p.at] + p.text[wanted] + (*text)[p.at+len(p.text[present]):]); !p.exists[wanted] {
			texts[p.file] = nil
		}
	}
	if err := d.save(s, d.with(texts)); err != nil {
		return err
	}
	*from, *to = (*from)[:len(*from)-1], append(*to, s)
	return nil
}
