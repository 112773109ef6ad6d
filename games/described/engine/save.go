package engine

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"reflect"
	"slices"

	"upright/input"
)

// Saves is where a game's slots are kept. Read gives fs.ErrNotExist for an empty one.
type Saves interface {
	Read(slot int) ([]byte, error)
	Write(slot int, data []byte) error
}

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

func systemsOf[T any](w *World) (found []T) {
	for _, system := range w.systems {
		found = with(found, system)
	}
	return found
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

// Progress is a host that has state to save.
type Progress interface {
	// Progress gives a pointer to the state that outlasts a change to the description, and so refers to things by name.
	Progress(allVars bool) Part
	// Resume is called once that has been loaded, and must begin play.
	Resume(*Context)
	// Play gives a pointer to what an exact save needs beside a Snapshot, and Rejoin is called once both have been loaded.
	Play() Part
	Rejoin(*Context)
	// Leaving reports whether play is about to be interrupted, which no save can keep.
	Leaving() bool
}

const saveFormat = 1

// save is one slot. What is exact applies only to the same description, which Edition identifies.
type save struct {
	Edition  uint32
	Room     string
	Vars     map[string][input.Players]Value
	Progress json.RawMessage `json:",omitempty"`
	Draws    [][]float64
	Exact    *Snapshot       `json:",omitempty"`
	Random   []byte          `json:",omitempty"`
	Play     json.RawMessage `json:",omitempty"`
}

// envelope lets a damaged file be refused before anything in it is believed.
type envelope struct {
	Format int
	Sum    uint32
	Save   json.RawMessage
}

// Save writes a slot: everything, or only the progress, saved vars and draws. Outside play it is always the latter.
func (w *World) Save(slot int, everything bool) error {
	host, hosted := w.host.(Progress)
	everything = everything && w.Live && (!hosted || !host.Leaving())
	s := save{Edition: w.edition, Room: w.room.Name, Vars: map[string][input.Players]Value{}}
	for _, v := range w.vars {
		if v.Saved || everything {
			s.Vars[v.Name] = v.values
		}
	}
	if hosted {
		if s.Progress = w.encode(host.Progress(everything)); everything {
			s.Play = w.encode(host.Play())
		}
	}
	for _, d := range w.draws {
		state := slices.Clone(d.state(w))
		state[0] = Bool(state[0] == w.Epoch(d.per) && d.per >= PerGame).Number
		s.Draws = append(s.Draws, state)
	}
	if everything {
		s.Exact = w.Capture()
		s.Random, _ = w.random.MarshalBinary() // it cannot fail
	}
	body := w.encode(s)
	return w.Options.Saves.Write(slot, w.encode(envelope{saveFormat, crc32.ChecksumIEEE(body), body}))
}

func (w *World) readSlot(slot int) (*save, error) {
	data, err := w.Options.Saves.Read(slot)
	if err != nil {
		return nil, err
	}
	var e envelope
	var s save
	if json.Unmarshal(data, &e) != nil || e.Sum != crc32.ChecksumIEEE(e.Save) || e.Format != saveFormat || json.Unmarshal(e.Save, &s) != nil {
		return nil, fmt.Errorf("slot %d is damaged, or from another version of Upright", slot)
	}
	return &s, nil
}

// SlotProgress reads a slot's progress into a value like the host's own, and reports whether there was any.
func (w *World) SlotProgress(slot int, into Part) bool {
	s, err := w.readSlot(slot)
	return err == nil && json.Unmarshal(s.Progress, into) == nil
}

// HasSlot reports whether Load would find something.
func (w *World) HasSlot(slot int) bool {
	_, err := w.readSlot(slot)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		w.Print(err.Error())
	}
	return err == nil
}

// Load reads a slot. If the description has changed since, it takes only what it can match by name.
func (w *World) Load(slot int) error {
	s, err := w.readSlot(slot)
	if err != nil {
		return err
	}
	exact := s.Exact != nil && s.Edition == w.edition
	if !exact {
		w.NewGame()
	}
	for _, v := range w.vars {
		if values, saved := s.Vars[v.Name]; saved {
			for i, value := range values {
				v.values[i] = v.bounded(value)
			}
		}
	}
	host, hosted := w.host.(Progress)
	if exact {
		if w.Restore(s.Exact); hosted {
			w.decodeKept(s.Play, host.Play())
			host.Rejoin(&w.own)
		}
		return w.random.UnmarshalBinary(s.Random)
	}
	for i, d := range w.draws {
		if s.Edition == w.edition && s.Draws[i][0] == 1 {
			copy(d.state(w), s.Draws[i])
			d.state(w)[0] = w.Epoch(d.per)
		}
	}
	if hosted {
		if s.Progress != nil {
			w.decodeKept(s.Progress, host.Progress(false))
		}
		host.Resume(&w.own)
		return nil
	}
	w.ShowCommon(true)
	if r := Declared[Room](w.compiler, s.Room); r != nil {
		w.GoTo(r)
	} else {
		w.GoTo(w.FirstRoom())
	}
	return nil
}

// Fingerprint sums the random stream, the disc's frame and every entity, to the last bit, so that a
// trace shows the smallest drift. It leaves out what only words keep, so that traces outlast changes to those.
func (w *World) Fingerprint() uint32 {
	data, _ := w.random.MarshalBinary() // it cannot fail
	data = fmt.Appendln(data, w.Disc.Frame)
	for _, e := range w.entities {
		data = fmt.Appendln(data, e.Type.Name, e.X, e.Y, e.Z, e.RX, e.RY, e.Rotation, e.Scale, e.Hidden)
		for i, v := range e.Vars {
			if e.Type.slots[i].name != "" {
				data = fmt.Appendln(data, v.Number, v.Text)
			}
		}
	}
	return crc32.ChecksumIEEE(data)
}
