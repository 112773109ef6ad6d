package menu

import (
	"iter"
	"math"

	"upright/runtime/view"
)

const (
	margin = 56
	// footer is the height of the bar along the bottom.
	footer = 56

	boxHeight, selectedHeight = 168, 232
	boxAspect                 = 0.75
	boxGap                    = 22
	// shelfReach is how many boxes may show on each side of the selected one.
	shelfReach = 6
)

// layout places what can be shot, for both drawing and aiming.
type layout struct {
	// floor is the line that boxes stand on, and centre where the selected one stands.
	floor, centre float64
	start         view.Rect
	arrows        [2]view.Rect
}

func layoutFor(screen view.Rect) layout {
	l := layout{floor: screen.H - footer - 30, centre: screen.W / 2}
	l.start = view.Rect{X: margin, Y: l.floor - selectedHeight - 96, W: 264, H: 58}
	for side, x := range []float64{0, screen.W - margin} {
		l.arrows[side] = view.Rect{X: x, Y: l.floor - boxHeight, W: margin, H: boxHeight}
	}
	return l
}

// box gives a game's place on the shelf. Boxes grow as they near the centre.
func (l layout) box(index int, scroll float64) view.Rect {
	away := float64(index) - scroll
	near := min(1, math.Abs(away))
	height := selectedHeight - (selectedHeight-boxHeight)*near
	x := l.centre + away*(boxHeight*boxAspect+boxGap) + math.Copysign(near, away)*((selectedHeight-boxHeight)*boxAspect/2+8)
	return view.Rect{X: x - height*boxAspect/2, Y: l.floor - height, W: height * boxAspect, H: height}
}

// shelf gives the indexes of the games that may be in view.
func (m *Menu) shelf() iter.Seq[int] {
	return func(yield func(int) bool) {
		middle := int(math.Round(m.scroll))
		for index := max(0, middle-shelfReach); index <= min(middle+shelfReach, len(m.games)-1); index++ {
			if !yield(index) {
				return
			}
		}
	}
}
