package core

import (
	"io"
	"sync"

	"upright/appliance/bus"
)

// outbox writes messages in order without ever making the core wait for their reader.
type outbox[Message any] struct {
	mu     sync.Mutex
	change sync.Cond
	queue  []Message
	closed bool
	done   sync.WaitGroup
}

func newOutbox[Message any](out io.Writer) *outbox[Message] {
	o := &outbox[Message]{}
	o.change.L = &o.mu
	writer := bus.NewWriter[Message](out)
	o.done.Go(func() {
		for batch := o.take(); batch != nil; batch = o.take() {
			for _, m := range batch {
				_ = writer.Send(m) // a reader that has gone is noticed elsewhere
			}
		}
	})
	return o
}

func (o *outbox[Message]) take() []Message {
	o.mu.Lock()
	defer o.mu.Unlock()
	for o.queue == nil && !o.closed {
		o.change.Wait()
	}
	batch := o.queue
	o.queue = nil
	return batch
}

func (o *outbox[Message]) send(m Message) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.queue = append(o.queue, m)
	o.change.Signal()
}

// close returns once everything has been written.
func (o *outbox[Message]) close() {
	o.mu.Lock()
	o.closed = true
	o.change.Signal()
	o.mu.Unlock()
	o.done.Wait()
}
