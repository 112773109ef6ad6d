package singe

import (
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"sync"

	"upright/appliance/storage"
	"upright/runtime/disc"
	"upright/runtime/stage"
)

// keepTicks is how often the branches are written, since the wall switch is how most runs end.
const keepTicks = 120 * stage.TickRate

// memory keeps a title's branches from one run to the next, beside its saves.
// Losing them costs only speed.
type memory struct {
	branches disc.Branches
	path     string
	// kept is how many searches had been made when they were last written.
	kept    int
	writing sync.WaitGroup
}

func (m *memory) recall(saveDir string) {
	m.path = filepath.Join(saveDir, "branches")
	data, err := os.ReadFile(m.path)
	if err == nil {
		err = m.branches.UnmarshalBinary(data)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		slog.Warn("the title's branches will be learned again", "error", err)
	}
}

// keep writes in the background, so that play never waits for the disk.
func (m *memory) keep(searches int) {
	if searches == m.kept {
		return
	}
	m.kept = searches
	data, err := m.branches.MarshalBinary()
	m.writing.Wait()
	m.writing.Go(func() {
		if err := errors.Join(err, storage.WriteFile(m.path, data)); err != nil {
			slog.Warn("keeping the title's branches", "error", err)
		}
	})
}
