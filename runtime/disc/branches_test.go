package disc_test

import (
	"bytes"
	"testing"

	"pgregory.net/rapid"

	"upright/runtime/disc"
)

func TestTheNearestBranchAheadIsExpected(t *testing.T) {
	var b disc.Branches
	for _, search := range [][2]int{{100, 7000}, {120, 7000}, {160, 8000}, {160, 8000}, {160, 9000}} {
		b.Note(search[0], search[1])
	}
	for frame, want := range map[int]int{0: 0, 90: 7000, 110: 7000, 121: 7000, 130: 8000, 160: 8000, 170: 0} {
		if target, known := b.Next(frame); target != want || known != (want != 0) {
			t.Errorf("at %d: %d, want %d", frame, target, want)
		}
	}
}

func TestBranchesSurviveBeingStored(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var b, back disc.Branches
		frames := rapid.SliceOf(rapid.IntRange(-300, 2000)).Draw(t, "frames")
		for _, frame := range frames {
			b.Note(frame, frame%3)
		}
		data, err := b.MarshalBinary()
		if err != nil || back.UnmarshalBinary(data) != nil || back.UnmarshalBinary(data[:len(data)-1]) == nil {
			t.Fatal("a whole file must load, and a cut one must not", err)
		}
		for _, frame := range frames {
			want, _ := b.Next(frame)
			if got, known := back.Next(frame); got != want || !known {
				t.Fatalf("at %d: %d, want %d", frame, got, want)
			}
		}
	})
}

func TestEndlessNewSearchesTakeBoundedRoomAndKeepTheHabits(t *testing.T) {
	var b disc.Branches
	for i := range 200000 {
		if b.Note(1000+i, i); i%100 == 0 {
			b.Note(5, 77)
		}
	}
	data, err := b.MarshalBinary()
	if target, _ := b.Next(5); err != nil || len(data) > 400<<10 || target != 77 {
		t.Fatalf("%d bytes, and the habit leads to %d (%v)", len(data), target, err)
	}
}

func FuzzBranches(f *testing.F) {
	f.Add([]byte("upright branches 1\n0123456789abcdef"))
	f.Fuzz(func(t *testing.T, data []byte) {
		var b disc.Branches
		if b.UnmarshalBinary(data) != nil {
			return
		}
		if again, err := b.MarshalBinary(); err != nil || !bytes.Equal(again, data) {
			t.Fatal("it was stored differently", err)
		}
		b.Note(0x33323130, 1)
		b.Next(0x33323130)
	})
}
