// Package seats remembers devices: which is which, where each one sits, and
// how the owner has mapped it. A seat follows a serial number or a USB port,
// never the order in which devices appear.
package seats

import (
	"fmt"
	"slices"

	"upright/input"
	"upright/input/mapping"
)

// ID names a device for as long as the cabinet remembers it.
type ID string

// Pool is a set of devices that compete for seats. A gun and a pad are in
// different pools, so one player can hold both.
type Pool string

// The pools. Shared devices, such as keyboards, all start in seat 1.
const (
	Shared   Pool = ""
	Guns     Pool = "guns"
	Pads     Pool = "pads"
	Mice     Pool = "mice"
	Encoders Pool = "encoders"
)

func (p Pool) seats() []input.Player {
	if p == Encoders {
		return []input.Player{1, 3} // each has two players' panels
	}
	return []input.Player{1, 2, 3, 4}
}

// Identity is all that tells one device from another.
type Identity struct {
	Model string `json:"model"`
	// Unit tells apart the devices behind one plug, such as an encoder's two pads.
	Unit   string `json:"unit"`
	Serial string `json:"serial,omitzero"`
	Port   string `json:"port"`
}

// Candidate is an attached device.
type Candidate struct {
	Identity
	Pool Pool
	// Prefers is the player number that the device itself claims, or 0.
	Prefers input.Player
}

// Record is what is remembered of a device.
type Record struct {
	ID ID `json:"id"`
	Identity
	Pool Pool `json:"pool,omitzero"`
	// Seat is 0 when the pool had none to spare.
	Seat    input.Player    `json:"seat"`
	Mapping mapping.Mapping `json:"mapping,omitempty"`
}

// Book is every remembered device, in order of seniority.
type Book []Record

// Find gives the index of a device's record, or -1.
func (b Book) Find(id ID) int {
	return slices.IndexFunc(b, func(r Record) bool { return r.ID == id })
}

// Admit seats all the devices that are attached now. It gives the book as it
// should be stored, and the index in it of each candidate's record.
//
// A newcomer may take the seat of an absent device, so that a gun moved to
// another port is still player 1. If the senior device returns, it has its
// seat back and the newcomer moves for good.
func (b Book) Admit(attached []Candidate) (Book, []int) {
	b, found := slices.Clone(b).identify(attached)
	type place struct {
		pool Pool
		seat input.Player
	}
	taken := map[place]bool{}
	// Remembered seats are settled first, then the numbers that devices claim, then the rest.
	wishes := []func(Record, Candidate) []input.Player{
		func(r Record, _ Candidate) []input.Player { return []input.Player{r.Seat} },
		func(_ Record, c Candidate) []input.Player { return []input.Player{c.Prefers} },
		func(_ Record, c Candidate) []input.Player { return c.Pool.seats() },
	}
	seated := make([]input.Player, len(attached))
	for _, wish := range wishes {
		for at, record := range b {
			i := slices.Index(found, at)
			if i < 0 {
				continue
			}
			for _, seat := range wish(record, attached[i]) {
				p := place{attached[i].Pool, seat}
				if seated[i] == 0 && seat.Valid() && !taken[p] {
					seated[i], taken[p] = seat, p.pool != Shared
				}
			}
		}
	}
	for i, at := range found {
		b[at].Seat, b[at].Pool = seated[i], attached[i].Pool
	}
	return b, found
}

// identify finds or adds each candidate's record.
func (b Book) identify(attached []Candidate) (Book, []int) {
	found := slices.Repeat([]int{-1}, len(attached))
	for i, c := range attached {
		at := slices.IndexFunc(b, func(r Record) bool { return r.Identity == c.Identity })
		if !slices.Contains(found, at) {
			found[i] = at
		}
	}
	for i, c := range attached {
		if found[i] >= 0 {
			continue
		}
		if at := b.bySerial(c.Identity); at >= 0 && !slices.Contains(found, at) {
			found[i], b[at].Port = at, c.Port
			continue
		}
		found[i] = len(b)
		b = append(b, Record{ID: b.newID(c.Identity), Identity: c.Identity})
	}
	return b, found
}

// bySerial finds a device that has moved to another port. Cheap devices share
// one serial number, so once two have been seen with it, only ports count.
func (b Book) bySerial(id Identity) int {
	same := func(r Record) bool { return r.Model == id.Model && r.Unit == id.Unit && r.Serial == id.Serial }
	at := slices.IndexFunc(b, same)
	if id.Serial == "" || at < 0 || slices.ContainsFunc(b[at+1:], same) {
		return -1
	}
	return at
}

func (b Book) newID(id Identity) ID {
	if name := ID(id.Unit + "/" + id.Model + "#" + id.Serial); id.Serial != "" && b.Find(name) < 0 {
		return name
	}
	base := id.Unit + "/" + id.Model + "@" + id.Port
	name := ID(base)
	for n := 2; b.Find(name) >= 0; n++ {
		name = ID(fmt.Sprintf("%s(%d)", base, n))
	}
	return name
}

// Move gives a device a seat. Whichever devices of its pool had that seat get its old one.
func (b Book) Move(id ID, seat input.Player) (Book, error) {
	at, err := b.need(id)
	if err != nil {
		return nil, err
	}
	if !seat.Valid() {
		return nil, fmt.Errorf("there is no seat %d; seats are 1 to %d", seat, input.Players)
	}
	b = slices.Clone(b)
	for i := range b {
		if i != at && b[at].Pool != Shared && b[i].Pool == b[at].Pool && b[i].Seat == seat {
			b[i].Seat = b[at].Seat
		}
	}
	b[at].Seat = seat
	return b, nil
}

// Bind lays bindings over those that the owner has already made. Nil removes them all.
func (b Book) Bind(id ID, bindings mapping.Mapping) (Book, error) {
	at, err := b.need(id)
	if err != nil {
		return nil, err
	}
	b = slices.Clone(b)
	if bindings == nil {
		b[at].Mapping = nil
	} else {
		b[at].Mapping = b[at].Mapping.With(bindings)
	}
	return b, nil
}

func (b Book) need(id ID) (int, error) {
	at := b.Find(id)
	if at < 0 {
		return 0, fmt.Errorf("there is no device called %q", id)
	}
	return at, nil
}
