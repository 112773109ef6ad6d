package disc

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"slices"
)

// These are in frames.
const (
	// maxSpan is the longest stretch from which one branch is taken, such as
	// the time that a player has for a move.
	maxSpan = 150
	// horizon is how far ahead a branch is worth readying.
	horizon = 90
	// slack allows for a player who is later than ever before.
	slack = 8
)

// maxBranches is ten times what the largest titles have.
const maxBranches = 20000

// branch is a search that has been made from some frame between First and Last.
type branch struct{ First, Last, Target, Taken int32 }

// Branches remembers which searches follow which frames, for games that
// declare none. The zero value knows of none.
type Branches struct {
	known []branch // ascending by First
}

// from gives the branches that may be taken between two frames, and some that are over.
func (b *Branches) from(first, last int) (begin, end int) {
	place := func(frame int) int {
		at, _ := slices.BinarySearchFunc(b.known, frame, func(x branch, frame int) int { return cmp.Compare(int(x.First), frame) })
		return at
	}
	return place(first - maxSpan), place(last + 1)
}

// Note records a search from one frame to another.
func (b *Branches) Note(frame, target int) {
	noted := branch{int32(frame), int32(frame), int32(target), 1}
	begin, end := b.from(frame, frame+maxSpan)
	for i, old := range b.known[begin:end] {
		if first, last := min(old.First, noted.First), max(old.Last, noted.Last); old.Target == noted.Target && last-first <= maxSpan {
			noted = branch{first, last, old.Target, min(old.Taken+1, 1<<20)}
			b.known = slices.Delete(b.known, begin+i, begin+i+1)
			break
		}
	}
	if len(b.known) >= maxBranches {
		b.fade()
	}
	_, at := b.from(0, int(noted.First))
	b.known = slices.Insert(b.known, at, noted)
}

// fade makes room, at the cost of the branches that are taken least.
func (b *Branches) fade() {
	for len(b.known) > maxBranches/2 {
		for i := range b.known {
			b.known[i].Taken /= 2
		}
		b.known = slices.DeleteFunc(b.known, func(x branch) bool { return x.Taken <= 0 })
	}
}

// Next gives the target of the likeliest search from a frame, or from soon after it.
func (b *Branches) Next(frame int) (target int, known bool) {
	at, best := int32(frame), 0.0
	begin, end := b.from(frame-slack, frame+horizon)
	for _, x := range b.known[begin:end] {
		if at > x.Last+slack {
			continue
		}
		// Whatever comes first wins, since there is time to ready the next after it.
		away := float64(max(0, x.First-at, 2*(at-x.Last))) + 1
		if odds := float64(x.Taken) / (away * away); odds > best {
			target, best = int(x.Target), odds
		}
	}
	return target, best > 0
}

// A file of branches is this line, then each as four little-endian numbers.
const branchesHeader = "upright branches 1\n"

// MarshalBinary implements encoding.BinaryMarshaler.
func (b *Branches) MarshalBinary() ([]byte, error) {
	return binary.Append([]byte(branchesHeader), binary.LittleEndian, b.known)
}

// UnmarshalBinary implements encoding.BinaryUnmarshaler.
func (b *Branches) UnmarshalBinary(data []byte) error {
	rows, ok := bytes.CutPrefix(data, []byte(branchesHeader))
	known := make([]branch, min(len(rows)/binary.Size(branch{}), maxBranches))
	used, err := binary.Decode(rows, binary.LittleEndian, known)
	ascending := slices.IsSortedFunc(known, func(x, y branch) int { return cmp.Compare(x.First, y.First) })
	if !ok || err != nil || used != len(rows) || !ascending {
		return errors.New("not a list of branches that this version can read")
	}
	b.known = known
	return nil
}
