package boot

import (
	"os"
	"sync"

	"upright/appliance/config"
	"upright/appliance/settings"
	"upright/appliance/storage"
)

// settingsFile follows the settings that the core stores.
type settingsFile struct {
	data storage.Data

	mu     sync.Mutex
	loaded *settings.Settings
	from   os.FileInfo
}

func (f *settingsFile) get() settings.Settings {
	f.mu.Lock()
	defer f.mu.Unlock()
	now, _ := os.Stat(f.data.SettingsFile()) // With no file, the defaults apply.
	// The core replaces the file whole, so a change makes it another file.
	same := now == nil && f.from == nil || now != nil && f.from != nil && os.SameFile(now, f.from) && now.ModTime().Equal(f.from.ModTime())
	if f.loaded == nil || !same {
		store, _ := config.Open(f.data) // The core reports what is wrong.
		f.loaded, f.from = new(store.Settings()), now
	}
	return *f.loaded
}
