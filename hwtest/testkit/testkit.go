// Package testkit holds the checks that many packages' tests share.
package testkit

import (
	"errors"
	"time"
)

// T is a testing.TB or a rapid.T.
type T interface {
	Helper()
	Fatal(args ...any)
	Fatalf(format string, args ...any)
}

// Must ends the test at any error.
func Must(t T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// patience allows for a machine that is busy with other work.
const patience = 3 * time.Minute

// Eventually waits until something holds.
func Eventually(t T, what string, holds func() bool) {
	t.Helper()
	began := time.Now()
	for !holds() {
		waited := time.Since(began)
		if waited > patience {
			t.Fatalf("gave up waiting: %s", what)
		}
		time.Sleep(min(time.Millisecond+waited/10, 10*time.Millisecond))
	}
}
