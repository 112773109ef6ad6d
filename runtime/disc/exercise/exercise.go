// Package exercise works a disc as a game would, and measures how the machine keeps up.
package exercise

import (
	"math/rand/v2"
	"sync/atomic"
	"time"

	"upright/runtime/disc"
	"upright/runtime/draw"
)

// A round is so many seeks to random frames, and then a spell of play.
const (
	Seeks    = 10
	playTime = 3 * time.Second
)

// Round is what one round measured.
type Round struct {
	Seeks []time.Duration `json:"seeks"`
	// Due is how many pictures the spell of play should have shown, and Shown how many reached the screen.
	Due   int    `json:"due"`
	Shown int    `json:"shown"`
	Fault string `json:"fault,omitzero"`
}

// Exercise is one disc being worked. As an image it is the disc's picture.
type Exercise struct {
	transport *disc.Transport
	file      disc.File
	now       func() time.Time
	random    *rand.Rand

	round Round
	// since is when play began, and shownBefore what had been shown by then.
	since       time.Time
	shownBefore int64

	// These belong to the thread that draws.
	version uint64
	shown   atomic.Int64
}

// Start loads a disc. Its first file is the one that is worked.
func Start(drive disc.Drive, media disc.Disc, now func() time.Time) *Exercise {
	e := &Exercise{transport: drive.Load(media), file: media[0], now: now, random: rand.New(rand.NewPCG(1, 1))}
	e.transport.SetSound(disc.Sound{})
	return e
}

// Read implements draw.Image, and counts the pictures that are drawn.
func (e *Exercise) Read(use func(draw.Pixels)) {
	e.transport.Picture().Read(func(p draw.Pixels) {
		if p.Version != e.version {
			e.version = p.Version
			e.shown.Add(1)
		}
		use(p)
	})
}

// Tick makes one seek, or plays on. It gives each round as it ends.
func (e *Exercise) Tick() *Round {
	var err error
	switch e.transport.Advance(); {
	case len(e.round.Seeks) < Seeks:
		// There must be room after it for the spell of play.
		frame, start := e.file.Start+e.random.IntN(max(1, e.file.Pictures-int(2*playTime.Seconds()*e.file.Rate))), e.now()
		err = e.transport.Search(frame)
		e.round.Seeks = append(e.round.Seeks, e.now().Sub(start))
	case e.since.IsZero():
		err = e.transport.Play()
		e.since, e.shownBefore = e.now(), e.shown.Load()
	case e.now().Sub(e.since) >= playTime:
		e.round.Due = int(e.now().Sub(e.since).Seconds() * e.file.Rate)
		e.round.Shown = min(e.round.Due, int(e.shown.Load()-e.shownBefore))
		return e.finish()
	}
	if err != nil {
		e.round = Round{Fault: err.Error()}
		return e.finish()
	}
	return nil
}

func (e *Exercise) finish() *Round {
	ended := e.round
	e.round, e.since = Round{}, time.Time{}
	return &ended
}

// Stop stops the disc.
func (e *Exercise) Stop() { e.transport.Stop() }
