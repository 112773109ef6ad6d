package bus

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"upright/input"
)

func TestBadCommandsSayWhatTheyLack(t *testing.T) {
	for line, want := range map[string]string{
		`tick`:                                       "not a command",
		`{}`:                                         "no command",
		`{"cmd":"tick","n":-1}`:                      `"n"`,
		`{"cmd":"tick","n":1.5}`:                     "not a command",
		`{"cmd":"tick","n":99999999999}`:             "limit",
		`{"cmd":"tap"}`:                              `"switch"`,
		`{"cmd":"tap","switch":"p5.start"}`:          "p5.start",
		`{"cmd":"aim","x":0.5}`:                      `"y"`,
		`{"cmd":"aim","player":0,"x":0,"y":0}`:       `"player"`,
		`{"cmd":"axis","axis":"x","value":2}`:        `"value"`,
		`{"cmd":"axis","axis":"sideways","value":0}`: `"axis"`,
		`{"cmd":"launch"}`:                           `"game"`,
		`{"cmd":"screenshot"}`:                       `"path"`,
	} {
		if _, err := ParseCommand([]byte(line)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", line, err, want)
		}
	}
}

func TestEventsKeepFieldsThatAreZero(t *testing.T) {
	var out strings.Builder
	w := NewWriter[Event](&out)
	for _, e := range []Event{State(MenuScreen, "", 0, 0, Vars{}), Coin(1, 0), Seek(0), Print("")} {
		if err := w.Send(e); err != nil {
			t.Fatal(err)
		}
	}
	const want = `{"event":"state","screen":"menu","game":"","credits":0,"frame":0,"vars":{}}
{"event":"coin","chute":1,"credits":0}
{"event":"seek","frame":0}
{"event":"print","text":""}
`
	if out.String() != want {
		t.Fatalf("got\n%s", out.String())
	}
}

func TestALongLineIsPassedOver(t *testing.T) {
	longest := strings.Repeat("x", MaxLine)
	r := NewReader(strings.NewReader("a\r\n\n  \n" + longest + "x\n" + longest + "\r\nb"))
	var lengths []int
	for line, err := r.Line(); !errors.Is(err, io.EOF); line, err = r.Line() {
		if lengths = append(lengths, len(line)); (len(line) == 0) != errors.Is(err, ErrLongLine) {
			t.Fatalf("a line of %d bytes came with %v", len(line), err)
		}
	}
	if want := []int{1, 0, MaxLine, 1}; !slices.Equal(lengths, want) {
		t.Fatalf("got lines of %v, want %v", lengths, want)
	}
}

func FuzzParseCommand(f *testing.F) {
	f.Add([]byte(`{"cmd":"aim","player":2,"x":0.5,"y":-1}`))
	f.Add([]byte("\ufeff" + `{"cmd":"press","switch":"p1.start"}`))
	f.Add([]byte(`{"cmd":"axis","axis":"x","value":1}`))
	f.Fuzz(func(t *testing.T, line []byte) {
		command, err := ParseCommand(line)
		if err != nil {
			return
		}
		// Whatever is accepted must reach the kiosk unchanged, with a seat that it can index.
		var wire strings.Builder
		e := command.Input()
		if err := NewWriter[input.Event](&wire).Send(e); err != nil {
			t.Fatal(err)
		}
		if got, err := Receive[input.Event](NewReader(strings.NewReader(wire.String()))); err != nil || got != e {
			t.Fatalf("sent %+v, received %+v (%v)", e, got, err)
		}
		if e.Kind == input.Aim && !e.Player.Valid() {
			t.Fatalf("accepted player %d", e.Player)
		}
	})
}
