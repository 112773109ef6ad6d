package engine

import (
	"fmt"

	"upright/games/described/source"
	"upright/input"
)

// Placement is an entity as a description places it.
type Placement struct {
	Type     Vary[Ref[Type]] `help:"What it is made from." need:""`
	ID       Raw             `help:"A name by which rules and expressions can reach it."`
	X        Number          `help:"Its middle, from the left."`
	Y        Number          `help:"Its middle, from the top."`
	Z        Number          `help:"Its depth. In 2D, higher is drawn later."`
	Rotation Number          `help:"Degrees clockwise."`
	Rx       Number          `help:"Degrees about the x axis, in 3D."`
	Ry       Number          `help:"Degrees about the y axis, in 3D."`
	Scale    Number          `help:"Multiplies its size."`
	Player   Number          `help:"The player that it belongs to."`
	Track    Ref[Track]      `help:"The track that its behaviours follow."`
	Vars     Table[Initial]  `help:"First values that differ from its type's."`
	When     Conditions      `help:"It is made only if this holds."`

	id      *ID
	symbols []symbol
}

// Setup implements Setter.
func (p *Placement) Setup(c *Compiler) {
	if p.ID.Node != nil {
		c.checkName(p.ID.Node, prefixes...)
		p.id = Introduce[ID](c, p.ID.Node)
		var only *Type
		if fixed := p.Type.Fixed(); fixed != nil && (p.id.name == "" || p.id.only == fixed.To) {
			only = fixed.To
		}
		p.id.name, p.id.only = p.ID.Text, only
	}
	for _, v := range p.Vars {
		p.symbols = append(p.symbols, c.symbol(v.Key.Text))
	}
	if len(p.Vars) > 0 {
		c.Later(func() { p.Type.Each(func(t *Ref[Type]) { p.checkVars(c, t.To) }) })
	}
}

func (p *Placement) checkVars(c *Compiler, t *Type) {
	for i, v := range p.Vars {
		if t.Name != "" && !t.has(p.symbols[i]) {
			c.Problem(v.Key, fmt.Sprintf("%s has no var called %s", t.Name, v.Key.Describe()), source.Suggest(v.Key.Text, t.VarNames(), "declare it under the type's vars"))
		}
	}
}

// Placements is a parameter that takes entities whose ids must differ.
type Placements struct {
	All []Placement `whole:""`
}

// Setup implements Setter.
func (ps *Placements) Setup(c *Compiler) {
	seen := map[*ID]*Node{}
	for _, p := range ps.All {
		if earlier := seen[p.id]; earlier != nil && p.When == nil {
			c.Problem(p.ID.Node, fmt.Sprintf("the id %s is already used at %v", p.ID.Describe(), earlier.Pos), "rename one of them")
		}
		seen[p.id] = p.ID.Node
	}
}

// MaxEntities is the most that a room may hold.
const MaxEntities = 200_000

// Spawn makes an entity, at the origin unless the placement says where. It gives nil if a when forbids it.
func (p *Placement) Spawn(c *Context, origin Body) *Entity {
	if !p.When.Holds(c) {
		return nil
	}
	body := Body{
		X: p.X.Or(c, origin.X), Y: p.Y.Or(c, origin.Y), Z: p.Z.Or(c, origin.Z),
		RX: p.Rx.Get(c), RY: p.Ry.Get(c), Rotation: p.Rotation.Get(c), Scale: p.Scale.Or(c, 1), Opacity: 1,
		Player: input.Player(min(max(0, Int(p.Player.Or(c, float64(origin.Player)))), input.Players)),
	}
	e := c.make(p.Type.Get(c).To, body)
	if e != nil {
		for i := range p.Vars {
			e.store(p.symbols[i], p.Vars[i].Value.Get(c))
		}
		e.ID, e.Track = p.id, p.Track.To
		c.admit(e)
	}
	return e
}
