package bus

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"
)

// MaxLine is the most bytes that a line may have.
const MaxLine = 8 << 20

// ErrLongLine reports a line that was passed over. The next can still be read.
var ErrLongLine = fmt.Errorf("a line is past the limit of %d MiB", MaxLine>>20)

// Reader splits a stream into lines.
type Reader struct {
	in   *bufio.Reader
	line []byte
}

// NewReader reads lines from in.
func NewReader(in io.Reader) *Reader { return &Reader{in: bufio.NewReaderSize(in, 64<<10)} }

// Line gives the next line that is not blank. It is valid until the next call.
func (r *Reader) Line() ([]byte, error) {
	for {
		r.line = r.line[:0]
		err, length := bufio.ErrBufferFull, 0
		for errors.Is(err, bufio.ErrBufferFull) {
			var part []byte
			part, err = r.in.ReadSlice('\n')
			if length += len(bytes.TrimRight(part, "\r\n")); length <= MaxLine {
				r.line = append(r.line, part...)
			}
		}
		if length > MaxLine {
			return nil, ErrLongLine
		}
		if line := bytes.TrimSpace(r.line); len(line) > 0 {
			return line, nil
		}
		if err != nil {
			return nil, err
		}
	}
}

// Receive decodes the next line.
func Receive[Message any](r *Reader) (Message, error) {
	var m Message
	line, err := r.Line()
	if err != nil {
		return m, err
	}
	return m, json.Unmarshal(line, &m)
}

// Writer sends messages, each in one write, from any goroutine.
type Writer[Message any] struct {
	mu      sync.Mutex
	encoder *json.Encoder
}

// NewWriter writes lines to out.
func NewWriter[Message any](out io.Writer) *Writer[Message] {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return &Writer[Message]{encoder: encoder}
}

// Send writes one message.
func (w *Writer[Message]) Send(m Message) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.encoder.Encode(m)
}
