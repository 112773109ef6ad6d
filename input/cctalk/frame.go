// Package cctalk is the host's side of the ccTalk protocol for coin acceptors.
// It knows frames and what to ask next, and nothing of ports or clocks.
package cctalk

import (
	"bytes"
	"errors"
	"fmt"
)

// Baud is the speed of the bus.
const Baud = 9600

// HostAddress is the cabinet's own address.
const HostAddress = 1

// Header says what a frame asks.
type Header byte

// The headers that the host uses. A reply's is Reply; an empty reply is an ACK.
const (
	Reply         Header = 0
	Busy          Header = 6
	MasterInhibit Header = 228
	ReadCredits   Header = 229
	CoinInhibits  Header = 231
	SelfCheck     Header = 232
	Category      Header = 245
	SimplePoll    Header = 254
)

// Frame is one message. Data is at most 255 bytes.
type Frame struct {
	To, From byte
	Header   Header
	Data     []byte
}

// Errors in reading a frame.
var (
	ErrIncomplete = errors.New("the frame is incomplete")
	ErrChecksum   = errors.New("the checksum is wrong")
)

// Codec reads and writes frames. With CRC, a CRC-16 takes the places of the
// source address (low byte) and the checksum (high byte), so From is lost.
type Codec struct{ CRC bool }

const overhead = 5 // destination, length, source, header, checksum

// Encode gives a frame's bytes.
func (c Codec) Encode(f Frame) []byte {
	wire := append([]byte{f.To, byte(len(f.Data)), f.From, byte(f.Header)}, f.Data...)
	if c.CRC {
		crc := crc16(crc16(0, wire[:2]), wire[3:])
		wire[2] = byte(crc)
		return append(wire, byte(crc>>8))
	}
	var sum byte
	for _, b := range wire {
		sum += b
	}
	return append(wire, -sum)
}

// Decode reads the frame at the start of wire, and gives the bytes after it.
func (c Codec) Decode(wire []byte) (f Frame, rest []byte, err error) {
	if len(wire) < overhead || len(wire) < overhead+int(wire[1]) {
		return Frame{}, wire, ErrIncomplete
	}
	size := overhead + int(wire[1])
	f = Frame{To: wire[0], Header: Header(wire[3]), Data: wire[4 : size-1]}
	if !c.CRC {
		f.From = wire[2]
	}
	if !bytes.Equal(c.Encode(f), wire[:size]) {
		return Frame{}, wire[size:], ErrChecksum
	}
	return f, wire[size:], nil
}

// Answer finds the data of the reply to a request in all that was heard since.
// The bus is one wire, so that starts with the request itself, unless the
// adapter hides the echo. ErrIncomplete means to keep listening.
func (c Codec) Answer(request Frame, heard []byte) ([]byte, error) {
	f, _, err := c.Decode(bytes.TrimPrefix(heard, c.Encode(request)))
	switch {
	case err != nil:
		return nil, err
	case f.To != HostAddress || !c.CRC && f.From != request.To:
		return nil, fmt.Errorf("heard a frame from address %d to %d", f.From, f.To)
	case f.Header == Busy:
		return nil, errors.New("the acceptor is busy")
	case f.Header != Reply:
		return nil, fmt.Errorf("the acceptor refused request %d with header %d", request.Header, f.Header)
	}
	return f.Data, nil
}

// crc16 continues a CRC with the CCITT polynomial.
func crc16(crc uint16, data []byte) uint16 {
	for _, b := range data {
		crc ^= uint16(b) << 8
		for range 8 {
			crc = crc<<1 ^ 0x1021*(crc>>15)
		}
	}
	return crc
}
