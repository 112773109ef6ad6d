package files

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"upright/appliance/storage"
)

// MaxSaves is how much one game may keep.
const MaxSaves = 64 << 20

// saveLayout is the version of a save folder: files under their mount and
// path, in lower case.
const saveLayout = "v1"

// saves is what a game has written.
type saves struct {
	dir   string
	costs map[string]int
	total int
}

// cost counts whole blocks for a file and for each folder above it, so that
// empty files cannot fill a disk either.
func cost(key string, size int) int {
	const block = 4096
	return (size/block + strings.Count(key, "/")) * block
}

func (s *saves) open(dir string) error {
	s.dir, s.costs = filepath.Join(dir, saveLayout), map[string]int{}
	err := fs.WalkDir(os.DirFS(s.dir), ".", func(key string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			s.note(key, int(info.Size()))
		}
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

func (s *saves) note(key string, size int) {
	s.total += cost(key, size) - s.costs[key]
	s.costs[key] = cost(key, size)
}

func (s *saves) has(key string) bool {
	_, ok := s.costs[key]
	return ok
}

func (s *saves) within(dir string) (names []string) {
	for key := range s.costs {
		if path.Dir(key) == dir {
			names = append(names, path.Base(key))
		}
	}
	return names
}

func (s *saves) read(key string) ([]byte, error) { return os.ReadFile(filepath.Join(s.dir, key)) }

func (s *saves) room(key string, size int) error {
	if s.total-s.costs[key]+cost(key, size) > MaxSaves {
		return fmt.Errorf("is past the limit of %d MiB of saves", MaxSaves>>20)
	}
	return nil
}

func (s *saves) write(key string, data []byte) error {
	if err := storage.WriteFile(filepath.Join(s.dir, key), data); err != nil {
		return err
	}
	s.note(key, len(data))
	return nil
}
