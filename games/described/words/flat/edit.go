package flat

import (
	"fmt"
	"image"
	"slices"
	"unicode/utf8"

	"upright/games/described/engine"
	"upright/runtime/view"
)

func tileAt(c *engine.Compiler, args []engine.Arg) engine.Expr {
	s, x, y := engine.Shared[space](c), args[0].Value(c), args[1].Value(c)
	return func(c *engine.Context) engine.Value {
		atX, atY := x(c).Number, y(c).Number
		for m := range s.maps {
			if kind, _ := m.typed(m.cellAt(atX, atY)); kind.Type != "" {
				return engine.Str(kind.Type)
			}
		}
		return engine.Str("")
	}
}

func countTiles(c *engine.Compiler, args []engine.Arg) engine.Expr {
	s, name := engine.Shared[space](c), args[0].Name()
	c.Mention(tileNoun, name)
	var sides []engine.Expr
	for _, arg := range args[1:] {
		sides = append(sides, arg.Value(c))
	}
	if len(sides)%4 != 0 {
		c.Problem(name, "countTiles has only part of a rectangle", "give x, y, w and h, or none of them")
	}
	return func(c *engine.Context) engine.Value {
		count := 0
		for m := range s.maps {
			r := m.area()
			if len(sides) == 4 {
				r = view.Rect{X: sides[0](c).Number, Y: sides[1](c).Number, W: sides[2](c).Number, H: sides[3](c).Number}
			}
			eachCell(m.middlesIn(r), func(p image.Point) {
				if kind, _ := m.typed(p); kind.Type == name.Text {
					count++
				}
			})
		}
		return engine.Num(count)
	}
}

type setTile struct {
	X  engine.Number `help:"A point of the room." need:""`
	Y  engine.Number `help:"As x." need:""`
	To engine.Text   `help:"A letter of the map's legend. A dot is no tile." default:"."`

	space *space
}

func (s *setTile) Setup(c *engine.Compiler) {
	s.space = engine.Shared[space](c)
	c.Later(func() {
		to := c.Here("to")
		letter, size := utf8.DecodeRuneInString(to.Text)
		if size > 0 && size == len(to.Text) && letter != '.' && !slices.ContainsFunc(s.space.typed, func(t *tiles) bool { return t.letters[letter] != 0 }) {
			c.Problem(to, fmt.Sprintf("no legend has %q", to.Text), "add it to the map's legend")
		}
	})
}

func (s *setTile) Do(c *engine.Context) {
	letter, _ := utf8.DecodeRuneInString(s.To.Get(c))
	x, y := s.X.Get(c), s.Y.Get(c)
	for m := range s.space.maps {
		if kind, known := m.letters[letter]; known {
			_, layer := m.typed(m.cellAt(x, y))
			m.put(layer, m.cellAt(x, y), edit{Kind: kind})
		}
	}
}

type shiftTiles struct {
	X  engine.Number `help:"The rectangle's left." need:""`
	Y  engine.Number `help:"Its top." need:""`
	W  engine.Number `help:"Its width." need:""`
	H  engine.Number `help:"Its height." need:""`
	Dx engine.Number `help:"How many tiles to the right they go."`
	Dy engine.Number `help:"How many down."`

	space  *space
	lifted []edit
}

func (s *shiftTiles) Setup(c *engine.Compiler) { s.space = engine.Shared[space](c) }

func (s *shiftTiles) Do(c *engine.Context) {
	r, by := view.Rect{X: s.X.Get(c), Y: s.Y.Get(c), W: s.W.Get(c), H: s.H.Get(c)}, image.Pt(s.Dx.Int(c), s.Dy.Int(c))
	for m := range s.space.maps {
		for layer := range m.layers {
			cells, next := m.middlesIn(r), 0
			s.lifted = s.lifted[:0]
			eachCell(cells, func(p image.Point) {
				s.lifted = append(s.lifted, m.state(layer, p))
				m.put(layer, p, edit{})
			})
			eachCell(cells, func(p image.Point) {
				m.put(layer, p.Add(by), s.lifted[next])
				next++
			})
		}
	}
}
