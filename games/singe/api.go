package singe

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"upright/games/lua"
)

// A signature has a letter for each argument, and alternatives between bars:
// n is a number, which anything will do for; s a string or number; b a boolean.
type signature []string

func (s signature) matches(args []lua.Value) bool {
alternatives:
	for _, letters := range s {
		if len(letters) != len(args) {
			continue
		}
		for i, arg := range args {
			isText := arg.Type == lua.String || arg.Type == lua.Number
			if letters[i] == 'b' && arg.Type != lua.Boolean || letters[i] == 's' && !isText {
				continue alternatives
			}
		}
		return true
	}
	return false
}

// publish makes a global function. The dialect copies every name with this prefix.
func (g *Game) publish(name string, f lua.Func) {
	g.lua.Register("api."+name, func(c *lua.Call) error {
		if err := f(c); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		return nil
	})
}

func (g *Game) checked(name, letters string, f, otherwise lua.Func) {
	accepted := signature(strings.Split(letters, "|"))
	g.publish(name, func(c *lua.Call) error {
		if accepted.matches(c.Args) {
			return f(c)
		}
		return otherwise(c)
	})
}

// define makes a function that does nothing when its arguments are wrong, as
// most of the API does, and as titles rely on.
func (g *Game) define(name, letters string, f lua.Func) {
	g.checked(name, letters, f, func(*lua.Call) error { return nil })
}

// setter is define for a function that cannot fail.
func (g *Game) setter(name, letters string, f func(*lua.Call)) {
	g.define(name, letters, func(c *lua.Call) error { f(c); return nil })
}

// strict makes a function for which wrong arguments are fatal.
func (g *Game) strict(name, letters string, f lua.Func) {
	g.checked(name, letters, f, func(c *lua.Call) error {
		return fmt.Errorf("called with %d arguments that it cannot use", len(c.Args))
	})
}

// loader makes a function that gives a handle, or -1 when its arguments are wrong.
func (g *Game) loader(name, letters string, f func(*lua.Call) (int, error)) {
	g.checked(name, letters, func(c *lua.Call) error {
		handle, err := f(c)
		c.Return(lua.Num(handle))
		return err
	}, func(c *lua.Call) error { c.Return(lua.Num(-1)); return nil })
}

// getter makes a function that ignores its arguments.
func (g *Game) getter(name string, f func() lua.Value) {
	g.publish(name, func(c *lua.Call) error { c.Return(f()); return nil })
}

// action makes a function with no arguments and no result.
func (g *Game) action(name string, f func()) {
	g.publish(name, func(*lua.Call) error { f(); return nil })
}

// handles numbers things from 0, and never reuses a number.
type handles[T any] struct {
	items map[int]*T
	next  int
}

func (h *handles[T]) add(item *T) int {
	if h.items == nil {
		h.items = map[int]*T{}
	}
	h.items[h.next] = item
	h.next++
	return h.next - 1
}

func (h *handles[T]) get(handle lua.Value) (*T, error) {
	item := h.items[handle.Int()]
	if item == nil {
		return nil, fmt.Errorf("nothing is loaded with handle %d", handle.Int())
	}
	return item, nil
}

func (h *handles[T]) remove(handle lua.Value) *T {
	item := h.items[handle.Int()]
	delete(h.items, handle.Int())
	return item
}

func last(c *lua.Call) lua.Value { return c.Args[len(c.Args)-1] }

// latin1 reads a script's text: UTF-8 in new titles, and Latin-1 in old ones.
func latin1(raw string) string {
	if utf8.ValidString(raw) {
		return raw
	}
	text, _ := charmap.ISO8859_1.NewDecoder().String(raw) // every byte has a meaning
	return text
}
