// Package gesture finds the long holds by which a cabinet with nothing but
// guns pauses, leaves a game, calibrates and opens the service menu.
package gesture

import (
	"time"

	"upright/input"
)

// Gesture is what a hold asks for.
type Gesture string

// The gestures.
const (
	Pause     Gesture = "pause"
	Leave     Gesture = "leave"
	Service   Gesture = "service"
	Calibrate Gesture = "calibrate"
)

// Rule gives a gesture to a trigger that is held for so long, off screen or on it.
type Rule struct {
	Gesture   Gesture
	OffScreen bool
	After     time.Duration
}

// The rules. Holding fire at the screen is ordinary play, so it means nothing in a game.
var (
	PauseRule     = Rule{Pause, true, 3 * time.Second}
	LeaveRule     = Rule{Leave, true, 6 * time.Second}
	ServiceRule   = Rule{Service, true, 5 * time.Second}
	CalibrateRule = Rule{Calibrate, false, 5 * time.Second}
)

// quiet is how long a hold goes unmentioned, so that a slow reload shows nothing.
const quiet = 1500 * time.Millisecond

// Hint is a hold that is under way.
type Hint struct {
	Gesture Gesture
	// Progress is from 0 to 1.
	Progress float64
}

// Watcher follows one hold at a time. The pause switch stands for a trigger
// off screen, so that a pad or a stick has the gestures too.
type Watcher struct {
	away [input.Players]bool
	// held is the zero switch when there is no hold.
	held  input.Switch
	since time.Duration
	// passed is the After of the last rule that this hold has met.
	passed time.Duration
}

func (w *Watcher) offScreen(s input.Switch) bool {
	return s.Control == input.Pause || w.away[s.Player-1]
}

// Input takes an event whose aim is in fractions of the physical screen.
func (w *Watcher) Input(e input.Event, now time.Duration) {
	switch {
	case e.Kind == input.Aim && e.OffScreen() != w.away[e.Player-1]:
		if w.away[e.Player-1] = e.OffScreen(); e.Player == w.held.Player {
			w.Cancel()
		}
	case e.Pressed(input.Pause):
		w.held, w.since, w.passed = e.Switch, now, PauseRule.After // the press has paused already
	case e.Pressed(input.Trigger) && (!w.Holding() || !w.offScreen(w.held) && w.offScreen(e.Switch)):
		w.held, w.since, w.passed = e.Switch, now, 0
	case e.Kind == input.Release && e.Switch == w.held:
		w.Cancel()
	}
}

// Cancel forgets the hold, as is due when the screen changes under it.
func (w *Watcher) Cancel() { w.held = input.Switch{} }

// Holding reports whether time matters.
func (w *Watcher) Holding() bool { return w.held.Control != input.None }

// Advance gives a gesture that has just been made, or else the next that the
// hold would make. The rules are in order of time.
func (w *Watcher) Advance(now time.Duration, rules ...Rule) (Gesture, Hint) {
	held, from := now-w.since, max(quiet, w.passed)
	for _, rule := range rules {
		switch {
		case !w.Holding() || rule.OffScreen != w.offScreen(w.held) || rule.After <= w.passed || held < from:
		case held >= rule.After:
			w.passed = rule.After
			return rule.Gesture, Hint{}
		default:
			return "", Hint{rule.Gesture, float64(held-from) / float64(rule.After-from)}
		}
	}
	return "", Hint{}
}
