package session

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"upright/games/described/engine"
	"upright/games/described/source"
	"upright/games/editor/document"
	"upright/games/editor/folder"
	"upright/games/editor/kit"
)

// Get reads a value.
type Get struct {
	Path document.Path `json:"path,omitempty" jsonschema:"the default is the whole description"`
}

// Run implements Command.
func (c Get) Run(_ context.Context, s *Session) (Reply, error) {
	v, err := s.Draft().Existing(c.Path)
	if err != nil {
		return Reply{}, err
	}
	return Reply{Path: v.Path(), Value: v.Value()}, nil
}

// Options lists what could be added at a path.
type Options Get

// Run implements Command.
func (c Options) Run(_ context.Context, s *Session) (Reply, error) {
	v := s.At(c.Path)
	reply := Reply{Path: v.Path(), Text: v.Help, Params: v.Unused()}
	if v.Item != nil {
		reply.Params = v.Item.Fields
	}
	reply.Params = slices.Clone(reply.Params)
	for i := range reply.Params {
		reply.Params[i].Fields, reply.Params[i].Item = nil, nil // what lies deeper is for another question
	}
	return reply, nil
}

// Check lists the problems.
type Check struct{}

// Run implements Command.
func (Check) Run(_ context.Context, s *Session) (Reply, error) {
	if len(s.Problems) > 0 {
		return Reply{Problems: s.Problems}, nil
	}
	return Reply{Text: "There are no problems."}, nil
}

// Undo takes back the last change.
type Undo struct{}

// Run implements Command.
func (Undo) Run(ctx context.Context, s *Session) (Reply, error) {
	name, _ := s.History()
	return s.travelled(ctx, "Undid "+name+".", s.Undo())
}

// Redo makes again what was last undone.
type Redo struct{}

// Run implements Command.
func (Redo) Run(ctx context.Context, s *Session) (Reply, error) {
	_, name := s.History()
	return s.travelled(ctx, "Redid "+name+".", s.Redo())
}

func (s *Session) travelled(ctx context.Context, text string, err error) (Reply, error) {
	if err != nil {
		return Reply{}, err
	}
	s.accept(s.check(ctx, s.Revision))
	return Reply{Text: text, Problems: s.Problems}, nil
}

// Words reads the registry.
type Words struct {
	Kind engine.Kind `json:"kind,omitempty" jsonschema:"such as look, behaviour, event, condition, action, layer or judge"`
	Name string      `json:"name,omitempty" jsonschema:"one word, which then comes with its parameters"`
}

// Run implements Command.
func (c Words) Run(_ context.Context, s *Session) (reply Reply, err error) {
	var known []string
	for _, w := range s.Words() {
		if known = append(known, w.Name, string(w.Kind)); c.Name == "" {
			w.Params, w.Whole = nil, nil
		}
		if (c.Kind == "" || c.Kind == w.Kind) && (c.Name == "" || c.Name == w.Name) {
			reply.Words = append(reply.Words, w)
		}
	}
	if reply.Words == nil {
		err = errors.New("there is no such word; " + source.Suggest(c.Name+string(c.Kind), known, "leave out the name and the kind to list them all"))
	}
	return reply, err
}

// Files lists the game's folder.
type Files struct{}

// mostFiles keeps a folder that holds far more than a game from stalling the editor.
const mostFiles = 20_000

// Run implements Command.
func (Files) Run(_ context.Context, s *Session) (reply Reply, err error) {
	err = fs.WalkDir(s.Revision, ".", func(name string, entry fs.DirEntry, err error) error {
		switch hidden := name != "." && strings.HasPrefix(entry.Name(), "."); {
		case len(reply.Files) == mostFiles:
			reply.Text = fmt.Sprintf("The list stops at the limit of %d files.", mostFiles)
			return fs.SkipAll
		case err != nil || hidden && entry.IsDir():
			return fs.SkipDir
		case !hidden && !entry.IsDir():
			reply.Files = append(reply.Files, name)
		}
		return nil
	})
	return reply, err
}

// Kit lists the starter kit.
type Kit struct{}

// Run implements Command.
func (Kit) Run(context.Context, *Session) (Reply, error) {
	return Reply{Files: kit.Names(), Parts: kit.Parts(), Text: "Name one of these files anywhere, and it is copied into the game."}, nil
}

// ReadText reads a text file.
type ReadText struct {
	File string `json:"file" jsonschema:"a name within the game's folder, such as game.yaml"`
}

// Run implements Command.
func (c ReadText) Run(_ context.Context, s *Session) (Reply, error) {
	if err := folder.CheckName(c.File); err != nil {
		return Reply{}, err
	}
	text, err := s.Read(c.File)
	if err == nil && !utf8.ValidString(text) {
		return Reply{}, fmt.Errorf("%s is not UTF-8 text", c.File)
	}
	return Reply{Text: text}, err
}

// Upload adds a picture, a sound or any other file.
type Upload struct {
	File string `json:"file" jsonschema:"a name within the game's folder"`
	Data []byte `json:"data" jsonschema:"its bytes, in base 64"`
}

// Apply implements Edit.
func (e Upload) Apply(w *Work) error { return w.Write(e.File, string(e.Data)) }

// Footage converts a video and puts it on the end of the disc.
type Footage struct {
	File string `json:"file" jsonschema:"a video within the game's folder"`
}

// Run implements Command.
func (c Footage) Run(ctx context.Context, s *Session) (Reply, error) {
	if s.Footage == nil {
		return Reply{}, errors.New("footage is converted on a computer, with `upright edit` or `upright games new --video`")
	}
	if info, err := s.Stat(c.File); err != nil || folder.CheckName(c.File) != nil || info.IsDir() {
		return Reply{}, fmt.Errorf("there is no file called %q in the game's folder", c.File)
	}
	if err := s.Footage(ctx, s.Dir, filepath.Join(s.Dir, c.File)); err != nil {
		return Reply{}, err
	}
	reply, err := s.Do(ctx, Change{Name: "including the footage", Edits: []Edit{includeFootage{}}, Force: true})
	reply.Text = "The clips are " + strings.Join(s.Names("clip"), ", ") + "."
	return reply, err
}

// Export packs the game.
type Export struct{}

// Run implements Command.
func (Export) Run(ctx context.Context, s *Session) (Reply, error) {
	if s.Problems != nil {
		return Reply{}, s.Problems
	}
	pack, err := s.Pack(ctx, s.Dir)
	return Reply{Files: []string{pack}, Text: "Packed as " + pack}, err
}
