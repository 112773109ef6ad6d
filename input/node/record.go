package node

import (
	"encoding/binary"
	"math/bits"
	"time"

	"github.com/holoplot/go-evdev"
)

const longSize = bits.UintSize / 8

// RecordSize is the length of the kernel's struct input_event.
const RecordSize = 2*longSize + 8

// Record is one change that a node reports.
type Record struct {
	At    time.Duration
	Type  evdev.EvType
	Code  evdev.EvCode
	Value int32
}

// Key is the record of a key or button going down or up.
func Key(code evdev.EvCode, down bool) Record {
	r := Record{Type: evdev.EV_KEY, Code: code}
	if down {
		r.Value = 1
	}
	return r
}

// Abs is the record of an absolute axis taking a value.
func Abs(code evdev.EvCode, value int32) Record {
	return Record{Type: evdev.EV_ABS, Code: code, Value: value}
}

// Decode reads the record in the first RecordSize bytes of b.
func Decode(b []byte) Record {
	body := b[2*longSize : RecordSize]
	return Record{
		At:    long(b)*time.Second + long(b[longSize:])*time.Microsecond,
		Type:  evdev.EvType(binary.NativeEndian.Uint16(body)),
		Code:  evdev.EvCode(binary.NativeEndian.Uint16(body[2:])),
		Value: int32(binary.NativeEndian.Uint32(body[4:])),
	}
}

// Append adds the record to b as the kernel would write it.
func (r Record) Append(b []byte) []byte {
	b = appendLong(b, r.At/time.Second)
	b = appendLong(b, r.At%time.Second/time.Microsecond)
	b = binary.NativeEndian.AppendUint16(b, uint16(r.Type))
	b = binary.NativeEndian.AppendUint16(b, uint16(r.Code))
	return binary.NativeEndian.AppendUint32(b, uint32(r.Value))
}

// Frame encodes changes that happened together, closed by SYN_REPORT.
func Frame(at time.Duration, records ...Record) []byte {
	b := make([]byte, 0, (len(records)+1)*RecordSize)
	for _, r := range records {
		r.At = at
		b = r.Append(b)
	}
	return Record{At: at, Type: evdev.EV_SYN, Code: evdev.SYN_REPORT}.Append(b)
}

func long(b []byte) time.Duration {
	if longSize == 4 {
		return time.Duration(binary.NativeEndian.Uint32(b))
	}
	return time.Duration(binary.NativeEndian.Uint64(b))
}

func appendLong(b []byte, v time.Duration) []byte {
	if longSize == 4 {
		return binary.NativeEndian.AppendUint32(b, uint32(v))
	}
	return binary.NativeEndian.AppendUint64(b, uint64(v))
}
