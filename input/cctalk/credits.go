package cctalk

import (
	"fmt"
	"slices"
)

// Event is a coin or an error in the acceptor's buffer. Position 0 marks an
// error, and Detail is then its code; for a coin it is the sorter path.
type Event struct{ Position, Detail byte }

// The error codes that mean someone is pulling a coin back.
const (
	goingBackwards = 17
	stringDetected = 20
)

// Stringing reports whether the event is an attempt to pull a coin back.
func (e Event) Stringing() bool {
	return e.Position == 0 && (e.Detail == goingBackwards || e.Detail == stringDetected)
}

const buffered = 5

// reading is a reply to ReadCredits. The counter wraps from 255 to 1, and is 0
// only after a reset.
type reading struct {
	counter int
	events  [buffered]Event // newest first
}

func parseReading(data []byte) (reading, error) {
	if len(data) != 1+2*buffered {
		return reading{}, fmt.Errorf("a list of credits has %d bytes, not %d", 1+2*buffered, len(data))
	}
	r := reading{counter: int(data[0])}
	for i := range r.events {
		r.events[i] = Event{data[1+2*i], data[2+2*i]}
	}
	return r, nil
}

// since gives the events after an earlier reading, oldest first, and how many
// more fell out of the buffer unseen.
func (r reading) since(old reading) (events []Event, lost int, reset bool) {
	count := r.counter - old.counter
	if count < 0 {
		count += 255
	}
	// A reset that further events have hidden shows as a buffer that is still
	// part empty and does not carry on from the old one.
	partEmpty := r.counter < buffered && r.events[r.counter] == Event{}
	carriesOn := count < buffered && slices.Equal(r.events[count:], old.events[:buffered-count])
	if old.counter != 0 && (r.counter == 0 || partEmpty && !carriesOn) {
		count, reset = r.counter, true
	}
	events = slices.Clone(r.events[:min(count, buffered)])
	slices.Reverse(events)
	return events, count - len(events), reset
}
