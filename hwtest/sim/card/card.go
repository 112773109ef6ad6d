// Package card is a disk that loses power as a real one does. Until a write has
// been flushed, any of its sectors may or may not have reached the medium.
// A single sector is never half written.
package card

import (
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"sync"
)

const sector = 512

// Card keeps its contents in a file.
type Card struct {
	file *os.File

	mu sync.Mutex
	// unflushed are in the file, with what they replaced.
	unflushed []write
	broken    bool
	// lasts counts down the writes and flushes until it stalls, if it is above 0.
	lasts   int
	stalled bool
}

type write struct {
	offset        int64
	before, after []byte
}

// The ways in which a card fails a request.
var (
	ErrStalled = errors.New("the card has lost power")
	ErrBroken  = errors.New("the card takes no writes")
)

// New makes a card of a file that is open for reading and writing.
func New(file *os.File) *Card { return &Card{file: file} }

// ReadAt implements io.ReaderAt.
func (c *Card) ReadAt(data []byte, offset int64) (int, error) { return c.file.ReadAt(data, offset) }

// WriteAt implements io.WriterAt.
func (c *Card) WriteAt(data []byte, offset int64) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := c.admit(); err != nil {
		return 0, err
	}
	if c.broken {
		return 0, ErrBroken
	}
	w := write{offset, make([]byte, len(data)), slices.Clone(data)}
	if _, err := c.file.ReadAt(w.before, offset); err != nil {
		return 0, err
	}
	c.unflushed = append(c.unflushed, w)
	return c.file.WriteAt(data, offset)
}

// Sync makes every write so far last.
func (c *Card) Sync() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	err := c.admit()
	if err == nil {
		c.unflushed = nil
	}
	return err
}

func (c *Card) admit() error {
	if c.lasts--; c.lasts == 0 {
		c.stalled = true
	}
	if c.stalled {
		return ErrStalled
	}
	return nil
}

// StallAt makes the card lose power at the nth write or flush from now, counting from 1.
func (c *Card) StallAt(n int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lasts = n
}

// Stalled reports whether that has happened.
func (c *Card) Stalled() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.stalled
}

// Break makes every write fail, as a worn-out card does, or mends it. A flush
// still succeeds: UEFI flushes after each file that it reads, and boots nothing if that fails.
func (c *Card) Break(broken bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.broken = broken
}

// Loss counts the fates of the unflushed writes at a cut.
type Loss struct{ Kept, Dropped, Torn int }

// Cut keeps, drops or tears each unflushed write. The card then works again.
func (c *Card) Cut(random *rand.Rand) (loss Loss, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	put := func(data []byte, offset int64) {
		_, failure := c.file.WriteAt(data, offset)
		err = errors.Join(err, failure)
	}
	for _, w := range slices.Backward(c.unflushed) {
		put(w.before, w.offset)
	}
	for _, w := range c.unflushed {
		switch random.IntN(3) {
		case 0:
			loss.Kept++
			put(w.after, w.offset)
		case 1:
			loss.Dropped++
		default:
			loss.Torn++
			for at := 0; at < len(w.after); at += sector {
				if random.IntN(2) == 0 {
					put(w.after[at:min(at+sector, len(w.after))], w.offset+int64(at))
				}
			}
		}
	}
	c.unflushed, c.lasts, c.stalled = nil, 0, false
	return loss, err
}
