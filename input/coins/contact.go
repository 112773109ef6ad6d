// Package coins is the logic of the coin door: which closures are coins, and
// when meters and the ticket motor run. Time comes in as an argument, as a
// reading of any clock that never goes back.
package coins

import (
	"math"
	"time"
)

// Never is the time of something that is not due.
const Never = time.Duration(math.MaxInt64)

// Window is the shape of a good pulse: closed for Min to Max, then open for
// Gap. After the first Min, a shorter opening is bounce within the same pulse.
type Window struct{ Min, Max, Gap time.Duration }

type verdict uint8

const (
	undecided verdict = iota
	good
	tooLong
)

// contact turns one switch's edges into pulses. It judges by the edges' own
// times, so edges that are delivered late change nothing.
type contact struct {
	Window
	closed     bool
	formed     bool          // the pulse has been closed for Min
	judged     bool          // and its verdict is out
	start, end time.Duration // its first closing and last opening
}

// close reports whether the edge starts a pulse, where it might be bounce.
func (c *contact) close(at time.Duration) bool {
	c.closed = true
	if c.formed && at-c.end < c.Gap {
		return false
	}
	c.start, c.formed, c.judged = at, false, false
	return true
}

func (c *contact) open(at time.Duration) {
	c.closed, c.end = false, at
	c.formed = c.formed || at-c.start >= c.Min
}

// due is when judge will next have a verdict.
func (c *contact) due() time.Duration {
	if c.closed || !c.formed || c.judged {
		return Never
	}
	return c.end + c.Gap
}

func (c *contact) judge(now time.Duration) verdict {
	if now < c.due() {
		return undecided
	}
	c.judged = true
	if c.end-c.start > c.Max {
		return tooLong
	}
	return good
}

// jamsAt is when the switch will have been closed for too long.
func (c *contact) jamsAt() time.Duration {
	if !c.closed {
		return Never
	}
	return c.start + c.Max + 1
}
