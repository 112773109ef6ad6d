// Package devices reads every evdev device of a cabinet, as they come and go,
// and reports what players do with them.
package devices

import (
	"errors"
	"log/slog"
	"sync"

	"upright/appliance/settings"
	"upright/appliance/storage"
	"upright/guns"
	"upright/input"
	"upright/input/mapping"
	"upright/input/seats"
)

// ID names a device across re-plugs and reboots.
type ID = seats.ID

// Options say what a Hub reads, and how.
type Options struct {
	// Settings are the defaults if left zero.
	Settings settings.Controls
	Data     storage.Data
	// Cabinet opens and grabs every device. Otherwise only pads, known
	// encoders and known guns are opened, and the window keeps the rest.
	Cabinet bool
	// Screen names the display. Each gun has a calibration for each screen.
	Screen string
	// Rotation is the display's, so that a mouse moves as the player sees it.
	Rotation int

	// Root holds sys and dev. It is "/" if left empty.
	Root string
	// Connect opens a node. It is the kernel's evdev if left nil.
	Connect func(path string, grab bool) (Conn, error)
}

// Report is one thing that a device did.
type Report struct {
	Device ID
	// Event has no Kind only when Edge is set. Coin switches are not debounced.
	Event input.Event
	// Inferred marks an event that the device did not send: a release at an
	// unplug, or a state read at opening or after lost records. Its time is
	// when the Hub noticed, so it says nothing of a coin pulse's width.
	Inferred bool
	// Raw goes with an Aim event: the same aim before calibration.
	Raw guns.Sighting
	// Edge is a control of the device named to Capture.
	Edge *mapping.Edge
}

// ErrClosed is returned by a Hub that has been closed.
var ErrClosed = errors.New("the input devices are closed")

// Hub owns the input devices. Its methods may be called from any goroutine,
// including the one that reads Reports.
type Hub struct {
	out     *outbox
	rosters chan []Device
	changed chan struct{}
	running sync.WaitGroup

	// admin guards what follows. Disk writes hold it, so reading never takes it.
	admin sync.Mutex
	*knowledge
	links    map[string]*link // by instance
	units    map[ID]*unit
	roster   []Device
	captured ID
	bound    map[string]bool // models given to the serial driver
	unsaved  bool
	closed   bool

	// live guards the translators, and which device each link belongs to.
	live sync.Mutex
}

// Open starts reading. Missing devices and unreadable files are not errors:
// they are logged, and show in the roster and in Survey.
func Open(o Options) (*Hub, error) {
	k, problems := learn(o)
	if k == nil {
		return nil, problems
	}
	if problems != nil {
		slog.Warn("some stored input settings cannot be used", "error", problems)
	}
	h := &Hub{
		out: newOutbox(), rosters: make(chan []Device, 1), changed: make(chan struct{}, 1),
		knowledge: k, links: map[string]*link{}, units: map[ID]*unit{}, bound: map[string]bool{},
	}
	// Watching starts first, so that nothing plugged in during the first scan is missed.
	watcher := newWatcher(k.root)
	h.admin.Lock()
	h.scan()
	h.admin.Unlock()
	h.running.Go(h.out.pump)
	h.running.Go(func() { h.watch(watcher) })
	return h, nil
}

// Reports gives everything that devices do, in order. Close closes it.
func (h *Hub) Reports() <-chan Report { return h.out.reports }

// Rosters gives the list of attached devices at the start and whenever it
// changes. Only the newest list waits to be read. It is never closed.
func (h *Hub) Rosters() <-chan []Device { return h.rosters }

// Roster gives the attached devices now.
func (h *Hub) Roster() []Device {
	h.admin.Lock()
	defer h.admin.Unlock()
	return h.roster
}

// change runs an edit and then brings every device into line with it.
func (h *Hub) change(edit func() error) error {
	h.admin.Lock()
	defer h.admin.Unlock()
	if h.closed {
		return ErrClosed
	}
	if err := edit(); err != nil {
		return err
	}
	h.scan()
	return nil
}

// Close lets go of every device.
func (h *Hub) Close() error {
	h.admin.Lock()
	if !h.closed {
		h.closed = true
		h.out.close()
		for _, l := range h.links {
			h.unplug(l)
		}
	}
	h.admin.Unlock()
	h.running.Wait()
	return nil
}
