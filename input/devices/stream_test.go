package devices_test

import (
	"io"
	"io/fs"
	"sync/atomic"
	"testing"

	"upright/appliance/storage"
	"upright/hwtest/sim/controls"
	"upright/hwtest/sim/plugboard"
	"upright/hwtest/testkit"
	"upright/input/devices"
	"upright/input/node"
)

type connector = func(path string, grab bool) (devices.Conn, error)

// stream is a node whose records are any bytes at all.
type stream struct {
	io.ReadCloser
	state node.State
}

func (s stream) State() (node.State, error) { return s.state, nil }

// sending makes the first node that is opened give those bytes, and lets no other open.
func sending(connect connector, bytes io.ReadCloser) connector {
	var taken atomic.Bool
	return func(path string, grab bool) (devices.Conn, error) {
		if taken.Swap(true) {
			return nil, fs.ErrNotExist
		}
		conn, err := connect(path, grab)
		if err != nil {
			return nil, err
		}
		defer conn.Close()
		state, err := conn.State()
		return stream{bytes, state}, err
	}
}

func withOne(t testing.TB, name string) devices.Options {
	root := t.TempDir()
	board, err := plugboard.New(root)
	testkit.Must(t, err)
	model, err := controls.Lookup(name, "1", 1)
	testkit.Must(t, err)
	_, err = board.Plug(model)
	testkit.Must(t, err)
	return devices.Options{Data: storage.Data(t.TempDir()), Cabinet: true, Root: root, Connect: board.Connect}
}

func openOn(t testing.TB, o devices.Options, bytes io.ReadCloser) *devices.Hub {
	o.Connect = sending(o.Connect, bytes)
	hub, err := devices.Open(o)
	testkit.Must(t, err)
	t.Cleanup(func() { testkit.Must(t, hub.Close()) })
	return hub
}
