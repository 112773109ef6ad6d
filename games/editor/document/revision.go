package document

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"upright/games/described/engine"
	"upright/games/described/source"
	"upright/games/editor/tree"
)

// Splice is a change to a file's bytes.
type Splice = tree.Splice

// Revision is a game's description at one moment. It never changes, so any goroutine may read it.
// As an fs.FS it is the game's folder, with what has not yet been saved.
type Revision struct {
	Root *View
	// Broken is why the description cannot be read as YAML. Root is then empty.
	Broken source.Problems

	shared
	// texts holds the description's files, and any other that a draft has changed. Nil is a file that it has removed.
	texts  map[string]*string
	files  map[string]*tree.File
	sheets sync.Map
}

// shared is what a revision takes from the one before.
type shared struct {
	disk  fs.FS
	words []engine.Word
	shelf *shelf
}

// with gives the revision in which some files have other text. It reads only those.
func (r *Revision) with(texts map[string]*string) *Revision {
	next := &Revision{shared: r.shared, texts: map[string]*string{}, files: map[string]*tree.File{}}
	maps.Copy(next.texts, r.texts)
	maps.Copy(next.texts, texts)
	root := tree.Map()
	if main := next.parse(r, next.mainName()); main != nil {
		var parts []*tree.Node
		for _, name := range main.Get("include").Each() {
			if next.files[engine.CleanPath(name.Text)] == nil {
				parts = append(parts, next.parse(r, engine.CleanPath(name.Text)))
			}
		}
		root = main
		if parts = slices.DeleteFunc(parts, func(n *tree.Node) bool { return n == nil }); len(parts) > 0 {
			root = parts[0]
			for _, part := range append(parts[1:], main) {
				root = tree.Join(root, part)
			}
		}
	}
	if root.File == nil && root.Parts == nil && next.Broken == nil {
		next.Broken = source.Problems{{Pos: source.Pos{File: next.mainName(), Line: 1, Column: 1}, Message: "the file holds no description", Remedy: "begin it with keys, such as format: 1 and title: My Game"}}
	}
	if next.Broken != nil {
		root = tree.Map()
	}
	next.Root = &View{Param: engine.Param{Name: "game", Shape: descriptionShape()}, Node: root, revision: next}
	return next
}

var descriptionShape = sync.OnceValue(engine.ShapeOf[engine.Description])

func (r *Revision) mainName() string {
	for _, name := range engine.FileNames {
		if _, err := fs.Stat(r, name); err == nil {
			return name
		}
	}
	return engine.FileNames[0]
}

// parse gives nil for a file that holds no mapping. The engine says what is wrong with that.
func (r *Revision) parse(before *Revision, name string) *tree.Node {
	text, err := r.Read(name)
	if err != nil {
		return nil
	}
	r.texts[name] = &text
	file := before.files[name]
	if file == nil || file.Text != text {
		if file, err = tree.Parse(name, text); err != nil {
			problems, _ := errors.AsType[source.Problems](err)
			r.Broken = append(r.Broken, problems...)
			return nil
		}
	}
	if r.files[name] = file; file.Root.Kind != source.Map {
		return nil
	}
	return file.Root
}

// Read gives a file's text.
func (r *Revision) Read(name string) (string, error) {
	if text := r.texts[name]; text != nil {
		return *text, nil
	}
	if info, err := fs.Stat(r, name); err != nil {
		return "", err
	} else if info.Size() > source.MaxBytes || !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is not a file within the limit of %d MiB", name, source.MaxBytes>>20)
	}
	data, err := fs.ReadFile(r.disk, name)
	return string(data), err
}

// Word gives nil for a word that the registry lacks.
func (r *Revision) Word(kind engine.Kind, name string) *engine.Word {
	for i := range r.words {
		if w := &r.words[i]; w.Kind == kind && w.Name == name {
			return w
		}
	}
	return nil
}

// Words lists the words that the game can use.
func (r *Revision) Words() []engine.Word { return r.words }

// At gives the view at a path.
func (r *Revision) At(path Path) *View { return r.Root.At(path) }

// Open implements fs.FS.
func (r *Revision) Open(name string) (fs.File, error) {
	text, held := r.texts[name]
	switch {
	case !held:
		return r.disk.Open(name)
	case text == nil:
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return heldFile{Reader: strings.NewReader(*text), info: heldInfo{name: path.Base(name), size: len(*text)}}, nil
}

// Stat implements fs.StatFS.
func (r *Revision) Stat(name string) (fs.FileInfo, error) {
	if text, held := r.texts[name]; text != nil {
		return heldInfo{name: path.Base(name), size: len(*text)}, nil
	} else if held {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: fs.ErrNotExist}
	}
	return fs.Stat(r.disk, name)
}

type heldFile struct {
	*strings.Reader
	info heldInfo
}

func (f heldFile) Stat() (fs.FileInfo, error) { return f.info, nil }
func (heldFile) Close() error                 { return nil }

// heldInfo has what the engine asks of a file.
type heldInfo struct {
	fs.FileInfo
	name string
	size int
}

func (i heldInfo) Name() string    { return i.name }
func (i heldInfo) Size() int64     { return int64(i.size) }
func (heldInfo) Mode() fs.FileMode { return 0o644 }
func (heldInfo) IsDir() bool       { return false }

// Holds reports whether any file of the description has some text.
func (r *Revision) Holds(text string) bool {
	for _, file := range r.files {
		if strings.Contains(file.Text, text) {
			return true
		}
	}
	return false
}
