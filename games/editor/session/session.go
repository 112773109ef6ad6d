// Package session is the editor's one set of commands, over one open game. The
// screen, a script and an assistant all work through it. It has no window.
package session

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"upright/appliance/bus"
	"upright/games/described"
	"upright/games/described/engine"
	"upright/games/described/source"
	"upright/games/editor/document"
	"upright/games/editor/folder"
	"upright/games/editor/kit"
	"upright/games/editor/tree"
	"upright/runtime/disc"
	"upright/runtime/disc/prepare"
)

// Workshop is what differs between a desktop and a cabinet.
type Workshop struct {
	Write folder.Writer
	// Builtin gives a file of a built-in game, named as id/file.
	Builtin func(name string) ([]byte, error)
	// Pack checks and packs the game in a folder, and says where the pack is.
	Pack func(ctx context.Context, dir string) (string, error)
	// Footage, if set, converts a video and adds it to a game's disc.
	Footage func(ctx context.Context, dir, video string) error
}

// Command is something that a session does.
type Command interface {
	Run(context.Context, *Session) (Reply, error)
}

// Reply is what a command gives. Each fills in what it has.
type Reply struct {
	Path  document.Path `json:"path,omitempty"`
	Value *tree.Node    `json:"value,omitempty"`
	Text  string        `json:"text,omitempty"`
	// Problems is all that is wrong with the game as it now stands.
	Problems source.Problems `json:"problems,omitempty"`
	Files    []string        `json:"files,omitempty"`
	Parts    []kit.Part      `json:"parts,omitempty"`
	Words    []engine.Word   `json:"words,omitempty"`
	Params   []engine.Param  `json:"params,omitempty"`
	// Events is what the game in play has announced since the last command.
	Events []bus.Event `json:"events,omitempty"`
	// Picture is a PNG.
	Picture []byte `json:"picture,omitempty"`
}

// Findings is what the engine makes of a revision.
type Findings struct {
	Problems source.Problems
	Namings  []engine.Naming
	// Disc and the size are those of the last revision that had no problem.
	Disc          disc.Disc
	Width, Height float64
	files         []string
}

// Session is one open game. It belongs to one goroutine at a time.
type Session struct {
	*document.Document
	Findings
	Workshop

	stamp string
	// world is what the last check compiled, until it is taken.
	world *engine.World
	// reels holds the videos that have been indexed, in the folder work.
	reels map[string]disc.File
	work  string
}

// Open reads and checks the game in a folder. One with problems opens too, so that they can be put right.
func Open(ctx context.Context, dir string, w Workshop) (*Session, error) {
	d, err := document.Open(dir, described.Registry().Words(), w.Write)
	if err != nil {
		return nil, err
	}
	s := &Session{Document: d, Workshop: w, reels: map[string]disc.File{}, Findings: Findings{Width: 960, Height: 540}}
	if s.accept(s.check(ctx, s.Revision)); ctx.Err() != nil {
		return nil, errors.Join(ctx.Err(), s.Close())
	}
	return s, nil
}

// Close lets go of the game. Every change is already saved.
func (s *Session) Close() error {
	s.keep(nil)
	return errors.Join(s.Document.Close(), os.RemoveAll(s.work))
}

// Stale reports whether another program has changed the game's files.
func (s *Session) Stale() bool { return s.stamp != s.Stamp(s.files) }

// Do runs a command, on the files as they now are.
func (s *Session) Do(ctx context.Context, c Command) (Reply, error) {
	if s.Stale() {
		s.Reload()
		s.accept(s.check(ctx, s.Revision))
	}
	return c.Run(ctx, s)
}

// World gives the game compiled, which the caller must Leave. Its error is source.Problems.
func (s *Session) World(ctx context.Context) (*engine.World, error) {
	if s.world == nil {
		s.accept(s.check(ctx, s.Revision))
	}
	w := s.world
	s.world = nil
	return w, s.Problems.Err()
}

func (s *Session) keep(w *engine.World) {
	if s.world != nil {
		s.world.Leave()
	}
	s.world = w
}

func (s *Session) accept(found Findings, w *engine.World) {
	if s.keep(w); w != nil {
		s.Learn(w.Words())
	}
	s.Findings, s.stamp = found, s.Stamp(found.files)
}

func (s *Session) check(ctx context.Context, r *document.Revision) (Findings, *engine.World) {
	found := Findings{Disc: s.Disc, Width: s.Width, Height: s.Height}
	w, err := engine.Compile(described.Registry(), engine.Folder{
		FS:    stocked{r, s, &found.files},
		Reel:  func(name string) (disc.File, error) { return s.reel(ctx, stocked{r, s, &found.files}, name) },
		Named: func(n engine.Naming) { found.Namings = append(found.Namings, n) },
	})
	slices.Sort(found.files)
	found.files = slices.Compact(found.files)
	if problems, many := errors.AsType[source.Problems](err); many {
		found.Problems = problems
	} else if err != nil {
		found.Problems = source.Problems{{Pos: source.Pos{File: engine.FileNames[0], Line: 1}, Message: err.Error(), Remedy: "put it back"}}
	} else {
		found.Disc, found.Width, found.Height = w.Disc.Files, w.Width, w.Height
	}
	return found, w
}

// stocked is a game's folder that notes what is asked for, and fetches it from the kit if it is there.
type stocked struct {
	revision *document.Revision
	session  *Session
	asked    *[]string
}

func (f stocked) Open(name string) (fs.File, error) {
	*f.asked = append(*f.asked, name)
	file, err := f.revision.Open(name)
	if !errors.Is(err, fs.ErrNotExist) || kit.Files[name] == "" {
		return file, err
	}
	data, err := f.session.Builtin(kit.Files[name])
	if err == nil {
		err = f.session.Write(f.session.Dir, []folder.File{{Name: name, Data: data}})
	}
	if err != nil {
		return nil, err
	}
	return f.revision.Open(name)
}

func (s *Session) reel(ctx context.Context, files fs.FS, name string) (disc.File, error) {
	info, err := fs.Stat(files, name)
	if err != nil {
		return disc.File{}, err
	}
	if s.work == "" {
		if s.work, err = os.MkdirTemp("", "upright-editor-"); err != nil {
			return disc.File{}, err
		}
	}
	key := fmt.Sprintln(name, info.Size(), info.ModTime().UnixNano())
	if _, known := s.reels[key]; !known {
		video, err := prepare.Video(ctx, filepath.Join(s.Dir, name), filepath.Join(s.work, strconv.Itoa(len(s.reels))))
		if err != nil {
			return disc.File{}, err
		}
		s.reels[key] = disc.File{Origin: name, Video: video.Video, Index: video.Index, Format: video.Format}
	}
	return s.reels[key], nil
}

// Names lists what is declared of one noun, each once.
func (f *Findings) Names(noun string) (names []string) {
	seen := map[string]bool{"": true}
	for _, n := range f.Namings {
		if n.Declares && n.Noun == noun && !seen[n.Name] {
			seen[n.Name], names = true, append(names, n.Name)
		}
	}
	return names
}
