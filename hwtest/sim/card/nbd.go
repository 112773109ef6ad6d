package card

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"syscall"
)

// The Network Block Device protocol, with its old-style greeting, which needs no negotiation.
type (
	greeting struct {
		Name        [8]byte
		Magic, Size uint64
		Flags       uint32
		_           [124]byte
	}
	request struct {
		Magic          uint32
		Flags, Command uint16
		Cookie, Offset uint64
		Length         uint32
	}
	reply struct {
		Magic, Error uint32
		Cookie       uint64
	}
)

const (
	greetingMagic = 0x00420281861253
	requestMagic  = 0x25609513
	replyMagic    = 0x67446698
	// hasFlush offers nothing else, so that a client must flush to make a write last.
	hasFlush = 1<<0 | 1<<2

	readCommand, writeCommand, endCommand, flushCommand = 0, 1, 2, 3

	longestRequest = 32 << 20
)

// Serve is the card's NBD server, until the client goes. A stalled card answers no write or flush.
func (c *Card) Serve(conn io.ReadWriter) error {
	info, err := c.file.Stat()
	if err != nil {
		return err
	}
	hello := greeting{Name: [8]byte([]byte("NBDMAGIC")), Magic: greetingMagic, Size: uint64(info.Size()), Flags: hasFlush}
	if err := binary.Write(conn, binary.BigEndian, hello); err != nil {
		return err
	}
	var buffer []byte
	for head := binary.Size(reply{}); ; {
		var r request
		if err := binary.Read(conn, binary.BigEndian, &r); err != nil || r.Command == endCommand {
			return err
		}
		if r.Magic != requestMagic || r.Length > longestRequest {
			return fmt.Errorf("%+v is no NBD request", r)
		}
		buffer = slices.Grow(buffer[:0], head+int(r.Length))
		answer, data := buffer[:head], buffer[head:head+int(r.Length)]
		switch r.Command {
		case readCommand:
			if _, err = c.ReadAt(data, int64(r.Offset)); err == nil {
				answer = buffer[:head+len(data)]
			}
		case writeCommand:
			if _, err := io.ReadFull(conn, data); err != nil {
				return err
			}
			_, err = c.WriteAt(data, int64(r.Offset))
		case flushCommand:
			err = c.Sync()
		default:
			err = errors.ErrUnsupported
		}
		outcome := reply{Magic: replyMagic, Cookie: r.Cookie}
		if errors.Is(err, ErrStalled) {
			continue
		} else if err != nil {
			outcome.Error = uint32(syscall.EIO)
		}
		_, _ = binary.Encode(answer, binary.BigEndian, outcome) // It has the room.
		if _, err := conn.Write(answer); err != nil {
			return err
		}
	}
}
