package adventure

import (
	"cmp"
	"slices"
	"strings"

	"upright/appliance/bus"
	"upright/games/described/engine"
	"upright/games/described/source"
)

// none stands for a missing noun.
const none = "none"

// Lens is how a room that is not flat is pointed at. Points are of the picture.
type Lens interface {
	// Covers reports whether an entity is under a point, and how far away.
	Covers(c *engine.Context, e *engine.Entity, x, y float64) (distance float64, ok bool)
	// Floor gives the place on the ground that is under a point.
	Floor(c *engine.Context, x, y float64) (engine.Body, bool)
}

// Story is the one adventure of a game.
type Story struct {
	// Lens, if set, is used in rooms whose walk area lies in x and z.
	Lens Lens

	world    *engine.World
	parser   *parser
	kept     state
	heroes   []*engine.Type
	hotspots []*hotspot
	items    map[string]*item
	talks    map[string]*dialogue
	grounds  map[*engine.Room]*ground
	// present is scratch space for things.
	present []target
}

// state is what a saved game keeps.
type state struct {
	Game  float64
	Items []string
	// Verb and Using are the sentence so far, and Line what is being typed.
	Verb, Using, Line string
	// Log is the transcript, of which the last Fresh lines answer the last order.
	Log     []string
	Fresh   int
	Menu    menu
	Pending order
	Talk    conversation
	Arrival arrival
}

// order is a verb and its things.
type order struct{ Verb, Noun, Using string }

// Of gives the game's story.
func Of(c *engine.Compiler) *Story { return engine.Shared[Story](c) }

func needParser(c *engine.Compiler) *Story {
	s := Of(c)
	c.Later(func() {
		if s.parser == nil {
			c.Problem(c.Here(""), "this needs the parser layer", "add parser: {} to the layers")
		}
	})
	return s
}

type inStory struct{ story *Story }

func (i *inStory) Setup(c *engine.Compiler) { i.story = Of(c) }

type parsed struct{ story *Story }

func (p *parsed) Setup(c *engine.Compiler) { p.story = needParser(c) }

// Setup implements engine.Setter.
func (s *Story) Setup(c *engine.Compiler) {
	s.world, s.items, s.talks, s.grounds = c.World, map[string]*item{}, map[string]*dialogue{}, map[*engine.Room]*ground{}
	engine.Introduce[thing](c, source.Word(source.Pos{}, none))
	c.Listen(engine.Trigger{Kind: engine.RoomStart}, s.arrive)
	c.World.Errands = func() bool {
		hero, walker := s.hero()
		return !s.now().Talk.open() && (hero != nil && walker.Walking(hero) || s.world.Answering())
	}
}

// now gives the state, which a new game empties.
func (s *Story) now() *state {
	if game := s.world.Epoch(engine.PerGame); s.kept.Game != game && !s.world.Drawing() {
		s.kept = state{Game: game}
	}
	return &s.kept
}

// Kept implements engine.Keeper.
func (s *Story) Kept() engine.Part { return &s.kept }

// Clear implements engine.Clearer. What is carried goes on from level to level.
func (s *Story) Clear() { s.kept = state{Game: s.kept.Game, Items: s.kept.Items} }

// Inspect implements engine.Inspector.
func (s *Story) Inspect(vars bus.Vars) {
	bus.SetVar(vars, "inventory", strings.Join(s.now().Items, ","))
	bus.SetVar(vars, "choices", len(s.kept.Talk.Choices))
	if hero, _ := s.hero(); hero != nil {
		bus.SetVar(vars, "hero.x", hero.X)
		bus.SetVar(vars, "hero.y", hero.Y)
		bus.SetVar(vars, "hero.z", hero.Z)
	}
}

func (s *Story) carries(name string) bool { return slices.Contains(s.now().Items, name) }

func (s *Story) hero() (*engine.Entity, *Walker) {
	for _, t := range s.heroes {
		if at := slices.IndexFunc(t.Entities(), (*engine.Entity).Alive); at >= 0 {
			return t.Entities()[at], engine.PartOf[Walker](t)
		}
	}
	return nil, nil
}

// thing is the name of a hotspot or an item.
type thing struct{}

func (*thing) Noun() string { return "thing" }

// naming is how players know a thing.
type naming struct {
	Label       engine.Text `help:"What the player sees it called. The default is its name."`
	Synonyms    []string    `help:"Other words for it."`
	Description engine.Text `help:"The answer to look, where no rule gives one."`

	name string
}

func (n *naming) label(c *engine.Context) string { return cmp.Or(n.Label.Get(c), n.name) }

type item struct {
	naming
	Icon engine.Picture `help:"A picture for the inventory, in place of its label."`
}

func (*item) Noun() string { return "item" }

type items struct {
	All engine.Table[item] `whole:""`
}

func (is *items) Setup(c *engine.Compiler) {
	for _, entry := range is.All {
		it := engine.Define[item](c, entry.Key)
		*it = entry.Value
		it.name, Of(c).items[entry.Key.Text] = entry.Key.Text, it
		engine.Introduce[thing](c, entry.Key)
	}
}

type hotspot struct {
	Name string `help:"What rules call it. The default is its type's name."`
	naming
	Stand []float64            `help:"The x, y and z from it at which the hero stands to act."`
	Verb  engine.Ref[verbName] `help:"What pointing at it does while no verb is picked. The default is look."`
	When  engine.Conditions    `help:"It is there only while this holds."`

	of    *engine.Type
	stand [3]float64
}

func (h *hotspot) Setup(c *engine.Compiler) {
	s := needParser(c)
	h.of, h.name, s.hotspots = c.Scope.Self, cmp.Or(h.Name, c.Scope.Self.Name), append(s.hotspots, h)
	engine.Introduce[thing](c, source.Word(c.Here("name").Pos, h.name))
	c.Expect(c.Here("stand"), copy(h.stand[:], h.Stand) == len(h.Stand), "an x, a y and perhaps a z")
}

// target is a thing that is within reach: a hotspot's entity, or with none an item.
type target struct {
	*naming
	entity  *engine.Entity
	hotspot *hotspot
}

// things lists the room's hotspots and then what is carried. It lasts until the next call.
func (s *Story) things(c *engine.Context) []target {
	s.present = s.present[:0]
	for _, h := range s.hotspots {
		for _, e := range h.of.Entities() {
			if e.Alive() && !e.Hidden && h.When.Holds(c.For(e, 0)) {
				s.present = append(s.present, target{&h.naming, e, h})
			}
		}
	}
	for _, name := range s.now().Items {
		s.present = append(s.present, target{naming: &s.items[name].naming})
	}
	return s.present
}

func (s *Story) thingCalled(c *engine.Context, name string) target {
	for _, t := range s.things(c) {
		if t.name == name {
			return t
		}
	}
	return target{}
}

// give has an order carried out, once the hero has come near if the verb asks for that.
func (s *Story) give(c *engine.Context, o order, to target) {
	k := s.now()
	k.Verb, k.Using, k.Menu, k.Pending = "", "", menu{}, order{}
	if hero, walker := s.hero(); hero != nil && to.entity != nil && to.entity != hero && s.parser.verb(o.Verb).Near {
		at := to.hotspot.stand
		walker.Send(hero, engine.Body{X: to.entity.X + at[0], Y: to.entity.Y + at[1], Z: to.entity.Z + at[2]})
		k.Pending = o
		return
	}
	raise(c, o, to)
}

func raise(c *engine.Context, o order, to target) {
	c.Raise(Verb, engine.Cause{Self: to.entity}, engine.Str(o.Verb), engine.Str(cmp.Or(o.Noun, none)), engine.Str(cmp.Or(o.Using, none)))
}

// Step implements engine.Stepper.
func (s *Story) Step(c *engine.Context) {
	k := s.now()
	if !c.Live {
		return
	}
	if hero, walker := s.hero(); k.Pending.Verb != "" && (hero == nil || !walker.Walking(hero)) {
		if to := s.thingCalled(c, k.Pending.Noun); hero != nil && to.entity != nil {
			walker.Face(hero, to.entity.Body)
			raise(c, k.Pending, to)
		}
		k.Pending = order{}
	}
	if hero, walker := s.hero(); hero != nil && len(c.Sent) > 0 && s.listening(c) {
		to := c.Sent[len(c.Sent)-1]
		k.Pending, k.Talk = order{}, conversation{}
		walker.Send(hero, engine.Body{X: to.X, Y: to.Y, Z: to.Y})
	}
	if s.parser != nil {
		s.hear(c)
	}
}

// listening is false in a cut-scene, unless that has asked something.
func (s *Story) listening(c *engine.Context) bool { return c.Heeds(c.Turn) || s.kept.Talk.open() }

type setVerb struct {
	Verb engine.Ref[verbName] `help:"The verb. Without one, none is picked."`
	parsed
}

func (v *setVerb) Do(*engine.Context) {
	k := v.story.now()
	if k.Verb, k.Using = "", ""; v.Verb.To != nil {
		k.Verb = v.Verb.To.name
	}
}

type hover struct {
	Noun engine.Ref[thing] `help:"The thing. The default is self, or with no self anything."`
	parsed

	name string
}

func (h *hover) Setup(c *engine.Compiler) {
	if h.parsed.Setup(c); h.Noun.To != nil {
		h.name = c.Here("noun").Text
	}
}

func (h *hover) Holds(c *engine.Context) bool {
	self := c.Self
	on := h.story.focus(c)
	if c.Self = self; on.naming == nil || h.name != "" {
		return on.naming != nil && on.name == h.name
	}
	return self == nil || on.entity == self
}

type win struct{}

func (*win) Do(c *engine.Context) {
	if c.Trace("won"); !c.Demo {
		c.Stage.Settle()
		c.Stage.Announce(bus.Event{Topic: bus.WonTopic})
	}
}
