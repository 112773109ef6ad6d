package books

import (
	"database/sql"
	"fmt"
	"net/url"
	"path/filepath"
	"strconv"

	_ "modernc.org/sqlite" // the driver
)

// FileName is the database in the books' folder. SQLite keeps others beside it whose names start the same.
const FileName = "books.db"

// migrations[n] takes the books from version n to n+1. They hold totals and
// no events, so their size follows days and games, never trade.
var migrations = []string{`
	CREATE TABLE balance (
		paid INTEGER NOT NULL, granted INTEGER NOT NULL, spent INTEGER NOT NULL, cleared INTEGER NOT NULL,
		held1 INTEGER NOT NULL, part1 INTEGER NOT NULL, run1 INTEGER NOT NULL,
		held2 INTEGER NOT NULL, part2 INTEGER NOT NULL, run2 INTEGER NOT NULL,
		open_game TEXT NOT NULL, open_side INTEGER NOT NULL, open_price INTEGER NOT NULL,
		latest INTEGER NOT NULL,
		CHECK (min(held1, part1, held2, part2) >= 0),
		CHECK (paid + granted = spent + held1 + held2 + cleared)
	) STRICT;
	INSERT INTO balance VALUES (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, '', 0, 0, 0);

	CREATE TABLE tally (
		span    TEXT NOT NULL, -- 'lifetime', 'period', or a collection's number
		subject TEXT NOT NULL, -- 'chute 1', 'game ID', or '' for the cabinet itself
		measure TEXT NOT NULL,
		count   INTEGER NOT NULL,
		PRIMARY KEY (span, subject, measure)
	) STRICT, WITHOUT ROWID;
	CREATE TRIGGER lifetime_rises BEFORE UPDATE ON tally WHEN old.span = 'lifetime' AND new.count < old.count
		BEGIN SELECT raise(ABORT, 'a lifetime total cannot fall'); END;
	CREATE TRIGGER lifetime_stays BEFORE DELETE ON tally WHEN old.span = 'lifetime'
		BEGIN SELECT raise(ABORT, 'a lifetime total cannot be cleared'); END;

	CREATE TABLE days (
		day     TEXT NOT NULL, -- '' is undated
		measure TEXT NOT NULL,
		count   INTEGER NOT NULL,
		PRIMARY KEY (day, measure)
	) STRICT, WITHOUT ROWID;
	CREATE TABLE resets (part TEXT PRIMARY KEY, at TEXT NOT NULL) STRICT, WITHOUT ROWID;
	CREATE TABLE collections (number INTEGER PRIMARY KEY, since TEXT NOT NULL, at TEXT NOT NULL) STRICT;
	CREATE TABLE faults (id INTEGER PRIMARY KEY, at TEXT NOT NULL, text TEXT NOT NULL) STRICT;

	CREATE TABLE scores (
		id INTEGER PRIMARY KEY AUTOINCREMENT, -- so that one on screen never comes to mean another
		game TEXT NOT NULL, board TEXT NOT NULL, name TEXT NOT NULL,
		value INTEGER NOT NULL, lowest INTEGER NOT NULL,
		at TEXT NOT NULL, day TEXT NOT NULL
	) STRICT;
	CREATE INDEX scores_by_board ON scores (game, board);
`}

const (
	// The log would grow to 4 MB before it was first reused.
	forWriting = "_pragma=journal_mode(wal)&_pragma=synchronous(full)&_pragma=wal_autocheckpoint(100)&_txlock=immediate"
	forReading = "mode=ro"
)

func connect(dir, options string) (*sql.DB, error) {
	path, err := filepath.Abs(filepath.Join(dir, FileName))
	if err != nil {
		return nil, err
	}
	address := url.URL{Scheme: "file", Path: path, RawQuery: "_pragma=busy_timeout(5000)&" + options}
	db, err := sql.Open("sqlite", address.String())
	if err == nil {
		db.SetMaxOpenConns(1)
	}
	return db, err
}

func migrate(tx *transaction) {
	var version int
	tx.row("PRAGMA user_version", nil, &version)
	if version > len(migrations) {
		tx.fail(fmt.Errorf("they have format %d, from a later version of Upright", version))
	}
	for ; version < len(migrations); version++ {
		tx.exec(migrations[version] + "PRAGMA user_version = " + strconv.Itoa(version+1))
	}
}
