package engine

import (
	"fmt"
	"slices"
	"strings"

	"upright/games/described/source"
	"upright/input"
)

// EventKind declares an event. Each field is also a filter.
type EventKind struct {
	Name, Help string
	// Self and Other say what those mean in a rule on this event, if anything.
	Self, Other string
	Fields      []Field
	// Always lets the game's rules hear the event outside play too.
	Always bool
	// Quiet keeps a frequent event out of traces.
	Quiet bool
	// Exclusive gives each event to one rule alone: the most specific that holds, or else the first written.
	Exclusive bool
}

// Field is one fact of an event.
type Field struct {
	Name, Help string
	// Noun or Choices says that the field is text, and what a filter is checked
	// against. Text says so without checking. Any other field is a number.
	Noun    string
	Choices []string
	Text    bool
	// Filter, if set, compiles a filter's value, and Match stands in for equality.
	Filter func(*Compiler, *Node) Expr
	Match  func(*Event, Value) bool
}

// Cause is who an event concerns. Player is self's if it is not given.
type Cause struct {
	Self, Other *Entity
	Player      input.Player
}

// Event is something that happened.
type Event struct {
	Kind *EventKind
	Cause
	Fields [6]Value
}

// queued is an event that has yet to be heard. Its fields are the next so many of the world's.
type queued struct {
	kind *EventKind
	Cause
	// depth counts the events that led to this one within its tick.
	depth, fields int32
}

// Word declares the event.
func (k *EventKind) Word() Word {
	w := Word{Kind: KindEvent, Name: k.Name, Help: k.Help, event: k}
	if k.Self != "" {
		w.Help += " Self is " + k.Self + "."
	}
	if k.Other != "" {
		w.Help += " Other is " + k.Other + "."
	}
	for _, f := range k.allFields() {
		shape := Shape{Type: TypeExpression}
		if f.Noun != "" {
			shape = Shape{Type: TypeName, Of: f.Noun}
		} else if f.Text || f.Choices != nil {
			shape = Shape{Type: TypeText, Choices: f.Choices}
		}
		w.Params = append(w.Params, Param{Name: f.Name, Help: f.Help, Shape: Shape{Type: TypeList, Item: &shape}})
	}
	return w
}

func (k *EventKind) allFields() []Field {
	fields := slices.Clone(k.Fields)
	if k.Self != "" {
		fields = append(fields, Field{Name: "type", Help: "Self's type.", Noun: "type"}, Field{Name: "id", Help: "Self's id.", Noun: "id"})
	}
	if k.Other != "" {
		fields = append(fields, Field{Name: "with", Help: "Other's type.", Noun: "type"})
	}
	return append(fields, Field{Name: "player", Help: "The player concerned, or 0."})
}

func (k *EventKind) fieldNames() (names []string) {
	for _, f := range k.allFields() {
		names = append(names, f.Name)
	}
	return names
}

func (k *EventKind) reader(name string) func(*Event) Value {
	switch at := slices.Index(k.fieldNames(), name); {
	case at < 0:
		return nil
	case at < len(k.Fields):
		return func(e *Event) Value { return e.Fields[at] }
	case name == "type":
		return func(e *Event) Value { return Str(e.Self.TypeName()) }
	case name == "with":
		return func(e *Event) Value { return Str(e.Other.TypeName()) }
	case name == "id":
		return func(e *Event) Value { return Str(e.Self.Name()) }
	}
	return func(e *Event) Value { return Num(e.Player) }
}

// The events that the engine itself raises.
var (
	Frame    = &EventKind{Name: "frame", Help: "A tick went by. There are 60 a second.", Quiet: true}
	Pressed  = &EventKind{Name: "pressed", Help: "A player closed a switch.", Fields: switchFields}
	Released = &EventKind{Name: "released", Help: "A player let a switch go.", Fields: switchFields}
	// RoomStart follows the spawn events of the room's entities.
	RoomStart = &EventKind{Name: "roomStart", Help: "A room was entered.", Fields: roomFields}
	RoomEnd   = &EventKind{Name: "roomEnd", Help: "A room is about to be left.", Fields: roomFields}
	Spawned   = &EventKind{Name: "spawn", Help: "An entity was made.", Self: "the new entity", Quiet: true}
	Death     = &EventKind{Name: "death", Help: "An entity's health ran out, or a player died.", Self: "the entity, if it was one", Other: "what hurt it", Fields: []Field{
		{Name: "cause", Help: "What die was given, or damage for an entity.", Text: true},
	}}

	roomFields   = []Field{{Name: "room", Help: "The room.", Noun: "room"}}
	switchFields = []Field{
		{Name: "switch", Help: "Which switch.", Choices: ControlNames},
		{Name: "x", Help: "Where the player was aiming."}, {Name: "y", Help: "Where the player was aiming."},
	}
)

// Trigger is an event with its filters.
type Trigger struct {
	Kind    *EventKind
	filters []filter
}

// filter passes an event whose field has any of the wanted values.
type filter struct {
	name   string
	node   *Node
	wanted []Expr
	match  func(*Event, Value) bool
}

func (t *Trigger) passes(c *Context) bool {
next:
	for i := range t.filters {
		f := &t.filters[i]
		for _, want := range f.wanted {
			if f.match(&c.Event, want(c)) {
				continue next
			}
		}
		return false
	}
	return true
}

// Triggers is a parameter that takes one event or several.
type Triggers []Trigger

// Bind implements Binder.
func (ts *Triggers) Bind(c *Compiler, n *Node) {
	c.Uses(KindEvent, n, func(name, value *Node) {
		if t := c.Trigger(name, value); t.Kind != nil {
			*ts = append(*ts, t)
		}
	})
}

// Shape implements Binder.
func (*Triggers) Shape() Shape { return Shape{Type: TypeWords, Of: string(KindEvent)} }

// Trigger compiles the event of a name, with filters. Its Kind is nil if there is none.
func (c *Compiler) Trigger(name, filters *Node) Trigger {
	w := c.word(KindEvent, name)
	if w == nil {
		return Trigger{}
	}
	c.World.used[[2]string{string(KindEvent), name.Text}] = true
	t, fields, outer := Trigger{Kind: w.event}, w.event.allFields(), c.key
	keys, values := filters.Keys, filters.Items
	if filters.Kind != source.Map && filters.Kind != source.Empty {
		keys, values = []*Node{source.Word(filters.Pos, fields[0].Name)}, []*Node{filters}
	}
	for i, key := range keys {
		if at := slices.Index(t.Kind.fieldNames(), key.Text); at >= 0 {
			c.key = key.Text
			t.filters = append(t.filters, c.filter(t.Kind, fields[at], values[i]))
		} else {
			c.Problem(key, fmt.Sprintf("the event %s has no %s", name.Text, key.Describe()), source.Suggest(key.Text, t.Kind.fieldNames(), ""))
		}
	}
	c.key = outer
	return t
}

func (c *Compiler) filter(kind *EventKind, field Field, n *Node) filter {
	f := filter{name: field.Name, node: n, match: field.Match}
	if read := kind.reader(field.Name); f.match == nil {
		f.match = func(e *Event, want Value) bool { return read(e).Equal(want) }
	}
	c.Expect(n, len(n.Each()) > 0, "a value")
	for _, value := range n.Each() {
		want := Constant(Str(value.Text))
		switch {
		case field.Filter != nil:
			want = field.Filter(c, value)
		case field.Noun != "":
			c.Mention(field.Noun, value)
		case field.Choices != nil:
			c.Choice(value, field.Choices)
		case field.Text:
			c.Expect(value, value.Scalar(), "text")
		default:
			want.Bind(c, value)
		}
		f.wanted = append(f.wanted, want)
	}
	return f
}

// The limits that stop a rule from triggering itself for ever.
const (
	maxChain  = 200
	maxEvents = 300_000
)

// Raise queues an event, whose rules run later in this tick.
func (w *World) Raise(kind *EventKind, cause Cause, fields ...Value) {
	if cause.Player == 0 && cause.Self != nil {
		cause.Player = cause.Self.Player
	}
	if w.tracer != nil && !kind.Quiet {
		w.traceEvent(kind, cause, fields)
	}
	if w.rules[kind] == nil {
		return
	}
	if w.depth >= maxChain || len(w.queue) >= maxEvents {
		w.Fail(source.Problem{Pos: w.lastRule, Message: "this rule keeps triggering itself through " + kind.Name, Remedy: cycleRemedy})
		return
	}
	w.queue, w.fields = append(w.queue, queued{kind, cause, int32(w.depth + 1), int32(len(fields))}), append(w.fields, fields...)
}

func (w *World) traceEvent(kind *EventKind, cause Cause, fields []Value) {
	words := []string{kind.Name}
	if cause.Self != nil {
		words = append(words, strings.TrimSuffix(cause.Self.Type.Name+"#"+cause.Self.Name(), "#"))
	}
	if cause.Player != 0 {
		words = append(words, seatNames[cause.Player])
	}
	for i, value := range fields {
		if written := value.String(); written != "" {
			words = append(words, kind.Fields[i].Name+"="+written)
		}
	}
	w.Trace(words...)
}

// Dispatch runs the rules of every queued event, and then makes any change of
// room, so that each event is heard in the room where it happened.
func (w *World) Dispatch() {
	for next, field := 0, 0; w.err == nil; {
		if next < len(w.queue) {
			q := &w.queue[next]
			e := Event{Kind: q.kind, Cause: q.Cause}
			copy(e.Fields[:], w.fields[field:][:q.fields])
			next, field, w.depth = next+1, field+int(q.fields), int(q.depth)
			for _, listener := range w.rules[e.Kind] {
				if listener.hear(w, &e) && e.Kind.Exclusive {
					break
				}
			}
		} else if !w.changeRoom() {
			break
		}
	}
	w.queue, w.fields, w.depth = w.queue[:0], w.fields[:0], 0
}
