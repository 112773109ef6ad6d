package disc

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"time"
)

// Index holds the time of every picture of a video, ascending. Pulldown and
// cut streams make those times uneven, so no formula can stand in for it.
type Index []time.Duration

// An index file is this line, then each time as little-endian nanoseconds.
const indexHeader = "upright frames 1\n"

// Marshal gives the contents of an index file.
func (x Index) Marshal() []byte {
	data := []byte(indexHeader)
	for _, t := range x {
		data = binary.LittleEndian.AppendUint64(data, uint64(t))
	}
	return data
}

// ReadIndex loads an index file.
func ReadIndex(path string) (Index, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	times, ok := bytes.CutPrefix(data, []byte(indexHeader))
	if !ok || len(times) == 0 || len(times)%8 != 0 {
		return nil, fmt.Errorf("%s is not a frame index that this version can read", path)
	}
	x := make(Index, len(times)/8)
	for i := range x {
		x[i] = time.Duration(binary.LittleEndian.Uint64(times[8*i:]))
	}
	return x, nil
}
