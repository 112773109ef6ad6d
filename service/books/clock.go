package books

import "time"

// Clock gives the time, in the cabinet's zone, and whether anyone has set it.
type Clock func() (now time.Time, trusted bool)

// SystemClock is the clock of a machine that keeps its own time.
func SystemClock() (time.Time, bool) { return time.Now(), true }

// Stamp is a moment as an operator reads it: "2027-01-04 13:11" in the cabinet's zone, Undated or Never.
type Stamp string

// The stamps that are not times.
const (
	Undated Stamp = "undated"
	Never   Stamp = "never"
)

// StampOf words what a Clock says.
func StampOf(now time.Time, trusted bool) Stamp {
	if !trusted {
		return Undated
	}
	return momentOf(now).stamp
}

// moment is when something is booked. Under an unset clock it is only Undated.
type moment struct {
	unix  int64
	day   string
	stamp Stamp
}

func momentOf(t time.Time) moment {
	return moment{t.Unix(), t.Format(time.DateOnly), Stamp(t.Format("2006-01-02 15:04"))}
}

func (b *Books) now() moment {
	now, trusted := b.clock()
	if !trusted {
		return moment{stamp: Undated}
	}
	if now.Unix() < b.balance.latest {
		now = b.Latest().In(now.Location())
	}
	return momentOf(now)
}

// Latest is the latest trusted time at which anything was booked, or the zero
// time. Nothing is dated before it.
func (b *Books) Latest() time.Time {
	if b.balance.latest == 0 {
		return time.Time{}
	}
	return time.Unix(b.balance.latest, 0)
}

// Rewind is for after an operator has set the clock. If that is now behind
// Latest, the books follow it, and trade booked on days yet to come becomes undated.
func (b *Books) Rewind() error {
	now, trusted := b.clock()
	return b.change(func(c *change) {
		if !trusted || now.Unix() >= c.latest {
			return
		}
		c.moment = momentOf(now)
		c.latest = c.unix
		c.exec(`INSERT INTO days SELECT '', measure, sum(count) FROM days WHERE day > ? GROUP BY measure
			ON CONFLICT DO UPDATE SET count = count + excluded.count`, c.day)
		c.exec("DELETE FROM days WHERE day > ?", c.day)
		c.exec("UPDATE scores SET at = ?, day = '' WHERE day > ?", Undated, c.day)
	})
}
