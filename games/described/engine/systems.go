package engine

import (
	"upright/appliance/bus"
	"upright/input"
)

// A system is a layer, a section or what Shared gives. It has any of these, and may be a Stepper, a Glider or a Follower.
type (
	// Starter runs once, when the world has its stage.
	Starter interface{ Start(*Context) }
	// Host decides when play begins. With none, it begins at once.
	Host interface {
		// Filter may replace the tick's input.
		Filter([]input.Event) []input.Event
		// Hear takes that input before anything else does, even while the world is frozen.
		Hear(*Context)
	}
	// Finisher runs late in every tick, after the rules, even while the world is frozen.
	Finisher interface{ Finish(*Context) }
	// Clearer drops what it holds of the play so far.
	Clearer interface{ Clear() }
	// Keeper gives a pointer to state that is saved with the game, as JSON.
	Keeper interface{ Kept() Part }
	// Inspector adds to the vars that a query gives.
	Inspector interface{ Inspect(bus.Vars) }
	// Drawer draws, over those of lesser depth.
	Drawer interface {
		Depth() int
		Draw(*Canvas)
	}
)

// The depths that drawers have, from the back.
const (
	DepthDisc = iota * 10
	DepthBackdrop
	DepthRoom
	DepthEffects
	DepthHUD
	DepthScreen
	DepthTop
)

// Add makes a system part of the world.
func (w *World) Add(system Part) {
	w.systems = append(w.systems, system)
	if s, ok := system.(Host); ok {
		w.host = s
	}
	w.steppers, w.finishers = with(w.steppers, system), with(w.finishers, system)
	w.gliders, w.trailers = with(w.gliders, system), with(w.trailers, system)
	w.clearers, w.drawers = with(w.clearers, system), with(w.drawers, system)
}

func with[T any](list []T, system Part) []T {
	if s, ok := system.(T); ok {
		return append(list, s)
	}
	return list
}

func systemsOf[T any](w *World) (found []T) {
	for _, system := range w.systems {
		found = with(found, system)
	}
	return found
}
