package engine

import (
	"reflect"
	"strings"
	"sync"
	"unicode"

	"upright/games/described/source"
)

// plan is what a struct's tags say, read once.
type plan struct {
	fields []field
	// whole and others are the fields so tagged, if any.
	whole, others *field
}

type field struct {
	Param
	index    []int
	typ      reflect.Type
	fallback *Node
	kind     Kind
}

var plans sync.Map

func planOf(t reflect.Type) *plan {
	if known, ok := plans.Load(t); ok {
		return known.(*plan)
	}
	p := &plan{}
	for _, f := range reflect.VisibleFields(t) {
		_, documented := f.Tag.Lookup("help")
		_, whole := f.Tag.Lookup("whole")
		switch read := readField(f); {
		case whole:
			p.whole = &read
		case read.kind != "":
			p.others = &read
		case documented:
			p.fields = append(p.fields, read)
		}
	}
	plans.Store(t, p)
	return p
}

func readField(f reflect.StructField) field {
	read := field{index: f.Index, typ: f.Type, kind: Kind(f.Tag.Get("words"))}
	read.Name, read.Help, read.Default = keyOf(f.Name), f.Tag.Get("help"), f.Tag.Get("default")
	_, read.Required = f.Tag.Lookup("need")
	if choices := f.Tag.Get("choices"); choices != "" {
		read.Choices = strings.Fields(choices)
	}
	for bound := range strings.FieldsSeq(f.Tag.Get("range")) {
		number, _ := source.ParseNumber(bound)
		read.Range = append(read.Range, number)
	}
	if read.Default != "" {
		var problems source.Problems
		// With no file name, a problem in a default is reported where its word is used.
		if read.fallback, problems = source.Parse("", []byte(read.Default)); problems != nil {
			panic(problems)
		}
	}
	return read
}

// keyOf turns ShowWhen into showWhen, and ID into id.
func keyOf(name string) string {
	if !strings.ContainsFunc(name, unicode.IsLower) {
		return strings.ToLower(name)
	}
	return lowerFirst(name)
}

func shapeOf(t reflect.Type) Shape {
	if binder, ok := reflect.New(t).Interface().(Binder); ok {
		return binder.Shape()
	}
	switch t.Kind() {
	case reflect.Pointer:
		return shapeOf(t.Elem())
	case reflect.Slice:
		return Shape{Type: TypeList, Item: new(shapeOf(t.Elem()))}
	case reflect.Struct:
		return planOf(t).shape()
	case reflect.Float64:
		return Shape{Type: TypeNumber}
	case reflect.Int:
		return Shape{Type: TypeWhole}
	case reflect.Bool:
		return Shape{Type: TypeFlag}
	case reflect.String:
		return Shape{Type: TypeText}
	}
	panic("a parameter cannot be a " + t.String())
}

func (p *plan) shape() Shape {
	if p.whole != nil {
		return shapeOf(p.whole.typ)
	}
	s := Shape{Type: TypeFields}
	for _, f := range p.fields {
		param := f.Param
		param.Shape = shapeOf(f.typ)
		limited := &param.Shape
		if param.Type == TypeList {
			limited = param.Item
		}
		if f.Choices != nil {
			limited.Choices = f.Choices
		}
		limited.Range = f.Range
		s.Fields = append(s.Fields, param)
	}
	if p.others != nil {
		s.Of = string(p.others.kind)
	}
	return s
}
