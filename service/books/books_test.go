package books

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"upright/appliance/storage"
)

type fataler interface{ Fatal(...any) }

func must(t fataler, err error) {
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheBooksAgreeWithASimpleCountThroughRestarts(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "a ?#%20 folder")
	b, err := Open(dir, time.Now)
	must(t, err)
	defer func() { must(t, b.Close()) }()
	var coins, held, plays, open int
	rapid.Check(t, func(t *rapid.T) {
		amount := rapid.IntRange(0, 2).Draw(t, "amount")
		for _, action := range rapid.SliceOfN(rapid.SampledFrom(strings.Fields("coin play settle refund restart")), 1, 6).Draw(t, "actions") {
			switch action {
			case "coin":
				must(t, b.Coin(1, amount))
				coins, held = coins+1, held+amount
			case "play":
				if err := b.Charge("'); DROP TABLE tally; --", amount); errors.Is(err, ErrNoCredit) != (amount > held) {
					t.Fatalf("charging %d of %d: %v", amount, held, err)
				} else if err == nil {
					plays, held, open = plays+1, held-amount, amount
				}
			case "settle":
				must(t, b.Settle())
				open = 0
			case "refund":
				if refunded, err := b.Refund(); err != nil || refunded != (open > 0) {
					t.Fatalf("refunding %d: %v, %v", open, refunded, err)
				}
				held, open = held+open, 0
			case "restart":
				must(t, b.Close())
				b, err = Open(dir, time.Now)
				must(t, err)
				held, open = held+open, 0
			}
			a, err := b.Audit()
			must(t, err)
			if a.Coins != coins || a.Credits != held || b.Credits() != held || a.Plays != plays || a.Paid+a.Granted != a.Spent+a.Credits+a.Cleared {
				t.Fatalf("after %s: %+v, want %d coins, %d credits, %d plays", action, a, coins, held, plays)
			}
		}
	})
}

func TestAnAuditDuringAGameRefundsNothing(t *testing.T) {
	dir := t.TempDir()
	b, err := Open(dir, time.Now)
	must(t, err)
	must(t, errors.Join(b.Coin(2, 1), b.Charge("game", 1)))
	if a, err := Read(dir); err != nil || a.Credits != 0 || a.CoinsByChute["2"] != 1 {
		t.Fatalf("%+v (%v)", a, err)
	}
	if _, err := open(dir, time.Now, 0); !errors.Is(err, storage.ErrLocked) {
		t.Fatalf("a second writer got %v", err)
	}
	must(t, b.Close())
	if a, err := Read(dir); err != nil || a.Credits != 1 || a.Refunds != 1 || len(a.Faults) != 1 {
		t.Fatalf("after a stop in play: %+v (%v)", a, err)
	}
}

func TestBooksFromALaterVersionAreLeftAlone(t *testing.T) {
	dir := t.TempDir()
	b, err := Open(dir, time.Now)
	must(t, err)
	_, err = b.db.Exec("PRAGMA user_version = 99")
	must(t, errors.Join(err, b.Close()))
	if _, err := Open(dir, time.Now); err == nil || !strings.Contains(err.Error(), "format 99") {
		t.Fatal(err)
	}
}
