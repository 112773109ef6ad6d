package adventure

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"upright/games/described/engine"
	"upright/input"
)

// menu builds a sentence with one button and the stick.
type menu struct {
	Stage phase
	At    int
}

type phase int

const (
	closed phase = iota
	pickingVerb
	pickingThing
)

const longestLine, longestLog = 200, 12

func (s *Story) log(line string) {
	k := s.now()
	k.Log = append(slices.Delete(k.Log, 0, max(0, len(k.Log)+1-longestLog)), line)
	k.Fresh = min(k.Fresh+1, len(k.Log))
}

// echo shows what the player said, and begins a new answer.
func (s *Story) echo(c *engine.Context, line string) {
	c.Mixer.Effect(s.parser.Sound.Sound)
	c.Print("> " + line)
	s.kept.Fresh = 0
}

func (s *Story) hear(c *engine.Context) {
	k := &s.kept
	if !s.listening(c) {
		return
	}
	if k.Talk.Name != "" && k.Line == "" && len(c.Typed) == 1 && c.Typed[0] >= '1' && c.Typed[0] <= '9' {
		s.choose(c, int(c.Typed[0]-'1'))
		return
	}
	for _, letter := range c.Typed {
		s.hearLetter(c, letter)
	}
	for _, e := range c.Edges {
		switch {
		case !e.Down || e.Player != c.Turn || c.Typed != "": // a key may be a switch too
		case e.Control == input.Trigger:
			s.point(c, e.X, e.Y)
		case k.Line == "":
			s.press(c, e.Control)
		}
	}
}

func (s *Story) hearLetter(c *engine.Context, letter rune) {
	k := &s.kept
	switch {
	case letter == '\b':
		_, size := utf8.DecodeLastRuneInString(k.Line)
		k.Line = k.Line[:len(k.Line)-size]
	case letter == '\n' || letter == '\r':
		line := strings.TrimSpace(k.Line)
		if k.Line = ""; line != "" {
			s.hearLine(c, line)
			c.Dispatch() // the next line may depend on this one
		}
	case unicode.IsPrint(letter) && len(k.Line) < longestLine:
		k.Line += string(letter)
	}
}

func (s *Story) hearLine(c *engine.Context, line string) {
	t := &s.kept.Talk
	number, err := strconv.Atoi(line)
	switch question := t.open() && t.Name == ""; {
	case t.open() && err == nil && (!question || number >= 1 && number <= len(t.Choices)):
		s.choose(c, number-1)
	case question:
		s.echo(c, line)
		*t = conversation{Answer: line}
	default:
		s.echo(c, line)
		*t = conversation{}
		c.Raise(Said, engine.Cause{}, engine.Str(line))
	}
}

func (s *Story) press(c *engine.Context, control input.Control) {
	k := &s.kept
	step := map[input.Control]int{input.Left: -1, input.Right: 1, input.Up: -1, input.Down: 1}[control]
	turn := func(at *int, count int) { *at = (*at + step + count) % max(1, count) }
	things, fire := s.things(c), control == input.Button1
	switch {
	case k.Talk.open() && fire:
		s.choose(c, k.Talk.At)
	case k.Talk.open():
		turn(&k.Talk.At, len(k.Talk.Choices))
	case k.Menu.Stage == closed:
		if fire && len(s.parser.Bar) > 0 {
			k.Menu, k.Verb, k.Using = menu{Stage: pickingVerb}, "", ""
		}
	case control == input.Up || control == input.Down || control == input.Button2:
		k.Menu, k.Verb, k.Using = menu{}, "", ""
	case k.Menu.Stage == pickingVerb && fire:
		k.Verb, k.Menu = s.parser.Bar[k.Menu.At].To.name, menu{pickingThing, s.nearest(things)}
	case k.Menu.Stage == pickingVerb:
		turn(&k.Menu.At, len(s.parser.Bar))
	case !fire:
		turn(&k.Menu.At, len(things))
	case k.Menu.At < len(things):
		s.pick(c, things[k.Menu.At])
	default:
		s.give(c, order{Verb: k.Verb}, target{})
	}
}

// nearest gives the place among some things of the hotspot closest to the hero.
func (s *Story) nearest(things []target) (at int) {
	hero, _ := s.hero()
	least := math.Inf(1)
	for i, t := range things {
		if e := t.entity; hero != nil && e != nil && e != hero {
			if apart := s.ground().apart(&hero.Body, &e.Body); apart < least {
				at, least = i, apart
			}
		}
	}
	return at
}

// pick adds a thing to the sentence. An item waits for a second thing, and picking it again uses it alone.
func (s *Story) pick(c *engine.Context, t target) {
	k := &s.kept
	if k.Verb == "" && t.hotspot != nil && t.hotspot.Verb.To != nil {
		k.Verb = t.hotspot.Verb.To.name
	}
	if k.Verb = cmp.Or(k.Verb, "look"); t.entity == nil && k.Using == "" && s.parser.verb(k.Verb).Joins != "" {
		k.Using = t.name
		return
	}
	s.echo(c, s.sentence(c, t))
	if k.Using == t.name {
		k.Using = ""
	}
	s.give(c, order{k.Verb, t.name, k.Using}, t)
}

// sentence is what has been picked so far, and then a thing.
func (s *Story) sentence(c *engine.Context, t target) string {
	k := &s.kept
	var words []string
	if v := s.parser.verb(k.Verb); v != nil {
		if words = append(words, v.label(c)); k.Using != "" {
			words = append(words, s.items[k.Using].label(c))
			if t.naming != nil && t.name == k.Using {
				return strings.Join(words, " ")
			}
			words = append(words, v.Joins)
		}
	}
	if t.naming != nil {
		words = append(words, t.label(c))
	}
	return strings.Join(words, " ")
}

func (v *verb) label(c *engine.Context) string { return cmp.Or(v.Label.Get(c), v.name) }

func (s *Story) point(c *engine.Context, x, y float64) {
	k, l := &s.kept, s.parser.layout(c)
	if k.Menu = (menu{}); k.Talk.open() {
		if at := cellAt(len(k.Talk.Choices), l.choice, x, y); at >= 0 {
			s.choose(c, at)
		}
		return
	}
	if at := cellAt(len(s.parser.Bar), l.verb, x, y); at >= 0 {
		k.Verb, k.Using = s.parser.Bar[at].To.name, ""
		return
	}
	if t := s.thingAt(c, x, y); t.naming != nil {
		s.pick(c, t)
		return
	}
	k.Verb, k.Using = "", ""
	to, onFloor := engine.Body{X: c.View.X + x, Y: c.View.Y + y}, true
	if s.inDepth() {
		to, onFloor = s.Lens.Floor(c, x, y)
	}
	if hero, walker := s.hero(); hero != nil && onFloor && c.Inside(x, y) && y < l.top {
		k.Pending = order{}
		walker.Send(hero, to)
	}
}

func (s *Story) inDepth() bool { return s.Lens != nil && s.ground().deep }

// thingAt gives the item or the foremost hotspot at a point of the picture.
func (s *Story) thingAt(c *engine.Context, x, y float64) (found target) {
	things, l, least := s.things(c), s.parser.layout(c), math.Inf(1)
	if at := cellAt(len(s.kept.Items), l.item, x, y); at >= 0 {
		return things[len(things)-len(s.kept.Items)+at]
	}
	for _, t := range things {
		if t.entity == nil || y >= l.top || !c.Inside(x, y) {
			break
		}
		_, inside := c.PartAt(t.entity, x, y)
		distance := -t.entity.Z
		if s.inDepth() {
			distance, inside = s.Lens.Covers(c, t.entity, x, y)
		}
		if inside && distance <= least {
			found, least = t, distance
		}
	}
	return found
}

// focus is the thing that the stick has highlighted, or else that is aimed at.
func (s *Story) focus(c *engine.Context) target {
	if things, m := s.things(c), s.now().Menu; m.Stage == pickingThing && m.At < len(things) {
		return things[m.At]
	} else if seat := c.SeatOf(c.Turn); m.Stage == closed && seat.Aimed && !s.kept.Talk.open() {
		return s.thingAt(c, seat.X, seat.Y)
	}
	return target{}
}
