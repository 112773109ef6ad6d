package books

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Snapshot copies the books in dir, as they are at one moment, into another
// folder. It uses a connection of its own, so trade goes on meanwhile.
func Snapshot(dir, into string) error {
	if _, err := os.Stat(filepath.Join(dir, FileName)); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s holds none", dir)
	}
	db, err := connect(dir, forReading)
	if err != nil {
		return err
	}
	_, err = db.Exec("VACUUM INTO ?", filepath.Join(into, FileName))
	return errors.Join(err, db.Close())
}

// CheckSnapshot brings the snapshot in a folder up to this version, or says why it cannot be restored.
func CheckSnapshot(dir string) error {
	b, err := Open(dir, SystemClock)
	if err != nil {
		return err
	}
	verdict, err := read(b, func(tx *transaction) (verdict string) {
		audit(tx)
		tx.row("PRAGMA integrity_check(1)", nil, &verdict)
		return verdict
	})
	if err == nil && verdict != "ok" {
		err = fmt.Errorf("its books are damaged: %s", verdict)
	}
	return errors.Join(err, b.Close())
}

// Restore takes the high scores of a checked snapshot. It takes the trade too
// if the snapshot has counted more coins and plays than these books, as on a
// new card: an old backup is no way to wind the meters back. Doing it twice changes nothing more.
func (b *Books) Restore(snapshot string) error {
	if _, err := b.db.Exec("ATTACH ? AS snapshot", filepath.Join(snapshot, FileName)); err != nil {
		return err
	}
	err := b.change(func(c *change) {
		var ours, theirs int
		const counted = ".tally WHERE span = 'lifetime' AND measure IN (?, ?)"
		c.row("SELECT ifnull(sum(count), 0) FROM main"+counted, values{coins, plays}, &ours)
		c.row("SELECT ifnull(sum(count), 0) FROM snapshot"+counted, values{coins, plays}, &theirs)
		replace := func(tables ...string) {
			for _, table := range tables {
				c.exec(fmt.Sprintf("DELETE FROM main.%[1]s; INSERT INTO main.%[1]s SELECT * FROM snapshot.%[1]s", table))
			}
		}
		if replace("scores"); theirs <= ours {
			return
		}
		replace("balance", "days", "resets", "collections", "faults")
		c.exec("DELETE FROM main.tally WHERE span != 'lifetime'")
		c.exec("INSERT INTO main.tally SELECT * FROM snapshot.tally WHERE true ON CONFLICT DO UPDATE SET count = max(count, excluded.count)")
		latest := c.latest
		c.load(c.transaction)
		c.latest = max(c.latest, latest)
	})
	_, detachErr := b.db.Exec("DETACH snapshot")
	return errors.Join(err, detachErr)
}
