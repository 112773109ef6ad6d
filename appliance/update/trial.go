package update

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"upright/appliance/release"
	"upright/appliance/storage"
)

// Trial is an update that was sent to boot.
type Trial struct {
	Format  int    `json:"format"`
	Version string `json:"version"`
	Slot    string `json:"slot"`
}

func trialFile(data storage.Data) string { return filepath.Join(data.Books(), "update.json") }

func noteTrial(data storage.Data, t Trial) error {
	t.Format = release.Format
	text, err := json.Marshal(t)
	if err != nil {
		return err
	}
	return storage.WriteFile(trialFile(data), text)
}

// LastTrial gives the latest trial, once. It succeeded if its slot is now the kept one.
func LastTrial(data storage.Data) (*Trial, error) {
	text, err := os.ReadFile(trialFile(data))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var t Trial
	if err := errors.Join(json.Unmarshal(text, &t), os.Remove(trialFile(data))); err != nil {
		return nil, err
	}
	return &t, nil
}
