package devices

import (
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"upright/input/sysfs"
)

const (
	// settle lets all of a device's nodes appear before it is judged.
	settle = 100 * time.Millisecond
	// poll stands in for inotify where that is missing or used up.
	poll = 2 * time.Second
)

// newWatcher watches /dev, or gives nil.
func newWatcher(root sysfs.Root) *fsnotify.Watcher {
	w, err := fsnotify.NewWatcher()
	if err == nil {
		if err = w.Add(root.Dev("")); err == nil {
			_ = w.Add(root.Dev("input")) // it is missing until the first node appears
			return w
		}
		w.Close()
	}
	slog.Debug("polling for input devices", "error", err)
	return nil
}

// matters picks out device files coming, going, or being given their permissions.
func matters(e fsnotify.Event) bool {
	name := filepath.Base(e.Name)
	return e.Op != fsnotify.Write && slices.ContainsFunc(
		[]string{"input", "event", "ttyACM", "ttyUSB", "hidraw", "video"},
		func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// wake asks for a scan.
func (h *Hub) wake() {
	select {
	case h.changed <- struct{}{}:
	default:
	}
}

// watch scans whenever devices have changed and settled.
func (h *Hub) watch(w *fsnotify.Watcher) {
	var events <-chan fsnotify.Event
	var overflows <-chan error
	var polls, due <-chan time.Time
	if w != nil {
		defer w.Close()
		events, overflows = w.Events, w.Errors
	} else {
		polls = time.Tick(poll)
	}
	for {
		select {
		case <-h.out.closing:
			return
		case e := <-events:
			if !matters(e) {
				continue
			}
		case err := <-overflows:
			slog.Debug("device changes may have been missed", "error", err)
		case <-polls:
		case <-h.changed:
		case <-due:
			due = nil
			if w != nil {
				// devtmpfs removes the folder with its last node, and the watch with it.
				_ = w.Add(h.root.Dev("input"))
			}
			_ = h.change(func() error { return nil }) // it fails only when closing
			continue
		}
		// The wait is not extended, so one flapping cable cannot hold up every other device.
		if due == nil {
			due = time.After(settle)
		}
	}
}
