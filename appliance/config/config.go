// Package config reads and stores a cabinet's settings: the defaults, then
// the settings file, then the environment.
package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/viper"

	"upright/appliance/settings"
	"upright/appliance/storage"
)

// Store is the settings of a running cabinet. It belongs to one goroutine.
type Store struct {
	path              string
	stored, effective settings.Settings
	// unusable is why the file is not in force. It is set aside, not overwritten.
	unusable error
}

// Open reads the settings. If there is an error, the store holds defaults
// that charge for play, since the file may have set a price.
func Open(data storage.Data) (*Store, error) {
	s := &Store{path: data.SettingsFile()}
	text, err := os.ReadFile(s.path)
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		var file File
		if file, err = Parse(text, settings.Default()); err == nil && file.HasPINs() {
			err = errors.New("PINs are set in the service menu, or by the file that answers the first-boot guide")
		}
		s.stored = file.Settings
	}
	if err == nil {
		s.effective, err = withEnvironment(s.stored)
	}
	if err != nil {
		s.unusable = fmt.Errorf("the settings (%s and UPRIGHT_ variables): %w", s.path, err)
		s.stored = settings.Default()
		s.stored.FreePlay = false
		s.effective = s.stored
	}
	return s, s.unusable
}

// Load gives the settings, or every reason why they cannot be used.
func Load(data storage.Data) (settings.Settings, error) {
	s, err := Open(data)
	return s.effective, err
}

// Settings gives what is in force.
func (s *Store) Settings() settings.Settings { return s.effective }

// Stored gives what the file holds, without the environment.
func (s *Store) Stored() settings.Settings { return s.stored.Clone() }

// Unusable is why the defaults are standing in for the file, until the next change.
func (s *Store) Unusable() error { return s.unusable }

// Change stores an edit and puts it in force, or does neither.
func (s *Store) Change(edit func(*settings.Settings) error) error {
	next := s.stored.Clone()
	if err := edit(&next); err != nil {
		return err
	}
	if err := next.Check(); err != nil {
		return err
	}
	effective, err := withEnvironment(next)
	if err != nil {
		return err
	}
	text, err := Encode(next)
	if err != nil {
		return err
	}
	if s.unusable != nil {
		if old, err := os.ReadFile(s.path); err == nil {
			if err := storage.WriteFile(s.path+".unreadable", old); err != nil {
				return err
			}
		}
	}
	if err := storage.WriteFile(s.path, text); err != nil {
		return err
	}
	s.stored, s.effective, s.unusable = next, effective, nil
	return nil
}

// Overridden reports whether the environment decides a setting.
func Overridden(f settings.Field) bool { return os.Getenv(f.Variable()) != "" }

func withEnvironment(s settings.Settings) (settings.Settings, error) {
	v := viper.New()
	v.SetEnvPrefix("upright")
	v.SetEnvKeyReplacer(strings.NewReplacer(".", "_"))
	v.AutomaticEnv()
	var err error
	for _, f := range settings.Fields() {
		if f.Kind != settings.Section && v.IsSet(f.Key) {
			err = errors.Join(err, f.Set(&s, v.GetString(f.Key)))
		}
	}
	return s, errors.Join(err, s.Check())
}
