// Package footage judges a video or sound file from its first and last bytes:
// whether it is whole, and what it costs to decode.
package footage

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math/bits"
)

// ErrCutShort is the verdict on a file whose copy or download stopped early.
var ErrCutShort = errors.New("is cut short; copy it again")

// edge is how much is read at each end: several times the longest MPEG-2 slice or Ogg page.
const edge = 256 << 10

var startCode = []byte{0, 0, 1}

// Inspect reports a file that is cut short. It passes any that it does not
// recognise. The Video is zero unless the file is a raw MPEG-2 stream.
func Inspect(file *io.SectionReader) (Video, error) {
	head, err := readAt(file, 0, 4096)
	if err != nil {
		return Video{}, err
	}
	whole := true
	var stream sequence
	switch {
	case bytes.HasPrefix(head, []byte("\x1a\x45\xdf\xa3")):
		whole = matroskaIsWhole(head, file.Size())
	case len(head) >= 8 && string(head[4:8]) == "ftyp":
		whole, err = boxesAreWhole(file)
	case bytes.HasPrefix(head, []byte("OggS")):
		whole, err = judgeTail(file, oggIsWhole)
	case stream.read(head):
		whole, err = judgeTail(file, stream.isWhole)
	}
	if err == nil && !whole {
		err = ErrCutShort
	}
	return stream.Video, err
}

func readAt(file *io.SectionReader, offset, most int64) ([]byte, error) {
	data := make([]byte, min(most, file.Size()-offset))
	_, err := io.ReadFull(io.NewSectionReader(file, offset, most), data)
	return data, err
}

func judgeTail(file *io.SectionReader, isWhole func([]byte) bool) (bool, error) {
	tail, err := readAt(file, max(0, file.Size()-edge), edge)
	return err == nil && isWhole(tail), err
}

// matroskaIsWhole compares the segment's stated size with the file's. A recording may state none.
func matroskaIsWhole(head []byte, size int64) bool {
	_, rest, found := bytes.Cut(head, []byte("\x18\x53\x80\x67"))
	if !found || len(rest) < 8 || rest[0] == 0 {
		return len(head) < int(size)
	}
	width := bits.LeadingZeros8(rest[0]) + 1
	unknown := uint64(1)<<(7*width) - 1
	stated := binary.BigEndian.Uint64(rest) >> (64 - 8*width) & unknown
	return stated == unknown || uint64(len(head)-len(rest)+width)+stated <= uint64(size)
}

// boxesAreWhole walks an MP4's top level, as far as its video and its index.
func boxesAreWhole(file *io.SectionReader) (bool, error) {
	const mostBoxes = 64
	seen := map[string]bool{}
	for at, boxes := int64(0), 0; boxes < mostBoxes && (!seen["moov"] || !seen["mdat"]); boxes++ {
		header, err := readAt(file, at, 16)
		if err != nil || len(header) < 8 {
			return false, err
		}
		length := uint64(binary.BigEndian.Uint32(header))
		if length == 1 && len(header) == 16 {
			length = binary.BigEndian.Uint64(header[8:])
		}
		if length > uint64(file.Size()-at) {
			return false, nil
		}
		if length < 8 { // it runs to the end, whatever that is
			break
		}
		seen[string(header[4:8])], at = true, at+int64(length)
	}
	return true, nil
}

// oggIsWhole measures the last page against its own table of segments.
func oggIsWhole(tail []byte) bool {
	const headerSize, lastPageFlag = 27, 4
	at := bytes.LastIndex(tail, []byte("OggS\x00"))
	if at < 0 {
		return true
	}
	page := tail[at:]
	if len(page) < headerSize || len(page) < headerSize+int(page[headerSize-1]) {
		return false
	}
	length := headerSize
	for _, segment := range page[headerSize:][:page[headerSize-1]] {
		length += 1 + int(segment)
	}
	// Some encoders never flag a last page, so one that ends with the file will do.
	return length == len(page) || length < len(page) && page[5]&lastPageFlag != 0
}

// sequence is the header of a raw MPEG-2 stream.
type sequence struct {
	Video
	progressive bool
}

func (s *sequence) read(head []byte) bool {
	head = bytes.TrimLeft(head, "\x00")
	header, isSequence := bytes.CutPrefix(head, []byte("\x01\xb3"))
	_, extension, _ := bytes.Cut(header, startCode)
	// Without a sequence extension it is MPEG-1, whose slices may span rows.
	if !isSequence || len(header) < 4 || len(extension) < 3 || extension[0] != 0xb5 || extension[1]>>4 != 1 {
		return false
	}
	rates := [16]float64{1: 24000.0 / 1001, 24, 25, 30000.0 / 1001, 30, 50, 60000.0 / 1001, 60}
	fields := binary.BigEndian.Uint32(header)
	s.Video = Video{Codec: "mpeg2video", Width: int(fields >> 20), Height: int(fields >> 8 & 0xfff), Rate: rates[fields&0xf]}
	s.progressive = extension[2]&8 != 0
	return true
}

// isWhole looks for the end code, or a slice in the last row of a picture or
// field. A cut within that last slice, or between pictures, cannot be seen.
func (s *sequence) isWhole(tail []byte) bool {
	const endCode, lastSliceCode, tallest = 0xb7, 0xaf, 2800
	at := bytes.LastIndex(tail[:len(tail)-1], startCode)
	if at < 0 || s.Height > tallest { // taller pictures number their rows another way
		return true
	}
	code := int(tail[at+len(startCode)])
	return code == endCode || code <= lastSliceCode && (code >= (s.Height+15)/16 || !s.progressive && code == (s.Height+31)/32)
}

// RawRate gives the frame rate that the start of a raw MPEG stream states, or 0 if it is no such thing.
func RawRate(head []byte) float64 {
	var s sequence
	if !s.read(head) {
		return 0
	}
	return s.Rate
}
