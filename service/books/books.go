// Package books keeps a cabinet's money: coins, credits and plays. Every
// change is one SQLite transaction that is on disk before its method returns.
package books

import (
	"database/sql"
	"errors"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"strconv"
	"time"

	_ "modernc.org/sqlite" // the driver

	"upright/appliance/storage"
)

// migrations[n] takes the books from version n to n+1.
var migrations = []string{`
	CREATE TABLE balance (
		paid    INTEGER NOT NULL, -- credits bought with coins
		granted INTEGER NOT NULL, -- credits given, refunds included
		spent   INTEGER NOT NULL,
		cleared INTEGER NOT NULL,
		held    INTEGER NOT NULL CHECK (held >= 0),
		-- The last charge, until its play ends well. A fault refunds it.
		open_game  TEXT NOT NULL,
		open_price INTEGER NOT NULL,
		CHECK (paid + granted = spent + held + cleared)
	) STRICT;
	INSERT INTO balance VALUES (0, 0, 0, 0, 0, '', 0);
	CREATE TABLE tally (
		measure TEXT NOT NULL,
		subject TEXT NOT NULL, -- a chute or a game
		day     TEXT NOT NULL,
		count   INTEGER NOT NULL,
		PRIMARY KEY (measure, subject, day)
	) STRICT, WITHOUT ROWID;
	CREATE TABLE faults (id INTEGER PRIMARY KEY, at TEXT NOT NULL, text TEXT NOT NULL) STRICT;
`}

// What is tallied.
const (
	coins   = "coins"
	plays   = "plays"
	refunds = "refunds"
)

// keptFaults bounds the fault log.
const keptFaults = 200

// Books is the open books, which one process holds at a time.
type Books struct {
	db   *sql.DB
	lock io.Closer
	now  func() time.Time
	held int
	open bool // there is a charge to settle or refund
}

func connect(dir, options string) (*sql.DB, error) {
	path, err := filepath.Abs(filepath.Join(dir, "books.db"))
	if err != nil {
		return nil, err
	}
	address := url.URL{Scheme: "file", Path: path, RawQuery: "_pragma=busy_timeout(5000)&" + options}
	return sql.Open("sqlite", address.String())
}

// Open takes the books in dir, making them if need be. A charge left open by
// a crash or a power cut is refunded.
func Open(dir string, now func() time.Time) (*Books, error) {
	const patience = 3 * time.Second // for an audit, or a process that is on its way out
	return open(dir, now, patience)
}

func open(dir string, now func() time.Time, patience time.Duration) (*Books, error) {
	lock, err := storage.Lock(dir, patience)
	if err != nil {
		return nil, err
	}
	db, err := connect(dir, "_pragma=journal_mode(wal)&_pragma=synchronous(full)&_txlock=immediate")
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	db.SetMaxOpenConns(1)
	b := &Books{db: db, lock: lock, now: now}
	if err = b.change(migrate); err == nil && b.open {
		if _, err = b.Refund(); err == nil {
			err = b.LogFault("the cabinet stopped during a game, and its credit was returned")
		}
	}
	if err = errors.Join(err, storage.Sync(dir)); err != nil {
		return nil, errors.Join(fmt.Errorf("the books in %s: %w", dir, err), b.Close())
	}
	return b, nil
}

func migrate(tx *sql.Tx) error {
	var version int
	if err := tx.QueryRow("PRAGMA user_version").Scan(&version); err != nil {
		return err
	}
	if version > len(migrations) {
		return fmt.Errorf("they have format %d, from a later version of Upright", version)
	}
	for ; version < len(migrations); version++ {
		if _, err := tx.Exec(migrations[version] + "PRAGMA user_version = " + strconv.Itoa(version+1)); err != nil {
			return err
		}
	}
	return nil
}

// Close releases the books. An open charge stays open.
func (b *Books) Close() error { return errors.Join(b.db.Close(), b.lock.Close()) }

// change commits all that write does, or none of it.
func (b *Books) change(write func(*sql.Tx) error) error {
	tx, err := b.db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // it fails only once committed
	if err := write(tx); err != nil {
		return err
	}
	var held, openPrice int
	if err := tx.QueryRow("SELECT held, open_price FROM balance").Scan(&held, &openPrice); err != nil {
		return err
	}
	if err := tx.Commit(); err != nil {
		return err
	}
	b.held, b.open = held, openPrice > 0
	return nil
}

func (b *Books) tally(tx *sql.Tx, measure, subject string) error {
	_, err := tx.Exec("INSERT INTO tally VALUES (?, ?, ?, 1) ON CONFLICT DO UPDATE SET count = count + 1",
		measure, subject, b.now().Format(time.DateOnly))
	return err
}

// Credits is how many are held.
func (b *Books) Credits() int { return b.held }

// Coin counts a coin, and the credits that it buys.
func (b *Books) Coin(chute, credits int) error {
	return b.change(func(tx *sql.Tx) error {
		_, err := tx.Exec("UPDATE balance SET paid = paid + ?1, held = held + ?1", credits)
		return errors.Join(err, b.tally(tx, coins, strconv.Itoa(chute)))
	})
}

// ErrNoCredit is the answer to a charge for more than is held.
var ErrNoCredit = errors.New("there is no credit; insert a coin")

// Charge counts a play and takes its price, which may be 0. It settles the charge before it.
func (b *Books) Charge(game string, price int) error {
	if price > b.held {
		return ErrNoCredit
	}
	return b.change(func(tx *sql.Tx) error {
		_, err := tx.Exec("UPDATE balance SET spent = spent + ?1, held = held - ?1, open_game = ?2, open_price = ?1", price, game)
		return errors.Join(err, b.tally(tx, plays, game))
	})
}

// Settle closes the last charge for good.
func (b *Books) Settle() error {
	if !b.open {
		return nil
	}
	return b.change(func(tx *sql.Tx) error {
		_, err := tx.Exec("UPDATE balance SET open_game = '', open_price = 0")
		return err
	})
}

// Refund gives back the last charge, and reports whether it was still open.
func (b *Books) Refund() (bool, error) {
	if !b.open {
		return false, nil
	}
	err := b.change(func(tx *sql.Tx) error {
		var game string
		if err := tx.QueryRow("SELECT open_game FROM balance").Scan(&game); err != nil {
			return err
		}
		_, err := tx.Exec("UPDATE balance SET granted = granted + open_price, held = held + open_price, open_game = '', open_price = 0")
		return errors.Join(err, b.tally(tx, refunds, game))
	})
	return err == nil, err
}

// LogFault adds to the dated log of faults, which keeps only the newest.
func (b *Books) LogFault(text string) error {
	return b.change(func(tx *sql.Tx) error {
		_, err := tx.Exec("INSERT INTO faults (at, text) VALUES (?, ?)", b.now().Format(time.RFC3339), text)
		_, trimErr := tx.Exec("DELETE FROM faults WHERE id <= last_insert_rowid() - ?", keptFaults)
		return errors.Join(err, trimErr)
	})
}
