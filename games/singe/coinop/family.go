package coinop

import (
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/goccy/go-yaml"

	"upright/games/lua"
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
	Name     string `yaml:"name"`
	Credits  string `yaml:"credits"`
	Price    string `yaml:"price"`
	CanStart string `yaml:"can_start"`
	Free     tests  `yaml:"free"`
	Attract  tests  `yaml:"attract"`
	Continue tests  `yaml:"continue"`
	Join     tests  `yaml:"join"`
}

func recognise(g Globals) *family {
	for _, f := range families() {
		defined := func(t test) bool { return g.Global(t.global).Type != lua.Nil && t.value(g).Type != lua.Nil }
		if g.Global(f.Credits).Type == lua.Number && slices.ContainsFunc(f.Attract, defined) {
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
	if number, err := strconv.ParseFloat(value, 64); err == nil {
		t.literal = lua.Num(number)
	} else if value == "true" || value == "false" {
		t.literal = lua.Bool(value == "true")
	} else if strings.HasPrefix(value, "'") {
		t.literal = lua.Str(strings.Trim(value, "'"))
	} else {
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

func (all tests) hold(g Globals) bool {
	return slices.ContainsFunc(all, func(t test) bool {
		value := t.value(g)
		return value.Type != lua.Nil && g.Global(t.global) == value
	})
}
