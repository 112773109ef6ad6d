package cctalk

import (
	"bytes"
	"encoding/hex"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func wire(text string) []byte {
	data, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	if err != nil {
		panic(err)
	}
	return data
}

var (
	creditsRequest = Frame{To: 2, From: HostAddress, Header: ReadCredits}
	creditsReply   = wire("01 0B 02 00 06 06 04 00 14 00 17 06 04 0D 02 9E")
)

func TestTheManualsCreditsReadOldestFirstWithOrWithoutEcho(t *testing.T) {
	for _, echo := range [][]byte{nil, wire("02 00 01 E5 18")} {
		heard := slices.Concat(echo, creditsReply)
		for n := range heard {
			if _, err := (Codec{}).Answer(creditsRequest, heard[:n]); !errors.Is(err, ErrIncomplete) {
				t.Fatalf("after %d bytes: %v", n, err)
			}
		}
		data, err := Codec{}.Answer(creditsRequest, heard)
		r, parseErr := parseReading(data)
		events, lost, _ := r.since(reading{})
		want := []Event{{13, 2}, {6, 4}, {0, 23}, {0, 20}, {6, 4}}
		if err != nil || parseErr != nil || lost != 1 || !slices.Equal(events, want) || !events[3].Stringing() || events[2].Stringing() {
			t.Errorf("%v, %d lost, %v, %v", events, lost, err, parseErr)
		}
	}
}

func TestNoReplyWithOneBadByteIsBelieved(t *testing.T) {
	for i := range creditsReply {
		for flip := 1; flip < 256; flip++ {
			heard := slices.Clone(creditsReply)
			heard[i] ^= byte(flip)
			if data, err := (Codec{}).Answer(creditsRequest, heard); err == nil {
				if _, err := parseReading(data); err == nil {
					t.Fatalf("believed % X", heard)
				}
			}
		}
	}
}

func TestBusyRefusedAndMisaddressedRepliesAreErrors(t *testing.T) {
	for _, f := range []Frame{{To: 1, From: 2, Header: Busy}, {To: 1, From: 2, Header: 5}, {To: 1, From: 3}, {To: 4, From: 2}} {
		if _, err := (Codec{}).Answer(creditsRequest, Codec{}.Encode(f)); err == nil || errors.Is(err, ErrIncomplete) {
			t.Errorf("%+v gave %v", f, err)
		}
	}
}

func TestTheCRCFrameIsThePublishedOne(t *testing.T) {
	const reset = 1
	if got := (Codec{CRC: true}).Encode(Frame{To: 40, Header: reset}); !bytes.Equal(got, wire("28 00 46 01 3F")) {
		t.Errorf("% X", got)
	}
}

func TestAnAcceptorWithNoMasterInhibitIsOpenedAndShut(t *testing.T) {
	host := Host{Address: 2, Enabled: 0x0103}
	var enabled []byte
	acceptor := func(request Frame) ([]byte, error) {
		switch request.Header {
		case MasterInhibit:
			return nil, errors.New("there was no reply")
		case CoinInhibits:
			enabled = request.Data
		case ReadCredits:
			return make([]byte, 1+2*buffered), nil
		case Category:
			return []byte("Coin Acceptor"), nil
		}
		return nil, nil
	}
	for _, accept := range []bool{false, true, false} {
		want := map[bool][]byte{false: {0, 0}, true: {3, 1}}[accept]
		if _, err := host.Poll(acceptor, accept); err != nil || !bytes.Equal(enabled, want) {
			t.Errorf("told %v, it takes the coins % X: %v", accept, enabled, err)
		}
	}
}

func (r reading) after(events ...Event) reading {
	for _, e := range events {
		copy(r.events[1:], r.events[:])
		r.events[0], r.counter = e, r.counter%255+1
	}
	return r
}

func TestTheCounterWrapsFrom255To1(t *testing.T) {
	full := [buffered]Event{{1, 1}, {1, 1}, {1, 1}, {1, 1}, {1, 1}}
	if events, lost, reset := (reading{2, full}).since(reading{254, full}); len(events) != 3 || lost != 0 || reset {
		t.Errorf("%v, %d lost, reset %v", events, lost, reset)
	}
}

func TestEveryEventIsSeenOnceOrCountedLost(t *testing.T) {
	event := rapid.Custom(func(t *rapid.T) Event { return Event{rapid.ByteRange(0, 2).Draw(t, "position"), 1} })
	rapid.Check(t, func(t *rapid.T) {
		old := reading{}.after(slices.Repeat([]Event{{3, 1}}, rapid.IntRange(0, 520).Draw(t, "earlier"))...)
		base, most := old, 20
		wasReset := rapid.Bool().Draw(t, "reset")
		if wasReset {
			base, most = reading{}, buffered-1
		}
		happened := rapid.SliceOfN(event, 0, most).Draw(t, "events")
		events, lost, reset := base.after(happened...).since(old)
		if lost != max(0, len(happened)-buffered) || !slices.Equal(events, happened[lost:]) || reset != (wasReset && old.counter != 0) {
			t.Fatalf("saw %v, %d lost, reset %v", events, lost, reset)
		}
	})
}

func TestAnotherKindOfDeviceIsNeverEnabled(t *testing.T) {
	host := Host{Address: 2, Enabled: 1}
	var asked []Header
	_, err := host.Poll(func(request Frame) ([]byte, error) {
		asked = append(asked, request.Header)
		return []byte("Payout"), nil
	}, true)
	if err == nil || !strings.Contains(err.Error(), "Payout") || !reflect.DeepEqual(asked, []Header{SimplePoll, Category}) {
		t.Errorf("asked %v: %v", asked, err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(creditsReply, false)
	f.Add(append(wire("02 00 01 E5 18"), creditsReply...), false)
	f.Add(Codec{CRC: true}.Encode(Frame{To: 1, Data: creditsReply[4:15]}), true)
	f.Fuzz(func(t *testing.T, heard []byte, crc bool) {
		codec := Codec{CRC: crc}
		if frame, rest, err := codec.Decode(heard); err == nil && !bytes.Equal(append(codec.Encode(frame), rest...), heard) {
			t.Fatalf("% X read as %+v", heard, frame)
		}
		payload := heard[:min(len(heard), 255)]
		if data, err := codec.Answer(creditsRequest, codec.Encode(Frame{To: 1, From: 2, Data: payload})); err != nil || !bytes.Equal(data, payload) {
			t.Fatalf("% X came back as % X: %v", payload, data, err)
		}
		host := Host{Address: 2, identified: true, place: []byte{0: byte(len(heard)), 2 * buffered: 0}}
		report, _ := host.Poll(func(request Frame) ([]byte, error) { return codec.Answer(request, heard) }, true)
		if len(report.Events) > buffered || report.Lost < 0 || report.Lost > 255-buffered {
			t.Fatalf("% X gave %+v", heard, report)
		}
	})
}
