package engine

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"slices"

	"upright/input"
)

// Saves is where a game's slots are kept. Read gives fs.ErrNotExist for an empty one.
type Saves interface {
	Read(slot int) ([]byte, error)
	Write(slot int, data []byte) error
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
