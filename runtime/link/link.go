// Package link is the kiosk's end of its socket to the core.
package link

import (
	"errors"
	"net"
	"os"
	"time"

	"upright/appliance/bus"
)

// lastWords is how long a kiosk has to save and stop once the core has let go of it.
const lastWords = 3 * time.Second

// Link implements director.Link.
type Link struct {
	writer *bus.Writer[bus.Report]
	// Orders closes when the core ends the link, or dies.
	Orders chan bus.Order
	// Saved has the answers to the editor's changes, which another goroutine waits for. It closes with Orders.
	Saved chan string
}

// Connect takes the socket that the core gave this process.
func Connect() (*Link, bus.Hello, error) {
	file := os.NewFile(bus.LinkFile, "core")
	conn, err := net.FileConn(file) // a copy that programs we start do not inherit
	if err = errors.Join(err, file.Close()); err != nil {
		return nil, bus.Hello{}, err
	}
	reader := bus.NewReader(conn)
	first, err := bus.Receive[bus.Order](reader)
	if err != nil || first.Hello == nil {
		return nil, bus.Hello{}, errors.Join(errors.New("the core did not say hello"), err)
	}
	l := &Link{bus.NewWriter[bus.Report](conn), make(chan bus.Order, 4096), make(chan string, 1)}
	go func() {
		for {
			order, err := bus.Receive[bus.Order](reader)
			if err != nil {
				break
			}
			if order.Saved != nil {
				l.Saved <- *order.Saved
			} else {
				l.Orders <- order
			}
		}
		close(l.Orders)
		close(l.Saved)
		time.Sleep(first.Hello.Settings.Deadline(lastWords))
		os.Exit(1)
	}()
	return l, *first.Hello, nil
}

// Send can fail only when the core is gone, which closes Orders.
func (l *Link) Send(r bus.Report) { _ = l.writer.Send(r) }

// Ask implements director.Link.
func (l *Link) Ask(r bus.Report, obey func(bus.Order)) bool {
	l.Send(r)
	for order := range l.Orders {
		if obey(order); order.Answer != nil {
			return *order.Answer
		}
	}
	return false
}
