package mpvplayer

import (
	"errors"
	"fmt"
	"time"

	"github.com/gen2brain/go-mpv"
)

var errNoPicture = errors.New("the video gave no picture")

// suspectGap is a little under the 200 ms that mpv waits for a picture to be taken.
const suspectGap = 180 * time.Millisecond

// pump serves mpv until the deck closes. It gives no orders, because mpv may
// be waiting for it to take a picture.
func (d *deck) pump() {
	var count [8]byte
	for {
		if _, err := d.bell.Read(count[:]); err != nil {
			return
		}
		d.takePicture()
		d.takeEvents()
	}
}

func (d *deck) takeEvents() {
	for event := d.mpv.WaitEvent(0); event.EventID != mpv.EventNone; event = d.mpv.WaitEvent(0) {
		d.takeEvent(event)
	}
}

func (d *deck) takePicture() {
	waiting, fresh := d.renderer.next()
	if !fresh {
		if waiting {
			d.renderer.skip()
		}
		return
	}
	d.mu.Lock()
	size, counted := d.size, d.landed == nil
	d.mu.Unlock()
	began := time.Now()
	p := d.screen.take(size)
	complain(d.renderer.draw(p.pixels))

	d.mu.Lock()
	defer d.mu.Unlock()
	if counted && d.landed == nil {
		d.number++
		d.doubted = d.doubted || time.Since(d.taken) > suspectGap
	}
	d.taken = began
	if d.onAir && d.number <= d.limit {
		d.screen.show(p)
	} else {
		d.screen.release(d.held)
		d.held = p
	}
}

func (d *deck) takeEvent(event *mpv.Event) {
	d.mu.Lock()
	defer d.mu.Unlock()
	switch event.EventID {
	case mpv.EventSeek, mpv.EventStart:
		d.begun = true
	case mpv.EventPlaybackRestart:
		// A picture from before the seek can still arrive after EventSeek.
		// Only now is the newest one certain to be the target.
		if d.held == nil {
			d.land(errNoPicture)
		}
		d.land(nil)
	case mpv.EventEnd:
		if end := event.EndFile(); end.Reason == mpv.EndFileError {
			d.land(fmt.Errorf("the video cannot be played: %w", end.Error))
		}
	case mpv.EventPropertyChange:
		d.doubted = true
	}
}

func (d *deck) land(err error) {
	if d.landed != nil && d.begun {
		d.landed <- err
		d.landed = nil
	}
}
