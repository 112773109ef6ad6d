// Package script is the way out of a description: the lua action, and words
// that a game's own vocabulary.lua declares. Both run in the Singe games' sandbox.
package script

import (
	_ "embed"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"upright/games/described/engine"
	"upright/games/described/source"
	"upright/games/lua"
	"upright/runtime/stage"
)

//go:embed prelude.lua
var prelude string

// VocabularyName is the file in which a game declares words of its own.
const VocabularyName = "vocabulary.lua"

// A script's limits.
const (
	memoryLimit = 256 << 20
	callTime    = 2 * time.Second
	// maxCached bounds the different expressions that game.get and game.set compile.
	maxCached = 10_000
)

// Family gives the words.
func Family() engine.Family {
	return engine.Family{Name: "script", Open: openVocabulary, Words: []engine.Word{
		engine.NewAction[luaAction]("lua", "Runs Lua, which has game.get, game.set and game.say."),
	}}
}

// machine is a game's one interpreter.
type machine struct {
	state *lua.State
	world *engine.World
	ticks int
	// now is the context of the call under way, and is nil while the game is compiled.
	now    *engine.Context
	word   *ownWord
	queued []engine.Block

	reads  map[cacheKey]engine.Expr
	places map[cacheKey]*engine.Place
	vocabulary
}

// cacheKey has the event, since event.x means something else for each.
type cacheKey struct {
	text  string
	event *engine.EventKind
}

func (m *machine) Setup(c *engine.Compiler) {
	m.world, m.reads, m.places = c.World, map[cacheKey]engine.Expr{}, map[cacheKey]*engine.Place{}
	state, err := lua.New(memoryLimit)
	if err == nil {
		m.state = state
		m.register()
		err = state.Run("prelude", prelude)
	}
	if err != nil {
		c.Problem(c.Here(""), "Lua cannot start: "+err.Error(), "free some memory")
	}
}

func (m *machine) Step(*engine.Context) { m.ticks++ }

func (m *machine) Close() {
	if m.state != nil {
		m.state.Close()
		m.state = nil
	}
}

func (m *machine) register() {
	inPlay := func(name string, f func(*lua.Call) error) {
		m.state.Register(name, func(call *lua.Call) error {
			err := errors.New("the game is not running yet, so do this within a run function")
			if m.now != nil {
				err = f(call)
			}
			if err != nil {
				call.Return(lua.Value{}, lua.Str(err.Error()))
			}
			return nil
		})
	}
	inPlay("get", m.get)
	inPlay("set", m.set)
	inPlay("say", func(call *lua.Call) error {
		m.world.Print(call.Arg(0).Text())
		return nil
	})
	m.state.Register("random", func(call *lua.Call) error {
		if m.now == nil {
			return errors.New("math.random works only within a run function")
		}
		call.Return(lua.Num(m.world.Random()))
		return nil
	})
	m.state.Register("now", func(call *lua.Call) error {
		call.Return(lua.Num(float64(m.ticks) / stage.TickRate))
		return nil
	})
	m.registerVocabulary()
}

func toLua(v engine.Value) lua.Value {
	switch {
	case v.IsText():
		return lua.Str(v.Text)
	case v.IsBool():
		return lua.Bool(v.True())
	}
	return lua.Num(v.Number)
}

func fromLua(v lua.Value) engine.Value {
	switch v.Type {
	case lua.String:
		return engine.Str(v.Text())
	case lua.Number:
		return engine.Num(v.Float())
	}
	return engine.Bool(v.True())
}

// cached compiles text the first time that a script uses it.
func cached[T any](m *machine, cache map[cacheKey]T, text string, compile func(*engine.Compiler, *engine.Node) T) (T, error) {
	key := cacheKey{text, m.now.Event.Kind}
	known, found := cache[key]
	if found {
		return known, nil
	}
	if len(cache) >= maxCached {
		return known, fmt.Errorf("the script is past the limit of %d different expressions", maxCached)
	}
	at := source.Word(source.Pos{File: "lua", Line: 1}, text)
	err := m.world.Extend(at, func(c *engine.Compiler) {
		c.Within(engine.Scope{Event: key.event, Self: &engine.Type{}}, func() { known = compile(c, at) })
	})
	if problems, bad := errors.AsType[source.Problems](err); bad {
		return known, errors.New(problems[0].Message + "; " + problems[0].Remedy)
	}
	cache[key] = known
	return known, nil
}

func (m *machine) get(call *lua.Call) error {
	read, err := cached(m, m.reads, call.Arg(0).Text(), func(c *engine.Compiler, n *engine.Node) engine.Expr { return c.Expression(n, n.Text) })
	if err == nil {
		call.Return(toLua(read(m.now)))
	}
	return err
}

func (m *machine) set(call *lua.Call) error {
	place, err := cached(m, m.places, call.Arg(0).Text(), func(c *engine.Compiler, n *engine.Node) *engine.Place {
		p := &engine.Place{}
		p.Bind(c, n)
		return p
	})
	if err == nil {
		place.Set(m.now, fromLua(call.Arg(1)))
	}
	return err
}

var placeInError = regexp.MustCompile(`(?s)^([^:\n]+):(\d+): (.*)`)

// problem gives a Lua error the place that it names, if it names one.
func problem(at source.Pos, err error) source.Problem {
	p := source.Problem{Pos: at, Message: err.Error(), Remedy: "correct the Lua there"}
	if found := placeInError.FindStringSubmatch(p.Message); found != nil {
		p.File, p.Message = found[1], found[3]
		p.Line, _ = strconv.Atoi(found[2])
	}
	return p
}

// load compiles Lua, and gives its number, or 0.
func (m *machine) load(c *engine.Compiler, at source.Pos, code string) int {
	if m.state == nil {
		return 0
	}
	number, err := m.state.Call("load", callTime, lua.Str(code), lua.Str(at.File))
	report(c, at, err)
	return number.Int()
}

func report(c *engine.Compiler, at source.Pos, err error) {
	if err != nil {
		p := problem(at, err)
		c.Problem(&engine.Node{Pos: p.Pos}, p.Message, p.Remedy)
	}
}

// invoke runs a chunk or a word, and then any actions that it asked for.
func (m *machine) invoke(c *engine.Context, at source.Pos, number int, word *ownWord) bool {
	allowed := c.Stage.Settings.Deadline(callTime)
	c.Stage.Busy(allowed)
	m.now, m.word = c, word
	result, err := m.state.Call("invoke", allowed, lua.Num(number))
	queued := m.queued
	m.now, m.queued = nil, nil
	if err != nil {
		c.Fail(problem(at, err))
		return false
	}
	if m.depth++; m.depth > maxDepth {
		c.Fail(source.Problem{Pos: at, Message: "this word keeps calling itself", Remedy: "give it a way to stop"})
	} else {
		for _, block := range queued {
			c.Run(block)
		}
	}
	m.depth--
	return result.True()
}

type luaAction struct {
	Code string       `help:"The Lua." need:""`
	Then engine.Block `help:"What to do if it returns true."`
	Else engine.Block `help:"What to do otherwise."`

	machine *machine
	at      source.Pos
	number  int
}

func (a *luaAction) Setup(c *engine.Compiler) {
	a.machine, a.at = engine.Shared[machine](c), c.Here("code").Pos
	// Blank lines in front make Lua's line numbers the description's. A block begins on the line after its key.
	padding := a.at.Line - 1
	if strings.Contains(a.Code, "\n") {
		padding++
	}
	a.number = a.machine.load(c, a.at, strings.Repeat("\n", max(0, padding))+a.Code)
}

func (a *luaAction) Do(c *engine.Context) {
	if a.machine.invoke(c, a.at, a.number, nil) {
		c.Enter(a.Then)
	} else {
		c.Enter(a.Else)
	}
}
