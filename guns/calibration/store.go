package calibration

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"upright/appliance/storage"
	"upright/appliance/storage/stored"
	"upright/input/seats"
)

// Store holds one fit for each gun and screen.
type Store struct {
	file    stored.File[[]entry]
	entries []entry
}

type entry struct {
	Gun    seats.ID `json:"gun"`
	Screen string   `json:"screen"`
	Fit    Fit      `json:"fit"`
}

// OpenStore reads the stored fits. The store is usable even if there is an
// error: what cannot be trusted is left out, so those guns are uncalibrated.
func OpenStore(data storage.Data) (*Store, error) {
	s := &Store{file: stored.File[[]entry]{Path: filepath.Join(data.Books(), "calibration.json"), Version: 1}}
	entries, err := s.file.Load()
	for _, e := range entries {
		if bad := e.Fit.Check(); bad != nil {
			err = errors.Join(err, fmt.Errorf("the calibration of %s is ignored: %w", e.Gun, bad))
			continue
		}
		s.entries = append(s.entries, e)
	}
	return s, err
}

// Get gives a gun's fit for a screen, or Identity and false.
func (s *Store) Get(gun seats.ID, screen string) (Fit, bool) {
	for _, e := range s.entries {
		if e.Gun == gun && e.Screen == screen {
			return e.Fit, true
		}
	}
	return Identity, false
}

// Put stores a fit. If it fails, the old one stays.
func (s *Store) Put(gun seats.ID, screen string, fit Fit) error {
	if err := fit.Check(); err != nil {
		return fmt.Errorf("this calibration is refused: %w", err)
	}
	entries := slices.DeleteFunc(slices.Clone(s.entries), func(e entry) bool { return e.Gun == gun && e.Screen == screen })
	entries = append(entries, entry{gun, screen, fit})
	if err := s.file.Save(entries); err != nil {
		return err
	}
	s.entries = entries
	return nil
}
