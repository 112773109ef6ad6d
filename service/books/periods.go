package books

import (
	"fmt"
	"strconv"
)

// Part is something that can be reset alone.
type Part string

// The parts.
const (
	// CoinAudits is the period's coins, money, tickets, and bonus, service and cleared credits.
	CoinAudits Part = "coins"
	// PlayAudits is the period's plays, continues, credits spent, refunds and times.
	PlayAudits Part = "plays"
	HighScores Part = "scores"
	// HeldCredits is the credits and part credits in the purses.
	HeldCredits Part = "credits"
)

// Reset clears one part and notes when. No lifetime total falls.
func (b *Books) Reset(part Part) error { return b.change(func(c *change) { c.reset(part) }) }

func (c *change) reset(part Part) {
	const clearPeriod = "DELETE FROM tally WHERE span = 'period' AND measure GLOB ? || '*'"
	switch part {
	case CoinAudits:
		c.exec(clearPeriod, coinMeasures)
	case PlayAudits:
		c.exec(clearPeriod, playMeasures)
	case HighScores:
		c.exec("DELETE FROM scores")
	case HeldCredits:
		c.clearCredits()
	default:
		c.fail(fmt.Errorf("the books have no part called %q", part))
	}
	c.exec("REPLACE INTO resets VALUES (?, ?)", part, c.stamp)
}

func lastCleared(tx *transaction) map[Part]Stamp {
	cleared := map[Part]Stamp{CoinAudits: Never, PlayAudits: Never, HighScores: Never, HeldCredits: Never}
	var part Part
	var at Stamp
	tx.each("SELECT part, at FROM resets", nil, values{&part, &at}, func() { cleared[part] = at })
	return cleared
}

// Collection is a coin period that was closed when the cash box was emptied.
type Collection struct {
	Number int   `json:"number"`
	Since  Stamp `json:"since"`
	At     Stamp `json:"at"`
	Figures
	Chutes map[int]Figures `json:"chutes"`
}

// Collect keeps the coin period under the next number, and starts another.
func (b *Books) Collect() (collected Collection, err error) {
	err = b.change(func(c *change) {
		var number int
		c.row("INSERT INTO collections (since, at) VALUES (?, ?) RETURNING number", values{lastCleared(c.transaction)[CoinAudits], c.stamp}, &number)
		c.exec(`INSERT INTO tally SELECT ?, iif(subject GLOB ? || '*', subject, '') AS of, measure, sum(count) FROM tally
			WHERE span = 'period' AND measure GLOB ? || '*' GROUP BY of, measure`, strconv.Itoa(number), chutePrefix, coinMeasures)
		c.reset(CoinAudits)
		if newest := collections(c.transaction, 1); len(newest) == 1 {
			collected = newest[0]
		}
	})
	return collected, err
}

// Collections gives at most so many, newest first.
func (b *Books) Collections(most int) ([]Collection, error) {
	return read(b, func(tx *transaction) []Collection { return collections(tx, most) })
}

func collections(tx *transaction, most int) []Collection {
	all := []Collection{}
	var row Collection
	var of string
	var m measure
	var count int
	tx.each(`SELECT number, since, at, ifnull(subject, ''), ifnull(measure, ''), ifnull(count, 0)
		FROM (SELECT * FROM collections ORDER BY number DESC LIMIT ?) LEFT JOIN tally ON span = CAST(number AS TEXT)
		ORDER BY number DESC`, values{most}, values{&row.Number, &row.Since, &row.At, &of, &m, &count}, func() {
		if len(all) == 0 || all[len(all)-1].Number != row.Number {
			row.Chutes = map[int]Figures{}
			all = append(all, row)
		}
		last := &all[len(all)-1]
		last.add(m, count)
		if chute, isChute := chuteOf(of); isChute {
			figures := last.Chutes[chute]
			figures.add(m, count)
			last.Chutes[chute] = figures
		}
	})
	return all
}
