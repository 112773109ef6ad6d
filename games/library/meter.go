package library

import (
	"context"
	"io"
	"sync"

	"upright/appliance/storage"
)

// Stage is a part of installing a game.
type Stage string

// The stages, in order. Few games need converting.
const (
	Copying    Stage = "copying"
	Converting Stage = "converting"
	Trying     Stage = "trying"
)

// Progress is how much of a stage is done: bytes when copying, and one video's pictures when converting.
type Progress struct {
	Stage       Stage
	Done, Total int64
}

// flushEvery keeps the copy from running far ahead of the disk. Progress would
// then lie, and a coin's write would wait behind all that had piled up.
const flushEvery = 16 << 20

// meter reports an install's progress, and flushes behind it.
type meter struct {
	dir    string
	report func(Progress)

	mu            sync.Mutex
	copied, total int64
	// flushed carries the result of the flush under way. It is nil if none is.
	flushed chan error
}

func newMeter(dir string, total int64, report func(Progress)) *meter {
	report(Progress{Copying, 0, total})
	return &meter{dir: dir, report: report, total: total}
}

func (m *meter) stage(stage Stage, done, total int64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.report(Progress{stage, min(done, total), total})
}

func (m *meter) add(bytes int) (err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	before := m.copied
	if m.copied += int64(bytes); m.copied/flushEvery != before/flushEvery {
		err = m.wait()
		flushed := make(chan error, 1)
		go func() { flushed <- storage.SyncAll(m.dir) }()
		m.flushed = flushed
	}
	m.report(Progress{Copying, min(m.copied, m.total), m.total})
	return err
}

func (m *meter) wait() (err error) {
	if m.flushed != nil {
		err, m.flushed = <-m.flushed, nil
	}
	return err
}

func (m *meter) reader(ctx context.Context, from io.Reader) *meteredReader {
	return &meteredReader{meter: m, from: from, cancelled: ctx.Err}
}

// meteredReader keeps its own first error, whatever its reader makes of it.
type meteredReader struct {
	meter     *meter
	from      io.Reader
	cancelled func() error
	count     int64
	err       error
}

func (r *meteredReader) Read(into []byte) (int, error) {
	if r.err == nil {
		r.err = r.cancelled()
	}
	if r.err != nil {
		return 0, r.err
	}
	n, err := r.from.Read(into)
	r.count += int64(n)
	if r.err = r.meter.add(n); err != nil && err != io.EOF {
		r.err = unreadable(err)
	}
	if r.err != nil {
		return n, r.err
	}
	return n, err
}
