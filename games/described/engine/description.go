package engine

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"reflect"
	"slices"
	"strconv"

	"upright/games/described/painted"
	"upright/games/described/source"
)

// Format is the version of the description that this release reads.
const Format = 1

// FileNames lists what a description may be called.
var FileNames = []string{"game.yaml", "game.yml", "game.json"}

// Description is the top of a game.yaml. Each field may build on those before it.
type Description struct {
	Format   int           `help:"The version of this format, which is 1." need:"" range:"1 1"`
	Title    title         `help:"The game's name in the menu." need:""`
	ID       string        `help:"What its scores and saves are kept under. The default comes from the title."`
	Pixels   pixels        `help:"Makes it pixel art: pictures are enlarged without smoothing, and each unit is drawn so many times wider than high."`
	Cover    Picture       `help:"Box art for the menu. Without any, a frame of the disc is used."`
	Include  []string      `help:"Further files of the folder, whose mappings and lists are joined with this one's."`
	Disc     reels         `help:"The video files that make up the disc, in order."`
	Size     size          `help:"The width and height that positions are measured in. The default is the disc's, or 960 by 540."`
	Players  int           `help:"How many can play." default:"1" range:"1 4"`
	Settings settingTable  `help:"Options for the service menu, which expressions read as settings.name."`
	Texts    translations  `help:"For each value of the setting called language, what each text becomes."`
	Vars     varTable      `help:"The game's own variables and counters."`
	Clips    clipTable     `help:"Named stretches of the disc."`
	Types    typeTable     `help:"What things look like and do."`
	Layers   layers        `help:"What is drawn and heard. The overlay is always there, and so is the disc if there is one."`
	Rooms    []roomEntry   `help:"The places of the game. Play begins in the first. With none, there is an empty one called main."`
	Rules    Rules         `help:"What happens, in every room."`
	Sections []Named[Part] `words:"section"`
}

// Setup implements Setter.
func (d *Description) Setup(c *Compiler) {
	w := c.World
	w.Players = max(1, d.Players)
	if len(w.rooms) == 1 {
		w.rooms = append(w.rooms, &Room{Name: "main"})
	}
	for _, implied := range []string{"disc", "overlay"} {
		if !w.Used(KindLayer, implied) && (implied != "disc" || w.Disc.Files != nil) {
			w.Add(c.build(KindLayer, source.Word(c.here.Pos, implied), &Node{}))
		}
	}
}

type title struct {
	Text string `whole:""`
}

func (t *title) Setup(c *Compiler) { c.World.Title = t.Text }

type pixels struct {
	Stretch float64 `whole:"" range:"0.25 4"`
}

func (p *pixels) Setup(c *Compiler) { c.World.stretch, c.World.crisp = cmp.Or(p.Stretch, 1), true }

type size struct {
	Sides []float64 `whole:"" range:"16 8192"`
}

func (s *size) Setup(c *Compiler) {
	if len(s.Sides) != 2 {
		c.Problem(c.here, "size needs a width and a height", "write it as size: [960, 540]")
	} else if s.Sides[0] > 0 && s.Sides[1] > 0 {
		c.World.Width, c.World.Height = s.Sides[0], s.Sides[1]
	}
}

type layers struct{}

func (*layers) Bind(c *Compiler, n *Node) {
	for _, layer := range c.Words(KindLayer, n) {
		c.World.Add(layer.Value)
	}
}

func (*layers) Shape() Shape { return Shape{Type: TypeWords, Of: string(KindLayer)} }

// Compile checks a game's folder and gives its world, ready to Start. A
// description with mistakes gives source.Problems, and no world.
func Compile(registry *Registry, folder Folder) (*World, error) {
	c, root, err := begin(registry, folder)
	if err != nil {
		return nil, err
	}
	for _, family := range registry.families {
		c.open(family)
	}
	c.Bind(root, &Description{})
	c.Later(c.checkCycles)
	if err := c.finish(); err != nil {
		c.World.Leave()
		return nil, err
	}
	slices.SortStableFunc(c.World.drawers, func(a, b Drawer) int { return cmp.Compare(a.Depth(), b.Depth()) })
	return c.World, nil
}

// begin gives a compiler for a folder, and the whole of its description.
func begin(registry *Registry, folder Folder) (*Compiler, *Node, error) {
	at := slices.IndexFunc(FileNames, func(name string) bool {
		_, err := fs.Stat(folder, name)
		return !errors.Is(err, fs.ErrNotExist)
	})
	translated := painted.Holds(folder)
	if at < 0 && !translated {
		return nil, nil, errors.New("there is no game.yaml here; `upright games new` starts one")
	}
	at = max(0, at)
	c := &Compiler{
		World: newWorld(), registry: registry.clone(), folder: folder, key: "the game",
		here:  source.Word(source.Pos{File: FileNames[at], Line: 1, Column: 1}, FileNames[at]),
		nouns: map[string]*noun{}, shared: map[reflect.Type]Part{}, symbols: map[string]symbol{}, owned: map[string]bool{},
	}
	c.World.compiler = c
	read := c.read
	if translated {
		read = c.translate
	}
	if root := read(); root != nil {
		return c, root, nil
	}
	return nil, nil, c.problems.Err()
}

func (c *Compiler) open(family Family) {
	if family.Open == nil {
		return
	}
	for _, w := range family.Open(c) {
		if w.Family = family.Name; !c.registry.add(w) {
			c.Problem(c.here, fmt.Sprintf("the game's own %s %q has the name of another", w.Kind, w.Name), "rename it")
		}
	}
}

// translate gives the description that a painted adventure stands for, or nil if it has problems.
func (c *Compiler) translate() (root *Node) {
	t, problems := painted.Translate(c.folder)
	if c.problems = problems; problems != nil {
		return nil
	}
	for _, name := range t.Files {
		c.World.files[name] = true
	}
	c.assets.made, c.World.edition = t.Made, crc32.ChecksumIEEE(t.Text)
	root, c.problems = source.Parse("the translated game", t.Text)
	return root
}

// read gives the description joined with all that it includes, or nil if any of that cannot be parsed.
func (c *Compiler) read() *Node {
	root := c.parse(c.here)
	if root == nil {
		return nil
	}
	if format := root.Get("format"); format != nil && format.Number > Format {
		c.Problem(format, fmt.Sprintf("the game has format %s, and this version of Upright reads format %s", format.Text, strconv.Itoa(Format)), "update Upright")
		return nil
	}
	included := &Node{Kind: source.Map}
	seen := map[string]bool{}
	for _, file := range cmp.Or(root.Get("include"), &Node{}).Each() {
		if seen[file.Text] {
			continue
		}
		seen[file.Text] = true
		part := c.parse(file)
		if part == nil {
			return nil
		}
		if nested := part.Get("include"); nested != nil {
			c.Problem(nested, "an included file cannot include others", "list them all in "+root.File)
		}
		included = c.merge(included, part)
	}
	return c.merge(included, root)
}

func (c *Compiler) merge(first, second *Node) *Node {
	both, problems := source.Merge(first, second)
	c.problems = append(c.problems, problems...)
	return both
}

func (c *Compiler) parse(file *Node) *Node {
	name, data := c.ReadText(file)
	if data == nil {
		return nil
	}
	root, problems := c.reader.Parse(name, data)
	c.problems = append(c.problems, problems...)
	if root != nil && root.Kind != source.Map {
		c.Problem(root, "the file holds "+root.Describe(), "begin it with keys, such as format: 1 and title: My Game")
		return nil
	}
	return root
}
