package coinop

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/goccy/go-yaml"

	"upright/games/lua"
	"upright/input"
)

//go:embed families.yaml
var familyTable []byte

var families = sync.OnceValue(func() (all []family) {
	if err := yaml.UnmarshalWithOptions(familyTable, &all, yaml.Strict()); err != nil {
		panic(err)
	}
	return all
})

// Globals is a running script's variables.
type Globals interface {
	Global(name string) lua.Value
	SetGlobal(name string, value lua.Value)
}

// family is one row of families.yaml, which explains its fields.
type family struct {
	Name     string   `yaml:"name"`
	Has      []string `yaml:"has"`
	Credits  string   `yaml:"credits"`
	Prices   []string `yaml:"prices"`
	CanStart string   `yaml:"can_start"`
	Wake     string   `yaml:"wake"`
	Chord    []string `yaml:"chord"`
	Free     tests    `yaml:"free"`
	Attract  tests    `yaml:"attract"`
	Continue tests    `yaml:"continue"`
	Between  tests    `yaml:"between"`
	Join     [2]tests `yaml:"join"`
	Pair     []string `yaml:"pair"`
	Score    string   `yaml:"score"`
	Level    []string `yaml:"level"`
}

// Phase is where a title is in its round.
type Phase string

// The phases. A title that matches no family is always in the first.
const (
	Unknown  Phase = ""
	Attract  Phase = "attract"
	Playing  Phase = "playing"
	Continue Phase = "continue"
	// Between is a screen that is no game and takes no credit, such as name entry.
	Between Phase = "between"
)

func (f *family) phase(g Globals) Phase {
	switch {
	case f.Attract.hold(g):
		return Attract
	case f.Continue.hold(g):
		return Continue
	case f.Between.hold(g):
		return Between
	}
	return Playing
}

// needed is how many credits the title must hold for a player's Start to do anything.
func (f *family) needed(g Globals, player input.Player) int {
	phase, joins := f.phase(g), f.Join[player-1]
	switch {
	case phase == Between:
	case phase == Playing && joins.hold(g), phase != Playing && (player == 1 || joins.defined(g)):
		return 1
	case phase == Attract && slices.ContainsFunc(f.Pair, func(name string) bool { return g.Global(name).Type != lua.Nil }):
		return 2
	}
	return 0
}

func recognise(g Globals) *family {
	lacks := func(name string) bool { return g.Global(name).Type == lua.Nil }
	for _, f := range families() {
		if g.Global(f.Credits).Type == lua.Number && f.Attract.defined(g) && !slices.ContainsFunc(f.Has, lacks) {
			return &f
		}
	}
	return nil
}

// test compares a global with another, or with a literal.
type test struct {
	global, other string
	literal       lua.Value
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (t *test) UnmarshalText(text []byte) error {
	global, value, ok := strings.Cut(string(text), " == ")
	if !ok {
		return fmt.Errorf("%q is not a test", text)
	}
	t.global = global
	switch number, err := strconv.ParseFloat(value, 64); {
	case err == nil:
		t.literal = lua.Num(number)
	case value == "true", value == "false":
		t.literal = lua.Bool(value == "true")
	case strings.HasPrefix(value, "'"):
		t.literal = lua.Str(strings.Trim(value, "'"))
	case value != "nil":
		t.other = value
	}
	return nil
}

func (t test) value(g Globals) lua.Value {
	if t.other != "" {
		return g.Global(t.other)
	}
	return t.literal
}

type tests []test

func (all tests) defined(g Globals) bool {
	return slices.ContainsFunc(all, func(t test) bool { return g.Global(cmp.Or(t.other, t.global)).Type != lua.Nil })
}

func (all tests) hold(g Globals) bool {
	return slices.ContainsFunc(all, func(t test) bool {
		value := t.value(g)
		return (t.other == "" || value.Type != lua.Nil) && g.Global(t.global) == value
	})
}
