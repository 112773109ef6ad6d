// Package logs keeps a cabinet's log within a fixed size and rate of writing,
// whatever a game prints.
package logs

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
)

const (
	// mostPending is all that one Flush writes.
	mostPending = 32 << 10
	// mostInFile is the size of each of the two files.
	mostInFile = 1 << 20
)

// Log holds what is written to it until Flush, so a slow disk holds up no one. Its zero value is ready.
type Log struct {
	mu      sync.Mutex
	pending []byte
	dropped int
}

func (l *Log) Write(text []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	kept := min(len(text), mostPending-len(l.pending))
	l.pending = append(l.pending, text[:kept]...)
	l.dropped += len(text) - kept
	return len(text), nil
}

// Flush appends to upright.log in a folder, first making a full one upright.old.log.
func (l *Log) Flush(dir string) error {
	l.mu.Lock()
	text, dropped := l.pending, l.dropped
	l.pending, l.dropped = nil, 0
	l.mu.Unlock()
	if dropped > 0 {
		text = fmt.Appendf(text, "\n(%d bytes left out)\n", dropped)
	}
	if len(text) == 0 {
		return nil
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	file := filepath.Join(dir, "upright.log")
	if info, err := os.Stat(file); err == nil && info.Size()+int64(len(text)) > mostInFile {
		if err := os.Rename(file, filepath.Join(dir, "upright.old.log")); err != nil {
			return err
		}
	}
	f, err := os.OpenFile(file, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = f.Write(text)
	return errors.Join(err, f.Close())
}
