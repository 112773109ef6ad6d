package core

import (
	"io"
	"sync"

	"upright/appliance/bus"
	"upright/appliance/queue"
)

// outbox writes messages in order without ever making the core wait for their reader.
type outbox[Message any] struct {
	*queue.Queue[Message]
	writing sync.WaitGroup
}

func newOutbox[Message any](out io.Writer) *outbox[Message] {
	o, writer := &outbox[Message]{Queue: queue.New[Message]()}, bus.NewWriter[Message](out)
	o.writing.Go(func() {
		for m := range o.Out() {
			_ = writer.Send(m) // a reader that has gone is noticed elsewhere
		}
	})
	return o
}

// close returns once everything has been written.
func (o *outbox[Message]) close() {
	o.Close()
	o.writing.Wait()
}
