// Package project is an author's folder: starting one, adding footage to it, checking it and packing it.
package project

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"upright/appliance/storage"
	"upright/games/described"
	"upright/games/described/engine"
	"upright/games/described/painted"
	"upright/games/described/reference"
	"upright/games/described/route"
	"upright/runtime/disc"
	"upright/runtime/disc/prepare"
)

//go:embed templates
var templates embed.FS

//go:embed routes
var routes embed.FS

// SchemaName is the copy of the schema that a new folder gets, for text editors.
const SchemaName = "game.schema.json"

// Templates lists what a new game can start from.
func Templates() (names []string) {
	files, _ := templates.ReadDir("templates") // it is built in
	for _, file := range files {
		names = append(names, strings.TrimSuffix(file.Name(), ".yaml"))
	}
	return names
}

// Exists reports whether a folder has a description.
func Exists(dir string) bool {
	return painted.Holds(os.DirFS(dir)) || slices.ContainsFunc(engine.FileNames, func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	})
}

// New starts a game from a template, around any footage. The default template suits whether there is some.
func New(ctx context.Context, dir, name string, videos []string, progress func(clip string)) (clips []Clip, err error) {
	if name == "" && len(videos) > 0 {
		name = "gun"
	}
	name = cmp.Or(name, "arcade")
	text, err := templates.ReadFile("templates/" + name + ".yaml")
	switch {
	case err != nil:
		return nil, fmt.Errorf("there is no template called %q; there are %s", name, strings.Join(Templates(), ", "))
	case Exists(dir):
		return nil, fmt.Errorf("%s already holds a game", dir)
	case len(videos) == 0 && bytes.Contains(text, []byte(FootageName)):
		return nil, fmt.Errorf("the %s template needs footage; give --video", name)
	case len(videos) > 0 && !bytes.Contains(text, []byte(FootageName)):
		return nil, fmt.Errorf("the %s template has no use for footage; leave out --video, or pick another", name)
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	if err := borrow(dir, name); err != nil {
		return nil, err
	}
	facts := facts{Title: cases.Title(language.Und, cases.NoLower).String(strings.NewReplacer("-", " ", "_", " ").Replace(filepath.Base(dir)))}
	if len(videos) > 0 {
		if clips, facts.Format, err = addFootage(ctx, dir, videos, progress); err != nil {
			return nil, err
		}
		facts.Clips = clips
	}
	var description bytes.Buffer
	if err := template.Must(template.New(name).Delims("<<", ">>").Parse(string(text))).Execute(&description, facts); err != nil {
		return nil, err
	}
	return clips, errors.Join(
		copyRoutes(dir, name),
		storage.WriteFile(filepath.Join(dir, SchemaName), reference.Schema(described.Registry())),
		storage.WriteFile(filepath.Join(dir, engine.FileNames[0]), description.Bytes()))
}

// copyRoutes gives a sample its winning route and that route's trace.
func copyRoutes(dir, name string) (err error) {
	for _, extension := range []string{route.Extension, route.TraceExtension} {
		if data, missing := routes.ReadFile("routes/" + name + extension); missing == nil {
			err = errors.Join(err, storage.WriteFile(filepath.Join(dir, route.Folder, "win"+extension), data))
		}
	}
	return err
}

// facts is what a template can ask for. Its methods take hundredths.
type facts struct {
	Title string
	Clips []Clip
	disc.Format
}

// X is so far across the picture.
func (f facts) X(percent int) int { return f.Width * percent / 100 }

// Y is so far down it.
func (f facts) Y(percent int) int { return f.Height * percent / 100 }

// Size is so much of its shorter side.
func (f facts) Size(percent int) int { return min(f.Width, f.Height) * percent / 100 }

// Check compiles a folder as it lies, and gives its world, which has not been started.
func Check(ctx context.Context, dir string) (*engine.World, error) {
	work, err := os.MkdirTemp("", "upright-check-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(work) //nolint:errcheck // it is only a temporary folder
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	return described.Compile(dir, func(name string) (disc.File, error) {
		if _, err := root.Stat(name); err != nil {
			return disc.File{}, err
		}
		video, err := prepare.Video(ctx, filepath.Join(dir, name), filepath.Join(work, "video"))
		return disc.File{Origin: name, Format: video.Format}, err
	})
}
