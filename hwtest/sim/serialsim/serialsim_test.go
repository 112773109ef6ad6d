package serialsim

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"upright/appliance/hardware/serialport"
)

// The drivers' tests trust the simulator, so it is held to the manuals' bytes.
func TestTheAcceptorEchoesAndRepliesAsTheManualsShow(t *testing.T) {
	a, err := NewAcceptor(filepath.Join(t.TempDir(), "tty"), nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = a.Unplug() })
	port, err := serialport.Open(a.Port(), 9600)
	if err != nil {
		t.Fatal(err)
	}
	defer port.Close()
	a.Record([2]byte{1, 1}, [2]byte{13, 2}, [2]byte{6, 4}, [2]byte{0, 23}, [2]byte{0, 20}, [2]byte{6, 4})
	for _, c := range []struct{ request, reply string }{
		{"\x02\x00\x01\xFE\xFE", ""},
		{"\x02\x00\x01\xFE\xFF", " 01 00 02 00 FD"},
		{"\x02\x00\x01\xF5\x08", " 01 0D 02 00 43 6F 69 6E 20 41 63 63 65 70 74 6F 72 16"},
		{"\x02\x00\x01\xE8\x15", " 01 01 02 00 00 FC"},
		{"\x02\x00\x01\xE5\x18", " 01 0B 02 00 06 06 04 00 14 00 17 06 04 0D 02 9E"},
		{"\x02\x00\x01\x01\xFC", " 01 00 02 00 FD"},
	} {
		if _, err := port.Send([]byte(c.request), time.Minute); err != nil {
			t.Fatal(err)
		}
		var heard []byte
		for want := fmt.Sprintf("% X", c.request) + c.reply; fmt.Sprintf("% X", heard) != want; {
			select {
			case data := <-port.Incoming():
				heard = append(heard, data...)
			case <-time.After(20 * time.Second):
				t.Fatalf("heard % X, want %s", heard, want)
			}
		}
	}
}

func TestTheGunsHaveTheFirmwaresTraps(t *testing.T) {
	for _, c := range []struct {
		model  string
		writes []string
		want   GunState
	}{
		{"openfire", []string{"F0x2x1"}, GunState{}},
		{"openfire", []string{"S6", "EF0x2x1"}, GunState{Started: true, Kicks: 1}},
		{"openfire", []string{"S6", "MDx3E"}, GunState{Started: true}},
		{"openfire", []string{"S6", "F0x", "2x1"}, GunState{Started: true, Abuses: 6}},
		{"openfire", []string{"S6", "F0x1"}, GunState{Started: true, Abuses: 1}},
		{"rs3", []string{"ZS", "Z0"}, GunState{Started: true, Abuses: 1}},
	} {
		g := &Gun{Cable: Cable{say: func(string) {}}, commands: gunModels[c.model].commands}
		for _, write := range c.writes {
			g.take([]byte(write))
		}
		if g.State() != c.want {
			t.Errorf("%s after %q is %+v", c.model, c.writes, g.State())
		}
	}
}
