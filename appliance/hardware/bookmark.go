package hardware

import (
	"bytes"
	"log/slog"
	"os"
	"path/filepath"

	"upright/appliance/storage"
)

// bookmark keeps how far a ccTalk acceptor's events have been read, for the core that follows
// a crash. It is not synced, and holds for one boot, so a power cut can never have a coin paid twice.
type bookmark struct {
	path    string // empty to store nothing
	heading []byte
	place   []byte
}

func newBookmark(data storage.Data) *bookmark {
	boot := read("/proc/sys/kernel/random/boot_id")
	if data == "" || boot == "" {
		return &bookmark{}
	}
	return &bookmark{path: filepath.Join(data.Books(), "cctalk-place"), heading: []byte("upright-cctalk 1 " + boot)}
}

func (b *bookmark) load() []byte {
	if place, sameBoot := bytes.CutPrefix([]byte(read(b.path)), b.heading); sameBoot {
		b.place = place
	}
	return b.place
}

func (b *bookmark) store(place []byte) {
	if b.path == "" || bytes.Equal(place, b.place) {
		return
	}
	b.place = place
	if err := os.WriteFile(b.path, append(bytes.Clone(b.heading), place...), 0o600); err != nil {
		slog.Warn("coins that the ccTalk acceptor takes during a crash would be missed", "error", err)
		b.discard()
	}
}

func (b *bookmark) discard() { _ = os.Remove(b.path) } // there may be none
