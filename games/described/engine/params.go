package engine

import (
	"encoding/hex"
	"slices"
	"strings"

	"golang.org/x/image/colornames"

	"upright/games/described/source"
	"upright/input"
	"upright/runtime/draw"
)

// Any is a parameter that takes an expression of any type.
type Any struct{ Vary[Expr] }

// Get gives 0 if the parameter was left out.
func (a *Any) Get(c *Context) Value {
	if !a.given {
		return Value{}
	}
	return (*a.Vary.Get(c))(c)
}

// Number is a parameter that takes a number or an expression.
type Number struct {
	Any
	constant bool
	value    float64
}

// Bind implements Binder.
func (p *Number) Bind(c *Compiler, n *Node) {
	if c.Expect(n, n.Kind != source.Bool && !strings.HasPrefix(n.Text, "'"), "a number") {
		p.Any.Bind(c, n)
	}
	p.constant, p.value = n.Kind == source.Number, tame(n.Number)
}

// Shape implements Binder.
func (*Number) Shape() Shape { return Shape{Type: TypeNumber, Varies: true} }

// Get gives 0 if the parameter was left out.
func (p *Number) Get(c *Context) float64 {
	if p.constant || !p.given {
		return p.value
	}
	return p.Any.Get(c).Number
}

// Or gives another number if the parameter was left out.
func (p *Number) Or(c *Context, otherwise float64) float64 {
	if !p.given {
		return otherwise
	}
	return p.Get(c)
}

// Int truncates the number.
func (p *Number) Int(c *Context) int { return Int(p.Get(c)) }

// Ticks takes the number as seconds.
func (p *Number) Ticks(c *Context) int { return Ticks(p.Get(c)) }

// Constant gives the number if it was written as one.
func (p *Number) Constant() (float64, bool) { return p.value, p.constant }

// Flag is a parameter that takes true, false or an expression.
type Flag struct{ Any }

// Shape implements Binder.
func (*Flag) Shape() Shape { return Shape{Type: TypeFlag, Varies: true} }

// Get gives false if the parameter was left out.
func (p *Flag) Get(c *Context) bool { return p.Any.Get(c).True() }

// Text is a parameter that takes text, with any expressions in {braces}.
type Text struct{ Vary[phrase] }

// Get gives "" if the parameter was left out.
func (p *Text) Get(c *Context) string {
	if !p.given {
		return ""
	}
	ph := p.Vary.Get(c)
	if ph.language != nil {
		return ph.versions[ph.language.Index].text(c)
	}
	return ph.versions[0].text(c)
}

// phrase is text in each of the game's languages.
type phrase struct {
	versions []template
	language *Setting
}

func (p *phrase) Bind(c *Compiler, n *Node) {
	c.Expect(n, n.Scalar(), "text")
	p.versions = []template{c.template(n)}
	if translated := c.texts[n.Text]; translated != nil {
		p.language = Declared[Setting](c, languageSetting)
		p.versions = slices.Repeat(p.versions, len(p.language.Values))
		for _, version := range translated {
			p.versions[slices.Index(p.language.Values, version.Key.Text)] = c.template(version.Value.Node)
		}
	}
}

func (*phrase) Shape() Shape { return Shape{Type: TypeText} }

// template keeps its last text, so that text which has not changed costs no memory.
type template struct {
	parts   []Expr
	last    string
	scratch []byte
}

func (c *Compiler) template(n *Node) (t template) {
	if !strings.Contains(n.Text, "{") {
		return template{last: n.Text}
	}
	for rest := n.Text; rest != ""; {
		before, after, opened := strings.Cut(rest, "{")
		inside, after, closed := strings.Cut(after, "}")
		if before != "" {
			t.parts = append(t.parts, Constant(Str(before)))
		}
		if opened && !closed {
			c.Problem(n, n.Describe()+" opens a brace and does not close it", "close it, or write {'{'} for the brace itself")
		} else if opened {
			t.parts = append(t.parts, c.Expression(n, inside))
		}
		rest = after
	}
	return t
}

// maxText stops text that is made from itself from growing without end.
const maxText = 4096

func (t *template) text(c *Context) string {
	if t.parts != nil {
		t.scratch = t.scratch[:0]
		for _, part := range t.parts {
			t.scratch = part(c).Append(t.scratch)
		}
		if t.scratch = t.scratch[:min(len(t.scratch), maxText)]; string(t.scratch) != t.last {
			t.last = string(t.scratch)
		}
	}
	return t.last
}

// Initial is a var's first value. Text is taken as it stands, and "{an expression}" is worked out.
type Initial struct{ Vary[initial] }

// Get gives 0 if the parameter was left out.
func (p *Initial) Get(c *Context) Value {
	if !p.given {
		return Value{}
	}
	return p.Vary.Get(c).Expr(c)
}

// Starting gives an Initial of one value.
func Starting(e Expr) Initial { return Initial{Vary[initial]{fixed: initial{e}, given: true}} }

type initial struct{ Expr }

func (i *initial) Bind(c *Compiler, n *Node) {
	c.Expect(n, n.Scalar(), "a number, text, true or false")
	switch t := c.template(n); len(t.parts) {
	case 0:
		i.Expr = Constant(literal(n))
	case 1:
		i.Expr = t.parts[0]
	default:
		i.Expr = func(c *Context) Value { return Str(t.text(c)) }
	}
}

func (*initial) Shape() Shape { return Shape{Type: TypeValue} }

// Colour is a parameter that takes a CSS colour name, "#rgb", "#rrggbb" or "#rrggbbaa".
type Colour struct{ Vary[paint] }

// Get gives no colour at all if the parameter was left out. The name player gives the seat's own.
func (p *Colour) Get(c *Context) draw.Color {
	chosen := p.Vary.Get(c)
	if chosen.ofSeat {
		return c.Colour(c.Seat())
	}
	return chosen.Color
}

type paint struct {
	draw.Color
	ofSeat bool
}

func (p *paint) Bind(c *Compiler, n *Node) {
	digits, marked := strings.CutPrefix(n.Text, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	channels, err := hex.DecodeString((digits + "ff")[:min(8, len(digits)+2)])
	switch named, known := colornames.Map[strings.ToLower(n.Text)]; {
	case n.Text == "player":
		p.ofSeat = true
	case n.Text == "none":
	case known:
		p.Color = draw.Color(named)
	case marked && err == nil && (len(digits) == 6 || len(digits) == 8):
		p.Color = draw.Color{R: channels[0], G: channels[1], B: channels[2], A: channels[3]}
	default:
		c.Problem(n, n.Describe()+" is not a colour", source.Suggest(n.Text, colornames.Names, `give a name such as gold, or "#ff8800" with its quotes`))
	}
}

func (*paint) Shape() Shape { return Shape{Type: TypeColour} }

// Control is a parameter that names one of a player's switches.
type Control struct{ input.Control }

// ControlNames lists the switches that a player has.
var ControlNames = func() (names []string) {
	for control := input.Up; control <= input.Reload; control++ {
		names = append(names, control.String())
	}
	return names
}()

// Bind implements Binder.
func (p *Control) Bind(c *Compiler, n *Node) {
	if at := c.Choice(n, ControlNames); at >= 0 {
		p.Control = input.Up + input.Control(at)
	}
}

// Shape implements Binder.
func (*Control) Shape() Shape { return Shape{Type: TypeText, Choices: ControlNames} }

// Span is how long a draw or a mark lasts.
type Span int

// The spans. Each one that begins ends all those before it, but for rooms, which come and go within any.
const (
	PerUse Span = iota
	PerRoom
	PerScene
	PerLevel
	PerGame
	PerLoad
)

var spanNames = []string{"use", "room", "scene", "level", "game", "load"}

// Bind implements Binder.
func (s *Span) Bind(c *Compiler, n *Node) { *s = Span(max(0, c.Choice(n, spanNames))) }

// Shape implements Binder.
func (*Span) Shape() Shape { return Shape{Type: TypeText, Choices: spanNames} }
