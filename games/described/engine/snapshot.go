package engine

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"upright/input"
)

// Snapshot is the state of play at one moment, but for the game's vars and the random stream.
type Snapshot struct {
	State     state
	Room      int
	Rooms     []roomState
	Entities  []savedEntity
	Sequences []savedSequence
	Cue       Cue
	Mixer     json.RawMessage
	Systems   map[string]json.RawMessage
}

// Where a saved entity is, if it is not kept by a room of that number.
const (
	inPlay = -1 - iota
	setAside
	destroyed
)

type savedEntity struct {
	Body
	Type, ID, Track string
	Vars            []Value
	Common, Cast    bool
	Where           int
}

// savedSequence numbers entities and its rule from 1, so that 0 is none.
type savedSequence struct {
	Rule, Self, Other, Subject int
	Player, EventPlayer        input.Player
	Event                      string
	Fields                     [6]Value
	Scratch                    [8]float64
	Stack                      [][2]int
}

func (w *World) encode(value Part) json.RawMessage {
	data, err := json.Marshal(value)
	w.Fail(err)
	return data
}

// Capture takes a snapshot of play. It must not be called while a rule is running: see AfterRules.
func (w *World) Capture() *Snapshot {
	s := &Snapshot{State: w.state, Room: slices.Index(w.rooms, w.room), Cue: w.Disc.Cue, Mixer: w.encode(&w.Mixer)}
	s.State.Cells = slices.Clone(s.State.Cells)
	numbers := map[*Entity]int{}
	keep := func(where int, entities []*Entity) {
		for _, e := range entities {
			if e.alive != (where == destroyed) {
				saved := savedEntity{e.Body, e.Type.Name, e.Name(), "", slices.Clone(e.Vars), e.Common, e.cast, where}
				if e.Track != nil {
					saved.Track = e.Track.Name
				}
				s.Entities = append(s.Entities, saved)
				numbers[e] = len(s.Entities)
			}
		}
	}
	keep(inPlay, w.entities)
	keep(setAside, w.common.kept)
	keep(destroyed, w.dead)
	for i, r := range w.rooms {
		keep(i, r.kept)
		s.Rooms = append(s.Rooms, r.state)
	}
	for _, c := range w.sequences {
		if c.asleep && c.inPlay {
			s.Sequences = append(s.Sequences, c.saved(numbers))
		}
	}
	s.Systems = map[string]json.RawMessage{}
	for _, keeper := range systemsOf[Keeper](w) {
		s.Systems[fmt.Sprintf("%T", keeper)] = w.encode(keeper.Kept())
	}
	return s
}

func (c *Context) saved(numbers map[*Entity]int) savedSequence {
	s := savedSequence{
		Self: numbers[c.Self], Other: numbers[c.Other], Subject: numbers[c.Event.Self],
		Player: c.Player, EventPlayer: c.Event.Player, Fields: c.Event.Fields, Scratch: c.Scratch,
	}
	if c.rule != nil {
		s.Rule = c.rule.id + 1
	}
	if c.Event.Kind != nil {
		s.Event = c.Event.Kind.Name
	}
	for _, f := range c.stack {
		s.Stack = append(s.Stack, [2]int{f.block.id, f.next})
	}
	return s
}

// Restore puts play back as it was. As for Capture, no rule may be running.
func (w *World) Restore(s *Snapshot) {
	w.ShowCommon(false)
	w.Forget(&w.common)
	w.ClearRooms()
	cells, epoch, tickets := w.state.Cells, w.state.LastEpoch, w.state.Tickets
	w.state = s.State
	clear(cells)
	copy(cells, s.State.Cells)
	w.state.Cells, w.state.LastEpoch, w.state.Tickets = cells, max(epoch, s.State.LastEpoch), max(tickets, s.State.Tickets)
	w.room, w.common.state.Built = w.rooms[s.Room], true
	for i, r := range w.rooms {
		r.state = s.Rooms[i]
	}
	entities := []*Entity{nil}
	for _, saved := range s.Entities {
		entities = append(entities, w.restoreEntity(saved))
	}
	for _, saved := range s.Sequences {
		w.restoreSequence(saved, entities)
	}
	w.Disc.Restore(s.Cue)
	w.Mixer.silence()
	w.Fail(json.Unmarshal(s.Mixer, &w.Mixer))
	w.Mixer.revive()
	for _, keeper := range systemsOf[Keeper](w) {
		if kept := s.Systems[fmt.Sprintf("%T", keeper)]; kept != nil {
			w.decodeKept(kept, keeper.Kept())
		}
	}
}

func (w *World) decodeKept(data json.RawMessage, into Part) {
	reflect.ValueOf(into).Elem().SetZero()
	w.Fail(json.Unmarshal(data, into))
}

func (w *World) restoreEntity(s savedEntity) *Entity {
	c := w.compiler
	e := &Entity{
		Body: s.Body, Type: Declared[Type](c, s.Type), ID: Declared[ID](c, s.ID), Track: Declared[Track](c, s.Track),
		Vars: slices.Clone(s.Vars), Common: s.Common, cast: s.Cast, alive: s.Where != destroyed,
	}
	switch s.Where {
	case inPlay:
		w.list(e)
	case setAside:
		w.common.kept = append(w.common.kept, e)
	case destroyed:
		w.dead = append(w.dead, e)
	default:
		w.rooms[s.Where].kept = append(w.rooms[s.Where].kept, e)
	}
	return e
}

func (w *World) restoreSequence(s savedSequence, entities []*Entity) {
	c := w.borrow()
	c.Cause, c.Scratch, c.inPlay = Cause{entities[s.Self], entities[s.Other], s.Player}, s.Scratch, true
	c.Event = Event{Cause: Cause{entities[s.Subject], c.Other, s.EventPlayer}, Fields: s.Fields}
	if word := w.compiler.registry.find(KindEvent, s.Event); word != nil {
		c.Event.Kind = word.event
	}
	if s.Rule > 0 {
		c.rule = w.ruleList[s.Rule-1]
	}
	// Whatever a sequence waits on is the last action that it began.
	for _, f := range s.Stack {
		if c.stack = append(c.stack, frame{w.blocks[f[0]], f[1]}); f[1] > 0 {
			c.waiting = w.blocks[f[0]].steps[f[1]-1].lasting
		}
	}
	c.sleep()
}
