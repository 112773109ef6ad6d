package mpvplayer

import (
	"errors"
	"fmt"

	"github.com/gen2brain/go-mpv"
)

var errNoPicture = errors.New("the video gave no picture")

// pump serves mpv until the deck closes. It gives no orders, because mpv may
// be waiting for it to take a picture.
func (d *deck) pump() {
	var count [8]byte
	for {
		if _, err := d.bell.Read(count[:]); err != nil {
			return
		}
		d.takePicture()
		for event := d.mpv.WaitEvent(0); event.EventID != mpv.EventNone; event = d.mpv.WaitEvent(0) {
			d.takeEvent(event)
		}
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
	p := d.screen.take(size)
	complain(d.renderer.draw(p.pixels))

	d.mu.Lock()
	defer d.mu.Unlock()
	if counted && d.landed == nil {
		d.number++
	}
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
		d.follow(event.Property())
	}
}

func (d *deck) land(err error) {
	if d.landed != nil && d.begun {
		d.landed <- err
		d.landed, d.ended = nil, false
	}
}

func (d *deck) follow(property mpv.EventProperty) {
	switch value := property.Data.(type) {
	case int: // eof-reached; go-mpv reads more than the C int that mpv sends
		d.ended = d.landed == nil && int32(value) != 0
	case int64: // frame-drop-count
		d.doubted = d.doubted || value > 0
	}
}
