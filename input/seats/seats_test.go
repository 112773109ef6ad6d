package seats_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"upright/input"
	"upright/input/seats"
)

func gun(port, serial string) seats.Candidate {
	return seats.Candidate{Identity: seats.Identity{Model: "1234:0001", Unit: "gun", Port: port, Serial: serial}, Pool: seats.Guns}
}

func admit(b *seats.Book, attached ...seats.Candidate) (records []seats.Record) {
	var places []int
	*b, places = b.Admit(attached)
	for _, at := range places {
		records = append(records, (*b)[at])
	}
	return records
}

func expectSeats(t *testing.T, records []seats.Record, want ...input.Player) {
	t.Helper()
	if !slices.EqualFunc(records, want, func(r seats.Record, p input.Player) bool { return r.Seat == p }) {
		t.Errorf("got %+v, want seats %v", records, want)
	}
}

func TestOnceSeenTogetherDevicesKeepTheirNamesAndSeatsInAnyOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var all []seats.Candidate
		for i := range rapid.IntRange(1, 4).Draw(t, "guns") {
			c := gun(fmt.Sprint(i), rapid.SampledFrom([]string{"", "shared", fmt.Sprint("own", i)}).Draw(t, "serial"))
			c.Prefers = input.Player(rapid.IntRange(0, 4).Draw(t, "prefers"))
			all = append(all, c)
		}
		some := func() []seats.Candidate {
			return rapid.Permutation(all).Draw(t, "order")[:rapid.IntRange(0, len(all)).Draw(t, "count")]
		}
		var book seats.Book
		for range 3 {
			admit(&book, some()...)
		}
		want := map[string]seats.Record{}
		seen := map[string]bool{}
		for _, r := range admit(&book, all...) {
			if !r.Seat.Valid() || seen[string(r.ID)] || seen[fmt.Sprint(r.Seat)] {
				t.Fatalf("no seat or name of its own: %+v", book)
			}
			want[r.Port], seen[string(r.ID)], seen[fmt.Sprint(r.Seat)] = r, true, true
		}
		for range 20 {
			for _, r := range admit(&book, some()...) {
				if r.ID != want[r.Port].ID || r.Seat != want[r.Port].Seat {
					t.Fatalf("got %+v, want %+v", r, want[r.Port])
				}
			}
		}
	})
}

func TestANewcomerBorrowsASeatUntilItsOwnerReturns(t *testing.T) {
	var book seats.Book
	admit(&book, gun("1", ""))
	expectSeats(t, admit(&book, gun("2", "")), 1)
	expectSeats(t, admit(&book, gun("2", ""), gun("1", "")), 2, 1)
	expectSeats(t, admit(&book, gun("2", "")), 2)
}

func TestAPlayerCanHaveAGunAPadAndKeyboards(t *testing.T) {
	var book seats.Book
	pad, keyboard, another := gun("2", ""), gun("3", ""), gun("4", "")
	pad.Pool, keyboard.Pool, another.Pool = seats.Pads, seats.Shared, seats.Shared
	expectSeats(t, admit(&book, gun("1", ""), pad, keyboard, another), 1, 1, 1, 1)
}

func TestMovingSwapsWithWhoeverHadTheSeat(t *testing.T) {
	var book seats.Book
	both := []seats.Candidate{gun("1", ""), gun("2", "")}
	id := admit(&book, both...)[1].ID
	moved, err := book.Move(id, 1)
	if err != nil {
		t.Fatal(err)
	}
	expectSeats(t, admit(&moved, both...), 2, 1)
	expectSeats(t, admit(&book, both...), 1, 2)
	if _, err := book.Move(id, 5); err == nil {
		t.Error("there is a seat 5")
	}
	if _, err := book.Move("nobody", 1); err == nil {
		t.Error("an unknown device moved")
	}
}

func TestEachEncoderTakesTwoSeats(t *testing.T) {
	var book seats.Book
	first, second, third := gun("1", ""), gun("2", ""), gun("3", "")
	first.Pool, second.Pool, third.Pool = seats.Encoders, seats.Encoders, seats.Encoders
	expectSeats(t, admit(&book, first, second, third), 1, 3, 0)
}
