package books

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"upright/appliance/storage"
)

// Audit is the books at one moment.
type Audit struct {
	// Coins, Plays and Refunds repeat Lifetime's.
	Coins int `json:"coins"`
	// Credits is how many are held now.
	Credits int `json:"credits"`
	Plays   int `json:"plays"`
	Refunds int `json:"refunds"`

	// Paid plus Granted equals Spent plus Credits plus Cleared. Bonuses are
	// paid for; service credits and refunds are granted.
	Paid    int `json:"paid"`
	Granted int `json:"granted"`
	Spent   int `json:"spent"`
	Cleared int `json:"cleared"`

	Totals
	// Chutes is by number, and Games by id.
	Chutes      map[int]Totals    `json:"chutes"`
	Games       map[string]Totals `json:"games"`
	LastCleared map[Part]Stamp    `json:"last_cleared"`
	// Faults is the log, oldest first.
	Faults []Fault `json:"faults"`
}

// Totals is what was counted since the last reset, beside all that ever was.
type Totals struct {
	Period   Figures `json:"period"`
	Lifetime Figures `json:"lifetime"`
}

func (t Totals) plus(span string, m measure, count int) Totals {
	if span == "period" {
		t.Period.add(m, count)
	} else {
		t.Lifetime.add(m, count)
	}
	return t
}

// Fault is one line of the log.
type Fault struct {
	At   Stamp  `json:"at"`
	Text string `json:"text"`
}

// Day is one day's trade. Date is as in "2027-01-04", or "undated".
type Day struct {
	Date string `json:"date"`
	Figures
}

// Report is everything in the books but high scores.
type Report struct {
	Audit
	Days        []Day        `json:"days"`
	Collections []Collection `json:"collections"`
}

// All asks for every day or collection.
const All = -1

func read[T any](b *Books, get func(*transaction) T) (result T, err error) {
	err = transact(b.db, true, func(tx *transaction) { result = get(tx) })
	return result, err
}

// Audit reads the totals.
func (b *Books) Audit() (Audit, error) {
	a, err := read(b, audit)
	unwritten := int(b.unwritten / time.Second)
	a.Period.SecondsOn += unwritten
	a.Lifetime.SecondsOn += unwritten
	return a, err
}

func audit(tx *transaction) Audit {
	var b balance
	b.load(tx)
	a := Audit{
		Paid: b.paid, Granted: b.granted, Spent: b.spent, Cleared: b.cleared, Credits: b.held(),
		Chutes: map[int]Totals{}, Games: map[string]Totals{}, LastCleared: lastCleared(tx), Faults: []Fault{},
	}
	var span, of string
	var m measure
	var count int
	tx.each("SELECT span, subject, measure, count FROM tally WHERE span IN ('lifetime', 'period')", nil, values{&span, &of, &m, &count}, func() {
		a.Totals = a.plus(span, m, count)
		if id, isGame := strings.CutPrefix(of, gamePrefix); isGame {
			a.Games[id] = a.Games[id].plus(span, m, count)
		} else if chute, isChute := chuteOf(of); isChute {
			a.Chutes[chute] = a.Chutes[chute].plus(span, m, count)
		}
	})
	a.Coins, a.Plays, a.Refunds = a.Lifetime.Coins, a.Lifetime.Plays, a.Lifetime.Refunds
	var f Fault
	tx.each("SELECT at, text FROM faults ORDER BY id", nil, values{&f.At, &f.Text}, func() { a.Faults = append(a.Faults, f) })
	return a
}

func chuteOf(of string) (int, bool) {
	chute, err := strconv.Atoi(strings.TrimPrefix(of, chutePrefix))
	return chute, err == nil
}

// GamesByPlays gives the ids in Games, the most played in this period first.
func (a Audit) GamesByPlays() []string {
	return slices.SortedFunc(maps.Keys(a.Games), func(x, y string) int {
		first, second := a.Games[x], a.Games[y]
		return cmp.Or(second.Period.Plays-first.Period.Plays, second.Lifetime.Plays-first.Lifetime.Plays, cmp.Compare(x, y))
	})
}

// Days gives the undated trade, if there is any, then at most so many days, newest first.
func (b *Books) Days(most int) ([]Day, error) {
	return read(b, func(tx *transaction) []Day { return days(tx, most) })
}

func days(tx *transaction, most int) []Day {
	all := []Day{}
	var day string
	var m measure
	var count int
	tx.each(`SELECT day, measure, count FROM days
		WHERE day IN (SELECT '' UNION ALL SELECT * FROM (SELECT DISTINCT day FROM days WHERE day > '' ORDER BY day DESC LIMIT ?))
		ORDER BY day = '' DESC, day DESC`, values{most}, values{&day, &m, &count}, func() {
		if date := cmp.Or(day, string(Undated)); len(all) == 0 || all[len(all)-1].Date != date {
			all = append(all, Day{Date: date})
		}
		all[len(all)-1].add(m, count)
	})
	return all
}

// Read reports on the books in dir, whether or not a cabinet is running on
// them. It uses a connection of its own, so any goroutine may call it.
func Read(dir string) (Report, error) {
	b, err := open(dir, SystemClock, 0)
	if errors.Is(err, storage.ErrLocked) {
		b = &Books{}
		b.db, err = connect(dir, forReading)
	}
	if err != nil {
		return Report{}, err
	}
	report, err := read(b, func(tx *transaction) Report { return Report{audit(tx), days(tx, All), collections(tx, All)} })
	if b.lock == nil {
		return report, errors.Join(err, b.db.Close())
	}
	return report, errors.Join(err, b.Close())
}
