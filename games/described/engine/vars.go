package engine

import (
	"fmt"
	"slices"
	"strings"

	"upright/games/described/expr"
	"upright/games/described/source"
	"upright/input"
)

// Var is one of the game's variables.
type Var struct {
	Value     Initial  `help:"What it holds when a game begins."`
	Min       *float64 `help:"The least that it can hold."`
	Max       *float64 `help:"The most that it can hold."`
	Saved     bool     `help:"It is part of a player's saved progress."`
	PerPlayer bool     `help:"Each player has one. Its name alone means that of the player in question; p1.name and p2.name say whose."`
	ResetOn   Triggers `help:"Events that put it back to its first value."`

	Name   string
	world  *World
	values [input.Players]Value
}

// Noun implements Noun.
func (*Var) Noun() string { return "var" }

// VarReached is raised by Var.Set.
var VarReached = &EventKind{
	Name: "varReached", Help: "A var came to a value, or went past it.", Quiet: true, Always: true,
	Fields: []Field{
		{Name: "name", Help: "The var.", Noun: "var"},
		{Name: "value", Help: "What it holds now. As a filter, the value to reach.", Match: func(e *Event, goal Value) bool {
			now, before := e.Fields[1], e.Fields[2]
			return now.Equal(goal) || !goal.IsText() && (before.Number < goal.Number && goal.Number < now.Number || before.Number > goal.Number && goal.Number > now.Number)
		}},
		{Name: "before", Help: "What it held."},
	},
}

func (v *Var) of(seat input.Player) *Value {
	if !v.PerPlayer || !seat.Valid() {
		return &v.values[0]
	}
	return &v.values[seat-1]
}

// Get gives the var as a seat sees it. A nil Var is 0.
func (v *Var) Get(seat input.Player) Value {
	if v == nil {
		return Value{}
	}
	return *v.of(seat)
}

func (v *Var) bounded(to Value) Value {
	if v.Min != nil && to.Number < *v.Min {
		return Num(*v.Min)
	}
	if v.Max != nil && to.Number > *v.Max {
		return Num(*v.Max)
	}
	return to
}

// Set changes the var, within its bounds. A nil Var stays 0.
func (v *Var) Set(seat input.Player, to Value) {
	before := v.Get(seat)
	if v == nil || v.bounded(to) == before {
		return
	}
	*v.of(seat) = v.bounded(to)
	if v.world.tracer != nil {
		v.world.Trace("var", v.label(seat), v.of(seat).String())
	}
	v.world.Raise(VarReached, Cause{Player: seat}, Str(v.Name), *v.of(seat), before)
}

// Add adds to the var.
func (v *Var) Add(seat input.Player, amount float64) {
	v.Set(seat, Num(tame(v.Get(seat).Number+amount)))
}

func (v *Var) label(seat input.Player) string {
	if v.PerPlayer {
		return seatNames[seat] + "." + v.Name
	}
	return v.Name
}

// ResetVars gives a seat's own vars their first values, or for seat 0 every var. It raises nothing.
func (w *World) ResetVars(seat input.Player) {
	for _, v := range w.vars {
		for p := input.Player(1); int(p) <= w.Players; p++ {
			if v.PerPlayer && (seat == 0 || seat == p) || seat == 0 && p == 1 {
				*v.of(p) = v.bounded(v.Value.Get(w.For(nil, p)))
			}
		}
	}
}

// checkName refuses a name that an expression could not hold, or would take for something else.
func (c *Compiler) checkName(n *Node, taken ...string) {
	if !expr.IsName(n.Text) || slices.Contains(taken, n.Text) {
		c.Problem(n, n.Describe()+" cannot be used as a name", "choose another, of letters, digits and _, that begins with a letter")
	}
}

type varTable struct{}

func (*varTable) Bind(c *Compiler, n *Node) {
	for _, key := range n.Keys {
		c.checkName(key)
		v := Define[Var](c, key)
		v.Name, v.world = key.Text, c.World
		c.World.vars = append(c.World.vars, v)
	}
	c.Entries(n, func(i int, _, value *Node) {
		v := c.World.vars[i]
		c.Bind(value, v)
		if v.Min != nil && v.Max != nil && *v.Min > *v.Max {
			c.Problem(value, v.Name+" has a min above its max", "swap them")
		}
		for _, trigger := range v.ResetOn {
			c.Listen(trigger, func(c *Context) { v.Set(c.Seat(), v.Value.Get(c)) })
		}
	})
}

func (*varTable) Shape() Shape {
	return Shape{Type: TypeTable, Item: new(ShapeOf[Var]())}
}

// Setting is one of the game's options.
type Setting struct {
	Values  []string             `help:"What the operator may choose." need:""`
	Default Raw                  `help:"The value until then. It is the first, unless this says otherwise."`
	Label   string               `help:"Its name in the service menu."`
	Group   string               `help:"The heading that it goes under."`
	Forces  Table[Table[string]] `help:"For a value, the other settings that it fixes."`

	Name string
	// Index is the value in force, and Usual the default.
	Index, Usual int
	values       []Value
}

// Noun implements Noun.
func (*Setting) Noun() string { return "setting" }

// Value gives the value in force: a number if it was written as one, and otherwise text.
func (s *Setting) Value() Value {
	if s.Index >= len(s.values) {
		return Value{}
	}
	return s.values[s.Index]
}

// Setup implements Setter.
func (s *Setting) Setup(c *Compiler) {
	if c.Given("values") && c.Expect(c.Here("values"), len(s.Values) > 0, "some values") {
		for _, value := range c.Here("values").Each() {
			s.values = append(s.values, literal(value))
		}
	}
	if s.Default.Node != nil {
		s.Usual = max(0, c.Choice(s.Default.Node, s.Values))
	}
	if s.Label == "" && s.Name != "" {
		s.Label = strings.ToUpper(s.Name[:1]) + s.Name[1:]
	}
	s.Index = s.Usual
	for _, force := range s.Forces {
		c.Choice(force.Key, s.Values)
		for _, fixed := range force.Value {
			other := Find[Setting](c, fixed.Key)
			c.Later(func() {
				if c.key = other.Name; other.Values != nil {
					c.Choice(source.Word(fixed.Key.Pos, fixed.Value), other.Values)
				}
			})
		}
	}
}

type settingTable struct{}

func (*settingTable) Bind(c *Compiler, n *Node) {
	c.Entries(n, func(_ int, key, value *Node) {
		c.checkName(key)
		s := Define[Setting](c, key)
		s.Name = key.Text
		c.Bind(value, s)
		c.World.Settings = append(c.World.Settings, s)
	})
}

func (*settingTable) Shape() Shape { return Shape{Type: TypeTable, Item: new(ShapeOf[Setting]())} }

// applySettings takes the operator's choices, and then what those force.
func (w *World) applySettings() {
	for _, s := range w.Settings {
		if at := slices.Index(s.Values, w.Stage.Option(s.Name)); at >= 0 {
			s.Index = at
		}
	}
	for _, s := range w.Settings {
		for _, force := range s.Forces {
			for _, fixed := range force.Value {
				if other := Declared[Setting](w.compiler, fixed.Key.Text); force.Key.Text == s.Values[s.Index] {
					other.Index = slices.Index(other.Values, fixed.Value)
				}
			}
		}
	}
}

const languageSetting = "language"

// Language is the value of the setting called language, or "".
func (w *World) Language() string {
	if s := Declared[Setting](w.compiler, languageSetting); s != nil {
		return s.Values[s.Index]
	}
	return ""
}

// CheckLanguage reports whether a node is one of the game's languages.
func (c *Compiler) CheckLanguage(n *Node) bool {
	s := Declared[Setting](c, languageSetting)
	if s == nil {
		c.Problem(n, "the game has no languages", fmt.Sprintf("add settings: {language: [English, %s]}", n.Text))
	}
	return s != nil && c.Choice(n, s.Values) >= 0
}

type translations struct {
	Languages Table[Table[Raw]] `whole:""`
}

func (t *translations) Setup(c *Compiler) {
	c.texts = map[string]Table[Raw]{}
	for _, language := range t.Languages {
		if !c.CheckLanguage(language.Key) {
			continue
		}
		for _, text := range language.Value {
			c.Expect(text.Value.Node, text.Value.Scalar(), "text")
			c.texts[text.Key.Text] = append(c.texts[text.Key.Text], Named[Raw]{language.Key, text.Value})
		}
	}
}
