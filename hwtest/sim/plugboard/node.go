package plugboard

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"
	"syscall"
	"time"

	"github.com/holoplot/go-evdev"

	"upright/input"
	"upright/input/devices"
	"upright/input/node"
)

// Node is one simulated evdev node.
type Node struct {
	board      *Board
	tree       *tree
	plug, path string

	held    []evdev.EvCode
	axes    map[evdev.EvCode]evdev.AbsInfo
	clients []*client
}

type client struct {
	*os.File
	feed *os.File
	node *Node
	grab bool
}

// Connect opens a node, as devices.Options.Connect does.
func (b *Board) Connect(path string, grab bool) (devices.Conn, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	n := b.nodes[path]
	if n == nil {
		return nil, fs.ErrNotExist
	}
	if grab && n.grabbed() {
		return nil, syscall.EBUSY
	}
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	c := &client{File: r, feed: w, node: n, grab: grab}
	n.clients = append(n.clients, c)
	return c, nil
}

func (n *Node) grabbed() bool {
	return slices.ContainsFunc(n.clients, func(c *client) bool { return c.grab })
}

// Use reports whether anything has the node open, and whether grabbed.
func (n *Node) Use() (open, grabbed bool) {
	n.board.mu.Lock()
	defer n.board.mu.Unlock()
	return len(n.clients) > 0, n.grabbed()
}

// Send delivers one frame.
func (n *Node) Send(records ...node.Record) error {
	return n.SendAt(input.Now(), records...)
}

// SendAt delivers one frame, stamped with some other time.
func (n *Node) SendAt(at time.Duration, records ...node.Record) error {
	return n.deliver(records, node.Frame(at, records...))
}

// Overflow changes the node's state as a full queue does: readers get
// SYN_DROPPED and the tail of a frame in place of the records.
func (n *Node) Overflow(records ...node.Record) error {
	dropped := node.Record{Type: evdev.EV_SYN, Code: evdev.SYN_DROPPED}
	return n.deliver(records, node.Frame(input.Now(), dropped, records[len(records)-1]))
}

func (n *Node) deliver(records []node.Record, bytes []byte) error {
	n.board.mu.Lock()
	for _, r := range records {
		switch axis := n.axes[r.Code]; r.Type {
		case evdev.EV_KEY:
			n.held = slices.DeleteFunc(n.held, func(code evdev.EvCode) bool { return code == r.Code })
			if r.Value != 0 {
				n.held = append(n.held, r.Code)
			}
		case evdev.EV_ABS:
			axis.Value = r.Value
			n.axes[r.Code] = axis
		}
	}
	clients := slices.Clone(n.clients)
	n.board.mu.Unlock()
	var err error
	for _, c := range clients {
		_, e := c.feed.Write(bytes)
		err = errors.Join(err, e)
	}
	return err
}

// Close unplugs the node's device, and ends its readers' input.
func (n *Node) Close() error {
	n.board.mu.Lock()
	defer n.board.mu.Unlock()
	if n.board.nodes[n.path] != n {
		return nil
	}
	delete(n.board.nodes, n.path)
	err := n.tree.remove(n.plug)
	for _, c := range n.clients {
		err = errors.Join(err, c.feed.Close())
	}
	n.clients = nil
	return err
}

func (c *client) State() (node.State, error) {
	c.node.board.mu.Lock()
	defer c.node.board.mu.Unlock()
	return node.State{Held: slices.Clone(c.node.held), Absolute: maps.Clone(c.node.axes)}, nil
}

func (c *client) Close() error {
	c.node.board.mu.Lock()
	defer c.node.board.mu.Unlock()
	c.node.clients = slices.DeleteFunc(c.node.clients, func(other *client) bool { return other == c })
	c.feed.Close() // unplugging may have closed it already
	return c.File.Close()
}
