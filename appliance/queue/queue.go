// Package queue is a channel with no limit, for senders that must never wait.
package queue

import "sync"

// Queue feeds a channel without ever blocking the sender or dropping an item.
type Queue[T any] struct {
	out chan T

	mu     sync.Mutex
	change sync.Cond
	items  []T
	closed bool
}

// New gives an empty queue.
func New[T any]() *Queue[T] {
	q := &Queue[T]{out: make(chan T)}
	q.change.L = &q.mu
	go q.deliver()
	return q
}

// Out gives the items in order.
func (q *Queue[T]) Out() <-chan T { return q.out }

// Add may be called from any goroutine.
func (q *Queue[T]) Add(item T) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.items = append(q.items, item)
	q.change.Signal()
}

// Close closes the channel once everything has been read from it.
func (q *Queue[T]) Close() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.closed = true
	q.change.Signal()
}

func (q *Queue[T]) take() (items []T) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for q.items == nil && !q.closed {
		q.change.Wait()
	}
	items, q.items = q.items, nil
	return items
}

func (q *Queue[T]) deliver() {
	defer close(q.out)
	for items := q.take(); items != nil; items = q.take() {
		for _, item := range items {
			q.out <- item
		}
	}
}
