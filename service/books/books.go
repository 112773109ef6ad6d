// Package books keeps a cabinet's money, audits and high scores. Every change
// is one SQLite transaction that is on disk before its method returns.
package books

import (
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"time"

	"upright/appliance/storage"
)

// Books is the open books, which one process holds at a time and one goroutine uses.
type Books struct {
	db      *sql.DB
	lock    io.Closer
	clock   Clock
	tariff  Tariff
	balance balance
	// unwritten is time on that has yet to be booked.
	unwritten time.Duration
	// opening stands for today while the clock is unset.
	opening string
}

// Open takes the books in dir, making them if need be. A charge left open by
// a crash or a power cut is refunded. Play is free until SetTariff.
func Open(dir string, clock Clock) (*Books, error) {
	const patience = 3 * time.Second // for an audit, or a process that is on its way out
	return open(dir, clock, patience)
}

func open(dir string, clock Clock, patience time.Duration) (*Books, error) {
	lock, err := storage.Lock(dir, patience)
	if err != nil {
		return nil, err
	}
	db, err := connect(dir, forWriting)
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	b := &Books{db: db, lock: lock, clock: clock, tariff: Tariff{FreePlay: true}, opening: rand.Text()}
	err = transact(db, false, func(tx *transaction) {
		migrate(tx)
		b.balance.load(tx)
	})
	if err == nil && b.balance.open.price > 0 {
		err = b.change(func(c *change) {
			c.refund(len(c.purses))
			c.logFault("the cabinet stopped during a game, and its credit was returned")
		})
	}
	if err = errors.Join(err, storage.Sync(dir)); err != nil {
		return nil, errors.Join(fmt.Errorf("the books in %s: %w", dir, err), b.Close())
	}
	return b, nil
}

// Close releases the books. An open charge stays open.
func (b *Books) Close() error {
	var err error
	if b.unwritten >= time.Second {
		err = b.change(func(*change) {})
	}
	return errors.Join(err, b.db.Close(), b.lock.Close())
}

// change is a transaction, with the balance as it will be and the time that it bears.
type change struct {
	*transaction
	balance
	moment
}

func (b *Books) change(write func(*change)) error {
	c := change{balance: b.balance, moment: b.now()}
	err := transact(b.db, false, func(tx *transaction) {
		c.transaction = tx
		c.latest = max(c.latest, c.unix)
		c.count(cabinet, secondsOn, int(b.unwritten/time.Second))
		write(&c)
		c.store(tx)
	})
	if err == nil {
		b.balance, b.unwritten = c.balance, b.unwritten%time.Second
	}
	return err
}

// count adds to a measure's lifetime, its period and its day.
func (c *change) count(of subject, m measure, amount int) {
	if amount != 0 {
		c.exec("INSERT INTO tally VALUES ('lifetime', ?1, ?2, ?3), ('period', ?1, ?2, ?3) ON CONFLICT DO UPDATE SET count = count + ?3", of, m, amount)
		c.exec("INSERT INTO days VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET count = count + ?3", c.day, m, amount)
	}
}

// TimeOnInterval is how much time on an idle cabinet gathers before it writes any.
const TimeOnInterval = 15 * time.Minute

// TimeOn adds to the time that the cabinet has been on. It is written with the
// next change, or after TimeOnInterval, which is the most that a power cut loses.
func (b *Books) TimeOn(elapsed time.Duration) error {
	before := b.unwritten
	if b.unwritten += max(0, elapsed); b.unwritten/TimeOnInterval == before/TimeOnInterval {
		return nil
	}
	return b.change(func(*change) {})
}

// Played adds to the time spent in a game.
func (b *Books) Played(game string, elapsed time.Duration) error {
	return b.add(gameSubject(game), secondsPlayed, int(elapsed.Round(time.Second)/time.Second))
}

// Tickets counts tickets that a game has paid.
func (b *Books) Tickets(game string, paid int) error { return b.add(gameSubject(game), tickets, paid) }

func (b *Books) add(of subject, m measure, amount int) error {
	if amount <= 0 {
		return nil
	}
	return b.change(func(c *change) { c.count(of, m, amount) })
}

// The fault log's bounds, in lines and in characters a line.
const (
	keptFaults   = 200
	longestFault = 2000
)

// LogFault adds to the dated log of faults, which keeps only the newest.
func (b *Books) LogFault(text string) error {
	return b.change(func(c *change) { c.logFault(text) })
}

func (c *change) logFault(text string) {
	c.exec("INSERT INTO faults (at, text) VALUES (?, ?)", c.stamp, fmt.Sprintf("%.*s", longestFault, text))
	c.exec("DELETE FROM faults WHERE id <= last_insert_rowid() - ?", keptFaults)
}
