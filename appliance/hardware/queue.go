package hardware

import "sync"

// queue feeds a channel without ever blocking the sender or dropping an item.
type queue[T any] struct {
	out  chan T
	wake bell

	mu     sync.Mutex
	items  []T
	closed bool
}

func newQueue[T any]() *queue[T] {
	q := &queue[T]{out: make(chan T), wake: newBell()}
	go q.deliver()
	return q
}

func (q *queue[T]) add(item T) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.items = append(q.items, item)
	q.wake.ring()
}

// close closes the channel once everything has been read from it.
func (q *queue[T]) close() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.closed = true
	q.wake.ring()
}

func (q *queue[T]) deliver() {
	for range q.wake {
		q.mu.Lock()
		items, closed := q.items, q.closed
		q.items = nil
		q.mu.Unlock()
		for _, item := range items {
			q.out <- item
		}
		if closed {
			close(q.out)
			return
		}
	}
}
