package desk

import (
	"reflect"

	"upright/runtime/disc"
	"upright/runtime/draw"
	"upright/runtime/stage"
)

// Deck is the playhead, and the disc that follows it. A search runs on another goroutine.
type Deck struct {
	// Frame is the playhead, and Shown the frame whose picture is on screen.
	Frame, Shown int
	Rolling      bool
	// Lent says that a game in play has the drive.
	Lent bool

	files     disc.Disc
	transport *disc.Transport
	// searching is nil unless a search is under way, and the transport is then not to be touched.
	searching chan error
	sought    int
	part      float64
}

// Seek moves the playhead, within the place on show.
func (d *Desk) Seek(frame int) {
	d.Deck.Frame, d.Deck.Rolling = min(max(frame, d.Line.From), d.Line.To), false
	d.Deck.follow(d)
}

// Roll plays from the playhead, or stops.
func (d *Desk) Roll() {
	if k := &d.Deck; k.Rolling {
		d.Seek(k.Frame)
	} else if k.Rolling = true; k.Frame >= d.Line.To {
		k.Frame = d.Line.From
	}
}

// Picture is the disc's, or nil.
func (k *Deck) Picture() draw.Image {
	if k.transport == nil {
		return nil
	}
	return k.transport.Picture()
}

// Eject waits for any search, and lets go of the drive.
func (k *Deck) Eject() {
	if k.searching != nil {
		_ = <-k.searching //nolint:staticcheck // its picture is no longer wanted
	}
	if k.transport != nil {
		k.transport.Stop()
	}
	k.files, k.transport, k.searching, k.Rolling = nil, nil, nil, false
}

// Waiting reports whether the picture has yet to catch up.
func (k *Deck) Waiting() bool { return k.searching != nil }

func (k *Deck) tick(d *Desk) {
	if k.follow(d); !k.Rolling || k.Waiting() {
		return
	}
	if t := k.transport; t != nil && t.File() == k.files.FileAt(k.Frame) {
		if t.State() != disc.Playing {
			d.Fail(t.Play())
		}
		t.Advance()
		k.Frame = t.Frame()
	} else {
		k.part += d.Line.Rate / stage.TickRate
		k.Frame, k.part = k.Frame+int(k.part), k.part-float64(int(k.part))
	}
	if k.Shown = k.Frame; k.Frame >= d.Line.To {
		d.Seek(k.Frame)
	}
}

func (k *Deck) follow(d *Desk) {
	if k.Lent {
		return
	}
	if !reflect.DeepEqual(k.files, d.Disc) {
		if k.Eject(); d.Disc != nil {
			k.files, k.transport = d.Disc, d.Stage.Drive.Load(d.Disc)
			k.transport.SetSound(disc.Sound{Volume: float64(d.Stage.Settings.Sound.Volume) / 100})
		}
	}
	if k.searching != nil && len(k.searching) == 0 {
		return
	} else if k.searching != nil {
		if d.Fail(<-k.searching) {
			k.Rolling = false
		}
		k.searching, k.Shown = nil, k.sought
	}
	t := k.transport
	switch {
	case t == nil:
		k.Shown = k.Frame
	case k.Rolling && t.State() == disc.Playing && t.File() == k.files.FileAt(k.Frame):
	case k.sought == k.Frame && t.State() != disc.Stopped && t.State() != disc.Playing:
	case d.Stage.Drive.LockStep:
		d.Fail(t.Search(k.Frame))
		k.sought, k.Shown = k.Frame, k.Frame
	default:
		done, frame := make(chan error, 1), k.Frame
		k.searching, k.sought = done, frame
		go func() { done <- t.Search(frame) }()
	}
}

// Await returns once the picture is the playhead's.
func (k *Deck) Await(d *Desk) {
	for k.searching != nil {
		k.searching <- <-k.searching
		k.follow(d)
	}
}
