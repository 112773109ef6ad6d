package books

import (
	"bytes"
	"encoding/csv"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"upright/appliance/bus"
	"upright/appliance/storage"
	"upright/hwtest/testkit"
)

var must = testkit.Must

func same[T any](t testkit.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s: got %+v, want %+v", what, got, want)
	}
}

// till is open books under a clock that a test sets.
type till struct {
	*Books
	t       testkit.T
	dir     string
	time    time.Time
	trusted bool
}

var (
	quarters = Tariff{PerCredit: 25, Currency: "USD"}
	start    = bus.Purchase{Player: 1}
)

func openTill(t testkit.T, dir string, tariff Tariff) *till {
	c := &till{t: t, dir: dir, time: time.Date(2030, 6, 1, 23, 30, 0, 0, time.FixedZone("west", -8*3600)), trusted: true}
	c.open(tariff)
	return c
}

func newTill(t testing.TB, tariff Tariff) *till {
	c := openTill(t, filepath.Join(t.TempDir(), "a ?#%20 folder"), tariff)
	t.Cleanup(func() { must(t, c.Close()) })
	return c
}

func (c *till) open(tariff Tariff) {
	var err error
	c.Books, err = Open(c.dir, func() (time.Time, bool) { return c.time, c.trusted })
	must(c.t, err)
	must(c.t, c.SetTariff(tariff))
}

func (c *till) restart() {
	must(c.t, c.Close())
	c.open(c.tariff)
}

func (c *till) audit() Audit {
	a, err := c.Audit()
	must(c.t, err)
	return a
}

func (c *till) coinsByDay() map[string]int {
	days, err := c.Days(All)
	must(c.t, err)
	coins := map[string]int{}
	for _, day := range days {
		coins[day.Date] = day.Coins
	}
	return coins
}

func TestBonusTiersBuyWhatTheySay(t *testing.T) {
	c := newTill(t, Tariff{PerCredit: 30, Bonuses: []Bonus{{200, 9}, {100, 4}, {50, 1}}})
	var shown []string
	for range 6 {
		must(t, c.Coin(1, 50))
		shown = append(shown, c.Purses()[0].String())
	}
	same(t, "credits after each coin", shown, []string{"1 + 2/3", "4", "5 + 2/3", "9", "10 + 2/3", "13"})
	must(t, c.Coin(1, 50), c.Charge("game", start, 14), c.Coin(1, 50))
	same(t, "a play starts the tiers again", c.Purses()[0].String(), "2 + 1/3")
	must(t, c.Reset(HeldCredits), c.Coin(1, 500))
	same(t, "a note that passes the highest tier twice", c.Purses()[0].String(), "22")
}

func TestPartCreditsOutlastPricesFreePlayAndPower(t *testing.T) {
	c := newTill(t, Tariff{PerCredit: 100, Split: true})
	must(t, c.Coin(1, 25), c.Coin(2, 50), c.Coin(2, 100))
	c.restart()
	same(t, "split", c.Bank().Label(), "CREDITS  P1 1/4  P2 1 + 1/2")
	same(t, "player 3 shares player 1's purse", c.Charge("game", bus.Purchase{Player: 3}, 1), ErrNoCredit)
	must(t, c.SetTariff(Tariff{FreePlay: true}), c.Coin(1, 100), c.Charge("game", start, 5), c.SetTariff(Tariff{PerCredit: 50}))
	same(t, "shared and cheaper", c.Bank().Label(), "CREDITS 2 + 1/2")
}

func TestAnAuditDuringAGameRefundsNothing(t *testing.T) {
	c := openTill(t, t.TempDir(), quarters)
	must(t, c.Coin(2, 25), c.Charge("game", start, 1))
	if a, err := Read(c.dir); err != nil || a.Credits != 0 || a.Chutes[2].Lifetime.Coins != 1 {
		t.Fatalf("%+v (%v)", a, err)
	}
	if _, err := open(c.dir, SystemClock, 0); !errors.Is(err, storage.ErrLocked) {
		t.Fatalf("a second writer got %v", err)
	}
	must(t, c.Close())
	for range 2 {
		if a, err := Read(c.dir); err != nil || a.Credits != 1 || a.Refunds != 1 || len(a.Faults) != 1 {
			t.Fatalf("after a stop in play: %+v (%v)", a, err)
		}
	}
}

func TestBooksFromALaterVersionAreLeftAlone(t *testing.T) {
	c := openTill(t, t.TempDir(), quarters)
	_, err := c.db.Exec("PRAGMA user_version = 99")
	must(t, err, c.Close())
	if _, err := Open(c.dir, SystemClock); err == nil || !strings.Contains(err.Error(), "format 99") {
		t.Fatal(err)
	}
}

func TestAFailedWriteChangesNothing(t *testing.T) {
	c := newTill(t, quarters)
	_, err := c.db.Exec("CREATE TRIGGER full BEFORE UPDATE ON balance BEGIN SELECT raise(ABORT, 'full'); END")
	must(t, err)
	if err := c.Coin(1, 25); err == nil || c.Credits() != 0 || c.audit().Coins != 0 {
		t.Fatalf("%v, and %+v", err, c.audit())
	}
}

func TestTimeNeverRunsBackwardsUnlessTheOperatorSays(t *testing.T) {
	c := newTill(t, quarters)
	right := c.time
	coinAt := func(at time.Time, trusted bool) {
		c.time, c.trusted = at, trusted
		must(t, c.Coin(1, 25))
	}
	coinAt(right.AddDate(50, 0, 0), false)
	same(t, "an unset clock leaves no mark", c.Latest(), time.Time{})
	coinAt(right, true)
	coinAt(right.AddDate(-1, 0, 0), true)
	coinAt(right.AddDate(1, 0, 0), true)
	c.restart()
	coinAt(right, true)
	same(t, "days", c.coinsByDay(), map[string]int{"undated": 1, "2030-06-01": 2, "2031-06-01": 2})
	must(t, c.Rewind())
	coinAt(right.Add(time.Hour), true)
	same(t, "days", c.coinsByDay(), map[string]int{"undated": 3, "2030-06-01": 2, "2030-06-02": 1})
	newest, err := c.Days(1)
	if err != nil || len(newest) != 2 || newest[1].Date != "2030-06-02" || !c.Latest().Equal(c.time) {
		t.Fatal(newest, err, c.Latest())
	}
}

func TestAnIdleCabinetWritesFourTimesAnHour(t *testing.T) {
	c := newTill(t, quarters)
	writes, size := 0, int64(0)
	for i := range 4*3600 + 1 {
		must(t, c.TimeOn(time.Second/4), c.ExpireCredits(), c.Settle(), c.SetTariff(quarters))
		log, err := os.Stat(filepath.Join(c.dir, FileName+"-wal"))
		if must(t, err); log.Size() != size && i > 0 {
			writes++
		}
		size = log.Size()
	}
	must(t, c.TimeOn(time.Minute))
	c.restart()
	same(t, "writes", writes, 4)
	same(t, "time on", c.audit().Lifetime.TimeOn(), 61*time.Minute)
}

func TestCollectionsAreNumberedAndKeepTheirCurrency(t *testing.T) {
	c := newTill(t, quarters)
	must(t, c.Coin(1, 25), c.Coin(2, 100), c.Charge("game", start, 1), c.Tickets("game", 7))
	first, err := c.Collect()
	must(t, err, c.Coin(1, 5), c.SetTariff(Tariff{PerCredit: 100, Currency: "JPY"}), c.Coin(1, 100))
	same(t, "the first", first, Collection{1, Never, "2030-06-01 23:30", Figures{Coins: 2, Money: Money{"USD": 125}, Tickets: 7},
		map[int]Figures{1: {Coins: 1, Money: Money{"USD": 25}}, 2: {Coins: 1, Money: Money{"USD": 100}}}})
	c.trusted = false
	second, err := c.Collect()
	must(t, err)
	same(t, "the second", []any{second.Number, second.Since, second.At, second.Money.String()}, []any{2, first.At, Undated, "100 JPY + 0.05 USD"})
	empty, err := c.Collect()
	must(t, err)
	all, err := c.Collections(All)
	must(t, err)
	same(t, "the list", all, []Collection{empty, second, first})
	same(t, "the period", c.audit().Period, Figures{Plays: 1, CreditsSpent: 1})
}

func TestTheFaultLogKeepsTheNewest(t *testing.T) {
	c := newTill(t, quarters)
	for range keptFaults {
		must(t, c.LogFault("old"))
	}
	must(t, c.LogFault(strings.Repeat("é", 2*longestFault)))
	faults := c.audit().Faults
	same(t, "the log", faults[keptFaults-2:], []Fault{{"2030-06-01 23:30", "old"}, {"2030-06-01 23:30", strings.Repeat("é", longestFault)}})
}

func TestTitlesStayTextInASpreadsheet(t *testing.T) {
	c := newTill(t, quarters)
	want := map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-1": "'-1", "@A1": "'@A1", "\t=1": " '=1", "a;=1": "a;'=1", "Road - \"2\", =": "Road - \"2\", =",
	}
	titles := map[string]string{}
	for title := range want {
		titles["id"+title] = title
		must(t, c.Coin(1, 25), c.Charge("id"+title, start, 1))
	}
	report, err := Read(c.dir)
	var file bytes.Buffer
	must(t, err, report.WriteCSV(&file, "=Bar", titles))
	rows, err := csv.NewReader(&file).ReadAll()
	must(t, err)
	same(t, "the total", rows[2][:9], []string{"'=Bar", "total", "", "lifetime", "", "USD", "1.75", "7", "7"})
	for title, cell := range want {
		if !slices.ContainsFunc(rows, func(row []string) bool { return row[1] == "game" && row[2] == cell }) {
			t.Errorf("%q is not written as %q in %q", title, cell, rows)
		}
	}
}
