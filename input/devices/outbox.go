package devices

import "sync"

const (
	channelSize = 1024
	// Past this many unread reports, readers wait and the kernel's queues fill instead.
	mostWaiting = 1 << 16
)

// outbox delivers reports in order and never blocks the sender, so whoever
// reads them can call the Hub's methods without deadlock.
type outbox struct {
	reports chan Report
	closing chan struct{}

	mu      sync.Mutex
	changed sync.Cond
	waiting []Report
	closed  bool
}

func newOutbox() *outbox {
	o := &outbox{reports: make(chan Report, channelSize), closing: make(chan struct{})}
	o.changed.L = &o.mu
	return o
}

func (o *outbox) send(r Report) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.closed {
		return
	}
	if len(o.waiting) == 0 {
		select {
		case o.reports <- r:
			return
		default:
		}
	}
	o.waiting = append(o.waiting, r)
	o.changed.Broadcast()
}

// awaitRoom holds a reader back while the backlog is at its limit.
func (o *outbox) awaitRoom() {
	o.mu.Lock()
	defer o.mu.Unlock()
	for len(o.waiting) >= mostWaiting && !o.closed {
		o.changed.Wait()
	}
}

// pump moves the backlog to the channel until the outbox is closed.
func (o *outbox) pump() {
	defer close(o.reports)
	o.mu.Lock()
	defer o.mu.Unlock()
	for !o.closed {
		if len(o.waiting) == 0 {
			o.changed.Wait()
			continue
		}
		next := o.waiting[0]
		o.mu.Unlock()
		select {
		case o.reports <- next:
		case <-o.closing:
		}
		o.mu.Lock()
		o.waiting = o.waiting[1:]
		o.changed.Broadcast()
	}
}

func (o *outbox) close() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.closed = true
	close(o.closing)
	o.changed.Broadcast()
}
