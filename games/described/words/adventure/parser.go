package adventure

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"upright/games/described/engine"
	"upright/games/described/source"
)

type verbName struct{ name string }

func (*verbName) Noun() string { return "verb" }

type verb struct {
	Words []string    `help:"Other words or phrases for it, beside any that it has."`
	Label engine.Text `help:"What the bar calls it."`
	Reply engine.Text `help:"The answer where no rule gives one."`
	Joins string      `help:"A word such as with or to, which lets it take an item and a second thing."`

	name string
	// Near says that the hero walks up to a thing first.
	Near bool
}

// usualVerbs is what every parser knows.
var usualVerbs = []verb{
	{name: "look", Words: strings.Fields("l examine x inspect check read view see study")},
	{name: "take", Words: strings.Fields("get grab pick snatch steal pocket collect nab")},
	{name: "use", Words: strings.Fields("open unlock activate push pull turn operate"), Joins: "with"},
	{name: "talk", Words: strings.Fields("speak ask chat greet say")},
	{name: "drop", Words: strings.Fields("discard leave put")},
	{name: "inventory", Words: strings.Fields("inv i items bag")},
	{name: "help", Words: strings.Fields("? commands verbs")},
}

type replies struct {
	Unknown  engine.Text `help:"To a line with no known verb, before the line." default:"I don't understand"`
	Absent   engine.Text `help:"To a thing that is not here." default:"You don't see that here."`
	Vague    engine.Text `help:"To a verb that lacks its thing." default:"You need to say what."`
	Plain    engine.Text `help:"To look, with no description." default:"You see nothing special."`
	Useless  engine.Text `help:"To any other order that no rule answers." default:"Nothing happens."`
	Seen     engine.Text `help:"Before the things in the room." default:"'You see:'"`
	Carrying engine.Text `help:"Before the inventory." default:"'You are carrying:'"`
	Empty    engine.Text `help:"For an empty inventory." default:"You are carrying nothing."`
	Help     engine.Text `help:"Before the verbs." default:"'Type a verb and a thing. Verbs:'"`
	Hint     engine.Text `help:"On the sentence line while it is empty." default:"Type, point, or press the button"`
}

type parser struct {
	Verbs   engine.Table[verb]     `help:"Further verbs, or more words for look, take, use, talk, drop, inventory and help."`
	Bar     []engine.Ref[verbName] `help:"The verbs on the bar." default:"[look, take, use, talk]"`
	Near    []engine.Ref[verbName] `help:"The verbs for which the hero first walks up to the thing." default:"[take, use, talk]"`
	Fillers []string               `help:"Words that are passed over." default:"[the, a, an, at, please, my, some, that, this, up, around, of, about]"`
	Replies replies                `help:"What it says where no rule answers." default:"{}"`
	Panel   engine.Number          `help:"The height of its panel, at the foot of the picture. The default is three tenths. At 0 only choices are drawn."`
	Color   engine.Colour          `help:"The colour of what is picked." default:"'#ffc53d'"`
	Back    engine.Colour          `help:"The panel's colour." default:"'#10121f'"`
	Sound   engine.SoundFile       `help:"A sound for each order and choice."`
	Refusal engine.SoundFile       `help:"A sound for an order that comes to nothing."`

	story *Story
	verbs []*verb
}

func (p *parser) Setup(c *engine.Compiler) {
	p.story = Of(c)
	p.story.parser, c.World.Transcript = p, p.story.log
	for _, usual := range usualVerbs {
		p.verbs = append(p.verbs, &usual)
	}
	for i := range p.Verbs {
		v := &p.Verbs[i].Value
		v.name = p.Verbs[i].Key.Text
		if usual := p.verb(v.name); usual != nil {
			usual.Words, usual.Label, usual.Reply, usual.Joins = slices.Concat(v.Words, usual.Words), v.Label, v.Reply, cmp.Or(v.Joins, usual.Joins)
		} else {
			p.verbs = append(p.verbs, v)
		}
		// A word that the game gives to a verb is no longer any other verb's.
		for _, other := range p.verbs {
			if other.name != v.name {
				other.Words = slices.DeleteFunc(slices.Clone(other.Words), func(w string) bool { return w == v.name || slices.Contains(v.Words, w) })
			}
		}
	}
	for _, v := range p.verbs {
		name := engine.Introduce[verbName](c, source.Word(c.Here("").Pos, v.name))
		name.name, v.Near = v.name, slices.Contains(p.Near, engine.Ref[verbName]{To: name})
	}
	c.Listen(engine.Trigger{Kind: Said}, p.parse)
	c.Listen(engine.Trigger{Kind: Verb}, p.answer)
}

func (p *parser) verb(name string) *verb {
	if at := slices.IndexFunc(p.verbs, func(v *verb) bool { return v.name == name }); at >= 0 {
		return p.verbs[at]
	}
	return nil
}

func wordsOf(text string) []string {
	if strings.TrimSpace(text) == "?" {
		return []string{"?"}
	}
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func spaced(words []string) string { return " " + strings.Join(words, " ") + " " }

// verbOf gives the verb with the longest phrase that the words begin with, and the words after that.
func (p *parser) verbOf(words []string) (found *verb, rest []string) {
	rest = words
	for _, v := range p.verbs {
		for _, phrase := range append([]string{v.name}, v.Words...) {
			if own := wordsOf(phrase); len(own) <= len(words) && len(words)-len(own) < len(rest) && slices.Equal(words[:len(own)], own) {
				found, rest = v, words[len(own):]
			}
		}
	}
	return found, rest
}

// likeness ranks how well some words name a thing: whole names over single words over the starts of words.
func (n *naming) likeness(c *engine.Context, words []string) (score int) {
	for i, name := range append([]string{n.name, n.label(c)}, n.Synonyms...) {
		own, points := wordsOf(name), 0
		if len(own) > 0 && strings.Contains(spaced(words), spaced(own)) {
			points = 8 + 2*len(own)
		}
		for _, word := range words {
			if slices.Contains(own, word) {
				points += 4
			} else if len(word) >= 3 && strings.Contains(strings.Join(own, ""), word) || slices.Contains(own, strings.TrimSuffix(word, "s")) {
				points += 2
			}
		}
		if points > 0 && i < 2 {
			points++
		}
		score = max(score, points)
	}
	return score
}

func (p *parser) thingOf(c *engine.Context, words []string) (best target) {
	most := 0
	for _, t := range p.story.things(c) {
		if score := t.likeness(c, words); score > most {
			best, most = t, score
		}
	}
	return best
}

// joining lists the words between two things. After with or using comes the tool, and after the others what it is used on.
var joining = []string{"with", "using", "on", "to", "in", "into", "onto", "from"}

func (p *parser) parse(c *engine.Context) {
	line := c.Event.Fields[0].Text
	isFiller := func(word string) bool { return slices.Contains(p.Fillers, word) }
	words := wordsOf(line)
	v, rest := p.verbOf(words)
	if v == nil {
		v, rest = p.verbOf(slices.DeleteFunc(words, isFiller))
	}
	if v == nil {
		p.refuse(c, p.Replies.Unknown.Get(c)+" '"+line+"'.")
		return
	}
	rest = slices.DeleteFunc(rest, isFiller)
	for len(rest) > 0 && slices.Contains(joining, rest[0]) {
		rest = rest[1:]
	}
	noun, using := p.thingOf(c, rest), target{}
	if at := slices.IndexFunc(rest, func(word string) bool { return slices.Contains(joining, word) }); at > 0 && at < len(rest)-1 {
		first, second := p.thingOf(c, rest[:at]), p.thingOf(c, rest[at+1:])
		switch tool := rest[at] == "with" || rest[at] == "using"; {
		case first.naming != nil && first.naming == second.naming:
		case v.Joins == "" || second.naming == nil && !tool:
			noun = first
		case first.naming == nil || second.naming == nil:
			noun = target{}
		case first.entity == nil && second.entity != nil || !tool && (first.entity == nil) == (second.entity == nil):
			noun, using = second, first
		default:
			noun, using = first, second
		}
	}
	o := order{Verb: v.name}
	if using.naming != nil {
		o.Using = using.name
	}
	if noun.naming != nil {
		o.Noun = noun.name
	} else if len(rest) > 0 && v.name != "inventory" && v.name != "help" && !slices.Equal(rest, []string{"room"}) {
		p.refuse(c, p.Replies.Absent.Get(c))
		return
	}
	p.story.give(c, o, noun)
}

func (p *parser) refuse(c *engine.Context, line string) {
	c.Mixer.Effect(p.Refusal.Sound)
	c.Print(line)
}

// answer is for an order that no rule took.
func (p *parser) answer(c *engine.Context) {
	v, noun := p.verb(c.Event.Fields[0].Text), p.story.thingCalled(c, c.Event.Fields[1].Text)
	list := func(heading, empty *engine.Text, carried bool) {
		var labels []string
		for _, t := range p.story.things(c) {
			if (t.entity == nil) == carried {
				labels = append(labels, t.label(c))
			}
		}
		if labels == nil {
			c.Print(empty.Get(c))
		} else {
			c.Print(heading.Get(c) + " " + strings.Join(labels, ", ") + ".")
		}
	}
	switch {
	case v.name == "look" && noun.naming != nil:
		c.Print(cmp.Or(noun.Description.Get(c), v.Reply.Get(c), p.Replies.Plain.Get(c)))
	case v.name == "look":
		list(&p.Replies.Seen, &p.Replies.Plain, false)
	case v.name == "inventory":
		list(&p.Replies.Carrying, &p.Replies.Empty, true)
	case v.name == "help":
		var names []string
		for _, known := range p.verbs {
			names = append(names, known.name)
		}
		c.Print(cmp.Or(v.Reply.Get(c), p.Replies.Help.Get(c)+" "+strings.Join(names, ", ")+"."))
	case noun.naming == nil:
		p.refuse(c, p.Replies.Vague.Get(c))
	default:
		p.refuse(c, cmp.Or(v.Reply.Get(c), p.Replies.Useless.Get(c)))
	}
}
