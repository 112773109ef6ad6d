package engine

import (
	"fmt"
	"slices"
	"strconv"

	"upright/games/described/source"
)

// Vary is a parameter that holds a T, a random choice of them, or one for each level or setting.
type Vary[T any] struct {
	fixed   T
	options []Vary[T]
	pick    func(*Context) int
	given   bool
}

// Get gives the value that is in force.
func (v *Vary[T]) Get(c *Context) *T {
	for v.pick != nil {
		v = &v.options[v.pick(c)]
	}
	return &v.fixed
}

// Given reports whether the parameter was written, or has a default.
func (v *Vary[T]) Given() bool { return v.given }

// Fixed gives the value if there is only one, and otherwise nil.
func (v *Vary[T]) Fixed() *T {
	if v.pick != nil || !v.given {
		return nil
	}
	return &v.fixed
}

// Each visits every value that Get could give.
func (v *Vary[T]) Each(visit func(*T)) {
	if fixed := v.Fixed(); fixed != nil {
		visit(fixed)
	}
	for i := range v.options {
		v.options[i].Each(visit)
	}
}

// Shape implements Binder.
func (*Vary[T]) Shape() Shape {
	s := ShapeOf[T]()
	s.Varies = true
	return s
}

// Choice is a value drawn at random.
type Choice struct {
	Choose   []Raw     `help:"The values to draw from." need:""`
	Weights  []float64 `help:"How likely each is, against the others." range:"0 1e9"`
	Per      Span      `help:"How long a draw lasts." default:"use"`
	Key      string    `help:"Choices with the same key share one draw."`
	NoRepeat bool      `help:"Nothing comes up again until everything has."`
}

// Override is a value that depends on the level or a setting. A list's last value holds for the rest.
type Override struct {
	Base         Raw        `help:"The value where nothing below applies."`
	ByLevel      Raw        `help:"A list from level 1 on, or a mapping from level numbers."`
	ByDifficulty Raw        `help:"A list or mapping over the values of the setting called difficulty."`
	BySetting    Table[Raw] `help:"For a setting, a list or mapping over its values."`
}

var overrideKeys = []string{"base", "byLevel", "byDifficulty", "bySetting"}

func varies(n *Node) bool {
	return slices.ContainsFunc(n.Keys, func(key *Node) bool { return key.Text == "choose" || slices.Contains(overrideKeys, key.Text) })
}

// Bind implements Binder.
func (v *Vary[T]) Bind(c *Compiler, n *Node) {
	v.given = true
	var options []*Node
	switch {
	case !varies(n):
		c.Bind(n, &v.fixed)
	case n.Get("choose") != nil:
		options, v.pick = c.choice(n)
	default:
		options, v.pick = c.override(n)
	}
	// A choice that was refused has no value for later checks to look at.
	v.given, v.options = !varies(n) || v.pick != nil, make([]Vary[T], len(options))
	for i, option := range options {
		v.options[i].Bind(c, option)
	}
}

// drawing is one stream of draws, which several choices share if they have a key.
type drawing struct {
	at       *Node
	weights  []float64
	per      Span
	noRepeat bool
	// cells holds the epoch of the draw in force, that draw, and a mark for each option that has come up.
	cells Cell
	// forLook says that it must be drawn ahead, since painting changes nothing.
	forLook bool
}

func (*drawing) Noun() string { return "key" }

func (c *Compiler) choice(n *Node) (options []*Node, pick func(*Context) int) {
	var choice Choice
	c.Bind(n, &choice)
	for _, option := range choice.Choose {
		options = append(options, option.Node)
	}
	if choice.Weights == nil {
		choice.Weights = slices.Repeat([]float64{1}, len(options))
	}
	if len(options) == 0 || len(choice.Weights) != len(options) || slices.Max(choice.Weights) == 0 {
		c.Problem(n, fmt.Sprintf("there are %d values to choose from and %d weights", len(options), len(choice.Weights)), "list some values, with one weight for each, not all 0")
		return nil, nil
	}
	d := &drawing{}
	if choice.Key != "" {
		d = Introduce[drawing](c, n.Get("key"))
		if choice.Per == PerUse {
			c.Problem(n, "a shared draw cannot be made afresh at each use", "add per: room, scene, level, game or load")
		}
	}
	if d.at == nil {
		*d = drawing{n, choice.Weights, choice.Per, choice.NoRepeat, c.Cells(2 + len(options)), false}
		c.World.draws = append(c.World.draws, d)
	} else if len(d.weights) != len(options) || d.per != choice.Per {
		c.Problem(n, fmt.Sprintf("the key %q is drawn differently at %v", choice.Key, d.at.Pos), "give both the same number of values and the same per")
	}
	d.forLook = d.forLook || c.inLook
	return options, d.pick
}

func (d *drawing) state(w *World) []float64 { return w.CellRun(d.cells, 2+len(d.weights)) }

func (d *drawing) pick(c *Context) int {
	state := d.state(c.World)
	if !c.drawing && (d.per == PerUse || state[0] != c.Epoch(d.per)) {
		state[0], state[1] = c.Epoch(d.per), float64(d.draw(c.World, state[2:], int(state[1])))
	}
	return int(state[1])
}

func (d *drawing) draw(w *World, spent []float64, last int) (drawn int) {
	left := func() (sum float64) {
		for i, weight := range d.weights {
			sum += Mul(weight, 1-spent[i])
		}
		return sum
	}
	total := left()
	if total == 0 {
		// A new round does not begin with the value that ended the last.
		clear(spent)
		spent[last] = 1
		defer func() { spent[last] = 0 }()
		if total = left(); total == 0 {
			return last
		}
	}
	roll := Mul(w.Random(), total)
	for i, weight := range d.weights {
		if weight > 0 && spent[i] == 0 && roll >= 0 {
			drawn, roll = i, roll-weight
		}
	}
	if d.noRepeat {
		spent[drawn] = 1
	}
	return drawn
}

// axis is one thing that an override depends on, and the option for each of its values, or -1.
type axis struct {
	now     func(*Context) int
	options []int
	// holds says that the last option is for every later value too.
	holds bool
}

func (c *Compiler) override(n *Node) (options []*Node, pick func(*Context) int) {
	var o Override
	c.Bind(n, &o)
	var axes []axis
	complete := o.Base.Node != nil
	add := func(values *Node, names []string, now func(*Context) int) {
		a := axis{now: now, holds: values.Kind == source.List}
		c.Expect(values, len(values.Items) > 0, "a list or a mapping of values")
		for i, value := range values.Items {
			at := i
			if values.Kind == source.Map {
				at = c.overrideKey(values.Keys[i], names)
			}
			for len(a.options) <= at {
				a.options = append(a.options, -1)
			}
			if at >= 0 {
				a.options[at], options = len(options), append(options, value)
			}
		}
		complete = complete || a.holds || names != nil && len(values.Items) == len(names)
		axes = append(axes, a)
	}
	if o.ByLevel.Node != nil {
		add(o.ByLevel.Node, nil, func(c *Context) int { return max(0, c.Level()-1) })
	}
	if o.ByDifficulty.Node != nil {
		o.BySetting = slices.Insert(o.BySetting, 0, Named[Raw]{source.Word(o.ByDifficulty.Pos, "difficulty"), o.ByDifficulty})
	}
	for _, by := range o.BySetting {
		s := Find[Setting](c, by.Key)
		add(by.Value.Node, s.Values, func(*Context) int { return s.Index })
	}
	if !complete {
		c.Problem(n, "this has no value for some levels or settings", "add base: and the usual value")
	}
	if o.Base.Node != nil {
		options = append(options, o.Base.Node)
	}
	if len(options) == 0 {
		return nil, nil
	}
	return options, func(c *Context) int { return pickOverride(c, axes, len(options)-1) }
}

func (c *Compiler) overrideKey(key *Node, names []string) int {
	if names != nil {
		return c.Choice(key, names)
	}
	const mostLevels = 9999
	level, _ := strconv.Atoi(key.Text)
	if !c.Expect(key, level >= 1 && level <= mostLevels, "a level's number") {
		return -1
	}
	return level - 1
}

func pickOverride(c *Context, axes []axis, base int) int {
	for i := range axes {
		a := &axes[i]
		at := a.now(c)
		if a.holds {
			at = min(at, len(a.options)-1)
		}
		if at >= 0 && at < len(a.options) && a.options[at] >= 0 {
			return a.options[at]
		}
	}
	return base
}
