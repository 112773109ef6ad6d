// Package painted reads adventures that are kept as game.json, rooms/roomN.json
// and sprites, and translates them into a description.
package painted

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"

	"upright/games/described/source"
)

// The size of a room, and how many bands of depth it has.
const width, height, bands = 160, 168, 12

const manifestFile = "game.json"

type manifest struct {
	Name      string `json:"name"`
	StartRoom int    `json:"start_room"`
	Intro     string `json:"intro_text"`
	Verbs     []struct {
		Name  string   `json:"name"`
		Words []string `json:"words"`
	} `json:"verbs"`
	Flags map[string]bool `json:"flags"`
}

type room struct {
	Strokes []map[string]stroke `json:"strokes"`
	Spawn   *[2]int             `json:"spawn"`
	Exits   [4]*int             `json:"exits"`
	Objects []object            `json:"objects"`
	Music   int                 `json:"music"`

	document
}

type stroke struct {
	X, Y, W, H, Color, Size int
	Pts                     [][2]int
	Name, Meaning           string
}

// gate is the flags that a deed needs and sets.
type gate struct {
	Requires string `json:"requires_flag"`
	Sets     string `json:"sets_flag"`
}

type object struct {
	Name, Sprite, Look, Synonyms, Needs string
	X, Y                                int
	Takeable, Wins                      bool
	UseText                             string `json:"use_text"`
	gate
	Dialogue []struct {
		Says    string
		Choices []struct {
			Text string
			Goto *int
			gate
		}
	}
}

// document is one file, kept so that a problem can be given its line.
type document struct {
	file string
	tree hujson.Value
	text []byte
}

func (d *document) position(offset int) source.Pos {
	return source.Pos{File: d.file, Line: 1 + bytes.Count(d.text[:min(offset, len(d.text))], []byte("\n")), Column: 1}
}

// at gives the place of a JSON pointer.
func (d *document) at(pointer string, args ...int) source.Pos {
	for _, arg := range args {
		pointer = strings.Replace(pointer, "#", strconv.Itoa(arg), 1)
	}
	if found := d.tree.Find(pointer); found != nil {
		return d.position(found.StartOffset)
	}
	return d.position(0)
}

var roomFile = regexp.MustCompile(`(?i)^room(\d{1,6})\.json$`)

// IsRoom reports whether a path is that of a room, within any folder.
func IsRoom(name string) bool {
	return roomFile.MatchString(path.Base(name)) && strings.EqualFold(path.Base(path.Dir(name)), "rooms")
}

// Holds reports whether a folder is such an adventure: it has rooms, and no description of the engine's own.
func Holds(folder fs.FS) bool {
	files := list(folder)
	var own struct{ Format json.RawMessage }
	if info, err := fs.Stat(folder, files[manifestFile]); err == nil && info.Size() <= source.MaxBytes {
		data, _ := fs.ReadFile(folder, files[manifestFile]) // Translate reports what cannot be read
		_ = json.Unmarshal(bytes.TrimPrefix(data, bom), &own)
	}
	return own.Format == nil && files["game.yaml"]+files["game.yml"] == "" && HasRooms(folder)
}

// HasRooms goes by the names of files alone.
func HasRooms(folder fs.FS) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(list(folder))), IsRoom)
}

// list gives the files that matter by their paths in lower case.
func list(folder fs.FS) map[string]string {
	files := map[string]string{}
	top, _ := fs.ReadDir(folder, ".") // a folder that cannot be read holds nothing
	for _, entry := range top {
		name := strings.ToLower(entry.Name())
		if files[name] = entry.Name(); slices.Contains([]string{"rooms", "sprites", "sfx", "music"}, name) {
			within, _ := fs.ReadDir(folder, entry.Name())
			for _, file := range within {
				files[name+"/"+strings.ToLower(file.Name())] = entry.Name() + "/" + file.Name()
			}
		}
	}
	return files
}

var bom = []byte("\ufeff")

// game is a folder being translated.
type game struct {
	Translation
	manifest
	folder   fs.FS
	files    map[string]string
	rooms    map[int]*room
	about    document
	size     int64
	reader   source.Reader
	problems source.Problems
	// flags gives each flag's var, and objects counts those that have been written.
	flags   map[string]string
	objects int
}

func (g *game) problem(at source.Pos, remedy, format string, args ...any) {
	g.problems = append(g.problems, source.Problem{Pos: at, Message: fmt.Sprintf(format, args...), Remedy: remedy})
}

func (g *game) read(name string) ([]byte, error) {
	info, err := fs.Stat(g.folder, name)
	if err != nil {
		return nil, err
	}
	if g.size += info.Size(); g.size > source.MaxBytes || !info.Mode().IsRegular() {
		return nil, fmt.Errorf("it is not a file, or takes the game past the limit of %d MiB", source.MaxBytes>>20)
	}
	return fs.ReadFile(g.folder, name)
}

// decode allows comments and trailing commas, as people write them.
func decode[T any](g *game, name string, d *document, into *T) bool {
	const deepest = 64
	data, err := g.read(name)
	g.Files, d.file, d.text = append(g.Files, name), name, bytes.TrimPrefix(data, bom)
	if err == nil && depthOf(d.text) > deepest {
		err = fmt.Errorf("it is past the limit of %d levels deep", deepest)
	}
	if err = cmp.Or(err, g.reader.Admit(d.text)); err == nil {
		d.tree, err = hujson.Parse(append(d.text, '\n'))
	}
	if err == nil {
		plain := d.tree.Clone()
		plain.Standardize()
		err = json.Unmarshal(plain.Pack(), into)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		g.problem(d.position(int(wrong.Offset)), "correct it", "%s cannot be this %s", strings.TrimSpace("the field "+wrong.Field), wrong.Value)
	} else if err != nil {
		g.problem(d.position(0), "correct the JSON", "the file cannot be read (%s)", strings.TrimPrefix(err.Error(), "hujson: "))
	}
	return err == nil
}

// depthOf counts brackets alone, which errs only for text that is full of them.
func depthOf(text []byte) (deepest int) {
	depth := 0
	for _, letter := range text {
		switch letter {
		case '[', '{':
			depth++
		case ']', '}':
			depth = max(0, depth-1)
		}
		deepest = max(deepest, depth)
	}
	return deepest
}

func (g *game) load() {
	g.about.file = manifestFile
	if name := g.files[manifestFile]; name != "" {
		decode(g, name, &g.about, &g.manifest)
	}
	for _, key := range slices.Sorted(maps.Keys(g.files)) {
		if name := g.files[key]; IsRoom(name) {
			number, _ := strconv.Atoi(roomFile.FindStringSubmatch(path.Base(name))[1])
			r := &room{}
			if g.rooms[number] = r; !decode(g, name, &r.document, r) {
				*r = room{document: r.document}
			}
		}
	}
	if g.rooms[g.StartRoom] == nil {
		g.problem(g.about.at("/start_room"), fmt.Sprintf("add rooms/room%d.json, or change start_room", g.StartRoom), "the game starts in room %d, which does not exist", g.StartRoom)
	}
}
