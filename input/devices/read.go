package devices

import (
	"bufio"
	"io"
	"time"

	"github.com/holoplot/go-evdev"

	"upright/input"
	"upright/input/node"
	"upright/input/translate"
)

// longestFrame is far above any real one. A longer frame is treated as lost.
const longestFrame = 4096

// link is an open node.
type link struct {
	info    node.Info
	conn    Conn
	state   *translate.Node
	reading bool
	// opened is the state when the node was opened, before any of its records.
	opened node.State

	// These are guarded by Hub.live.
	owner *unit
	dead  bool
}

// unit is an attached device.
type unit struct {
	id         ID
	translator *translate.Translator
}

// read passes a node's frames on until it is unplugged or closed.
func (h *Hub) read(l *link) {
	defer h.wake()
	defer h.unplug(l)
	records := bufio.NewReaderSize(l.conn, 256*node.RecordSize)
	raw := make([]byte, node.RecordSize)
	var frame []node.Record
	dropped := false
	for {
		if _, err := io.ReadFull(records, raw); err != nil {
			return
		}
		switch r := node.Decode(raw); {
		case r.Type == evdev.EV_SYN && r.Code == evdev.SYN_REPORT:
			h.out.awaitRoom()
			if dropped {
				h.resync(l, r.At)
			} else {
				h.frame(l, frame, r.At)
			}
			frame, dropped = frame[:0], false
		case r.Type == evdev.EV_SYN && r.Code == evdev.SYN_DROPPED, len(frame) == longestFrame:
			dropped = true
		default:
			frame = append(frame, r)
		}
	}
}

func (h *Hub) frame(l *link, records []node.Record, at time.Duration) {
	h.live.Lock()
	defer h.live.Unlock()
	if u := l.owner; u != nil {
		h.publish(u, u.translator.Frame(l.state, records, at), false)
	}
}

// resync asks a node where its controls are, and reports the difference.
func (h *Hub) resync(l *link, at time.Duration) {
	// A node that cannot answer is going away, and its keys count as released.
	state, _ := l.conn.State()
	h.live.Lock()
	defer h.live.Unlock()
	if u := l.owner; u != nil {
		h.publish(u, u.translator.Frame(l.state, l.state.Changes(state), at), true)
	}
}

// unplug closes a node and releases what it held.
func (h *Hub) unplug(l *link) {
	h.live.Lock()
	h.hand(l, nil)
	l.dead = true
	h.live.Unlock()
	_ = l.conn.Close() // it was only read, and may be closed already
}

// hand gives a node to a device, or to none. The caller holds h.live.
func (h *Hub) hand(l *link, to *unit) {
	if l.owner == to || l.dead {
		return
	}
	if from := l.owner; from != nil {
		h.publish(from, from.translator.Unplug(l.state, input.Now()), true)
	}
	l.owner = to
}

func (h *Hub) publish(u *unit, outputs []translate.Output, inferred bool) {
	for _, o := range outputs {
		h.out.send(Report{Device: u.id, Event: o.Event, Raw: o.Raw, Edge: o.Edge, Inferred: inferred})
	}
}
