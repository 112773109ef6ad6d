// Package adventure holds the words of adventures: walking, things, verbs and
// talk. Rules name only verbs and things, so the same ones run over any kind of room.
package adventure

import (
	"slices"
	"strings"

	"upright/games/described/engine"
)

// The events that these words raise.
var (
	Verb = &engine.EventKind{
		Name: "verb", Exclusive: true, Self: "the hotspot, if the noun is one",
		Help: "The player gave an order, by typing, pointing or the stick. Only the most specific rule that holds answers it.",
		Fields: []engine.Field{
			{Name: "verb", Help: "The verb.", Noun: "verb"},
			{Name: "noun", Help: "What it is done to. none is nothing.", Noun: "thing"},
			{Name: "using", Help: "What it is done with, or none.", Noun: "thing"},
		},
	}
	Said = &engine.EventKind{
		Name: "said", Exclusive: true, Help: "The player typed a line. Unless a rule answers it, it is parsed as an order.",
		Fields: []engine.Field{{Name: "text", Help: "The line. As a filter, words that it must hold in a row.", Text: true, Match: func(e *engine.Event, want engine.Value) bool {
			return strings.Contains(spaced(wordsOf(e.Fields[0].Text)), spaced(wordsOf(want.Text)))
		}}},
	}
	Exit = &engine.EventKind{Name: "exit", Help: "The hero walked off an edge of the room.", Self: "the hero", Fields: []engine.Field{
		{Name: "side", Help: "Which edge.", Choices: sideNames}, {Name: "room", Help: "Where it leads.", Noun: "room"},
	}}
)

// Family gives the words.
func Family() engine.Family {
	const dialoguesHelp = "Conversations for talk, by name. Each is a list of nodes, and begins at the first."
	return engine.Family{Name: "adventure", Words: []engine.Word{
		engine.Declare[parser](engine.KindLayer, "parser", "Takes orders by keyboard, gun or stick, and draws the transcript, sentence line, verb bar, inventory and choices."),
		engine.Declare[items](engine.KindSection, "items", "What the player can carry, by name."),
		engine.Declare[dialogues](engine.KindSection, "dialogues", dialoguesHelp),
		engine.Declare[dialogues](engine.KindRoomPart, "dialogues", dialoguesHelp),
		engine.Declare[walkArea](engine.KindRoomPart, "walk", "Where walkers may go, and how they shrink with distance."),
		engine.Declare[roomPaint](engine.KindRoomPart, "paint", "A backdrop of strokes, whose meanings say where walkers may go."),
		engine.Declare[exits](engine.KindRoomPart, "exits", "The rooms that lie off its edges."),
		engine.NewLook[paintLook]("paint", "A picture made of strokes, with its top left corner at the entity. With a z, walkers pass behind it."),
		engine.Declare[Walker](engine.KindBehaviour, "walker", "Finds its way about the room. Its position is its feet, its state is idle or walk, and its vars are facing and heading."),
		engine.Declare[hotspot](engine.KindBehaviour, "hotspot", "A thing that verbs can be done to, while it shows."),
		Verb.Word(), Said.Word(), Exit.Word(),
		engine.NewCondition[has]("has", "The player carries an item."),
		engine.NewCondition[hover]("hover", "The pointer or the stick's highlight is on a thing."),
		engine.NewAction[walkTo]("walkTo", "Walks to a point or an entity, or as near as there is a way."),
		engine.NewAction[face]("face", "Turns a walker."),
		engine.NewAction[give]("give", "Gives the player an item."),
		engine.NewAction[take]("take", "Takes an item from the player."),
		engine.NewAction[talk]("talk", "Holds a conversation, and waits for its end."),
		engine.NewAction[setVerb]("setVerb", "Picks a verb on the bar."),
		engine.NewAction[ask]("ask", "Asks a question, and waits for a typed or chosen answer."),
		engine.NewAction[win]("win", "Tells the cabinet that the game is won, and plays on."),
		engine.NewFunction("has", "item", "Whether the player carries an item.", func(c *engine.Compiler, args []engine.Arg) engine.Expr {
			h := &has{}
			c.Bind(args[0].Name(), h)
			return func(c *engine.Context) engine.Value { return engine.Bool(h.Holds(c)) }
		}),
		engine.NewFunction("groundAt", "x y", "The meaning of the ground at a point: floor, wall, water or trigger.", groundAt),
		reading("typed", "The line that is being typed.", func(s *state) string { return s.Line }),
		reading("transcript", "The last line that was printed.", func(s *state) string { return strings.Join(s.Log[max(0, len(s.Log)-1):], "") }),
		reading("verb", "The verb that is picked.", func(s *state) string { return s.Verb }),
	}}
}

func reading(name, help string, read func(*state) string) engine.Word {
	return engine.NewReading(name, help, func(c *engine.Compiler) engine.Expr {
		s := needParser(c)
		return func(*engine.Context) engine.Value { return engine.Str(read(s.now())) }
	})
}

type has struct {
	Item engine.Ref[item] `help:"The item." need:""`
	inStory
}

func (h *has) Holds(*engine.Context) bool { return h.story.carries(h.Item.To.name) }

type give struct{ has }

func (g *give) Do(c *engine.Context) {
	if s := g.story.now(); !g.Holds(c) {
		s.Items = append(s.Items, g.Item.To.name)
		c.Trace("give", g.Item.To.name)
	}
}

type take struct{ has }

func (t *take) Do(c *engine.Context) {
	if s, name := t.story.now(), t.Item.To.name; t.Holds(c) {
		s.Items, s.Using, s.Menu = slices.DeleteFunc(s.Items, func(held string) bool { return held == name }), "", menu{}
		c.Trace("take", name)
	}
}
