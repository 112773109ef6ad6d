package flat

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"path"
	"regexp"
	"slices"

	"upright/games/described/engine"
	"upright/games/described/source"
	"upright/runtime/draw"
	"upright/runtime/view"
)

// The top bits of a Tiled tile's number.
const (
	flipAcross   = 1 << 31
	flipDown     = 1 << 30
	flipDiagonal = 1 << 29
	flipBits     = 0xf << 28
)

type tiledMap struct {
	Width, Height, TileWidth, TileHeight int
	Orientation                          string
	Infinite                             bool
	Layers                               []tiledLayer
	Tilesets                             []tiledSet
}

type tiledLayer struct {
	Name, Type, Compression string
	Visible                 *bool
	Data                    json.RawMessage
	Layers                  []tiledLayer
	Objects                 []tiledThing
}

type tiledSet struct {
	FirstGID                                                   uint32
	Source, Image                                              string
	TileWidth, TileHeight, TileCount, Columns, Margin, Spacing int
	Tiles                                                      []tiledThing

	sheet *sheet
}

// tiledThing is an object, or what a set says of one tile. Tiled 1.9 alone says class for type.
type tiledThing struct {
	ID, GID             uint32
	Name, Type, Class   string
	X, Y, Width, Height float64
	Properties          []struct {
		Name  string
		Value json.RawMessage
	}
}

// node gives the thing's properties as a mapping, as if they had been written at a place.
func (t *tiledThing) node(at source.Pos) *engine.Node {
	n := &engine.Node{Pos: at, Kind: source.Map}
	for _, p := range t.Properties {
		var value engine.Value
		if value.UnmarshalJSON(p.Value) != nil {
			continue // a property of a class has no counterpart
		}
		item := &engine.Node{Pos: at, Kind: source.Number, Text: value.String(), Number: value.Number}
		if value.IsText() {
			item.Kind = source.Text
		} else if value.IsBool() {
			item.Kind = source.Bool
		}
		put(n, p.Name, item)
	}
	return n
}

func put(n *engine.Node, key string, value *engine.Node) {
	n.Keys, n.Items = append(n.Keys, source.Word(n.Pos, key)), append(n.Items, value)
}

// tiledReader fills one look from one file.
type tiledReader struct {
	*tiles
	c     *engine.Compiler
	at    source.Pos
	sets  []tiledSet
	byGID map[uint32]uint16
}

func (t *tiles) readTiled(c *engine.Compiler) {
	name, data := c.ReadText(t.Map.Node)
	if data == nil {
		return
	}
	r := tiledReader{tiles: t, c: c, at: source.Pos{File: name, Line: 1, Column: 1}, byGID: map[uint32]uint16{0: 0}}
	if err := r.read(data); err != nil {
		c.Problem(t.Map.Node, fmt.Sprintf("%s: %v", name, err), "save it from Tiled as a fixed-size, orthogonal JSON map, with sheets for tilesets and CSV, zlib or gzip layers")
	}
}

// tileNumbers are many, and take little memory.
var tileNumbers = regexp.MustCompile(`"data"\s*:\s*\[[\d,\s]*\]`)

func decodeTiled[T any](data []byte, into *T) error {
	if new(source.Reader).Admit(data) != nil && new(source.Reader).Admit(tileNumbers.ReplaceAll(data, nil)) != nil {
		return source.ErrDense
	}
	return json.Unmarshal(data, into)
}

func (r *tiledReader) read(data []byte) error {
	var m tiledMap
	if err := decodeTiled(data, &m); errors.Is(err, source.ErrDense) {
		return err
	} else if err != nil {
		return fmt.Errorf("not a JSON map (%w)", err)
	}
	if m.Infinite || m.Orientation != "orthogonal" || m.TileWidth < 1 || m.TileHeight < 1 {
		return errors.New("the map is infinite, or is not of upright rectangles")
	}
	r.cells, r.w, r.h, r.sets = image.Pt(m.Width, m.Height), float64(m.TileWidth), float64(m.TileHeight), m.Tilesets
	for i := range r.sets {
		if err := r.readSet(&r.sets[i]); err != nil {
			return err
		}
	}
	return r.readLayers(m.Layers)
}

func (r *tiledReader) readSet(s *tiledSet) error {
	dir := path.Dir(r.at.File)
	if s.Source != "" {
		name, data := r.c.ReadText(source.Word(r.at, path.Join(dir, s.Source)))
		if dir = path.Dir(name); decodeTiled(data, s) != nil {
			return fmt.Errorf("the tileset %s is not JSON: export it as .tsj, or embed it", s.Source)
		}
	}
	if s.Image == "" || s.Columns < 1 {
		return errors.New("a tileset is not one sheet")
	}
	s.sheet = &sheet{w: s.TileWidth, h: s.TileHeight, columns: s.Columns, margin: s.Margin, spacing: s.Spacing}
	s.sheet.picture.Bind(r.c, source.Word(r.at, path.Join(dir, s.Image)))
	return nil
}

func (r *tiledReader) readLayers(layers []tiledLayer) error {
	for i := range layers {
		l := &layers[i]
		if l.Visible != nil && !*l.Visible {
			continue
		}
		for j := range l.Objects {
			r.readObject(&l.Objects[j])
		}
		if l.Type == "tilelayer" && r.fits(r.c, r.Map.Node, len(r.layers)+1) {
			if err := r.readCells(l); err != nil {
				return fmt.Errorf("the layer %q: %w", l.Name, err)
			}
		}
		if err := r.readLayers(l.Layers); err != nil {
			return err
		}
	}
	return nil
}

func (r *tiledReader) readObject(o *tiledThing) {
	class := cmp.Or(o.Type, o.Class)
	if class == "" {
		return
	}
	n := &engine.Node{Pos: r.at, Kind: source.Map}
	put(n, "type", source.Word(r.at, class))
	if put(n, "vars", o.node(r.at)); o.Name != "" {
		put(n, "id", source.Word(r.at, o.Name))
	}
	s := spawnPoint{&engine.Placement{}, o.X + engine.Mul(o.Width, 0.5), o.Y + engine.Mul(o.Height, 0.5)}
	if r.c.Bind(n, s.what); o.GID != 0 {
		s.y -= o.Height // a tile object is placed by its foot
	}
	r.spawns = append(r.spawns, s)
}

func (l *tiledLayer) numbers(count int) (gids []uint32, err error) {
	var encoded string
	if json.Unmarshal(l.Data, &encoded) != nil {
		err = json.Unmarshal(l.Data, &gids)
		return gids, err
	}
	packed, err := base64.StdEncoding.DecodeString(encoded)
	var in io.Reader = bytes.NewReader(packed)
	switch {
	case err != nil || l.Compression == "":
	case l.Compression == "zlib":
		in, err = zlib.NewReader(in)
	case l.Compression == "gzip":
		in, err = gzip.NewReader(in)
	default:
		err = errors.New(l.Compression + " compression is not read")
	}
	if err != nil {
		return nil, err
	}
	gids = make([]uint32, count)
	return gids, binary.Read(in, binary.LittleEndian, gids)
}

func (r *tiledReader) readCells(l *tiledLayer) error {
	layer := make([]uint16, r.cells.X*r.cells.Y)
	gids, err := l.numbers(len(layer))
	if err != nil {
		return err
	}
	if len(gids) != len(layer) {
		return fmt.Errorf("it has %d tiles where the map has %d", len(gids), len(layer))
	}
	for i, gid := range gids {
		if _, known := r.byGID[gid]; !known {
			if err := r.learn(gid); err != nil {
				return err
			}
		}
		layer[i] = r.byGID[gid]
	}
	r.layers = append(r.layers, layer)
	return nil
}

// learn makes a kind of a tile. Its class is its type, and properties that a legend could have are taken too.
func (r *tiledReader) learn(gid uint32) error {
	number := gid &^ flipBits
	at := slices.IndexFunc(r.sets, func(s tiledSet) bool { return number >= s.FirstGID && int64(number-s.FirstGID) < int64(s.TileCount) })
	if at < 0 || len(r.kinds) > math.MaxUint16 {
		return fmt.Errorf("tile %d is in no tileset, or is one sort too many", number)
	}
	s, kind, n := &r.sets[at], &tile{}, &engine.Node{Pos: r.at, Kind: source.Map}
	if i := slices.IndexFunc(s.Tiles, func(t tiledThing) bool { return t.ID == number-s.FirstGID }); i >= 0 {
		put(n, "type", source.Word(r.at, cmp.Or(s.Tiles[i].Type, s.Tiles[i].Class)))
		for _, key := range []string{"speed", "seconds", "frames", "fps"} {
			if value := s.Tiles[i].node(r.at).Get(key); value != nil {
				put(n, key, value)
			}
		}
	}
	r.c.Bind(n, kind)
	kind.Cell, kind.sheet, kind.flips = new(int(number-s.FirstGID)), s.sheet, gid&flipBits
	if kind.flips&flipAcross != 0 && (kind.nature == slopeUp || kind.nature == slopeDown) {
		kind.nature = slopeUp + slopeDown - kind.nature
	}
	r.byGID[gid], r.kinds = uint16(len(r.kinds)), append(r.kinds, kind)
	return nil
}

// drawFlipped swaps x and y first, as Tiled does, and then mirrors.
func drawFlipped(cv *engine.Canvas, kind *tile, part, r view.Rect, tint draw.Color) {
	across, down, turn := 1.0, 1.0, 0.0
	if kind.flips&flipAcross != 0 {
		across = -1
	}
	if kind.flips&flipDown != 0 {
		down = -1
	}
	if kind.flips&flipDiagonal != 0 {
		across, down, turn = down, -across, 90
	}
	cv.Moved(r.X+r.W/2, r.Y+r.H/2, turn, 1, func() {
		cv.Image(kind.sheet.picture.Image, part, engine.Centred(r.W*across, r.H*down), tint)
	})
}
