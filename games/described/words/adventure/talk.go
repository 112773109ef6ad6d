package adventure

import (
	"fmt"
	"slices"

	"upright/games/described/engine"
	"upright/games/described/source"
)

type dialogue struct {
	Nodes []node `whole:""`

	name string
}

func (*dialogue) Noun() string { return "dialogue" }

type node struct {
	Says    engine.Text  `help:"The line."`
	Name    string       `help:"What goto calls it."`
	Do      engine.Block `help:"Actions, as it is reached."`
	Choices []choice     `help:"The player's replies. With none that holds, the conversation ends here."`
}

type choice struct {
	Text engine.Text       `help:"The reply." need:""`
	When engine.Conditions `help:"It is offered only while this holds."`
	Do   engine.Block      `help:"Actions, as it is picked."`
	Goto engine.Raw        `help:"The node that follows. Without one the conversation ends."`

	next int
}

type dialogues struct {
	All engine.Table[dialogue] `whole:""`
}

func (ds *dialogues) Setup(c *engine.Compiler) {
	for _, entry := range ds.All {
		d := engine.Define[dialogue](c, entry.Key)
		d.Nodes, d.name, needParser(c).talks[entry.Key.Text] = entry.Value.Nodes, entry.Key.Text, d
		c.Expect(entry.Key, len(d.Nodes) > 0, "some nodes")
		d.link(c)
	}
}

func (d *dialogue) link(c *engine.Compiler) {
	var names []string
	for _, n := range d.Nodes {
		names = append(names, n.Name)
	}
	for _, n := range d.Nodes {
		for i := range n.Choices {
			reply := &n.Choices[i]
			if reply.next = -1; reply.Goto.Node == nil {
				continue
			}
			if reply.next = slices.Index(names, reply.Goto.Text); reply.next < 0 {
				c.Problem(reply.Goto.Node, fmt.Sprintf("the dialogue %s has no node called %s", d.name, reply.Goto.Describe()), source.Suggest(reply.Goto.Text, names, "give a node that name"))
			}
		}
	}
}

// conversation is a dialogue under way, or with no name a question.
type conversation struct {
	Name string
	Node int
	// Choices is what is on offer, and Places where each is among its node's.
	Choices []string
	Places  []int
	At      int
	Answer  string
}

func (t *conversation) open() bool { return len(t.Choices) > 0 }

// reach goes to a node, or with -1 ends the conversation.
func (s *Story) reach(c *engine.Context, d *dialogue, at int) {
	k := s.now()
	if k.Talk, k.Menu, k.Pending = (conversation{}), (menu{}), (order{}); at < 0 {
		return
	}
	n, t := &d.Nodes[at], conversation{Name: d.name, Node: at}
	if line := n.Says.Get(c); line != "" {
		c.Print(line)
	}
	c.Run(n.Do)
	for i := range n.Choices {
		if n.Choices[i].When.Holds(c) {
			t.Choices, t.Places = append(t.Choices, n.Choices[i].Text.Get(c)), append(t.Places, i)
		}
	}
	s.offer(c, t)
}

func (s *Story) offer(c *engine.Context, t conversation) {
	if !t.open() {
		return
	}
	if hero, walker := s.hero(); hero != nil {
		walker.Halt(hero)
	}
	for i, text := range t.Choices {
		c.Announce(fmt.Sprintf("%d. %s", i+1, text))
	}
	s.now().Talk = t
}

// choose takes one of the choices on offer, from 0.
func (s *Story) choose(c *engine.Context, at int) {
	t := s.now().Talk
	if at < 0 || at >= len(t.Choices) {
		c.Mixer.Effect(s.parser.Refusal.Sound)
		return
	}
	if s.echo(c, t.Choices[at]); t.Name == "" {
		s.kept.Talk = conversation{Answer: t.Choices[at]}
		return
	}
	d := s.talks[t.Name]
	reply := &d.Nodes[t.Node].Choices[t.Places[at]]
	s.kept.Talk, c.Event = conversation{}, engine.Event{Kind: Said}
	if c.Run(reply.Do); !s.kept.Talk.open() {
		s.reach(c, d, reply.next)
	}
	c.Event = engine.Event{}
}

type talk struct {
	Dialogue engine.Vary[engine.Ref[dialogue]] `help:"The conversation." need:""`
	parsed
}

func (t *talk) Do(c *engine.Context)      { t.story.reach(c, t.Dialogue.Get(c).To, 0) }
func (t *talk) Done(*engine.Context) bool { return !t.story.now().Talk.open() }

type ask struct {
	Text   engine.Text   `help:"The question." need:""`
	Name   engine.Place  `help:"The var that takes the answer, as text." need:""`
	Offers []engine.Text `help:"Answers for a player with no keyboard." default:"[Pass]"`
	parsed
}

func (a *ask) Setup(c *engine.Compiler) {
	a.parsed.Setup(c)
	c.Expect(c.Here("offers"), len(a.Offers) > 0, "an answer that a gun or stick can give")
}

func (a *ask) Do(c *engine.Context) {
	var t conversation
	for i := range a.Offers {
		t.Choices = append(t.Choices, a.Offers[i].Get(c))
	}
	c.Print(a.Text.Get(c))
	a.story.offer(c, t)
}

func (a *ask) Done(c *engine.Context) bool {
	t := &a.story.now().Talk
	if !t.open() {
		a.Name.Set(c, engine.Str(t.Answer))
	}
	return !t.open()
}
