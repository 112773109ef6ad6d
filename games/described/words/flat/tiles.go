package flat

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"upright/games/described/engine"
	"upright/games/described/source"
	"upright/runtime/draw"
	"upright/runtime/stage"
	"upright/runtime/view"
)

const tileNoun = "tile type"

// tileType is the name of a type of tile. Any that is not among the natures is only a tag.
type tileType struct{}

func (*tileType) Noun() string { return tileNoun }

// nature is what a tile does to whatever moves.
type nature int

const (
	tag nature = iota
	wall
	conveyor
	oneWay
	crumbling
	slopeUp
	slopeDown
	ladder
	water
)

var natureNames = []string{"", "solid", "conveyor", "oneWay", "crumbling", "slopeUp", "slopeDown", "ladder", "water"}

// tile is one entry of a legend.
type tile struct {
	Type    string            `help:"One of solid, oneWay, hazard, ladder, water, crumbling, conveyor, slopeUp and slopeDown, or a name of your own."`
	Cell    *int              `help:"Its cell of the sheet, from 0." range:"0 1e6"`
	Color   engine.Colour     `help:"Its colour, or with a cell its tint."`
	Auto    bool              `help:"It is one of 16 cells. Neighbours of its type add 1 above, 2 to the right, 4 below and 8 to the left."`
	Frames  int               `help:"How many cells it steps through, in time or as it crumbles." default:"1" range:"1 1000"`
	FPS     float64           `help:"Cells a second. Less than 0 goes backward." default:"8" range:"-240 240"`
	Speed   engine.Number     `help:"How fast a conveyor carries to the right." default:"60"`
	Seconds engine.Number     `help:"How long a crumbling tile bears weight." default:"0.5"`
	Spawn   *engine.Placement `help:"An entity to make here. Its x and y count from the tile's middle."`

	nature nature
	sheet  *sheet
	flips  uint32
}

func (t *tile) Setup(c *engine.Compiler) {
	t.nature = nature(max(0, slices.Index(natureNames, t.Type)))
	engine.Introduce[tileType](c, source.Word(c.Here("").Pos, t.Type))
	// A tag that is a slip of the pen would otherwise fail silently.
	if hint := source.Suggest(t.Type, natureNames[1:], "none"); t.nature == tag && len(t.Type) > 4 && strings.HasPrefix(hint, "did") &&
		strings.EqualFold(t.Type[:2], hint[len(`did you mean "`):][:2]) {
		c.Problem(c.Here("type"), fmt.Sprintf("%q is too like a type of tile that has a meaning", t.Type), hint)
	}
}

// sheet is a picture cut into cells.
type sheet struct {
	picture                        engine.Picture
	w, h, columns, margin, spacing int
}

// maxTiles bounds all the layers of one map together.
const maxTiles = 16 << 20

type tiles struct {
	Rows   engine.Raw         `help:"Lines of the legend's letters, or a file of them. A space or a dot is no tile."`
	Map    engine.Raw         `help:"Or a Tiled map, saved as .tmj."`
	File   engine.Picture     `help:"A sheet of square cells."`
	Size   int                `help:"The side of a tile, and of a cell." default:"16" range:"1 1024"`
	Legend engine.Table[tile] `help:"What each letter is."`
	Repeat bool               `help:"It is drawn over and over, to fill the picture."`
	engine.Common

	of *engine.Type
	// number is its place among the game's maps.
	number int
	space  *space
	// kinds begins with no tile, and layers hold places in it, row by row.
	kinds   []*tile
	layers  [][]uint16
	cells   image.Point
	w, h    float64
	spawns  []spawnPoint
	letters map[rune]uint16
}

type spawnPoint struct {
	what *engine.Placement
	x, y float64
}

func (t *tiles) Setup(c *engine.Compiler) {
	t.of, t.space, t.kinds, t.letters = c.Scope.Self, engine.Shared[space](c), []*tile{{}}, map[rune]uint16{' ': 0, '.': 0}
	t.w, t.h = float64(max(1, t.Size)), float64(max(1, t.Size))
	own := &sheet{picture: t.File, w: int(t.w), h: int(t.h), columns: max(1, int(t.File.Width/t.w))}
	for i := range t.Legend {
		key, kind := t.Legend[i].Key, &t.Legend[i].Value
		letter, _ := utf8.DecodeRuneInString(key.Text)
		c.Expect(key, utf8.RuneCountInString(key.Text) == 1, "one letter")
		if cells := own.columns * int(t.File.Height/t.h); kind.Cell != nil && *kind.Cell+max(kind.Frames, 16*int(engine.Bool(kind.Auto).Number)) > cells {
			c.Problem(key, fmt.Sprintf("the tile %s runs past the %d cells of the sheet", key.Describe(), cells), "check its cell, and the map's file and size")
		}
		kind.sheet, t.letters[letter], t.kinds = own, uint16(len(t.kinds)), append(t.kinds, kind)
	}
	switch {
	case (t.Rows.Node == nil) == (t.Map.Node == nil):
		c.Problem(c.Here(""), "tiles needs one map", "add either rows: or map:")
	case t.Map.Node != nil:
		t.readTiled(c)
	default:
		t.readRows(c)
	}
	if slices.ContainsFunc(t.kinds, func(k *tile) bool { return k.Type != "" }) {
		t.space.typed = append(t.space.typed, t)
	}
	t.number, t.space.mapCount = t.space.mapCount, t.space.mapCount+1
	c.Listen(engine.Trigger{Kind: engine.Spawned}, t.begin)
}

func (t *tiles) readRows(c *engine.Compiler) {
	text, at := t.Rows.Text, t.Rows.Pos
	if !c.Expect(t.Rows.Node, t.Rows.Kind == source.Text, "lines of letters after a |, or the name of a file") {
		return
	}
	if !strings.Contains(text, "\n") {
		name, data := c.ReadText(t.Rows.Node)
		text, at = string(data), source.Pos{File: name}
	}
	lines := strings.Split(strings.TrimRight(strings.ReplaceAll(text, "\r", ""), "\n"), "\n")
	for _, line := range lines {
		t.cells = image.Pt(max(t.cells.X, utf8.RuneCountInString(line)), len(lines))
	}
	if !t.fits(c, t.Rows.Node, 1) {
		return
	}
	layer := make([]uint16, t.cells.X*t.cells.Y)
	t.layers = [][]uint16{layer}
	for y, line := range lines {
		for x, letter := range []rune(line) {
			kind, known := t.letters[letter]
			if !known {
				t.letters[letter] = 0
				c.Problem(&engine.Node{Pos: source.Pos{File: at.File, Line: at.Line + y + 1, Column: x + 1}}, fmt.Sprintf("the legend has no %q", string(letter)), "add it, or use a dot for no tile")
			}
			if layer[y*t.cells.X+x] = kind; t.kinds[kind].Spawn != nil {
				t.spawns = append(t.spawns, spawnPoint{t.kinds[kind].Spawn, engine.Mul(float64(x)+0.5, t.w), engine.Mul(float64(y)+0.5, t.h)})
			}
		}
	}
}

func (t *tiles) fits(c *engine.Compiler, at *engine.Node, layers int) bool {
	if t.cells.X < 0 || t.cells.Y < 0 || float64(t.cells.X)*float64(t.cells.Y)*float64(layers) > maxTiles {
		c.Problem(at, fmt.Sprintf("the map is past the limit of %d tiles", maxTiles), "split it among rooms")
		return false
	}
	return true
}

// begin makes the map whole again, and makes its entities.
func (t *tiles) begin(c *engine.Context) {
	e := c.Self
	if e.Type != t.of {
		return
	}
	clear(t.space.kept.Edits[t.number])
	t.space.edits++
	for _, s := range t.spawns {
		if made := s.what.Spawn(c, engine.Body{Z: e.Z}); made != nil {
			made.X, made.Y = made.X+e.X+s.x, made.Y+e.Y+s.y
		}
	}
}

// edit is a tile that play has changed. Wear counts the ticks that it has borne weight.
type edit struct {
	Kind uint16
	Wear int
}

func (t *tiles) key(layer int, p image.Point) int { return (layer*t.cells.Y+p.Y)*t.cells.X + p.X }

func (t *tiles) holds(p image.Point) bool { return p.In(image.Rectangle{Max: t.cells}) }

func (t *tiles) state(layer int, p image.Point) edit {
	if !t.holds(p) {
		return edit{}
	}
	if edits := t.space.kept.Edits; len(edits) > 0 && len(edits[t.number]) > 0 {
		if changed, ok := edits[t.number][t.key(layer, p)]; ok {
			return changed
		}
	}
	return edit{Kind: t.layers[layer][p.Y*t.cells.X+p.X]}
}

func (t *tiles) put(layer int, p image.Point, to edit) {
	if !t.holds(p) {
		return
	}
	k := &t.space.kept
	if k.Edits == nil {
		k.Edits = map[int]map[int]edit{}
	}
	if k.Edits[t.number] == nil {
		k.Edits[t.number] = map[int]edit{}
	}
	if k.Edits[t.number][t.key(layer, p)] = to; to.Wear == 0 {
		t.space.edits++
	}
}

// typed gives the uppermost tile of a cell that has a type, and its layer.
func (t *tiles) typed(p image.Point) (*tile, int) {
	for layer := len(t.layers) - 1; layer >= 0; layer-- {
		if kind := t.kinds[t.state(layer, p).Kind]; kind.Type != "" {
			return kind, layer
		}
	}
	return t.kinds[0], len(t.layers) - 1
}

func (t *tiles) Bounds(*engine.Context) view.Rect {
	return view.Rect{W: engine.Mul(float64(t.cells.X), t.w), H: engine.Mul(float64(t.cells.Y), t.h)}
}

// span gives the cells that a rectangle about the map's corner touches.
func (t *tiles) span(r view.Rect) image.Rectangle {
	return image.Rectangle{
		Min: image.Pt(engine.Int(math.Floor(r.X/t.w)), engine.Int(math.Floor(r.Y/t.h))),
		Max: image.Pt(engine.Int(math.Ceil((r.X+r.W)/t.w)), engine.Int(math.Ceil((r.Y+r.H)/t.h))),
	}
}

// Draw visits only the cells that can be seen.
func (t *tiles) Draw(cv *engine.Canvas) {
	const mostRepeated = 1 << 18
	whole := image.Rectangle{Max: t.cells}
	seen := t.span(cv.Visible())
	if !t.Repeat || whole.Empty() || float64(seen.Dx())*float64(seen.Dy()) > mostRepeated {
		seen = seen.Intersect(whole)
	}
	for layer := range t.layers {
		for y := seen.Min.Y; y < seen.Max.Y; y++ {
			for x := seen.Min.X; x < seen.Max.X; x++ {
				p := image.Pt(x, y)
				if t.Repeat {
					p = p.Mod(whole)
				}
				if state := t.state(layer, p); state.Kind != 0 {
					t.drawTile(cv, layer, p, state, view.Rect{X: float64(x) * t.w, Y: float64(y) * t.h, W: t.w, H: t.h})
				}
			}
		}
	}
}

func (t *tiles) drawTile(cv *engine.Canvas, layer int, p image.Point, state edit, r view.Rect) {
	kind := t.kinds[state.Kind]
	colour := kind.Color.Get(&cv.Context)
	if kind.Cell == nil {
		corners := [4]draw.Point{{X: r.X, Y: r.Y}, {X: r.X + r.W, Y: r.Y}, {X: r.X + r.W, Y: r.Y + r.H}, {X: r.X, Y: r.Y + r.H}}
		switch kind.nature {
		case slopeUp:
			corners[0] = corners[3]
		case slopeDown:
			corners[1] = corners[2]
		}
		cv.Polygon(corners, colour)
		return
	}
	if !kind.Color.Given() {
		colour = draw.White
	}
	// A hair is trimmed from each cell, so that its neighbour on the sheet never shows.
	const hair = 0.02
	s, cell := kind.sheet, *kind.Cell+t.variant(cv, layer, p, state)
	part := view.Rect{X: float64(s.margin + cell%s.columns*(s.w+s.spacing)), Y: float64(s.margin + cell/s.columns*(s.h+s.spacing)), W: float64(s.w), H: float64(s.h)}.Inset(hair)
	part = view.Rect{X: part.X / s.picture.Width, Y: part.Y / s.picture.Height, W: part.W / s.picture.Width, H: part.H / s.picture.Height}
	r = view.Rect{X: r.X, Y: r.Y + r.H - float64(s.h), W: float64(s.w), H: float64(s.h)}
	if kind.flips == 0 {
		cv.Image(s.picture.Image, part, r, colour)
	} else {
		drawFlipped(cv, kind, part, r, colour)
	}
}

// variant is how many cells after its first a tile shows.
func (t *tiles) variant(cv *engine.Canvas, layer int, p image.Point, state edit) (offset int) {
	switch kind := t.kinds[state.Kind]; {
	case kind.Auto:
		for bit, way := range [...]image.Point{{Y: -1}, {X: 1}, {Y: 1}, {X: -1}} {
			next := t.kinds[t.state(layer, p.Add(way)).Kind]
			sloped := kind.nature == wall && (next.nature == slopeUp || next.nature == slopeDown)
			if !t.holds(p.Add(way)) || next == kind || kind.Type != "" && next.Type == kind.Type || sloped {
				offset += 1 << bit
			}
		}
	case kind.nature == crumbling:
		offset = min(kind.Frames-1, state.Wear*kind.Frames/max(1, kind.Seconds.Ticks(&cv.Context)))
	case kind.Frames > 1:
		offset = (engine.Int(float64(cv.Self.Ticks)*kind.FPS/stage.TickRate)%kind.Frames + kind.Frames) % kind.Frames
	}
	return offset
}
