package engine

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"upright/games/described/painted"
	"upright/games/described/source"
	"upright/games/manifest"
	"upright/runtime/disc"
)

type outlined struct {
	Title    title        `help:"" need:""`
	ID       string       `help:""`
	Cover    Raw          `help:""`
	Disc     []reelEntry  `help:""`
	Settings settingTable `help:""`
}

// Outline gives what an installer must know before any video is probed. It
// decodes nothing, runs nothing, and checks only what it gives. The id
// is as written, if it was.
func Outline(dir string) (*manifest.Game, error) {
	folder, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	if painted.Holds(folder.FS()) { // translating it would decode its pictures
		game := &manifest.Game{Kind: manifest.KindDescribed, Title: cmp.Or(painted.Title(folder.FS()), filepath.Base(dir)), Controls: manifest.Joystick}
		game.Described.Folder = dir
		return game, nil
	}
	c, root, err := begin(NewRegistry(), Folder{FS: folder.FS()})
	if err != nil {
		return nil, err
	}
	wanted := &Node{Pos: root.Pos, Kind: source.Map}
	for _, f := range ShapeOf[outlined]().Fields {
		if value := root.Get(f.Name); value != nil {
			wanted.Keys, wanted.Items = append(wanted.Keys, source.Word(value.Pos, f.Name)), append(wanted.Items, value)
		}
	}
	var o outlined
	c.Bind(wanted, &o)
	game := &manifest.Game{Kind: manifest.KindDescribed, ID: o.ID, Title: o.Title.Text, Controls: controlsOf(root), Options: c.World.options()}
	game.Described.Folder = dir
	if o.Cover.Node != nil {
		game.Cover = c.pathIn(dir, o.Cover.Node)
	}
	for i, r := range o.Disc {
		game.Disc = append(game.Disc, r.outline(c, dir, i))
	}
	return game, c.finish()
}

func (c *Compiler) pathIn(dir string, n *Node) string {
	name, _ := c.Locate(n)
	return filepath.Join(dir, name)
}

func (r *reelEntry) outline(c *Compiler, dir string, place int) (file disc.File) {
	if r.File.Node != nil {
		file.Video, file.Origin = c.pathIn(dir, r.File.Node), CleanPath(r.File.Text)
	}
	if r.Start != nil {
		file.Start = *r.Start
	} else if place > 0 {
		file.Start = disc.Follows
	}
	for _, sound := range r.Sounds {
		if file.Sounds == nil {
			file.Sounds = map[string]string{}
		}
		// An installer makes a file's name from it.
		c.Expect(sound.Key, !strings.ContainsAny(sound.Key.Text, `/\.`), "a language with no slash or dot in its name")
		file.Sounds[sound.Key.Text] = c.pathIn(dir, sound.Value.Node)
	}
	return file
}

// options keeps the settings of a group together, under its name.
func (w *World) options() (options []manifest.Option) {
	settings := slices.Clone(w.Settings)
	first := func(s *Setting) int {
		return slices.IndexFunc(w.Settings, func(other *Setting) bool { return other.Group == s.Group })
	}
	slices.SortStableFunc(settings, func(a, b *Setting) int { return cmp.Compare(first(a), first(b)) })
	for _, s := range settings {
		if len(s.Values) > 0 {
			options = append(options, manifest.Option{Key: s.Name, Label: strings.TrimPrefix(s.Group+": "+s.Label, ": "), Choices: s.Values, Default: s.Values[s.Usual]})
		}
	}
	return options
}

func controlsOf(root *Node) manifest.Control {
	controls := manifest.Joystick
	for _, t := range cmp.Or(root.Get("types"), &Node{}).Items {
		for _, item := range cmp.Or(t.Get("behaviours"), &Node{}).Each() {
			if item.Text == "gun" || item.Get("gun") != nil {
				return manifest.Gun
			} else if item.Get("typing") != nil {
				controls = manifest.Keyboard
			}
		}
	}
	return controls
}
