// Package engine compiles a description and runs it. It knows the nouns: vars,
// types, entities, rooms, rules, tracks, clips. Every layer, look, behaviour,
// condition and action comes from a Family of words, in a package of its own.
//
// A word is a struct. Its exported fields are its parameters, and their types
// and tags are all that the checker, the schema, the reference page and the
// editor's forms know of it:
//
//	help:"…"       one line for the reference
//	need:""        must be given
//	default:"…"    YAML, compiled as if it had been written
//	choices:"a b"  the only values that a string may have
//	range:"0 1"    the bounds of a number
//	whole:""       takes the word's whole value, which then has no keys of its own
//	words:"kind"   takes every other key, as a word of that kind
//
// A value that is not a mapping, or is a choice, goes to the first field. A word is compiled
// once for each place that it is written, for one World, so it may hold
// pointers to what it needs and never looks anything up while playing.
package engine

import (
	"reflect"
	"slices"
)

// Kind is a word's part of speech. A family may bring kinds of its own.
type Kind string

// The kinds that the engine itself asks for.
const (
	KindSection   Kind = "section"
	KindLayer     Kind = "layer"
	KindLook      Kind = "look"
	KindBehaviour Kind = "behaviour"
	KindEvent     Kind = "event"
	KindCondition Kind = "condition"
	KindAction    Kind = "action"
	KindFunction  Kind = "function"
	KindReading   Kind = "reading"
	KindRoomPart  Kind = "roomPart"
	KindTrackPart Kind = "trackPart"
)

// Word is one entry of the registry.
type Word struct {
	Kind   Kind    `json:"kind"`
	Name   string  `json:"name"`
	Family string  `json:"group"`
	Help   string  `json:"help"`
	Params []Param `json:"params,omitempty"`
	// Others is the kind of the words that it takes as further keys, if any.
	Others Kind `json:"others,omitempty"`
	// Whole is the shape of a word that takes a list or a table in place of parameters.
	Whole *Shape `json:"whole,omitempty"`
	// Waits says that an action suspends its rule.
	Waits bool `json:"waits,omitempty"`
	// Build compiles one use. Events, functions and readings have none.
	Build func(c *Compiler, value *Node) Part `json:"-"`

	event    *EventKind
	function *Function
	reading  func(*Compiler) Expr
}

// Part is a compiled word. Its kind says which interfaces it is asked for.
type Part interface{}

// Declare makes a word of the struct T.
func Declare[T any](kind Kind, name, help string) Word {
	shape := ShapeOf[T]()
	w := Word{Kind: kind, Name: name, Help: help, Params: shape.Fields, Build: func(c *Compiler, value *Node) Part {
		part := new(T)
		c.Bind(value, part)
		return part
	}}
	if shape.Type != TypeFields {
		w.Whole = &shape
	} else {
		w.Others = Kind(shape.Of)
	}
	_, w.Waits = Part(new(T)).(Lasting)
	return w
}

// NewAction declares an action.
func NewAction[T any, P interface {
	*T
	Action
}](name, help string) Word {
	return Declare[T](KindAction, name, help)
}

// NewCondition declares a condition.
func NewCondition[T any, P interface {
	*T
	Condition
}](name, help string) Word {
	return Declare[T](KindCondition, name, help)
}

// NewLook declares a look.
func NewLook[T any, P interface {
	*T
	Look
}](name, help string) Word {
	return Declare[T](KindLook, name, help)
}

// NewReading declares a name that expressions can read. A var of the same name hides it.
func NewReading(name, help string, compile func(*Compiler) Expr) Word {
	return Word{Kind: KindReading, Name: name, Help: help, reading: compile}
}

// Family is a group of words.
type Family struct {
	Name  string
	Words []Word
	// Open, if set, runs before a description is compiled, and may give it further words.
	Open func(*Compiler) []Word
}

// Registry is every word that descriptions may use.
type Registry struct {
	families []Family
	words    []Word
}

// NewRegistry joins families. It panics if two declare the same word.
func NewRegistry(families ...Family) *Registry {
	r := &Registry{families: families}
	for _, family := range families {
		for _, w := range family.Words {
			if w.Family = family.Name; !r.add(w) {
				panic("the " + string(w.Kind) + " " + w.Name + " is declared twice")
			}
		}
	}
	return r
}

func (r *Registry) add(w Word) bool {
	fresh := r.find(w.Kind, w.Name) == nil
	if fresh {
		r.words = append(r.words, w)
	}
	return fresh
}

// Words lists every word, family by family.
func (r *Registry) Words() []Word { return r.words }

// Names lists the words of one kind.
func (r *Registry) Names(kind Kind) (names []string) {
	for i := range r.words {
		if r.words[i].Kind == kind {
			names = append(names, r.words[i].Name)
		}
	}
	return names
}

func (r *Registry) find(kind Kind, name string) *Word {
	for i := range r.words {
		if w := &r.words[i]; w.Name == name && w.Kind == kind {
			return w
		}
	}
	return nil
}

func (r *Registry) clone() *Registry { return &Registry{r.families, slices.Clone(r.words)} }

// Param is one key of a mapping.
type Param struct {
	Name string `json:"name"`
	Shape
	Help     string `json:"help"`
	Required bool   `json:"required,omitempty"`
	Default  string `json:"default,omitempty"`
}

// ValueType says what a parameter takes, and so which field a form shows for it.
type ValueType string

// The types.
const (
	TypeNumber     ValueType = "number"
	TypeWhole      ValueType = "whole number"
	TypeFlag       ValueType = "true or false"
	TypeText       ValueType = "text"
	TypeValue      ValueType = "value"
	TypeExpression ValueType = "expression"
	TypeColour     ValueType = "colour"
	TypeVar        ValueType = "var"
	TypeClip       ValueType = "clip"
	TypeName       ValueType = "name"    // of the noun Of
	TypeFile       ValueType = "file"    // of the sort Of
	TypeWords      ValueType = "words"   // one or a list, of the kind Of
	TypeList       ValueType = "list"    // of Item; one item may stand alone
	TypeTable      ValueType = "table"   // of Item, by name
	TypeRows       ValueType = "rows"    // of Item, which may also be written as CSV
	TypeFields     ValueType = "mapping" // of Fields, and any words of the kind Of
)

// Shape describes a value.
type Shape struct {
	Type    ValueType `json:"type"`
	Of      string    `json:"of,omitempty"`
	Choices []string  `json:"choices,omitempty"`
	Range   []float64 `json:"range,omitempty"`
	Item    *Shape    `json:"item,omitempty"`
	Fields  []Param   `json:"fields,omitempty"`
	// Varies says that the value may be a choice or an override.
	Varies bool `json:"varies,omitempty"`
}

// ShapeOf describes what Bind accepts for a T.
func ShapeOf[T any]() Shape { return shapeOf(reflect.TypeFor[T]()) }
