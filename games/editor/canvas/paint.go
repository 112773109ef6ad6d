package canvas

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"
	"strconv"

	"upright/games/described/strokes"
	"upright/games/editor/desk"
	"upright/games/editor/document"
	"upright/games/editor/form"
	"upright/games/editor/session"
	"upright/games/editor/tree"
	"upright/games/editor/widget"
	"upright/runtime/draw"
	"upright/runtime/ui"
)

// tileMap is a tiles look with rows of letters, and the entity that shows it.
type tileMap struct {
	*document.View
	entity *desk.Placed
	side   float64
	rows   [][]rune
}

// tileMap gives the selected entity's, or else the room's last, or nil.
func (c *Canvas) tileMap() *tileMap {
	if c.mapsOf != c.Sight {
		c.mapsOf, c.maps = c.Sight, nil
		types := c.TypesWith("look", "tiles")
		for i := range c.Placed {
			if p := &c.Placed[i]; slices.Contains(types, p.Type.Name) {
				if look := c.At(document.Path("types").To(p.Type.Name, "look", "tiles")); look.Get("rows").Exists() {
					text, _ := look.Get("rows").Lines()
					c.maps = append(c.maps, &tileMap{look, p, look.Get("size").Number(), session.TileRows(text)})
				}
			}
		}
	}
	var found *tileMap
	for _, m := range c.maps {
		if found == nil || !c.Selected(found.entity.Path) {
			found = m
		}
	}
	return found
}

func (c *Canvas) cellAt(m *tileMap, at point) image.Point {
	at = c.inRoom(at)
	return image.Pt(int(math.Floor((at.X-m.entity.X)/m.side)), int(math.Floor((at.Y-m.entity.Y)/m.side)))
}

func (c *Canvas) cellsRect(m *tileMap, cells image.Rectangle) widget.Rect {
	corner := c.fromRoom(point{X: m.entity.X + float64(cells.Min.X)*m.side, Y: m.entity.Y + float64(cells.Min.Y)*m.side})
	return c.screenRect(widget.Rect{X: corner.X, Y: corner.Y, W: float64(cells.Dx()) * m.side, H: float64(cells.Dy()) * m.side})
}

func oneCell(p image.Point) image.Rectangle {
	return image.Rectangle{Min: p, Max: p.Add(image.Pt(1, 1))}
}

// cellsInView is empty if they are too small to draw over.
func (c *Canvas) cellsInView(m *tileMap) image.Rectangle {
	if m.side/c.Width*c.picture.W < 5 {
		return image.Rectangle{}
	}
	return oneCell(c.cellAt(m, point{})).Union(oneCell(c.cellAt(m, point{X: c.Width - 0.01, Y: c.Height - 0.01}))).Intersect(image.Rect(0, 0, session.MostTiles, session.MostTiles))
}

func (c *Canvas) brushLetter(m *tileMap) string {
	if legend := m.Get("legend"); c.letter != "." && !legend.Get(c.letter).Exists() && legend.Len() > 0 {
		return legend.Child(0).Name
	}
	return cmp.Or(c.letter, ".")
}

func (c *Canvas) tiling() {
	m, u := c.tileMap(), c.UI
	seen := c.cellsInView(m)
	whole := c.cellsRect(m, seen)
	for x := range seen.Dx() {
		u.Fill(widget.Rect{X: whole.X + whole.W*float64(x)/float64(seen.Dx()), Y: whole.Y, W: 0.5, H: whole.H}, draw.Fade(ui.White, 0.12))
	}
	for y := range seen.Dy() {
		u.Fill(widget.Rect{X: whole.X, Y: whole.Y + whole.H*float64(y)/float64(seen.Dy()), W: whole.W, H: 0.5}, draw.Fade(ui.White, 0.12))
	}
	if u.Over(c.area) {
		u.Outline(c.cellsRect(m, oneCell(c.cellAt(m, c.at))), 1.5, widget.Accent)
	}
	if !c.pressed {
		return
	}
	var cells [][2]int
	first, last, block := c.cellAt(m, c.at), c.cellAt(m, c.at), u.Shift
	add := func(x, y int) {
		if min(x, y) >= 0 && (block || !slices.Contains(cells, [2]int{x, y})) {
			cells = append(cells, [2]int{x, y})
		}
	}
	c.drag = func() {
		now := c.cellAt(m, c.at)
		if r := oneCell(first).Union(oneCell(now)); block {
			u.Fill(c.cellsRect(m, r), draw.Fade(widget.Accent, 0.5))
			for i := 0; c.released && i < r.Dx()*r.Dy(); i++ {
				add(r.Min.X+i%r.Dx(), r.Min.Y+i/r.Dx())
			}
		} else {
			way := now.Sub(last)
			steps := max(way.X, -way.X, way.Y, -way.Y, 1)
			for i := range steps + 1 {
				add(last.X+int(math.Round(float64(way.X*i)/float64(steps))), last.Y+int(math.Round(float64(way.Y*i)/float64(steps))))
			}
			for _, cell := range cells {
				u.Fill(c.cellsRect(m, oneCell(image.Pt(cell[0], cell[1]))), draw.Fade(widget.Accent, 0.5))
			}
		}
		if last = now; c.released && cells != nil {
			c.Change("painting tiles", nil, session.Tiles{Path: m.Path(), Cells: cells, Letter: c.brushLetter(m)})
		}
	}
}

func meaningOf(tile *document.View) string {
	return cmp.Or(tile.Get("type").Text(), tile.At("spawn/type").Text(), "scenery")
}

func (c *Canvas) tileChoice() choice {
	m, value := c.tileMap(), "erase"
	if letter := c.brushLetter(m); letter != "." {
		value = meaningOf(m.Get("legend").Get(letter))
	}
	return choice{"Tile", value, "What is painted. The legend is in the map's type.", func(beside widget.Rect) {
		popup := widget.Popup{Title: "Tile", Beside: beside, Present: value}
		for _, tile := range m.Get("legend").Children() {
			popup.Options = append(popup.Options, widget.Option{Name: meaningOf(tile), Note: tile.Name, Swatch: tileColour(meaningOf(tile)), Do: func() { c.letter = tile.Name }})
		}
		popup.Options = append(popup.Options, widget.Option{Name: "erase", Note: ".", Swatch: widget.Back, Do: func() { c.letter = "." }})
		c.Ask(popup)
	}}
}

func tileColour(meaning string) draw.Color {
	switch meaning {
	case "solid", "slopeUp", "slopeDown":
		return ui.White
	case "oneWay", "crumbling", "conveyor":
		return ui.Green
	case "hazard":
		return ui.Red
	case "water":
		return desk.MeaningColours[strokes.Water]
	case "ladder":
		return ui.Amber
	}
	return ui.Pink
}

func (c *Canvas) walkAreas() []*document.View {
	walk := c.At(c.Line.Room).Get("walk")
	if c.scene() != nil {
		return nil
	}
	return slices.Concat(walk.Get("areas").Children(), walk.Get("holes").Children())
}

// markGround draws walk areas, and if asked what each tile and pixel means.
func (c *Canvas) markGround() {
	u, key := c.UI, map[string]draw.Color{}
	if c.meanings && c.Meanings != nil {
		corner, size := c.fromRoom(point{}), c.Meanings.Rect.Size()
		r := c.screenRect(widget.Rect{X: corner.X, Y: corner.Y, W: float64(size.X), H: float64(size.Y)})
		u.Cover(c.Meanings, r.W/r.H, r, draw.Fade(ui.White, 0.55))
		for meaning := strokes.Floor; meaning <= strokes.Trigger; meaning++ {
			key[meaning.String()] = desk.MeaningColours[meaning]
		}
	}
	if m := c.tileMap(); c.meanings && m != nil {
		meanings := map[rune]string{}
		for _, tile := range m.Get("legend").Children() {
			meanings[[]rune(tile.Name + ".")[0]] = meaningOf(tile)
		}
		for seen, y := c.cellsInView(m), 0; y < min(seen.Max.Y, len(m.rows)); y++ {
			for x := seen.Min.X; y >= seen.Min.Y && x < min(seen.Max.X, len(m.rows[y])); x++ {
				if meaning := meanings[m.rows[y][x]]; meaning != "" {
					key[meaning] = tileColour(meaning)
					u.Fill(c.cellsRect(m, oneCell(image.Pt(x, y))), draw.Fade(key[meaning], 0.6))
				}
			}
		}
	}
	at := point{X: c.area.X + 10, Y: c.area.Y + c.area.H - 8}
	for _, name := range slices.Sorted(maps.Keys(key)) {
		c.tag(at, name, key[name])
		at.X += u.Width(widget.Small(ui.White), name) + 12
	}
	for _, area := range c.walkAreas() {
		corners, colour := pointsOf(area.Numbers(), c.fromRoom(point{})), map[bool]draw.Color{false: ui.Green, true: ui.Red}[area.Parent.Name == "holes"]
		c.polyline(corners, true, 1.5, colour)
		for _, p := range corners {
			c.handle(p, colour)
		}
	}
}

func (c *Canvas) walking() {
	if corners := c.polygon(ui.Green); corners != nil {
		list := c.Line.Room.To("walk", map[bool]string{false: "areas", true: "holes"}[c.holes])
		c.Change("drawing a walk area", nil, session.Add{Path: list, Value: tree.Numbers(numbersOf(corners, c.fromRoom(point{}))...)})
	}
}

// brush is how the room is painted.
type brush struct {
	shape, colour, meaning string
	size                   int
}

func (b *brush) drags() bool { return b.shape != "polygon" && b.shape != "fill" }

func (c *Canvas) paintChoices() []choice {
	b := &c.brush
	pick := func(name, help string, value *string, free bool, options func() []widget.Option) choice {
		return choice{name, *value, help, func(beside widget.Rect) {
			c.Ask(widget.Popup{Title: name, Help: help, Options: options(), Present: *value, Free: free, Beside: beside, Done: func(answer string) { *value = answer }})
		}}
	}
	return []choice{
		pick("Shape", "What a stroke is.", &b.shape, false, func() []widget.Option { return widget.Names("brush", "rect", "ellipse", "polygon", "fill") }),
		pick("Colour", "A name or #rrggbb. With none, only the meaning is painted.", &b.colour, true, form.Colours),
		pick("Meaning", "What the ground becomes. With none, it stays as it is.", &b.meaning, false, func() []widget.Option { return widget.Names(strokes.MeaningNames...) }),
		{"Size", strconv.Itoa(b.size), "How thick the brush is.", func(beside widget.Rect) {
			c.Ask(widget.Popup{Title: "Size", Present: strconv.Itoa(b.size), Beside: beside, Done: func(answer string) {
				if size, err := strconv.Atoi(answer); err == nil && size >= 1 && size <= 128 {
					b.size = size
				} else {
					c.Fail(fmt.Errorf("the size is a whole number from 1 to 128, not %q", answer))
				}
			}})
		}},
	}
}

func (c *Canvas) stroke(key string, numbers ...float64) {
	b, value := &c.brush, tree.Map().With(key, tree.Numbers(numbers...))
	if key == "line" {
		value = value.With("size", tree.Number(b.size))
	}
	if b.colour != "none" {
		value = value.With("color", tree.Text(b.colour))
	}
	if b.meaning != "none" {
		value = value.With("meaning", tree.Text(b.meaning))
	}
	c.Change("painting", nil, session.Add{Path: c.Line.Room.To("paint", "strokes"), Value: value})
}

func (c *Canvas) painting() {
	b, origin := &c.brush, c.fromRoom(point{})
	colour := cmp.Or(form.Swatch(b.colour), draw.Fade(ui.White, 0.4))
	switch {
	case b.shape == "polygon":
		if corners := c.polygon(colour); corners != nil {
			c.stroke("polygon", numbersOf(corners, origin)...)
		}
	case !c.pressed:
	case b.shape == "fill":
		c.stroke("fill", numbersOf([]point{c.at}, origin)...)
	case b.shape == "brush":
		line := []point{c.at}
		c.drag = func() {
			if last := line[len(line)-1]; math.Hypot(c.at.X-last.X, c.at.Y-last.Y) >= max(2, float64(b.size)/2) {
				line = append(line, c.at)
			}
			if c.polyline(line, false, float64(b.size)/c.Width*c.picture.W, colour); c.released {
				c.stroke("line", numbersOf(line, origin)...)
			}
		}
	default:
		c.drag = func() {
			ends := pointsOf(numbersOf([]point{c.snapped(c.from), c.snapped(c.at)}, point{}), point{})
			r := between(ends[0], ends[1])
			if b.shape == "rect" {
				c.UI.Fill(c.screenRect(r), colour)
			} else {
				c.polyline(oval(r), true, 2, colour)
			}
			if c.released && c.moved() {
				c.stroke(b.shape, math.Round(r.X-origin.X), math.Round(r.Y-origin.Y), r.W, r.H)
			}
		}
	}
}
