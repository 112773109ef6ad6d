// Package tracker follows a box from picture to picture, and reduces its path to a few keys.
//
// It learns which colours are the target's and which its surroundings', and
// keeps a template on rings about the middle, so that a turn is a shift along
// each ring. Each picture is searched for place, size and turn.
package tracker

import (
	"image"
	"math"
)

// Box is a rectangle about its middle, in pixels.
type Box struct{ X, Y, W, H float64 }

// Overlap is the share of two boxes' joint area that both cover.
func Overlap(a, b Box) float64 {
	w := min(a.X+a.W/2, b.X+b.W/2) - max(a.X-a.W/2, b.X-b.W/2)
	h := min(a.Y+a.H/2, b.Y+b.H/2) - max(a.Y-a.H/2, b.Y-b.H/2)
	both := max(0, w) * max(0, h)
	return both / (a.W*a.H + b.W*b.H - both)
}

const (
	// lostBelow is the likeness under which the target is taken to have gone.
	lostBelow = 0.3
	// These are how much of each new picture the template and the palette take in.
	templateRate, paletteRate = 0.12, 0.1
	// firstShare is how much of a likeness is to the first picture, and roundShare how much of that is by rings alone.
	firstShare, roundShare = 0.5, 0.55
	// These are the costs of straying from the expected place and size, each squared.
	strayCost, swellCost = 0.02, 1.0
)

// Tracker follows one target.
type Tracker struct {
	box Box
	// speed is the last step, and growth the last change of size, as a logarithm.
	speedX, speedY, growth float64
	turn                   float64
	started                bool

	palette       palette
	patch         patch
	first, recent template
}

// New starts on a box of a picture.
func New(picture *image.NRGBA, box Box) *Tracker {
	t := &Tracker{box: box}
	t.patch.cut(picture, box)
	t.palette.learn(&t.patch, pose{}, 1)
	t.patch.describe(&t.palette)
	t.patch.sample(pose{}, &t.first)
	t.recent = t.first
	return t
}

// Next finds the target in the following picture, and reports whether it could.
func (t *Tracker) Next(picture *image.NRGBA) (Box, bool) {
	zoom := math.Exp(t.growth * 0.8)
	guess := Box{t.box.X + t.speedX, t.box.Y + t.speedY, t.box.W * zoom, t.box.H * zoom}
	t.patch.cut(picture, guess)
	t.patch.describe(&t.palette)
	best, likeness := t.search()

	zoom = math.Exp(best.zoom)
	found := Box{guess.X + best.x*guess.W/2, guess.Y + best.y*guess.H/2, guess.W * zoom, guess.H * zoom}
	size := picture.Rect.Size()
	if likeness < lostBelow || found.X < 0 || found.Y < 0 || found.X > float64(size.X) || found.Y > float64(size.Y) || min(found.W, found.H) < 3 {
		return t.box, false
	}
	t.speedX, t.speedY, t.growth = found.X-t.box.X, found.Y-t.box.Y, (t.growth+math.Log(found.W/t.box.W))/2
	t.box, t.turn, t.started = found, best.turn, true

	var seen template
	t.patch.sample(best, &seen)
	t.recent.blend(&seen, templateRate)
	t.palette.learn(&t.patch, best, paletteRate)
	return found, true
}

// search tries a grid of places, and climbs from the best.
func (t *Tracker) search() (best pose, likeness float32) {
	likeness = -1
	var seen template
	try := func(p pose) bool {
		t.patch.sample(p, &seen)
		l := t.likeness(&seen) - strayCost*float32(p.x*p.x+p.y*p.y) - swellCost*float32(p.zoom*p.zoom)
		if l > likeness {
			best, likeness = p, l
			return true
		}
		return false
	}
	const step = 0.25
	far := 3
	if !t.started { // nothing is known of its speed yet
		far = 5
	}
	for y := -far; y <= far; y++ {
		for x := -far; x <= far; x++ {
			try(pose{x: float64(x) * step, y: float64(y) * step, turn: t.turn})
		}
	}
	for size := 1.0; size > 0.1; size /= 2 {
		for moves, moved := 0, true; moved && moves < 8; moves++ {
			moved = false
			for _, way := range [...]float64{-size, size} {
				for _, by := range [...]pose{{x: step / 2}, {y: step / 2}, {zoom: 0.08}, {turn: 0.16}} {
					moved = try(pose{best.x + way*by.x, best.y + way*by.y, best.zoom + way*by.zoom, best.turn + way*by.turn}) || moved
				}
			}
		}
	}
	return best, likeness
}

// likeness leans on the first picture as well as the last few, so that small errors do not add up.
func (t *Tracker) likeness(seen *template) float32 {
	return (1-firstShare)*t.recent.likeness(seen, 0) + firstShare*t.first.likeness(seen, roundShare)
}
