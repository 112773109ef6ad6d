// Package pins keeps the operator's and the collector's PINs, and slows guesses at them.
package pins

import (
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"time"

	"upright/appliance/storage"
	"upright/appliance/storage/stored"
)

// FileName is the file's name among the books.
const FileName = "pins.json"

// Role is what somebody may do in the service menu.
type Role int

// The roles. A collector reads and closes the books, and changes nothing else.
const (
	Nobody Role = iota
	Collector
	Operator
)

// MostDigits is the longest PIN.
const MostDigits = 8

// freeGuesses is how many wrong PINs cost no wait. Each one after doubles it, up to longestWait.
const (
	freeGuesses = 3
	firstWait   = 15 * time.Second
	longestWait = 15 * time.Minute
)

// record holds digests, which hide a PIN from a glance at a backup and no more: so few digits are soon tried.
type record struct {
	Salt      string `json:"salt"`
	Operator  string `json:"operator,omitzero"`
	Collector string `json:"collector,omitzero"`
	// Wrong counts guesses since the last right one. It is stored, so the wall switch does not clear it.
	Wrong int `json:"wrong,omitzero"`
}

func (r record) digest(pin string) string {
	if pin == "" {
		return ""
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(r.Salt+pin)))
}

// Lock is the two PINs. Its times count from when the cabinet started.
type Lock struct {
	file stored.File[record]
	record
	lastGuess time.Duration
}

// Open reads the PINs. If there is an error, the lock is shut to every PIN until it is reset.
func Open(data storage.Data) (*Lock, error) {
	l := &Lock{file: stored.File[record]{Path: filepath.Join(data.Books(), FileName), Version: 1}}
	var err error
	if l.record, err = l.file.Load(); err != nil {
		l.Operator = "unreadable"
	}
	return l, err
}

// Has reports whether a role has a PIN.
func (l *Lock) Has(role Role) bool {
	return role == Operator && l.Operator != "" || role == Collector && l.Collector != ""
}

var digits = regexp.MustCompile(fmt.Sprintf(`^([0-9]{4,%d})?$`, MostDigits))

// Set changes a role's PIN. An empty one removes it, and removing the operator's removes both.
func (l *Lock) Set(role Role, pin string) error {
	next := l.record
	if next.Wrong = 0; next.Salt == "" {
		next.Salt = rand.Text()
	}
	switch digest := next.digest(pin); {
	case !digits.MatchString(pin):
		return fmt.Errorf("a PIN is 4 to %d digits", MostDigits)
	case role == Operator && pin == "":
		next.Operator, next.Collector = "", ""
	case role == Operator:
		next.Operator = digest
	case pin != "" && next.Operator == "":
		return errors.New("set the operator's PIN first")
	default:
		next.Collector = digest
	}
	if next.Operator != "" && next.Operator == next.Collector {
		return errors.New("the two PINs must differ")
	}
	if err := l.file.Save(next); err != nil {
		return err
	}
	l.record = next
	return nil
}

// Wait is how long it is until another guess is heard.
func (l *Lock) Wait(now time.Duration) time.Duration {
	if l.Wrong < freeGuesses {
		return 0
	}
	return max(0, l.lastGuess+min(firstWait<<min(l.Wrong-freeGuesses, 10), longestWait)-now)
}

// Try gives the role that a PIN has.
func (l *Lock) Try(pin string, now time.Duration) (Role, error) {
	if wait := l.Wait(now); wait > 0 {
		return Nobody, fmt.Errorf("too many wrong PINs; wait %v", wait.Round(time.Second))
	}
	if pin == "" {
		return Nobody, errors.New("enter the PIN")
	}
	role, wrong := map[string]Role{l.Operator: Operator, l.Collector: Collector}[l.digest(pin)], l.Wrong
	switch role {
	case Nobody:
		l.Wrong, l.lastGuess = wrong+1, now
	case Operator: // or a collector could guess for ever, between entries of their own PIN
		l.Wrong = 0
	}
	if l.Wrong != wrong && l.Salt != "" {
		_ = l.file.Save(l.record) // a full card must not keep the operator out
	}
	if role == Nobody {
		return Nobody, errors.New("that is not the PIN")
	}
	return role, nil
}
