// Package reference writes the JSON Schema and the reference page from the registry.
package reference

import (
	"encoding/json"

	"upright/games/described/engine"
)

// schema is the part of JSON Schema that descriptions need.
type schema struct {
	Dialect     string             `json:"$schema,omitempty"`
	Title       string             `json:"title,omitempty"`
	Description string             `json:"description,omitempty"`
	Ref         string             `json:"$ref,omitempty"`
	Type        []string           `json:"type,omitempty"`
	Enum        []string           `json:"enum,omitempty"`
	Minimum     *float64           `json:"minimum,omitempty"`
	Maximum     *float64           `json:"maximum,omitempty"`
	AnyOf       []*schema          `json:"anyOf,omitempty"`
	Items       *schema            `json:"items,omitempty"`
	Properties  map[string]*schema `json:"properties,omitempty"`
	Required    []string           `json:"required,omitempty"`
	Others      *schema            `json:"additionalProperties,omitempty"`
	Not         *schema            `json:"not,omitempty"`
	Defs        map[string]*schema `json:"$defs,omitempty"`
}

func ofType(types ...string) *schema   { return &schema{Type: types} }
func anyOf(options ...*schema) *schema { return &schema{AnyOf: options} }
func ref(name string) *schema          { return &schema{Ref: "#/$defs/" + name} }
func scalar() *schema                  { return ofType("string", "number", "boolean") }
func nothing() *schema                 { return &schema{Not: &schema{}} }
func listOf(item *schema) *schema      { return &schema{Type: []string{"array"}, Items: item} }
func oneOrMore(item *schema) *schema   { return anyOf(item, listOf(item)) }
func described(s *schema, help string) *schema {
	s.Description = help
	return s
}

type schemer struct {
	words []engine.Word
	defs  map[string]*schema
}

// Schema gives a JSON Schema for game.yaml. It checks words and forms; only `games check` knows names and files.
func Schema(registry *engine.Registry) []byte {
	s := schemer{registry.Words(), map[string]*schema{}}
	s.defs["varied"] = anyOf(s.mapping(engine.ShapeOf[engine.Choice]()), s.mapping(engine.ShapeOf[engine.Override]()))
	for _, option := range s.defs["varied"].AnyOf {
		option.Type = []string{"object"}
	}
	root := s.mapping(engine.ShapeOf[engine.Description]())
	root.Dialect, root.Title, root.Defs = "https://json-schema.org/draft/2020-12/schema", "An Upright game", s.defs
	data, _ := json.Marshal(root) // it holds only text and finite numbers
	return append(data, '\n')
}

func (s *schemer) of(shape engine.Shape) *schema {
	if shape.Varies {
		shape.Varies = false
		if shape.Type == engine.TypeNumber || shape.Type == engine.TypeFlag {
			shape.Type = engine.TypeExpression
		}
		return anyOf(s.of(shape), ref("varied"))
	}
	switch shape.Type {
	case engine.TypeNumber, engine.TypeWhole:
		number := ofType(map[engine.ValueType]string{engine.TypeNumber: "number", engine.TypeWhole: "integer"}[shape.Type])
		if shape.Range != nil {
			number.Minimum, number.Maximum = &shape.Range[0], &shape.Range[1]
		}
		return number
	case engine.TypeFlag:
		return ofType("boolean")
	case engine.TypeValue:
		return &schema{}
	case engine.TypeClip:
		return anyOf(ofType("string", "integer"), s.mapping(shape))
	case engine.TypeWords:
		return s.wordsOf(engine.Kind(shape.Of))
	case engine.TypeList:
		return oneOrMore(s.of(*shape.Item))
	case engine.TypeRows:
		return anyOf(ofType("string"), oneOrMore(s.of(*shape.Item)))
	case engine.TypeTable:
		return &schema{Type: []string{"object", "null"}, Others: s.of(*shape.Item)}
	case engine.TypeFields:
		return s.fields(shape)
	}
	if shape.Choices != nil && shape.Type == engine.TypeText {
		return &schema{Enum: shape.Choices}
	}
	return scalar()
}

// fields also takes its first field's value alone.
func (s *schemer) fields(shape engine.Shape) *schema {
	if len(shape.Fields) == 0 {
		return s.mapping(shape)
	}
	short := s.of(shape.Fields[0].Shape)
	if !shape.Fields[0].Varies || shape.Of != "" {
		short.Not = ofType("object")
	}
	return anyOf(s.mapping(shape), short)
}

func (s *schemer) mapping(shape engine.Shape) *schema {
	m := &schema{Type: []string{"object", "null"}, Properties: map[string]*schema{}, Others: nothing()}
	for _, f := range shape.Fields {
		if m.Properties[f.Name] = described(s.of(f.Shape), f.Help); f.Required {
			m.Required = append(m.Required, f.Name)
		}
	}
	for _, w := range s.words {
		if string(w.Kind) == shape.Of {
			m.Properties[w.Name] = s.word(w)
		}
	}
	return m
}

// word defines a word once, and refers to it.
func (s *schemer) word(w engine.Word) *schema {
	name := string(w.Kind) + "." + w.Name
	if s.defs[name] == nil {
		s.defs[name] = &schema{} // words lead back to themselves
		shape := engine.Shape{Type: engine.TypeFields, Fields: w.Params, Of: string(w.Others)}
		if w.Whole != nil {
			shape = *w.Whole
		}
		s.defs[name] = described(s.of(shape), w.Help)
	}
	return ref(name)
}

func (s *schemer) wordsOf(kind engine.Kind) *schema {
	if s.defs[string(kind)] == nil {
		s.defs[string(kind)] = &schema{}
		bare := &schema{}
		for _, w := range s.words {
			if w.Kind == kind {
				bare.Enum = append(bare.Enum, w.Name)
			}
		}
		item := anyOf(bare, s.mapping(engine.Shape{Of: string(kind)}))
		if kind == engine.KindCondition {
			item.AnyOf = append(item.AnyOf, scalar())
		}
		s.defs[string(kind)] = oneOrMore(item)
	}
	return ref(string(kind))
}
