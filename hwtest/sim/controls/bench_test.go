package controls_test

import (
	"fmt"
	"strings"
	"testing"

	"upright/hwtest/sim/controls"
	"upright/input/node"
)

type tape struct {
	log  *strings.Builder
	node int
}

func (w tape) Send(records ...node.Record) error {
	for _, r := range records {
		fmt.Fprintf(w.log, "%d:%x=%d ", w.node, r.Code, r.Value)
	}
	return nil
}

func (w tape) Close() error {
	fmt.Fprintf(w.log, "%d:gone ", w.node)
	return nil
}

func TestLinesWorkDevicesAndBadOnesChangeNothing(t *testing.T) {
	var log strings.Builder
	bench := controls.Bench{Plug: func(m controls.Model) (*controls.Device, error) {
		return &controls.Device{Model: m, Wires: []controls.Wire{tape{&log, 0}, tape{&log, 1}}}, nil
	}}
	for _, line := range []string{"plug a blamcon 2", "tap a key_2", "shoot a 1 0", "shoot a -1 0"} {
		if err := bench.Do(line); err != nil {
			t.Fatal(err)
		}
	}
	for _, line := range []string{"", "plug a xbox", "plug b", "plug b toaster", "plug b xbox two", "tap b KEY_1", "tap a BTN_Z", "aim a 1", "kick a"} {
		if bench.Do(line) == nil {
			t.Errorf("%q was accepted", line)
		}
	}
	const want = "0:3=1 0:3=0 1:0=32767 1:1=0 1:110=1 1:110=0 1:0=0 1:1=0 1:111=1 1:111=0 0:gone 1:gone "
	if err := bench.Close(); err != nil || log.String() != want {
		t.Errorf("got %s, %v", &log, err)
	}
}
