package kiosk

import (
	"errors"
	"net"
	"os"
	"time"

	"upright/appliance/bus"
)

// lastWords is how long a kiosk has to save and stop once the core has let go of it.
const lastWords = 3 * time.Second

// link implements director.Link.
type link struct {
	writer *bus.Writer[bus.Report]
	// orders closes when the core ends the link, or dies.
	orders chan bus.Order
}

func connect() (*link, bus.Hello, error) {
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
	l := &link{bus.NewWriter[bus.Report](conn), make(chan bus.Order, 4096)}
	go func() {
		for {
			order, err := bus.Receive[bus.Order](reader)
			if err != nil {
				break
			}
			l.orders <- order
		}
		close(l.orders)
		time.Sleep(first.Hello.Settings.Deadline(lastWords))
		os.Exit(1)
	}()
	return l, *first.Hello, nil
}

// Send can fail only when the core is gone, which closes orders.
func (l *link) Send(r bus.Report) { _ = l.writer.Send(r) }

func (l *link) Ask(r bus.Report, obey func(bus.Order)) bool {
	l.Send(r)
	for order := range l.orders {
		if obey(order); order.Answer != nil {
			return *order.Answer
		}
	}
	return false
}
