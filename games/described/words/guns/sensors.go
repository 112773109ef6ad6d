package guns

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"upright/games/described/engine"
	"upright/games/described/source"
	"upright/games/described/words/core"
)

type lightSensor struct {
	Above engine.Number `help:"The brightness that counts as lit, from 0 to 1." default:"0.7"`
	Spot  []float64     `help:"The x and y of a reference spot. While that is dark, a hit has the class decoy."`

	of    *engine.Type
	light engine.Slot
}

func (l *lightSensor) Setup(c *engine.Compiler) {
	c.NeedDisc(c.Here(""))
	c.Expect(c.Here("spot"), l.Spot == nil || len(l.Spot) == 2, "a spot of two numbers")
	l.of, l.light = c.Scope.Self, c.Own("light", engine.Initial{})
	introduceClass(c, "light")
	introduceClass(c, "decoy")
}

// Sense leaves a gun's sensor alone until it fires, since reading a picture may mean decoding it.
func (l *lightSensor) Sense(c *engine.Context) {
	if engine.PartOf[gun](l.of) == nil {
		*c.Self.N(l.light) = core.Brightness(c.Disc.Pixel(c.Self.X, c.Self.Y))
	}
}

func (l *lightSensor) strike(c *engine.Context, s shot) bool {
	*c.Self.N(l.light) = core.Brightness(c.Disc.Pixel(s.x, s.y))
	threshold, class := l.Above.Get(c), "light"
	if *c.Self.N(l.light) <= threshold {
		return false
	}
	if l.Spot != nil && core.Brightness(c.Disc.Pixel(l.Spot[0], l.Spot[1])) <= threshold {
		class = "decoy"
	}
	c.Raise(Hit, engine.Cause{Other: c.Self, Player: c.Seat()}, engine.Str(class), engine.Str(""), engine.Num(s.x), engine.Num(s.y), engine.Num(s.damage), s.weapon)
	return true
}

type typing struct {
	Word   engine.Text   `help:"The word, which is usually a choice. A target that must not be typed has its own class." need:""`
	Points engine.Number `help:"What finishing it scores. It can read self.errors and self.threat."`
	Into   *engine.Place `help:"The var that gets those points. The default is score."`

	of                        *engine.Type
	word, typed, rest, errors engine.Slot
}

func (t *typing) Setup(c *engine.Compiler) {
	t.of, t.errors = c.Scope.Self, c.Own("errors", engine.Initial{})
	t.word = c.Own("word", engine.Starting(func(c *engine.Context) engine.Value { return engine.Str(t.Word.Get(c)) }))
	t.typed, t.rest = c.Own("typed", engine.Initial{}), c.Own("rest", engine.Initial{})
	if t.Into == nil && t.Points.Given() {
		t.Into = &engine.Place{}
		t.Into.Bind(c, source.Word(source.Pos{}, "score"))
	}
	engine.Needs[target](c, c.Here(""), t.of, "target")
	k := engine.Shared[keyboard](c)
	k.kinds = append(k.kinds, t)
}

func (t *typing) Begin(c *engine.Context) { t.spell(c.Self, 0) }

func (t *typing) spell(e *engine.Entity, bytes int) {
	word := e.Vars[t.word].Text
	bytes = min(bytes, len(word))
	e.Vars[t.typed], e.Vars[t.rest] = engine.Str(word[:bytes]), engine.Str(word[bytes:])
}

// next reports whether a letter is the next of an entity's word, and how many bytes that has.
func (t *typing) next(e *engine.Entity, letter rune) (int, bool) {
	wanted, size := utf8.DecodeRuneInString(e.Vars[t.rest].Text)
	return size, size > 0 && unicode.ToLower(wanted) == unicode.ToLower(letter)
}

// keyboard gives each letter to the word that has been begun, or else to the oldest that starts with it.
type keyboard struct{ kinds []*typing }

func (k *keyboard) Step(c *engine.Context) {
	if !c.Heeds(c.Turn) {
		return
	}
	for _, letter := range strings.Map(printable, c.Typed) {
		t, e := k.listener(c, letter)
		if e == nil {
			c.Raise(Miss, engine.Cause{Player: c.Turn})
		} else if size, right := t.next(e, letter); right {
			t.advance(c, e, size)
		} else {
			*e.N(t.errors)++
			c.Raise(Miss, engine.Cause{Self: e, Player: c.Turn}, engine.Num(e.X), engine.Num(e.Y))
		}
	}
}

func printable(letter rune) rune {
	if unicode.IsControl(letter) {
		return -1
	}
	return letter
}

func (k *keyboard) listener(c *engine.Context, letter rune) (kind *typing, oldest *engine.Entity) {
	for _, t := range k.kinds {
		for _, e := range t.of.Entities() {
			if !engine.PartOf[target](t.of).exposed(c, e) {
				continue
			}
			if e.Vars[t.typed].Text != "" {
				return t, e
			}
			if _, starts := t.next(e, letter); starts && (oldest == nil || e.Ticks > oldest.Ticks) {
				kind, oldest = t, e
			}
		}
	}
	return kind, oldest
}

func (t *typing) advance(c *engine.Context, e *engine.Entity, size int) {
	if t.spell(e, len(e.Vars[t.typed].Text)+size); e.Vars[t.rest].Text != "" {
		return
	}
	if own := c.For(e, c.Turn); t.Into != nil {
		t.Into.Add(own, t.Points.Get(own))
	}
	engine.PartOf[target](t.of).strike(c, engine.Cause{Self: e, Player: c.Turn}, "", shot{x: e.X, y: e.Y, damage: 1, weapon: engine.Str("")})
	if standing(e) {
		e.Vars[t.word] = engine.Str(t.Word.Get(c.For(e, c.Turn)))
		t.spell(e, 0)
	}
}
