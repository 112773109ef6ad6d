// Package boardsim gives a desktop cabinet what only a flashed one has: a clock
// with no battery, a spare system for updates, and ports for several sticks.
package boardsim

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"aead.dev/minisign"

	"upright/appliance/release"
	"upright/appliance/storage"
	"upright/appliance/update"
)

// Running is the system that an update must suit.
var Running = release.Info{Format: release.Format, Board: "simulator", Loader: release.RootOnly}

const slotSize = 64 << 20

// Board keeps its files in a folder that its caller removes.
type Board struct {
	Clock  Clock
	Sticks Sticks
	disk   disk
}

// New gives a board that has just been switched on. Nobody has the secret half of its built-in key.
func New(dir string) (*Board, error) {
	b := &Board{disk: disk(dir)}
	public, _, err := minisign.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	key, err := public.MarshalText()
	return b, errors.Join(err, b.Clock.Set(time.Unix(0, 0), false),
		os.WriteFile(b.disk.key(), key, 0o644), os.WriteFile(b.disk.slot(), nil, 0o644), os.Truncate(b.disk.slot(), slotSize))
}

// Updater writes updates to the spare system, which is never booted.
func (b *Board) Updater(data storage.Data) *update.Updater {
	return &update.Updater{Running: Running, Keys: update.Keys{BuiltIn: b.disk.key(), Data: data}, Target: b.disk}
}

// Clock implements clock.Machine, and leaves the computer's own alone.
type Clock struct{ ahead atomic.Int64 }

// Now implements clock.Machine.
func (c *Clock) Now() time.Time { return time.Now().Add(time.Duration(c.ahead.Load())).Round(0) }

// Battery implements clock.Machine.
func (*Clock) Battery() (time.Time, error) { return time.Time{}, os.ErrNotExist }

// Set implements clock.Machine.
func (c *Clock) Set(to time.Time, _ bool) error {
	c.ahead.Store(int64(time.Until(to)))
	return nil
}

// disk implements update.Target.
type disk string

func (d disk) key() string  { return filepath.Join(string(d), "built-in"+update.KeyExtension) }
func (d disk) slot() string { return filepath.Join(string(d), "spare") }

func (d disk) Idle() (slot, node, guid string, err error) { return "spare", d.slot(), "", nil }
func (disk) Try() error                                   { return nil }
func (disk) Restart() error                               { return errors.New("a simulated board does not restart") }

func (disk) WriteFirmware(func(string) error, func(fs.FS) error) error {
	return errors.ErrUnsupported
}
