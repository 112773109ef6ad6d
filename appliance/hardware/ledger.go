package hardware

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"upright/appliance/storage"
	"upright/input/coins"
)

const owedVersion = 1

// owed is what the dispenser and the meters have yet to do.
type owed struct {
	Tickets int    `json:"tickets"`
	Meters  [2]int `json:"meters"`
}

type owedFile struct {
	Version int `json:"version"`
	owed
}

// ledger keeps what is owed on disk. It writes from a goroutine of its own, so
// that a slow card never keeps the ticket motor running.
type ledger struct {
	*crew
	path string // empty to store nothing
	wake bell

	mu     sync.Mutex
	stored owed
}

func newLedger(c *crew, data storage.Data) *ledger {
	l := &ledger{crew: c, wake: newBell()}
	if data != "" {
		l.path = filepath.Join(data.Books(), "owed.json")
	}
	return l
}

func (l *ledger) load() owed {
	var err error
	if l.stored, err = readOwed(l.path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		kept := l.path + ".unread"
		err = errors.Join(err, os.Rename(l.path, kept))
		l.faults.notice(newFault(OwedLost, "", "The record of tickets and meter pulses owed was set aside as %s: %v.", kept, err))
	}
	return l.stored
}

func readOwed(path string) (owed, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return owed{}, err
	}
	var file owedFile
	switch err := json.Unmarshal(text, &file); {
	case err != nil:
		return owed{}, err
	case file.Version != owedVersion:
		return owed{}, fmt.Errorf("it is version %d, not %d", file.Version, owedVersion)
	case min(file.Tickets, file.Meters[0], file.Meters[1]) < 0:
		return owed{}, errors.New("it holds a count below zero")
	}
	return file.owed, nil
}

// follow stores the count each time that the bell rings, and once more at stop.
func (l *ledger) follow(count func() owed) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	l.Go(func() {
		for ctx.Err() == nil {
			due := coins.Never
			if !l.store(count) {
				due = now() + retryEvery
			}
			pause(ctx, l.wake, due)
		}
		l.store(count)
	})
	return cancel
}

func (l *ledger) store(count func() owed) (ok bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	debt := count()
	if l.path == "" || debt == l.stored {
		l.faults.clear(OwedNotStored, "")
		return true
	}
	text, err := json.Marshal(owedFile{owedVersion, debt})
	if err == nil {
		err = storage.WriteFile(l.path, text)
	}
	if err == nil {
		l.stored = debt
	}
	// The path in the error is a new temporary name each time, so only its cause is given.
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	l.faults.set(err != nil, newFault(OwedNotStored, "", "Tickets and meter pulses owed cannot be stored: %v.", err))
	return err == nil
}
